// Package reference finds outside data for tests: solved cases, recorded
// replies and played hands. That data is not ours to ship, so the tests that
// read it are extra to the project's own.
package reference

import (
	"os"
	"path/filepath"
	"testing"
)

const variable = "FAIRTABLE_REFERENCE_DIR"

// Dir returns the folder of reference data, or "" if there is none. A relative
// setting is taken from the root of the module, wherever the test runs.
func Dir() string {
	dir := os.Getenv(variable)
	if dir == "" || filepath.IsAbs(dir) {
		return dir
	}
	root, _ := os.Getwd()
	for root != filepath.Dir(root) {
		if _, err := os.Stat(filepath.Join(root, "go.mod")); err == nil {
			break
		}
		root = filepath.Dir(root)
	}
	return filepath.Join(root, dir)
}

// Path returns the place of a reference file, given with slashes. It skips the
// test if there is no reference data.
func Path(t testing.TB, name string) string {
	t.Helper()
	if Dir() == "" {
		t.Skipf("set %s to run the tests on outside reference data", variable)
	}
	return filepath.Join(Dir(), filepath.FromSlash(name))
}

// Read returns a reference file's content, or skips as [Path] does.
func Read(t testing.TB, name string) []byte {
	t.Helper()
	data, err := os.ReadFile(Path(t, name))
	if err != nil {
		t.Fatal(err)
	}
	return data
}
