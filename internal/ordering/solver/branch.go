package solver

import (
	"cmp"
	"math"
	"slices"
)

const (
	trialsPerNode = 4
	trialSteps    = 8    // pivots spent on trying one side of a choice
	largestGain   = 1000 // fen; what a side that is ruled out counts as
)

// split divides a solved node in two, the more promising first. Both are nil
// if its solution is a plan.
func (s *search) split(n *node) (first, second *node) {
	if variable, value, found := s.openSwitch(); found {
		c := single(variable)
		down, up := s.child(n, c, 0, 0), s.child(n, c, 1, 1)
		down.shapes, up.shapes = true, true
		if value >= 0.5 {
			return up, down
		}
		return down, up
	}
	candidates := s.candidates()
	if len(candidates) == 0 {
		return nil, nil
	}
	f := s.mostTelling(n, candidates)
	down, up := s.child(n, f.choice, math.Inf(-1), math.Floor(f.value)), s.child(n, f.choice, math.Ceil(f.value), math.Inf(1))
	down.distance, up.distance, up.up = f.distance(false), f.distance(true), true
	if f.gain[0] < f.gain[1] {
		return down, up
	}
	return up, down
}

// candidates lists the fractions of the coarsest kind that has any.
func (s *search) candidates() []fraction {
	if s.eaten == nil {
		s.listChoices() // many searches end without needing them
	}
	found, prices := s.fractions(s.totals), s.lp.Prices(0)
	for _, p := range s.pools[1:] {
		if prices[p.row]*goodsScale > 0.01 { // its threshold costs something to reach
			found = append(found, s.fractions(p.sums)...)
		}
	}
	if len(found) == 0 {
		if s.placings == nil {
			s.listDetails()
		}
		found = s.fractions(s.placings)
	}
	if len(found) == 0 {
		found = append(s.fractions(s.picks), s.fractionalMeals()...)
	}
	if len(found) == 0 {
		found = s.fractionalPlates()
	}
	if len(found) == 0 {
		found = s.fractions(s.rebates)
	}
	return found
}

// child has its parent's bound, since its plans are among its parent's.
func (s *search) child(n *node, c *choice, lower, upper float64) *node {
	return &node{parent: n, choice: c, lower: lower, upper: upper, depth: n.depth + 1, bound: n.bound, estimate: n.estimate, rank: s.roundUp(n.estimate)}
}

// openSwitch finds a switch to settle, and which way the solution leans.
func (s *search) openSwitch() (variable int, lean float64, found bool) {
	for _, variable := range s.switches {
		if lower, upper := s.lp.Bounds(variable); lower < upper {
			return variable, s.leaning(variable), true
		}
	}
	// An offer's switch matters only if the solution uses more offers than the task allows.
	used, most := 0, 0.0
	for _, g := range s.items {
		amount := s.through(g)
		if amount > 1e-6 {
			used++
		}
		if lower, _ := s.lp.Bounds(g.on); lower == 0 && amount > most {
			variable, most = g.on, amount
		}
	}
	return variable, 1, len(s.items) > 0 && used > *s.task.MaxItems
}

// leaning is a switch's value, or 1 if the solution uses what it would unlock.
func (s *search) leaning(variable int) float64 {
	for _, g := range s.gates {
		if g.on == variable && g.value == 1 && s.through(g) > 1 && s.lp.Value(variable) < 1e-6 {
			return 1
		}
	}
	return s.lp.Value(variable)
}

// through adds up the variables behind a gate.
func (s *search) through(g gate) float64 {
	sum := 0.0
	for _, variable := range g.variables {
		sum += s.lp.Value(variable)
	}
	s.meter.add(2 * len(g.variables))
	return sum
}

// mostTelling picks the choice that promises to raise the bound most on both
// sides. It goes by history, and tries out those that have none.
func (s *search) mostTelling(n *node, candidates []fraction) fraction {
	for i := range candidates {
		f := &candidates[i]
		for side := range f.gain {
			known := cmp.Or(f.history[side], s.overall[side], average{1, 1})
			f.gain[side] = f.distance(side == 1) * known.sum / float64(known.n)
		}
	}
	slices.SortStableFunc(candidates, func(a, b fraction) int { return cmp.Compare(s.score(b), s.score(a)) })
	trials := trialsPerNode
	for i := range candidates {
		if f := &candidates[i]; trials > 0 && min(f.history[0].n, f.history[1].n) == 0 {
			s.try(n, f)
			trials--
		}
	}
	return slices.MaxFunc(candidates, func(a, b fraction) int { return cmp.Compare(s.score(a), s.score(b)) })
}

// score favours a choice that raises the bound on both sides.
func (s *search) score(f fraction) float64 {
	return (f.gain[0] + s.blur) * (f.gain[1] + s.blur)
}

// try measures both sides of a choice, with the plates known so far.
func (s *search) try(n *node, f *fraction) {
	variable := s.variableOf(f.choice)
	for side, limits := range [2][2]float64{{math.Inf(-1), math.Floor(f.value)}, {math.Ceil(f.value), math.Inf(1)}} {
		cost := s.lp.Try(variable, limits[0], limits[1], trialSteps, s.cutoff())
		f.gain[side] = s.record(f.choice, side, f.distance(side == 1), cost-n.estimate)
	}
}

// learn notes what a node's limit did to the bound.
func (s *search) learn(n *node) {
	if n.distance > 0 {
		side := 0
		if n.up {
			side = 1
		}
		s.record(n.choice, side, n.distance, n.estimate-n.parent.estimate)
		n.distance = 0
	}
}

// record adds a gain to a choice's history, and returns it as recorded.
func (s *search) record(c *choice, side int, distance, gain float64) float64 {
	gain = min(max(gain, 0), largestGain)
	for _, a := range []*average{&c.history[side], &s.overall[side]} {
		a.sum, a.n = a.sum+gain/max(distance, 0.1), a.n+1
	}
	return gain
}
