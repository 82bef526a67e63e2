package store_test

import (
	"bytes"
	"os"
	"path/filepath"
	"strconv"
	"strings"
	"testing"

	"github.com/fairtable/fairtable/internal/store"
	"github.com/fairtable/fairtable/internal/store/storetest"
)

func TestOneHostAtATime(t *testing.T) {
	t.Parallel()
	path := filepath.Join(t.TempDir(), "new folder", "a?b#c%20.db")
	host := must(store.Open(t.Context(), path, store.Options{Host: true}))
	addMatch(t, host, "m", 1, "a")
	is(t, errorOf(store.Open(t.Context(), path, store.Options{Host: true})), store.ErrInUse)
	visitor := must(store.Open(t.Context(), path, store.Options{}))
	check(t, errorOf(visitor.Match(t.Context(), "m")), visitor.Close(), host.Close(), must(store.Open(t.Context(), path, store.Options{Host: true})).Close())
	if must(os.Stat(path)).Size() == 0 || host.AddMatch(store.Match{}) == nil {
		t.Error("the data went to another file, or a closed store takes writes")
	}
}

func TestWhatCannotBeOpenedIsLeftAlone(t *testing.T) {
	t.Parallel()
	newer := filled(t)
	page := must(strconv.Atoi(ask(newer, `select rootpage from sqlite_schema where name = 'moves'`)))
	whole := must(os.ReadFile(newer))
	execute(newer, `insert into goose_db_version (version_id, is_applied) values (999, 1)`)
	scribbled := bytes.Clone(whole)
	copy(scribbled[(page-1)*4096:], "scribble")
	for name, c := range map[string]struct {
		content []byte
		want    string
	}{
		"newer":     {must(os.ReadFile(newer)), "a newer Fairtable"},
		"text":      {bytes.Repeat([]byte("notes "), 200), "is damaged, or is not a database"},
		"cut short": {whole[:len(whole)/2], "is damaged"},
		"scribbled": {scribbled, "is damaged"},
	} {
		path := filepath.Join(t.TempDir(), name)
		check(t, os.WriteFile(path, c.content, 0o600))
		says(t, errorOf(store.Open(t.Context(), path, store.Options{Host: true})), path, c.want)
		equal(t, bytes.Equal(must(os.ReadFile(path)), c.content), true)
	}
	says(t, errorOf(store.Open(t.Context(), t.TempDir(), store.Options{})), "cannot be opened")
}

var badAddresses = []string{
	"mysql://u:secret@127.0.0.1/d", "postgres:/u:secret@127.0.0.1/d", "host=127.0.0.1 password=secret", "user=u password=secret://x",
	"postgres://u:1/secret@127.0.0.1/d", "postgres://u:x@secret?@127.0.0.1/d", "postgres://u:x@secret#@127.0.0.1/d", "postgres://u:secret%@127.0.0.1/d",
	"postgres://u:x@secret@127.0.0.1/d", "postgres://127.0.0.1?password=x@secret", "postgres://127.0.0.1/d&password=secret", "postgres://u:secret/d",
	"postgres://127.0.0.1/d?password=x&secret",
}

func TestABadAddressIsRefusedWithoutItsPassword(t *testing.T) {
	t.Chdir(t.TempDir())
	for _, address := range badAddresses {
		err := errorOf(store.Open(t.Context(), address, store.Options{}))
		says(t, err, "postgres://")
		equal(t, strings.Contains(store.Describe(address)+err.Error(), "secret"), false)
	}
	for setting, want := range map[string]string{"sslmode=sure": "sslmode is invalid", "sslmode=verify-full&sslrootcert=ca.pem": "ca.pem", "pool_max_conns=0": "pool_max_conns"} {
		says(t, errorOf(store.Open(t.Context(), "postgres://u:secret@127.0.0.1/d?"+setting, store.Options{})), "a setting", want)
	}
	equal(t, len(must(os.ReadDir("."))), 0)
	for _, place := range []string{"db:5432/d", "/d", ":5433/d", "%2Frun%2Fpg/d", "[::1]:5432,db/d", "db"} {
		equal(t, store.Describe("postgres://u:secret@"+place+"?password=secret"), "postgres://"+place)
	}
}

func FuzzDescribe(f *testing.F) {
	for _, seed := range []string{"", "@", "/", "?", "#", "%", "@x/", "1?"} {
		f.Add(seed, seed)
	}
	f.Fuzz(func(t *testing.T, before, after string) {
		if shown := store.Describe("postgres://u:" + before + "secret" + after + "@db/d"); strings.Contains(shown, "secret") {
			t.Error(shown)
		}
	})
}

// The command line's tests have the other faults of a file, on a running server.
func TestAFullDatabaseAcknowledgesOnlyWhatItHolds(t *testing.T) {
	t.Parallel()
	s := storetest.Open(t)
	m := addMatch(t, s, "m", 1, "a")
	check(t, s.Pragma(`max_page_count = 1`)) // which means no more than it has
	// The moves share batches, and only the short ones fit.
	stored := make([]bool, 20)
	race(t, len(stored), nil, func(i int) error {
		err := s.AddMove(m, store.Move{Number: i + 1, Thought: strings.Repeat("x", i%2*10_000)}, nil)
		if stored[i] = err == nil; i%2 == 1 {
			isDown(t, err, "has run out of disk space")
		}
		return nil
	})
	moves := must(s.Moves(t.Context(), "m", 0, 99))
	for _, move := range moves {
		equal(t, stored[move.Number-1], true)
	}
	equal(t, len(moves), len(stored)/2)
	check(t, s.Pragma(`max_page_count = 100000`), s.AddMove(m, store.Move{Number: 2, Thought: strings.Repeat("x", 10_000)}, nil))
}
