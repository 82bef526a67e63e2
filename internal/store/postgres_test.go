package store_test

import (
	"bytes"
	"context"
	"errors"
	"fmt"
	"io"
	"log/slog"
	"net"
	"strconv"
	"strings"
	"sync"
	"sync/atomic"
	"testing"

	"github.com/jackc/pgx/v5"

	"github.com/fairtable/fairtable/internal/store"
	"github.com/fairtable/fairtable/internal/store/storetest"
	"github.com/fairtable/fairtable/lang"
)

var postgresOnly = map[string]func(*testing.T, *server){
	"inspecting makes no tables":             inspectingPostgres,
	"nodes that start together migrate once": startingTogether,
	"a start that must wait says so":         awaitingMigrations,
	"what cannot be opened says why":         refusedDatabases,
	"a restart":                              restarting,
	"a write whose answer is lost":           losingAnswers,
	"a frozen node's locks":                  freezing,
	"a schema of its own":                    sharingADatabase,
	"fewer connections than the pool wants":  crowding,
	"a deadlock":                             deadlocking,
	"signals":                                signalling,
	"a dead node's work is taken over":       takingOver,
	"jobs that nobody will finish":           sweepingJobs,
	"a copy":                                 copying,
	"a copy that is refused":                 refusedCopies,
}

func startingTogether(t *testing.T, pg *server) {
	url := pg.Database(t)
	race(t, 4, nil, func(int) error {
		s, err := store.Open(t.Context(), url, store.Options{Host: true})
		if err != nil {
			return err
		}
		return s.Close()
	})
	equal(t, ask(url, `select count(*) = max(version_id) + 1 from goose_db_version`), "true")
}

func awaitingMigrations(t *testing.T, pg *server) {
	url := pg.emptied()
	frozen := must(pgx.Connect(t.Context(), url))
	defer frozen.Close(t.Context())
	must(frozen.Exec(t.Context(), `select pg_advisory_lock(x'6661697274616231'::bigint)`))
	advice := fmt.Sprintf("select pg_terminate_backend(%d)", frozen.PgConn().PID())
	start := func(ctx context.Context) (<-chan lang.Text, <-chan error) {
		said, ended := make(chan lang.Text, 1), make(chan error, 1)
		go func() {
			defer close(said)
			s, err := store.Open(ctx, url, store.Options{Waiting: func(why lang.Text) { said <- why }})
			if err == nil {
				err = s.Close()
			}
			ended <- err
		}()
		return said, ended
	}
	interruptible, interrupt := context.WithCancel(t.Context())
	defer interrupt()
	firstSaid, firstEnded := start(interruptible)
	secondSaid, secondEnded := start(t.Context())
	for _, said := range []lang.Text{<-firstSaid, <-secondSaid} {
		says(t, lang.Errorf("%s", "%s", said), pg.Addr, "waiting for another Fairtable process", advice)
	}
	interrupt()
	is(t, <-firstEnded, context.Canceled)
	execute(url, advice)
	check(t, <-secondEnded)
}

func refusedDatabases(t *testing.T, pg *server) {
	newer := pg.migrated()
	execute(newer, `insert into goose_db_version (version_id, is_applied) values (999, true)`)
	execute(pg.admin, `create role visitor login password '`+storetest.Password+`'`)
	asVisitor := strings.NewReplacer("//fairtable:", "//visitor:").Replace
	var tries sync.WaitGroup // since goose takes three seconds to give up
	defer tries.Wait()
	for url, want := range map[string]string{
		newer:              "a newer Fairtable",
		pg.url("mistyped"): "does not exist. Create it",
		pg.create("latin", `template template0 encoding 'LATIN1'`):       "encoding is LATIN1",
		strings.Replace(pg.admin, storetest.Password, "wrong-secret", 1): "refuses the user or the password",
		asVisitor(pg.admin): "Make the user its owner",
		asVisitor(newer):    "Make the user its owner",
		pg.admin + "&default_transaction_read_only=on": "is read-only",
		pg.admin + "&search_path=mistyped":             "search_path names no schema",
	} {
		tries.Go(func() {
			says(t, errorOf(store.Open(t.Context(), url, store.Options{Host: true})), "postgres://"+pg.Addr+"/", want)
		})
	}
}

func sharingADatabase(t *testing.T, pg *server) {
	url := pg.migrated()
	execute(url, `create schema "Second"`)
	check(t, must(store.Open(t.Context(), url+"&search_path=%22Second%22,public", store.Options{})).Close())
	equal(t, ask(url, `select count(*) filter (where schemaname = 'Second') = count(*) filter (where schemaname = 'public') from pg_tables`), "true")
}

func crowding(t *testing.T, pg *server) {
	execute(pg.admin, `create role few login password '`+storetest.Password+`' connection limit 4 in role fairtable`)
	s := must(store.Open(t.Context(), strings.Replace(pg.emptied(), "//fairtable:", "//few:", 1), store.Options{}))
	defer s.Close()
	race(t, 12, nil, func(i int) error {
		return errors.Join(s.Ping(t.Context()), s.AddMatch(newMatch(strconv.Itoa(i), 1, "a")))
	})
}

