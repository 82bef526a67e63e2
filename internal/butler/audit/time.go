package audit

import (
	"slices"
	"time"

	"github.com/fairtable/fairtable/internal/butler/constraint"
	"github.com/fairtable/fairtable/lang"
)

// A Span is a stretch of time.
type Span struct {
	Start time.Time `json:"start"`
	End   time.Time `json:"end"`
}

// Text is such as "Sat 17 Oct 18:30–20:00".
func (s Span) Text() lang.Text { return lang.T("%s–%s", "%s–%s", DateTime(s.Start), Clock(s.End)) }

// Merge sorts spans, and makes one of any that touch.
func Merge(spans []Span) (joined []Span) {
	for _, s := range slices.SortedFunc(slices.Values(spans), func(a, b Span) int { return a.Start.Compare(b.Start) }) {
		if last := len(joined) - 1; last < 0 || s.Start.After(joined[last].End) {
			joined = append(joined, s)
		} else if s.End.After(joined[last].End) {
			joined[last].End = s.End
		}
	}
	return joined
}

// FreeIn is the must that the stay lies within some spans.
func FreeIn(spans []Span) Need {
	joined := Merge(spans)
	var texts []lang.Text
	for _, s := range joined {
		texts = append(texts, s.Text())
	}
	return Need{Kind: Free, Must: true, Text: lang.T("free %s", "%s 有空", lang.List(texts...)), spans: joined, rule: &freeRule}
}

// SettingOff is the must of arriving in time, having left no earlier than a
// number of minutes after midnight.
func SettingOff(clock int) Need {
	return Need{Kind: SetsOff, Must: true, Amount: int64(clock), rule: &setsOffRule,
		Text: lang.T("setting off at %s at the earliest", "最早 %s 出发", constraint.ClockValue(clock))}
}

// NotAround is the objection to a start, and to any less than an hour from it.
func NotAround(start time.Time) Need {
	return Need{Kind: Objection, Must: true, Text: lang.T("not around %s", "%s 前后不行", DateTime(start)), rule: &notAroundRule,
		spans: []Span{{start.Add(-time.Hour), start.Add(time.Hour)}}}
}

// Moment is when the need's time of day falls for a stay that begins at start.
// The small hours belong to the evening before them.
func (n *Need) Moment(start time.Time) time.Time {
	year, month, day := start.Date()
	const dawn, evening, night = 5, 17, 21 // o'clock
	switch starts, named := start.Hour(), n.Amount/60; {
	case starts < dawn && named >= evening:
		day--
	case named < dawn && (starts >= night || starts >= dawn && n.Kind == constraint.LeaveBy):
		day++
	}
	return time.Date(year, month, day, 0, int(n.Amount), 0, 0, start.Location())
}

// Edges are the starts at which the need just allows a stay like this one.
func (n *Need) Edges(stay Span) (starts []time.Time) {
	length := stay.End.Sub(stay.Start)
	switch n.Kind {
	case constraint.ArriveFrom:
		return []time.Time{n.Moment(stay.Start)}
	case constraint.LeaveBy:
		return []time.Time{n.Moment(stay.Start).Add(-length)}
	case Free:
		for _, s := range n.spans {
			starts = append(starts, s.Start, s.End.Add(-length))
		}
	}
	return starts
}

var (
	arriveRule = rule{check: Time, basis: OnStay, judge: func(n *Need, s *Scene) Fit {
		return metIf(!s.Stay.Start.Before(n.Moment(s.Stay.Start)))
	}}
	leaveRule = rule{check: Time, basis: OnStay, judge: func(n *Need, s *Scene) Fit {
		return metIf(!s.Stay.End.After(n.Moment(s.Stay.Start)))
	}}
	dayRule = rule{check: Time, basis: OnStay, judge: func(n *Need, s *Scene) Fit {
		return n.any(func(day string) Fit { return metIf(constraint.Value(day).Weekday() == s.Stay.Start.Weekday()) })
	}}
	freeRule = rule{check: Time, basis: OnStay, judge: func(n *Need, s *Scene) Fit {
		return metIf(slices.ContainsFunc(n.spans, func(free Span) bool { return !s.Stay.Start.Before(free.Start) && !s.Stay.End.After(free.End) }))
	}}
	notAroundRule = rule{check: Time, basis: OnStay, judge: func(n *Need, s *Scene) Fit {
		return metIf(!s.Stay.Start.After(n.spans[0].Start) || !s.Stay.Start.Before(n.spans[0].End))
	}}
)

var setsOffRule = rule{check: Time, basis: OnArrival, why: whyTrip, judge: func(n *Need, s *Scene) Fit {
	switch {
	case s.Stay.Start.Sub(n.Moment(s.Stay.Start)) < time.Duration(s.Trip.Minutes)*time.Minute:
		return Missed
	case !s.Trip.Known():
		return Unsure
	}
	return Met
}}

var openRule = rule{
	check: Time, basis: OnArrival,
	judge: func(_ *Need, s *Scene) Fit { return stated(s.Place.Hours.Covers(s.Stay.Start, s.Stay.End)) },
	why: func(_ *Need, s *Scene, fit Fit) lang.Text {
		switch from, to := Clock(s.Stay.Start), Clock(s.Stay.End); {
		case fit == Met:
			return lang.T("open for all of %s–%s", "%s–%s 全程营业", from, to)
		case fit == Missed:
			return lang.T("not open for all of %s–%s (hours: %.80s)", "%s–%s 并非全程营业（营业时间：%.80s）", from, to, s.Place.Hours)
		case s.Place.Hours.IsZero():
			return lang.T("no opening hours are listed", "没有营业时间资料")
		}
		return lang.T("the hours %.80q do not say whether it is open then", "从营业时间 %.80q 看不出届时是否营业", s.Place.Hours)
	},
}

func checkTime(v *Visit) Finding {
	return Sum(Time, openRule.why(nil, v.Scene(nil), Met), v.under(Time)...)
}
