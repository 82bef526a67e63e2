package solver

import (
	"cmp"
	"math"
	"slices"

	"github.com/fairtable/fairtable/internal/lp"
	"github.com/fairtable/fairtable/internal/ordering/till"
	"github.com/fairtable/fairtable/order"
)

// goodsScale brings sums of money near the other rows' size. A power of two
// keeps them exact.
const goodsScale = 1.0 / 1024

// A pool is goods that are bought on the same terms.
type pool struct {
	coupon *order.Coupon // a threshold or percent coupon, or nil for the general pool
	used   int           // switch, if it has a coupon
	cards  []card
	units  []unit
	slots  []*slot
	slotOf []*slot   // by kind of round
	goods  []lp.Term // if it has a coupon
	row    int       // goods less the threshold
	sums   []*choice // worth branching on while the threshold costs something to reach
	rebate *choice   // what a percent coupon takes off, in fen
}

// A card is the switch for buying one in a pool.
type card struct {
	id     string
	bought int
}

// A unit variable counts one offer, bought one way.
type unit struct {
	variable int
	offer    *order.Offer
	at       int // the offer's place in the menu
	carded   bool
	coupon   *order.Coupon // a price coupon
	slots    []*slot       // by round; nil where there is nothing to choose
}

// A slot stands for all the rounds in a pool that have the same choices. Most
// sets share their sides and drinks, so this saves most of the rows.
type slot struct {
	round order.Round
	users []lp.Term // unit variables, with how many such rounds each has
	picks []int     // a variable for each choice
}

// fill gives a pool its variables, rows and gates.
func (m *model) fill(p *pool) {
	if p.coupon != nil {
		p.used = m.variable(m.till.OrderFee-till.Saving(*p.coupon, 0), 1)
	}
	p.slotOf, p.units = make([]*slot, len(m.rounds.kinds)), make([]unit, 0, len(m.menu.Offers)*5/4+len(m.till.Coupons))
	for i := range m.menu.Offers {
		m.addOffer(p, i)
	}
	for _, s := range p.slots {
		m.addPicks(p, s)
	}
	units := p.variables(func(unit) bool { return true })
	if p.coupon != nil {
		behind := append(p.cardSwitches(), units...)
		for _, s := range p.slots {
			behind = append(behind, s.picks...)
		}
		m.gates = append(m.gates, gate{p.used, 1, behind})
	}
	for _, c := range p.cards {
		priced := func(carded bool) []int {
			return p.variables(func(u unit) bool {
				return u.offer.CardPrice != nil && u.offer.CardID == c.id && u.coupon == nil && u.carded == carded
			})
		}
		// With the card its offers have its prices, which are never higher; without, their own.
		m.gates = append(m.gates, gate{c.bought, 1, priced(true)}, gate{c.bought, 0, priced(false)})
	}
	if p.coupon == nil {
		return
	}
	// Goods move in steps, so a threshold between two is as good as the higher.
	least := (*p.coupon.Min + m.priceStep - 1) / m.priceStep * m.priceStep
	p.row = m.atLeastZero(append(p.goods, lp.Term{Index: p.used, Value: -float64(least) * goodsScale}))
	if least == 0 { // even so, its order may not be empty
		m.atLeastZero(append(sumOf(units), lp.Term{Index: p.used, Value: -1}))
	}
	if len(p.cards) > 1 { // it is one order, which buys one card
		m.lp.AddRow(sumOf(p.cardSwitches()), 0, 1)
	}
	if p.coupon.Kind == order.PercentCoupon {
		m.addRebate(p)
	}
}

// addRebate lets a pool take off any whole number of fen up to its coupon's
// share. It has no noise, since it counts thousands.
func (m *model) addRebate(p *pool) {
	const shrink = 1.0 / 16 // as goodsScale does, for the percentage
	rebate := m.lp.AddVariable(-1, 0, float64(till.Saving(*p.coupon, m.goods)))
	terms := append(times(p.goods, *p.coupon.Percent), lp.Term{Index: rebate, Value: -100 * goodsScale})
	for i := range terms {
		terms[i].Value *= shrink
	}
	m.atLeastZero(terms)
	p.rebate, m.gates = single(rebate), append(m.gates, gate{p.used, 1, []int{rebate}})
}

// addOffer adds each way in which a pool can buy an offer. An order takes one
// coupon, so price coupons are for the general pool only.
func (m *model) addOffer(p *pool, at int) {
	o := &m.menu.Offers[at]
	if !o.CouponOnly {
		m.addUnit(p, unit{offer: o, at: at}, o.Price, m.units)
	}
	if !o.CouponOnly && o.CardPrice != nil {
		m.addUnit(p, unit{offer: o, at: at, carded: true}, *o.CardPrice, m.units)
		if !slices.ContainsFunc(p.cards, func(c card) bool { return c.id == o.CardID }) {
			p.cards = append(p.cards, card{o.CardID, m.variable(m.till.CardFees[o.CardID], 1)})
		}
	}
	for i := range m.till.Coupons {
		if c := &m.till.Coupons[i]; p.coupon == nil && c.Kind == order.PriceCoupon && c.Offer == o.Code {
			m.addUnit(p, unit{offer: o, at: at, coupon: c}, *c.Price, 1)
		}
	}
}

