package tournament

import (
	"cmp"
	"context"
	"errors"
	"runtime"
	"sync"
	"time"

	"github.com/fairtable/fairtable/internal/access"
	"github.com/fairtable/fairtable/internal/arena/lobby"
	"github.com/fairtable/fairtable/internal/arena/rating"
	"github.com/fairtable/fairtable/internal/store"
)

// A run goes through a tournament's schedule, and has each deal played when it is
// due. All that it knows is in the store, so another process can go on with it.
type run struct {
	*crew
	stored *stored
	// progress is set for a run that somebody waits for. It hears of each game, under mu.
	progress func(played, planned int)

	// After abort, the games in play stop. After fail, they may finish.
	playing, starting context.Context
	abort, fail       context.CancelCauseFunc
	over              chan struct{}

	places chan struct{} // one for each deal in play
	relay  *relay        // nil on SQLite

	mu      sync.Mutex // guards what follows, and the stored games
	planned int
	open    map[string]int // pairings that are not over, by name
}

// launch makes a run this process's own, if it can play the games and save can
// store the claim. The caller must conduct it.
func (d *Director) launch(ctx context.Context, t *stored, save func() error) (*run, error) {
	if agents := t.plan.agents(); len(agents) > 0 && d.Arena == nil {
		return nil, invalid("%s is an agent, and needs a server to call", "%s 是外部智能体，需要有服务可以连接", agents[0])
	}
	c, err := d.hire(ctx, t)
	if err != nil {
		return nil, err
	}
	t.notes.Prices = c.prices()
	t.row.Notes = encode(t.notes)
	d.launching.Lock()
	defer d.launching.Unlock()
	if d.closed.Load() {
		return nil, lobby.ErrShuttingDown
	} else if d.conducting(t.row.Runner) != nil {
		return nil, store.ErrNotRunner
	} else if err := save(); err != nil {
		return nil, err
	}
	c.row = t.row
	r := &run{crew: c, stored: t, over: make(chan struct{}), planned: t.plan.planned()}
	r.playing, r.abort = context.WithCancelCause(ctx)
	r.starting, r.fail = context.WithCancelCause(r.playing)
	r.places = make(chan struct{}, c.atOnce())
	if j := d.working(); j != nil {
		r.relay = newRelay(r, j)
	}
	if err := r.invite(); err != nil {
		r.abort(err)
	}
	d.mu.Lock()
	defer d.mu.Unlock()
	d.runs[t.row.Runner] = r
	return r, nil
}

func (d *Director) conducting(runner string) *run {
	d.mu.Lock()
	defer d.mu.Unlock()
	return d.runs[runner]
}

// atOnce is how many deals are in play, in all processes together. By default
// that is a few for models, whose endpoints have limits, and otherwise as many
// as there are cores to play them.
func (c *crew) atOnce() int {
	switch {
	case c.limits.Parallel > 0:
		return c.limits.Parallel
	case c.plan.hasModel():
		return 4
	case c.Store.Shared():
		return MaxParallel
	}
	return c.cores()
}

// cores is how many this process gives to games. A server keeps one for its callers.
func (c *crew) cores() int {
	if c.Arena != nil {
		return max(runtime.GOMAXPROCS(0)-1, 1)
	}
	return runtime.GOMAXPROCS(0)
}

func (p *plan) hasModel() bool { return len(p.namesOf(access.Model)) > 0 }

func (r *run) invite() (err error) {
	r.open = map[string]int{}
	for pairing := range r.plan.Pairings {
		a, b := r.plan.sides(pairing)
		r.open[a.Name]++
		r.open[b.Name]++
	}
	for _, e := range r.plan.Entrants {
		if e.who().Outside() {
			err = cmp.Or(err, r.Arena.Invite(r.row.ID, r.game, e.who()))
		}
	}
	return err
}

// conduct works through the schedule, and stores how that ended.
func (r *run) conduct() error {
	defer func() {
		r.abort(nil)
		r.Director.mu.Lock()
		delete(r.runs, r.row.Runner)
		r.Director.mu.Unlock()
		r.announce(r.row.Runner)
		close(r.over)
	}()
	if err := r.persist(r.playing, func() error { return r.stored.load(r.playing, r.Store) }); err != nil {
		return r.stop(cmp.Or(context.Cause(r.playing), err))
	}
	if r.progress != nil {
		r.progress(len(r.stored.done), r.planned)
	}
	var pairings, relaying sync.WaitGroup
	if r.relay != nil {
		r.announce(r.row.Runner)
		r.relay.inherit(&pairings)
		relaying.Go(r.relay.keep)
	}
	for pairing := range r.plan.Pairings {
		pairings.Go(func() {
			r.plan.advance(pairing, r.sample, r.playBatch)
			r.close(pairing, r.starting.Err() == nil)
		})
	}
	pairings.Wait()
	cause := cmp.Or(r.handedOver(), context.Cause(r.starting))
	if r.relay != nil {
		close(r.relay.quit)
		relaying.Wait()
	}
	if r.complete() {
		cause = nil
	}
	return r.stop(cause)
}

