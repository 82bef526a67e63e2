// Package solve finds the cheapest plan for a task, and proves it, by branch and price.
//
// The same menu, task and options give the same plan on any machine. Package
// order/judge can check that plan with code of its own.
package solve

import (
	"context"

	"github.com/fairtable/fairtable/internal/ordering/solver"
	"github.com/fairtable/fairtable/lang"
	"github.com/fairtable/fairtable/order"
)

// DefaultWork is the work that a search may do unless told otherwise: some
// seconds' worth. What a step achieves changes between versions, so give
// [Options.Work] as a multiple of this.
const DefaultWork = solver.DefaultWork

// Options tune a search. The zero value suits most uses.
type Options struct {
	// Work caps the search, in arithmetic steps; 0 means DefaultWork. It is a
	// count and not a time, so that the same inputs give the same plan anywhere.
	// It may not be negative.
	Work int64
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
// The plan has a Total, orders and plates only if it is optimal or feasible.
// That nothing fits is thus an answer, and no error. Cheapest fails only if its
// arguments are invalid, the menu is too large, or ctx ends, when it returns
// ctx.Err() and no plan. To get the best plan so far, lower Work instead.
//
// It runs on one core and changes neither menu nor task, so calls may share them.
func Cheapest(ctx context.Context, menu *order.Menu, task *order.Task, options Options) (*order.Plan, error) {
	if options.Work < 0 {
		return nil, lang.Errorf("work: is %d, but may not be negative", "work：是 %d，不能为负", options.Work)
	}
	return solver.Cheapest(ctx, menu, task, solver.Options{Work: options.Work})
}
