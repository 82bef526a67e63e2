package lp_test

import (
	"math"
	"math/rand/v2"
	"testing"

	"github.com/fairtable/fairtable/internal/lp"
)

// A mirror keeps its own copy of a problem, to check answers against.
type mirror struct {
	*lp.Problem
	random    *rand.Rand
	variables []int
	cost      map[int]float64
	rows      []map[int]float64
}

func (m *mirror) small(least, most int) float64 { return float64(least + m.random.IntN(most-least+1)) }

func (m *mirror) terms() (terms []lp.Term, row map[int]float64) {
	row = map[int]float64{}
	for _, v := range m.variables {
		if value := m.small(-2, 3); value != 0 && m.random.IntN(2) == 0 {
			terms, row[v] = append(terms, lp.Term{Index: v, Value: value}), value
		}
	}
	return terms, row
}

// change does one of the things that a search does between solves.
func (m *mirror) change() {
	variable := m.variables[m.random.IntN(len(m.variables))]
	switch kind := m.random.IntN(8); {
	case kind == 0 && len(m.rows) < 8 || len(m.rows) == 0:
		terms, row := m.terms()
		m.AddRow(terms, m.small(-6, 2), m.small(2, 9))
		m.rows = append(m.rows, row)
	case kind == 1:
		if row := m.random.IntN(len(m.rows)); m.Basic(m.Slack(row)) {
			var old, terms []lp.Term
			for v, value := range m.rows[row] {
				if value != 0 {
					old = append(old, lp.Term{Index: v})
				}
			}
			terms, m.rows[row] = m.terms()
			m.SetRow(row, old, terms)
		}
	case kind == 2 && !m.Basic(variable):
		var terms []lp.Term
		for i, row := range m.rows {
			if row[variable] = m.small(-1, 2); row[variable] != 0 {
				terms = append(terms, lp.Term{Index: i, Value: row[variable]})
			}
		}
		m.SetColumn(variable, terms)
	case kind == 3:
		m.Refresh()
	case kind == 4:
		m.Try(variable, 0, 1, 2, math.Inf(1))
	case kind == 5:
		m.SetBounds(variable, 0, 0)
	default:
		m.SetBounds(variable, m.small(0, 1), m.small(1, 4))
	}
}

// Values that keep every bound, and prices whose bound equals their cost, prove
// each other optimal, so no second solver is needed.
func TestEverySolveCarriesItsProof(t *testing.T) {
	seen, reused := map[lp.Status]int{}, &lp.Problem{}
	for seed := range uint64(100) {
		reused.Reset()
		m := &mirror{Problem: reused, random: rand.New(rand.NewPCG(seed, 0)), cost: map[int]float64{}}
		for range 10 {
			cost := m.small(-50, 90) + m.random.Float64()
			v := m.AddVariable(cost, 0, 3)
			m.variables, m.cost[v] = append(m.variables, v), cost
		}
		for range 60 {
			m.change()
			cost, status := m.Solve(500, math.Inf(1))
			seen[status]++
			switch bound := m.Bound(m.Prices(1e6)); {
			case status == lp.Infeasible && bound > 1e6-1:
			case status == lp.Optimal && math.Abs(bound-cost) < 1e-5 && math.Abs(m.check(t)-cost) < 1e-5:
			default:
				t.Fatalf("seed %d: status %v, cost %v, bound %v", seed, status, cost, bound)
			}
		}
	}
	if seen[lp.Optimal] < 1000 || seen[lp.Infeasible] < 100 {
		t.Errorf("too one-sided: %v", seen)
	}
}

// check holds the values to every bound, and returns their cost.
func (m *mirror) check(t *testing.T) (cost float64) {
	within := func(variable int, value float64) {
		if lower, upper := m.Bounds(variable); value < lower-1e-6 || value > upper+1e-6 {
			t.Fatalf("%v is outside %v to %v", value, lower, upper)
		}
	}
	for _, v := range m.variables {
		within(v, m.Value(v))
		cost += m.cost[v] * m.Value(v)
	}
	for i, row := range m.rows {
		sum := 0.0
		for v, coefficient := range row {
			sum += coefficient * m.Value(v)
		}
		within(m.Slack(i), sum)
	}
	return cost
}
