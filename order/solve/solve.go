// Package solve finds the cheapest plan for a task, and proves it.
//
// The method is branch and price. A linear program buys offers so as to cover
// whole plates, each plate being a column that is generated only when it would
// help; a tree search then makes the purchases whole numbers.
package solve

import (
	"cmp"
	"context"

	"github.com/fairtable/fairtable/order"
)

// DefaultWork is the work that a search may do unless told otherwise: some
// seconds' worth.
const DefaultWork = 6_000_000_000

// Options tune a search. The zero value suits most uses.
type Options struct {
	// Work caps the search, in arithmetic steps; 0 means DefaultWork. It is a
	// count and not a time, so that the same inputs give the same plan anywhere.
	Work int64
	// First stops at the first plan found and ignores likes, for a caller who
	// asks only whether there is one.
	First bool
	// Spent, if set, has the work done added to it, setting up included, so that
	// several searches can share an allowance.
	Spent *int64
}

// Cheapest returns the cheapest plan that it can find, and among equals the one
// that meets the diners' likes most fairly. Under [order.BestWithinBudget] likes
// come before price, and a LowerBound is on plans that meet them as well.
// The plan's status is
//   - [order.Optimal] if nothing is cheaper, or better by that objective;
//   - [order.Infeasible] if no plan keeps the task's limits, budget included;
//   - [order.Feasible] or [order.Unknown] if the work ran out, with or without
//     a plan. No plan then costs less than LowerBound, where that is set.
//
// It fails only if the menu or task is invalid or too large, or ctx ends.
func Cheapest(ctx context.Context, menu *order.Menu, task *order.Task, options Options) (*order.Plan, error) {
	if err := menu.Validate(); err != nil {
		return nil, err
	}
	if err := task.Validate(menu); err != nil {
		return nil, err
	}
	shop, err := newShop(menu, task)
	if err != nil {
		return nil, err
	}
	j := &job{shop: shop, task: *task, allowed: cmp.Or(options.Work, DefaultWork), cancelled: ctx.Done()}
	var plan *order.Plan
	switch {
	case options.First || withLikes(task, 1) == 0:
		plan = j.search(nil, j.allowed, options.First)
	case task.Objective == order.BestWithinBudget:
		plan = j.fairestThenCheapest()
	default:
		plan = j.cheapestThenFairest()
	}
	if options.Spent != nil {
		*options.Spent += j.spent
	}
	if err := ctx.Err(); err != nil {
		return nil, err
	}
	return plan, nil
}

// A job is the searches for one answer, which share its work.
type job struct {
	*shop
	task           order.Task
	allowed, spent int64
	cancelled      <-chan struct{}
}

// search looks for the cheapest plan that keeps a quota, or for the first.
func (j *job) search(q quota, work int64, first bool) *order.Plan {
	m := newModel(j.shop, &j.task, q)
	s := newSearch(m, &meter{limit: work, lp: m.lp, cancelled: j.cancelled})
	s.first = first
	s.run()
	j.spent += s.meter.used() + m.setupWork()
	return s.answer()
}
