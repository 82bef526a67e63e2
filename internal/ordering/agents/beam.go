package agents

import (
	"cmp"
	"context"
	"slices"

	"github.com/fairtable/fairtable/order"
)

const (
	// The beam narrows as the table grows, so that its width times the diners stays near beamBudget.
	beamBudget, narrowest, widest = 96, 3, 24
	// maxRepairs is how often one cart may put a food back.
	maxRepairs = 2
)

// A searcher runs beam searches with one set of deals.
type searcher struct {
	*shop
	ctx   context.Context
	deals []deal
	width int
	// What an open minimum is expected to cost, and an open pick to be worth.
	lackPrice, openWorth float64
	offered              map[string][]serving // by plateKey, for the diner being fed
}

// A state is a cart in the beam. Its last change is applied only if it survives.
type state struct {
	cart    cart
	at      int // where last goes; -1 once it is in
	last    unit
	plate   []int // of the diner being fed
	cost    order.Fen
	open    int // picks that nobody has made yet
	repairs int
	rank    float64 // its likely cost in the end
}

func newSearcher(ctx context.Context, s *shop, card *string) *searcher {
	b := &searcher{shop: s, ctx: ctx, deals: s.deals(card), width: min(max(beamBudget/len(s.diets), narrowest), widest), offered: map[string][]serving{}}
	if len(b.deals) > 0 {
		cheap := float64(b.deals[len(b.deals)/4].price) // the lower quartile
		b.lackPrice, b.openWorth = 0.7*cheap, 0.25*cheap
	}
	return b
}

func (b *searcher) stateOf(c cart, diner int) state {
	st := state{cart: c, at: -1, plate: b.plate(c, diner), cost: b.cost(c)}
	for _, u := range c {
		st.open += u.openPlaces()
	}
	return st
}

// feed returns the best carts in which the diner's plate is complete, grown
// from the given ones. Open picks count for something if others come after.
func (b *searcher) feed(carts []cart, diner int, othersFollow bool) []cart {
	var beam, fed []state
	clear(b.offered)
	for _, c := range carts {
		beam = append(beam, b.stateOf(c, diner))
	}
	for len(beam) > 0 && b.ctx.Err() == nil {
		var next []state
		for _, st := range beam {
			for _, child := range b.children(st, diner) {
				b.Candidates++
				shortfall := b.diets[diner].Shortfall(child.plate)
				child.rank = float64(child.cost) + float64(b.lackPrice*shortfall)
				if othersFollow {
					child.rank -= float64(b.openWorth * float64(child.open))
				}
				if shortfall == 0 {
					fed = append(fed, child)
				} else {
					next = append(next, child)
				}
			}
		}
		if fed = b.best(fed); len(fed) == b.width {
			next = slices.DeleteFunc(next, func(st state) bool { return st.rank > fed[b.width-1].rank })
		}
		beam = b.best(next)
	}
	carts = nil
	for _, st := range fed {
		carts = append(carts, st.cart)
	}
	return carts
}

// best keeps a beam's width of states that differ in plate or price.
func (b *searcher) best(states []state) []state {
	ranking := make([]int, len(states))
	for i := range ranking {
		ranking[i] = i
	}
	slices.SortFunc(ranking, func(i, j int) int { return cmp.Or(cmp.Compare(states[i].rank, states[j].rank), i-j) })
	var kept []state
	for _, i := range ranking {
		st := states[i]
		if len(kept) == b.width {
			break
		}
		st.plate = slices.Sorted(slices.Values(st.plate))
		if slices.ContainsFunc(kept, func(k state) bool { return k.cost == st.cost && k.open == st.open && slices.Equal(k.plate, st.plate) }) {
			continue
		}
		if st.at >= 0 {
			st.cart, st.at = st.cart.with(st.at, st.last), -1
		}
		kept = append(kept, st)
	}
	return kept
}

// children lists the ways to go on: from a unit in the cart or a new one. A
// dead end is repaired instead, by putting one food back.
func (b *searcher) children(st state, diner int) []state {
	var children []state
	add := func(at int, s serving, cost order.Fen, open int) {
		children = append(children, state{st.cart, at, s.unit, s.plate, cost + s.cost(), open + s.openPlaces(), st.repairs, 0})
	}
	for i, u := range st.cart {
		for _, s := range b.servings(serving{u, st.plate}, diner) {
			add(i, s, st.cost-u.cost(), st.open-u.openPlaces())
		}
	}
	for _, s := range b.newServings(st.plate, diner) {
		if fee, ok := b.admits(st.cart, s.deal); ok {
			add(len(st.cart), s, st.cost+fee, st.open)
		}
	}
	if len(children) > 0 || st.repairs == maxRepairs {
		return children
	}
	for _, food := range st.plate {
		repaired := b.stateOf(st.cart.without(func(u unit, p pick) bool { return p.diner == diner && b.foodAt[u.choice(p).Food] == food }), diner)
		repaired.repairs = st.repairs + 1
		children = append(children, repaired)
	}
	return children
}

func (b *searcher) newServings(plate []int, diner int) []serving {
	key := plateKey(diner, plate)
	all, known := b.offered[key]
	if !known {
		for _, d := range b.deals {
			b.open(d.offer)
			all = append(all, b.servings(serving{unit{deal: d}, plate}, diner)...)
		}
		b.offered[key] = all
	}
	return all
}

// servings starts from each of a unit's few best picks, and goes on greedily.
func (b *searcher) servings(from serving, diner int) []serving {
	const starts = 4
	options := b.helpings(from, diner)
	var all []serving
	for _, h := range options[:min(len(options), starts)] {
		all = append(all, b.serve(from.take(h), diner))
	}
	return all
}
