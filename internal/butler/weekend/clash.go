package weekend

import (
	"cmp"
	"math"
	"slices"
	"sort"
	"strconv"

	"github.com/fairtable/fairtable/internal/butler/audit"
	"github.com/fairtable/fairtable/internal/butler/constraint"
	"github.com/fairtable/fairtable/internal/butler/group"
	"github.com/fairtable/fairtable/internal/butler/place"
	"github.com/fairtable/fairtable/lang"
)

// A limit is a must that may be part of a clash: a constraint, one with its alternatives, or the total.
type limit struct {
	kind    constraint.Kind
	members []constraint.Constraint
	amount  int // fen or minutes, if the kind has a scale
	text    lang.Text
	vital   bool
}

// A scale is how a limit is loosened by degrees.
type scale struct {
	step, loosest int
	// unit is the change that weighs as much as giving up a must. Zero is the limit's own amount.
	unit int
}

var scales = map[constraint.Kind]scale{
	constraint.BudgetMax:  {step: 100, loosest: 100_000_00},
	audit.BudgetTotal:     {step: 100, loosest: 1_000_000_00},
	constraint.ArriveFrom: {step: -tick, loosest: 7 * hour, unit: 3 * hour},
	constraint.LeaveBy:    {step: tick, loosest: fullDay - tick, unit: 3 * hour},
	constraint.WalkMax:    {step: 1, loosest: stationTime, unit: 30},
	constraint.QueueMax:   {step: 5, loosest: 600, unit: hour},
}

func limitsOf(t terms) (limits []limit) {
	if t.total > 0 {
		limits = append(limits, limit{kind: audit.BudgetTotal}.at(int(t.total)))
	}
	for _, c := range t.constraints {
		if !c.IsMust() || c.Kind == constraint.Day || c.Kind == constraint.PartySize {
			continue
		}
		l, either := limit{kind: c.Kind, members: []constraint.Constraint{c}, text: wording(c)}, c.Kind.HasAlternatives()
		n := audit.Needs(l.members)[0]
		if l.amount, l.vital = int(n.Amount), n.Vital(); c.Kind == constraint.LeaveBy {
			l.amount = clockOf(c)
		}
		if i := slices.IndexFunc(limits, func(old limit) bool { return either && old.kind == c.Kind && old.members[0].Who == c.Who }); i >= 0 {
			limits[i].members, limits[i].text = append(limits[i].members, c), lang.T("%s or %s", "%s或%s", limits[i].text, c.Label())
		} else {
			limits = append(limits, l)
		}
	}
	return limits
}

// at is the limit with another amount.
func (l limit) at(amount int) limit {
	if l.amount = amount; l.kind == audit.BudgetTotal {
		l.text = audit.Total(place.Fen(amount)).Text
		return l
	}
	c := constraint.Constraint{Kind: l.kind, Value: constraint.Value(l.written()), Strength: constraint.Must}
	l.members, l.text = []constraint.Constraint{c}, wording(c)
	return l
}

// written is the amount as a request would have it.
func (l limit) written() string {
	switch l.kind {
	case constraint.BudgetMax, audit.BudgetTotal:
		return strconv.FormatFloat(float64(l.amount)/100, 'f', -1, 64)
	case constraint.ArriveFrom, constraint.LeaveBy:
		return string(constraint.ClockValue(l.amount))
	}
	return strconv.Itoa(l.amount)
}

// lifted is the limit as loose as it gets. A time is not simply dropped, as the usual hours would replace it.
func (l limit) lifted() limit {
	if s, scaled := scales[l.kind]; !scaled {
		return limit{}
	} else if (s.loosest-l.amount)*s.step > 0 {
		return l.at(s.loosest)
	}
	return l
}

// fits reports whether some route keeps all the limits.
func (g *ground) fits(limits []limit) bool {
	t := terms{daring: true, bare: true}
	for _, l := range limits {
		if t.constraints = append(t.constraints, l.members...); l.kind == audit.BudgetTotal {
			t.total = place.Fen(l.amount)
		}
	}
	return g.planner(t).routes([]theme{mixed}, 1, &trace{}) != nil
}

func with(limits []limit, i int, l limit) []limit {
	changed := slices.Clone(limits)
	changed[i] = l
	return changed
}

