// Package store keeps everything that a server must not lose. It knows rows,
// not rules. Its queries use only what SQLite and PostgreSQL share; what is
// particular to SQLite is in sqlite.go.
package store

import (
	"context"
	"database/sql"
	"errors"
	"fmt"
	"sync"
	"time"
)

// Errors that callers act on.
var (
	ErrNotFound = errors.New("store: no such row")
	ErrExists   = errors.New("store: the row is there already")
)

// A Store is safe for concurrent use. Once a write returns nil it is on disk.
type Store struct {
	readers  *sql.DB
	prepared sync.Map // *sql.Stmt by query, of those that read one row
	writer   *writer
	release  func() error
}

// Close waits for the writes in hand, and closes the database.
func (s *Store) Close() error {
	return errors.Join(s.writer.close(), s.readers.Close(), s.release())
}

// Ping reports whether the database can be read.
func (s *Store) Ping(ctx context.Context) error {
	return s.readers.QueryRowContext(ctx, `select count(*) from goose_db_version`).Scan(new(int))
}

// A Page is a part of a list.
type Page struct{ Limit, Offset int }

// MaxPage is the most rows in a page.
const MaxPage = 200

// clause limits a query to the page, brought within bounds.
func (p Page) clause() string {
	return fmt.Sprintf(" limit %d offset %d", min(max(p.Limit, 0), MaxPage), max(p.Offset, 0))
}

type scanner interface{ Scan(into ...any) error }

// list runs a query, and scans every row.
func list[T any](ctx context.Context, s *Store, scan func(scanner) (T, error), query string, args ...any) ([]T, error) {
	rows, err := s.readers.QueryContext(ctx, query, args...)
	if err != nil {
		return nil, err
	}
	defer rows.Close()
	all := []T{}
	for rows.Next() {
		item, err := scan(rows)
		if err != nil {
			return nil, err
		}
		all = append(all, item)
	}
	return all, rows.Err()
}

// one scans the first row of a query, or returns ErrNotFound.
func one[T any](ctx context.Context, s *Store, scan func(scanner) (T, error), query string, args ...any) (item T, err error) {
	statement, err := s.prepare(ctx, query)
	if err != nil {
		return item, err
	}
	// One row by its key is quicker to read than to watch for cancelling.
	item, err = scan(statement.QueryRow(args...))
	if errors.Is(err, sql.ErrNoRows) {
		err = ErrNotFound
	}
	return item, err
}

func (s *Store) prepare(ctx context.Context, query string) (*sql.Stmt, error) {
	if known, found := s.prepared.Load(query); found {
		return known.(*sql.Stmt), nil
	}
	statement, err := s.readers.PrepareContext(ctx, query)
	if err == nil {
		s.prepared.Store(query, statement) // closed with the pool, like any that lost a race to be here
	}
	return statement, err
}

// A filter gathers the conditions of a query, numbering their arguments.
type filter struct {
	where string
	args  []any
}

// and adds a condition, in which %s stands for each argument in turn.
func (f *filter) and(condition string, args ...any) {
	var places []any
	for _, arg := range args {
		f.args = append(f.args, arg)
		places = append(places, fmt.Sprint("$", len(f.args)))
	}
	word := " and "
	if f.where == "" {
		word = " where "
	}
	f.where += word + fmt.Sprintf(condition, places...)
}

// instant scans Unix milliseconds into a time; null is the zero time.
type instant struct{ to *time.Time }

func (i instant) Scan(value any) error {
	if ms, set := value.(int64); set {
		*i.to = time.UnixMilli(ms).UTC()
	}
	return nil
}

func bit(b bool) int {
	if b {
		return 1
	}
	return 0
}
