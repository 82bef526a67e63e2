package weekend

import (
	"slices"
	"time"

	"github.com/fairtable/fairtable/internal/butler/audit"
	"github.com/fairtable/fairtable/internal/butler/constraint"
	"github.com/fairtable/fairtable/internal/butler/place"
	"github.com/fairtable/fairtable/lang"
)

// route writes a draft out. It has no audit yet.
func (k *sketch) route(last *step) *Route {
	r := &Route{Theme: k.theme.id, Title: k.theme.title}
	from := k.start.At
	for i, s := range last.steps() {
		leave := s.before.end
		if i == 0 {
			leave = s.begin - roundUp(s.way.minutes)
		}
		r.Stops = append(r.Stops, Stop{
			Place: s.Place, Title: s.Title(), Role: s.role, Label: s.label(), Leg: k.leg(from, s.At, leave, s.way),
			FreeMinutes: s.begin - leave - roundUp(s.way.minutes), Stay: k.day.span(s.begin, s.end), Outdoors: s.outdoors, Price: priceText(s.Place),
		})
		from = s.At
	}
	r.Back = k.leg(from, k.start.At, last.end, last.back)
	r.When = audit.Span{Start: r.Stops[0].Leg.Leave, End: k.day.at(last.end + roundUp(last.back.minutes))}
	r.WalkMetres = (last.walked + last.back.walked + 50) / 100 * 100
	for _, leg := range r.legs() {
		r.TravelMinutes += leg.Minutes
	}
	r.Cost = r.cost(k.party)
	r.Summary = lang.T("%s, %s; an estimated %d min of travel and %s on foot", "%s，%s；估计路上 %d 分钟，步行 %s",
		clocks(r.When), r.Cost.Text, r.TravelMinutes, kilometres(r.WalkMetres))
	r.Reasons = k.reasons(r)
	return r
}

func (p *planner) leg(from, to place.Point, leave int, h hop) Leg {
	return Leg{From: from, To: to, Leave: p.day.at(leave), Mode: h.mode, Minutes: h.minutes, Metres: h.metres, Fare: h.fare, Estimated: true, Text: h.text()}
}

func (l Leg) span() audit.Span {
	return audit.Span{Start: l.Leave, End: l.Leave.Add(time.Duration(l.Minutes) * time.Minute)}
}

func (r *Route) legs() (legs []Leg) {
	for _, s := range r.Stops {
		legs = append(legs, s.Leg)
	}
	return append(legs, r.Back)
}

// cost adds up a route's own figures, not the search's.
func (r *Route) cost(party int) (c Cost) {
	for _, leg := range r.legs() {
		c.Fares += leg.Fare
	}
	c.Head = c.Fares
	for _, s := range r.Stops {
		if s.Place.Price == nil {
			c.Unpriced++
		} else {
			c.Head += *s.Place.Price
		}
	}
	c.Total = c.Head * place.Fen(party)
	if c.Text = lang.T("about %s a head", "人均约 %s", c.Head); c.Unpriced > 0 {
		c.Text = lang.T("at least %s a head", "人均至少 %s", c.Head)
	}
	if party > 1 {
		c.Text = lang.T("%s (%s for %d)", "%[1]s（%[3]d 人共 %[2]s）", c.Text, c.Total, party)
	}
	return c
}

func priceText(p *place.Place) lang.Text {
	switch {
	case p.Price == nil:
		return lang.T("unknown", "未知")
	case *p.Price == 0:
		return lang.T("free", "免费")
	}
	return lang.Same(p.Price.String())
}

