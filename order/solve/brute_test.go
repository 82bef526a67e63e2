package solve_test

import (
	"maps"
	"math/bits"
	"slices"
	"strings"

	"github.com/fairtable/fairtable/internal/ordering/ordertest"
	"github.com/fairtable/fairtable/order"
	"github.com/fairtable/fairtable/order/judge"
)

// A haul is all that matters about some orders, beside their price.
type haul struct {
	foods           [4]int // at most 4 of each, since nobody can eat more
	offers, coupons uint   // as bits
}

func (h haul) plus(other haul) haul {
	for i, n := range other.foods {
		h.foods[i] = min(h.foods[i]+n, 4)
	}
	return haul{h.foods, h.offers | other.offers, h.coupons | other.coupons}
}

type priced map[haul]order.Fen

func (p priced) offer(h haul, price order.Fen) {
	if old, known := p[h]; !known || price < old {
		p[h] = price
	}
}

// everyPurchase combines orders every way. Food past most, and a purchase of
// too many different offers, are of no use and are not kept.
func everyPurchase(m *order.Menu, t *order.Task, most [4]int) priced {
	keep := func(p priced, h haul, price order.Fen) {
		for i := range h.foods {
			h.foods[i] = min(h.foods[i], most[i])
		}
		if t.MaxItems == nil || bits.OnesCount(h.offers) <= *t.MaxItems {
			p.offer(h, price)
		}
	}
	singles := priced{}
	for h, price := range everyOrder(m, t) {
		keep(singles, h, price)
	}
	all := maps.Clone(singles)
	for range t.OrderLimit() - 1 {
		for before, paid := range maps.Clone(all) {
			for h, price := range singles {
				if before.coupons&h.coupons == 0 {
					keep(all, before.plus(h), paid+price)
				}
			}
		}
	}
	return all
}

// tryEverything prices every purchase, and has the judge pass every plate. It
// returns nil if nothing fits.
func tryEverything(m *order.Menu, t *order.Task) (cheapest *order.Fen) {
	demands := everyDemand(m, t)
	var most [4]int
	for _, demand := range demands {
		for i, n := range demand {
			most[i] = max(most[i], n)
		}
	}
	for h, price := range everyPurchase(m, t, most) {
		feeds := slices.ContainsFunc(demands, func(d [4]int) bool {
			return d[0] <= h.foods[0] && d[1] <= h.foods[1] && d[2] <= h.foods[2] && d[3] <= h.foods[3]
		})
		if feeds && (t.Budget == nil || price <= *t.Budget) && (cheapest == nil || price < *cheapest) {
			cheapest = &price
		}
	}
	return cheapest
}

type filled struct {
	offer  order.Offer
	extras order.Fen
	haul
}

func everyUnit(m *order.Menu, t *order.Task) []filled {
	var all []filled
	for i, o := range m.Offers {
		units := []filled{{offer: o}}
		if t.MaxItems != nil {
			units[0].offers = 1 << i
		}
		for _, r := range o.Rounds {
			var next []filled
			for _, u := range units {
				eachBag(len(r.Choices), r.Fewest(), r.Pick, func(bag []int) {
					u := u
					for at, i := range bag {
						if c := r.Choices[i]; c.Max > 0 && at >= c.Max && bag[at-c.Max] == i {
							return
						}
						u.extras += r.Choices[i].Extra
						u.foods[r.Choices[i].Food[1]-'0']++
					}
					next = append(next, u)
				})
			}
			units = next
		}
		all = append(all, units...)
	}
	return all
}

func everyOrder(m *order.Menu, t *order.Task) priced {
	units, orders := everyUnit(m, t), priced{}
	cards := []order.Card{{ID: "none"}, {Fee: m.Terms.CardFee}, m.Terms.Cards[0]}
	eachBag(len(units), 1, ordertest.TinyUnits, func(bag []int) {
		for i, c := range append([]order.Coupon{{}}, m.Coupons...) {
			if i > 0 && (t.NoCoupons || c.Scenes != nil && t.Scene != c.Scenes[0]) {
				continue
			}
			var h haul
			if c.Group != "" {
				h.coupons = 1
			} else if i > 0 {
				h.coupons = 1 << i
			}
			for _, u := range bag {
				h = h.plus(units[u].haul)
			}
			for _, card := range cards {
				if goods, ok := goodsOf(units, bag, c, card.ID); ok {
					orders.offer(h, goods+card.Fee+m.Terms.OrderFee+m.Terms.SceneFees[t.Scene])
				}
			}
		}
	})
	return orders
}

func goodsOf(units []filled, bag []int, c order.Coupon, card string) (goods order.Fen, ok bool) {
	unspent := c.Kind == order.PriceCoupon
	for _, i := range bag {
		switch o := &units[i].offer; {
		case unspent && o.Code == c.Offer:
			goods, unspent = goods+*c.Price, false
		case o.CouponOnly:
			return 0, false
		case o.CardPrice != nil && o.CardID == card:
			goods += *o.CardPrice
		default:
			goods += o.Price
		}
		goods += units[i].extras
	}
	if c.Kind == order.ThresholdCoupon {
		return goods - *c.Off, goods >= *c.Min
	}
	return goods, !unspent
}

func everyDemand(m *order.Menu, t *order.Task) [][4]int {
	demands := [][4]int{{}}
	for _, d := range t.Diners {
		j, _ := judge.New(m, &order.Task{Diners: []order.Diner{d}})
		var next [][4]int
		eachBag(len(m.Foods), 1, d.PieceLimit(), func(bag []int) {
			plate := order.Plate{Diner: d.Name}
			for _, food := range bag {
				plate.Foods = append(plate.Foods, m.Foods[food].Code)
			}
			if slices.ContainsFunc(j.Check(&order.Plan{Plates: []order.Plate{plate}}).Violations, func(v judge.Violation) bool {
				return strings.HasPrefix(v.Evidence.Path, "plates[")
			}) {
				return
			}
			for _, demand := range demands {
				for _, food := range bag {
					demand[food]++
				}
				if !slices.Contains(next, demand) {
					next = append(next, demand)
				}
			}
		})
		demands = next
	}
	return demands
}

// eachBag visits every sorted list of least to most numbers below n.
func eachBag(n, least, most int, visit func([]int)) {
	var grow func(bag []int, from int)
	grow = func(bag []int, from int) {
		if len(bag) >= least {
			visit(bag)
		}
		for i := from; i < n && len(bag) < most; i++ {
			grow(append(bag, i), i)
		}
	}
	grow(make([]int, 0, most), 0)
}
