package store

import (
	"context"
	"database/sql"
	"os"
	"path/filepath"
	"regexp"

	"github.com/fairtable/fairtable/internal/textfile"
	"github.com/fairtable/fairtable/lang"
)

// Backup writes an SQLite database, as it is at one moment, to a new private
// file. A server may be using it. The file appears whole and checked, or not at all.
func Backup(ctx context.Context, address, to string) ([]Table, error) {
	if err := checkBackup(address, to); err != nil {
		return nil, err
	}
	path, err := filepath.Abs(address)
	if err != nil {
		return nil, err
	}
	source := connect(path, 1)
	defer source.Close()
	if _, err := tablesOf(ctx, source); err != nil {
		return nil, about(address, err)
	}
	var tables []Table
	var failed error // SQLite's error, which may be about either file
	err = textfile.CreateWith(to, func(draft *os.File) error {
		tables, failed = fillDraft(ctx, source, draft.Name())
		return failed
	})
	switch found := diagnoseSQLite(failed); {
	case failed == nil:
		return tables, err
	case ctx.Err() != nil:
		return nil, ctx.Err()
	case found == full || found == diskFailed:
		return nil, lang.Errorf("%s: the backup could not be written; check the free space there (%v)", "%s：无法写入备份，请检查那里的剩余空间（%v）", to, failed)
	}
	return nil, about(address, failed)
}

func checkBackup(address, to string) error {
	switch {
	case IsPostgres(address):
		return lang.Errorf("%s: back up PostgreSQL with its own tool: pg_dump --format=custom --file=FILE URL",
			"%s：PostgreSQL 请用它自己的工具备份：pg_dump --format=custom --file=文件 地址", Describe(address))
	case !IsFile(address):
		return errNoAddress
	case !IsFile(to) || to == "":
		return lang.Errorf(`a backup goes to a file; "fairtable db copy" copies to PostgreSQL`, `备份只能写到文件；要复制到 PostgreSQL 请用 "fairtable db copy"`)
	case regexp.MustCompile(`-(wal|shm|journal)$`).MatchString(to):
		return lang.Errorf("%s: SQLite would take this name for a log of its own, and delete the file", "%s：SQLite 会把这个名字当作它自己的日志并删除", to)
	}
	// Another database's log would be played into the backup when it is first opened.
	for _, name := range []string{to, to + "-wal", to + "-journal"} {
		if _, err := os.Lstat(name); err == nil {
			return textfile.In(name, textfile.ErrExists)
		}
	}
	return Exists(address)
}

// fillDraft copies a database to an empty file, and checks the copy.
func fillDraft(ctx context.Context, source *sql.DB, draft string) ([]Table, error) {
	draft, err := filepath.Abs(draft)
	if err != nil {
		return nil, err
	}
	defer os.Remove(draft + "-journal") // which a copy that is cut short may leave
	if _, err := source.ExecContext(ctx, `vacuum into $1`, draft); err != nil {
		return nil, err
	}
	if err := check(ctx, draft, "integrity_check"); err != nil {
		return nil, err
	}
	db := connect(draft, 1, "query_only(1)")
	defer db.Close()
	return tablesOf(ctx, db)
}
