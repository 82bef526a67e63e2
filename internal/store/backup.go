package store

import (
	"context"
	"errors"
	"io/fs"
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
	draft, err := createDraft(to)
	if err != nil {
		return nil, textfile.In(to, err)
	}
	defer os.Remove(draft)
	defer os.Remove(draft + "-journal")

	var tables []Table
	if _, err = source.ExecContext(ctx, `vacuum into $1`, draft); err == nil {
		tables, err = checkDraft(ctx, draft)
	}
	switch found := diagnoseSQLite(err); {
	case ctx.Err() != nil:
		return nil, ctx.Err()
	case found == full || found == diskFailed:
		return nil, lang.Errorf("%s: the backup could not be written; check the free space there (%v)", "%s：无法写入备份，请检查那里的剩余空间（%v）", to, err)
	case err != nil:
		return nil, about(address, err)
	}
	return tables, textfile.In(to, publishDraft(draft, to))
}

var errTaken = lang.Errorf("it exists already, and a backup overwrites nothing", "已经存在，备份不会覆盖任何文件")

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
			return textfile.In(name, errTaken)
		}
	}
	return Exists(address)
}

// createDraft makes an empty private file beside a path.
func createDraft(beside string) (string, error) {
	file, err := os.CreateTemp(filepath.Dir(beside), ".fairtable-backup-")
	if err != nil {
		return "", err
	}
	file.Close()
	return filepath.Abs(file.Name())
}

func checkDraft(ctx context.Context, draft string) ([]Table, error) {
	if err := check(ctx, draft, "integrity_check"); err != nil {
		return nil, err
	}
	db := connect(draft, 1, "query_only(1)")
	defer db.Close()
	return tablesOf(ctx, db)
}

// publishDraft gives the draft its name, once it is on disk. Unlike a rename, a link replaces nothing.
func publishDraft(draft, to string) error {
	if err := syncPath(draft, os.O_WRONLY); err != nil {
		return err
	}
	err := os.Link(draft, to)
	if err != nil {
		if _, absent := os.Lstat(to); !errors.Is(absent, fs.ErrNotExist) {
			return errTaken
		}
		err = os.Rename(draft, to) // the file system has no links
	}
	_ = syncPath(filepath.Dir(to), os.O_RDONLY) // not every system can sync a folder
	return err
}

func syncPath(path string, flag int) error {
	file, err := os.OpenFile(path, flag, 0)
	if err != nil {
		return err
	}
	return errors.Join(file.Sync(), file.Close())
}
