package lp

import (
	"math"
	"slices"
)

const (
	negligible   = 1e-11 // anything smaller is rounding noise
	rebuildEvery = 600   // pivots between fresh inverses
)

// solveColumn expresses a variable's column in the current basis, in p.column.
func (p *Problem) solveColumn(variable int) {
	sum := p.combine(p.columns[variable])
	column, n := slices.Grow(p.column[:0], len(sum)+1)[:len(sum)+1], 0
	for at, v := range sum {
		column[n] = Term{at, v}
		if math.Abs(v) > negligible { // compiles to no jump, which would be hard to predict
			n++
		}
	}
	p.column = column[:n]
}

// combine multiplies the inverse by some amounts of rows, into p.sum.
func (p *Problem) combine(terms []Term) []float64 {
	p.sum = zeros(p.sum, p.Rows())
	for _, t := range terms {
		if at := p.place[p.slacks[t.Index]]; at >= 0 {
			p.sum[at] -= t.Value // a basic slack takes up the whole of its row
		} else {
			addScaled(p.sum, p.inverse[t.Index], t.Value)
			p.Work += int64(len(p.sum) / 2)
		}
	}
	p.Work += int64(len(p.sum))
	return p.sum
}

// gatherLine lists what the inverse has for one place, in p.line.
func (p *Problem) gatherLine(at int) {
	line, n := slices.Grow(p.line[:0], p.Rows()+1)[:p.Rows()+1], 0
	for row, slack := range p.slacks {
		if place := p.place[slack]; place >= 0 && place != at {
			continue
		}
		v := p.inverse[row][at]
		line[n] = Term{row, v}
		if math.Abs(v) > negligible {
			n++
		}
	}
	p.line = line[:n]
	p.Work += int64(2 * len(line))
}

// exchange puts a variable into the basis at a place. It needs p.column and
// p.sum for the variable, and p.line for the place.
func (p *Problem) exchange(at, entering int) {
	pivot, column, weight := p.sum[at], p.column, 0.0
	p.overlap = zeros(p.overlap, len(column))
	overlap := p.overlap[:len(column)]
	for _, l := range p.line {
		v, entries := l.Value/pivot, p.writable(l.Index)
		for i, t := range column {
			old := entries[t.Index]
			overlap[i] += float64(old * v)
			entries[t.Index] = old - float64(t.Value*v)
		}
		entries[at], weight = v, weight+float64(v*v)
	}
	for i, t := range column {
		p.weight[t.Index] = max(p.weight[t.Index]+float64(t.Value*(float64(t.Value*weight)-float64(2*overlap[i]))), 1e-6)
	}
	p.weight[at] = weight
	if p.slack[entering] {
		entries := p.writable(p.columns[entering][0].Index)
		clear(entries)
		entries[at] = -1
	}
	p.place[p.basis[at]], p.place[entering], p.basis[at] = -1, at, entering
	p.pivots++
	p.Work += int64((len(p.line) + 4) * (len(column) + 4))
}

// rebuild inverts the basis afresh, to shed rounding errors. It starts from
// the slacks and pivots the other variables in; any that would make the basis
// singular stays out.
func (p *Problem) rebuild() {
	wanted := slices.Clone(p.basis)
	stays := make([]bool, p.Rows())
	for row := range p.slacks {
		stays[row] = p.Basic(p.Slack(row))
	}
	for _, variable := range wanted {
		p.place[variable], p.value[variable] = -1, 0
	}
	for row, entries := range p.inverse {
		clear(entries)
		entries[row], p.basis[row], p.place[p.Slack(row)] = -1, p.Slack(row), row
	}
	for _, variable := range wanted {
		if p.Basic(variable) {
			continue
		}
		p.solveColumn(variable)
		at, largest := -1, 1e-8
		for _, t := range p.column {
			if !stays[t.Index] && math.Abs(t.Value) > largest {
				at, largest = t.Index, math.Abs(t.Value)
			}
		}
		if at >= 0 {
			p.gatherLine(at)
			p.exchange(at, variable)
			stays[at] = true
		}
	}
	clear(p.weight)
	costs, prices := make([]float64, p.Rows()), make([]float64, p.Rows())
	for at, variable := range p.basis {
		costs[at] = p.cost[variable]
	}
	for row, entries := range p.inverse {
		if at := p.place[p.slacks[row]]; at >= 0 {
			p.weight[at]++
			continue
		}
		for at, v := range entries {
			p.weight[at] += float64(v * v)
			prices[row] += float64(v * costs[at])
		}
		p.Work += int64(len(entries))
	}
	p.pivots = 0
	p.Work += int64(p.Rows() * p.Rows() / 4)
	p.reduceCosts(prices, p.reduced)
}

// reduceCosts writes each variable's cost, less its column at the given prices if it is awake.
func (p *Problem) reduceCosts(prices, reduced []float64) {
	copy(reduced, p.cost)
	p.Work += int64(len(reduced) / 4)
	for row, price := range prices {
		if price == 0 {
			continue
		}
		for _, t := range p.live[row] {
			reduced[t.Index] -= float64(price * t.Value)
		}
		p.Work += int64(len(p.live[row]))
	}
}

// shiftBasics moves the basic variables to make up for p.excess in the rows,
// and clears it.
func (p *Problem) shiftBasics() {
	p.changed = p.changed[:0]
	for row, v := range p.excess {
		if v != 0 {
			p.changed, p.excess[row] = append(p.changed, Term{row, v}), 0
		}
	}
	for at, v := range p.combine(p.changed) {
		p.value[p.basis[at]] -= v
	}
}

// addExcess records that a variable has grown by delta.
func (p *Problem) addExcess(variable int, delta float64) {
	for _, t := range p.columns[variable] {
		p.excess[t.Index] += float64(t.Value * delta)
	}
}
