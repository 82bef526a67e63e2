package store_test

import (
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"sync"
	"sync/atomic"
	"testing"

	"github.com/fairtable/fairtable/internal/store"
	"github.com/fairtable/fairtable/internal/store/storetest"
)

// filled returns a file with an awkward row in every table, whatever tables there are.
func filled(t *testing.T) string {
	path := tempFile(t)
	check(t, must(store.Open(t.Context(), path, store.Options{})).Close())
	execute(path, ask(path, `select group_concat(statement, ';') from (
		select 'insert into ' || t.name || ' select ' || group_concat(case
			when not c."notnull" and not c.pk then 'null'
			when c.type = 'TEXT' then quote('\N' || char(9, 10) || '汉😀''')
			when c.type = 'double precision' then '1.0 / 3'
			else '9007199254740993' end) as statement
		from sqlite_schema t, pragma_table_info(t.name) c where t.type = 'table' and t.name not in ('goose_db_version', 'sqlite_sequence') group by t.name)`))
	return path
}

func ignoreProgress(int, int) {}

func copying(t *testing.T, pg *server) {
	ctx, path, url := t.Context(), filled(t), pg.Database(t)
	s := must(store.Open(ctx, path, store.Options{}))
	m, move := addMatch(t, s, "m", 2, "a", "b"), store.Move{Number: 1, Thought: strings.Repeat("想", 1e5), At: at(3)}
	check(t, s.AddMove(m, move, nil), s.Close())

	var done, total int
	tables := must(store.Copy(ctx, path, url, store.Options{}, func(n, of int) { done, total = n, of }))
	equal(t, fmt.Sprint(len(tables)), ask(url, `select count(*) from pg_tables where schemaname = 'public' and tablename !~ '^(river|goose)_'`))
	equal(t, []int{done, total}, []int{len(tables) + 4, len(tables) + 4})
	for _, table := range tables {
		equal(t, ask(url, `select count(*) from `+table.Name), ask(path, `select count(*) from `+table.Name))
	}
	there := must(store.Open(ctx, url, store.Options{}))
	defer there.Close()
	equal(t, must(there.Match(ctx, "m")), m)
	equal(t, must(there.Moves(ctx, "m", 0, 9)), []store.Move{move})
	equal(t, ask(url, `select samples || ' ' || weight || ' ' || game from sums`), "9007199254740993 0.3333333333333333 \\N\t\n汉😀'")
}

func refusedCopies(t *testing.T, pg *server) {
	ctx, path, url := t.Context(), filled(t), pg.migrated()
	refused := func(from string, words ...string) {
		t.Helper()
		says(t, errorOf(store.Copy(ctx, from, url, store.Options{}, ignoreProgress)), words...)
		equal(t, ask(url, `select count(*) from matches`), "0")
	}
	refused(url, "from an SQLite file")
	refused(path+"x", "no such database")
	for _, options := range []store.Options{{Host: true}, {}} {
		s := must(store.Open(ctx, path, options))
		refused(path, path, "stop it first")
		check(t, s.Close())
	}
	s := must(store.Open(ctx, url, store.Options{Host: true}))
	refused(path, pg.Addr, "a server is running")
	check(t, s.AddMenu(store.Menu{ID: "a"}), s.Close())
	refused(path, "has data already, in menus")

	// The comparison finds a target that changes a digit.
	execute(url, `delete from menus; alter table sums alter weight type real`)
	refused(path, "table sums", "read back are not")
	execute(url, `alter table sums alter weight type double precision`)
	execute(path, `create table notes (note text)`)
	refused(path, `"notes"`)

	execute(path, `drop table notes`)
	must(store.Copy(ctx, path, url, store.Options{}, func(done, _ int) {
		if db := direct(path); done == 1 {
			if errorOf(db.Exec(`delete from players`)) == nil {
				t.Error("the file was written to during the copy")
			}
			db.Close()
		}
	}))
}

func TestABackupIsOfOneMoment(t *testing.T) {
	t.Parallel()
	ctx, path, dir := t.Context(), tempFile(t), t.TempDir()
	s := storetest.OpenAt(t, path)
	var booked atomic.Int64
	var stop atomic.Bool
	var writer sync.WaitGroup
	writer.Go(func() {
		for ; !stop.Load(); booked.Add(1) {
			m := newMatch(fmt.Sprint(booked.Load()), 1, "a", "b")
			is(t, s.AddMatch(m), nil)
			is(t, s.AddMove(m, store.Move{Number: 1, At: at(2)}, firstWins()), nil)
		}
	})
	defer writer.Wait()
	defer stop.Store(true)
	eventually(t, "some matches", func() bool { return booked.Load() > 5 })

	before, to := booked.Load(), filepath.Join(dir, "it's a?b.db")
	must(store.Backup(ctx, path, to))
	equal(t, []any{must(os.Stat(to)).Mode().Perm(), len(must(os.ReadDir(dir)))}, []any{must(os.Stat(path)).Mode().Perm(), 1})
	check(t, os.Rename(to, filepath.Join(dir, "restored.db")))
	restored := storetest.OpenAt(t, filepath.Join(dir, "restored.db"))
	games := must(restored.StandingsOf(ctx, "a"))[0].Games
	equal(t, int64(games) >= before, true)
	equal(t, ask(filepath.Join(dir, "restored.db"), `select count(*) from moves`), fmt.Sprint(games))
}

func TestABackupThatFailsLeavesNothing(t *testing.T) {
	t.Parallel()
	path, damaged, foreign, dir := filled(t), filled(t), tempFile(t), t.TempDir()
	execute(foreign, `create table notes (note text)`)
	execute(damaged, `pragma writable_schema = on; update sqlite_schema set sql = replace(sql, '(player)', '(games)') where name = 'standings_by_player'`)
	to := filepath.Join(dir, "backup.db")
	for _, c := range [][3]string{
		{path, path, "never overwritten"},
		{path, dir, "never overwritten"},
		{path, path + "-wal", "a log of its own"},
		{path, filepath.Join(dir, "no", "folder"), "no such file"},
		{path, "postgres://u:secret@127.0.0.1/d", "db copy"},
		{"postgres://u:secret@127.0.0.1/d", to, "pg_dump"},
		{path + "x", to, "no such database"},
		{foreign, to, "not a Fairtable database"},
		{damaged, to, "is damaged"},
	} {
		says(t, errorOf(store.Backup(t.Context(), c[0], c[1])), c[2])
		equal(t, len(must(os.ReadDir(dir))), 0)
	}
}
