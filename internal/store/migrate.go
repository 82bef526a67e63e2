package store

import (
	"context"
	"database/sql"
	"embed"
	"regexp"

	"github.com/pressly/goose/v3"

	"github.com/fairtable/fairtable/lang"
)

//go:embed migrations/*.sql
var migrations embed.FS

// versions is goose's table.
const versions = "goose_db_version"

func migrate(ctx context.Context, dialect goose.Dialect, db *sql.DB) error {
	provider, err := goose.NewProvider(dialect, db, nil, goose.WithDisableGlobalRegistry(true), goose.WithGoMigrations(steps(dialect)...))
	if err != nil {
		return err
	}
	current, latest, err := provider.GetVersions(ctx)
	if err != nil {
		return err
	}
	if current > latest {
		return errNewer(current, latest)
	}
	_, err = provider.Up(ctx)
	return err
}

func errNewer(current, latest int64) error {
	return lang.Errorf("a newer Fairtable wrote this database (schema %d; this version knows up to %d). Upgrade Fairtable; nothing was changed",
		"这个数据库由更新版本的 Fairtable 写入（结构版本 %d，本版本最高支持 %d）。请升级 Fairtable；数据未被改动", current, latest)
}

// steps are the migrations, which are numbered from 1 with no gap.
func steps(dialect goose.Dialect) (all []*goose.Migration) {
	files, _ := migrations.ReadDir("migrations") // they are embedded
	for i, file := range files {
		all = append(all, goose.NewGoMigration(int64(i+1), &goose.GoFunc{RunTx: func(ctx context.Context, t *sql.Tx) error {
			script, _ := migrations.ReadFile("migrations/" + file.Name())
			if dialect == goose.DialectPostgres {
				script = withSQLiteTypes(script)
			}
			_, err := t.ExecContext(ctx, string(script))
			return err
		}}, nil))
	}
	return all
}

// withSQLiteTypes has PostgreSQL's types mean what SQLite's do: text sorts by
// its bytes, whatever the database's locale, and an integer has 64 bits.
func withSQLiteTypes(script []byte) []byte {
	script = regexp.MustCompile(`\btext\b`).ReplaceAll(script, []byte(`text collate "C"`))
	return regexp.MustCompile(`\binteger\b`).ReplaceAll(script, []byte(`bigint`))
}
