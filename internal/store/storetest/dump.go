package storetest

import (
	"bytes"
	"os/exec"
	"path/filepath"
	"testing"

	"github.com/fairtable/fairtable/internal/lazy"
)

// beforeTheTables is pg_dump's opening, whose settings differ between versions of PostgreSQL.
var beforeTheTables = lazy.Regexp(`(?s)\A.*?\nCREATE `)

// dumpNoise matches pg_dump's comments, and the commands that only psql knows.
var dumpNoise = lazy.Regexp(`(?m)\n*^(--\n-- .*\n--|\\unrestrict .*)\n`)

// Dump returns a database as plain SQL, which [Postgres.Restore] reads.
func (p *Postgres) Dump(t testing.TB, url string) []byte {
	t.Helper()
	var log bytes.Buffer
	dump := exec.CommandContext(t.Context(), filepath.Join(p.bin, "pg_dump"), "--inserts", "--no-owner", "--no-privileges", url)
	dump.Stderr = &log
	statements, err := dump.Output()
	if err != nil {
		t.Fatalf("pg_dump: %v\n%s", err, &log)
	}
	return dumpNoise.ReplaceAll(beforeTheTables.ReplaceAll(statements, []byte("CREATE ")), nil)
}

// Restore creates a database from a dump, and returns its URL.
func (p *Postgres) Restore(t testing.TB, dump []byte) string {
	t.Helper()
	url := p.Database(t)
	if err := p.exec(url, string(dump)); err != nil {
		t.Fatal(err)
	}
	return url
}
