// Package judge checks a plan against a menu and a task, and trusts none of
// its figures. It shares no pricing code with the solver or the agents, so a
// mistake of theirs cannot hide itself here.
//
// Make a [Judge] with [New], and give plans to [Judge.Check]. A [Verdict] says
// whether a plan is valid and what it costs, but not whether it is cheapest.
package judge

import (
	"cmp"

	"github.com/fairtable/fairtable/lang"
	"github.com/fairtable/fairtable/order"
)

// A Judge checks plans for one task on one menu. It must come from [New], and
// is safe for concurrent use.
type Judge struct {
	menu    *order.Menu
	task    *order.Task
	scene   order.Scene
	foods   map[string]order.Food
	offers  map[string]order.Offer
	coupons map[string]order.Coupon
}

// New returns a judge, or the first fault in the menu or the task. Neither may
// change while the judge is in use.
func New(menu *order.Menu, task *order.Task) (*Judge, error) {
	if err := menu.Validate(); err != nil {
		return nil, err
	}
	if err := task.Validate(menu); err != nil {
		return nil, err
	}
	return &Judge{
		menu: menu, task: task, scene: cmp.Or(task.Scene, order.DineIn),
		foods:   index(menu.Foods, func(f order.Food) string { return f.Code }),
		offers:  index(menu.Offers, func(o order.Offer) string { return o.Code }),
		coupons: index(menu.Coupons, func(c order.Coupon) string { return c.ID }),
	}, nil
}

func index[T any](items []T, key func(T) string) map[string]T {
	byKey := make(map[string]T, len(items))
	for _, item := range items {
		byKey[key(item)] = item
	}
	return byKey
}

// timesEach counts how often each word is in a list.
func timesEach(words []string) map[string]int {
	times := map[string]int{}
	for _, word := range words {
		times[word]++
	}
	return times
}

// PriceStatus says whether the shop itself has confirmed a price.
type PriceStatus string

// The statuses of a price. A [Judge] asks no shop, so it gives only the first.
const (
	NotVerified PriceStatus = "NOT_VERIFIED" // worked out from the menu, with no official quote
	Verified    PriceStatus = "VERIFIED"     // the shop's quote agrees, line by line
	Mismatch    PriceStatus = "MISMATCH"     // the shop quotes something else, or refuses
)

// A Verdict is everything that the judge worked out about a plan.
type Verdict struct {
	// Valid is true when no violation is fatal.
	Valid bool `json:"valid"`
	// Total is the true price, fees included; nil if some line or card has none,
	// and so never nil for a valid plan.
	Total       *order.Fen  `json:"total"`
	PriceStatus PriceStatus `json:"price_status"`
	// Violations holds the first hundred found, and at least one that is fatal
	// if the plan is invalid.
	Violations []Violation `json:"violations"`
	Bills      []Bill      `json:"bills"`  // one for each order
	Meals      []Meal      `json:"meals"`  // one for each diner, in the task's order
	Spare      []Portion   `json:"spare"`  // bought and not eaten, in the menu's order
	Checks     Tally       `json:"checks"` // of what the task asks for
}

// A Tally counts checks, and how many passed.
type Tally struct {
	Passed int `json:"passed"`
	Of     int `json:"of"`
}

// A Portion is some pieces of one food.
type Portion struct {
	Food  string `json:"food"`
	Count int    `json:"count"`
}

// Check judges a plan, whatever is in it, and does not change it. A plan that is
// nil or has no orders is invalid: whether a task is impossible is for a solver
// to say.
func (j *Judge) Check(plan *order.Plan) *Verdict {
	plan = cmp.Or(plan, &order.Plan{})
	h := hearing{
		Judge: j, bought: map[string]int{}, eaten: map[string]int{}, items: map[string]bool{}, priced: true,
		verdict: &Verdict{Valid: true, PriceStatus: NotVerified, Violations: []Violation{}, Bills: []Bill{}, Meals: []Meal{}, Spare: []Portion{}},
	}
	if len(plan.Orders) == 0 {
		h.report(EmptyPlan, Evidence{Path: "orders"}, lang.T("the plan buys nothing", "方案里没有任何订单"))
	}
	h.checkOrders(plan)
	h.checkPlates(plan.Plates)
	h.checkSupply()
	return h.verdict
}

// A hearing is the checking of one plan.
type hearing struct {
	*Judge
	verdict       *Verdict
	bought, eaten map[string]int  // by food
	items         map[string]bool // offers seen so far
	spent         []order.Coupon  // admitted so far
	priced        bool            // every line so far has a price
}

// asked counts one thing that the task asks for, and returns whether it holds.
func (h *hearing) asked(holds bool) bool {
	h.verdict.Checks.Of++
	if holds {
		h.verdict.Checks.Passed++
	}
	return holds
}

// checkSupply holds what is eaten against what was bought.
func (h *hearing) checkSupply() {
	wasted := false
	for _, f := range h.menu.Foods {
		switch bought, eaten := h.bought[f.Code], h.eaten[f.Code]; {
		case eaten > bought:
			h.report(NotBought, figures("plates", f.Code, eaten, bought),
				lang.T("the plates hold %[2]d of %[1]s, but the orders bring %[3]d", "餐盘里有 %[2]d 份%[1]s，订单里却只有 %[3]d 份", f.Label(), eaten, bought))
		case bought > eaten:
			h.verdict.Spare = append(h.verdict.Spare, Portion{f.Code, bought - eaten})
			if h.task.NoSpare && !f.NotMeal {
				wasted = true
				h.report(SpareFood, figures("orders", f.Code, bought, eaten),
					lang.T("the task allows no spare food, but the orders bring %[2]d of %[1]s and the plates hold %[3]d", "任务要求不剩食物，订单里却有 %[2]d 份%[1]s，餐盘里只有 %[3]d 份", f.Label(), bought, eaten))
			}
		}
	}
	if h.task.NoSpare {
		h.asked(!wasted)
	}
}
