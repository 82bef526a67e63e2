package store

import (
	"context"
	"crypto/rand"
	"database/sql"
	"sync"
	"sync/atomic"
	"time"
)

const beatEvery = time.Second

// Fragments of PostgreSQL's queries. Nodes are timed by the database's clock alone.
const (
	nowMS = `(extract(epoch from now()) * 1000)::bigint`
	// A node is dead after this silence. After an outage each has as long to come back.
	deadAfterMS   = `5000`
	outageAfterMS = `3000`    // of silence from every node
	forgetAfterMS = `3600000` // when a dead node's row is deleted
	liveNodes     = `select id from nodes where greatest(seen_at, (select max(up_since) from nodes)) > ` + nowMS + ` - ` + deadAfterMS
)

// A cluster is this process's part among those that share a PostgreSQL database.
type cluster struct {
	*postgres
	signals
	node         string
	operatorHash string
	serves       bool // players, and not only tournaments

	beating  sync.Mutex // held during a beat, so that callers share one; guards the next three
	beaten   time.Time
	missed   time.Time // when the last beat to fail ended
	missedBy error
	upSince  atomic.Int64

	alive   context.Context
	stop    context.CancelFunc
	running sync.WaitGroup
}

func newCluster(p *postgres) *cluster {
	c := &cluster{postgres: p, node: rand.Text()[:12], signals: signals{pending: make(chan struct{}, 1)}}
	c.alive, c.stop = context.WithCancel(context.Background())
	c.running.Go(c.send)
	return c
}

// join lists this node, and keeps it listed.
func (c *cluster) join(ctx context.Context) error {
	if _, err := c.pool.Exec(ctx, `delete from nodes where seen_at < `+nowMS+` - `+forgetAfterMS); err != nil {
		return err
	}
	c.every(beatEvery, func() { _ = c.beat() }) // a missed beat is itself the news
	return c.beat()
}

func (c *cluster) every(period time.Duration, fn func()) {
	c.running.Go(func() {
		for tick := time.Tick(period); ; fn() {
			select {
			case <-tick:
			case <-c.alive.Done():
				return
			}
		}
	})
}

// beat says that this node lives. If no node has said so for a while, or
// the database has restarted, there was an outage. To a server, workers do not
// count, since no player could have called them.
func (c *cluster) beat() error {
	asked := time.Now()
	c.beating.Lock()
	defer c.beating.Unlock()
	start := time.Now()
	switch {
	case c.missed.After(asked):
		return c.missedBy // or each caller in the line would wait out a silent database in turn
	case start.Sub(c.beaten) < beatEvery/4:
		return nil
	}
	var since int64
	// A beat may be repeated, and so goes as a read.
	err := c.read(c.alive, func(row *sql.Rows) error { return row.Scan(&since) }, `insert into nodes (id, operator_hash, serves, seen_at, up_since)
		select $1, $2, $3::integer, `+nowMS+`, case when max(seen_at) > greatest(`+nowMS+` - `+outageAfterMS+`, extract(epoch from pg_postmaster_start_time()) * 1000)
			then max(up_since) else `+nowMS+` end from nodes where serves >= $3
		on conflict (id) do update set seen_at = excluded.seen_at, up_since = excluded.up_since returning up_since`, []any{c.node, c.operatorHash, bit(c.serves)})
	if err != nil {
		c.missed, c.missedBy = time.Now(), err
		return err
	}
	c.beaten = start
	c.upSince.Store(since)
	return nil
}

// leave lets the others take over at once. If it fails, they do so a little later.
func (c *cluster) leave() {
	c.stop()
	c.running.Wait()
	ctx, cancel := context.WithTimeout(context.Background(), time.Second)
	defer cancel()
	c.flush(ctx)
	_, _ = c.pool.Exec(ctx, `delete from nodes where id = $1`, c.node)
}

// Shared reports whether other servers may be changing the database too.
func (s *Store) Shared() bool { return s.cluster != nil }

// Node names this process among those that share the database. It is new at
// each start, and empty on SQLite.
func (s *Store) Node() string {
	if !s.Shared() {
		return ""
	}
	return s.cluster.node
}

// UpSince is when the last outage of a shared database or of all its nodes
// ended, as of a second ago. It is zero on SQLite.
func (s *Store) UpSince() time.Time {
	if !s.Shared() {
		return time.Time{}
	}
	return time.UnixMilli(s.cluster.upSince.Load())
}

// CheckUp brings [Store.UpSince] up to date, for a host that is about to act on it.
func (s *Store) CheckUp() error {
	if !s.Shared() {
		return nil
	}
	return s.Explain(s.cluster.beat())
}

// PrintedByNode looks for a live node whose [Options.OperatorHash] this is, and
// returns ErrNotFound if there is none. Just after an outage, a node that has not
// been heard from may be dead or only late; then it is not sure.
func (s *Store) PrintedByNode(ctx context.Context, tokenHash string) (sure bool, err error) {
	if !s.Shared() {
		return false, ErrNotFound
	}
	if err := s.CheckUp(); err != nil {
		return false, err
	}
	return one(ctx, s, scanValue[bool], `select seen_at > `+nowMS+` - `+deadAfterMS+` from nodes where operator_hash = $1 and id in (`+liveNodes+`)`, tokenHash)
}
