package lp

import "math"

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
	sum, excess           []float64 // by place; by row
	overlap               []float64 // of p.line with the inverse at each place in column
	alpha                 []float64 // by variable: the pivot row, zero between steps
	line, column, changed []Term
	side                  []float64 // by variable: 1 if it can only rise, -1 if only fall, else 0
	candidates            []candidate
	flips, lifting        []int
	repriced              []float64 // reduced costs at the prices last given to Bound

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
	p.muster()
	cost = p.start()
	for ; ; steps-- {
		if p.pivots >= rebuildEvery && !p.saving {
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
	p.excess = zeros(p.excess, p.Rows())
	cost := 0.0
	for _, j := range p.basis {
		p.value[j], p.side[j] = 0, 0
	}
	for _, j := range p.awake {
		if p.place[j] >= 0 {
			continue
		}
		reduced := p.reduced[j]
		p.rest(j, reduced < -dualTolerance || reduced <= dualTolerance && p.value[j] == p.upper[j])
		if value := p.value[j]; value != 0 {
			p.addExcess(j, value)
			cost += float64(reduced * value)
		}
	}
	p.Work += int64(4 * len(p.awake))
	p.shiftBasics()
	return cost
}

// rest puts a nonbasic variable at one of its bounds.
func (p *Problem) rest(j int, atUpper bool) {
	switch {
	case p.lower[j] == p.upper[j]:
		p.value[j], p.side[j] = p.lower[j], 0
	case atUpper:
		p.value[j], p.side[j] = p.upper[j], -1
	default:
		p.value[j], p.side[j] = p.lower[j], 1
	}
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
	slope := math.Abs(p.value[leaving] - target)
	p.shortlist(slope)
	entering, move, gain := p.ratioTest(slope, sign)
	alpha, reduced := p.alpha, p.reduced[:len(p.alpha)]
	for _, j := range p.awake {
		reduced[j] -= float64(move * alpha[j])
		alpha[j] = 0
	}
	if entering < 0 {
		return 0, false
	}
	p.flip()
	p.solveColumn(entering)
	if math.Abs(p.sum[at]) < pivotTolerance/10 {
		p.pivots = rebuildEvery // row and column disagree, so the inverse has drifted
		return 0, true
	}
	delta := (p.value[leaving] - target) / p.sum[at]
	for _, t := range p.column {
		p.value[p.basis[t.Index]] -= float64(delta * t.Value)
	}
	p.value[entering] += delta
	p.reduced[entering], p.side[entering] = 0, 0
	p.rest(leaving, sign > 0)
	p.exchange(at, entering)
	return gain, true
}

// pivotRow spreads p.line over the variables, into p.alpha.
func (p *Problem) pivotRow(sign float64) {
	alpha, work := p.alpha, 0
	for _, l := range p.line {
		scale, terms := sign*l.Value, p.live[l.Index]
		for _, t := range terms {
			alpha[t.Index] += float64(scale * t.Value)
		}
		work += 8 + len(terms)
	}
	p.Work += int64(work)
}

// shortlist lists the variables that could help the leaving one, short of
// those that lie beyond one that can make up its whole miss alone.
func (p *Problem) shortlist(miss float64) {
	p.candidates = p.candidates[:0]
	alpha, limit := p.alpha, 1e100
	side, reduced := p.side[:len(alpha)], p.reduced[:len(alpha)]
	for _, j := range p.awake {
		size, room := alpha[j]*side[j], reduced[j]*side[j]
		if room >= limit*size || size <= pivotTolerance {
			continue
		}
		c := candidate{j, size, max(room/size, 0)}
		if p.candidates = append(p.candidates, c); size*(p.upper[j]-p.lower[j]) >= miss {
			limit = min(limit, c.ratio+dualTolerance/size)
		}
	}
	p.Work += int64(3*len(p.awake) + 8*len(p.candidates))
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

// flip moves the candidates that the ratio test passed to their other bounds.
func (p *Problem) flip() {
	for _, j := range p.flips {
		before := p.value[j]
		p.rest(j, p.side[j] > 0)
		p.addExcess(j, p.value[j]-before)
	}
	if len(p.flips) > 0 {
		p.shiftBasics()
	}
}