// clash finds musts that cannot hold together, and the least that would have to give.
func (g *ground) clash(asked terms) *group.Clash {
	c := &group.Clash{Musts: []group.Term{}, Concession: []group.Term{}}
	limits := limitsOf(asked)
	var core []int
	var texts []lang.Text
	rest := limits
	for i, l := range limits {
		if without := with(rest, i, l.lifted()); !g.fits(without) {
			rest = without
		} else {
			core, texts = append(core, i), append(texts, l.text)
			c.Musts = append(c.Musts, group.Term{Kind: l.kind, Text: l.text})
		}
	}
	switch len(core) {
	case 0:
		c.Text, c.Advice = g.barren()
		return c
	case 1:
		c.Text = lang.T("No route fits, with these places on this day: %s.", "按这一天和这些地点，没有路线能做到：%s。", texts[0])
	default:
		c.Text = lang.T("No route fits, as these cannot all hold: %s.", "没有合适的路线，这几条无法同时满足：%s。", audit.Clauses(texts))
	}
	if c.Concession = g.concession(limits, core); len(c.Concession) == 0 {
		c.Advice = lang.T("Only an allergy, a diet or access could give way, so try other places or another day.", "能让步的只剩过敏、饮食或无障碍需求，请换一批地点或换一天。")
		return c
	}
	texts = nil
	for _, term := range c.Concession {
		texts = append(texts, term.Text)
	}
	c.Advice = lang.T("The smallest concession: %s.", "最小的让步：%s。", audit.Clauses(texts))
	return c
}

// dayClash is nil unless there is no day of the week that everybody can make.
func (r *Request) dayClash() *group.Clash {
	needs := r.dayMusts()
	if len(needs) == 0 || commonDays(needs) != nil {
		return nil
	}
	c := &group.Clash{Concession: []group.Term{}, Advice: lang.T("Agree on a day first.", "请先商定一天。")}
	var texts []lang.Text
	for _, n := range needs {
		c.Musts, texts = append(c.Musts, group.Term{Who: n.For, Kind: n.Kind, Text: n.Shown()}), append(texts, n.Shown())
	}
	c.Text = lang.T("No day suits everybody: %s.", "没有一天是大家都行的：%s。", audit.Clauses(texts))
	return c
}

// barren explains a day that no must is to blame for.
func (g *ground) barren() (text, advice lang.Text) {
	switch {
	case len(g.spots) == 0:
		return lang.T("No route fits: none of the places is within %d km of the start.", "没有合适的路线：出发地 %d 公里内没有任何地点。", farthest/1000),
			lang.T("Check the start, or use places of that city.", "请检查出发地，或改用那个城市的地点。")
	case !slices.ContainsFunc(g.spots, func(s spot) bool { return s.Kind == place.Sight }):
		return lang.T("No route fits: these places have nothing to see or do.", "没有合适的路线：这些地点里没有可以游玩的去处。"),
			lang.T("Add a file of sights, parks or museums.", "请再加一份景点、公园或博物馆的文件。")
	}
	return lang.T("No route fits: nothing within reach is open, and fit for the weather, for long enough.", "没有合适的路线：来得及去的地方，要么不开门，要么天气不合适。"),
		lang.T("Try another day, or allow more time.", "请换一天，或多留些时间。")
}

// concession is the lightest change to one must of the clash that lets a route
// fit. If no one is enough, it is changes to several, none of them needless.
func (g *ground) concession(limits []limit, core []int) []group.Term {
	terms, lightest := []group.Term{}, 0.0
	for _, i := range core {
		if l := limits[i]; !l.vital && g.fits(with(limits, i, l.lifted())) {
			eased := g.ease(limits, i, l)
			if term, weight := change(l, eased); len(terms) == 0 || weight < lightest {
				terms, lightest = []group.Term{term}, weight
			}
		}
	}
	if len(terms) > 0 {
		return terms
	}
	loose := slices.Clone(limits)
	for i, l := range limits {
		if !l.vital {
			loose[i] = l.lifted()
		}
	}
	if !g.fits(loose) {
		return terms
	}
	for i, l := range limits {
		if g.fits(with(loose, i, l)) {
			loose[i] = l
		} else {
			loose[i] = g.ease(loose, i, l)
			term, _ := change(l, loose[i])
			terms = append(terms, term)
		}
	}
	return terms
}

// ease loosens the i-th limit from l by as little as it can. Lifting it must be enough.
func (g *ground) ease(limits []limit, i int, l limit) limit {
	s, scaled := scales[l.kind]
	if !scaled {
		return limit{}
	}
	base := l.amount - l.amount%s.step
	if s.step < 0 && base != l.amount {
		base -= s.step
	}
	most := (s.loosest - base) / s.step
	enough := func(steps int) bool { return steps >= most || g.fits(with(limits, i, l.at(base+steps*s.step))) }
	high := 8
	for !enough(high) {
		high *= 4
	}
	return l.at(base + s.step*(1+sort.Search(high, func(n int) bool { return enough(n + 1) })))
}

// change words a concession, and weighs it: giving up a must is 1, and a degree is less.
func change(from, to limit) (group.Term, float64) {
	if to.kind == "" {
		return group.Term{Kind: from.kind, Text: lang.T("give up “%s”", "放弃“%s”", from.text)}, 1
	}
	share := math.Abs(float64(to.amount-from.amount)) / float64(cmp.Or(scales[from.kind].unit, from.amount, 1))
	return group.Term{Kind: from.kind, To: to.written(), Text: lang.T("change “%s” to “%s”", "把“%s”改为“%s”", from.text, to.text)}, share
}
