// Package lp solves small linear programs again and again, as bounds move and
// rows and columns come and go. It is a dual simplex on an explicit inverse.
//
// Every variable has two finite bounds. Any basis is then dual feasible, so a
// solve always starts from the last one, and any row prices give a valid lower
// bound, which [Problem.Bound] works out from the original data. A proof thus
// never rests on the accuracy of the simplex.
//
// Products are wrapped in float64() so that no compiler fuses them into a sum,
// and every processor takes the same path.
package lp

import "slices"

// A Term is a coefficient. In a row it names a variable; in a column, a row.
type Term struct {
	Index int
	Value float64
}

// A Problem minimises the cost of its variables. The zero value is empty.
type Problem struct {
	// Work grows by about one for each arithmetic step.
	Work int64

	cost, lower, upper []float64 // by variable
	columns            [][]Term
	rows               [][]Term // each starts with its slack: sum - slack = 0

	state
	saved state
	scratch
}

// state is what a solve changes.
type state struct {
	value, reduced []float64   // by variable
	place          []int       // by variable: where it is in basis, or -1
	basis          []int       // a variable for each row
	inverse        [][]float64 // of the basis, by place and then by row
	weight         []float64   // squared length of each line of inverse
	pivots         int         // since inverse was last built afresh
}

// AddVariable adds a variable and returns its index.
func (p *Problem) AddVariable(cost, lower, upper float64) int {
	p.cost, p.lower, p.upper = append(p.cost, cost), append(p.lower, lower), append(p.upper, upper)
	p.value, p.reduced = append(p.value, lower), append(p.reduced, cost)
	p.place, p.columns, p.alpha = append(p.place, -1), append(p.columns, nil), append(p.alpha, 0)
	return len(p.cost) - 1
}

// AddRow holds a sum of variables between two bounds, and returns the row's index.
func (p *Problem) AddRow(terms []Term, lower, upper float64) int {
	row, slack := len(p.rows), p.AddVariable(0, lower, upper)
	p.rows, p.columns[slack] = append(p.rows, []Term{{slack, -1}}), []Term{{row, -1}}
	for i := range p.inverse {
		p.inverse[i] = append(p.inverse[i], 0)
	}
	p.place[slack] = row
	p.basis, p.inverse, p.weight = append(p.basis, slack), append(p.inverse, make([]float64, row+1)), append(p.weight, 1)
	p.SetRow(row, terms)
	return row
}

// Slack returns the variable that equals a row's sum, and holds its bounds.
func (p *Problem) Slack(row int) int { return p.rows[row][0].Index }

// Rows is the number of rows.
func (p *Problem) Rows() int { return len(p.rows) }

// Basic reports whether a variable is in the basis.
func (p *Problem) Basic(variable int) bool { return p.place[variable] >= 0 }

// SetRow replaces the terms of a row whose slack is basic.
func (p *Problem) SetRow(row int, terms []Term) {
	for _, t := range p.rows[row][1:] {
		p.columns[t.Index] = without(p.columns[t.Index], row)
	}
	p.rows[row] = append(p.rows[row][:1], terms...)
	at := p.place[p.Slack(row)]
	line := p.inverse[at]
	clear(line)
	line[row] = -1
	for _, t := range terms {
		p.columns[t.Index] = append(p.columns[t.Index], Term{row, t.Value})
		if p.Basic(t.Index) {
			addScaled(line, p.inverse[p.place[t.Index]], t.Value)
			p.Work += int64(len(line))
		}
	}
	p.weight[at] = dot(line, line)
}

// SetColumn replaces the terms of a variable that is not basic.
func (p *Problem) SetColumn(variable int, terms []Term) {
	for _, t := range p.columns[variable] {
		p.rows[t.Index] = without(p.rows[t.Index], variable)
	}
	p.columns[variable] = append(p.columns[variable][:0], terms...)
	p.reduced[variable] = p.cost[variable]
	for _, t := range terms {
		p.rows[t.Index] = append(p.rows[t.Index], Term{variable, t.Value})
		// A slack's reduced cost is its row's price.
		p.reduced[variable] -= float64(t.Value * p.reduced[p.Slack(t.Index)])
	}
}

// SetBounds moves a variable's bounds.
func (p *Problem) SetBounds(variable int, lower, upper float64) {
	p.lower[variable], p.upper[variable] = lower, upper
}

// Bounds returns a variable's bounds.
func (p *Problem) Bounds(variable int) (lower, upper float64) {
	return p.lower[variable], p.upper[variable]
}

// Value returns a variable's value after the last solve.
func (p *Problem) Value(variable int) float64 { return p.value[variable] }

// Save remembers the basis, for [Problem.Restore]. No row or column may change
// in between.
func (p *Problem) Save() { p.copyState(&p.saved, &p.state) }

// Restore returns to the last saved basis and values. It leaves bounds alone.
func (p *Problem) Restore() { p.copyState(&p.state, &p.saved) }

func (p *Problem) copyState(to, from *state) {
	to.value, to.reduced = append(to.value[:0], from.value...), append(to.reduced[:0], from.reduced...)
	to.place, to.basis = append(to.place[:0], from.place...), append(to.basis[:0], from.basis...)
	to.weight, to.pivots = append(to.weight[:0], from.weight...), from.pivots
	for i, line := range from.inverse {
		if i == len(to.inverse) {
			to.inverse = append(to.inverse, nil)
		}
		to.inverse[i] = append(to.inverse[i][:0], line...)
	}
	p.Work += int64(len(from.basis)*len(from.basis)/4 + len(from.value))
}

func without(terms []Term, index int) []Term {
	i, last := slices.IndexFunc(terms, func(t Term) bool { return t.Index == index }), len(terms)-1
	terms[i] = terms[last]
	return terms[:last]
}

func addScaled(to, from []float64, scale float64) {
	for i, v := range from[:len(to)] {
		to[i] += float64(v * scale)
	}
}

func dot(a, b []float64) float64 {
	sum := 0.0
	for i, v := range b[:len(a)] {
		sum += float64(a[i] * v)
	}
	return sum
}
