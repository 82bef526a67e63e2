package store

import (
	"cmp"
	"context"
	"database/sql"
	"errors"
	"fmt"
	"io/fs"
	"net/url"
	"os"
	"path/filepath"
	"strings"
	"sync"
	"time"

	"github.com/gofrs/flock"
	"github.com/pressly/goose/v3"

	"github.com/fairtable/fairtable/lang"
)

const lockSuffix = ".lock"

// ErrInUse says that another server has the database.
var ErrInUse = lang.Errorf("another Fairtable server is using this database", "另一个 Fairtable 服务正在使用这个数据库")

const (
	readers = 4
	// lockWait is how long another program's lock is waited for.
	lockWait = 5 * time.Second
	// maxChecked is the largest file that a host reads whole before it starts.
	maxChecked = 256 << 20
)

// sqlite is one writer and a pool of readers.
type sqlite struct {
	guard
	writer   *writer
	readers  *sql.DB
	reads    chan func()
	prepared sync.Map // *sql.Stmt by query
	unlock   func() error
}

func openSQLite(ctx context.Context, address string, options Options) (*Store, error) {
	path, err := create(address)
	if err != nil {
		return nil, err
	}
	s := &sqlite{unlock: func() error { return nil }}
	s.path = path
	if s.opened, err = os.Stat(path); err != nil {
		return nil, err
	}
	if options.Host {
		// A second server would hear nothing of this one's moves.
		lock := flock.New(path + lockSuffix)
		if held, err := lock.TryLock(); !held {
			return nil, cmp.Or(err, ErrInUse)
		}
		s.unlock = lock.Unlock
	}
	writing := connect(path, 1, "journal_mode(WAL)", "synchronous(FULL)", "foreign_keys(1)")
	if size := s.opened.Size(); options.Host && size > 0 && size <= maxChecked {
		err = check(ctx, path, "quick_check")
	}
	if err == nil {
		err = migrateSQLite(ctx, writing)
	}
	if err == nil {
		s.writer, err = newWriter(writing)
	}
	if err != nil {
		return nil, errors.Join(err, writing.Close(), s.unlock())
	}
	s.readers = connect(path, readers, "query_only(1)")
	s.reads = make(chan func())
	for range readers {
		s.writer.running.Go(s.serveReads)
	}
	opened := newStore(s, address, options)
	opened.players.lockFile = path + lockSuffix
	return opened, nil
}

func (s *sqlite) read(ctx context.Context, scan func(*sql.Rows) error, query string, args []any) error {
	return s.query(func() (*sql.Rows, error) { return s.readers.QueryContext(ctx, query, args...) }, scan)
}

// readKey runs on one of a few goroutines. SQLite needs a deep stack, which each of
// thousands of callers would otherwise grow, and keep while it waits.
func (s *sqlite) readKey(_ context.Context, scan func(*sql.Rows) error, query string, args []any) error {
	done := make(chan error, 1)
	select {
	case s.reads <- func() { done <- s.readPrepared(scan, query, args) }:
		return <-done
	case <-s.writer.closing:
		return sql.ErrConnDone
	}
}

func (s *sqlite) serveReads() {
	for {
		select {
		case read := <-s.reads:
			read()
		case <-s.writer.closing:
			return
		}
	}
}

func (s *sqlite) readPrepared(scan func(*sql.Rows) error, query string, args []any) error {
	return s.query(func() (*sql.Rows, error) {
		known, found := s.prepared.Load(query)
		if !found {
			statement, err := s.readers.Prepare(query)
			if err != nil {
				return nil, err
			}
			known, _ = s.prepared.LoadOrStore(query, statement) // one that loses the race is closed with the pool
		}
		return known.(*sql.Stmt).Query(args...)
	}, scan)
}

func (s *sqlite) writeOne(fn func(*tx) error) error { return s.write(fn) }

func (s *sqlite) close() error { return errors.Join(s.writer.close(), s.readers.Close(), s.unlock()) }

// create makes the file private, since it holds the seeds of live matches, and
// returns its one true path.
func create(path string) (string, error) {
	path, err := filepath.Abs(path)
	if err == nil {
		err = os.MkdirAll(filepath.Dir(path), 0o700)
	}
	if err != nil {
		return "", err
	}
	// An existing file is not opened: closing it would drop this process's locks.
	if file, err := os.OpenFile(path, os.O_WRONLY|os.O_CREATE|os.O_EXCL, 0o600); err == nil {
		file.Close()
	} else if !errors.Is(err, fs.ErrExist) {
		return "", err
	}
	return filepath.EvalSymlinks(path)
}

func connect(path string, connections int, pragmas ...string) *sql.DB {
	query := url.Values{"_txlock": {"immediate"}, "_pragma": append([]string{fmt.Sprintf("busy_timeout(%d)", lockWait.Milliseconds())}, pragmas...)}
	db := openFile(path, query)
	db.SetMaxOpenConns(connections)
	db.SetMaxIdleConns(connections)
	return db
}

func openFile(path string, query url.Values) *sql.DB {
	address := url.URL{Scheme: "file", Path: "/" + strings.TrimPrefix(filepath.ToSlash(path), "/"), RawQuery: query.Encode()}
	db, _ := sql.Open("sqlite", address.String()) // fails only for an unknown driver
	return db
}

func migrateSQLite(ctx context.Context, db *sql.DB) (err error) {
	// Two processes that open a new file together race; the loser looks again.
	for try, start := 0, time.Now(); try < 8 && time.Since(start) < lockWait; try++ {
		time.Sleep(time.Duration(try) * 30 * time.Millisecond)
		if err = migrate(ctx, goose.DialectSQLite3, db); err == nil || diagnoseSQLite(err) == damaged {
			break
		}
	}
	return err
}
