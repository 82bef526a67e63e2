// Package advice answers what comes after "what is cheapest": why nothing fits,
// what else there is, and what eating better would cost. It does so by solving
// variations of a task, under one allowance of work, so its answers are as
// repeatable as the solver's.
//
// [Explain] finds what clashes, [Others] finds alternatives, and [Trade] charts
// a trade-off.
package advice

import (
	"context"
	"maps"
	"slices"

	"github.com/fairtable/fairtable/internal/ordering/score"
	"github.com/fairtable/fairtable/internal/ordering/solver"
	"github.com/fairtable/fairtable/lang"
	"github.com/fairtable/fairtable/order"
	"github.com/fairtable/fairtable/order/judge"
)

// An Option is another plan, with the judge's working. Its JSON reads as a plan,
// which claims its total and no more.
type Option struct {
	*order.Plan
	Summary lang.Text       `json:"summary"`
	More    order.Fen       `json:"more"`   // than the main plan; may be negative
	Proven  bool            `json:"proven"` // the best of its kind
	Bills   []judge.Bill    `json:"bills"`
	Meals   []judge.Meal    `json:"meals"`
	Spare   []judge.Portion `json:"spare"`
}

// A purse pays for searches. Once it is empty, or one has failed, every answer is unknown.
type purse struct {
	ctx            context.Context
	menu           *order.Menu
	solver         *solver.Solver // of menu, from the first search on
	allowed, spent int64
	unsettled      int // searches that ran out of work
	err            error
}

func (p *purse) search(task *order.Task, first bool) *order.Plan {
	plan := order.NoPlan(order.Unknown)
	if !p.empty() {
		// One hard search must leave something for the rest.
		options := solver.Options{Work: (p.allowed-p.spent)/2 + 1, First: first, Spent: &p.spent}
		if first {
			options.Work = min(options.Work, p.allowed/6+1)
		}
		if found, err := p.solve(task, options); err != nil {
			p.err = err
		} else {
			plan = found
		}
	}
	if plan.Status == order.Unknown || plan.Status == order.Feasible && !first {
		p.unsettled++
	}
	return plan
}

func (p *purse) solve(task *order.Task, options solver.Options) (plan *order.Plan, err error) {
	if p.solver == nil {
		if p.solver, err = solver.New(p.menu); err != nil {
			return nil, err
		}
	}
	return p.solver.Cheapest(p.ctx, task, options)
}

func (p *purse) empty() bool { return p.err != nil || p.spent >= p.allowed }

func (p *purse) cheapest(task *order.Task) *order.Plan { return p.search(task, false) }

// any looks for some plan, however dear.
func (p *purse) any(task *order.Task) *order.Plan { return p.search(task, true) }

// option has the judge check a solver's plan against a task.
func (p *purse) option(task *order.Task, plan *order.Plan, mainTotal order.Fen) (Option, error) {
	j, err := judge.New(p.menu, task)
	if err != nil {
		return Option{}, err
	}
	v, err := score.Confirm(j, plan)
	if err != nil {
		return Option{}, err
	}
	proven := plan.Status == order.Optimal
	plan.Status, plan.LowerBound = order.Feasible, nil // they were about a variation of the task
	return Option{Plan: plan, Proven: proven, More: *plan.Total - mainTotal, Bills: v.Bills, Meals: v.Meals, Spare: v.Spare}, nil
}

// clone copies a task, deeply enough for its lists and limits to be replaced.
func clone(task *order.Task) *order.Task {
	t := *task
	t.Diners = slices.Clone(t.Diners)
	for i := range t.Diners {
		d := &t.Diners[i]
		d.Needs, d.Avoid, d.AtMost = slices.Clone(d.Needs), slices.Clone(d.Avoid), maps.Clone(d.AtMost)
	}
	return &t
}

// byPrice is a copy of a task in which only the price counts.
func byPrice(task *order.Task) *order.Task {
	t := clone(task)
	t.Objective = ""
	for i := range t.Diners {
		t.Diners[i].Likes = nil
	}
	return t
}

// alone is a task for one diner, at any price, with others to eat what is spare.
func alone(task *order.Task, d order.Diner) *order.Task {
	t := *task
	t.Budget, t.NoSpare, t.Diners = nil, false, []order.Diner{d}
	return &t
}

func difference(more order.Fen) lang.Text {
	switch {
	case more > 0:
		return lang.T("%v more", "贵 %v", more)
	case more < 0:
		return lang.T("%v less", "便宜 %v", -more)
	}
	return lang.T("the same price", "价格相同")
}
