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
}

// Cheapest returns the cheapest plan that it can find. The plan's status is
//   - [order.Optimal] if nothing is cheaper;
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
	m, err := newModel(menu, task)
	if err != nil {
		return nil, err
	}
	s := newSearch(m, &meter{limit: cmp.Or(options.Work, DefaultWork), lp: m.lp, cancelled: ctx.Done()})
	s.run()
	if err := ctx.Err(); err != nil {
		return nil, err
	}
	return s.answer(), nil
}
