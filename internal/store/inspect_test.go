package store_test

import (
	"net/url"
	"os"
	"path/filepath"
	"strings"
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

func inspectingPostgres(t *testing.T, pg *server) {
	if schema := must(store.Inspect(t.Context(), pg.shared)); schema.Current != schema.Latest {
		t.Errorf("a migrated database is at %+v", schema)
	}
	empty := pg.create("inspected", "")
	schema := must(store.Inspect(t.Context(), empty))
	if tables := ask(empty, `select count(*)::text from pg_tables where schemaname = 'public'`); schema.Current != 0 || tables != "0" {
		t.Errorf("an empty database is at %+v, and now has %s tables", schema, tables)
	}
	absent := must(url.Parse(pg.url("absent")))
	absent.User = url.UserPassword(absent.User.Username(), "hunter2")
	if _, err := store.Inspect(t.Context(), absent.String()); err == nil || strings.Contains(err.Error(), "hunter2") {
		t.Errorf("a missing database: %v", err)
	}
}
