// Package counter serves ordering to callers who are elsewhere. It reads their
// requests, keeps menus and duels, and bounds the work that they can cause.
//
// An answer depends only on the request. Where time runs out there is a fault,
// never a poorer answer.
//
// request.go reads a [Problem], orders.go answers it, and work.go makes every
// such job wait its turn. A duel is started in duel_run.go, has its events
// stored by duel_host.go, and is followed through duel_events.go. live.go and
// live_orders.go are the only way to McDonald's.
package counter

import (
	"cmp"
	"context"
	"log/slog"
	"runtime"
	"sync"
	"sync/atomic"
	"time"

	"github.com/fairtable/fairtable/internal/fault"
	"github.com/fairtable/fairtable/internal/mcd/live"
	"github.com/fairtable/fairtable/internal/store"
	"github.com/fairtable/fairtable/order/solve"
)

// Defaults.
const (
	DefaultWork     = solve.DefaultWork / 2 // leaves a slow machine room to finish
	DefaultQueue    = 16
	DefaultPatience = 2 * time.Second
	DefaultDeadline = 18 * time.Second // so that an answer is back within 20
	// DefaultDuelTime is less than an agent's own timeout, so a slow machine
	// cannot put a fallback in a record.
	DefaultDuelTime = time.Minute
)

// Config is what a counter needs. A zero figure takes its default.
type Config struct {
	Store *store.Store
	// Solvers bounds the orders, judgings and duels that run at once, each on one
	// core. By default it leaves one core of several for everything else.
	Solvers  int
	Queue    int           // how many more may wait for their turn
	Patience time.Duration // and for how long, if no job finishes meanwhile
	Work     int64         // caps the search for an order or a judging, in steps
	Deadline time.Duration // for an order or a judging, the wait included
	DuelTime time.Duration // for a whole duel
	Log      *slog.Logger
	// Shop calls McDonald's for the operator; nil if there is no token. With
	// Personal it does so for any caller, since there is only the one who started it.
	Shop     *live.Shop
	Personal bool
}

// A Counter is safe for concurrent use.
type Counter struct {
	Config
	admitted, solving chan struct{} // a place for each job that waits or runs, and each that runs
	finished          atomic.Int64

	fetcher fetcher

	life     context.Context // ends at Close
	close    context.CancelCauseFunc
	draining context.Context // ends at Drain
	drain    context.CancelFunc
	workers  sync.WaitGroup
	mu       sync.Mutex // orders workers.Add before Close

	hosted sync.Map // by id, a *hostedDuel for each duel that this process runs
}

var errClosing = fault.New(fault.Unavailable, "shutting-down", "the server is shutting down", "服务器正在关闭")

// Open starts a counter, and ends the duels that a crash left running. On a
// shared database it goes on doing so for the nodes that die.
func Open(ctx context.Context, config Config) (*Counter, error) {
	c := &Counter{Config: config, fetcher: fetcher{store: config.Store}}
	c.Solvers, c.Queue = cmp.Or(c.Solvers, max(runtime.GOMAXPROCS(0)-1, 2)), cmp.Or(c.Queue, DefaultQueue)
	c.Patience, c.Deadline, c.DuelTime = cmp.Or(c.Patience, DefaultPatience), cmp.Or(c.Deadline, DefaultDeadline), cmp.Or(c.DuelTime, DefaultDuelTime)
	c.Work, c.Log = cmp.Or(c.Work, DefaultWork), cmp.Or(c.Log, slog.New(slog.DiscardHandler))
	c.admitted, c.solving = make(chan struct{}, c.Solvers+c.Queue), make(chan struct{}, c.Solvers)
	if err := c.endAbandoned(ctx); err != nil {
		return nil, err
	}
	c.life, c.close = context.WithCancelCause(context.Background())
	c.draining, c.drain = context.WithCancel(c.life)
	if c.Store.Shared() {
		c.workers.Go(c.keepEndingAbandoned)
	}
	return c, nil
}

// Drain interrupts this process's duels, so that nobody waits for one while the
// server stops. Orders in hand go on.
func (c *Counter) Drain() {
	c.drain()
	for _, h := range c.hosted.Range {
		h.(*hostedDuel).cancel(errClosing)
	}
}

// Close stops all work, and returns once running duels are stored as
// interrupted. It may be called again, and reading goes on working.
func (c *Counter) Close() {
	c.mu.Lock()
	c.close(errClosing)
	c.mu.Unlock()
	c.workers.Wait()
}
