package lp

import (
	"math"
	"slices"
)

// Prices returns a price for each row, from the last solve. If that was
// infeasible, they are pushed far enough for [Problem.Bound] to reach target.
func (p *Problem) Prices(target float64) []float64 {
	prices := make([]float64, p.Rows())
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
	p.muster()
	p.repriced = slices.Grow(p.repriced[:0], len(p.cost))[:len(p.cost)]
	p.reduceCosts(prices, p.repriced)
	bound := 0.0
	for _, j := range p.awake {
		if reduced := p.repriced[j]; reduced >= 0 {
			bound += float64(reduced * p.lower[j])
		} else {
			bound += float64(reduced * p.upper[j])
		}
	}
	p.Work += int64(2 * len(p.awake))
	return bound
}

// Lift raises the prices of some rows, up to most, as far as costs the bound
// nothing. A simplex leaves a row that is not in use at no price, which says
// little of what a new column would pay for it.
func (p *Problem) Lift(prices []float64, rows []int, most float64) {
	p.Bound(prices)
	reduced := p.repriced
	for _, j := range p.awake {
		if p.lower[j] != 0 {
			reduced[j] = math.Inf(-1)
		}
	}
	// Rows that draw on the same variables get a share each, and then the rest.
	p.lifting = append(p.lifting[:0], rows...)
	open := p.lifting
	for _, share := range []float64{1.0 / 3, 1.0 / 2, 1} {
		still := open[:0]
		for _, row := range open {
			rise, terms := most-prices[row], p.live[row]
			for _, t := range terms {
				if t.Value > 0 && reduced[t.Index] < rise*t.Value {
					rise = reduced[t.Index] / t.Value
				}
			}
			if p.Work += int64(2 * len(terms)); rise <= dualTolerance {
				continue
			}
			rise = float64(rise * share)
			for _, t := range terms {
				reduced[t.Index] -= float64(rise * t.Value)
			}
			prices[row] += rise
			still = append(still, row)
		}
		open = still
	}
}

// Refresh makes the next solve start by shedding rounding errors.
func (p *Problem) Refresh() { p.pivots = rebuildEvery }

// Rounded returns the last values rounded to whole numbers, and whether those
// keep every row. The check is exact where the coefficients are.
func (p *Problem) Rounded() (values []int, feasible bool) {
	values = make([]int, len(p.value))
	sums := make([]float64, p.Rows())
	for j, v := range p.value {
		if values[j] = int(math.Round(v)); values[j] != 0 && !p.slack[j] {
			for _, t := range p.columns[j] {
				sums[t.Index] += float64(t.Value * float64(values[j]))
			}
		}
	}
	for row, slack := range p.slacks {
		if sums[row] < p.lower[slack] || sums[row] > p.upper[slack] {
			return nil, false
		}
	}
	return values, true
}
