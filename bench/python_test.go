package bench

import (
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"
)

// python returns an interpreter that has a peer from PyPI, given as name==version.
// It is installed once, under the user's cache.
func python(b *testing.B, requirement string) string {
	b.Helper()
	system, err := exec.LookPath("python3")
	if err != nil {
		b.Skipf("%s needs python3", requirement)
	}
	cache, err := os.UserCacheDir()
	if err != nil {
		b.Fatal(err)
	}
	home := filepath.Join(cache, "fairtable-bench", strings.ReplaceAll(requirement, "==", "-"))
	own, installed := filepath.Join(home, "bin", "python"), filepath.Join(home, "installed")
	if _, err := os.Stat(installed); err == nil {
		return own
	}
	for _, step := range [][]string{{system, "-m", "venv", home}, {own, "-m", "pip", "install", "--quiet", requirement}} {
		if out, err := exec.Command(step[0], step[1:]...).CombinedOutput(); err != nil {
			b.Fatalf("installing %s: %v\n%s", requirement, err, out)
		}
	}
	if err := os.WriteFile(installed, nil, 0o600); err != nil {
		b.Fatal(err)
	}
	return own
}
