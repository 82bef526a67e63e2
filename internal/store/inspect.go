package store

import (
	"context"
	"database/sql"
	"errors"
	"io/fs"
	"net/url"
	"os"
	"path/filepath"

	"github.com/jackc/pgx/v5/stdlib"
	"github.com/pressly/goose/v3"
)

// A Schema is the version of a database's tables, and of those that [Open] would give it.
type Schema struct {
	Current int64 // 0 if there are none yet, or there is no file
	Latest  int64
}

// Inspect reads a database's version. It creates, migrates and claims nothing.
// Its errors are as those of [Open].
func Inspect(ctx context.Context, address string) (s Schema, err error) {
	switch {
	case IsPostgres(address):
		s.Current, err = inspectPostgres(ctx, address)
	case IsFile(address):
		s.Current, err = inspectSQLite(ctx, address)
	default:
		return s, errNoAddress
	}
	if s.Latest = int64(len(steps(goose.DialectSQLite3))); err == nil && s.Current > s.Latest {
		err = errNewer(s.Current, s.Latest)
	}
	if err != nil {
		return s, about(address, err)
	}
	return s, nil
}

func inspectPostgres(ctx context.Context, address string) (int64, error) {
	config, err := configure(address)
	if err != nil {
		return 0, err
	}
	db := stdlib.OpenDB(*config.ConnConfig)
	defer db.Close()
	return readVersion(ctx, db, `select count(to_regclass($1))`)
}

func inspectSQLite(ctx context.Context, path string) (int64, error) {
	path, err := filepath.EvalSymlinks(path)
	if errors.Is(err, fs.ErrNotExist) {
		return 0, nil
	}
	if err == nil {
		path, err = filepath.Abs(path)
	}
	if err != nil {
		return 0, err
	}
	query := url.Values{"mode": {"ro"}, "_pragma": {"busy_timeout(5000)"}}
	if _, err := os.Stat(path + "-wal"); err != nil {
		query.Set("immutable", "1") // nobody has it open, and a reader would leave a log of its own behind
	}
	db := openFile(path, query)
	defer db.Close()
	return readVersion(ctx, db, `select count(*) from sqlite_schema where name = $1`)
}

func readVersion(ctx context.Context, db *sql.DB, countTables string) (version int64, err error) {
	var tables int
	if err = db.QueryRowContext(ctx, countTables, versions).Scan(&tables); err == nil && tables > 0 {
		err = db.QueryRowContext(ctx, `select coalesce(max(version_id), 0) from `+versions).Scan(&version)
	}
	return version, err
}
