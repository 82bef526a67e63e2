package agents

import (
	"cmp"
	"context"
	"maps"
	"slices"

	"github.com/fairtable/fairtable/lang"
	"github.com/fairtable/fairtable/order"
)

// A basket is a cart, laid out in orders and quoted.
type basket struct {
	cart   cart
	orders []order.Order
	total  order.Fen
}

// beam searches once without a card and once with each, repairs the best cart
// of each search, and takes the cheapest at the till.
func beam(ctx context.Context, d *Desk) (*order.Plan, error) {
	s := readShop(d)
	cards := []*string{nil}
	for _, id := range slices.Sorted(maps.Keys(s.cardFees)) {
		if slices.ContainsFunc(s.offers, func(o order.Offer) bool { return o.CardPrice != nil && o.CardID == id }) {
			cards = append(cards, &id)
		}
	}
	var baskets []basket
	for _, card := range cards {
		b := newSearcher(ctx, s, card)
		for _, c := range b.search(card) {
			baskets = append(baskets, b.layouts(c, card)...)
		}
	}
	if err := ctx.Err(); err != nil {
		return nil, err
	}
	if len(baskets) == 0 {
		s.Say("answer", lang.T("No cart fed everybody, so my answer is that none can. I have no proof.", "没有一个购物车能满足所有人，因此回答无解；这不是证明。"))
		return order.NoPlan(order.Infeasible), nil
	}
	best := slices.MinFunc(baskets, func(a, b basket) int { return cmp.Compare(a.total, b.total) })
	s.Say("checkout", lang.T("Quoted %d ways to check out; the cheapest is %v.", "比较了 %d 种下单方式，最便宜的是 %v。", len(baskets), best.total))
	if !s.affords(best.total) {
		s.Say("answer", lang.T("That is over the budget, so my answer is that nothing fits. I have no proof.", "这仍超出预算，因此回答无解；这不是证明。"))
		return order.NoPlan(order.Infeasible), nil
	}
	return s.handIn(best.cart, best.orders), nil
}

// search returns a few complete carts, the repaired one among them.
func (b *searcher) search(card *string) []cart {
	terms := lang.T("Without a card", "不买卡")
	if card != nil {
		terms = lang.T("At card prices", "按购卡价")
	}
	carts := []cart{nil}
	for diner, person := range b.Task.Diners {
		if carts = b.feed(carts, diner, diner < len(b.diets)-1); len(carts) == 0 {
			b.Say("search", lang.T("%s, a beam of %d finds no plate for %s.", "%s，宽度为 %d 的束没能为 %s 配出餐盘。", terms, b.width, person.Name))
			return nil
		}
	}
	before := b.cost(carts[0])
	b.Say("search", lang.T("%s, a beam of %d feeds everybody for about %v.", "%s，宽度为 %d 的束配齐了所有人，约 %v。", terms, b.width, before))
	repaired := b.repair(carts[0])
	if saved := before - b.cost(repaired); saved > 0 {
		b.Say("repair", lang.T("Redoing each plate, given the others, saves %v.", "在别人不变的前提下逐个重配餐盘，省下 %v。", saved))
	} else {
		b.Say("repair", lang.T("Redoing each plate, given the others, saves nothing.", "在别人不变的前提下逐个重配餐盘，没有更省。"))
	}
	const runnersUp = 5 // a dearer cart may reach a threshold
	return append([]cart{repaired}, carts[:min(len(carts), runnersUp)]...)
}

// repair redoes each plate in turn, given the others.
func (b *searcher) repair(c cart) cart {
	for diner := range b.diets {
		others := c.without(func(_ unit, p pick) bool { return p.diner == diner })
		if again := b.feed([]cart{others}, diner, false); len(again) > 0 && b.cost(again[0]) < b.cost(c) {
			c = again[0]
		}
	}
	return c
}

// layouts quotes a cart as it stands, and with a threshold coupon on the goods
// that have no coupon, or on all of them.
func (b *searcher) layouts(c cart, card *string) []basket {
	carded := func(o order.Order) order.Order {
		if card != nil {
			o.Card, o.CardID = true, *card
		}
		return o
	}
	orders := c.orders()
	orders[0] = carded(orders[0])
	baskets := []basket{b.quote(c, orders)}
	for _, keep := range []func(unit) bool{
		func(u unit) bool { return u.coupon != nil },
		func(u unit) bool { return u.offer.CouponOnly },
	} {
		var apart cart
		pooled := carded(order.Order{})
		for _, u := range c {
			if keep(u) {
				apart = append(apart, u)
			} else {
				u.addTo(&pooled)
			}
		}
		if len(apart) == len(c) || len(apart) >= b.Task.OrderLimit() {
			continue
		}
		if coupon := b.bestThreshold(b.goods(pooled), apart); coupon != nil {
			pooled.Coupon = coupon.ID
			baskets = append(baskets, b.quote(c, append(apart.orders()[:len(apart)], pooled)))
		}
	}
	return baskets
}

func (b *searcher) quote(c cart, orders []order.Order) basket {
	quoted := basket{cart: c, orders: orders}
	for _, o := range orders {
		quoted.total += b.Quote(o)
	}
	return quoted
}
