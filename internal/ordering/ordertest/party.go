package ordertest

import (
	"fmt"
	"math/rand/v2"
	"slices"

	"github.com/fairtable/fairtable/internal/ordering/diet"
	"github.com/fairtable/fairtable/order"
)

// Party makes a task like those of the reference cases, for so many diners of
// so many kinds. Each of them can be fed from the menu.
func Party(seed uint64, m *order.Menu, diners, kinds int) *order.Task {
	d := dice{rand.New(rand.NewPCG(seed, 4))}
	t := &order.Task{MaxOrders: new(oneOf(d, 1, 2, 3, 3, 5))}
	onSale := foodsOnSale(m)
	for len(t.Diners) < kinds {
		if diner := d.guest(onSale); d.canFeed(diner, onSale) {
			t.Diners = append(t.Diners, diner)
		}
	}
	for i := range diners {
		if i >= kinds {
			t.Diners = append(t.Diners, t.Diners[i%kinds])
		}
		t.Diners[i].Name = fmt.Sprint("d", i+1)
	}
	return t
}

func foodsOnSale(m *order.Menu) []order.Food {
	sold := map[string]bool{}
	for _, o := range m.Offers {
		for _, r := range o.Rounds {
			for _, c := range r.Choices {
				sold[c.Food] = sold[c.Food] || !o.CouponOnly
			}
		}
	}
	return slices.DeleteFunc(slices.Clone(m.Foods), func(f order.Food) bool { return !sold[f.Code] })
}

// guest is somebody who counts calories, is hungry, trains, watches salt, or knows what they want.
func (d dice) guest(foods []order.Food) order.Diner {
	g := order.Diner{
		MaxPieces: new(oneOf(d, 3, 4, 4, 4, 5)), AtMost: map[string]int{"drink": 1, "dessert": 1},
		Needs: oneOf(d, [][]string{{"main"}, {"main", "drink"}, {"main", "dessert"}, {"burger", "side"}, {"main", "side", "drink"}}...),
	}
	switch kind := d.IntN(20); {
	case kind < 9:
		least := oneOf(d, 350, 500, 550, 600, 700)
		g.KcalMin, g.KcalMax, g.ProteinMin = &least, new(least+50*(2+d.IntN(4))), d.maybe(1, 15, 28)
	case kind < 12:
		g.KcalMin, g.ProteinMin = new(900+50*d.IntN(6)), new(30)
	case kind < 15:
		g.KcalMax, g.ProteinMin = new(850+50*d.IntN(7)), d.maybe(1, 37, 51)
	case kind < 18:
		g.KcalMin, g.SodiumMax = new(500+50*d.IntN(6)), new(800+100*d.IntN(3))
	default:
		g.Needs = []string{foods[d.IntN(len(foods)/4)].Code, "side", "drink"}
	}
	dislikes := []string{"beef", "pork", "fish", "spicy", "dairy", "sugary", "coffee"}
	for _, i := range d.Perm(len(dislikes))[:oneOf(d, 0, 0, 0, 1, 2)] {
		g.Avoid = append(g.Avoid, dislikes[i])
	}
	return g
}

// canFeed tries plates at random, so it owes nothing to the solver.
func (d dice) canFeed(g order.Diner, foods []order.Food) bool {
	eats := diet.Of(foods, g)
	plate := make([]int, eats.Pieces)
	for try := 0; try < 20_000 && len(eats.Foods) > 0; try++ {
		plate = plate[:1+d.IntN(eats.Pieces)]
		for i := range plate {
			plate[i] = oneOf(d, eats.Foods...)
		}
		if eats.Shortfall(plate) == 0 && eats.Fits(plate) {
			return true
		}
	}
	return false
}
