package e2e

import (
	"os"
	"path/filepath"
	"testing"
)

var program string

func TestMain(m *testing.M) {
	dir, err := os.MkdirTemp("", "fairtable-e2e")
	if err != nil {
		panic(err)
	}
	defer os.RemoveAll(dir)
	if program, err = Build(dir); err != nil {
		panic(err)
	}
	m.Run()
}

func sqliteFile(t *testing.T) string { return filepath.Join(t.TempDir(), "arena.db") }

func check(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}
