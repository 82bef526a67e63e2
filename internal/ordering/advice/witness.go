package advice

import (
	"slices"

	"github.com/fairtable/fairtable/internal/ordering/diet"
	"github.com/fairtable/fairtable/order"
)

// A witness is a plan that was found for one variation of a task. It often
// suits others too, which then need no search.
type witness struct {
	plan   *order.Plan
	task   *order.Task    // that it was found for
	plates [][]order.Food // by diner
}

func newWitness(menu *order.Menu, task *order.Task, plan *order.Plan) witness {
	w := witness{plan, task, make([][]order.Food, len(plan.Plates))}
	for i, plate := range plan.Plates {
		for _, code := range plate.Foods {
			food, _ := menu.Food(code)
			w.plates[i] = append(w.plates[i], food)
		}
	}
	return w
}

// suits is true only if the plan keeps every limit of a variation.
func (w witness) suits(t *order.Task) bool {
	switch {
	case t.Budget != nil && *w.plan.Total > *t.Budget, len(w.plan.Orders) > t.OrderLimit(),
		t.NoSpare && !w.task.NoSpare, t.NoCoupons && !w.task.NoCoupons,
		t.MaxItems != nil && (w.task.MaxItems == nil || *w.task.MaxItems > *t.MaxItems):
		return false
	}
	for i, foods := range w.plates {
		var plate []int
		for _, piece := range foods {
			plate = append(plate, slices.IndexFunc(foods, func(f order.Food) bool { return f.Code == piece.Code }))
		}
		if d := diet.Of(foods, t.Diners[i]); len(d.Foods) < len(foods) || !d.Fits(plate) || d.Shortfall(plate) > 0 {
			return false
		}
	}
	return true
}

// recall returns the cheapest plan found so far that suits a variation, or nil.
func (q *inquiry) recall(t *order.Task) (best *order.Plan) {
	for _, w := range q.witnesses {
		if (best == nil || *w.plan.Total < *best.Total) && w.suits(t) {
			best = w.plan
		}
	}
	return best
}

// remember keeps what a search found, and passes it on.
func (q *inquiry) remember(t *order.Task, plan *order.Plan) *order.Plan {
	if plan.Total != nil {
		q.witnesses = append(q.witnesses, newWitness(q.menu, t, plan))
	}
	return plan
}
