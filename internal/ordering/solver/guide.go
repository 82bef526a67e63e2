package solver

import (
	"math"

	"github.com/fairtable/fairtable/internal/lp"
)

// A guide bounds the price of a large plate, where looking at each minimum by
// itself says too little. It takes the plate's own linear program, and from it
// a worth for each unit of every minimum and a rent for each unit of every
// maximum. What an item costs beyond those is its waste. The bound holds for any
// worths and rents that are not negative, however badly that program was solved.
type guide struct {
	worth, rent []float64
}

// newGuide also sets each item's waste.
func (f *finder) newGuide() *guide {
	var p lp.Problem
	p.Grow(len(f.items)+len(f.floors)+len(f.ceiling), len(f.floors)+len(f.ceiling))
	for _, it := range f.items {
		p.AddVariable(it.price, 0, float64(f.repeats))
	}
	row := func(amount func(*item) int, least, most float64) {
		var terms []lp.Term
		for i, it := range f.items {
			terms = append(terms, lp.Term{Index: i, Value: float64(amount(it))})
		}
		p.AddRow(terms, least, most)
	}
	for k, floor := range f.floors {
		row(func(it *item) int { return it.gives[k] }, float64(floor), math.MaxInt32)
	}
	for c, ceiling := range f.ceiling {
		row(func(it *item) int { return it.uses[c] }, -1, float64(ceiling))
	}
	p.Solve(100, math.Inf(1))
	f.meter.add(int(p.Work))
	prices, g := p.Prices(1e9), &guide{}
	for row, price := range prices {
		if row < len(f.floors) {
			g.worth = append(g.worth, max(price, 0))
		} else {
			g.rent = append(g.rent, max(-price, 0))
		}
	}
	for _, it := range f.items {
		it.waste = it.price - g.least(it.gives, it.uses)
	}
	return g
}

// least is the price, waste aside, of making up lack within room.
func (g *guide) least(lack, room []int) float64 {
	price := 0.0
	for k, n := range lack {
		price += float64(g.worth[k] * float64(max(n, 0)))
	}
	for c, n := range room {
		price -= float64(g.rent[c] * float64(n))
	}
	return price
}
