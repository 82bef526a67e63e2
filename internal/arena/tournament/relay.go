package tournament

import (
	"context"
	"errors"
	"maps"
	"slices"
	"sync"
	"sync/atomic"
	"time"

	"github.com/riverqueue/river"
	"github.com/riverqueue/river/rivertype"

	"github.com/fairtable/fairtable/internal/store"
)

// A relay has a run's deals played as jobs. It takes no job's word for anything:
// a deal is due until its games are in the store, and for that long its job is
// offered again and again, which River ignores while it has one.
type relay struct {
	run  *run
	jobs *jobs

	news chan struct{}
	lost atomic.Bool // a job may have gone without its deal
	quit chan struct{}
	// idle is closed once a run that has failed has no job in play.
	idle chan struct{}

	mu  sync.Mutex // guards due
	due map[deal]*awaited
}

type awaited struct {
	offered bool
	played  chan struct{}
}

func newRelay(r *run, j *jobs) *relay {
	return &relay{run: r, jobs: j, news: make(chan struct{}, 1), quit: make(chan struct{}), idle: make(chan struct{}), due: map[deal]*awaited{}}
}

// await returns when a deal has been played, or will not be in this run.
func (l *relay) await(d deal) {
	l.mu.Lock()
	a := l.due[d]
	if a == nil {
		a = &awaited{played: make(chan struct{})}
		l.due[d] = a
	}
	l.mu.Unlock()
	poke(l.news)
	select {
	case <-a.played:
	case <-l.idle:
	case <-l.run.playing.Done():
	}
}

// inherit gives places to the jobs that an earlier host left in play.
func (l *relay) inherit(deals *sync.WaitGroup) {
	r := l.run
	left, err := fetch(r.playing, r.Director, func() ([]deal, error) {
		return l.jobs.deals(r.playing, r.row.Runner, rivertype.JobStateAvailable, rivertype.JobStateRunning)
	})
	if err != nil {
		r.abort(err)
	}
	for _, d := range left[:min(len(left), cap(r.places))] {
		r.places <- struct{}{}
		deals.Go(func() { r.dispatch(d) })
	}
}

// windDownEvery is how often a run that has failed looks for its last jobs.
const windDownEvery = 100 * time.Millisecond

// keep looks at the store whenever there is news, until quit.
func (l *relay) keep() {
	r := l.run
	failed, again := r.starting.Done(), time.NewTicker(store.LookEvery)
	defer again.Stop()
	for {
		select {
		case <-l.news:
		case <-again.C:
			l.lost.Store(true)
		case <-failed:
			failed = nil
			again.Reset(windDownEvery)
		case <-l.quit:
			return
		}
		if err := r.persist(r.playing, func() error { return l.review(r.playing) }); err != nil {
			r.abort(err)
			return
		}
	}
}

func (l *relay) review(ctx context.Context) error {
	r := l.run
	if err := l.checkPulse(ctx); err != nil {
		return err
	}
	if r.starting.Err() == nil {
		return errors.Join(l.collect(ctx), l.offer(ctx))
	}
	inPlay, err := l.jobs.deals(ctx, r.row.Runner, rivertype.JobStateRunning)
	if err = errors.Join(err, l.collect(ctx)); err == nil && len(inPlay) == 0 {
		select {
		case <-l.idle:
		default:
			close(l.idle)
		}
	}
	return err
}

// checkPulse passes a failure from the workers to the run, or the other way.
func (l *relay) checkPulse(ctx context.Context) error {
	r := l.run
	pulse, err := r.look(ctx, errand{})
	if err != nil {
		return err
	}
	if pulse.Host != r.row.Host {
		// This process was taken for dead. If somebody is waiting for it, it carries on.
		if r.progress == nil {
			return store.ErrNotRunner
		}
		was := r.row
		was.Host = pulse.Host
		if err := r.Store.HandTournament(was, r.row); err != nil && !errors.Is(err, store.ErrNotRunner) {
			return err
		}
	}
	if pulse.Failure != "" {
		r.fail(readFailure(pulse.Failure))
	} else if cause := context.Cause(r.starting); cause != nil && ctx.Err() == nil {
		return r.Store.FailTournament(r.row, encode(failureOf(cause)))
	}
	return nil
}

// collect reads the games of the deals that are due.
func (l *relay) collect(ctx context.Context) error {
	r := l.run
	l.mu.Lock()
	due := slices.Collect(maps.Keys(l.due))
	l.mu.Unlock()
	numbers := []int{}
	for _, d := range due {
		numbers = append(numbers, r.plan.numbers(d)...)
	}
	rows, err := r.Store.TournamentGamesAmong(context.WithoutCancel(ctx), r.row.ID, numbers)
	for i := 0; i < len(rows) && err == nil; i++ {
		var g Game
		if g, err = gameIn(rows[i]); err == nil {
			r.note(g)
		}
	}
	l.mu.Lock()
	defer l.mu.Unlock()
	for _, d := range due {
		if r.sample(d) != nil {
			close(l.due[d].played)
			delete(l.due, d)
		}
	}
	return err
}

// offer inserts the jobs that are new, or all if any may have been lost.
func (l *relay) offer(ctx context.Context) error {
	all := l.lost.Swap(false)
	var jobs []river.InsertManyParams
	l.mu.Lock()
	for _, d := range slices.SortedFunc(maps.Keys(l.due), deal.compare) {
		if a := l.due[d]; all || !a.offered {
			a.offered, jobs = true, append(jobs, jobOf(l.run.row.Runner, d))
		}
	}
	l.mu.Unlock()
	if len(jobs) == 0 {
		return nil
	}
	_, err := l.jobs.client.InsertMany(ctx, jobs)
	if err != nil {
		l.lost.Store(true)
	}
	return l.run.Store.Explain(err)
}

func poke(c chan struct{}) {
	select {
	case c <- struct{}{}:
	default:
	}
}
