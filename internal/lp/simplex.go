package lp

import (
	"math"
	"slices"
)

const (
	primalTolerance = 1e-7
	dualTolerance   = 1e-7
	pivotTolerance  = 1e-7
)

// Status is how a solve ended.
type Status int

// The ways that a solve can end.
const (
	Optimal    Status = iota // the values keep every bound, at the least cost
	Infeasible               // no values keep every bound
	Stopped                  // at the step limit or the ceiling
)

// scratch holds buffers that only matter within a solve, and the last one's ray.
type scratch struct {
	column, excess []float64 // by place; by row
	alpha          []float64 // by variable: the pivot row, zero between steps
	line, changed  []Term
	touched        []int // variables in alpha
	candidates     []candidate
	flips          []int
	trial          []float64 // reduced costs at the prices last given to Bound

	// After Infeasible, each move of the prices by ray raises the bound by one,
	// without end. It is at least rayCost after rayStart such moves.
	ray               []Term
	rayStart, rayCost float64
}

// A candidate may enter the basis once the prices have moved by ratio.
type candidate struct {
	variable    int
	size, ratio float64
}

// Solve takes at most steps pivots, and stops early once the cost is sure to
// pass ceiling. The cost that it returns estimates a lower bound on the optimum.
func (p *Problem) Solve(steps int, ceiling float64) (cost float64, status Status) {
	p.ray = p.ray[:0]
	cost = p.start()
	for ; ; steps-- {
		if p.pivots >= rebuildEvery {
			p.rebuild()
			cost = p.start()
		}
		at := p.worstPlace()
		switch {
		case at < 0:
			return cost, Optimal
		case steps <= 0 || cost > ceiling:
			return cost, Stopped
		}
		gain, bounded := p.step(at)
		if !bounded {
			p.rayCost = cost
			return math.Inf(1), Infeasible
		}
		cost += gain
	}
}

// start puts each nonbasic variable at the bound that its reduced cost
// favours, works out the basic ones, and returns the cost.
func (p *Problem) start() float64 {
	p.excess = slices.Grow(p.excess[:0], len(p.rows))[:len(p.rows)]
	clear(p.excess)
	cost := 0.0
	for j, reduced := range p.reduced {
		value := 0.0
		switch {
		case p.place[j] >= 0:
		case reduced < -dualTolerance, reduced <= dualTolerance && p.value[j] == p.upper[j]:
			value = p.upper[j]
		default:
			value = p.lower[j]
		}
		if p.value[j] = value; value != 0 {
			p.addExcess(j, value)
			cost += float64(reduced * value)
		}
	}
	p.Work += int64(3 * len(p.reduced))
	p.shiftBasics()
	return cost
}

// worstPlace picks the basic variable to leave, by steepest edge; -1 if all
// are within bounds.
func (p *Problem) worstPlace() int {
	worst, best := -1, 0.0
	for at, j := range p.basis {
		miss := p.lower[j] - p.value[j]
		if miss <= primalTolerance {
			miss = p.value[j] - p.upper[j]
		}
		if miss > primalTolerance && miss*miss > best*p.weight[at] {
			worst, best = at, miss*miss/p.weight[at]
		}
	}
	p.Work += int64(4 * len(p.basis))
	return worst
}

// step brings the basic variable at a place to the bound that it breaks.
func (p *Problem) step(at int) (gain float64, bounded bool) {
	leaving := p.basis[at]
	target, sign := p.upper[leaving], 1.0
	if p.value[leaving] < p.lower[leaving] {
		target, sign = p.lower[leaving], -1
	}
	p.gatherLine(at)
	p.pivotRow(sign)
	entering, move, gain := p.ratioTest(math.Abs(p.value[leaving]-target), sign)
	if entering < 0 {
		move = 0
	}
	for _, j := range p.touched {
		p.reduced[j] -= float64(move * p.alpha[j])
		p.alpha[j] = 0
	}
	if entering < 0 {
		return 0, false
	}
	p.flip()
	p.solveColumn(entering)
	if math.Abs(p.column[at]) < pivotTolerance/10 {
		p.pivots = rebuildEvery // row and column disagree, so the inverse has drifted
		return 0, true
	}
	delta := (p.value[leaving] - target) / p.column[at]
	for i, v := range p.column {
		p.value[p.basis[i]] -= float64(delta * v)
	}
	p.value[entering] += delta
	p.value[leaving], p.reduced[entering] = target, 0
	p.exchange(at, entering)
	return gain, true
}

// pivotRow spreads p.line over the variables, into p.alpha, and lists those
// that could help the leaving variable.
func (p *Problem) pivotRow(sign float64) {
	alpha, touched := p.alpha, p.touched[:0]
	for _, l := range p.line {
		scale := sign * l.Value
		for _, t := range p.rows[l.Index] {
			old := alpha[t.Index]
			if old == 0 {
				touched = append(touched, t.Index)
			}
			// The speck keeps a sum that cancels from being listed twice.
			alpha[t.Index] = old + float64(scale*t.Value) + 1e-300
		}
		p.Work += int64(2 * len(p.rows[l.Index]))
	}
	p.touched, p.candidates = touched, p.candidates[:0]
	for _, j := range touched {
		a := alpha[j]
		if a > pivotTolerance && p.value[j] < p.upper[j] || a < -pivotTolerance && p.value[j] > p.lower[j] {
			if p.place[j] < 0 {
				p.candidates = append(p.candidates, candidate{j, math.Abs(a), max(p.reduced[j]/a, 0)})
			}
		}
	}
	p.Work += int64(6 * len(touched))
}

// ratioTest moves the prices as far as pays. slope is what each unit of
// movement gains; candidates passed on the way flip to their other bound and
// flatten it. If it never flattens, entering is -1 and the ray is kept.
func (p *Problem) ratioTest(slope, sign float64) (entering int, move, gain float64) {
	p.flips = p.flips[:0]
	for rest := p.candidates; len(rest) > 0; {
		p.Work += int64(4 * len(rest))
		reach := math.Inf(1)
		for _, c := range rest {
			if c.ratio < reach {
				reach = min(reach, c.ratio+dualTolerance/c.size)
			}
		}
		// Of those that tie within the tolerance, the largest is the safest pivot.
		var best candidate
		passed, further, drop := len(p.flips), rest[:0], 0.0
		for _, c := range rest {
			if c.ratio > reach {
				further = append(further, c)
				continue
			}
			if c.size > best.size {
				best = c
			}
			drop += float64(c.size * (p.upper[c.variable] - p.lower[c.variable]))
			p.flips = append(p.flips, c.variable)
		}
		gain += float64(slope * (best.ratio - move))
		move, slope, rest = best.ratio, slope-drop, further
		if slope <= primalTolerance {
			p.flips = p.flips[:passed]
			return best.variable, move, gain
		}
	}
	for _, l := range p.line {
		p.ray = append(p.ray, Term{l.Index, sign * l.Value / slope})
	}
	p.rayStart = move * slope
	return -1, 0, 0
}

func (p *Problem) flip() {
	for _, j := range p.flips {
		other := p.lower[j]
		if p.value[j] == other {
			other = p.upper[j]
		}
		p.addExcess(j, other-p.value[j])
		p.value[j] = other
	}
	if len(p.flips) > 0 {
		p.shiftBasics()
	}
}
