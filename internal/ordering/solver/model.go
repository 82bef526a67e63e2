package solver

import (
	"slices"

	"github.com/fairtable/fairtable/internal/lp"
	"github.com/fairtable/fairtable/internal/ordering/diet"
	"github.com/fairtable/fairtable/internal/ordering/till"
	"github.com/fairtable/fairtable/lang"
	"github.com/fairtable/fairtable/order"
)

// maxRows bounds memory, which grows with its square. A real store needs under 300.
const maxRows = 3000

// A model is a task as a linear program, less its plates.
//
// Separate orders matter only for their fees, cards and coupons, so goods are
// not assigned to them. They go in pools: one for each threshold or percent coupon,
// whose goods must add up by themselves, and one for everything else.
type model struct {
	*shop
	task  *order.Task
	quota quota
	scale

	lp        *lp.Problem
	edible    []bool      // by food: somebody may eat it
	supply    [][]lp.Term // by food: what brings it
	foodRow   []int       // by food: bought less eaten, or -1
	goodsRows []int       // of the slots, then of the foods
	groups    []*group
	orders    int     // the variable that counts the general pool's orders
	seats     []int   // variables that count the diners in groups that share them
	pools     []*pool // the general pool, then one for each coupon on a whole order

	// switches are the yes-or-no variables that shape the orders. Search fixes
	// them first, in this order, so gates need no big coefficients.
	switches []int
	gates    []gate
	items    []gate // one for each offer, if the task caps how many are used
}

// A gate holds variables at zero unless a switch has a value.
type gate struct {
	on, value int
	variables []int
}

// A shop is what the searches of one job have in common.
type shop struct {
	*Solver
	till *till.Till

	rows, variables int // about as many as a model has, before its diners
}

func newShop(solver *Solver, task *order.Task) (*shop, error) {
	menu := solver.menu
	s := &shop{Solver: solver, till: till.New(menu, task)}
	pools := 1
	for _, c := range s.till.Coupons {
		if c.Kind != order.PriceCoupon {
			pools++
		}
	}
	rows, picks := s.rounds.size()
	if s.rows, s.variables = pools*rows+len(menu.Foods), pools*(picks+len(menu.Offers)*5/4); s.rows > maxRows {
		return nil, lang.Errorf("this menu has too many different rounds and threshold coupons to solve (its size is %d, and the limit is %d); remove some",
			"这份菜单的套餐选项和满减券太多，无法求解（规模为 %d，上限是 %d）；请删去一部分", s.rows, maxRows)
	}
	return s, nil
}

func newModel(s *shop, task *order.Task, q quota) *model {
	menu := s.menu
	m := &model{
		shop: s, task: task, quota: q, lp: &s.memory,
		edible: make([]bool, len(menu.Foods)), supply: make([][]lp.Term, len(menu.Foods)),
	}
	rows := s.rows + len(task.Diners) + 24 // these sizes only save allocations
	m.lp.Reset()
	m.lp.Grow(s.variables+rows+64, rows)
	m.scale = scaleOf(menu, task, m.till)
	m.groupDiners()
	m.pools = []*pool{{}}
	for i, c := range m.till.Coupons {
		if c.Kind != order.PriceCoupon {
			m.pools = append(m.pools, &pool{coupon: &m.till.Coupons[i]})
		}
	}
	for _, p := range m.pools {
		m.fill(p)
	}
	m.limitOrders()
	m.preferCouponOrders()
	m.limitCouponGroups()
	m.limitItems()
	m.balanceFoods()
	m.seatGroups()
	for _, g := range m.groups {
		g.finder = newFinder(g.diet, func(food int) bool { return m.foodRow[food] >= 0 }, task.NoSpare, g.likes)
	}
	return m
}

// setupWork estimates, in the meter's steps, what it took to check the inputs
// and build the model.
func (m *model) setupWork() int64 {
	choices, words := 0, 0
	for _, o := range m.menu.Offers {
		for _, r := range o.Rounds {
			choices += len(r.Choices)
		}
	}
	for _, d := range m.task.Diners {
		words += 4 + len(d.Needs) + len(d.Likes) + len(d.Avoid) + len(d.AtMost)
	}
	return int64(100*choices + 300*m.variables + m.rows*m.rows + (15*words+100*len(m.groups))*len(m.menu.Foods))
}

// groupDiners merges diners with the same diet, whose plates are interchangeable.
func (m *model) groupDiners() {
	for i, diner := range m.task.Diners {
		d := diet.Of(m.menu.Foods, diner)
		at := slices.IndexFunc(m.groups, func(g *group) bool { return g.diet.Equal(d) })
		if at < 0 {
			at, m.groups = len(m.groups), append(m.groups, &group{diet: d, columns: map[string]*column{}})
		}
		m.groups[at].diners = append(m.groups[at].diners, i)
		for _, food := range d.Foods {
			m.edible[food] = true
		}
	}
}

