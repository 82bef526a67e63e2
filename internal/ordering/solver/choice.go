package solver

import (
	"math"
	"slices"

	"github.com/fairtable/fairtable/internal/lp"
)

// A choice is a count that is a whole number in every plan, and so can be
// branched on: a variable, a sum of them, or how much of a food a group eats.
type choice struct {
	terms []lp.Term // nil if it is what group eats of food
	group *group
	food  int

	row     int        // while it has one; else -1
	visit   int        // the last visit to a node that limits it
	history [2]average // gain for each unit of change: down, then up
}

type average struct {
	sum float64
	n   int
}

// branching is the search's choices, and its state at the current node.
type branching struct {
	// Totals say what is bought, and move the bound. Placings say only in which
	// pool, and picks how rounds are filled, so each waits for the one before.
	totals, placings, picks []*choice
	rebates                 []*choice // last of all, since each is worth under a fen
	eaten                   map[meal]*choice
	rowed                   []*choice  // those that have a row
	overall                 [2]average // the history of all choices together

	visit    int // counts the nodes entered
	narrowed []bounds
}

type meal struct {
	group *group
	food  int
}

func newChoice(terms []lp.Term) *choice { return &choice{terms: terms, row: -1} }

func single(variable int) *choice { return newChoice(sumOf([]int{variable})) }

// listChoices lists the coarse choices. Any whole count is safe to branch on, so
// which are listed matters only for speed.
func (s *search) listChoices() {
	s.eaten = map[meal]*choice{}
	total := func(terms []lp.Term) {
		if len(terms) > 0 && !slices.ContainsFunc(s.totals, func(c *choice) bool { return slices.Equal(c.terms, terms) }) {
			s.totals = append(s.totals, newChoice(terms))
		}
	}
	units := func(keep func(unit) bool) { total(sumOf(s.unitVariables(keep))) }
	total(sumOf([]int{s.orders}))
	units(func(unit) bool { return true })
	units(func(u unit) bool { return u.carded })
	units(func(u unit) bool { return len(u.slots) == 1 })
	for kind := range s.rounds.kinds {
		var users []lp.Term
		for _, p := range s.pools {
			if sl := p.slotOf[kind]; sl != nil {
				users = append(users, sl.users...)
			}
		}
		total(users)
	}
	// The other pools have the general pool's units in the same order, less those of price coupons.
	next := 0
	for _, u := range s.pools[0].units {
		variables := []int{u.variable}
		if u.coupon == nil {
			for _, p := range s.pools[1:] {
				variables = append(variables, p.units[next].variable)
			}
			next++
		}
		total(sumOf(variables))
	}
	for _, seats := range s.seats {
		s.totals = append(s.totals, single(seats))
	}
	for _, p := range s.pools[1:] {
		for _, terms := range [][]lp.Term{p.roundedGoods(50), p.roundedGoods(100), p.oddChange(50, s.priceStep), sumOf(p.variables(func(unit) bool { return true }))} {
			p.sums = append(p.sums, newChoice(terms))
		}
		if p.rebate != nil {
			s.rebates = append(s.rebates, p.rebate)
		}
	}
}

// listDetails lists the finer choices, which most searches end without needing.
func (s *search) listDetails() {
	for _, p := range s.pools {
		for _, u := range p.units {
			s.placings = append(s.placings, single(u.variable))
		}
		for _, sl := range p.slots {
			for _, pick := range sl.picks {
				s.picks = append(s.picks, single(pick))
			}
		}
	}
}

// variableOf returns the variable that holds a choice's count, first giving it
// a row if it needs one.
func (s *search) variableOf(c *choice) int {
	if len(c.terms) == 1 && c.terms[0].Value == 1 {
		return c.terms[0].Index
	}
	if c.row < 0 {
		s.giveRow(c)
	}
	return s.lp.Slack(c.row)
}

// giveRow takes a row from a choice that has no use for it here, or adds one.
func (s *search) giveRow(c *choice) {
	terms, most := s.termsOf(c), 1.0
	for _, t := range c.terms {
		most = max(most, math.Abs(t.Value)*float64(s.pieces)+1)
	}
	if c.group != nil {
		most += float64(len(c.group.diners) * c.group.diet.Pieces)
	}
	idle := slices.IndexFunc(s.rowed, func(old *choice) bool { return old.visit != s.visit && s.lp.Basic(s.lp.Slack(old.row)) })
	if idle < 0 {
		c.row, s.rowed = s.lp.AddRow(terms, -most, most), append(s.rowed, c)
		return
	}
	old := s.rowed[idle]
	c.row, old.row, s.rowed[idle] = old.row, -1, c
	s.lp.SetRow(c.row, s.termsOf(old), terms)
	s.lp.SetBounds(s.lp.Slack(c.row), -most, most)
}

// termsOf is a choice's row, with the plates that are known now.
func (s *search) termsOf(c *choice) []lp.Term {
	if c.group == nil {
		return c.terms
	}
	var terms []lp.Term
	for _, col := range s.columns {
		if n := col.count(c); n > 0 {
			terms = append(terms, lp.Term{Index: col.variable, Value: float64(n)})
		}
	}
	s.meter.add(4 * len(s.columns))
	return terms
}

// A fraction is a choice whose count is not whole in the current solution.
type fraction struct {
	*choice
	value float64
	gain  [2]float64 // expected, down and up
}

func (f fraction) distance(up bool) float64 {
	if up {
		return math.Ceil(f.value) - f.value
	}
	return f.value - math.Floor(f.value)
}

func isWhole(v float64) bool { return math.Abs(v-math.Round(v)) < 1e-6 }

func (s *search) fractions(choices []*choice) []fraction {
	var found []fraction
	for _, c := range choices {
		value := 0.0
		for _, t := range c.terms {
			value += float64(t.Value * s.lp.Value(t.Index))
		}
		s.meter.add(4 + 2*len(c.terms))
		if !isWhole(value) {
			found = append(found, fraction{choice: c, value: value})
		}
	}
	return found
}

// fractionalMeals lists the foods that some group eats part of a piece of.
func (s *search) fractionalMeals() []fraction {
	var all []fraction
	for _, col := range s.columns {
		value := s.lp.Value(col.variable)
		if value < 1e-9 {
			continue
		}
		for _, food := range col.plate {
			c := s.eaten[meal{col.group, food}]
			if c == nil {
				c = &choice{group: col.group, food: food, row: -1}
				s.eaten[meal{col.group, food}] = c
			}
			i := slices.IndexFunc(all, func(f fraction) bool { return f.choice == c })
			if i < 0 {
				i, all = len(all), append(all, fraction{choice: c})
			}
			all[i].value += value
		}
	}
	s.meter.add(2*len(s.columns) + len(all)*(50+len(all)))
	return slices.DeleteFunc(all, func(f fraction) bool { return isWhole(f.value) })
}

func (s *search) fractionalPlates() []fraction {
	var found []fraction
	for _, col := range s.columns {
		if value := s.lp.Value(col.variable); !isWhole(value) {
			if col.choice == nil {
				col.choice = single(col.variable)
			}
			found = append(found, fraction{choice: col.choice, value: value})
		}
	}
	return found
}