func freezing(t *testing.T, pg *server) {
	s := must(store.Open(t.Context(), pg.emptied(), store.Options{}))
	defer s.Close()
	frozen := must(s.Pool().Begin(t.Context()))
	must(frozen.Exec(t.Context(), `lock table matches`))
	err := s.AddMatch(newMatch("m", 1, "a"))
	equal(t, frozen.Commit(t.Context()) != nil, true)
	check(t, err)
}

func restarting(t *testing.T, pg *server) {
	var log bytes.Buffer
	ctx, url := t.Context(), pg.emptied()
	s := must(store.Open(ctx, url, store.Options{Log: slog.New(slog.NewTextHandler(&log, nil))}))
	defer s.Close()
	m := addMatch(t, s, "m", 1, "a")
	pg.Crash()
	for range 3 {
		isDown(t, s.AddMove(m, store.Move{Number: 1}, nil), "cannot be reached")
		isDown(t, errorOf(s.Match(ctx, "m")), "cannot be reached")
	}
	says(t, errorOf(store.Open(ctx, url, store.Options{})), pg.Addr, "Check that it is running")
	if !strings.Contains(log.String(), pg.Addr) || strings.Contains(log.String(), storetest.Password) {
		t.Errorf("the log is %q", &log)
	}
	pg.Start()
	check(t, s.AddMove(m, store.Move{Number: 1}, nil))

	// The pool's connections break while they are too fresh for it to test them.
	for _, next := range []func() error{func() error { return s.Ping(ctx) }, func() error { return s.AddMatch(newMatch("n", 1, "a")) }} {
		race(t, 32, nil, func(int) error { return s.Ping(ctx) })
		execute(url, `select pg_terminate_backend(pid) from pg_stat_activity where application_name = 'fairtable'`)
		check(t, next())
	}
	cancelled, cancel := context.WithCancel(ctx)
	cancel()
	equal(t, errorOf(s.Players(cancelled, all)).Error(), context.Canceled.Error())
}

// startCutter relays to a server. Given some text, it cuts the next connection whose answer has it.
func startCutter(t *testing.T, to string) (addr string, cutAt func(string)) {
	var mark atomic.Pointer[string]
	listener := must(net.Listen("tcp", "127.0.0.1:0"))
	t.Cleanup(func() { listener.Close() })
	relay := func(client, server net.Conn) {
		defer client.Close()
		defer server.Close()
		go func() {
			_, _ = io.Copy(server, client)
			server.Close()
		}()
		for buffer := make([]byte, 1<<16); ; {
			n, err := server.Read(buffer)
			if text := mark.Load(); err != nil || text != nil && bytes.Contains(buffer[:n], []byte(*text)) && mark.CompareAndSwap(text, nil) {
				return
			}
			_, _ = client.Write(buffer[:n])
		}
	}
	go func() {
		for client, err := listener.Accept(); err == nil; client, err = listener.Accept() {
			go relay(client, must(net.Dial("tcp", to)))
		}
	}()
	return listener.Addr().String(), func(text string) { mark.Store(&text) }
}

func losingAnswers(t *testing.T, pg *server) {
	addr, cutAt := startCutter(t, pg.Addr)
	ctx, url := t.Context(), pg.emptied()
	s := must(store.Open(ctx, strings.Replace(url, pg.Addr, addr, 1), store.Options{}))
	defer s.Close()
	addMatch(t, s, "m", 1, "a")
	spend := func() error { return s.Spend(at(1), store.Allowance{Name: "n", Limit: 9}) }

	cutAt("INSERT 0 1") // before the commit, so it is safe to repeat
	check(t, spend())
	cutAt("COMMIT")
	isDown(t, spend(), "cannot be reached")
	equal(t, ask(url, `select used from allowances`), "2")

	cutAt("INSERT 0 1") // a lone statement has committed by then
	isDown(t, errorOf(s.Refuse("m", 0, 1)), "cannot be reached")
	cutAt("SELECT 1")
	equal(t, must(s.Refusals(ctx, "m")), []int{1})
}

func deadlocking(t *testing.T, pg *server) {
	url := pg.emptied()
	s, db := storetest.OpenAt(t, url), direct(url)
	defer db.Close()
	spend := func() error {
		return s.Spend(at(1), store.Allowance{Name: "a", Limit: 9}, store.Allowance{Name: "b", Limit: 9}, store.Allowance{Name: "c", Limit: 9})
	}
	check(t, spend())
	// The other side waits first and never looks for the deadlock, so ours is the one undone.
	gate, other, done := must(db.Begin()), must(db.Begin()), make(chan error)
	waiting := func(n string) {
		eventually(t, "a lock", func() bool { return ask(url, `select count(*) from pg_locks where not granted`) == n })
	}
	must(gate.Exec(`update allowances set used = used where name = 'b'`))
	must(other.Exec(`set deadlock_timeout = '1min'; update allowances set used = used + 1 where name = 'c'`))
	go func() { done <- spend() }()
	waiting("1")
	go func() {
		done <- errors.Join(errorOf(other.Exec(`update allowances set used = used + 1 where name = 'a'`)), other.Commit())
	}()
	waiting("2")
	check(t, gate.Commit(), <-done, <-done)
	equal(t, ask(url, `select sum(used) from allowances`), "8")
}
