package solver

import (
	"container/heap"
	"math"

	"github.com/fairtable/fairtable/internal/lp"
	"github.com/fairtable/fairtable/order"
)

// A search is branch and bound over a model: best first, with dives.
type search struct {
	*model
	meter   *meter
	anyPlan bool // stop at the first plan

	columns     []*column
	nextStale   int // where in columns to look for one to reuse
	relaxations int // so far; the clock by which columns go stale
	branching

	open      queue
	best      *order.Plan
	target    order.Fen // only a plan at or under this is of interest
	unsettled float64   // lowest bound of the nodes that were given up unsettled
}

func newSearch(m *model, meter *meter) *search {
	s := &search{model: m, meter: meter, target: m.dearest, unsettled: math.Inf(1)}
	if budget := m.task.Budget; budget != nil {
		s.target = min(s.target, *budget)
	}
	s.target = s.target / m.step * m.step
	return s
}

// cutoff is the bound above which a node can hold nothing of interest.
func (s *search) cutoff() float64 { return float64(s.target) + 2*s.blur }

// run explores nodes until none is left, or the work runs out.
func (s *search) run() {
	if !s.seedPlates() {
		return
	}
	s.open = queue{{shapes: true, bound: math.Inf(-1), estimate: math.Inf(-1)}}
	for len(s.open) > 0 && !s.meter.spent() && (!s.anyPlan || s.best == nil) {
		for n := heap.Pop(&s.open).(*node); n != nil && n.bound <= s.cutoff(); {
			n = s.explore(n)
		}
	}
}

// explore settles a node or splits it, and returns the child to dive into, if any.
func (s *search) explore(n *node) *node {
	if !s.enter(n) {
		return nil
	}
	solved := s.relax(n)
	s.learn(n)
	if n.bound > s.cutoff() {
		return nil
	}
	if solved {
		if first, second := s.split(n); first != nil {
			heap.Push(&s.open, second)
			if s.worthDiving(first) {
				return first
			}
			heap.Push(&s.open, first)
			return nil
		}
		if s.accept() {
			return n // with the cutoff lowered, it can now be settled
		}
	}
	if n.bound <= s.cutoff() {
		s.unsettled = min(s.unsettled, n.bound) // out of work, or beaten by rounding errors
	}
	return nil
}

// worthDiving reports whether a node is near enough to the most promising. Until
// there is a plan to measure by, what counts as near grows with every node.
func (s *search) worthDiving(n *node) bool {
	lowest := s.open[0].estimate
	switch {
	case s.best != nil:
		return n.estimate <= lowest+(s.cutoff()-lowest)/4
	case s.anyPlan && s.task.Budget == nil, s.meter.used() > s.meter.limit/8 && !n.parent.shapes:
		return true
	}
	return n.estimate <= lowest+float64(s.step)+math.Abs(lowest)*float64(s.relaxations)/1000
}

// closeEnough is the share of its cost by which a node may be over its bound, and yet be split.
const closeEnough = 0.003

// relax solves the node's linear program, adding plates until none helps, and
// raises its bound. It reports whether it ended with a solution.
//
// It is the only place where a bound rises. The simplex's cost is no more than
// an estimate; bound less discount is what is proven.
func (s *search) relax(n *node) bool {
	const tries = 3 // at a linear program that rounding errors spoil
	s.relaxations++
	ceiling := s.cutoff() + float64(s.step) // past it, the prices are likely to settle the node as they are
	for failures := 0; failures < tries && !s.meter.spent(); {
		cost, status := s.lp.Solve(50*s.lp.Rows(), ceiling)
		if status == lp.Stopped && cost <= ceiling { // it is going round in circles
			s.lp.Refresh()
			failures++
			continue
		}
		for _, c := range s.columns {
			if s.lp.Basic(c.variable) {
				c.lastUsed = s.relaxations
			}
		}
		// A node that will be split anyway can do without its last few plates.
		doomed := cost > s.cutoff()
		if !doomed && cost-n.bound < closeEnough*math.Abs(cost) {
			n.estimate = cost
			return true
		}
		prices := s.lp.Prices(2*float64(s.dearest) + 1000) // if the node is infeasible, they take the bound well past any cutoff
		s.lp.Lift(prices, s.goodsRows, float64(s.dearest))
		bound := s.lp.Bound(prices)
		if status == lp.Infeasible && bound <= s.cutoff() {
			// The prices do not bear the simplex out, so plates found at them could come for ever.
			s.lp.Refresh()
			failures++
			continue
		}
		added, discount, complete := s.addPlates(prices, doomed)
		n.bound, n.estimate = max(n.bound, bound-discount), min(cost, s.cutoff())
		switch {
		case n.bound > s.cutoff():
			n.estimate = max(n.estimate, n.bound)
			return false
		case added > 0: // solve again, with the new plates
		case !doomed && !complete, complete && status == lp.Optimal && bound-discount > cost-4*s.blur:
			return true // even a speck over the cutoff, which only splitting can settle
		case status == lp.Stopped:
			ceiling = math.Inf(1) // stopping early did not settle the node, so solve it to the end
		case !complete:
			return false // the finder ran out of work
		default: // no plate helps, yet the bound falls short of the cost
			s.lp.Refresh()
			failures++
		}
	}
	return false
}

// accept takes the current solution, which is whole, if it is the best so far.
func (s *search) accept() bool {
	counts, feasible := s.lp.Rounded()
	if !feasible {
		return false
	}
	if plan := s.planOf(counts); *plan.Total <= s.target {
		s.best, s.target = plan, *plan.Total-s.step
		return true
	}
	return false
}

// answer says what the search has shown.
func (s *search) answer() *order.Plan {
	lowest := s.unsettled
	for _, n := range s.open {
		lowest = min(lowest, n.bound)
	}
	plan, proven := s.best, lowest > s.cutoff()
	switch {
	case plan == nil && proven:
		return order.NoPlan(order.Infeasible)
	case plan == nil:
		plan = order.NoPlan(order.Unknown)
	case proven:
		plan.Status, plan.LowerBound = order.Optimal, new(*plan.Total)
		return plan
	default:
		plan.Status = order.Feasible
	}
	if !math.IsInf(lowest, -1) {
		plan.LowerBound = new(s.roundUp(lowest))
	}
	return plan
}
