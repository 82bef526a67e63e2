// Package store keeps everything that a server must not lose. It knows rows,
// not rules, and its queries use only what SQLite and PostgreSQL share.
//
// Start at [Open] and at store.go, whose engine is what differs between the two:
// sqlite.go and postgres.go are each one's. Most other files hold the queries of one
// table. Only PostgreSQL has several nodes, and so nodes.go, signals.go, hosts.go,
// claims.go and jobs.go.
package store

import (
	"cmp"
	"context"
	"database/sql"
	"errors"
	"fmt"
	"log/slog"
	"sync"
	"time"

	"golang.org/x/time/rate"
)

// Errors that callers act on.
var (
	ErrNotFound = errors.New("store: no such row")
	ErrExists   = errors.New("store: the row is there already")
	ErrChanged  = errors.New("store: the row was changed or deleted after it was read")
)

// A Store is safe for concurrent use. Once a write returns nil it is on disk.
// After any error but this package's own, it may be on disk or not. When the
// database itself fails, the error holds a fault whose code is "store-down".
type Store struct {
	engine  engine
	cluster *cluster // nil on SQLite
	players playerCache

	address    string
	log        *slog.Logger
	complaints rate.Sometimes

	watchers    Bells
	hearChanges sync.Once
}

// An engine is what differs between the databases.
type engine interface {
	// read runs a query, and calls scan on each row.
	read(ctx context.Context, scan func(*sql.Rows) error, query string, args []any) error
	// readKey is read for a query of fixed text that is too quick to be worth cancelling.
	readKey(ctx context.Context, scan func(*sql.Rows) error, query string, args []any) error
	// write runs fn in a transaction, and returns once that is on disk or has
	// failed. It cannot be cancelled. fn may be run more than once.
	write(fn func(*tx) error) error
	// writeOne is write for a single statement, which may save the round trips of a transaction.
	writeOne(fn func(*tx) error) error
	// sound returns an error if writes are being refused.
	sound() error
	close() error
}

func (s *Store) read(ctx context.Context, scan func(*sql.Rows) error, query string, args []any) error {
	return s.explainRead(ctx, s.engine.read(ctx, scan, query, storable(args)))
}

func (s *Store) readKey(ctx context.Context, scan func(*sql.Rows) error, query string, args []any) error {
	return s.Explain(s.engine.readKey(ctx, scan, query, storable(args)))
}

func (s *Store) write(fn func(*tx) error) error { return s.Explain(s.engine.write(fn)) }

func (s *Store) writeOne(fn func(*tx) error) error { return s.Explain(s.engine.writeOne(fn)) }

// Close waits for the writes in hand, and closes the database.
func (s *Store) Close() error {
	if s.Shared() {
		s.cluster.leave()
	}
	return s.engine.close()
}

// Ping reports whether the database can be read, and is not known to be damaged.
func (s *Store) Ping(ctx context.Context) error {
	_, err := list(ctx, s, scanValue[int], `select count(*) from `+versions)
	return cmp.Or(err, s.Explain(s.engine.sound()))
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

func scanValue[T any](row scanner) (value T, err error) {
	err = row.Scan(&value)
	return value, err
}

// list runs a query, and scans every row.
func list[T any](ctx context.Context, s *Store, scan func(scanner) (T, error), query string, args ...any) ([]T, error) {
	all := []T{}
	if err := s.read(ctx, collect(&all, scan), query, args); err != nil {
		return nil, err
	}
	return all, nil
}

// few is list for a query of fixed text that reads the rows under one key.
func few[T any](ctx context.Context, s *Store, scan func(scanner) (T, error), query string, args ...any) (all []T, err error) {
	if err := s.readKey(ctx, collect(&all, scan), query, args); err != nil {
		return nil, err
	}
	return all, nil
}

// one scans the only row of a query, or returns ErrNotFound.
func one[T any](ctx context.Context, s *Store, scan func(scanner) (T, error), query string, args ...any) (item T, err error) {
	all, err := few(ctx, s, scan, query, args...)
	if len(all) == 0 {
		return item, cmp.Or(err, ErrNotFound)
	}
	return all[0], nil
}

func collect[T any](into *[]T, scan func(scanner) (T, error)) func(*sql.Rows) error {
	return func(rows *sql.Rows) error {
		item, err := scan(rows)
		*into = append(*into, item)
		return err
	}
}

// consume calls scan on each row of a query's result.
func consume(rows *sql.Rows, err error, scan func(*sql.Rows) error) error {
	if err != nil {
		return err
	}
	defer rows.Close()
	for rows.Next() {
		if err := scan(rows); err != nil {
			return err
		}
	}
	return rows.Err()
}

// unless returns err, or nil if it is the harmless one.
func unless(harmless, err error) error {
	if errors.Is(err, harmless) {
		return nil
	}
	return err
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
