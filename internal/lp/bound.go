package lp

import (
	"math"
	"slices"
)

// Prices returns a price for each row, from the last solve. If that was
// infeasible, they are pushed far enough for [Problem.Bound] to reach target.
func (p *Problem) Prices(target float64) []float64 {
	prices := make([]float64, len(p.rows))
	for row := range prices {
		if slack := p.Slack(row); !p.Basic(slack) {
			prices[row] = p.reduced[slack]
		}
	}
	for _, t := range p.ray {
		prices[t.Index] += float64(t.Value * (p.rayStart + max(target-p.rayCost, 0)))
	}
	return prices
}

// Bound returns a cost that no solution goes below. It holds for any prices,
// good or bad: each variable is simply put where it is cheapest at them.
func (p *Problem) Bound(prices []float64) float64 {
	p.trial = slices.Grow(p.trial[:0], len(p.cost))[:len(p.cost)]
	p.reduceCosts(prices, p.trial)
	bound := 0.0
	for j, reduced := range p.trial {
		if reduced > 0 {
			bound += float64(reduced * p.lower[j])
		} else {
			bound += float64(reduced * p.upper[j])
		}
	}
	p.Work += int64(2 * len(p.trial))
	return bound
}

// Refresh makes the next solve start by shedding rounding errors.
func (p *Problem) Refresh() { p.pivots = rebuildEvery }

// Rounded returns the last values rounded to whole numbers, and whether those
// keep every row. The check is exact where the coefficients are.
func (p *Problem) Rounded() (values []int, feasible bool) {
	values = make([]int, len(p.value))
	for j, v := range p.value {
		values[j] = int(math.Round(v))
	}
	for _, terms := range p.rows {
		sum := 0.0
		for _, t := range terms[1:] {
			sum += float64(t.Value * float64(values[t.Index]))
		}
		if slack := terms[0].Index; sum < p.lower[slack] || sum > p.upper[slack] {
			return nil, false
		}
	}
	return values, true
}
