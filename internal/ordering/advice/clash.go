package advice

import (
	"cmp"
	"context"
	"maps"
	"slices"
	"sort"

	"github.com/fairtable/fairtable/lang"
	"github.com/fairtable/fairtable/order"
)

// A Clash says why no plan fits, and what would make one.
type Clash struct {
	// Limits are proven not to hold together, even with every other limit lifted.
	// There are none if the menu has nothing to eat.
	Limits []Limit `json:"limits"`
	// Minimal is true if it is proven that the others would hold without any one of them.
	Minimal bool      `json:"minimal"`
	Fixes   []Fix     `json:"fixes"` // any one is enough
	Summary lang.Text `json:"summary"`
}

// A Fix is a way to make the task possible, checked by finding a plan. It has
// several changes only where no single one was found to do.
type Fix struct {
	Changes []Change `json:"changes"`
	// Smallest is true if it is proven that no change can be less, given the others,
	// and that no plan for it costs less than Total.
	Smallest bool        `json:"smallest"`
	Total    order.Fen   `json:"total"` // of the cheapest plan found for it
	Task     *order.Task `json:"task"`  // with the changes made
	Text     lang.Text   `json:"text"`
}

// A Change eases one limit.
type Change struct {
	Limit Limit     `json:"limit"`
	To    *int      `json:"to"` // nil where it is lifted altogether
	Text  lang.Text `json:"text"`
}

// An easing is the steps by which some dials are turned.
type easing map[*dial]int

func (e easing) with(d *dial, steps int) easing {
	next := easing{}
	maps.Copy(next, e)
	next[d] = steps
	return next
}

// An inquiry is the search for why no plan fits one task.
type inquiry struct {
	purse
	task      *order.Task
	dials     []*dial
	witnesses []witness
}

// A Diagnosis is all that was learnt about a task that no plan fits.
type Diagnosis struct {
	// WithoutBudget is the lowest total found once the budget is lifted. Failing
	// that, Unfed lists the diners who are proven impossible to feed even alone.
	WithoutBudget *order.Fen `json:"total_without_budget,omitempty"`
	Unfed         []string   `json:"cannot_be_fed,omitempty"`
	Clash         *Clash     `json:"clash,omitempty"`
}

// Explain finds what clashes in a task that is proven infeasible.
func Explain(ctx context.Context, menu *order.Menu, task *order.Task, work int64) (Diagnosis, error) {
	q := &inquiry{purse: purse{ctx: ctx, menu: menu, allowed: work}, task: task, dials: dialsOf(menu, task, nil)}
	d := Diagnosis{Clash: &Clash{Limits: []Limit{}, Fixes: []Fix{}}}
	c := d.Clash
	// More money is the fix that most people want, so it is sought before the work can run out.
	if task.Budget != nil {
		budget := q.dials[len(q.dials)-1] // the least prized of all
		if c.Fixes = append(c.Fixes, q.fix(easing{budget: budget.lifted})...); len(c.Fixes) > 0 {
			d.WithoutBudget = &c.Fixes[0].Total
		}
	}
	if d.WithoutBudget == nil {
		q.allow(work, 4)
		d.Unfed = q.unfed()
		q.dials = dialsOf(menu, task, d.Unfed)
	}
	q.allow(work, 2)
	before := q.unsettled
	conflict := q.conflict(nil)
	c.Minimal = q.unsettled == before
	for _, dial := range conflict {
		c.Limits = append(c.Limits, dial.Limit)
	}
	// A limit that mends the task by itself is in every conflict, and so in this one.
	for i, dial := range slices.Backward(conflict) {
		q.allow(work, min(i+1, 2))
		// Under a budget, the search for the cheapest plan starts with the search for any.
		direct := dial.lifted == 1 && task.Budget != nil
		if lifted := (easing{dial: dial.lifted}); dial.Field != budgetField && (direct || q.try(lifted).Total != nil) {
			c.Fixes = append(c.Fixes, q.fix(lifted)...)
		}
	}
	if q.allow(work, 1); len(c.Fixes) == 0 {
		c.Fixes = append(c.Fixes, q.fixSeveral(conflict)...)
	}
	c.Summary = c.summary()
	return d, q.err
}

// allow gives the next stage one of some equal parts of the work that is left.
func (q *inquiry) allow(work int64, parts int) { q.allowed = q.spent + (work-q.spent)/int64(parts) }

func (q *inquiry) unfed() (names []string) {
	for _, d := range q.task.Diners {
		if q.any(alone(q.task, d)).Status == order.Infeasible {
			names = append(names, d.Name)
		}
	}
	return names
}

func (q *inquiry) eased(e easing) *order.Task {
	t := clone(q.task)
	for _, d := range q.dials {
		if e[d] > 0 {
			d.ease(t, e[d])
		}
	}
	return t
}

// try looks for any plan for the task once it is eased.
func (q *inquiry) try(e easing) *order.Plan {
	if q.empty() {
		return q.any(q.task) // unknown, without the cost of a copy
	}
	t := q.eased(e)
	if plan := q.recall(t); plan != nil {
		return plan
	}
	return q.remember(t, q.any(t))
}

