package store

import (
	"context"
	"database/sql"
)

// A tx runs the statements of one write.
type tx struct {
	ctx context.Context
	on  interface {
		ExecContext(ctx context.Context, query string, args ...any) (sql.Result, error)
		QueryContext(ctx context.Context, query string, args ...any) (*sql.Rows, error)
	}
}

func (t *tx) exec(query string, args ...any) error {
	return t.change(nil, query, args...)
}

// change runs a statement, and returns ifNone if it changed no row.
func (t *tx) change(ifNone error, query string, args ...any) error {
	result, err := t.on.ExecContext(t.ctx, query, storable(args)...)
	if err != nil {
		return err
	}
	if n, err := result.RowsAffected(); err != nil || n > 0 {
		return err
	}
	return ifNone
}

// returning runs a statement that gives one column.
func returning[T any](t *tx, query string, args ...any) (all []T, err error) {
	rows, err := t.on.QueryContext(t.ctx, query, storable(args)...)
	err = consume(rows, err, collect(&all, scanValue[T]))
	return all, err
}
