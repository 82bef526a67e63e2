package generate

import (
	"context"
	"fmt"
	"math"
	"math/rand/v2"

	"github.com/fairtable/fairtable/internal/ordering/diet"
	"github.com/fairtable/fairtable/order"
	"github.com/fairtable/fairtable/order/solve"
)

// A Puzzle is a small mock menu, a task on it, and the proven answer.
type Puzzle struct {
	Menu *order.Menu
	Task *order.Task
	// Baseline is optimal or infeasible, never unproven.
	Baseline *order.Plan
	// An impossible puzzle has one of these: the least budget that would have
	// done, or the diner whom no plate fits at any price.
	LeastBudget *order.Fen
	Unfed       string
}

// maxDraws is far more than any seed needs: a puzzle takes a few.
const maxDraws = 10_000

// DrawPuzzle makes a puzzle for some diners, or for one to three if that is 0.
// About one in four is impossible, by a narrow margin.
//
// Stored matches depend on what each seed gives. So the menu and task follow
// from the optimum's price alone, never from which plan the solver found.
func DrawPuzzle(seed uint64, diners int) Puzzle {
	d := dice{rand.NewPCG(seed, 0x70757a7a6c65)}
	if diners == 0 {
		diners = oneOf(d, 1, 2, 2, 3)
	}
	flaw := oneOf(d, sound, sound, sound, sound, sound, sound, tooPoor, tooStrict)
	for range maxDraws {
		if p, ok := d.puzzle(diners, flaw); ok {
			return p
		}
	}
	panic(fmt.Sprintf("generate: seed %d gives no puzzle for %d diners", seed, diners))
}

// A flaw is what makes a puzzle impossible.
type flaw int

const (
	sound     flaw = iota
	tooPoor        // the budget is just under the optimum
	tooStrict      // a diner's ceiling is just under their lightest plate
)

// puzzle draws a task that can be met and then spoils it, so that an impossible
// one looks like any other.
func (d dice) puzzle(diners int, f flaw) (Puzzle, bool) {
	p := Puzzle{Menu: smallMenu(d), Task: &order.Task{MaxOrders: new(oneOf(d, 1, 2, 2, 3))}}
	for i := range diners {
		p.Task.Diners = append(p.Task.Diners, d.diner(dinerName(i)))
	}
	strict := &p.Task.Diners[d.below(diners)]
	under, subtle := sodiumJustShort(p.Menu, *strict)
	if !subtle {
		return p, false
	}
	strict.SodiumMax = new(under + sodiumStep*d.between(1, 8))
	best, err := solve.Cheapest(context.Background(), p.Menu, p.Task, solve.Options{})
	if err != nil || best.Status != order.Optimal {
		return p, false
	}
	p.Baseline, p.Task.Budget = best, new(wholeYuan(d.percent(*best.Total, 104, 130)+99))
	switch f {
	case tooPoor:
		p.Baseline, p.LeastBudget = order.NoPlan(order.Infeasible), best.Total
		p.Task.Budget = new(wholeYuan(d.percent(*best.Total, 94, 99)))
	case tooStrict:
		p.Baseline, p.Unfed = order.NoPlan(order.Infeasible), strict.Name
		strict.SodiumMax = &under
	case sound:
	}
	return p, true
}

const sodiumStep = 50

func wholeYuan(f order.Fen) order.Fen { return f / 100 * 100 }

func (d dice) diner(name string) order.Diner {
	diner := order.Diner{
		Name: name, Needs: append([]string{"main"}, oneOf(d, []string{"drink"}, []string{"side"}, []string{"side", "drink"}, []string{"dessert"})...),
		MaxPieces: new(oneOf(d, 3, 4)), KcalMin: new(50 * d.between(8, 13)),
	}
	diner.KcalMax = new(*diner.KcalMin + 50*d.between(3, 7))
	if d.below(2) == 0 {
		diner.ProteinMin = new(d.between(20, 36))
	}
	if word := oneOf(d, "beef", "chicken", "fried", "dairy", "sugary", "", "", ""); word != "" {
		diner.Avoid = []string{word}
	}
	return diner
}

// sodiumJustShort returns the highest round ceiling that leaves a diner no
// plate. It is subtle if their needs alone could still be met under it.
func sodiumJustShort(m *order.Menu, diner order.Diner) (ceiling int, subtle bool) {
	least, fed := leastSodium(m, diner)
	if !fed {
		return 0, false
	}
	ceiling = (least - 1) / sodiumStep * sodiumStep
	forNeeds, _ := leastSodium(m, order.Diner{Needs: diner.Needs, Avoid: diner.Avoid, MaxPieces: diner.MaxPieces})
	return ceiling, forNeeds <= ceiling
}

// leastSodium tries every plate that the diner could have.
func leastSodium(m *order.Menu, diner order.Diner) (least int, fed bool) {
	limits, least := diet.Of(m.Foods, diner), math.MaxInt
	var extend func(plate, foods []int, sodium int)
	extend = func(plate, foods []int, sodium int) {
		if limits.Shortfall(plate) == 0 {
			least = min(least, sodium)
			return
		}
		for i, food := range foods {
			if amount, _ := m.Foods[food].Amount(order.Sodium); limits.Takes(plate, food) {
				extend(append(plate, food), foods[i:], sodium+amount)
			}
		}
	}
	extend(make([]int, 0, limits.Pieces), limits.Foods, 0)
	return least, least < math.MaxInt
}
