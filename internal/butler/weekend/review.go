package weekend

import (
	"cmp"
	"slices"

	"github.com/fairtable/fairtable/internal/butler/audit"
	"github.com/fairtable/fairtable/internal/butler/constraint"
	"github.com/fairtable/fairtable/internal/butler/place"
	"github.com/fairtable/fairtable/lang"
)

// A review audits a route as it is written out, taking nothing from the search.
type review struct {
	*planner
	route  *Route
	points []point
}

// A point is a detail of the audit.
type point struct {
	check   audit.Check
	verdict audit.Verdict
	text    lang.Text
	// stop is the one that it is about, and that a repair may replace. It may be nil.
	stop *Stop
}

func (v *review) note(check audit.Check, verdict audit.Verdict, stop *Stop, text lang.Text) {
	v.points = append(v.points, point{check, verdict, text, stop})
}

// broken is the verdict on a need that is not met.
func broken(must bool) audit.Verdict {
	if must {
		return audit.Fail
	}
	return audit.Risk
}

// review gives a route its audit.
func (p *planner) review(r *Route) *review {
	v := &review{planner: p, route: r}
	for i := range r.Stops {
		v.checkStop(&r.Stops[i])
	}
	v.checkWants()
	r.Audit = []audit.Finding{
		v.sum(audit.Budget, v.checkBudget()),
		v.sum(audit.Time, v.checkTime()),
		v.sum(audit.Distance, v.checkDistance()),
		v.sum(Detour, v.checkDetour()),
		v.sum(Walking, v.checkWalking()),
		v.sum(Weather, v.checkWeather()),
		v.sum(audit.Taste, lang.T("no wish is missed", "没有落空的愿望")),
		v.sum(audit.Musts, lang.T("no must is broken", "没有违反底线")),
		v.sum(audit.Feasibility, lang.T("no long queue, and no stop ends near closing", "不用久排，也不赶打烊")),
	}
	r.Verdict, r.Risks = audit.Pass, []audit.Detail{}
	for _, f := range r.Audit {
		r.Verdict = r.Verdict.Worse(f.Verdict)
		for _, d := range f.Details {
			if d.Verdict != audit.Pass && !slices.Contains(r.Risks, d) {
				r.Risks = append(r.Risks, d)
			}
		}
	}
	slices.SortStableFunc(r.Risks, func(a, b audit.Detail) int { return cmp.Compare(gravity[b.Verdict], gravity[a.Verdict]) })
	r.Invitation = p.invitation(r)
	return v
}

var (
	gravity     = map[audit.Verdict]int{audit.Risk: 1, audit.Fail: 100}
	checkLabels = map[audit.Check]lang.Text{Detour: {EN: "Detour", ZH: "绕路"}, Walking: {EN: "Walking", ZH: "步行"}, Weather: {EN: "Weather", ZH: "天气"}}
)

// sum makes a check's finding. What holds for several stops is said once.
func (v *review) sum(check audit.Check, fine lang.Text) audit.Finding {
	var details []audit.Detail
	for _, p := range v.points {
		if p.check != check {
			continue
		}
		var names []lang.Text
		for _, other := range v.points {
			if other.stop != nil && other.check == check && other.text == p.text && !slices.Contains(names, other.stop.Title) {
				names = append(names, other.stop.Title)
			}
		}
		if p.stop != nil && len(names) > 1 && len(names) == len(v.route.Stops) {
			p.text = lang.T("every stop: %s", "每一站：%s", p.text)
		} else if p.stop != nil {
			p.text = lang.T("%s: %s", "%s：%s", lang.List(names...), p.text)
		}
		details = append(details, audit.Detail{Verdict: p.verdict, Text: p.text})
	}
	f := audit.Sum(check, fine, details...)
	f.Label = cmp.Or(checkLabels[check], f.Label)
	return f
}

// checkStop audits a stay as any other visit is audited.
func (v *review) checkStop(s *Stop) {
	visit := &audit.Visit{Place: s.Place, Stay: s.Stay, Party: v.party, Prices: v.prices,
		People: []audit.Person{{Route: audit.NewRoute(&v.start.At, nil, ""), Needs: v.needs[s.Place.Kind]}}}
	for _, f := range audit.Run(visit) {
		for _, d := range f.Details {
			if d.Verdict != audit.Pass {
				v.note(f.Check, d.Verdict, s, d.Text)
			}
		}
	}
}

