package agents

import (
	"cmp"
	"slices"

	"github.com/fairtable/fairtable/order"
)

// A unit is a deal in a cart. Picks that nobody has made yet stay open, for a
// later diner to make.
type unit struct {
	deal
	picks []pick
}

// A pick fills one place in a round, for one diner.
type pick struct{ round, choice, diner int }

const nobody = -1

// taken counts a round's picks, and those of one choice in it.
func (u unit) taken(round, choice int) (all, same int) {
	for _, p := range u.picks {
		if p.round == round {
			all++
			if p.choice == choice {
				same++
			}
		}
	}
	return all, same
}

func (u unit) allows(round, choice int) bool {
	r := u.offer.Rounds[round]
	all, same := u.taken(round, choice)
	return all < r.Pick && same < cmp.Or(r.Choices[choice].Max, r.Pick)
}

func (u unit) with(p pick) unit {
	u.picks = append(slices.Clip(u.picks), p)
	return u
}

func (u unit) choice(p pick) order.Choice { return u.offer.Rounds[p.round].Choices[p.choice] }

// openPlaces counts the picks that must still be made.
func (u unit) openPlaces() int {
	open := 0
	for round, r := range u.offer.Rounds {
		all, _ := u.taken(round, 0)
		open += max(r.Fewest()-all, 0)
	}
	return open
}

// closed makes the remaining picks as cheaply as it can.
func (u unit) closed() unit {
	for round, r := range u.offer.Rounds {
		for all, _ := u.taken(round, 0); all < r.Fewest(); all++ {
			best := -1
			for i, c := range r.Choices {
				if (best < 0 || c.Extra < r.Choices[best].Extra) && u.allows(round, i) {
					best = i
				}
			}
			u = u.with(pick{round, best, nobody})
		}
	}
	return u
}

// cost is the unit's price once it is closed.
func (u unit) cost() order.Fen {
	cost := u.price
	for _, p := range u.closed().picks {
		cost += u.choice(p).Extra
	}
	return cost
}

// addTo closes the unit and puts it in an order.
func (u unit) addTo(o *order.Order) {
	picks := slices.Repeat([][]string{{}}, len(u.offer.Rounds))
	for _, p := range u.closed().picks {
		picks[p.round] = append(picks[p.round], u.choice(p).Food)
	}
	for _, foods := range picks {
		slices.Sort(foods)
	}
	o.Add(u.offer.Code, picks)
}

// A cart is never changed in place, so carts can share units.
type cart []unit

// with puts a unit at an index, or at the end for len(c).
func (c cart) with(at int, u unit) cart {
	return slices.Concat(c[:at], cart{u}, c[min(at+1, len(c)):])
}

// without takes back the picks that pass a test, and the units left with none.
func (c cart) without(drop func(unit, pick) bool) cart {
	var rest cart
	for _, u := range c {
		if u.picks = slices.DeleteFunc(slices.Clone(u.picks), func(p pick) bool { return drop(u, p) }); len(u.picks) > 0 {
			rest = append(rest, u)
		}
	}
	return rest
}

func (c cart) coupons() int {
	n := 0
	for _, u := range c {
		if u.coupon != nil {
			n++
		}
	}
	return n
}

// spends reports whether the cart uses a coupon, or another of its group.
func (c cart) spends(coupon *order.Coupon) bool {
	return slices.ContainsFunc(c, func(u unit) bool {
		return u.coupon == coupon || u.coupon != nil && coupon.Group != "" && u.coupon.Group == coupon.Group
	})
}

// cost is the price of the units, and of an order for each coupon.
func (s *shop) cost(c cart) order.Fen {
	cost := s.orderFee * order.Fen(max(c.coupons(), 1))
	for _, u := range c {
		cost += u.cost()
	}
	return cost
}

func (s *shop) plate(c cart, diner int) []int {
	var plate []int
	for _, u := range c {
		for _, p := range u.picks {
			if p.diner == diner {
				plate = append(plate, s.foodAt[u.choice(p).Food])
			}
		}
	}
	slices.Sort(plate)
	return plate
}

// admits reports whether the task's limits leave room for a deal, and what the
// order that it needs would add.
func (s *shop) admits(c cart, d deal) (fee order.Fen, ok bool) {
	if limit := s.Task.MaxItems; limit != nil {
		items := map[*order.Offer]bool{d.offer: true}
		for _, u := range c {
			items[u.offer] = true
		}
		if len(items) > *limit {
			return 0, false
		}
	}
	if d.coupon == nil {
		return 0, true
	}
	used := c.coupons()
	return s.orderFee * order.Fen(min(used, 1)), used < s.Task.OrderLimit() && !c.spends(d.coupon)
}
