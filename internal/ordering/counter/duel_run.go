package counter

import (
	"context"
	"crypto/rand"
	"errors"
	"slices"
	"strings"
	"sync"

	"github.com/fairtable/fairtable/internal/access"
	"github.com/fairtable/fairtable/internal/fault"
	"github.com/fairtable/fairtable/internal/ordering/agents"
	"github.com/fairtable/fairtable/internal/ordering/duel"
	"github.com/fairtable/fairtable/internal/ordering/report"
	"github.com/fairtable/fairtable/internal/ordering/source"
	"github.com/fairtable/fairtable/internal/store"
	"github.com/fairtable/fairtable/lang"
	"github.com/fairtable/fairtable/order"
)

// A Ticket is what the starter of a duel gets, and nobody else.
type Ticket struct {
	DuelInfo
	// CancelKey lets its holder cancel the duel. An address would not do: many
	// people can share one.
	CancelKey string `json:"cancel_key"`
}

var errCancelled = errors.New("counter: the duel was cancelled")

// StartDuel returns once the duel is stored and running. It goes on when ctx ends.
func (c *Counter) StartDuel(ctx context.Context, by access.Caller, r DuelRequest) (*Ticket, error) {
	call, err := c.sourceDuel(ctx, by, &r)
	if err != nil {
		return nil, err
	}
	f, err := compute(ctx, c, func(ctx context.Context) (*fixture, error) { return c.setUp(ctx, r, call) })
	if err != nil {
		return nil, err
	}
	release, err := c.takeTurn(ctx)
	if err != nil {
		return nil, err
	}
	info, key := f.info(by), rand.Text()
	running, h, forget := c.host(info.ID)
	bell, stopWatching := c.Store.Watch(cancelKey(info.ID))
	leave := func() { stopWatching(); forget(); release() }
	h.add(Event{Kind: Started, Duel: &info, Task: f.Task})
	err = c.Store.AddDuel(store.Duel{ID: info.ID, Summary: encode(info), Events: encode(h.since(0)), Menu: f.document, KeyHash: access.Hash(key), CreatedAt: info.StartedAt})
	if err != nil {
		leave()
		return nil, err
	}
	go func() {
		defer leave()
		var beside sync.WaitGroup
		beside.Go(func() { c.publish(running, h) })
		beside.Go(func() { c.obey(running, h, bell) })
		record, err := c.run(running, f, h)
		h.cancel(nil)
		beside.Wait()
		c.finish(h, f.ended(info, record, err), record)
	}()
	return &Ticket{info, key}, nil
}

func (f *fixture) info(by access.Caller) DuelInfo {
	info := DuelInfo{
		Format: DuelFormat, ID: "duel_" + strings.ToLower(rand.Text()[:16]), State: Running, Origin: f.Menu.Origin, Menu: source.MenuOf(f.Menu),
		Diners: len(f.Task.Diners), Seed: f.Seed, StartedBy: by.Name, StartedAt: now(), Notes: append([]lang.Text{}, f.notes...),
	}
	if f.document == "" {
		info.MenuID = idOf(info.Menu.Hash)
	}
	for _, a := range f.Agents {
		info.Agents = append(info.Agents, Contestant{Name: a.Name, Kind: a.Kind, Label: a.Label})
	}
	return info
}

// run returns a record only if it is one that the command line could have written.
func (c *Counter) run(ctx context.Context, f *fixture, h *hostedDuel) (*duel.Record, error) {
	ctx, stop := context.WithTimeoutCause(ctx, c.DuelTime, outOfTime(c.DuelTime))
	defer stop()
	d := f.Duel
	d.Timeout = 2 * c.DuelTime
	d.OnStep = func(agent string, step agents.Step) { h.add(Event{Kind: Stepped, Agent: agent, Step: &step}) }
	d.OnPlan = func(agent string, plan *order.Plan) error {
		h.add(Event{Kind: Proposed, Agent: agent, Plan: plan})
		return checkPlanSize(d.Menu, d.Task, plan)
	}
	record, err := guarded(ctx, func(ctx context.Context) (*duel.Record, error) {
		record, err := f.call.Duel(ctx, &d, c.keepForDuel(ctx, f.call))
		return record, unsolvable(err)
	})
	if err != nil && fault.Of(err).Kind == fault.Internal {
		c.Log.Error("a duel failed", "error", err)
	}
	if cause := context.Cause(ctx); err == nil && record.State == duel.Cancelled && cause != nil && !errors.Is(cause, errCancelled) {
		return nil, cause
	}
	return record, err
}

func (f *fixture) ended(info DuelInfo, record *duel.Record, err error) DuelInfo {
	switch {
	case errors.Is(err, errClosing):
		return info.interrupted()
	case err != nil:
		return info.failed(err)
	}
	info.State, info.EndedAt, info.Outcome = record.State, now(), report.Outcome(record)
	if info.ExperimentID, info.Winner = record.ExperimentID, record.Winner; record.State != duel.Completed {
		return info
	}
	if record.Live != nil { // the store may have corrected the menu
		info.Menu, info.MenuID = record.Menu, idOf(record.Menu.Hash)
	}
	info.Agents = slices.Clone(info.Agents)
	for i, e := range record.Entries {
		info.Agents[i].Score = new(e.Score.Float())
	}
	if f.expected != "" && f.expected != record.ExperimentID {
		info.Notes = append(slices.Clip(info.Notes), lang.T("This run is %s, but the config came from %.40s: it was edited, an agent timed out, or Fairtable has changed.",
			"本次是 %s，而配置来自 %.40s：配置被改过、有智能体超时，或 Fairtable 版本不同。", record.ExperimentID, f.expected))
	}
	return info
}

func (info DuelInfo) interrupted() DuelInfo {
	info.State, info.EndedAt = Interrupted, now()
	info.Outcome = lang.T("The server stopped before the duel ended; start it again.", "对决还没结束，服务器就停止了；请重新开始。")
	return info
}

func (info DuelInfo) failed(err error) DuelInfo {
	info.State, info.EndedAt, info.Outcome = Failed, now(), fault.Of(err).Message
	return info
}
