package store

import (
	"cmp"
	"context"
	"database/sql"
	"embed"
	"errors"
	"io/fs"
	"net/url"
	"os"
	"path/filepath"
	"strings"
	"time"

	"github.com/gofrs/flock"
	"github.com/pressly/goose/v3"
	_ "modernc.org/sqlite" // the driver

	"github.com/fairtable/fairtable/internal/textfile"
	"github.com/fairtable/fairtable/lang"
)

//go:embed migrations/*.sql
var migrations embed.FS

// ErrInUse says that another server has the database.
var ErrInUse = lang.Errorf("another Fairtable server is using this database", "另一个 Fairtable 服务正在使用这个数据库")

// Options say how a database is opened.
type Options struct {
	// Host claims the database's matches for this process, until Close. Two
	// hosts would both run their clocks and bots.
	Host bool
}

// Open opens the SQLite database at path, creating it if need be, and brings
// its tables up to date. Its errors name the file.
func Open(ctx context.Context, path string, options Options) (*Store, error) {
	if strings.Contains(path, "://") {
		// The address is not repeated, since it may hold a password.
		return nil, lang.Errorf("this version stores only in SQLite; give the path of a file", "此版本只支持 SQLite；请给出文件路径")
	}
	s, err := open(ctx, path, options)
	return s, textfile.In(path, err)
}

func open(ctx context.Context, path string, options Options) (s *Store, err error) {
	if path, err = create(path); err != nil {
		return nil, err
	}
	s = &Store{release: func() error { return nil }}
	if options.Host {
		lock := flock.New(path + ".lock")
		if held, err := lock.TryLock(); !held {
			return nil, cmp.Or(err, ErrInUse)
		}
		s.release = lock.Unlock
	}
	writing := connect(path, 1, "journal_mode(WAL)", "synchronous(FULL)", "foreign_keys(1)")
	if err = migrate(ctx, writing); err == nil {
		s.writer, err = newWriter(writing)
	}
	if err != nil {
		return nil, errors.Join(err, writing.Close(), s.release())
	}
	s.readers = connect(path, 4, "query_only(1)")
	return s, nil
}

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
	query := url.Values{"_txlock": {"immediate"}, "_pragma": append([]string{"busy_timeout(5000)"}, pragmas...)}
	address := url.URL{Scheme: "file", Path: "/" + strings.TrimPrefix(filepath.ToSlash(path), "/"), RawQuery: query.Encode()}
	db, _ := sql.Open("sqlite", address.String()) // fails only for an unknown driver
	db.SetMaxOpenConns(connections)
	db.SetMaxIdleConns(connections)
	return db
}

func migrate(ctx context.Context, db *sql.DB) (err error) {
	// Two processes that open a new file together race; the loser looks again.
	for try := range 4 {
		time.Sleep(time.Duration(try) * 30 * time.Millisecond)
		if err = migrateOnce(ctx, db); err == nil {
			break
		}
	}
	return err
}

func migrateOnce(ctx context.Context, db *sql.DB) error {
	files, _ := fs.Sub(migrations, "migrations")
	provider, err := goose.NewProvider(goose.DialectSQLite3, db, files, goose.WithDisableGlobalRegistry(true))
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
