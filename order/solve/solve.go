// Package solve finds the cheapest plan for a task, and proves it, by branch and price.
package solve

import (
	"context"

	"github.com/fairtable/fairtable/internal/ordering/solver"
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
// It fails only if the menu or task is invalid or too large, or ctx ends.
func Cheapest(ctx context.Context, menu *order.Menu, task *order.Task, options Options) (*order.Plan, error) {
	return solver.Cheapest(ctx, menu, task, solver.Options{Work: options.Work})
}
