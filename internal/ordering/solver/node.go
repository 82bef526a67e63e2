package solver

import (
	"slices"

	"github.com/fairtable/fairtable/order"
)

// A node is the plans that keep its own limit and those of its ancestors.
type node struct {
	parent       *node
	choice       *choice // nil at the root
	lower, upper float64 // on the choice
	depth        int
	shapes       bool // it is the root, or its choice is a switch

	bound    float64   // no plan in it costs less
	estimate float64   // a guess at its bound once it is solved
	rank     order.Fen // the estimate as a total, so that specks of noise make no difference

	// How far the limit moves the choice from the parent's solution, for learning.
	distance float64
	up       bool
}

// A queue gives the most promising node first.
type queue []*node

func (q queue) Len() int      { return len(q) }
func (q queue) Swap(i, j int) { q[i], q[j] = q[j], q[i] }
func (q *queue) Push(n any)   { *q = append(*q, n.(*node)) }

func (q queue) Less(i, j int) bool {
	if q[i].rank != q[j].rank {
		return q[i].rank < q[j].rank
	}
	return q[i].depth > q[j].depth
}

func (q *queue) Pop() any {
	last := len(*q) - 1
	n := (*q)[last]
	(*q)[last], *q = nil, (*q)[:last]
	return n
}

// A bounds is what a variable had before the current node narrowed it.
type bounds struct {
	variable     int
	lower, upper float64
}

// enter sets the linear program's bounds to a node's. It reports false if they
// contradict each other.
func (s *search) enter(n *node) bool {
	s.undo()
	s.visit++
	for at := n; at.choice != nil; at = at.parent {
		at.choice.visit = s.visit
	}
	for at := n; at.choice != nil; at = at.parent {
		if !s.narrow(s.variableOf(at.choice), at.lower, at.upper) {
			return false
		}
	}
	s.meter.add(20 * n.depth)
	return s.closeItems() && s.closeGates(s.gates) && s.closeGates(s.items)
}

// narrow tightens a variable's bounds until the next undo, and reports whether
// they leave it a value.
func (s *search) narrow(variable int, lower, upper float64) bool {
	oldLower, oldUpper := s.lp.Bounds(variable)
	s.narrowed = append(s.narrowed, bounds{variable, oldLower, oldUpper})
	lower, upper = max(lower, oldLower), min(upper, oldUpper)
	s.lp.SetBounds(variable, lower, upper)
	return lower <= upper
}

// undo takes back every narrowing.
func (s *search) undo() {
	for _, old := range slices.Backward(s.narrowed) {
		s.lp.SetBounds(old.variable, old.lower, old.upper)
	}
	s.meter.add(8 * len(s.narrowed))
	s.narrowed = s.narrowed[:0]
}

// closeGates holds at zero what is behind each gate whose switch is fixed against it.
func (s *search) closeGates(gates []gate) bool {
	for _, g := range gates {
		if lower, upper := s.lp.Bounds(g.on); lower == upper && lower != float64(g.value) {
			for _, variable := range g.variables {
				if !s.narrow(variable, 0, 0) {
					return false
				}
			}
		}
	}
	return true
}

// closeItems rules out every other offer once the task's cap on them is reached.
func (s *search) closeItems() bool {
	taken := 0
	for _, g := range s.items {
		lower, _ := s.lp.Bounds(g.on)
		taken += int(lower)
	}
	for _, g := range s.items {
		if lower, _ := s.lp.Bounds(g.on); lower == 0 && taken >= *s.task.MaxItems {
			s.narrow(g.on, 0, 0)
		}
	}
	return len(s.items) == 0 || taken <= *s.task.MaxItems
}
