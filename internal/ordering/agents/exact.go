package agents

import (
	"context"
	"maps"
	"slices"

	"github.com/fairtable/fairtable/lang"
	"github.com/fairtable/fairtable/order"
	"github.com/fairtable/fairtable/order/solve"
)

// exact copies the menu out through the tools, and solves it.
func exact(ctx context.Context, d *Desk) (*order.Plan, error) {
	s := readShop(d)
	plan, err := solve.Cheapest(ctx, s.wholeMenu(), d.Task, solve.Options{})
	if err != nil {
		return nil, err
	}
	switch plan.Status {
	case order.Infeasible:
		s.Say("search", lang.T("Branch and price proves that no plan fits.", "分支定价证明了无解。"))
		return plan, nil
	case order.Unknown:
		s.Say("search", lang.T("The work ran out before any plan was found.", "计算量用尽，仍未找到方案。"))
		return plan, nil
	case order.Optimal:
		s.Say("search", lang.T("Branch and price proves that nothing costs less than %v.", "分支定价证明了没有低于 %v 的方案。", *plan.Total))
	case order.Feasible:
		s.Say("search", lang.T("The work ran out; the best plan found costs %v.", "计算量用尽；已找到的最好方案是 %v。", *plan.Total))
	}
	s.sayPlates(plan.Plates)
	s.sayOrders(plan.Orders)
	return plan, nil
}

// wholeMenu is everything that the tools tell. Their fees and coupons already allow
// for the scene and the time.
func (s *shop) wholeMenu() *order.Menu {
	m := &order.Menu{
		Format: order.MenuFormat, Origin: order.Imported, Foods: s.foods, Offers: s.offers, CustomTags: s.CustomTags(),
		Terms: order.Terms{OrderFee: s.orderFee, CardFee: s.cardFees[""]},
	}
	for i := range m.Offers {
		s.open(&m.Offers[i])
	}
	for _, id := range slices.Sorted(maps.Keys(s.cardFees))[1:] { // the first is the default card, ""
		m.Terms.Cards = append(m.Terms.Cards, order.Card{ID: id, Fee: s.cardFees[id]})
	}
	for _, c := range s.coupons {
		c.Window = nil
		m.Coupons = append(m.Coupons, c)
	}
	return m
}
