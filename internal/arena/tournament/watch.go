package tournament

import (
	"cmp"
	"context"
	"errors"
	"maps"
	"slices"
	"time"

	"github.com/riverqueue/river"

	"github.com/fairtable/fairtable/internal/fault"
	"github.com/fairtable/fairtable/internal/store"
)

// watch keeps this process in step with the stored tournaments, until ctx ends.
func (j *jobs) watch(ctx context.Context) {
	for {
		if err := j.review(ctx); err != nil && ctx.Err() == nil && !j.away(err) { // the store logs its own
			j.Log.Error("the tournaments could not be reviewed, and will be tried again", "error", err)
		}
		select {
		case <-j.news:
		case <-ctx.Done():
			return
		}
	}
}

func (j *jobs) review(ctx context.Context) error {
	if err := j.Store.CheckUp(); err != nil { // or an outage would pass for everybody's death
		return err
	}
	rows, err := j.Store.RunningTournaments(ctx)
	if err != nil {
		return err
	}
	live, err := j.Store.LiveNodes(ctx)
	if err != nil {
		return err
	}
	running := map[string]bool{}
	for _, row := range rows {
		if j.only == "" || j.only == row.ID {
			running[row.Runner] = true
			hosted := slices.Contains(live, row.Host) && (row.Host != j.Store.Node() || j.conducting(row.Runner) != nil)
			err = errors.Join(err, j.attend(ctx, row, hosted))
		}
	}
	maps.DeleteFunc(j.hindered, func(runner string, _ *hindrance) bool { return !running[runner] })
	return errors.Join(err, j.endShifts(ctx, running), j.sweep())
}

// attend takes a run's jobs, and conducts it if nobody does.
func (j *jobs) attend(ctx context.Context, row store.Tournament, hosted bool) error {
	j.mu.Lock()
	working := j.shifts[row.Runner] != nil
	j.mu.Unlock()
	if h := j.hindered[row.Runner]; hosted && h != nil {
		h.orphaned = time.Time{}
		return nil
	} else if hosted && working {
		return nil
	}
	t, err := read(row)
	if err != nil {
		j.hinder(row, err)
		return nil
	}
	if !working {
		if c, cause := j.hire(ctx, t); cause != nil {
			return j.decline(t, hosted, cause)
		} else if err := j.beginShift(c); err != nil {
			return err
		}
	}
	if hosted || j.only != "" || j.closed.Load() {
		return nil
	}
	switch err := j.background(t, func() error { return t.hand(j.Store, j.Store.Node(), nil) }); {
	case err == nil:
		j.Log.Info("took over a tournament", "tournament", row.ID, "played", row.Played)
	case fault.Of(err).Kind == fault.Invalid:
		return j.decline(t, false, err)
	case !errors.Is(err, store.ErrNotRunner):
		return err
	}
	return nil
}

// A hindrance is kept for a run that this process cannot play or conduct.
type hindrance struct {
	orphaned time.Time // since when it has had no host
}

func (j *jobs) hinder(row store.Tournament, cause error) *hindrance {
	if j.hindered[row.Runner] == nil {
		j.hindered[row.Runner] = &hindrance{}
		j.Log.Warn("a tournament is left to other workers", "tournament", row.ID, "error", cause)
	}
	return j.hindered[row.Runner]
}

// decline leaves a run to the others. Any that could would take it over at its
// next look, so if it stays without a host, nobody can, and it is told why.
func (j *jobs) decline(t *stored, hosted bool, cause error) error {
	h := j.hinder(t.row, cause)
	if hosted || t.notes.Stop == stopNoWorker {
		return nil
	}
	if h.orphaned = cmp.Or(h.orphaned, time.Now()); time.Since(h.orphaned) < store.LookEvery {
		return nil
	}
	if err := t.hand(j.Store, "", cause); !errors.Is(err, store.ErrNotRunner) {
		return err
	}
	return nil
}

func (j *jobs) beginShift(c *crew) error {
	s := &shift{crew: c}
	s.ctx, s.end = context.WithCancel(context.Background())
	places := c.atOnce()
	if j.Slots > 0 {
		places = min(places, j.Slots)
	} else if !c.plan.hasModel() {
		places = min(places, c.cores())
	}
	j.mu.Lock()
	j.shifts[c.row.Runner] = s
	j.mu.Unlock()
	if err := j.client.Queues().Add(c.row.Runner, river.QueueConfig{MaxWorkers: places}); err != nil {
		return errors.Join(err, j.endShift(context.Background(), s))
	}
	j.Log.Info("working on a tournament", "tournament", c.row.ID, "game", c.plan.Game, "parallel", places)
	return nil
}

func (j *jobs) endShifts(ctx context.Context, running map[string]bool) (err error) {
	j.mu.Lock()
	shifts := maps.Clone(j.shifts)
	j.mu.Unlock()
	for runner, s := range shifts {
		if !running[runner] {
			err = errors.Join(err, j.endShift(ctx, s))
		}
	}
	return err
}

func (j *jobs) endShift(ctx context.Context, s *shift) error {
	j.mu.Lock()
	delete(j.shifts, s.row.Runner)
	j.mu.Unlock()
	s.end()
	return j.client.Queues().Remove(ctx, s.row.Runner)
}

// sweep has the deals of dead workers offered again.
func (j *jobs) sweep() error {
	j.mu.Lock()
	held := slices.Collect(maps.Keys(j.held))
	j.mu.Unlock()
	runners, err := j.Store.SweepJobs(dealJob{}.Kind(), held)
	slices.Sort(runners)
	for _, runner := range slices.Compact(runners) {
		j.announce(runner)
	}
	return err
}
