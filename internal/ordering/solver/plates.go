package solver

import (
	"encoding/binary"
	"math"
	"slices"

	"github.com/fairtable/fairtable/internal/lp"
	"github.com/fairtable/fairtable/internal/ordering/diet"
)

// A group is the diners who share a diet. Under a quota they have a group for
// each number of likes, and each of them sits in one.
type group struct {
	diet    diet.Diet
	diners  []int
	likes   int  // that each of its plates meets at least
	seats   *int // the variable that counts its diners, unless it has them all
	row     int  // its plates add up to its diners
	closed  bool // no plate meets so many likes
	finder  *finder
	columns map[string]*column
}

// A column is a plate that the linear program knows about. Its variable counts
// the diners of the group who get it.
type column struct {
	group    *group
	plate    []int // foods, sorted
	variable int
	lastUsed int     // the last relaxation in which it was basic
	choice   *choice // set once it is branched on, which keeps it for good
}

const (
	platesPerRound = 3  // for each group
	staleAfter     = 60 // relaxations that a column may sit idle before it is replaced
)

func plateKey(plate []int) string {
	key := make([]byte, 0, 2*len(plate))
	for _, food := range plate {
		key = binary.BigEndian.AppendUint16(key, uint16(food))
	}
	return string(key)
}

func (g *group) knows(plate []int) bool { return g.columns[plateKey(plate)] != nil }

// seedPlates gives every group a first plate. It reports false if some group
// that needs one has none, or the work ran out.
func (s *search) seedPlates() bool {
	rows := make([]float64, s.lp.Rows())
	s.lp.Lift(rows, s.goodsRows, float64(s.dearest))
	prices := s.foodPrices(rows)
	for _, g := range s.groups {
		plates, _, complete := g.finder.cheapest(query{prices, math.MaxFloat32, g.knows, s.meter.limit}, s.meter)
		if len(plates) == 0 && complete && g.likes > 0 {
			s.lp.SetBounds(*g.seats, 0, 0)
			g.closed = true
			continue
		}
		if len(plates) == 0 {
			if !complete {
				s.unsettled = math.Inf(-1) // nothing is known, where otherwise no plan exists
			}
			return false
		}
		s.addColumn(g, plates[len(plates)-1])
	}
	s.groups = slices.DeleteFunc(s.groups, func(g *group) bool { return g.closed })
	return true
}

// addPlates looks for plates that would lower the cost at the given row
// prices. It returns how many it added, and the most that all the plates
// unknown until now could take off the bound. Unless thorough, it may overlook
// some, and then reports that it was not complete.
func (s *search) addPlates(prices []float64, thorough bool) (added int, discount float64, complete bool) {
	complete = true
	shop, own := s.foodPrices(prices), make([]float64, len(s.foodRow))
	for _, g := range s.groups {
		copy(own, shop)
		for _, c := range s.rowed {
			if c.group == g {
				own[c.food] -= prices[c.row]
			}
		}
		worth, until := prices[g.row], int64(0)
		if thorough && added == 0 && complete {
			until = s.meter.used() + s.meter.limit/20 // one hard plate must not starve the rest of the search
		}
		plates, floor, done := g.finder.cheapest(query{own, worth - 2*s.noise, g.knows, until}, s.meter)
		complete = complete && done
		// A plate saves what a seat in its group is worth, less its own price, which
		// is floor at least. Every diner of the group might have such a plate.
		discount += float64(float64(len(g.diners)) * (worth - floor))
		for _, plate := range plates[max(len(plates)-platesPerRound, 0):] {
			s.addColumn(g, plate)
			added++
		}
	}
	return added, discount, complete
}

func (s *search) foodPrices(rowPrices []float64) []float64 {
	prices := make([]float64, len(s.foodRow))
	for food, row := range s.foodRow {
		if row >= 0 {
			prices[food] = rowPrices[row]
		}
	}
	return prices
}

func (s *search) addColumn(g *group, plate []int) {
	c := s.staleColumn()
	if c == nil {
		c = &column{variable: s.variable(0, 0)}
		s.columns = append(s.columns, c)
	} else {
		delete(c.group.columns, plateKey(c.plate))
	}
	c.group, c.plate, c.lastUsed = g, plate, s.relaxations
	g.columns[plateKey(plate)] = c
	terms := []lp.Term{{Index: g.row, Value: 1}}
	for _, food := range plate {
		terms = addTerm(terms, s.foodRow[food], -1)
	}
	for _, ch := range s.rowed {
		if n := c.count(ch); n > 0 {
			terms = append(terms, lp.Term{Index: ch.row, Value: float64(n)})
		}
	}
	s.lp.SetColumn(c.variable, terms)
	s.lp.SetBounds(c.variable, 0, c.most())
}

// most is one more than the group needs, so that the bound never holds a
// solution back and the group's row price stays a true price of a plate.
func (c *column) most() float64 { return float64(len(c.group.diners) + 1) }

// count is the column's coefficient in a choice's row.
func (c *column) count(ch *choice) int {
	n := 0
	if ch.group == c.group {
		for _, food := range c.plate {
			if food == ch.food {
				n++
			}
		}
	}
	return n
}

// staleColumn finds a column to reuse, or nil. Forgetting a plate is safe,
// since it is found again when it is worth having.
func (s *search) staleColumn() *column {
	for range min(len(s.columns), 20) {
		s.nextStale = (s.nextStale + 1) % len(s.columns)
		if c := s.columns[s.nextStale]; c.choice == nil && c.lastUsed < s.relaxations-staleAfter && !s.lp.Basic(c.variable) {
			return c
		}
	}
	return nil
}