// balanceFoods lets no more of a food be eaten than is bought, and no less if the
// task allows no spare.
func (m *model) balanceFoods() {
	m.foodRow = make([]int, len(m.supply))
	for food, terms := range m.supply {
		m.foodRow[food] = -1
		switch {
		case len(terms) == 0:
		case m.task.NoSpare && !m.menu.Foods[food].NotMeal:
			m.foodRow[food] = m.lp.AddRow(terms, 0, 0)
		case m.edible[food]:
			m.foodRow[food] = m.atLeastZero(terms)
		}
		if m.foodRow[food] >= 0 {
			m.goodsRows = append(m.goodsRows, m.foodRow[food])
		}
	}
}

// limitOrders charges for orders and caps their number.
func (m *model) limitOrders() {
	general, limit := m.pools[0], m.task.OrderLimit()
	count := m.variable(m.till.OrderFee, limit)
	one := func(variable int) lp.Term { return lp.Term{Index: variable, Value: 1} }
	cover := func(variables ...int) {
		terms := []lp.Term{one(count)}
		for _, v := range variables {
			terms = append(terms, lp.Term{Index: v, Value: -1})
		}
		m.atLeastZero(terms)
	}
	// The general pool needs an order for each price coupon, and for each card. It has
	// other goods only if there is no other order, and there is always one.
	m.orders = count
	cover(general.variables(func(u unit) bool { return u.coupon != nil })...)
	cover(general.cardSwitches()...)

	all := []lp.Term{one(count)}
	for i, p := range m.pools[1:] {
		all, m.switches = append(all, one(p.used)), append(m.switches, p.used)
		if better := m.betterThreshold(i + 1); better != nil {
			m.atLeastZero([]lp.Term{one(better.used), {Index: p.used, Value: -1}})
		}
	}
	m.lp.AddRow(all, 1, float64(limit))
	for _, p := range slices.Concat(m.pools[1:], m.pools[:1]) {
		m.switches = append(m.switches, p.cardSwitches()...)
	}
}

// preferCouponOrders keeps goods out of the general pool when they could join an
// order that has a coupon on the whole. They never cost more there.
func (m *model) preferCouponOrders() {
	general := m.pools[0]
	plain := general.variables(func(u unit) bool { return !u.carded && u.coupon == nil })
	var gates []gate
	for _, p := range m.pools[1:] {
		gates = append(gates, gate{p.used, 0, plain})
		for i, c := range p.cards {
			gates = append(gates, gate{c.bought, 0, []int{general.cards[i].bought}})
		}
	}
	m.gates = append(gates, m.gates...) // a gate on a switch comes before those that the switch works
}

// betterThreshold finds a pool whose coupon would always be used before that
// of pool i: it asks no more, gives no less, and is in no group. A plan that
// uses only the worse could swap them. Of two that are alike, the earlier is the better.
func (m *model) betterThreshold(i int) *pool {
	var found *pool
	for j, p := range m.pools {
		a, b := p.coupon, m.pools[i].coupon
		if j == 0 || a.Kind != order.ThresholdCoupon || b.Kind != order.ThresholdCoupon || a.Group != "" {
			continue
		}
		if *a.Min <= *b.Min && *a.Off >= *b.Off && (j < i || *a.Min < *b.Min || *a.Off > *b.Off) {
			found = p
		}
	}
	return found
}

// limitCouponGroups allows one coupon from each group.
func (m *model) limitCouponGroups() {
	done := map[string]bool{"": true}
	for _, c := range m.till.Coupons {
		if done[c.Group] {
			continue
		}
		done[c.Group] = true
		uses := m.unitVariables(func(u unit) bool { return u.coupon != nil && u.coupon.Group == c.Group })
		for _, p := range m.pools[1:] {
			if p.coupon.Group == c.Group {
				uses = append(uses, p.used)
			}
		}
		m.lp.AddRow(sumOf(uses), 0, 1)
	}
}

// limitItems gives each offer a switch, if the task caps how many are used. The cap
// has no row: the search counts the switches, in openSwitch and closeItems.
func (m *model) limitItems() {
	if m.task.MaxItems == nil {
		return
	}
	byOffer := make([][]int, len(m.menu.Offers))
	for _, p := range m.pools {
		for _, u := range p.units {
			byOffer[u.at] = append(byOffer[u.at], u.variable)
		}
	}
	for _, variables := range byOffer {
		if len(variables) > 0 {
			m.items = append(m.items, gate{m.lp.AddVariable(0, 0, 1), 1, variables})
		}
	}
}

// unitVariables lists the units that pass a test, in all pools.
func (m *model) unitVariables(keep func(unit) bool) []int {
	var variables []int
	for _, p := range m.pools {
		variables = append(variables, p.variables(keep)...)
	}
	return variables
}

// variable adds a count of something that has a price.
func (m *model) variable(price order.Fen, most int) int {
	return m.lp.AddVariable(float64(price)+m.nextNoise(), 0, float64(most))
}

// atLeastZero adds a row that may not be negative. A row needs an upper bound
// too, so it gets one that it cannot reach.
func (m *model) atLeastZero(terms []lp.Term) int {
	most := 1.0
	for _, t := range terms {
		_, upper := m.lp.Bounds(t.Index)
		most += float64(max(t.Value, 0) * upper)
	}
	return m.lp.AddRow(terms, 0, most)
}
