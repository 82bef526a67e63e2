package weekend

import (
	"context"
	"slices"
	"time"

	"github.com/fairtable/fairtable/internal/butler/constraint"
	"github.com/fairtable/fairtable/internal/butler/group"
	"github.com/fairtable/fairtable/internal/butler/place"
	"github.com/fairtable/fairtable/internal/butler/weather"
	"github.com/fairtable/fairtable/lang"
)

// Plan answers a request from some places. It asks the source once, for the
// start's weather on the day. If the source is nil or fails, the plan is
// conservative and says so. An error is a fault in the request, or the context's.
func Plan(ctx context.Context, r Request, set *place.Set, source weather.Source) (*Result, error) {
	if err := r.check(); err != nil {
		return nil, err
	}
	r.Constraints = constraint.Standing(r.Constraints)
	date, err := r.date()
	if err != nil {
		return nil, err
	}
	d := r.dayOn(date, slices.DeleteFunc(slices.Clone(r.Constraints), func(c constraint.Constraint) bool { return c.When != "" }))
	result := &Result{
		Source: set.Label(), Origin: set.Origin, Date: date.Format(time.DateOnly), Window: d.span(d.from, d.to), Party: r.party(),
		Constraints: r.Constraints, Routes: []Route{}, Notes: append([]lang.Text{}, r.Notes...), Trace: []group.Step{},
	}
	if result.Start, result.Question = r.start(set); result.Question == nil && r.Question != nil && r.Question.Topic == string(constraint.Allergy) {
		result.Question = r.Question
	}
	if q := result.Question; q != nil {
		result.Status, result.Headline = group.Ask, q.Text
		result.Trace = append(result.Trace, group.Step{Round: 1, Action: group.Conclude, Text: lang.T("A question comes first: %s", "先问清楚：%s", q.Text)})
		return result, nil
	}
	if c := r.dayClash(); c != nil {
		result.Status, result.Clash, result.Headline = group.None, c, c.Text
		result.Trace = append(result.Trace, group.Step{Round: 1, Action: group.Conclude, Text: c.Text})
		return result, nil
	}
	forecast, failure := fetch(ctx, source, result.Start.At, date)
	if err := ctx.Err(); err != nil {
		return nil, err
	}
	result.Weather = outlook(forecast, failure, result.Window)
	newGround(&r, set, d, *result.Start, forecast).answer(result)
	return result, nil
}

func fetch(ctx context.Context, source weather.Source, at place.Point, date time.Time) (*weather.Forecast, error) {
	if source == nil {
		return nil, lang.Errorf("it was not asked for", "没有查询")
	}
	forecast, err := source.Forecast(ctx, at, date)
	if err != nil {
		return nil, err
	}
	return forecast, nil
}

// answer fills in the routes, or why there are none.
func (g *ground) answer(result *Result) {
	asked, sky := terms{total: g.Total}, spellIn(g.forecast, result.Window)
	for _, c := range g.Constraints {
		if sky.holds(c.When) {
			asked.constraints = append(asked.constraints, c)
		}
	}
	t := &trace{}
	for _, attempt := range asked.attempts(sky.gap) {
		p := g.planner(attempt)
		t.add(group.Generate, p.screening())
		if routes := p.routes(p.themes(), routesWanted, t); routes != nil {
			result.Routes, result.Window = routes, p.day.span(p.day.from, p.day.to)
			break
		}
	}
	if n := len(result.Routes); n == 0 {
		result.Status, result.Clash = group.None, g.clash(asked)
		result.Headline = result.Clash.Text
	} else {
		result.Status, result.Headline, result.Question = group.OK, headline(n, result), g.question(result)
	}
	result.Notes = append(result.Notes, g.notes(result)...)
	t.add(group.Conclude, result.Headline)
	result.Trace = t.steps
}

// attempts are the terms to plan on, until some give a route: as asked, then
// outdoors though the weather is unknown, then at other times than were wished for.
func (t terms) attempts(unknownWeather bool) []terms {
	all := []terms{t}
	if unknownWeather {
		t.daring = true
		all = append(all, t)
	}
	asked := t.constraints
	t.constraints = nil
	for _, c := range asked {
		if !c.IsMust() && (c.Kind == constraint.ArriveFrom || c.Kind == constraint.LeaveBy || c.Kind == constraint.WalkMax) {
			t.waived = append(t.waived, c)
		} else {
			t.constraints = append(t.constraints, c)
		}
	}
	if t.waived != nil {
		all = append(all, t)
	}
	return all
}

func (p *planner) screening() lang.Text {
	left := 0
	for _, spots := range p.byHabit {
		left += len(spots)
	}
	text := lang.T("Of %d places, %d are within %d km, and %d of those are candidates after a first look at the musts.",
		"共 %d 个地点，%d 个在 %d 公里内，按底线初筛后剩 %d 个。", len(p.set.Places), len(p.spots), farthest/1000, left)
	switch {
	case p.waived != nil:
		return lang.T("Setting aside the wishes about times and walking. %s", "暂且放下对时间和步行的愿望。%s", text)
	case p.daring:
		return lang.T("Nothing indoors fits, so outdoor places are allowed. %s", "室内没有合适的，改为允许户外地点。%s", text)
	}
	return text
}

func headline(routes int, result *Result) lang.Text {
	text := [...]lang.Text{
		1: lang.T("Only one route fits %s.", "%s 只排得出一条路线。", result.Window.Text()),
		2: lang.T("Only two different routes fit %s.", "%s 只排得出两条不同的路线。", result.Window.Text()),
		3: lang.T("Three routes for %s.", "%s 的三条路线。", result.Window.Text()),
	}[routes]
	if result.Weather.Conservative {
		return lang.T("%s The weather is not known, so the plan is conservative.", "%s天气未知，这是保守方案。", text)
	}
	return text
}

// question is what would most improve routes that are already offered.
func (g *ground) question(result *Result) *group.Question {
	budgeted := g.Total > 0 || slices.ContainsFunc(g.Constraints, ofKind(constraint.BudgetMax))
	switch {
	case g.Question != nil:
		return g.Question
	case !budgeted && slices.ContainsFunc(result.Routes, func(r Route) bool { return r.Cost.Head > 300_00 }):
		return &group.Question{Topic: string(constraint.BudgetMax), Text: lang.T("How much may the day cost a head?", "这一天人均最多花多少？")}
	}
	return nil
}

func (g *ground) notes(result *Result) (notes []lang.Text) {
	for _, clause := range g.Unread {
		notes = append(notes, lang.T("Not understood, so not taken into account: %s", "没读懂，因此没有计入：%s", clause))
	}
	if g.From == nil && g.Occasion.Near == "" {
		notes = append(notes, lang.T("No start was given, so the day starts in the middle of the district.", "没有提供出发地，按街区中心出发。"))
	}
	if g.party > 1 && !slices.ContainsFunc(g.Constraints, ofKind(constraint.PartySize)) {
		notes = append(notes, lang.T("A party of %d was assumed.", "人数按 %d 人计。", g.party))
	}
	if result.Status == group.OK {
		notes = append(notes, lang.T("Travel times, fares and walking are estimates from straight distances, not from a map or a timetable. Nothing is booked.",
			"路上时间、车费和步行距离均按直线距离估算，未查地图和时刻表。所有地点均未预订。"))
	}
	return notes
}
