package store

import (
	"context"
	"database/sql"
	"errors"
	"path/filepath"
	"strings"

	"github.com/jackc/pgx/v5"

	"github.com/fairtable/fairtable/lang"
)

// Copy copies every row of an SQLite file to an empty PostgreSQL database, in one
// transaction, which commits only if what it reads back is the same. Nothing else
// may have the file open. The target is opened with the options, and progress is
// told how many rows are done, of how many.
func Copy(ctx context.Context, from, to string, options Options, progress func(done, total int)) ([]Table, error) {
	if !IsFile(from) || !IsPostgres(to) {
		return nil, lang.Errorf("a copy goes from an SQLite file to a postgres:// URL", "只能从 SQLite 文件复制到 postgres:// 地址")
	}
	source, tables, err := seize(ctx, from)
	if err != nil {
		return nil, err
	}
	defer source.Close()
	target, err := Open(ctx, to, options)
	if err != nil {
		return nil, err
	}
	defer target.Close()

	c := &copier{source: source, progress: progress}
	for _, table := range tables {
		c.total += table.Rows
	}
	err = pgx.BeginFunc(ctx, target.Pool(), func(t pgx.Tx) error {
		c.target = t
		return c.run(ctx, tables)
	})
	switch {
	case err == nil:
		return tables, nil
	case ctx.Err() != nil:
		return nil, ctx.Err()
	case c.unreadable != nil:
		return nil, about(from, c.unreadable)
	}
	return nil, about(to, err)
}

// seize brings a file's tables up to date, and returns it locked against everybody else.
func seize(ctx context.Context, address string) (*sql.DB, []Table, error) {
	path, err := filepath.Abs(address)
	if err := errors.Join(err, Exists(address)); err != nil {
		return nil, nil, err
	}
	// The first look keeps another program's database from being given our tables.
	db := connect(path, 1, "query_only(1)")
	_, err = tablesOf(ctx, db)
	if db.Close(); err != nil {
		return nil, nil, about(address, err)
	}
	inUse := about(address, lang.Errorf("a server or another program is using this database, and what it writes next would be lost; stop it first",
		"有服务或其他程序正在使用这个数据库，它之后写入的内容会丢失；请先停止它"))
	s, err := Open(ctx, address, Options{Host: true})
	if errors.Is(err, ErrInUse) {
		return nil, nil, inUse
	} else if err != nil {
		return nil, nil, err
	}
	if err := s.Close(); err != nil {
		return nil, nil, about(address, err)
	}
	// In this mode the lock outlasts its transaction, and is refused while any other connection is open.
	db = connect(path, 1)
	var tables []Table
	if _, err = db.ExecContext(ctx, `pragma busy_timeout = 500; pragma locking_mode = exclusive; begin exclusive; commit`); err == nil {
		tables, err = tablesOf(ctx, db)
	}
	if err == nil {
		return db, tables, nil
	}
	if db.Close(); diagnoseSQLite(err) == locked {
		return nil, nil, inUse
	}
	return nil, nil, about(address, err)
}

type copier struct {
	source     *sql.DB
	target     pgx.Tx
	unreadable error // why the source failed, if it did

	progress    func(done, total int)
	done, total int
}

func (c *copier) run(ctx context.Context, tables []Table) error {
	if err := c.claim(ctx, tables); err != nil {
		return err
	}
	for _, table := range tables {
		if err := c.copy(ctx, table); err != nil {
			return lang.Errorf("table %s: %v. Nothing was copied", "表 %s：%v。没有复制任何数据", table.Name, err)
		}
	}
	return nil
}

// claim locks the target's tables, and requires that they are empty.
func (c *copier) claim(ctx context.Context, tables []Table) error {
	if _, err := c.target.Exec(ctx, `set local statement_timeout = 0; set local idle_in_transaction_session_timeout = 0; set local lock_timeout = '10s';
		lock table nodes; delete from nodes where id not in (`+liveNodes+`)`); err != nil {
		return err
	}
	var filled bool
	if err := c.target.QueryRow(ctx, `select exists (select 1 from nodes)`).Scan(&filled); err != nil {
		return err
	} else if filled {
		return lang.Errorf("a server is running on this database; stop it first", "有服务正在这个数据库上运行；请先停止它")
	}
	for _, table := range tables {
		_, err := c.target.Exec(ctx, `lock table `+quote(table.Name))
		if err == nil {
			err = c.target.QueryRow(ctx, `select exists (select 1 from `+quote(table.Name)+`)`).Scan(&filled)
		}
		const undefinedTable = "42P01"
		switch {
		case sqlState(err) == undefinedTable:
			return lang.Errorf("the file has a table %q that is not Fairtable's; create it here too, or drop it there", "文件里的表 %q 不属于 Fairtable；请在这里也建一张，或在文件里删掉它", table.Name)
		case err != nil:
			return err
		case filled:
			return lang.Errorf("this database has data already, in %s; copy to an empty one", "这个数据库里已经有数据（表 %s）；请复制到空数据库", table.Name)
		}
	}
	return nil
}

// copy streams a table across, and then reads it back.
func (c *copier) copy(ctx context.Context, table Table) error {
	rows, err := c.source.QueryContext(ctx, `select * from `+quote(table.Name))
	if c.unreadable = err; err != nil {
		return err
	}
	defer rows.Close()
	columns, _ := rows.Columns() // fails only once they are closed
	values, into, quoted := make([]any, len(columns)), make([]any, len(columns)), make([]string, len(columns))
	for i, column := range columns {
		into[i], quoted[i] = &values[i], quote(column)
	}
	var sent digest
	_, err = c.target.CopyFrom(ctx, pgx.Identifier{table.Name}, columns, pgx.CopyFromFunc(func() ([]any, error) {
		if !rows.Next() {
			c.unreadable = rows.Err()
			return nil, c.unreadable
		}
		c.unreadable = rows.Scan(into...)
		sent.add(values)
		c.done++
		c.progress(c.done, c.total)
		return values, c.unreadable
	}))
	if err != nil {
		return err
	}
	stored, err := c.readBack(ctx, `select `+strings.Join(quoted, ", ")+` from `+quote(table.Name))
	if err != nil {
		return err
	}
	if stored != sent || stored.rows != table.Rows {
		return lang.Errorf("the %d rows read back are not the %d rows of the file", "读回的 %d 行与文件里的 %d 行不一致", stored.rows, table.Rows)
	}
	_, err = c.target.Exec(ctx, `analyze `+quote(table.Name)) // or the first queries would be planned for empty tables
	return err
}

func (c *copier) readBack(ctx context.Context, query string) (d digest, _ error) {
	rows, _ := c.target.Query(ctx, query) // the rows carry its error
	defer rows.Close()
	for rows.Next() {
		values, err := rows.Values()
		if err != nil {
			return d, err
		}
		d.add(values)
	}
	return d, rows.Err()
}
