package store_test

import (
	"os"
	"path/filepath"
	"testing"

	"github.com/fairtable/fairtable/internal/store"
)

func TestInspectingAFileLeavesNoTrace(t *testing.T) {
	dir := t.TempDir()
	path := filepath.Join(dir, "a.db")
	inspect := func(when string, made bool) {
		t.Helper()
		before, _ := os.ReadDir(dir)
		schema, err := store.Inspect(t.Context(), path)
		if after, _ := os.ReadDir(dir); err != nil || (schema.Current == schema.Latest) != made || len(after) != len(before) {
			t.Errorf("%s: %+v, %v; the files %v became %v", when, schema, err, before, after)
		}
	}
	inspect("before there is a file", false)
	host, err := store.Open(t.Context(), path, store.Options{Host: true})
	if err != nil {
		t.Fatal(err)
	}
	inspect("beside a server", true)
	if err := host.Close(); err != nil {
		t.Fatal(err)
	}
	inspect("after it", true)
}
