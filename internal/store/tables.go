package store

import (
	"context"
	"database/sql"
	"errors"
	"io/fs"
	"os"
	"slices"
	"strings"

	"github.com/fairtable/fairtable/lang"
)

// A Table is how many rows a backup or a copy holds under a name.
type Table struct {
	Name string `json:"name"`
	Rows int    `json:"rows"`
}

// Exists returns an error for a path with no file, where [Open] would create one.
func Exists(address string) error {
	if !IsFile(address) {
		return nil
	}
	if _, err := os.Stat(address); errors.Is(err, fs.ErrNotExist) {
		return lang.Errorf("%s: there is no such database", "%s：没有这个数据库", address)
	}
	return nil
}

// tablesOf asks an SQLite file for its tables, so that none can be forgotten. They
// come in the order of their creation, in which each follows those that it refers to.
func tablesOf(ctx context.Context, db *sql.DB) (tables []Table, _ error) {
	var names []string
	rows, err := db.QueryContext(ctx, `select name from sqlite_schema where type = 'table' and name not glob 'sqlite_*' order by rowid`)
	if err := consume(rows, err, collect(&names, scanValue[string])); err != nil {
		return nil, err
	}
	if !slices.Contains(names, versions) || !slices.Contains(names, "matches") {
		return nil, lang.Errorf("this is not a Fairtable database", "这不是 Fairtable 的数据库")
	}
	for _, name := range slices.DeleteFunc(names, func(name string) bool { return name == versions }) {
		table := Table{Name: name}
		if err := db.QueryRowContext(ctx, `select count(*) from `+quote(name)).Scan(&table.Rows); err != nil {
			return nil, err
		}
		tables = append(tables, table)
	}
	return tables, nil
}

func quote(name string) string { return `"` + strings.ReplaceAll(name, `"`, `""`) + `"` }
