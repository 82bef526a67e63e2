// Package lp solves small linear programs again and again, as bounds move and
// rows and columns come and go. It is a dual simplex on an explicit inverse.
//
// Every variable has two finite bounds. Any basis is then dual feasible, so a
// solve always starts from the last one, and any row prices give a valid lower
// bound, which [Problem.Bound] works out from the original data. A proof thus
// never rests on the accuracy of the simplex.
//
// [Problem.Solve] is in simplex.go, and the inverse in inverse.go. There a place
// is a position in the basis, and a line is the inverse's entries for one place.
// awake.go and trial.go only save work.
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
	slacks             []int       // by row: the variable that makes sum - slack = 0
	inverse            [][]float64 // of the basis, by row and then by place
	spare              []Term      // room for the first terms of new columns
	room               int         // rows that are expected

	state
	roster
	backup
	scratch
}

// state is what a solve changes, beside the inverse.
type state struct {
	value, reduced []float64 // by variable
	place          []int     // by variable: where it is in basis, or -1
	basis          []int     // a variable for each row
	weight         []float64 // by place: squared length of its line of the inverse
	pivots         int       // since inverse was last built afresh
}

// Reset empties the problem, and keeps its memory for the next.
func (p *Problem) Reset() {
	for _, s := range append(p.byVariable(), &p.weight) {
		*s = (*s)[:0]
	}
	p.columns, p.place, p.woken, p.slack, p.awake = p.columns[:0], p.place[:0], p.woken[:0], p.slack[:0], p.awake[:0]
	p.slacks, p.basis, p.inverse, p.live, p.ray = p.slacks[:0], p.basis[:0], p.inverse[:0], p.live[:0], p.ray[:0]
	p.Work, p.pivots, p.room = 0, 0, 0
}

func (p *Problem) byVariable() []*[]float64 {
	return []*[]float64{&p.cost, &p.lower, &p.upper, &p.value, &p.reduced, &p.alpha, &p.side}
}

// Grow makes room for so many more variables and rows.
func (p *Problem) Grow(variables, rows int) {
	for _, s := range p.byVariable() {
		*s = slices.Grow(*s, variables)
	}
	p.place, p.columns, p.awake = slices.Grow(p.place, variables), slices.Grow(p.columns, variables), slices.Grow(p.awake, variables)
	p.inverse, p.room = slices.Grow(p.inverse, rows), p.Rows()+rows
}

// AddVariable adds a variable and returns its index.
func (p *Problem) AddVariable(cost, lower, upper float64) int {
	const terms, columns = 4, 64
	column := vacated(p.columns)
	if column == nil {
		if len(p.spare) == 0 {
			p.spare = make([]Term, terms*columns)
		}
		column, p.spare = p.spare[:0:terms], p.spare[terms:]
	}
	p.columns = append(p.columns, column)
	p.cost, p.lower, p.upper = append(p.cost, cost), append(p.lower, lower), append(p.upper, upper)
	p.value, p.reduced, p.place = append(p.value, 0), append(p.reduced, cost), append(p.place, -1)
	p.alpha, p.side, p.woken, p.slack = append(p.alpha, 0), append(p.side, 0), append(p.woken, false), append(p.slack, false)
	return len(p.cost) - 1
}

// AddRow holds a sum of variables between two bounds, and returns the row's index.
func (p *Problem) AddRow(terms []Term, lower, upper float64) int {
	row, slack := len(p.slacks), p.AddVariable(0, lower, upper)
	p.slacks, p.live = append(p.slacks, slack), append(p.live, slices.Grow(vacated(p.live), len(terms)+8))
	p.columns[slack], p.slack[slack], p.place[slack] = append(p.columns[slack], Term{row, -1}), true, row
	p.wake(slack)
	for i := range p.inverse {
		p.inverse[i] = append(p.inverse[i], 0)
	}
	p.basis, p.weight = append(p.basis, slack), append(p.weight, 1)
	p.inverse = append(p.inverse, zeros(slices.Grow(vacated(p.inverse), p.room), row+1))
	p.fillRow(row, terms)
	return row
}

// Slack returns the variable that equals a row's sum, and holds its bounds.
func (p *Problem) Slack(row int) int { return p.slacks[row] }

// Rows is the number of rows.
func (p *Problem) Rows() int { return len(p.slacks) }

// Basic reports whether a variable is in the basis.
func (p *Problem) Basic(variable int) bool { return p.place[variable] >= 0 }

// SetRow replaces the terms of a row whose slack is basic. old names every
// variable that the row has now.
func (p *Problem) SetRow(row int, old, terms []Term) {
	for _, t := range old {
		p.columns[t.Index] = without(p.columns[t.Index], row)
	}
	p.live[row] = append(p.live[row][:0], Term{p.slacks[row], -1})
	p.fillRow(row, terms)
}

func (p *Problem) fillRow(row int, terms []Term) {
	basic := p.changed[:0]
	for _, t := range terms {
		p.columns[t.Index] = append(p.columns[t.Index], Term{row, t.Value})
		if p.woken[t.Index] {
			p.live[row] = append(p.live[row], t)
		}
		if p.Basic(t.Index) {
			basic = append(basic, Term{p.place[t.Index], t.Value})
		}
	}
	at := p.place[p.slacks[row]]
	p.changed, p.inverse[row][at], p.weight[at] = basic, -1, 1
	p.Work += int64(8 * len(terms))
	for other, entries := range p.inverse {
		if !p.Basic(p.slacks[other]) {
			sum := 0.0
			for _, t := range basic {
				sum += float64(entries[t.Index] * t.Value)
			}
			entries[at], p.weight[at] = sum, p.weight[at]+float64(sum*sum)
			p.Work += int64(2 + len(basic))
		}
	}
}

// SetColumn replaces the terms of a variable that is not basic.
func (p *Problem) SetColumn(variable int, terms []Term) {
	if p.woken[variable] {
		for _, t := range p.columns[variable] {
			p.live[t.Index] = without(p.live[t.Index], variable)
			p.Work += int64(len(p.live[t.Index]) / 2)
		}
	}
	if p.columns[variable] = append(p.columns[variable][:0], terms...); p.woken[variable] {
		p.enlist(variable)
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

// vacated is the memory, if any, that [Problem.Reset] left just past the last of some lists.
func vacated[T any](lists [][]T) []T {
	if n := len(lists); n < cap(lists) {
		return lists[:n+1][n][:0]
	}
	return nil
}

// zeros reuses a buffer for n zeros.
func zeros(buffer []float64, n int) []float64 {
	buffer = slices.Grow(buffer[:0], n)[:n]
	clear(buffer)
	return buffer
}
