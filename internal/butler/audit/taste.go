package audit

import (
	"strconv"

	"github.com/fairtable/fairtable/internal/butler/constraint"
	"github.com/fairtable/fairtable/internal/butler/place"
	"github.com/fairtable/fairtable/lang"
)

var (
	cuisineRule = rule{check: Taste, why: whyCuisine, judge: func(n *Need, s *Scene) Fit {
		return n.any(func(code string) Fit { return stated(s.Place.Serves(code)) })
	}}
	notCuisineRule = rule{check: Taste, why: whyCuisine, judge: func(n *Need, s *Scene) Fit {
		return Met - stated(s.Place.Serves(n.Values[0]))
	}}
	activityRule = rule{check: Taste, judge: func(n *Need, s *Scene) Fit {
		return n.any(func(code string) Fit { return metIf(s.Place.Offers(code)) })
	}}
	notActivityRule = rule{check: Taste, judge: func(n *Need, s *Scene) Fit { return metIf(!s.Place.Offers(n.Values[0])) }}
	facilityRule    = rule{check: Taste, judge: func(n *Need, s *Scene) Fit { return stated(s.Place.Facilities.Of(n.Values[0])) }}
)

func whyCuisine(_ *Need, s *Scene, _ Fit) lang.Text {
	if s.Place.Category == "" {
		return lang.Text{}
	}
	return lang.T("listed as %.40s", "店家类别是%.40s", s.Place.Category)
}

var atmosphereRule = rule{check: Taste, judge: func(n *Need, s *Scene) Fit {
	if s.Place.Atmosphere == "" {
		return Unsure
	}
	return metIf(s.Place.Atmosphere == n.Values[0])
}}

var settingRule = rule{check: Taste, judge: func(n *Need, s *Scene) Fit {
	fit := stated(s.Place.Settings.Of(n.Values[0]))
	switch {
	case fit != Unsure || n.Values[0] != "indoor":
	case s.Place.Kind != place.Sight:
		return Likely
	case s.Place.OpenAir():
		return Missed
	}
	return fit
}}

var mildRule = rule{check: Taste, why: whySpice, judge: func(n *Need, s *Scene) Fit {
	if mildest := s.Place.Mildest; mildest != nil {
		return metIf(int64(*mildest) <= n.Amount)
	}
	if n.Amount == 3 {
		return Met
	}
	usual, known := s.Place.UsualSpice()
	return byUsualSpice(int64(usual)-n.Amount, known)
}}

var spicyRule = rule{check: Taste, why: whySpice, judge: func(n *Need, s *Scene) Fit {
	if hottest := s.Place.Hottest; hottest != nil {
		return metIf(int64(*hottest) >= n.Amount)
	}
	if n.Amount == 0 {
		return Met
	}
	usual, known := s.Place.UsualSpice()
	return byUsualSpice(n.Amount-int64(usual), known)
}}

// byUsualSpice takes it that a kitchen may go one level from its usual heat, but not two.
func byUsualSpice(levelsOff int64, known bool) Fit {
	switch {
	case !known:
		return Unsure
	case levelsOff <= 0:
		return Likely
	case levelsOff == 1:
		return Doubtful
	}
	return Missed
}

func whySpice(n *Need, s *Scene, fit Fit) lang.Text {
	listed := s.Place.Mildest
	if n.Kind == constraint.SpiceMin {
		listed = s.Place.Hottest
	}
	usual, known := s.Place.UsualSpice()
	if !known || listed != nil || fit == Met {
		return lang.Text{}
	}
	level := constraint.Constraint{Kind: n.Kind, Value: constraint.Value(strconv.Itoa(usual))}.Label()
	return lang.T("not confirmed; this cuisine is usually %s", "未经确认，这个菜系通常%s", level)
}

func checkTaste(v *Visit) Finding {
	details := v.under(Taste)
	if details == nil {
		return Sum(Taste, lang.T("nothing was wished for", "没有口味上的愿望"))
	}
	return Sum(Taste, lang.T("every wish is met", "愿望都满足"), details...)
}
