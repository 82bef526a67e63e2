// Package e2e runs the real program as a process, for tests and benchmarks.
package e2e

import (
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
)

// Build compiles the program into dir as a user would, and returns its path.
func Build(dir string) (string, error) {
	program := filepath.Join(dir, "fairtable.exe")
	// The race detector would multiply the time and memory that are to be measured.
	// Compiler flags that the tests were given would keep it from using what is compiled already.
	// With -trimpath, the test of a release shares that too.
	compile := exec.Command("go", "build", "-race=false", "-gcflags=all=", "-trimpath", "-o", program, "github.com/fairtable/fairtable/cmd/fairtable")
	compile.Env = append(os.Environ(), "CGO_ENABLED=0")
	if out, err := compile.CombinedOutput(); err != nil {
		return "", fmt.Errorf("building the program: %w\n%s", err, out)
	}
	return program, nil
}
