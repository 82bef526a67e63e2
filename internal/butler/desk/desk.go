// Package desk serves the butler to callers who are elsewhere. It keeps groups,
// memories and imported places, and bounds the work and the spending that
// callers can cause. All that it must not lose is in the store, so several
// desks can share one.
//
// eat.go, decide.go and weekend.go answer at once. A stored group is a meeting
// (meeting.go), which goes through setup.go, answer.go, plan.go and confirm.go,
// and is only ever shown as a [Board].
package desk

import (
	"cmp"
	"context"
	"errors"
	"log/slog"
	"runtime"
	"sync"
	"time"

	"github.com/fairtable/fairtable/internal/access"
	"github.com/fairtable/fairtable/internal/butler/advisor"
	"github.com/fairtable/fairtable/internal/butler/place"
	"github.com/fairtable/fairtable/internal/butler/weather"
	"github.com/fairtable/fairtable/internal/fault"
	"github.com/fairtable/fairtable/internal/pause"
	"github.com/fairtable/fairtable/internal/store"
)

// Defaults, for all callers but the operator together.
const (
	DefaultModelCalls   = 200 // a day
	DefaultAmapSearches = 20  // a day; each is several requests, of a free 5,000 a month
)

// Config is what a desk needs. Only Store must be given; a zero figure takes its default.
type Config struct {
	Store *store.Store
	// Places are used where a request names none. Without them it is the latest
	// import, or else the fictional district.
	Places  *place.Set
	Advisor *advisor.Advisor
	Weather weather.Source
	// Amap searches around a point, for places to eat or also for things to do.
	Amap func(ctx context.Context, around place.Point, sights bool) (*place.Set, error)

	ModelCalls, AmapSearches int
	// Personal lifts the daily allowances: the only caller is who started the server.
	Personal bool
	// Home, for such a caller, has the memory that needs no token, and takes their imports.
	Home *Home
	// Address is where browsers reach the server, for links. It is empty if they cannot.
	Address string
	Now     func() time.Time
	Log     *slog.Logger
}

// A Desk is safe for concurrent use. It finds its caller with [access.From].
type Desk struct {
	Config
	admitted, waits *access.Quota
	working         chan struct{} // a place for each search that runs
	sets            setCache
	local           func() PlaceSet // describes Places

	life    context.Context // ends at Drain
	drain   context.CancelFunc
	sweeper sync.WaitGroup
}

// Open starts a desk.
func Open(c Config) *Desk {
	c.ModelCalls, c.AmapSearches = cmp.Or(c.ModelCalls, DefaultModelCalls), cmp.Or(c.AmapSearches, DefaultAmapSearches)
	c.Log = cmp.Or(c.Log, slog.New(slog.DiscardHandler))
	if c.Now == nil {
		c.Now = time.Now
	}
	d := &Desk{
		Config: c, admitted: &access.Quota{Each: 16, All: 64}, waits: &access.Quota{Each: 64, All: 2000},
		working: make(chan struct{}, max(runtime.GOMAXPROCS(0)-1, 1)),
	}
	d.local = sync.OnceValue(func() PlaceSet { return describe(localID, c.Places) })
	d.life, d.drain = context.WithCancel(context.Background())
	d.sweeper.Go(d.keepSweeping)
	return d
}

// Drain makes every wait answer at once.
func (d *Desk) Drain() { d.drain() }

// Close stops the desk's own work.
func (d *Desk) Close() {
	d.drain()
	d.sweeper.Wait()
}

// keepSweeping deletes what has expired. Nothing depends on when it runs, since
// an expired row cannot be read.
func (d *Desk) keepSweeping() {
	for pause.For(d.life, time.Minute) {
		now := d.Now()
		if err := errors.Join(d.Store.Groups().Sweep(now), d.Store.Memories().Sweep(now), d.Store.SweepAllowances(now)); err != nil {
			d.Log.Error("expired groups and memories were not deleted", "error", err)
		}
	}
}

// patience is how long a search waits for its turn.
const patience = 10 * time.Second

// work runs a search in its turn. Its errors are the request's fault.
func work[T any](ctx context.Context, d *Desk, search func() (T, error)) (result T, err error) {
	busy := fault.New(fault.Busy, "butler-busy", "the butler is busy; try again in a few seconds", "管家正忙，请过几秒再试")
	release, err := d.admitted.Hold(access.From(ctx).Client)
	if err != nil {
		return result, busy
	}
	defer release()
	select {
	case d.working <- struct{}{}:
		defer func() { <-d.working }()
	case <-ctx.Done():
		return result, ctx.Err()
	case <-time.After(patience):
		return result, busy
	}
	result, err = search()
	return result, invalid(err)
}

// invalid makes a fault of what the rules say about a request.
func invalid(err error) error {
	if _, isFault := errors.AsType[*fault.Fault](err); isFault {
		return err
	}
	return fault.From(fault.Invalid, "bad-request", err)
}
