package store

import (
	"context"
	"database/sql"
	"errors"
	"fmt"
	"os"
	"sync/atomic"
	"time"

	driver "modernc.org/sqlite"
	codes "modernc.org/sqlite/lib"
)

var sqliteTroubles = map[int]trouble{
	codes.SQLITE_BUSY: locked, codes.SQLITE_LOCKED: locked, codes.SQLITE_PROTOCOL: locked,
	codes.SQLITE_FULL: full, codes.SQLITE_IOERR: diskFailed, codes.SQLITE_CANTOPEN: cannotOpen,
	codes.SQLITE_CORRUPT: damaged, codes.SQLITE_NOTADB: damaged,
	codes.SQLITE_READONLY: readOnly, codes.SQLITE_NOMEM: overloaded,
}

var (
	errUnsound = errors.New("the check found")
	errMoved   = errors.New("its path no longer leads to the open file")
)

func diagnoseSQLite(err error) trouble {
	switch refusal, ok := errors.AsType[*driver.Error](err); {
	case ok:
		return sqliteTroubles[refusal.Code()&0xff]
	case errors.Is(err, errUnsound):
		return damaged
	case errors.Is(err, errMoved):
		return moved
	}
	return trouble{}
}

// check reads a whole file with quick_check or integrity_check, through a
// connection of its own, since an older one may answer from its cache.
func check(ctx context.Context, path, how string) error {
	db := connect(path, 1, "query_only(1)")
	defer db.Close()
	var verdict string
	err := db.QueryRowContext(ctx, `pragma `+how+`(1)`).Scan(&verdict)
	if err == nil && verdict != "ok" {
		return fmt.Errorf("%w: %s", errUnsound, verdict)
	}
	return err
}

// A guard stops the writes to a file that is damaged or gone. SQLite would
// append them to its log and report success, and nobody could read them back.
type guard struct {
	path   string
	opened os.FileInfo
	damage atomic.Pointer[sighting]
}

// A sighting is the latest sign of damage.
type sighting struct {
	err error
	at  time.Time
}

// note remembers an error that is a sign of damage, and returns it.
func (g *guard) note(err error) error {
	if err != nil && diagnoseSQLite(err) == damaged {
		g.damage.CompareAndSwap(nil, &sighting{err, time.Now()})
	}
	return err
}

// sound returns nil if the file may be written to. A damaged one is checked
// again once a second, and the pages that were read from it are then forgotten.
func (s *sqlite) sound() error {
	if now, err := os.Stat(s.path); err != nil || !os.SameFile(now, s.opened) {
		return errMoved
	}
	seen := s.damage.Load()
	if seen == nil {
		return nil
	}
	if time.Since(seen.at) < time.Second || !s.damage.CompareAndSwap(seen, &sighting{seen.err, time.Now()}) {
		return seen.err
	}
	if err := check(context.Background(), s.path, "quick_check"); err != nil {
		return err
	}
	s.readers.SetMaxIdleConns(0)
	s.readers.SetMaxIdleConns(readers)
	if err := s.writer.write(func(t *tx) error { return t.exec(`pragma shrink_memory`) }); err != nil {
		return err
	}
	s.damage.Store(nil)
	return nil
}

func (s *sqlite) write(fn func(*tx) error) error {
	if err := s.sound(); err != nil {
		return err
	}
	return s.note(s.writer.write(fn))
}

// query runs a read. Reads go on while the file is damaged, so that what is left can be saved.
func (s *sqlite) query(run func() (*sql.Rows, error), scan func(*sql.Rows) error) error {
	if s.damage.Load() != nil {
		_ = s.sound() // it may have been mended
	}
	rows, err := run()
	return s.note(consume(rows, err, scan))
}
