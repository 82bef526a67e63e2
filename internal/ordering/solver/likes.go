package solver

import (
	"slices"

	"github.com/fairtable/fairtable/internal/lp"
	"github.com/fairtable/fairtable/internal/ordering/diet"
	"github.com/fairtable/fairtable/order"
)

// A quota says how many diners must have one like met, how many two, and so on.
// The fairest plan is the one that reaches the largest quota in dictionary order:
// nobody gets a second like at the cost of somebody's first.
type quota []int

// fits reports whether the rows that a quota adds leave a model small enough.
func (q quota) fits(task *order.Task) bool {
	rows := 0
	for _, d := range task.Diners {
		rows += min(len(d.Likes), len(q))
	}
	return rows <= maxRows/2
}

// cheapestThenFairest breaks a tie in price by likes.
func (j *job) cheapestThenFairest() *order.Plan {
	cheapest := j.search(nil, j.allowed, false)
	if cheapest.Total == nil {
		return cheapest
	}
	j.task.Budget = cheapest.Total
	best, _ := j.fairest(cheapest, min(j.allowed, j.spent+j.allowed/10)) // a tie is not worth a long wait
	return withBound(best, *cheapest.LowerBound)
}

// fairestThenCheapest raises the quota as far as the budget allows, then finds
// the cheapest plan that keeps it.
func (j *job) fairestThenCheapest() *order.Plan {
	first := j.search(nil, j.allowed, true)
	if first.Total == nil {
		return first
	}
	bound := *first.LowerBound
	best, proven := j.fairest(first, j.allowed-j.allowed/4)
	if q := slices.DeleteFunc(j.reached(best), func(n int) bool { return n == 0 }); q.fits(&j.task) {
		j.task.Budget = best.Total
		last := j.search(q, j.allowed-j.spent, false)
		if last.Total != nil {
			best = last
		}
		if proven && last.LowerBound != nil {
			bound = max(bound, *last.LowerBound)
		}
	}
	if withBound(best, bound); !proven {
		best.Status = order.Feasible
	}
	return best
}

// withBound gives a plan a lower bound, and the status that follows from it.
func withBound(plan *order.Plan, bound order.Fen) *order.Plan {
	if plan.Status, plan.LowerBound = order.Feasible, &bound; bound >= *plan.Total {
		plan.Status = order.Optimal
	}
	return plan
}

// fairest improves on a plan by bisecting each level of the quota. It stops once the
// job has spent until, and reports whether every larger quota was ruled out.
func (j *job) fairest(best *order.Plan, until int64) (_ *order.Plan, proven bool) {
	reached, proven := j.reached(best), true
	for level := range reached {
		most := withLikes(&j.task, level+1)
		if level > 0 {
			most = min(most, reached[level-1])
		}
		// Often everybody can be pleased, so that is tried first.
		for try := most; reached[level] < most; try = (reached[level] + most + 1) / 2 {
			left, q := until-j.spent, append(slices.Clone(reached[:level]), try)
			if left <= 0 || !q.fits(&j.task) || j.stopped() {
				return best, false
			}
			plan := j.search(q, left/2, true)
			if plan.Total != nil {
				best, reached = plan, j.reached(plan)
			} else {
				most, proven = try-1, proven && plan.Status == order.Infeasible
			}
		}
	}
	return best, proven
}

func (j *job) stopped() bool {
	select {
	case <-j.cancelled:
		return true
	default:
		return false
	}
}

// reached is the quota that a plan meets, with a level for each like of whoever has most.
func (j *job) reached(plan *order.Plan) quota {
	var q quota
	for i, d := range j.task.Diners {
		var foods []order.Food
		var plate []int
		for _, code := range plan.Plates[i].Foods {
			plate = append(plate, len(foods))
			foods = append(foods, j.menu.Foods[j.foodAt[code]])
		}
		q = append(q, make(quota, max(len(d.Likes)-len(q), 0))...)
		for level := range diet.Of(foods, d).Liked(plate) {
			q[level]++
		}
	}
	return q
}

// seatGroups gives each group its row. Under a quota it first splits each by the
// likes that its plates meet, and lets the linear program seat the diners.
func (m *model) seatGroups() {
	pleased := make([][]int, len(m.quota)) // by level: the seats that count toward it
	whole := m.groups
	m.groups = nil
	for _, g := range whole {
		n, levels := len(g.diners), min(len(m.task.Diners[g.diners[0]].Likes), len(m.quota))
		if levels == 0 {
			g.row, m.groups = m.lp.AddRow(nil, float64(n), float64(n)), append(m.groups, g)
			continue
		}
		var all []int
		for likes := range levels + 1 {
			if likes < levels && m.quota[likes] == withLikes(m.task, likes+1) {
				continue // everybody who can have one more must
			}
			seats := m.variable(0, n)
			row := m.lp.AddRow([]lp.Term{{Index: seats, Value: -1}}, 0, 0)
			m.groups = append(m.groups, &group{diet: g.diet, diners: g.diners, likes: likes, seats: &seats, row: row, columns: map[string]*column{}})
			for level := range likes {
				pleased[level] = append(pleased[level], seats)
			}
			all = append(all, seats)
		}
		m.lp.AddRow(sumOf(all), float64(n), float64(n))
		m.seats = append(m.seats, all...)
	}
	for level, seats := range pleased {
		m.lp.AddRow(sumOf(seats), float64(m.quota[level]), float64(len(m.task.Diners)+1))
	}
}

// limitsWithLikes is a diet's limits, for plates that meet so many of its likes.
// If those are not all of them, the last limit is only a relaxation, and the
// likes that a plate meets must be counted.
func limitsWithLikes(d diet.Diet, likes int) (limits []diet.Limit, counted bool) {
	all := 0
	for _, like := range d.Likes {
		all += like.Min
	}
	switch likes {
	case 0:
		return d.Limits, false
	case all:
		return slices.Concat(d.Likes, d.Limits), false
	}
	// Two desserts are not two likes, and these floors let the bounds see it.
	const few = 6
	limits = slices.Clone(d.Limits)
	for i, like := range d.Likes {
		if len(d.Likes) <= few && likes > like.Min {
			limits = append(limits, anyOf(slices.Concat(d.Likes[:i], d.Likes[i+1:]), likes-like.Min))
		}
	}
	return append(limits, anyOf(d.Likes, likes)), true
}

// anyOf adds up some likes. Beside other pieces a food can meet fewer of them
// than by itself, never more, so every bound may count on its amounts.
func anyOf(likes []diet.Limit, least int) diet.Limit {
	sum := diet.Limit{Min: least, Max: diet.Unlimited, Amounts: make([]int, len(likes[0].Amounts))}
	for _, like := range likes {
		for food, n := range like.Amounts {
			sum.Amounts[food] += n
		}
	}
	return sum
}

// withLikes counts the diners who have at least n likes.
func withLikes(task *order.Task, n int) int {
	count := 0
	for _, d := range task.Diners {
		if len(d.Likes) >= n {
			count++
		}
	}
	return count
}
