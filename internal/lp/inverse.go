package lp

import "math"

const (
	negligible   = 1e-11 // anything smaller is rounding noise
	rebuildEvery = 600   // pivots between fresh inverses
)

// solveColumn expresses a variable's column in the current basis, in p.column.
func (p *Problem) solveColumn(variable int) {
	p.column = p.column[:0]
	terms := p.columns[variable]
	for _, line := range p.inverse {
		sum := 0.0
		for _, t := range terms {
			sum += float64(line[t.Index] * t.Value)
		}
		p.column = append(p.column, sum)
	}
	p.Work += int64(len(p.inverse) * (len(terms) + 1))
}

// gatherLine lists the entries of one line of the inverse, in p.line.
func (p *Problem) gatherLine(at int) {
	p.line = p.line[:0]
	for row, v := range p.inverse[at] {
		if math.Abs(v) > negligible {
			p.line = append(p.line, Term{row, v})
		} else {
			p.inverse[at][row] = 0
		}
	}
}

// exchange puts a variable into the basis at a place. It needs p.column for
// the variable and p.line for the place.
func (p *Problem) exchange(at, entering int) {
	pivot := p.column[at]
	p.weight[at] = 0
	for i, t := range p.line {
		v := t.Value / pivot
		p.line[i].Value, p.inverse[at][t.Index] = v, v
		p.weight[at] += float64(v * v)
	}
	for i, factor := range p.column {
		if i == at || math.Abs(factor) <= negligible {
			continue
		}
		line, overlap := p.inverse[i], 0.0
		for _, t := range p.line {
			old := line[t.Index]
			overlap += float64(old * t.Value)
			line[t.Index] = old - float64(factor*t.Value)
		}
		p.weight[i] = max(p.weight[i]+float64(factor*(float64(factor*p.weight[at])-float64(2*overlap))), 1e-6)
		p.Work += int64(len(p.line))
	}
	p.place[p.basis[at]], p.place[entering], p.basis[at] = -1, at, entering
	p.pivots++
}

// rebuild inverts the basis afresh, to shed rounding errors. It starts from
// the slacks and pivots the other variables in; any that would make the basis
// singular stays out.
func (p *Problem) rebuild() {
	wanted := append([]int(nil), p.basis...)
	stays := make([]bool, len(p.rows))
	for row := range p.rows {
		stays[row] = p.Basic(p.Slack(row))
	}
	for _, variable := range wanted {
		p.place[variable] = -1
	}
	for row, line := range p.inverse {
		clear(line)
		line[row], p.basis[row], p.place[p.Slack(row)] = -1, p.Slack(row), row
	}
	for _, variable := range wanted {
		if p.Basic(variable) {
			continue
		}
		p.solveColumn(variable)
		at, largest := -1, 1e-8
		for i, v := range p.column {
			if !stays[i] && math.Abs(v) > largest {
				at, largest = i, math.Abs(v)
			}
		}
		if at >= 0 {
			p.gatherLine(at)
			p.exchange(at, variable)
			stays[at] = true
		}
	}
	for i, line := range p.inverse {
		p.weight[i] = dot(line, line)
	}
	p.pivots = 0
	p.reduceCosts(p.basisPrices(), p.reduced)
}

// basisPrices returns the row prices at which basic variables break even.
func (p *Problem) basisPrices() []float64 {
	prices := make([]float64, len(p.rows))
	for at, variable := range p.basis {
		addScaled(prices, p.inverse[at], p.cost[variable])
	}
	p.Work += int64(len(prices) * len(prices))
	return prices
}

// reduceCosts writes each variable's cost, less its column at the given prices.
func (p *Problem) reduceCosts(prices, reduced []float64) {
	copy(reduced, p.cost)
	for row, price := range prices {
		if price == 0 {
			continue
		}
		for _, t := range p.rows[row] {
			reduced[t.Index] -= float64(price * t.Value)
		}
		p.Work += int64(len(p.rows[row]))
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
	for at, line := range p.inverse {
		sum := 0.0
		for _, t := range p.changed {
			sum += float64(line[t.Index] * t.Value)
		}
		p.value[p.basis[at]] -= sum
	}
	p.Work += int64(len(p.inverse) * (len(p.changed) + 2))
}

// addExcess records that a variable has grown by delta.
func (p *Problem) addExcess(variable int, delta float64) {
	for _, t := range p.columns[variable] {
		p.excess[t.Index] += float64(t.Value * delta)
	}
}
