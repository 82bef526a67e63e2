// Package benchmark measures ordering agents on tasks made from a seed. Only the
// judge and the solver's proofs decide what is right; no model does.
//
// A [Run] comes from [Open] or [NewRun]. [Run.Begin] gives it a [Spec],
// [Run.Play] collects the answers, and [Run.Score] turns them into a [Result].
package benchmark

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"slices"
	"sync"
	"time"

	"github.com/fairtable/fairtable/internal/ordering/agents"
	"github.com/fairtable/fairtable/internal/ordering/generate"
	"github.com/fairtable/fairtable/lang"
)

// The limits of a spec.
const (
	MaxTasks  = 1000
	MaxTrials = 32
	MaxAgents = 32
)

// A Spec says what is to be measured.
type Spec struct {
	Seed   uint64    `json:"seed"`
	Tiers  []string  `json:"tiers"`
	Tasks  int       `json:"tasks"`  // in each tier
	Trials int       `json:"trials"` // of each task by each agent
	Agents []Entrant `json:"agents"`
}

// An Entrant is an agent as a run remembers it.
type Entrant struct {
	Name  string    `json:"name"`
	Kind  string    `json:"kind"`
	Label lang.Text `json:"label"`
	Setup string    `json:"setup,omitempty"`
}

// Enter describes agents for a spec.
func Enter(players []agents.Agent) (entrants []Entrant) {
	for _, a := range players {
		entrants = append(entrants, Entrant{a.Name, a.Kind, a.Label, a.Setup})
	}
	return entrants
}

// Validate returns the first fault in the spec.
func (s Spec) Validate() error {
	for _, count := range []struct {
		field   string
		n, most int
	}{{"tasks", s.Tasks, MaxTasks}, {"trials", s.Trials, MaxTrials}, {"agents", len(s.Agents), MaxAgents}, {"tiers", len(s.Tiers), len(generate.Tiers())}} {
		if count.n < 1 || count.n > count.most {
			return lang.Errorf("%s: must be from 1 to %d, not %d", "%s：数量应为 1 到 %d，而不是 %d", count.field, count.most, count.n)
		}
	}
	names := slices.Clone(s.Tiers)
	for _, a := range s.Agents {
		names = append(names, a.Name)
	}
	for i, name := range names {
		if slices.Index(names, name) < i {
			return lang.Errorf("%.40q is named twice", "%.40q 出现了两次", name)
		}
	}
	return nil
}

// A TaskID names a task among those of one seed.
type TaskID struct {
	Tier   string `json:"tier"`
	Number int    `json:"number"` // from 0
}

func (id TaskID) String() string { return fmt.Sprintf("%s/%d", id.Tier, id.Number) }

// An AttemptID names one agent's one try at a task.
type AttemptID struct {
	Agent string `json:"agent"`
	TaskID
	Trial int `json:"trial"` // from 0
}

// schedule goes through all tiers and agents before it deepens any, so that an
// interrupted run is still a fair sample.
func (s Spec) schedule() (ids []AttemptID) {
	for trial := range s.Trials {
		for number := range s.Tasks {
			for _, tier := range s.Tiers {
				for _, a := range s.Agents {
					ids = append(ids, AttemptID{a.Name, TaskID{tier, number}, trial})
				}
			}
		}
	}
	return ids
}

// Options are how work is done. They change no result.
type Options struct {
	Parallel int                   // attempts at once; 0 means 1
	Progress func(done, total int) // may be nil; it is called by one goroutine at a time
}

// A Halt is an agent that could not go on, through no fault of its answers: an
// outage, a refused key or a spending cap. Its remaining attempts stay unmade.
type Halt struct {
	Agent  string    `json:"agent"`
	Reason lang.Text `json:"reason"`
}

// Play makes the attempts of the run's latest spec that it lacks, and stores each
// as it ends. If ctx ends first, the run keeps what was finished, which is no error.
func (r *Run) Play(ctx context.Context, players []agents.Agent, o Options) ([]Halt, error) {
	todo := slices.DeleteFunc(r.Spec().schedule(), func(id AttemptID) bool { return r.attempts[id] != nil })
	var halted sync.Map // of reasons, by agent
	err := each(ctx, todo, o, func(ctx context.Context, id AttemptID) error {
		if _, out := halted.Load(id.Agent); out {
			return nil
		}
		t, err := r.task(ctx, id.TaskID)
		if err != nil {
			return err
		}
		a, err := attempt(ctx, id, t, players[slices.IndexFunc(players, func(a agents.Agent) bool { return a.Name == id.Agent })])
		if err == nil {
			return r.add(a)
		}
		if ctx.Err() == nil {
			halted.LoadOrStore(id.Agent, lang.Of(err))
		}
		return nil
	})
	var halts []Halt
	for _, a := range players {
		if reason, out := halted.Load(a.Name); out {
			halts = append(halts, Halt{a.Name, reason.(lang.Text)})
		}
	}
	if errors.Is(err, context.Cause(ctx)) {
		err = nil
	}
	return halts, err
}

// attempt gives the agent neither the run's seed nor the task's number, from
// which the answer could be worked out.
func attempt(ctx context.Context, id AttemptID, t *task, agent agents.Agent) (*Attempt, error) {
	started, desk := time.Now(), agents.NewDesk(t.Menu, t.Task, uint64(id.Trial)+1)
	plan, err := agent.Propose(ctx, desk)
	if err != nil {
		return nil, err
	}
	a := &Attempt{AttemptID: id, Plan: plan, Log: desk.Log, Millis: time.Since(started).Milliseconds()}
	a.Outcome = t.rate(a).Outcome
	return a, nil
}

// each does a job for every item, some at once, and stops at the first error.
func each[T any](ctx context.Context, items []T, o Options, job func(context.Context, T) error) error {
	ctx, fail := context.WithCancelCause(ctx)
	defer fail(nil)
	var mu sync.Mutex // guards done, and the calls of Progress
	done := 0
	count := func(n int) {
		mu.Lock()
		defer mu.Unlock()
		if done += n; o.Progress != nil {
			o.Progress(done, len(items))
		}
	}
	count(0)
	places := make(chan struct{}, cmp.Or(o.Parallel, 1))
	var running sync.WaitGroup
	for _, item := range items {
		if places <- struct{}{}; ctx.Err() != nil {
			break
		}
		running.Go(func() {
			defer func() { <-places }()
			if err := job(ctx, item); err != nil {
				fail(err)
			}
			count(1)
		})
	}
	running.Wait()
	return context.Cause(ctx)
}
