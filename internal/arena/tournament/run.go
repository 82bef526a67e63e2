package tournament

import (
	"cmp"
	"context"
	"crypto/rand"
	"errors"
	"runtime"
	"sync"
	"time"

	"github.com/fairtable/fairtable/game"
	"github.com/fairtable/fairtable/internal/access"
	"github.com/fairtable/fairtable/internal/arena/rating"
	"github.com/fairtable/fairtable/internal/fault"
	"github.com/fairtable/fairtable/internal/llm"
	"github.com/fairtable/fairtable/internal/store"
)

// A run is one process's turn at a tournament. Any later run takes over from it,
// so one that was killed holds nothing up.
type run struct {
	*Director
	*stored
	game    game.Game
	hired   map[string]Contestant // by name
	workers chan struct{}         // a place for each deal in play
	// progress, if set, hears of each game, under mu.
	progress func(played, planned int)

	mu      sync.Mutex // guards what follows, and the stored games and notes
	planned int
	open    map[string]int // pairings that are not over, by name
}

// claim makes a tournament this run's own. On a server, limits that are not given
// stay as they were.
func (d *Director) claim(ctx context.Context, row store.Tournament, limits Limits, served bool) (*run, error) {
	t, err := read(row)
	if err = cmp.Or(err, limits.check()); err != nil {
		return nil, err
	}
	was := t.notes.Limits
	if served {
		limits = Limits{cmp.Or(limits.Parallel, was.Parallel), cmp.Or(limits.MaxCost, was.MaxCost), cmp.Or(limits.MaxTokens, was.MaxTokens)}
	}
	r, budget := &run{Director: d, stored: t, planned: t.plan.planned()}, &llm.Budget{MaxCost: limits.MaxCost, MaxTokens: limits.MaxTokens}
	if err := r.hire(ctx, budget); err != nil {
		return nil, err
	}
	t.notes.Limits, t.notes.Stop, t.notes.Detail = limits, "", nil
	t.row.Served, t.row.Runner, t.row.State = served, rand.Text(), string(Running)
	if err := cmp.Or(t.save(d.Store, row), t.load(ctx, d.Store)); err != nil {
		return nil, err
	}
	for usage := range t.usage() {
		budget.Charge(usage)
	}
	r.workers = make(chan struct{}, cmp.Or(limits.Parallel, t.plan.concurrency(served)))
	return r, r.invite()
}

func (r *run) hire(ctx context.Context, budget *llm.Budget) (err error) {
	changed := func(what string) error {
		return fault.New(fault.Conflict, "tournament-changed", "%s is not what it was when this tournament began; start a new one", "%s 与比赛开始时不同了；请新开一场比赛", what)
	}
	if r.game, err = r.Find(r.plan.Game); err != nil || r.game.Version != r.plan.Rules {
		return changed(r.plan.Game)
	}
	r.hired = map[string]Contestant{}
	for _, e := range r.plan.Entrants {
		c, err := r.Hire(ctx, r.game, e.Asked, budget)
		switch r.hired[e.Name] = c; {
		case err != nil:
			return fault.From(fault.Invalid, "bad-player", err)
		case c.Who != e.who() || c.Setup != e.Setup:
			return changed(e.Name)
		case c.Who.Outside() && r.Arena == nil:
			return invalid("%s is an agent, and needs a server to call", "%s 是外部智能体，需要有服务可以连接", e.Name)
		}
	}
	return nil
}

// concurrency is a few calls at once for models, and otherwise a game for each
// core. A server keeps one core for its callers.
func (p *plan) concurrency(served bool) int {
	switch {
	case len(p.namesOf(access.Model)) > 0:
		return 4
	case served:
		return max(runtime.GOMAXPROCS(0)-1, 1)
	}
	return runtime.GOMAXPROCS(0)
}

func (r *run) invite() (err error) {
	r.open = map[string]int{}
	for pairing := range r.plan.Pairings {
		a, b := r.plan.sides(pairing)
		r.open[a.Name]++
		r.open[b.Name]++
	}
	for _, name := range r.plan.agents() {
		err = cmp.Or(err, r.Arena.Invite(r.row.ID, r.game, r.hired[name].Who))
	}
	return err
}

// play works through the schedule, and stores how that ended. After a failure no
// new game starts, and those in play may finish.
func (r *run) play(ctx context.Context) error {
	starting, fail := context.WithCancelCause(ctx)
	defer fail(nil)
	var pairings sync.WaitGroup
	for pairing := range r.plan.Pairings {
		pairings.Go(func() {
			r.plan.advance(pairing, r.sample, func(batch []deal) { r.playBatch(ctx, starting, batch, fail) })
			r.close(pairing, starting.Err() == nil)
		})
	}
	pairings.Wait()
	if r.complete() {
		return r.stop(nil)
	}
	return r.stop(context.Cause(starting))
}

func (r *run) playBatch(ctx, starting context.Context, batch []deal, fail func(error)) {
	var deals sync.WaitGroup
	defer deals.Wait()
	for _, d := range batch {
		if r.plan.outside(d.pairing) {
			// An agent plays one game at a time, and may be away, so it holds no worker.
			r.playDeal(starting, starting, d, fail)
			continue
		}
		select {
		case r.workers <- struct{}{}:
		case <-starting.Done():
			return
		}
		deals.Go(func() {
			r.playDeal(ctx, starting, d, fail)
			<-r.workers
		})
	}
}

func (r *run) playDeal(ctx, starting context.Context, d deal, fail func(error)) {
	for _, number := range r.plan.numbers(d) {
		r.mu.Lock()
		_, ended := r.done[number]
		r.mu.Unlock()
		if !ended && starting.Err() == nil {
			if err := r.playGame(ctx, d, number); err != nil {
				fail(err)
			}
		}
	}
}

func (r *run) sample(d deal) []rating.Match {
	r.mu.Lock()
	defer r.mu.Unlock()
	return r.plan.sample(d, r.done)
}

// close lets an agent go after its last pairing, and stops counting on the games
// that a decided pairing will not play.
func (r *run) close(pairing int, over bool) {
	r.mu.Lock()
	defer r.mu.Unlock()
	a, b := r.plan.sides(pairing)
	for _, name := range []string{a.Name, b.Name} {
		if r.open[name]--; r.open[name] == 0 && over && r.hired[name].Who.Outside() {
			_ = r.Arena.Dismiss(r.row.ID, r.hired[name].Who) // the end of the run dismisses everybody
		}
	}
	for number := pairing*r.plan.Games + 1; over && number <= (pairing+1)*r.plan.Games; number++ {
		if _, ended := r.done[number]; !ended {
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

// Causes of a stop.
var (
	errCancelled = errors.New("tournament: cancelled")
	errClosing   = errors.New("tournament: the server is stopping")
)

var errTakenOver = fault.New(fault.Conflict, "tournament-taken", "this tournament was cancelled, or another run has taken it over", "这场比赛已被取消，或已由另一次运行接手")

// stop stores the state that a cause leaves the tournament in, and returns the cause.
func (r *run) stop(cause error) error {
	was := r.row
	switch {
	case errors.Is(cause, store.ErrNotRunner):
		return errTakenOver
	case errors.Is(cause, errClosing): // it stays running, for the next start
		return errors.Join(cause, r.save(r.Store, was))
	}
	r.halt(cause)
	return errors.Join(cause, r.abandon(r.row.ID), r.save(r.Store, was))
}

func now() time.Time { return time.Now().UTC().Truncate(time.Millisecond) }
