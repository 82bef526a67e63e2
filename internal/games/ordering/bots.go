package ordering

import (
	"context"
	"slices"

	"github.com/fairtable/fairtable/game"
	"github.com/fairtable/fairtable/internal/ordering/score"
	"github.com/fairtable/fairtable/internal/ordering/till"
	"github.com/fairtable/fairtable/order"
	"github.com/fairtable/fairtable/order/solve"
)

func oneOf[T any](r *game.Rand, options []T) T { return options[r.IntN(len(options))] }

func randomBot(t game.Turn, r *game.Rand) game.Move {
	v := t.View.(view)
	return randomAnswer(v.Menu, v.Task, r).move()
}

// randomAnswer gives each diner one or two offers, with no regard to any limit.
func randomAnswer(menu *order.Menu, task *order.Task, r *game.Rand) *answer {
	var o order.Order
	var plates []order.Plate
	for _, diner := range task.Diners {
		plate := order.Plate{Diner: diner.Name}
		for range 1 + r.IntN(2) {
			offer := oneOf(r, menu.Offers)
			var picks [][]string
			for _, round := range offer.Rounds {
				picks = append(picks, []string{oneOf(r, round.Choices).Food})
			}
			o.Add(offer.Code, picks)
			plate.Foods = append(plate.Foods, slices.Concat(picks...)...)
		}
		plates = append(plates, plate)
	}
	return &answer{Plan: &order.Plan{Orders: []order.Order{o}, Plates: plates}}
}

// strongBot is an algorithm, not a model: it runs the exact solver on its view,
// and states every figure that earns a point. It does not look among the
// cheapest plans for the best balanced, so it can be narrowly beaten.
func strongBot(t game.Turn, _ *game.Rand) game.Move {
	v := t.View.(view)
	plan, err := solve.Cheapest(context.Background(), v.Menu, v.Task, solve.Options{})
	if err != nil || len(plan.Orders) == 0 {
		return impossibleMove
	}
	a := answer{Plan: &order.Plan{Status: plan.Status, Total: plan.Total, Orders: plan.Orders, Plates: plan.Plates}}
	prices := till.New(v.Menu, v.Task)
	for i, o := range plan.Orders {
		a.Claims = append(a.Claims, score.Claim{Kind: score.OrderCosts, Order: i, Value: int64(prices.Price(o))})
	}
	kcal := map[string]int{}
	for _, f := range v.Menu.Foods {
		kcal[f.Code], _ = f.Amount(order.Kcal)
	}
	for _, plate := range plan.Plates {
		claim := score.Claim{Kind: score.PlateHolds, Subject: plate.Diner, Nutrient: order.Kcal}
		for _, food := range plate.Foods {
			claim.Value += int64(kcal[food])
		}
		a.Claims = append(a.Claims, claim)
	}
	return a.move()
}
