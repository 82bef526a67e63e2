package solver

import (
	"cmp"
	"context"

	"github.com/fairtable/fairtable/internal/lp"
	"github.com/fairtable/fairtable/order"
)

// DefaultWork is the work that a search may do unless told otherwise: some
// seconds' worth.
const DefaultWork = 6_000_000_000

// Options tune a search. The zero value suits most uses.
type Options struct {
	Work int64 // in arithmetic steps; 0 means DefaultWork
	// First stops at the first plan found and ignores likes, for a caller who
	// asks only whether there is one.
	First bool
	// Spent, if set, has the work done added to it, setting up included, so that
	// several searches can share an allowance.
	Spent *int64
}

// Cheapest does what order/solve says of it, with more options.
func Cheapest(ctx context.Context, menu *order.Menu, task *order.Task, options Options) (*order.Plan, error) {
	s, err := New(menu)
	if err != nil {
		return nil, err
	}
	return s.Cheapest(ctx, task, options)
}

// A Solver answers one task after another on a menu, which it checks and indexes
// once and which must not change. It is not safe for concurrent use.
type Solver struct {
	menu   *order.Menu
	rounds *rounds
	foodAt map[string]int
	memory lp.Problem // each search's in turn
}

// New fails if the menu is invalid.
func New(menu *order.Menu) (*Solver, error) {
	if err := menu.Validate(); err != nil {
		return nil, err
	}
	s := &Solver{menu: menu, rounds: roundsOf(menu), foodAt: make(map[string]int, len(menu.Foods))}
	for i, f := range menu.Foods {
		s.foodAt[f.Code] = i
	}
	return s, nil
}

// Cheapest is the package's [Cheapest] on the solver's menu.
func (s *Solver) Cheapest(ctx context.Context, task *order.Task, options Options) (*order.Plan, error) {
	if err := task.Validate(s.menu); err != nil {
		return nil, err
	}
	shop, err := newShop(s, task)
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

// search looks for the cheapest plan that keeps a quota, or for any such plan.
func (j *job) search(q quota, work int64, anyPlan bool) *order.Plan {
	m := newModel(j.shop, &j.task, q)
	s := newSearch(m, &meter{limit: work, lp: m.lp, cancelled: j.cancelled})
	s.anyPlan = anyPlan
	s.run()
	j.spent += s.meter.used() + m.setupWork()
	return s.answer()
}
