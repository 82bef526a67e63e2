package store

import (
	"context"
	"log/slog"
	"time"

	"github.com/jackc/pgx/v5"
	"github.com/pressly/goose/v3"
	"github.com/riverqueue/river/riverdriver/riverpgxv5"
	"github.com/riverqueue/river/rivermigrate"

	"github.com/fairtable/fairtable/internal/pause"
	"github.com/fairtable/fairtable/lang"
)

const (
	migrationLock int64 = 0x6661697274616231 // an advisory lock's number: "fairtab1"

	tryLockEvery = 50 * time.Millisecond
	// quietWait is how long the lock is awaited before anybody is told.
	quietWait = 3 * time.Second
)

// migrate holds a lock, so that of nodes that start together one migrates and the others wait.
func (p *postgres) migrate(ctx context.Context, waiting func(lang.Text)) error {
	holder, err := p.connect(ctx)
	if err != nil {
		return err
	}
	defer holder.Close(context.WithoutCancel(ctx)) // which unlocks
	if encoding := holder.PgConn().ParameterStatus("server_encoding"); encoding != "UTF8" {
		return lang.Errorf("the database's encoding is %s, and Fairtable needs UTF8. Create one with: createdb --encoding=UTF8 --locale=C --template=template0 NAME",
			"数据库的编码是 %s，而 Fairtable 需要 UTF8。请这样创建：createdb --encoding=UTF8 --locale=C --template=template0 库名", encoding)
	}
	if err := lockMigrations(ctx, holder, waiting); err != nil {
		return err
	}
	var schema string
	if err := holder.QueryRow(ctx, `select coalesce(current_schema(), '')`).Scan(&schema); err != nil {
		return err
	} else if schema == "" {
		return lang.Errorf("search_path names no schema that exists and that this user may use. Create one with: create schema NAME authorization USER",
			"search_path 里没有这个用户可用的 schema。请这样创建：create schema 名字 authorization 用户")
	}
	if err := migrate(ctx, goose.DialectPostgres, p.db); err != nil {
		return err
	}
	// Unless it is told the schema, River would share the tables of another arena further along the search path.
	jobs, err := rivermigrate.New(riverpgxv5.New(p.pool), &rivermigrate.Config{Schema: schema, Logger: slog.New(slog.DiscardHandler)})
	if err == nil {
		_, err = jobs.Migrate(ctx, rivermigrate.DirectionUp, nil)
	}
	return err
}

// lockMigrations waits for as long as ctx lasts, since a migration may rightly be long.
// Its holder may also be frozen, so after a while it says whom it is waiting for.
// It asks again and again, which leaves no query behind when the caller gives up.
func lockMigrations(ctx context.Context, conn *pgx.Conn, waiting func(lang.Text)) error {
	for start, told := time.Now(), false; ; {
		locked, holder, err := tryLockMigrations(ctx, conn)
		if locked || err != nil {
			return err
		}
		if !told && holder != 0 && time.Since(start) >= quietWait {
			told = true
			waiting(lang.T(`waiting for another Fairtable process, which is checking or migrating the tables. If it is frozen, end it, or run "select pg_terminate_backend(%d)" in the database. Ctrl-C stops waiting`,
				`正在等待另一个 Fairtable 进程检查或迁移数据表。如果它卡住了，请结束它，或在数据库里执行 "select pg_terminate_backend(%d)"。按 Ctrl-C 可放弃等待`, holder))
		}
		if !pause.For(ctx, tryLockEvery) {
			return ctx.Err()
		}
	}
}

// tryLockMigrations also returns the id of the backend that holds the lock, or 0 if none does.
func tryLockMigrations(ctx context.Context, conn *pgx.Conn) (locked bool, holder int, err error) {
	ctx, cancel := context.WithTimeout(ctx, patience)
	defer cancel()
	// pg_locks splits a lock's number in two halves.
	err = conn.QueryRow(ctx, `select pg_try_advisory_lock($1), (select coalesce(max(pid), 0) from pg_locks
		where locktype = 'advisory' and granted and (classid::bigint << 32 | objid::bigint) = $1
		and database = (select oid from pg_database where datname = current_database()))`, migrationLock).Scan(&locked, &holder)
	return locked, holder, err
}
