package agents

import (
	"context"
	"slices"

	"github.com/fairtable/fairtable/internal/ordering/score"
	"github.com/fairtable/fairtable/lang"
	"github.com/fairtable/fairtable/order"
)

// greedy feeds the diners in turn, each time with whatever closes most of the
// shortfall for each fen. It never buys a card.
func greedy(ctx context.Context, d *Desk) (*order.Plan, error) {
	s := readShop(d)
	deals := s.deals(nil)
	var c cart
	for diner, person := range d.Task.Diners {
		for s.diets[diner].Shortfall(s.plate(c, diner)) > 0 {
			if err := ctx.Err(); err != nil {
				return nil, err
			}
			at, best := s.bestValue(c, diner, deals)
			if at < 0 {
				s.Say("search", lang.T("Nothing more fits %s's plate.", "%s 的餐盘再也加不进合适的东西了。", person.Name))
				break
			}
			if at == len(c) {
				s.Say("search", lang.T("For %s, the best value is %s, listed at %v.", "对 %s 来说最划算的是%s，标价 %v。", person.Name, best.offer.Label(), best.offer.Price),
					score.Claim{Kind: score.OfferIsPrice, Subject: best.offer.Code, Value: int64(best.offer.Price)})
			}
			c = c.with(at, best)
		}
	}
	d.Candidates = 1
	if len(c) == 0 {
		s.Say("answer", lang.T("Found nothing that anybody can eat.", "没找到任何人能吃的东西。"))
		return order.NoPlan(order.Infeasible), nil
	}
	orders := c.orders()
	if orders[0].Coupon == "" {
		if coupon := s.bestThreshold(s.goods(orders[0]), c); coupon != nil {
			orders[0].Coupon = coupon.ID
			s.Say("checkout", lang.T("The order happens to qualify for %s.", "这一单正好能用“%s”。", coupon.Label()))
		}
	}
	return s.handIn(c, orders), nil
}

// bestValue finds the unit that does a diner most good for its price, and where
// it goes in the cart; -1 if none does any.
func (s *shop) bestValue(c cart, diner int, deals []deal) (at int, best unit) {
	plate := s.plate(c, diner)
	shortfall := s.diets[diner].Shortfall(plate)
	at, value := -1, 0.0
	weigh := func(index int, u unit, paid order.Fen) {
		served := s.serve(serving{u, slices.Clip(plate)}, diner)
		if v := (shortfall - s.diets[diner].Shortfall(served.plate)) / float64(max(served.cost()-paid, 1)); v > value {
			at, best, value = index, served.unit, v
		}
	}
	for i, u := range c {
		weigh(i, u, u.cost())
	}
	for _, d := range deals {
		if shortfall < value*float64(d.price) {
			break // even a whole meal would be poorer value at this price
		}
		if fee, ok := s.admits(c, d); ok {
			s.open(d.offer)
			weigh(len(c), unit{deal: d}, -fee)
		}
	}
	return at, best
}
