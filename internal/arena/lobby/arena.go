// Package lobby hosts matches for players who are elsewhere: it queues them,
// seats them, runs their clocks and the bots, and stores every move before
// anybody hears of it.
//
// The store is the truth, queues included. A live match is also kept in memory,
// and is read back from the store after a restart or any doubt about a write. On
// a shared database every call first reads the moves that other nodes have added,
// so any node may serve it.
package lobby

import (
	"cmp"
	"context"
	"log/slog"
	"runtime"
	"sync"
	"sync/atomic"
	"time"

	"github.com/fairtable/fairtable/game"
	"github.com/fairtable/fairtable/internal/access"
	"github.com/fairtable/fairtable/internal/fault"
	"github.com/fairtable/fairtable/internal/store"
)

// Defaults and limits.
const (
	DefaultClock  = 2 * time.Minute // a model may think for a while
	DefaultGather = 8 * time.Second
	MaxWait       = 18 * time.Second // so that an answer is back within 20

	DefaultMaxMatches = 10_000
	DefaultMaxWaits   = 16     // at once, for each player
	AllWaits          = 25_000 // at once, in all

	MaxThought = 8000     // characters
	MaxMove    = 64 << 10 // bytes

	MaxIllegal = 20 // illegal moves in one turn, after which the default is played
	MaxForced  = 3  // default moves in a row, of which the last is a forfeit instead
)

// Config is what an arena needs. A zero figure takes its default.
type Config struct {
	Store *store.Store
	// Find returns a game by its id, or an error fit to show.
	Find func(id string) (game.Game, error)
	// Unrated lists games whose answer an outside agent could simply compute.
	Unrated []string
	Clock   time.Duration // for a move, unless the game ticks or the joiners choose
	Gather  time.Duration // how long a table that could start waits for more players
	// MaxMatches bounds the live matches, and so the queued players too.
	MaxMatches int
	// Waits bounds the calls that wait.
	Waits *access.Quota
	Log   *slog.Logger
}

// An Arena is safe for concurrent use.
type Arena struct {
	Config

	mu    sync.Mutex // guards rooms; taken after a room's lock, never before
	rooms map[string]*room

	bells     store.Bells // by ticket, or by a tournament for its queue
	census    census
	joining   chan struct{}  // a place for each step of a join that may run at once
	seating   [64]sync.Mutex // by the hash of a queue; held while its tables are made
	gathering sync.Map       // the queues that have a timer

	boards sync.Map // *board by game

	closing  chan struct{}
	drain    sync.Once
	workers  sync.WaitGroup
	thinking chan struct{} // a place for each bot that may think at once

	moves, started, ended atomic.Int64
}

// Open starts an arena, and resumes the store's live matches with full clocks.
func Open(ctx context.Context, c Config) (*Arena, error) {
	c.Clock, c.Gather, c.MaxMatches = cmp.Or(c.Clock, DefaultClock), cmp.Or(c.Gather, DefaultGather), cmp.Or(c.MaxMatches, DefaultMaxMatches)
	c.Waits, c.Log = cmp.Or(c.Waits, &access.Quota{Each: DefaultMaxWaits, All: AllWaits}), cmp.Or(c.Log, slog.New(slog.DiscardHandler))
	a := &Arena{
		Config: c, rooms: map[string]*room{},
		closing: make(chan struct{}), joining: make(chan struct{}, joinsAtOnce), thinking: make(chan struct{}, runtime.GOMAXPROCS(0)),
	}
	if c.Store.Shared() {
		a.share()
		return a, nil
	}
	if err := a.resume(ctx); err != nil {
		return nil, err
	}
	a.report("a table could not start", a.reviewQueues(ctx))
	return a, nil
}

func (a *Arena) resume(ctx context.Context) error {
	rows, err := a.liveMatches(ctx, "")
	var resumed []*room
	for _, row := range rows {
		if r, err := a.load(ctx, row); err != nil {
			// It stays in the store, for a program that has its rules.
			a.Log.Warn("a live match cannot be resumed", "match", row.ID, "game", row.Game, "error", err)
		} else {
			resumed = append(resumed, r)
		}
	}
	if err = cmp.Or(err, ctx.Err()); err != nil {
		return err
	}
	for _, r := range resumed {
		r.resumed = time.Now().Truncate(time.Millisecond)
		a.keep(r)
	}
	return nil
}

// liveMatches lists those of a kind, or of any.
func (a *Arena) liveMatches(ctx context.Context, kind Kind) (all []store.Match, err error) {
	for page := (store.Page{Limit: store.MaxPage}); ; page.Offset += page.Limit {
		rows, err := a.Store.Matches(ctx, store.MatchFilter{Live: true, Kind: string(kind)}, page)
		if all = append(all, rows...); err != nil || len(rows) < page.Limit {
			return all, err
		}
	}
}

// Drain ends every wait and stream, and stops the clocks and bots. Moves are
// still taken, so that calls in hand can finish.
func (a *Arena) Drain() {
	a.drain.Do(func() {
		a.mu.Lock()
		defer a.mu.Unlock()
		close(a.closing)
	})
}

// Close drains the arena and waits for its own work to stop. Live matches stay
// in the store.
func (a *Arena) Close() {
	a.Drain()
	a.workers.Wait()
}

func (a *Arena) draining() bool {
	select {
	case <-a.closing:
		return true
	default:
		return false
	}
}

// work runs fn in the background, unless the arena is draining.
func (a *Arena) work(fn func()) {
	a.mu.Lock()
	defer a.mu.Unlock()
	if !a.draining() {
		a.workers.Go(fn)
	}
}

// report logs the failure of work that has no caller to tell.
func (a *Arena) report(what string, err error, details ...any) {
	if err != nil && fault.Of(err).Code != fault.StoreDown { // which the store logs, and not once for each match
		a.Log.Error(what+", and will be tried again", append(details, "error", err)...)
	}
}

// Counts are this node's figures, for metrics. The last three are since it opened.
type Counts struct {
	LiveMatches, Waiting  int
	Moves, Started, Ended int64
}

// Counts returns the figures of this moment.
func (a *Arena) Counts() Counts {
	a.mu.Lock()
	defer a.mu.Unlock()
	return Counts{len(a.rooms), a.Waits.Open(), a.moves.Load(), a.started.Load(), a.ended.Load()}
}

// Queued counts the players in a queue, on any node. It is 0 if the store cannot say.
func (a *Arena) Queued(ctx context.Context) int {
	n, _ := a.Store.CountQueued(ctx, time.Now())
	return n
}