// handedOver is set if how the run ends is no longer for this process to say.
func (r *run) handedOver() error {
	if cause := context.Cause(r.playing); errors.Is(cause, store.ErrNotRunner) {
		return cause
	}
	return nil
}

func (r *run) playBatch(batch []deal) {
	var deals sync.WaitGroup
	defer deals.Wait()
	for _, d := range batch {
		if r.starting.Err() != nil {
			return
		}
		if r.plan.outside(d.pairing) {
			// An agent plays one game at a time, and may be away, so it holds no place.
			r.playOwn(r.starting, d)
			continue
		}
		select {
		case r.places <- struct{}{}:
		case <-r.starting.Done():
			return
		}
		deals.Go(func() { r.dispatch(d) })
	}
}

// dispatch has a deal played, and then frees its place.
func (r *run) dispatch(d deal) {
	if r.relay != nil {
		r.relay.await(d)
	} else {
		r.playOwn(r.playing, d)
	}
	<-r.places
}

func (r *run) playOwn(ctx context.Context, d deal) {
	r.mu.Lock()
	_, begun := r.stored.done[r.plan.numbers(d)[0]]
	r.mu.Unlock()
	switch err := r.playDeal(ctx, errand{deal: d, fresh: !begun, starting: r.starting, ended: r.note}); {
	case errors.Is(err, errWindingDown): // the relay is about to read why
		<-r.starting.Done()
	case errors.Is(err, store.ErrNotRunner), r.away(err):
		r.abort(err)
	case err != nil:
		r.fail(err)
	}
}

// note takes in a game that is stored.
func (r *run) note(g Game) {
	r.mu.Lock()
	defer r.mu.Unlock()
	if _, known := r.stored.done[g.Number]; known {
		return
	}
	if r.stored.done[g.Number] = g; r.progress != nil {
		r.progress(len(r.stored.done), r.planned)
	}
}

func (r *run) sample(d deal) []rating.Match {
	r.mu.Lock()
	defer r.mu.Unlock()
	return r.plan.sample(d, r.stored.done)
}

// close lets an agent go after its last pairing, and stops counting on the games
// that a decided pairing will not play.
func (r *run) close(pairing int, over bool) {
	r.mu.Lock()
	defer r.mu.Unlock()
	a, b := r.plan.sides(pairing)
	for _, e := range []entrant{a, b} {
		if r.open[e.Name]--; r.open[e.Name] == 0 && over && e.who().Outside() {
			_ = r.Arena.Dismiss(r.row.ID, e.who()) // the end of the run dismisses everybody
		}
	}
	for number := pairing*r.plan.Games + 1; over && number <= (pairing+1)*r.plan.Games; number++ {
		if _, ended := r.stored.done[number]; !ended {
			r.planned--
		}
	}
}

func (r *run) complete() bool {
	due := 0
	for pairing := range r.plan.Pairings {
		r.plan.advance(pairing, r.sample, func(batch []deal) { due += len(batch) })
	}
	return due == 0
}

// stop stores the state that a cause leaves the tournament in, and returns the cause.
func (r *run) stop(cause error) error {
	switch {
	case errors.Is(cause, store.ErrNotRunner):
		return r.overtaken()
	case errors.Is(cause, errClosing), r.away(cause):
		// It stays running, for another node or the next start. Should this
		// write fail, they find this node dead or idle a little later.
		_ = r.stored.hand(r.Store, "", nil)
		return cause
	}
	err := r.persist(r.playing, func() error { return cmp.Or(r.abandon(r.stored), r.stored.halt(r.Store, cause)) })
	if errors.Is(err, store.ErrNotRunner) {
		return r.overtaken()
	}
	return errors.Join(cause, err)
}

// overtaken says how a run ended that another process has ended or taken.
func (r *run) overtaken() error {
	t, err := r.storedAs(context.Background(), r.row.ID)
	switch {
	case err != nil:
		return err
	case State(t.row.State) == Finished && r.Store.Shared():
		return nil
	case State(t.row.State) == Paused && t.notes.Detail != nil:
		return &failure{t.notes.Stop, *t.notes.Detail}
	case State(t.row.State) == Cancelled && len(r.plan.agents()) > 0:
		// This run may have invited them after the cancellation let them go.
		return errors.Join(errTakenOver, r.abandon(t))
	}
	return errTakenOver
}

func now() time.Time { return time.Now().UTC().Truncate(time.Millisecond) }
