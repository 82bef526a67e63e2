package store

import (
	"context"
	"database/sql"
	"errors"
	"log/slog"
	"strings"
	"time"

	"github.com/jackc/pgx/v5"
	"github.com/jackc/pgx/v5/pgconn"
	"github.com/jackc/pgx/v5/pgxpool"
	"github.com/jackc/pgx/v5/stdlib"
	"github.com/pressly/goose/v3"
	"github.com/riverqueue/river/riverdriver/riverpgxv5"
	"github.com/riverqueue/river/rivermigrate"

	"github.com/fairtable/fairtable/lang"
)

const (
	// patience bounds one read or write, so that a dead connection holds no room for good.
	patience = 10 * time.Second

	defaultConnections = 16
	migrationLock      = 0x6661697274616231 // an advisory lock's number: "fairtab1"
)

// postgres gives each write a transaction of its own. The server groups their syncs.
type postgres struct {
	pool *pgxpool.Pool
	db   *sql.DB
}

func openPostgres(ctx context.Context, address string, options Options) (*Store, error) {
	config, err := configure(address)
	if err != nil {
		return nil, err
	}
	pool, err := pgxpool.NewWithConfig(context.WithoutCancel(ctx), config)
	if err != nil {
		return nil, err
	}
	p := &postgres{pool, stdlib.OpenDBFromPool(pool)}
	if err := p.migrate(ctx); err != nil {
		return nil, errors.Join(err, p.close())
	}
	s := &Store{engine: p, cluster: newCluster(p)}
	if options.Host {
		if err := s.cluster.join(ctx); err != nil {
			return nil, errors.Join(err, s.Close())
		}
	}
	return s, nil
}

func configure(address string) (*pgxpool.Config, error) {
	config, err := pgxpool.ParseConfig(address)
	if err != nil || strings.HasSuffix(Describe(address), "…") {
		// The parser's own message may quote the password.
		return nil, lang.Errorf("the URL cannot be read; write postgres://USER:PASSWORD@HOST:PORT/NAME, with %%-escapes for any @ / ? # or %% in the password",
			"无法解析这个地址；请写成 postgres://用户:密码@主机:端口/库名，密码里的 @ / ? # 和 %% 要用 %% 转义")
	}
	if !strings.Contains(address, "pool_max_conns=") {
		config.MaxConns = defaultConnections
	}
	if config.ConnConfig.ConnectTimeout == 0 {
		config.ConnConfig.ConnectTimeout = patience
	}
	if params := config.ConnConfig.RuntimeParams; params["application_name"] == "" {
		params["application_name"] = "fairtable"
	}
	config.AfterConnect = func(ctx context.Context, conn *pgx.Conn) error {
		// A frozen node must not keep its locks, and no setting may turn an acknowledgement into a guess.
		_, err := conn.Exec(ctx, `set idle_in_transaction_session_timeout = '30s'; set default_transaction_isolation = 'read committed';
			select set_config('synchronous_commit', 'on', false) where current_setting('synchronous_commit') = 'off'`)
		return err
	}
	return config, nil
}

// migrate holds a lock, so that of nodes that start together one migrates and the others wait.
func (p *postgres) migrate(ctx context.Context) error {
	holder, err := p.connect(ctx)
	if err != nil {
		return lang.Errorf("cannot connect: %v", "无法连接：%v", err)
	}
	defer holder.Close(context.WithoutCancel(ctx)) // which unlocks
	if _, err := holder.Exec(ctx, `select pg_advisory_lock($1)`, int64(migrationLock)); err != nil {
		return err
	}
	if err := migrate(ctx, goose.DialectPostgres, p.db); err != nil {
		return err
	}
	jobs, err := rivermigrate.New(riverpgxv5.New(p.pool), &rivermigrate.Config{Logger: slog.New(slog.DiscardHandler)})
	if err == nil {
		_, err = jobs.Migrate(ctx, rivermigrate.DirectionUp, nil)
	}
	return err
}

// connect returns a connection outside the pool.
func (p *postgres) connect(ctx context.Context) (*pgx.Conn, error) {
	return pgx.ConnectConfig(ctx, p.pool.Config().ConnConfig)
}

func (p *postgres) read(ctx context.Context, scan func(*sql.Rows) error, query string, args []any) error {
	ctx, cancel := context.WithTimeout(ctx, patience)
	defer cancel()
	rows, err := p.db.QueryContext(ctx, query, args...)
	return consume(rows, err, scan)
}

func (p *postgres) readKey(ctx context.Context, scan func(*sql.Rows) error, query string, args []any) error {
	// Cancelling a query costs its connection, which is dearer than the answer.
	return p.read(context.WithoutCancel(ctx), scan, query, args)
}

func (p *postgres) write(fn func(*tx) error) (err error) {
	const deadlock = "40P01"
	for range 4 {
		err = p.transact(fn)
		if refusal, ok := errors.AsType[*pgconn.PgError](err); !ok || refusal.Code != deadlock {
			break
		}
	}
	return err
}

func (p *postgres) transact(fn func(*tx) error) error {
	ctx, cancel := context.WithTimeout(context.Background(), patience)
	defer cancel()
	t, err := p.db.BeginTx(ctx, nil)
	if err != nil {
		return err
	}
	if err := fn(&tx{ctx, t}); err != nil {
		_ = t.Rollback() // a connection that cannot is closed, which does the same
		return err
	}
	return t.Commit()
}

func (p *postgres) writeOne(fn func(*tx) error) error {
	ctx, cancel := context.WithTimeout(context.Background(), patience)
	defer cancel()
	return fn(&tx{ctx, p.db})
}

func (p *postgres) close() error {
	defer p.pool.Close()
	return p.db.Close()
}

// Pool returns the connections for River, or nil on SQLite.
func (s *Store) Pool() *pgxpool.Pool {
	if !s.Shared() {
		return nil
	}
	return s.cluster.pool
}
