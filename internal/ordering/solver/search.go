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
	meter *meter
	first bool // stop at the first plan

	columns     []*column
	nextStale   int
	relaxations int
	branching

	open   queue
	best   *order.Plan
	wanted order.Fen // only a plan at or under this is of interest
	floor  float64   // lowest bound of the nodes that were given up unsettled
}

func newSearch(m *model, meter *meter) *search {
	s := &search{model: m, meter: meter, wanted: m.ceiling, floor: math.Inf(1)}
	if budget := m.task.Budget; budget != nil {
		s.wanted = min(s.wanted, *budget)
	}
	s.wanted = s.wanted / m.step * m.step
	return s
}

// cutoff is the bound above which a node can hold nothing of interest.
func (s *search) cutoff() float64 { return float64(s.wanted) + 2*s.blur }

func (s *search) run() {
	if !s.seedPlates() {
		return
	}
	s.open = queue{{shapes: true, bound: math.Inf(-1), estimate: math.Inf(-1)}}
	for len(s.open) > 0 && !s.meter.spent() && (!s.first || s.best == nil) {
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
		s.floor = min(s.floor, n.bound) // out of work, or beaten by rounding errors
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
	case s.first && s.task.Budget == nil, s.meter.used() > s.meter.limit/8 && !n.parent.shapes:
		return true
	}
	return n.estimate <= lowest+float64(s.step)+math.Abs(lowest)*float64(s.relaxations)/1000
}

// closeEnough is the share of its cost by which a node may be over its bound, and yet be split.
const closeEnough = 0.003

// relax solves the node's linear program, adding plates until none helps, and
// raises its bound. It reports whether it ended with a solution.
func (s *search) relax(n *node) bool {
	s.relaxations++
	ceiling := s.cutoff() + float64(s.step) // past it, the prices are likely to settle the node as they are
	for failures := 0; failures < 3 && !s.meter.spent(); {
		cost, status := s.lp.Solve(50*s.lp.Rows(), ceiling)
		if status == lp.Stopped && cost <= ceiling {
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
		prices := s.lp.Prices(2*float64(s.ceiling) + 1000)
		s.lp.Lift(prices, s.goodsRows, float64(s.ceiling))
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
		case added > 0:
		case !doomed && !complete, complete && status == lp.Optimal && bound-discount > cost-4*s.blur:
			return true // even a speck over the cutoff, which only splitting can settle
		case status == lp.Stopped:
			ceiling = math.Inf(1)
		case !complete:
			return false
		default:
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
	if plan := s.planOf(counts); *plan.Total <= s.wanted {
		s.best, s.wanted = plan, *plan.Total-s.step
		return true
	}
	return false
}

// answer says what the search has shown.
func (s *search) answer() *order.Plan {
	lowest := s.floor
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
