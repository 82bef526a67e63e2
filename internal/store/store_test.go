package store_test

import (
	"database/sql"
	"errors"
	"fmt"
	"path/filepath"
	"strings"
	"sync"
	"sync/atomic"
	"testing"
	"time"

	"github.com/google/go-cmp/cmp"

	"github.com/fairtable/fairtable/internal/fault"
	"github.com/fairtable/fairtable/internal/store"
	"github.com/fairtable/fairtable/internal/store/storetest"
	"github.com/fairtable/fairtable/lang"
)

// suite is what both databases must do alike. Each case gets an empty store.
var suite = map[string]func(*testing.T, *store.Store){
	"a match comes back as it went in":    matchRoundTrip,
	"of many last moves one is booked":    lastMovesRace,
	"lists of matches and standings":      matchLists,
	"text sorts by its bytes":             byteOrder,
	"numbers keep every bit":              wideNumbers,
	"any text is taken":                   anyText,
	"players":                             players,
	"tickets":                             tickets,
	"nobody is seated twice":              seatingRace,
	"invitations and refusals":            invitationsAndRefusals,
	"menus and places":                    menusAndPlaces,
	"duels":                               duels,
	"tournaments":                         tournaments,
	"a tournament's run":                  tournamentRuns,
	"shelves":                             shelves,
	"allowances":                          allowances,
	"only what is old and over goes":      pruning,
	"a tournament keeps its matches":      pruningTournaments,
	"a pruned match is not counted again": pruningAndReplaying,
}

func TestSQLite(t *testing.T) {
	t.Parallel()
	for name, run := range suite {
		t.Run(name, func(t *testing.T) { run(t, storetest.Open(t)) })
	}
}

func TestPostgres(t *testing.T) {
	t.Parallel()
	pg := startServer(t)
	for name, run := range suite {
		t.Run(name, func(t *testing.T) { run(t, storetest.OpenAt(t, pg.emptied())) })
	}
	for name, run := range postgresOnly {
		t.Run(name, func(t *testing.T) { run(t, pg) })
	}
}

// A server makes databases that sort as English does, and so unlike SQLite.
type server struct {
	*storetest.Postgres
	admin, shared string // URLs
	empty         string // deletes every row
	copies        int
}

func startServer(t *testing.T) *server {
	pg := &server{Postgres: storetest.StartPostgres(t, "shared_buffers=16MB")}
	pg.admin = pg.Database(t)
	model := pg.create("model", `template template0 locale_provider icu icu_locale 'en-US'`)
	check(t, must(store.Open(t.Context(), model, store.Options{})).Close())
	pg.shared = pg.migrated()
	pg.empty = ask(pg.shared, `select string_agg('delete from ' || tablename, ';') from pg_tables where schemaname = 'public' and tablename !~ '^(river|goose)_'`)
	return pg
}

func (pg *server) url(name string) string {
	return strings.Replace(pg.admin, "/test1?", "/"+name+"?", 1)
}

func (pg *server) create(name, how string) (url string) {
	execute(pg.admin, `create database `+name+` `+how)
	return pg.url(name)
}

// emptied returns the one database that tests take turns with, which is cheaper than a new one.
func (pg *server) emptied() (url string) {
	execute(pg.shared, pg.empty)
	return pg.shared
}

// migrated returns a new database that has its tables already.
func (pg *server) migrated() (url string) {
	pg.copies++
	return pg.create(fmt.Sprint("copy", pg.copies), `template model`)
}

// direct connects past the store.
func direct(address string) *sql.DB {
	if store.IsPostgres(address) {
		return must(sql.Open("pgx", address))
	}
	return must(sql.Open("sqlite", address))
}

func execute(address, statement string) {
	db := direct(address)
	defer db.Close()
	must(db.Exec(statement))
}

func ask(address, query string) (answer string) {
	db := direct(address)
	defer db.Close()
	if err := db.QueryRow(query).Scan(&answer); err != nil {
		panic(err)
	}
	return answer
}

func tempFile(t *testing.T) string { return filepath.Join(t.TempDir(), "test.db") }

var all = store.Page{Limit: store.MaxPage}

func at(ms int64) time.Time { return time.UnixMilli(ms).UTC() }

func must[T any](value T, err error) T {
	if err != nil {
		panic(err)
	}
	return value
}

func errorOf[T any](_ T, err error) error { return err }

func check(t testing.TB, errs ...error) {
	t.Helper()
	if err := errors.Join(errs...); err != nil {
		t.Fatal(err)
	}
}

func is(t *testing.T, got, want error) {
	t.Helper()
	if !errors.Is(got, want) {
		t.Errorf("got the error %v, want %v", got, want)
	}
}

func equal[T any](t *testing.T, got, want T) {
	t.Helper()
	if diff := cmp.Diff(want, got); diff != "" {
		t.Errorf("-want +got:\n%s", diff)
	}
}

// says requires an error with some words in it, in two languages and with no password.
func says(t *testing.T, err error, words ...string) {
	t.Helper()
	if err == nil {
		t.Errorf("no error, want %q", words)
		return
	}
	text := lang.Of(err)
	for _, want := range words {
		if !strings.Contains(text.EN, want) || text.ZH == text.EN || strings.Contains(text.EN+text.ZH, "secret") {
			t.Errorf("got %q, want %q", text.EN, want)
		}
	}
}

// isDown requires the fault that tells a caller to retry, and not where the database is.
func isDown(t *testing.T, err error, words string) {
	t.Helper()
	says(t, err, words)
	f := fault.Of(err)
	if f.Code != fault.StoreDown || f.Kind != fault.Unavailable || !strings.Contains(f.Error(), words) || strings.Contains(f.Error(), "/") {
		t.Errorf("a caller is told %s: %v", f.Code, f)
	}
}

// race makes n calls at once, and counts those that succeed. The others must fail as lost.
func race(t *testing.T, n int, lost error, call func(i int) error) (won int) {
	var count atomic.Int32
	var racers sync.WaitGroup
	for i := range n {
		racers.Go(func() {
			if err := call(i); err == nil {
				count.Add(1)
			} else {
				is(t, err, lost)
			}
		})
	}
	racers.Wait()
	return int(count.Load())
}

func eventually(t *testing.T, what string, done func() bool) {
	t.Helper()
	for until := time.Now().Add(time.Minute); !done(); time.Sleep(20 * time.Millisecond) {
		if time.Now().After(until) {
			t.Fatalf("waited in vain for %s", what)
		}
	}
}

func joined[T any](items []T, name func(T) string) string {
	names := make([]string, len(items))
	for i, item := range items {
		names[i] = name(item)
	}
	return strings.Join(names, " ")
}

func BenchmarkAddMove(b *testing.B) {
	for _, writers := range []int{1, 100} {
		b.Run(fmt.Sprint(writers, " a core"), func(b *testing.B) {
			s := storetest.Open(b)
			m := addMatch(b, s, "m", 1, "a")
			var number atomic.Int32
			b.SetParallelism(writers)
			b.RunParallel(func(pb *testing.PB) {
				for pb.Next() {
					if err := s.AddMove(m, store.Move{Number: int(number.Add(1)), Move: "{}"}, nil); err != nil {
						b.Error(err)
					}
				}
			})
		})
	}
}
