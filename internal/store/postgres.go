package store

import (
	"context"
	"database/sql"
	"errors"
	"math/rand/v2"
	"strings"
	"time"

	"github.com/jackc/pgx/v5"
	"github.com/jackc/pgx/v5/pgconn"
	"github.com/jackc/pgx/v5/pgxpool"
	"github.com/jackc/pgx/v5/stdlib"

	"github.com/fairtable/fairtable/internal/pause"
	"github.com/fairtable/fairtable/lang"
)

const (
	// patience bounds one read or write, so that a dead connection holds no room for good.
	patience = 10 * time.Second

	maxTries           = 4
	defaultConnections = 16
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
	if err := p.migrate(ctx, options.waiting(address)); err != nil {
		return nil, errors.Join(err, p.close())
	}
	s := newStore(p, address, options)
	s.cluster = newCluster(p)
	if s.cluster.serves = options.Host; options.Host || options.Worker {
		s.cluster.operatorHash = options.OperatorHash
		if err := s.cluster.join(ctx); err != nil {
			return nil, errors.Join(err, s.Close())
		}
	}
	return s, nil
}

func configure(address string) (*pgxpool.Config, error) {
	config, err := parse(address)
	if err != nil {
		return nil, err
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
	config.ConnConfig.RuntimeParams["client_encoding"] = "UTF8"
	config.AfterConnect = func(ctx context.Context, conn *pgx.Conn) error {
		// A frozen node loses its locks when it counts as dead, before those who wait for them run
		// out of patience. No setting may turn an acknowledgement into a guess.
		_, err := conn.Exec(ctx, `set idle_in_transaction_session_timeout = `+deadAfterMS+`; set default_transaction_isolation = 'read committed';
			select set_config('synchronous_commit', 'on', false) where current_setting('synchronous_commit') = 'off'`)
		return err
	}
	return config, nil
}

// parse does not pass on the parser's message where that may quote the password.
func parse(address string) (*pgxpool.Config, error) {
	if _, ok := placeIn(address); ok {
		config, err := pgxpool.ParseConfig(address)
		bad, failed := errors.AsType[*pgconn.ParseConfigError](err)
		if !failed {
			return config, err
		}
		bad.ConnString = ""
		if why := strings.TrimPrefix(bad.Error(), "cannot parse ``: "); !strings.Contains(why, "parse as URL") {
			return nil, lang.Errorf("a setting in the URL, or in a PG… variable, cannot be used: %s", "地址或 PG… 环境变量里有一项设置无法使用：%s", why)
		}
	}
	return nil, lang.Errorf("the URL cannot be read; write postgres://USER:PASSWORD@HOST:PORT/NAME, with %%-escapes for any @ / ? or %% in the user or password",
		"无法解析这个地址；请写成 postgres://用户:密码@主机:端口/库名，用户名和密码里的 @ / ? 和 %% 要用 %% 转义")
}

// connect returns a connection outside the pool.
func (p *postgres) connect(ctx context.Context) (*pgx.Conn, error) {
	return pgx.ConnectConfig(ctx, p.pool.Config().ConnConfig)
}

func (p *postgres) read(ctx context.Context, scan func(*sql.Rows) error, query string, args []any) error {
	ctx, cancel := context.WithTimeout(ctx, patience)
	defer cancel()
	scanned := false
	for try := 1; ; try++ {
		rows, err := p.db.QueryContext(ctx, query, args...)
		for crowded(ctx, err) {
			rows, err = p.db.QueryContext(ctx, query, args...)
		}
		err = consume(rows, err, func(rows *sql.Rows) error {
			scanned = true
			return scan(rows)
		})
		if !p.lost(err) || scanned || try == maxTries {
			return err
		}
	}
}

// crowded reports, after a pause, that the server had no room for another
// connection, and that there is time to try for one which the pool has already.
func crowded(ctx context.Context, err error) bool {
	const tooManyConnections = "53300"
	return sqlState(err) == tooManyConnections && pause.For(ctx, 25*time.Millisecond+rand.N(100*time.Millisecond))
}

// lost reports whether a connection broke. The idle ones then go too, since
// after a restart of the server each of them would fail once.
func (p *postgres) lost(err error) bool {
	if err == nil || diagnosePostgres(err) != unreachable {
		return false
	}
	if _, neverMade := errors.AsType[*pgconn.ConnectError](err); neverMade {
		return false
	}
	p.pool.Reset()
	return true
}

func (p *postgres) readKey(ctx context.Context, scan func(*sql.Rows) error, query string, args []any) error {
	// Cancelling a query costs its connection, which is dearer than the answer.
	return p.read(context.WithoutCancel(ctx), scan, query, args)
}

func (p *postgres) write(fn func(*tx) error) error {
	return p.attempt(func(ctx context.Context) (bool, error) {
		t, err := p.db.BeginTx(ctx, nil)
		if err != nil {
			return false, err
		}
		if err := fn(&tx{ctx, t}); err != nil {
			_ = t.Rollback() // a connection that cannot is closed, which does the same
			return false, err
		}
		return true, t.Commit()
	})
}

func (p *postgres) writeOne(fn func(*tx) error) error {
	return p.attempt(func(ctx context.Context) (bool, error) { return true, fn(&tx{ctx, p.db}) })
}

// attempt repeats a write only if it cannot have been committed: the server
// undid it to end a deadlock, or its connection broke before the commit was sent.
func (p *postgres) attempt(write func(context.Context) (commitSent bool, err error)) error {
	const deadlock = "40P01"
	ctx, cancel := context.WithTimeout(context.Background(), patience)
	defer cancel()
	for try := 1; ; try++ {
		commitSent, err := write(ctx)
		for crowded(ctx, err) {
			commitSent, err = write(ctx)
		}
		if undone := p.lost(err) && !commitSent || sqlState(err) == deadlock; !undone || try == maxTries {
			return err
		}
		time.Sleep(time.Duration(try) * 25 * time.Millisecond) // or it would take its locks back before the other side woke
	}
}

func (p *postgres) sound() error { return nil }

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
