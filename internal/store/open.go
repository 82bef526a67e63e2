package store

import (
	"context"
	"database/sql"
	"embed"
	"io/fs"
	"net/url"
	"strings"

	"github.com/pressly/goose/v3"

	"github.com/fairtable/fairtable/internal/textfile"
	"github.com/fairtable/fairtable/lang"
)

//go:embed migrations/*.sql
var migrations embed.FS

// Options say how a database is opened.
type Options struct {
	// Host makes this process a server of the database's matches, until Close.
	// SQLite has one at most. On PostgreSQL it is one node among any number.
	Host bool
}

// Open opens a database, and brings its tables up to date. The address is a
// postgres:// URL, or the path of an SQLite file, which is created if need be.
// Its errors name the database, and never its password.
func Open(ctx context.Context, address string, options Options) (s *Store, err error) {
	switch {
	case IsPostgres(address):
		s, err = openPostgres(ctx, address, options)
	case strings.Contains(address, "://"):
		return nil, lang.Errorf("a database is the path of an SQLite file, or a postgres:// URL", "数据库应是 SQLite 文件的路径，或 postgres:// 开头的地址")
	default:
		s, err = openSQLite(ctx, address, options)
	}
	return s, textfile.In(Describe(address), err)
}

// IsPostgres reports whether an address is PostgreSQL's.
func IsPostgres(address string) bool {
	return strings.HasPrefix(address, "postgres://") || strings.HasPrefix(address, "postgresql://")
}

// Describe returns an address fit to show. A URL loses its user and its query,
// since either may hold a password.
func Describe(address string) string {
	scheme, rest, isURL := strings.Cut(address, "://")
	if !isURL {
		return address
	}
	// An @ after the host is a password that was not escaped, and spilled into the other parts.
	if u, err := url.Parse(address); err == nil && !strings.Contains(u.Path+u.Fragment, "@") && (u.User != nil || !strings.Contains(rest, "@")) {
		return scheme + "://" + u.Host + u.Path
	}
	return scheme + "://…"
}

func migrate(ctx context.Context, dialect goose.Dialect, db *sql.DB) error {
	files, _ := fs.Sub(migrations, "migrations")
	provider, err := goose.NewProvider(dialect, db, files, goose.WithDisableGlobalRegistry(true))
	if err != nil {
		return err
	}
	current, latest, err := provider.GetVersions(ctx)
	if err != nil {
		return lang.Errorf("cannot be opened as a database: %v", "无法作为数据库打开：%v", err)
	}
	if current > latest {
		return lang.Errorf("a newer Fairtable wrote this database (schema %d; this version knows up to %d). Upgrade Fairtable; nothing was changed",
			"这个数据库由更新版本的 Fairtable 写入（结构版本 %d，本版本最高支持 %d）。请升级 Fairtable；数据未被改动", current, latest)
	}
	_, err = provider.Up(ctx)
	return err
}
