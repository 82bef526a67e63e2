package solver

import (
	"slices"

	"github.com/fairtable/fairtable/internal/ordering/diet"
	"github.com/fairtable/fairtable/order"
)

// A purchase is one unit with its rounds filled.
type purchase struct {
	unit
	picks [][]string
}

// planOf turns whole counts of the variables into orders and plates.
func (s *search) planOf(counts []int) *order.Plan {
	plan := &order.Plan{Format: order.PlanFormat}
	spare := make([]int, len(s.menu.Foods))
	for _, p := range s.pools {
		bought := p.purchases(counts)
		for _, b := range bought {
			for _, code := range slices.Concat(b.picks...) {
				spare[s.foodAt[code]]++
			}
		}
		plan.Orders = append(plan.Orders, p.orders(bought)...)
	}
	plan.Plates, plan.Total = s.platesOf(counts, spare), new(s.till.Total(plan.Orders))
	return plan
}

// purchases deals each slot's picks round its units like cards, which keeps
// every unit within the limits that their sum keeps.
func (p *pool) purchases(counts []int) []purchase {
	var bought []purchase
	hands := map[*slot][]*[]string{}
	for _, u := range p.units {
		for range counts[u.variable] {
			picks := make([][]string, len(u.slots))
			for r, round := range u.offer.Rounds {
				if picks[r] = []string{}; u.slots[r] == nil {
					picks[r] = slices.Repeat([]string{round.Choices[0].Food}, round.Pick)
				} else {
					hands[u.slots[r]] = append(hands[u.slots[r]], &picks[r])
				}
			}
			bought = append(bought, purchase{u, picks})
		}
	}
	for _, s := range p.slots {
		dealt := 0
		for i, pick := range s.picks {
			for range counts[pick] {
				hand := hands[s][dealt%len(hands[s])]
				*hand, dealt = append(*hand, s.round.Choices[i].Food), dealt+1
			}
		}
	}
	return bought
}

// orders puts a pool's purchases in as few orders as its coupons and cards allow.
func (p *pool) orders(bought []purchase) []order.Order {
	var orders []order.Order
	var coupons int
	var cards []string
	for _, b := range bought {
		at := 0
		switch {
		case b.coupon != nil:
			at, coupons = coupons, coupons+1
		case b.carded:
			if at = slices.Index(cards, b.offer.CardID); at < 0 {
				at, cards = len(cards), append(cards, b.offer.CardID)
			}
		}
		if at == len(orders) {
			orders = append(orders, order.Order{})
		}
		o := &orders[at]
		o.Add(b.offer.Code, b.picks)
		switch {
		case b.coupon != nil:
			o.Coupon = b.coupon.ID
		case b.carded:
			o.Card, o.CardID = true, b.offer.CardID
		}
		if p.coupon != nil {
			o.Coupon = p.coupon.ID
		}
	}
	return orders
}

// platesOf seats the chosen plates, and shares out whatever else was bought.
func (s *search) platesOf(counts, bought []int) []order.Plate {
	n := len(s.task.Diners)
	foods, diets, seated := make([][]int, n), make([]diet.Diet, n), map[int]int{} // seated is by a group's first diner
	for _, c := range s.columns {
		for range counts[c.variable] {
			diner := c.group.diners[seated[c.group.diners[0]]]
			foods[diner], diets[diner] = c.plate, c.group.diet
			seated[c.group.diners[0]]++
			for _, food := range c.plate {
				bought[food]--
			}
		}
	}
	var spare []int
	for food, left := range bought {
		spare = append(spare, slices.Repeat([]int{food}, left)...)
	}
	diet.ShareOut(spare, foods, diets)
	plates := make([]order.Plate, n)
	for i, d := range s.task.Diners {
		plates[i].Diner = d.Name
		for _, food := range slices.Sorted(slices.Values(foods[i])) {
			plates[i].Foods = append(plates[i].Foods, s.menu.Foods[food].Code)
		}
	}
	return plates
}
