package tournament

import (
	"cmp"
	"context"
	"encoding/json"
	"errors"
	"log/slog"
	"sync"
	"time"

	"github.com/jackc/pgx/v5"
	"github.com/riverqueue/river"
	"github.com/riverqueue/river/riverdriver/riverpgxv5"
	"github.com/riverqueue/river/rivertype"

	"github.com/fairtable/fairtable/internal/store"
)

// dealJob names a deal, and holds nothing that is secret.
type dealJob struct {
	Pairing int `json:"pairing"`
	Index   int `json:"index"`
}

func (dealJob) Kind() string { return "tournament_deal_1" }

// jobOf is unique among the jobs that have not ended. River never retries one: the relay offers it again.
func jobOf(runner string, d deal) river.InsertManyParams {
	open := []rivertype.JobState{rivertype.JobStateAvailable, rivertype.JobStatePending, rivertype.JobStateRunning, rivertype.JobStateScheduled}
	return river.InsertManyParams{
		Args:       dealJob{d.pairing, d.index},
		InsertOpts: &river.InsertOpts{Queue: runner, MaxAttempts: 1, UniqueOpts: river.UniqueOpts{ByArgs: true, ByQueue: true, ByState: open}},
	}
}

// Kinds of signal between nodes. The key of each is a runner.
const (
	runSignal  = "run"  // it began, ended, or lost its host or a job
	gameSignal = "game" // one of its games ended or failed
)

// jobs is a process's part in the tournaments of a shared database. Each run has
// a queue of its own, from which only those who can play its games fetch.
type jobs struct {
	*Director
	client *river.Client[pgx.Tx]
	only   string        // a tournament's id, if it works for no other
	slots  chan struct{} // nil without a bound

	news     chan struct{}
	stop     context.CancelFunc
	deafen   []func()
	watching sync.WaitGroup
	hindered map[string]*hindrance // by runner; the watch's own

	mu     sync.Mutex        // guards what follows
	shifts map[string]*shift // by runner
	held   map[int64]bool    // the jobs in hand
}

// A shift is a crew that takes a run's jobs, until ctx ends.
type shift struct {
	*crew
	ctx context.Context
	end context.CancelFunc
}

// join starts to work for one tournament, or with no id for all.
func (d *Director) join(only string) (err error) {
	j := &jobs{Director: d, only: only, news: make(chan struct{}, 1), hindered: map[string]*hindrance{}, shifts: map[string]*shift{}, held: map[int64]bool{}}
	if d.Slots > 0 {
		j.slots = make(chan struct{}, d.Slots)
	}
	workers, log := river.NewWorkers(), slog.New(slog.DiscardHandler)
	river.AddWorker(workers, river.WorkFunc(j.work))
	if d.Log.Enabled(context.Background(), slog.LevelDebug) {
		log = d.Log // River would tell of an outage many times a second, and the store tells of it too
	}
	j.client, err = river.NewClient(riverpgxv5.New(d.Store.Pool()), &river.Config{
		ID: d.Store.Node(), Workers: workers, Logger: log, JobTimeout: -1,
		FetchCooldown: river.FetchCooldownMin, FetchPollInterval: 500 * time.Millisecond, CompletedJobRetentionPeriod: time.Minute,
		// A client must start with a queue. This one stays empty.
		Queues: map[string]river.QueueConfig{"idle": {MaxWorkers: 1, FetchPollInterval: time.Hour}},
	})
	if err == nil {
		err = d.Store.Explain(j.client.Start(context.Background()))
	}
	if err != nil {
		return err
	}
	d.mu.Lock()
	d.jobs = j
	d.mu.Unlock()
	var watch context.Context
	watch, j.stop = context.WithCancel(context.Background())
	j.deafen = []func(){d.Store.Hear(runSignal, j.hearOfRun), d.Store.Hear(gameSignal, j.hearOfGame)}
	j.watching.Go(func() { j.watch(watch) })
	return nil
}

func (d *Director) working() *jobs {
	d.mu.Lock()
	defer d.mu.Unlock()
	return d.jobs
}

