// Package till is the shop's prices as the solver and the agents understand
// them. The judge must not import it: it prices everything its own way, so
// that a mistake here cannot hide itself.
package till

import (
	"cmp"
	"slices"

	"github.com/fairtable/fairtable/order"
)

// A Till prices orders for one task on one menu.
type Till struct {
	OrderFee order.Fen            // of each order, the scene's fee included
	CardFees map[string]order.Fen // by card id; "" is the default card
	// Coupons are those that the task can use. One for the delivery fee is given as
	// the threshold coupon that it amounts to, and all but price coupons have a Min.
	Coupons []order.Coupon

	offers map[string]*order.Offer
}

// New returns the till for a valid menu and task.
func New(m *order.Menu, t *order.Task) *Till {
	scene := cmp.Or(t.Scene, order.DineIn)
	till := &Till{
		OrderFee: m.Terms.OrderFee + m.Terms.SceneFees[scene],
		CardFees: map[string]order.Fen{"": m.Terms.CardFee},
		offers:   make(map[string]*order.Offer, len(m.Offers)),
	}
	for _, card := range m.Terms.Cards {
		till.CardFees[card.ID] = card.Fee
	}
	if t.HasCard {
		for id := range till.CardFees {
			till.CardFees[id] = 0
		}
	}
	for i, o := range m.Offers {
		till.offers[o.Code] = &m.Offers[i]
	}
	for _, c := range m.Coupons {
		here := (len(c.Scenes) == 0 || slices.Contains(c.Scenes, scene)) && (c.Kind != order.DeliveryFeeCoupon || scene == order.Delivery)
		if !t.NoCoupons && here && open(c.Window, cmp.Or(t.At, m.AsOf)) {
			till.Coupons = append(till.Coupons, plain(c, m.Terms.SceneFees[order.Delivery]))
		}
	}
	return till
}

// plain gives a coupon the form that [Till.Coupons] promises.
func plain(c order.Coupon, deliveryFee order.Fen) order.Coupon {
	if c.Kind != order.PriceCoupon {
		c.Min = cmp.Or(c.Min, new(order.Fen))
	}
	if c.Kind == order.DeliveryFeeCoupon {
		c.Kind, c.Off, c.MaxOff = order.ThresholdCoupon, new(min(deliveryFee, *cmp.Or(c.MaxOff, &deliveryFee))), nil
	}
	return c
}

// Saving is what one of a till's threshold or percent coupons takes off goods
// that reach its Min.
func Saving(c order.Coupon, goods order.Fen) order.Fen {
	if c.Kind == order.ThresholdCoupon {
		return *c.Off
	}
	share := goods * order.Fen(*c.Percent) / 100
	return min(share, *cmp.Or(c.MaxOff, &share))
}

// open reports whether a coupon's window, if it has one, is known to hold a moment.
func open(w *order.Window, at order.Moment) bool {
	if w == nil {
		return true
	}
	now := at.Time()
	if at.IsZero() || now.Before(w.From.Time()) || !w.Until.IsZero() && now.After(w.Until.Time()) {
		return false
	}
	const day = 24 * 60
	minute := now.Hour()*60 + now.Minute()
	covers := func(h order.Hours) bool { return (minute-h.From+day)%day <= (h.Until-h.From+day)%day }
	return (len(w.Weekdays) == 0 || slices.Contains(w.Weekdays, order.Weekday(now.Weekday()))) &&
		(len(w.Hours) == 0 || slices.ContainsFunc(w.Hours, covers))
}

// Total is what some orders cost. They must keep the rules of the shop.
func (t *Till) Total(orders []order.Order) order.Fen {
	var total order.Fen
	for _, o := range orders {
		total += t.Price(o)
	}
	return total
}

// Price is what one order costs, fees included. It must keep the rules of the shop.
func (t *Till) Price(o order.Order) order.Fen {
	fees := t.OrderFee
	if o.Card {
		fees += t.CardFees[o.CardID]
	}
	price := fees
	for _, line := range o.Lines {
		offer := t.offers[line.Offer]
		price += order.Fen(line.Qty) * (base(offer, o) + extras(offer, line.Picks))
	}
	i := slices.IndexFunc(t.Coupons, func(c order.Coupon) bool { return c.ID == o.Coupon })
	switch {
	case i < 0:
		return price
	case t.Coupons[i].Kind != order.PriceCoupon:
		return price - Saving(t.Coupons[i], price-fees)
	}
	return price - base(t.offers[t.Coupons[i].Offer], o) + *t.Coupons[i].Price
}

// base is what one unit costs in an order, before extras and coupons.
func base(offer *order.Offer, in order.Order) order.Fen {
	if in.Card && offer.CardPrice != nil && offer.CardID == in.CardID {
		return *offer.CardPrice
	}
	return offer.Price
}

func extras(offer *order.Offer, picks [][]string) order.Fen {
	var sum order.Fen
	for r, round := range offer.Rounds {
		for _, choice := range round.Choices {
			for _, food := range picks[r] {
				if food == choice.Food {
					sum += choice.Extra
				}
			}
		}
	}
	return sum
}