func (m *model) addUnit(p *pool, u unit, price order.Fen, most int) {
	for _, r := range u.offer.Rounds {
		if r.Fixed() {
			price += order.Fen(r.Pick) * r.Choices[0].Extra
		}
	}
	u.variable = m.goodsVariable(p, price, most)
	u.slots = make([]*slot, len(u.offer.Rounds))
	for i, r := range u.offer.Rounds {
		if r.Fixed() {
			food := m.foodAt[r.Choices[0].Food]
			m.supply[food] = addTerm(m.supply[food], u.variable, r.Pick)
		} else {
			s := m.slotFor(p, m.rounds.kindOf[u.at][i])
			u.slots[i], s.users = s, addTerm(s.users, u.variable, 1)
		}
	}
	p.units = append(p.units, u)
}

func (m *model) goodsVariable(p *pool, price order.Fen, most int) int {
	variable := m.variable(price, most)
	if price != 0 && p.coupon != nil {
		p.goods = append(p.goods, lp.Term{Index: variable, Value: float64(price) * goodsScale})
	}
	return variable
}

func (m *model) slotFor(p *pool, kind int) *slot {
	if p.slotOf[kind] == nil {
		p.slotOf[kind] = &slot{round: m.rounds.kinds[kind]}
		p.slots = append(p.slots, p.slotOf[kind])
	}
	return p.slotOf[kind]
}

// addPicks ties a slot's picks to the units that have it.
func (m *model) addPicks(p *pool, s *slot) {
	r := s.round
	most := m.units * r.Pick * int(slices.MaxFunc(s.users, func(a, b lp.Term) int { return cmp.Compare(a.Value, b.Value) }).Value)
	for _, choice := range r.Choices {
		pick, food := m.goodsVariable(p, choice.Extra, most), m.foodAt[choice.Food]
		s.picks, m.supply[food] = append(s.picks, pick), addTerm(m.supply[food], pick, 1)
		if isLimited(choice, r) {
			m.atLeastZero(append(times(s.users, choice.Max), lp.Term{Index: pick, Value: -1}))
		}
	}
	room := append(times(s.users, r.Pick), times(sumOf(s.picks), -1)...)
	if r.Fewest() == r.Pick {
		m.goodsRows = append(m.goodsRows, m.lp.AddRow(room, 0, 0))
		return
	}
	m.goodsRows = append(m.goodsRows, m.atLeastZero(room))
	if r.Fewest() > 0 {
		m.atLeastZero(append(times(s.users, -r.Fewest()), sumOf(s.picks)...))
	}
}

func (p *pool) variables(keep func(unit) bool) []int {
	var variables []int
	for _, u := range p.units {
		if keep(u) {
			variables = append(variables, u.variable)
		}
	}
	return variables
}

// roundedGoods adds up the goods in whole coins, each price rounded by itself.
// Prices lie near round figures, so this sum decides how closely a threshold
// can be met.
func (p *pool) roundedGoods(coin order.Fen) []lp.Term {
	var terms []lp.Term
	for _, t := range p.goods {
		if coins := math.Round(t.Value / goodsScale / float64(coin)); coins != 0 {
			terms = append(terms, lp.Term{Index: t.Index, Value: coins})
		}
	}
	return terms
}

// oddChange adds up, in steps, what [pool.roundedGoods] leaves out.
func (p *pool) oddChange(coin, step order.Fen) []lp.Term {
	var terms []lp.Term
	for _, t := range p.goods {
		price := t.Value / goodsScale
		if odd := order.Fen(price) - coin*order.Fen(math.Round(price/float64(coin))); odd != 0 {
			terms = append(terms, lp.Term{Index: t.Index, Value: float64(odd / gcd(step, coin))})
		}
	}
	return terms
}

func (p *pool) cardSwitches() []int {
	var switches []int
	for _, c := range p.cards {
		switches = append(switches, c.bought)
	}
	return switches
}

func sumOf(variables []int) []lp.Term {
	terms := make([]lp.Term, len(variables))
	for i, v := range variables {
		terms[i] = lp.Term{Index: v, Value: 1}
	}
	return terms
}

func times(terms []lp.Term, factor int) []lp.Term {
	scaled := slices.Clone(terms)
	for i := range scaled {
		scaled[i].Value *= float64(factor)
	}
	return scaled
}

// addTerm adds n to an index's coefficient, which is the last term if it has one.
func addTerm(terms []lp.Term, index, n int) []lp.Term {
	if last := len(terms) - 1; last >= 0 && terms[last].Index == index {
		terms[last].Value += float64(n)
		return terms
	}
	return append(terms, lp.Term{Index: index, Value: float64(n)})
}