// leave hands back the jobs in hand, each after its move or when the grace is over.
func (d *Director) leave(grace time.Duration) {
	j := d.working()
	if j == nil {
		return
	}
	for _, deafen := range j.deafen {
		deafen()
	}
	j.stop()
	j.watching.Wait()
	hurry := time.AfterFunc(grace, func() {
		j.mu.Lock()
		defer j.mu.Unlock()
		for _, s := range j.shifts {
			s.end()
		}
	})
	defer hurry.Stop()
	// Without the database River cannot stop cleanly. Then the others find this node dead.
	ctx, cancel := context.WithTimeout(context.Background(), grace+2*time.Second)
	defer cancel()
	_ = j.client.Stop(ctx)
	d.mu.Lock()
	defer d.mu.Unlock()
	d.jobs = nil
}

// announce tells every process that a run has changed.
func (d *Director) announce(runner string) {
	d.Store.Tell(runSignal, runner)
	if j := d.working(); j != nil {
		j.hearOfRun(runner)
	}
}

func (j *jobs) hearOfRun(runner string) {
	poke(j.news)
	if r := j.conducting(runner); r != nil && r.relay != nil {
		r.relay.lost.Store(true)
		poke(r.relay.news)
	}
}

func (j *jobs) hearOfGame(runner string) {
	if r := j.conducting(runner); r != nil && r.relay != nil {
		poke(r.relay.news)
	}
}

// work plays a deal. It reports to the store, and to River only that it wants the job back in its queue.
func (j *jobs) work(_ context.Context, job *river.Job[dealJob]) error {
	s := j.hold(job.JobRow)
	defer j.release(job.ID)
	if s == nil {
		return nil // its run is over
	}
	if j.slots != nil {
		select {
		case j.slots <- struct{}{}:
			defer func() { <-j.slots }()
		case <-s.ctx.Done():
		case <-time.After(time.Second): // other tournaments fill this worker, and another may be idle
			return river.JobSnooze(time.Second)
		}
	}
	if j.closed.Load() || s.ctx.Err() != nil {
		return river.JobSnooze(0)
	}
	tell := func() {
		j.Store.Tell(gameSignal, job.Queue)
		j.hearOfGame(job.Queue)
	}
	err := s.playDeal(s.ctx, errand{deal: deal{job.Args.Pairing, job.Args.Index}, job: job.ID, starting: s.ctx, ended: func(g Game) {
		j.Log.Debug("a game ended", "tournament", s.row.ID, "game", g.Number)
		tell()
	}})
	switch {
	case s.ctx.Err() != nil, errors.Is(err, errClosing), j.away(err):
		return river.JobSnooze(0)
	case err == nil, errors.Is(err, errRelieved), errors.Is(err, errWindingDown), errors.Is(err, store.ErrNotRunner):
		return nil
	}
	defer tell()
	j.Log.Warn("a game failed", "tournament", s.row.ID, "error", err)
	return j.persist(s.ctx, func() error { return j.Store.FailTournament(s.row, encode(failureOf(err))) })
}

func (j *jobs) hold(job *rivertype.JobRow) *shift {
	j.mu.Lock()
	defer j.mu.Unlock()
	j.held[job.ID] = true
	return j.shifts[job.Queue]
}

func (j *jobs) release(id int64) {
	j.mu.Lock()
	defer j.mu.Unlock()
	delete(j.held, id)
}

// deals lists those of a run whose jobs are in one of the states.
func (j *jobs) deals(ctx context.Context, runner string, states ...rivertype.JobState) (all []deal, err error) {
	found, err := j.client.JobList(ctx, river.NewJobListParams().Queues(runner).States(states...).First(2*MaxParallel))
	for i := 0; err == nil && i < len(found.Jobs); i++ {
		var job dealJob
		err = json.Unmarshal(found.Jobs[i].EncodedArgs, &job)
		all = append(all, deal{job.Pairing, job.Index})
	}
	return all, j.Store.Explain(err)
}

// compare puts every pairing's first deal before any second one.
func (d deal) compare(o deal) int {
	return cmp.Or(cmp.Compare(d.index, o.index), cmp.Compare(d.pairing, o.pairing))
}