var labels = map[string]lang.Text{
	"lunch": {EN: "Lunch", ZH: "午餐"}, "dinner": {EN: "Dinner", ZH: "晚餐"}, "cafe": {EN: "Café", ZH: "歇脚"}, "bar": {EN: "Drinks", ZH: "小酌"},
	"zoo": {EN: "Animals", ZH: "看动物"}, "cinema": {EN: "Film", ZH: "电影"}, "show": {EN: "Show", ZH: "演出"}, "karaoke": {EN: "Karaoke", ZH: "唱歌"},
	"theme_park": {EN: "Fun", ZH: "游玩"}, "exhibition": {EN: "Exhibition", ZH: "看展"}, "hiking": {EN: "Hike", ZH: "徒步"}, "park": {EN: "Park", ZH: "公园"},
	"sport": {EN: "Sport", ZH: "运动"}, "bookshop": {EN: "Books", ZH: "书店"}, "shopping": {EN: "Shops", ZH: "逛街"}, "sightseeing": {EN: "Sight", ZH: "景点"},
}

func (s *step) label() lang.Text {
	if s.Kind == place.Restaurant {
		return labels[string(s.role)]
	}
	return labels[habits[s.habit].activity]
}

// reasons say what a route does for this request.
func (p *planner) reasons(r *Route) []lang.Text {
	reasons := []lang.Text{}
	for i := range p.wants {
		if s := r.meeting(&p.wants[i]); s != nil {
			reasons = append(reasons, lang.T("%s: %s", "%s → %s", p.wants[i].Text, s.Title))
		}
	}
	if sky := spellIn(p.forecast, r.When); sky.verdict != audit.Pass {
		troubled := func(s Stop) bool { return s.Outdoors && spellIn(p.forecast, s.Stay).verdict != audit.Pass }
		if !slices.ContainsFunc(r.Stops, func(s Stop) bool { return s.Outdoors }) {
			reasons = append(reasons, lang.T("every stop is indoors", "每一站都在室内"))
		} else if !slices.ContainsFunc(r.Stops, troubled) {
			reasons = append(reasons, lang.T("the outdoor stops fall in the good hours", "户外的几站避开了坏天气"))
		}
	}
	if !slices.ContainsFunc(r.legs(), func(l Leg) bool { return l.Mode != audit.Walk }) {
		reasons = append(reasons, lang.T("all of it is within walking distance", "全程步行可达"))
	}
	if left := p.wished - r.Cost.Head; p.wished != noBudget && left > 0 && r.Cost.Unpriced == 0 {
		reasons = append(reasons, lang.T("%s a head of the budget is left", "人均预算还剩 %s", left))
	}
	return reasons
}

// meeting returns the first stop that meets a want, or nil.
func (r *Route) meeting(want *audit.Need) *Stop {
	for i := range r.Stops {
		if meets(want, &audit.Scene{Place: r.Stops[i].Place}) {
			return &r.Stops[i]
		}
	}
	return nil
}

// UnprovenMusts counts the points about musts that the data did not settle.
func (r *Route) UnprovenMusts() (n int) {
	for _, f := range r.Audit {
		for _, d := range f.Details {
			if f.Check == audit.Musts && d.Verdict != audit.Pass {
				n++
			}
		}
	}
	return n
}

// invitation is for a chat. It warns of musts that could not be checked, and gives no budget.
func (p *planner) invitation(r *Route) lang.Text {
	lines := []lang.Text{lang.T("%s: setting off %s from %s", "%s：%s 从%s出发", r.Title, audit.DateTime(r.When.Start), p.start.Name)}
	for _, s := range r.Stops {
		lines = append(lines, lang.T("%s %s: %s", "%s %s：%s", clocks(s.Stay), s.Label, s.Title))
	}
	lines = append(lines, lang.T("Back by about %s; %s. Travel times are estimates, and nothing is booked.", "约 %s 回到出发地；%s。路上时间为估算，均未预订。",
		audit.Clock(r.When.End), r.Cost.Text))
	if slices.ContainsFunc(p.constraints, ofKind(constraint.Allergy)) {
		lines = append(lines, lang.T("Somebody has an allergy: ask the staff before ordering.", "有人过敏：点单前请向店家确认。"))
	}
	lines = append(lines, audit.Unproven(r.UnprovenMusts())...)
	if spellIn(p.forecast, r.When).gap {
		lines = append(lines, lang.T("The weather is not known, so this is a conservative plan.", "天气未知，这是保守方案。"))
	}
	return audit.Lines(append(lines, p.set.Label()))
}
