// Package duel sets ordering agents the same task and has the judge rate them.
//
// [Duel.Run] gives a [Record]. Its [Config] runs the duel again, and
// [Duel.Verify] checks it without running any agent.
package duel

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"runtime/debug"
	"sync"
	"time"

	"github.com/fairtable/fairtable/internal/ordering/agents"
	"github.com/fairtable/fairtable/internal/ordering/score"
	"github.com/fairtable/fairtable/lang"
	"github.com/fairtable/fairtable/order"
	"github.com/fairtable/fairtable/order/solve"
)

// DefaultTimeout is far above what our agents need, so that their results do
// not depend on the machine.
const DefaultTimeout = 2 * time.Minute

// modelTimeout is as good as none: a clock would turn an outage into a loss.
const modelTimeout = 24 * time.Hour

// A Duel is everything that a run needs.
type Duel struct {
	Menu     *order.Menu
	MenuPath string // for the config; empty for the demo menu
	Task     *order.Task
	Seed     uint64
	Agents   []agents.Agent
	Simulate Simulation
	Timeout  time.Duration // for each agent; 0 means DefaultTimeout for an algorithm

	// The rest are for a host, and change nothing in the record.

	// OnStep hears of each step as it is taken; on its agent's goroutine.
	OnStep func(agent string, step agents.Step)
	// OnPlan sees each answer before it is judged. Its error ends the duel.
	OnPlan func(agent string, plan *order.Plan) error
}

// Run lets the agents work side by side, then judges them. If ctx ends first
// the record is marked Cancelled and nobody is judged, which is no error.
func (d Duel) Run(ctx context.Context) (*Record, error) {
	if err := d.Validate(); err != nil {
		return nil, err
	}
	ctx, cancel := context.WithCancel(ctx)
	defer cancel()
	entries := make([]Entry, len(d.Agents))
	baseline, err := d.work(ctx, entries, cancel)
	if ctx.Err() != nil {
		return d.cancelled(entries), nil
	}
	if err != nil {
		return nil, err
	}
	return d.judge(entries, baseline)
}

// work fills in the entries while the solver finds the baseline. The first
// failure, a panic included, stops the others.
func (d Duel) work(ctx context.Context, entries []Entry, cancel func()) (baseline *order.Plan, err error) {
	ctx, fail := context.WithCancelCause(ctx)
	defer fail(nil)
	var running sync.WaitGroup
	start := func(job func() error) {
		running.Go(func() {
			defer func() {
				if cause := recover(); cause != nil {
					fail(panicked{fmt.Sprintf("duel: panic: %v\n%s", cause, debug.Stack())})
				}
			}()
			if err := job(); err != nil {
				fail(err)
			}
		})
	}
	for i := range d.Agents {
		agent, timeout := d.Simulate.rig(d, i, cancel)
		start(func() (err error) {
			entries[i], err = d.enter(ctx, agent, timeout)
			return err
		})
	}
	start(func() (err error) {
		baseline, err = solve.Cheapest(ctx, d.Menu, d.Task, solve.Options{})
		return err
	})
	running.Wait()
	if p, ok := errors.AsType[panicked](context.Cause(ctx)); ok {
		panic(p.stack) // on the caller's goroutine, where a server can recover it
	}
	return baseline, context.Cause(ctx)
}

type panicked struct{ stack string }

func (p panicked) Error() string { return p.stack }

func (d Duel) judge(entries []Entry, baseline *order.Plan) (*Record, error) {
	scorer, err := score.New(d.Menu, d.Task, baseline)
	if err != nil {
		return nil, err
	}
	for i, e := range entries {
		entries[i].rate(scorer.Rate(e.Plan, e.Stated()))
	}
	return d.completed(entries, baseline), nil
}

// Validate returns the first fault in the duel's inputs.
func (d Duel) Validate() error {
	if len(d.Agents) == 0 {
		return lang.Errorf("agents: name at least one", "agents：至少要有一个")
	}
	seen := map[string]bool{}
	for _, a := range d.Agents {
		if seen[a.Name] {
			return lang.Errorf("agents: %s is named twice", "agents：%s 出现了两次", a.Name)
		}
		seen[a.Name] = true
	}
	if err := d.Menu.Validate(); err != nil {
		return err
	}
	return cmp.Or(d.Task.Validate(d.Menu), d.Simulate.validate())
}

// enter runs one agent. If it is late, the greedy agent answers in its place.
func (d Duel) enter(ctx context.Context, agent agents.Agent, timeout time.Duration) (Entry, error) {
	started := time.Now()
	entry := Entry{Agent: agent.Name, Kind: agent.Kind, Label: agent.Label, State: Completed}
	timed, stop := context.WithTimeout(ctx, timeout)
	defer stop()
	desk := d.desk(agent.Name)
	plan, err := agent.Propose(timed, desk)
	if ctx.Err() == nil && time.Since(started) >= timeout {
		// How far it got depends on the machine, so its own trace is dropped.
		entry.State, entry.Fallback = TimedOut, true
		usage := desk.Usage
		desk = d.desk(agent.Name)
		desk.Usage = usage
		desk.Say("fallback", lang.T("Out of time. What follows is the greedy fallback's work, not this agent's.", "超时。以下是贪心兜底方案，不是该智能体自己的结果。"))
		plan, err = agents.Alpha().Propose(ctx, desk)
	}
	entry.Plan, entry.Log, entry.Elapsed = plan, desk.Log, time.Since(started)
	if err == nil && d.OnPlan != nil {
		err = d.OnPlan(agent.Name, plan)
	}
	return entry, err
}

func (d Duel) desk(agent string) *agents.Desk {
	desk := agents.NewDesk(d.Menu, d.Task, d.Seed)
	if d.OnStep != nil {
		desk.OnStep = func(step agents.Step) { d.OnStep(agent, step) }
	}
	return desk
}