func (v *review) checkWants() {
	for i := range v.wants {
		if want := &v.wants[i]; v.route.meeting(want) == nil {
			v.note(want.Check(), broken(want.Must), nil, lang.T("%s (no stop offers it)", "%s（没有一站满足）", want.Text))
		}
	}
	if len(v.Unread) > 0 {
		v.note(audit.Musts, audit.Unknown, nil, lang.T("some words were not understood, and may hold a must", "有些话没读懂，其中可能有底线"))
	}
}

// limit notes a point about a constraint on the whole day, and about a must under Musts as well.
func (v *review) limit(check audit.Check, verdict audit.Verdict, must bool, text lang.Text) {
	if v.note(check, verdict, nil, text); must {
		v.note(audit.Musts, verdict, nil, text)
	}
}

func (v *review) checkBudget() lang.Text {
	cost := v.route.Cost
	within := func(spent, limit place.Fen, must bool, need lang.Text) {
		if spent > limit {
			v.limit(audit.Budget, broken(must), must, lang.T("%s (over by %s)", "%s（超出 %s）", need, spent-limit))
		} else if cost.Unpriced > 0 {
			v.limit(audit.Budget, audit.Unknown, must, lang.T("%s (some prices are not known)", "%s（部分价格未知）", need))
		}
	}
	for _, c := range v.constraints {
		if c.Kind == constraint.BudgetMax {
			within(cost.Head, place.Fen(c.Value.Fen()), c.IsMust(), c.Text())
		}
	}
	if v.total > 0 {
		within(cost.Total, v.total, true, audit.Total(v.total).Text)
	}
	return lang.T("%s, with %s of estimated fares", "%s，含估算车费 %s", cost.Text, cost.Fares)
}

func (v *review) checkTime() lang.Text {
	r := v.route
	for _, c := range slices.Concat(v.constraints, v.waived) {
		if c.Kind == constraint.ArriveFrom && r.When.Start.Before(v.day.at(clockOf(c))) || c.Kind == constraint.LeaveBy && r.When.End.After(v.day.at(clockOf(c))) {
			v.limit(audit.Time, broken(c.IsMust()), c.IsMust(), lang.T("%s (the day runs %s)", "%s（行程为 %s）", wording(c), clocks(r.When)))
		}
	}
	for i := range r.Stops {
		if s := &r.Stops[i]; s.Leg.span().End.After(s.Stay.Start) {
			v.note(audit.Time, audit.Fail, s, lang.T("it cannot be reached in time", "来不及赶到"))
		} else if s.FreeMinutes > 45 {
			v.note(audit.Time, audit.Risk, s, lang.T("%d min to fill before it", "之前有 %d 分钟空档", s.FreeMinutes))
		}
	}
	for _, m := range meals {
		if m.due(v.day) && !slices.ContainsFunc(r.Stops, func(s Stop) bool { return s.Role == m.role }) {
			v.note(audit.Time, audit.Risk, nil, lang.T("%s is neither planned nor in the cost, as no restaurant fitted", "排不进合适的餐厅，%s未安排，也未计入花费", labels[string(m.role)]))
		}
	}
	return lang.T("open for every stay, and back by %s", "每一站都在营业时间内，%s 前回到出发地", audit.Clock(r.When.End))
}

// wording says what a constraint asks of a day out.
func wording(c constraint.Constraint) lang.Text {
	switch {
	case c.When != "":
	case c.Kind == constraint.ArriveFrom:
		return lang.T("setting off from %s", "%s 以后出发", c.Value)
	case c.Kind == constraint.LeaveBy:
		return lang.T("back by %s", "%s 前回来", c.Value)
	}
	return c.Text()
}

func (v *review) checkWeather() lang.Text {
	for i := range v.route.Stops {
		if s := &v.route.Stops[i]; s.Outdoors {
			if sky := spellIn(v.forecast, s.Stay); sky.verdict != audit.Pass {
				v.note(Weather, sky.verdict, s, lang.T("outdoors at %s, and %s", "%s 在户外，%s", clocks(s.Stay), sky.text))
			}
		}
	}
	for _, leg := range v.route.legs() {
		if sky := spellIn(v.forecast, leg.span()); sky.verdict == audit.Fail && leg.Mode != audit.Drive && leg.Minutes > tick {
			v.note(Weather, audit.Risk, nil, lang.T("on the way at %s: %s", "%s 在路上：%s", audit.Clock(leg.Leave), sky.text))
			break
		}
	}
	if spellIn(v.forecast, v.route.When).gap {
		v.note(Weather, audit.Unknown, nil, lang.T("no full forecast: look at the sky before setting off", "没有完整的天气预报，出门前请再看一眼"))
	}
	return lang.T("no outdoor stay falls in bad weather", "户外停留都不在坏天气里")
}
