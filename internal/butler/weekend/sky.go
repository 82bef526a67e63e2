package weekend

import (
	"cmp"
	"math"
	"slices"
	"time"

	"github.com/fairtable/fairtable/internal/butler/audit"
	"github.com/fairtable/fairtable/internal/butler/constraint"
	"github.com/fairtable/fairtable/internal/butler/weather"
	"github.com/fairtable/fairtable/lang"
)

// From the first of each pair, being outdoors is a risk; from the second, it fails.
const (
	maybeRain, likelyRain = 30, 50 // per cent
	hot, tooHot           = 33, 37 // °C, as it feels
	cold, tooCold         = 0, -10
	windy, tooWindy       = 35, 50 // km/h

	wetMM = 0.5
)

// A spell is what an hour's weather means for somebody in the open.
type spell struct {
	span    audit.Span
	verdict audit.Verdict
	text    lang.Text
	// conditions are those of constraints that hold, or may hold, in it.
	conditions []string
	gap        bool // a figure is missing
}

func spellOf(h weather.Hour) spell {
	s := spell{verdict: audit.Pass}
	var texts []lang.Text
	note := func(fails bool, condition string, text lang.Text) {
		if s.verdict = s.verdict.Worse(audit.Risk); fails {
			s.verdict = audit.Fail
		}
		s.conditions, texts = append(s.conditions, condition), append(texts, text)
	}
	switch {
	case h.Sky != nil && h.Sky.Wet():
		note(true, constraint.Rain, h.Sky.Text())
	case h.RainMM != nil && *h.RainMM >= wetMM:
		note(true, constraint.Rain, lang.T("rain", "有雨"))
	case h.RainChance != nil && *h.RainChance >= maybeRain:
		note(*h.RainChance >= likelyRain, constraint.Rain, lang.T("%.0f%% chance of rain", "降雨概率 %.0f%%", *h.RainChance))
	}
	felt := cmp.Or(h.FeelsLike, h.Celsius)
	if felt != nil && *felt >= hot {
		note(*felt >= tooHot, constraint.Heat, lang.T("feels like %.0f °C", "体感 %.0f °C", *felt))
	} else if felt != nil && *felt <= cold {
		note(*felt <= tooCold, constraint.Cold, lang.T("feels like %.0f °C", "体感 %.0f °C", *felt))
	}
	if h.WindKMH != nil && *h.WindKMH >= windy {
		note(*h.WindKMH >= tooWindy, "wind", lang.T("wind of %.0f km/h", "风速 %.0f 公里/小时", *h.WindKMH))
	}
	if s.gap = h.RainChance == nil || felt == nil || h.WindKMH == nil; s.gap {
		s.verdict, s.conditions = s.verdict.Worse(audit.Unknown), append(s.conditions, constraint.Rain, constraint.Heat, constraint.Cold)
		texts = append(texts, lang.T("the weather is not known", "天气未知"))
	}
	s.text = lang.List(texts...)
	return s
}

// spellIn is the worst hour of a span, with the gaps and conditions of them all.
func spellIn(f *weather.Forecast, span audit.Span) spell {
	hours, covered := f.During(span.Start, span.End)
	if !covered {
		hours = append(hours, weather.Hour{})
	}
	worst := spell{span: span, verdict: audit.Pass}
	for _, h := range hours {
		s := spellOf(h)
		if worst.verdict.Worse(s.verdict) != worst.verdict {
			worst.verdict, worst.text = s.verdict, s.text
		}
		worst.gap, worst.conditions = worst.gap || s.gap, append(worst.conditions, s.conditions...)
	}
	return worst
}

// holds reports whether a constraint's condition applies. Bad weather in any
// hour counts for the whole day, and so does weather that is not known.
func (s spell) holds(condition string) bool {
	return condition == "" || condition == constraint.Fine && s.verdict == audit.Pass || slices.Contains(s.conditions, condition)
}

// outlook describes a window's weather. failure is why there is no forecast, if there is none.
func outlook(f *weather.Forecast, failure error, window audit.Span) *Outlook {
	hours, _ := f.During(window.Start, window.End)
	o := &Outlook{Conservative: spellIn(f, window).gap, Hours: append([]weather.Hour{}, hours...)}
	if f == nil {
		o.Text = lang.T("Conservative plan: there is no forecast (%s), so it was made as if for rain.", "保守方案：没有拿到天气预报（%s），按下雨来安排。", failure)
		return o
	}
	o.Credit = f.Credit
	parts := append(temperatures(hours), badSpells(hours)...)
	if o.Conservative {
		parts = append(parts, lang.T("conservative plan: the hours that the forecast leaves unknown were planned as if for rain", "保守方案：预报不全的时段按下雨来安排"))
	} else if spellIn(f, window).verdict == audit.Pass {
		parts = append(parts, lang.T("fit for being outdoors throughout", "全程适合户外活动"))
	}
	o.Text = lang.T("Forecast: %s.", "天气预报：%s。", audit.Clauses(parts))
	return o
}

func temperatures(hours []weather.Hour) []lang.Text {
	low, high := math.Inf(1), math.Inf(-1)
	for _, h := range hours {
		if h.Celsius != nil {
			low, high = min(low, *h.Celsius), max(high, *h.Celsius)
		}
	}
	switch low, high = math.Round(low), math.Round(high); {
	case low > high:
		return nil
	case low == high:
		return []lang.Text{lang.T("%d °C", "%d °C", int(low))}
	}
	return []lang.Text{lang.T("%d to %d °C", "%d 到 %d °C", int(low), int(high))}
}

// badSpells words each run of hours that are alike in being bad, by its first.
func badSpells(hours []weather.Hour) (texts []lang.Text) {
	for len(hours) > 0 {
		s, n := spellOf(hours[0]), 1
		for n < len(hours) && spellOf(hours[n]).verdict == s.verdict && slices.Equal(spellOf(hours[n]).conditions, s.conditions) {
			n++
		}
		if s.verdict == audit.Risk || s.verdict == audit.Fail {
			texts = append(texts, lang.T("%s %s", "%s %s", clocks(audit.Span{Start: hours[0].Start, End: hours[n-1].Start.Add(time.Hour)}), s.text))
		}
		hours = hours[n:]
	}
	return texts
}

func clocks(s audit.Span) string { return audit.Clock(s.Start) + "–" + audit.Clock(s.End) }