// conflict finds a few limits that cannot hold together, among those that are
// not gone. It is Junker's QuickXplain, which favours the most prized. A search
// that is left unsettled makes the answer longer, never wrong.
func (q *inquiry) conflict(gone easing) []*dial {
	impossible := func(kept []*dial) bool {
		e := easing{}
		for _, d := range q.dials {
			e[d] = d.lifted
		}
		for _, d := range kept {
			delete(e, d)
		}
		return q.try(e).Status == order.Infeasible
	}
	var narrow func(kept, suspects []*dial, check bool) []*dial
	narrow = func(kept, suspects []*dial, check bool) []*dial {
		if check && !q.empty() && impossible(kept) {
			return nil
		}
		if q.empty() {
			q.unsettled++
		}
		if len(suspects) <= 1 || q.empty() {
			return suspects
		}
		front, back := suspects[:len(suspects)/2], suspects[len(suspects)/2:]
		late := narrow(slices.Concat(kept, front), back, true)
		return slices.Concat(narrow(slices.Concat(kept, late), front, len(late) > 0), late)
	}
	// Without their caps on pieces, plates are slow to search, so those are lifted last.
	var caps, others []*dial
	for _, d := range q.dials {
		switch {
		case gone[d] > 0:
		case d.Field == piecesField:
			caps = append(caps, d)
		default:
			others = append(others, d)
		}
	}
	found := narrow(caps, others, true)
	found = slices.Concat(found, narrow(found, caps, len(caps) > 0))
	return slices.DeleteFunc(slices.Clone(q.dials), func(d *dial) bool { return !slices.Contains(found, d) })
}

// fixSeveral lifts the least prized limit of one conflict after another, until a plan fits.
func (q *inquiry) fixSeveral(conflict []*dial) []Fix {
	for gone := (easing{}); len(conflict) > 0; conflict = q.conflict(gone) {
		d := conflict[len(conflict)-1]
		gone[d] = d.lifted
		switch plan := q.try(gone); {
		case plan.Total != nil:
			return q.fix(gone)
		case plan.Status == order.Unknown:
			return nil
		}
	}
	return nil
}

// fix turns back each dial of an easing that works, as far as it goes on
// working. It gives nothing if the work runs out before it has a plan to show.
func (q *inquiry) fix(e easing) []Fix {
	before := q.unsettled
	f := Fix{Changes: []Change{}}
	var texts []lang.Text
	var plan *order.Plan
	for _, d := range q.dials {
		if e[d] == 0 {
			continue
		}
		if e[d], plan = q.least(e, d, plan); e[d] == 0 {
			continue
		}
		change := Change{Limit: d.Limit, To: d.figure(e[d]), Text: d.lift}
		if change.To != nil {
			change.Text = d.change(e[d], *change.To)
		}
		change.Text = d.about(change.Text, q.task)
		f.Changes, texts = append(f.Changes, change), append(texts, change.Text)
	}
	f.Task, f.Text = q.eased(e), lang.Join(texts, lang.Text{EN: ", and ", ZH: "，并且"})
	if last := len(f.Changes) - 1; last >= 0 && f.Changes[last].Limit.Field != budgetField { // otherwise it is the cheapest already
		plan = q.undercut(f.Task, plan)
	}
	if plan == nil {
		return nil
	}
	f.Total, f.Smallest = *plan.Total, q.unsettled == before
	return []Fix{f}
}

// undercut returns the cheapest plan for a task, given one that may be nil.
func (q *inquiry) undercut(task *order.Task, plan *order.Plan) *order.Plan {
	t := byPrice(task)
	if plan != nil && *plan.Total > 0 {
		t.Budget = new(*plan.Total - 1)
	}
	if best := q.remember(t, q.cheapest(t)); best.Total != nil && (plan == nil || *best.Total < *plan.Total) {
		return best
	}
	return plan
}

// least finds the fewest steps of one dial that leave a plan. It returns such
// a plan too, or the one that it was given if it knows of none.
func (q *inquiry) least(e easing, d *dial, plan *order.Plan) (int, *order.Plan) {
	if d.Field == budgetField {
		if best := q.undercut(q.eased(e), nil); best != nil {
			return max(int(*best.Total)-d.Value, 0), best
		}
		return d.lifted, plan
	}
	fails, works := -1, d.lifted
	if len(e) == 1 {
		fails = 0 // that is the task itself
	}
	for probe := 0; ; probe++ {
		// A plan seldom needs all the easing that it was found with.
		works = fails + 1 + sort.Search(works-fails-1, func(i int) bool { return q.recall(q.eased(e.with(d, fails+1+i))) != nil })
		if fails+1 >= works {
			return works, cmp.Or(q.recall(q.eased(e.with(d, works))), plan)
		}
		// Ruling out costs more than finding, so it mostly asks for just better than
		// it has. In between it gallops up from below, which bounds the probes.
		steps := works - 1
		if probe%3 == 2 || works == d.lifted {
			steps = min(4*fails+4, (fails+works)/2)
		}
		if q.try(e.with(d, steps)).Total != nil {
			works = steps
		} else {
			fails = steps
		}
	}
}

func (c *Clash) summary() lang.Text {
	var limits, fixes []lang.Text
	for _, l := range c.Limits {
		limits = append(limits, l.Text)
	}
	for _, f := range c.Fixes {
		fixes = append(fixes, f.Text)
	}
	text := lang.T("These cannot all hold: %s.", "这些要求无法同时满足：%s。", lang.Join(limits, lang.Text{EN: "; ", ZH: "；"}))
	switch {
	case len(limits) == 0:
		return lang.T("Nothing on this menu can be bought and eaten, whatever the limits.", "无论怎么放宽，这份菜单上都没有能买来吃的东西。")
	case len(limits) == 1:
		text = lang.T("This cannot be met, whatever else is given up: %s.", "即使放弃其他所有要求，也满足不了这一条：%s。", limits[0])
	case !c.Minimal && len(limits) > 10:
		text = lang.T("The work ran out before the clash was narrowed down from %d limits.", "计算量用尽，没能从 %d 条要求里进一步缩小冲突的范围。", len(limits))
	}
	if len(fixes) == 0 {
		return text
	}
	return lang.T("%s It works with %s.", "%s这样改就有解：%s。", text, lang.Join(fixes, lang.Text{EN: "; or ", ZH: "；或者"}))
}
