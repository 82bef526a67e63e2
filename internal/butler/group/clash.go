package group

import (
	"cmp"
	"slices"
	"time"

	"github.com/fairtable/fairtable/internal/butler/audit"
	"github.com/fairtable/fairtable/internal/butler/constraint"
	"github.com/fairtable/fairtable/lang"
)

// theTime stands among the terms for the times that were proposed.
const theTime = -1

// A search looks at what each place breaks, when every place breaks something.
type search struct {
	*scorer
	broken [][]int // by place, the musts that do not depend on the time
	read   []bool  // whether broken is final
	times  []timing
}

// A timing is a stay, proposed or not, and the musts that it breaks anywhere.
type timing struct {
	stay   audit.Span
	broken []int
	cost   float64
}

func (s *scorer) clash() *Clash {
	c := &Clash{Musts: []Term{}, Concession: []Term{}}
	if len(s.places) == 0 {
		c.Text, c.Advice = lang.T("There is nowhere to eat among these places.", "这些地点里没有吃饭的地方。"), lang.T("Try other places.", "请换一批地点。")
		return c
	}
	q := &search{scorer: s, broken: make([][]int, len(s.places)), read: make([]bool, len(s.places))}
	q.listTimes()
	for i := range s.places {
		q.look(i, len(s.on[audit.OnMenu]) == 0)
	}
	for _, i := range q.smallestClash() {
		c.Musts = appendNew(c.Musts, q.describe(i))
	}
	c.Text = lang.T("Nothing fits. No place meets these together: %s.", "没有合适的方案。没有一家店能同时满足：%s。", texts(c.Musts))
	if len(c.Musts) == 1 {
		c.Text = lang.T("Nothing fits. No place meets this: %s.", "没有合适的方案。没有一家店能满足：%s。", texts(c.Musts))
	}
	c.Concession = append(c.Concession, q.smallestConcession()...)
	c.Advice = lang.T("The smallest change that works: %s.", "最小的让步：%s。", texts(c.Concession))
	if len(c.Concession) == 0 {
		c.Advice = lang.T("No reasonable concession helps, so try other places or another day.", "合理的让步都无济于事，请换一批地点或改天。")
	}
	return c
}

// appendNew keeps several private budgets from being counted. They go last, so
// that their position does not tell whose they are.
func appendNew(terms []Term, t Term) []Term {
	if !slices.Contains(terms, t) {
		terms = append(terms, t)
	}
	nameless := func(t Term) bool { return t.Who == "" }
	named := slices.DeleteFunc(slices.Clone(terms), nameless)
	return append(named, slices.DeleteFunc(terms, func(t Term) bool { return !nameless(t) })...)
}

func texts(terms []Term) lang.Text {
	var all []lang.Text
	for _, t := range terms {
		all = append(all, t.Text)
	}
	return audit.Clauses(all)
}

func (q *search) describe(i int) Term {
	if i == theTime {
		var times []lang.Text
		for _, w := range q.windows {
			times = append(times, w.Text())
		}
		return Term{Kind: "when", Text: lang.T("the time, %s", "约定的时间 %s", lang.List(times...))}
	}
	switch t := &q.terms[i]; {
	case t.Anonymous():
		return Term{Kind: constraint.BudgetMax, Text: lang.T("somebody's private budget", "某位成员不公开的预算")}
	case t.Private:
		return Term{Who: q.name(t), Kind: "private", Text: q.whose(t, t.Shown())}
	default:
		return Term{Who: q.name(t), Kind: t.Kind, Text: q.whose(t, t.Shown())}
	}
}

func (m *meeting) whose(t *term, text lang.Text) lang.Text {
	if len(m.people) == 1 {
		return text
	}
	return audit.Of(m.name(t), text)
}

// listTimes has the stays proposed, and others up to six hours or six days from the first.
func (q *search) listTimes() {
	add := func(sittings []*sitting, moved bool) {
		for _, in := range sittings {
			for _, stay := range in.stays {
				t := timing{stay: stay, broken: in.broken}
				if q.scene.Stay = stay; moved {
					t.broken = append([]int{theTime}, t.broken...)
				}
				t.cost = q.cost(t.broken)
				q.times = append(q.times, t)
			}
		}
	}
	first := q.stay(q.windows[0].Start)
	others := []audit.Span{{Start: first.Start.Add(-6 * time.Hour), End: first.End.Add(6 * time.Hour)}}
	for days := 1; days < 7; days++ {
		others = append(others, q.stay(first.Start.AddDate(0, 0, days)))
	}
	add(q.sittings, false)
	add(q.meeting.sittings(others), true)
	slices.SortStableFunc(q.times, func(a, b timing) int { return cmp.Compare(a.cost, b.cost) })
}

func (q *search) look(at int, read bool) {
	q.visit(q.places[at])
	q.scene.Skim, q.read[at], q.broken[at] = !read, read, q.broken[at][:0]
	for i, fit := range q.timeless {
		if fit == audit.Missed && q.terms[i].Must {
			q.broken[at] = append(q.broken[at], i)
		}
	}
}

// smallestClash drops musts, many at a time where it can, for as long as still nothing fits.
func (q *search) smallestClash() []int {
	musts, held := []int{theTime}, make([]bool, len(q.terms)+1)
	for i, t := range q.terms {
		if t.Must {
			musts = append(musts, i)
		}
	}
	hold := func(some []int, is bool) {
		for _, i := range some {
			held[i-theTime] = is
		}
	}
	holds := func(i int) bool { return held[i-theTime] }
	var drop func(some []int)
	drop = func(some []int) {
		if hold(some, false); !q.anyFits(holds) {
			return
		}
		if hold(some, true); len(some) > 1 {
			drop(some[len(some)/2:])
			drop(some[:len(some)/2])
		}
	}
	hold(musts, true)
	drop(musts)
	return slices.DeleteFunc(musts, func(i int) bool { return !holds(i) })
}

func (q *search) anyFits(holds func(int) bool) bool {
	times := slices.DeleteFunc(slices.Clone(q.times), func(t timing) bool { return slices.ContainsFunc(t.broken, holds) })
	for at := 0; at < len(q.places) && len(times) > 0; at++ {
		if slices.ContainsFunc(q.broken[at], holds) {
			continue
		}
		q.visit(q.places[at])
		if !slices.ContainsFunc(times, func(t timing) bool { return !slices.ContainsFunc(q.late(t.stay), holds) }) {
			continue
		}
		if !q.read[at] {
			q.look(at, true)
		}
		if !slices.ContainsFunc(q.broken[at], holds) {
			return true
		}
	}
	return false
}

// late lists the musts of opening and arriving that a stay breaks at the place visited.
func (q *search) late(stay audit.Span) (broken []int) {
	q.scene.Stay = stay
	for _, i := range q.on[audit.OnArrival] {
		if q.judge(&q.terms[i]) == audit.Missed {
			broken = append(broken, i)
		}
	}
	return broken
}
