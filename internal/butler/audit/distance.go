package audit

import (
	"slices"

	"github.com/fairtable/fairtable/lang"
)

// In minutes.
const (
	longTrip   = 45
	longDetour = 30
	nearby     = 15
)

// Within is the must that a trip takes no longer than some minutes.
func Within(minutes int) Need {
	return Need{Kind: TravelMax, Must: true, Amount: int64(minutes), rule: &travelRule,
		Text: lang.T("a trip of at most %d min", "路上不超过 %d 分钟", minutes)}
}

var travelRule = rule{check: Distance, basis: OnTrip, why: whyTrip, judge: func(n *Need, s *Scene) Fit {
	if !s.Trip.Known() {
		return Unsure
	}
	return metIf(int64(s.Trip.Minutes) <= n.Amount)
}}

var nearRule = rule{check: Distance, basis: OnTrip, why: whyTrip, judge: func(_ *Need, s *Scene) Fit {
	switch {
	case !s.Trip.Known():
		return Unsure
	case s.Trip.Minutes <= nearby:
		return Met
	case s.Trip.Minutes <= 2*nearby:
		return Doubtful
	}
	return Missed
}}

// A limit on walking is for the whole way, unless the person chose to ride.
var walkRule = rule{
	check: Distance, basis: OnTrip,
	judge: func(n *Need, s *Scene) Fit {
		switch t := s.Trip; {
		case !t.Known():
			return Unsure
		case int64(t.onFoot) <= n.Amount:
			return Met
		case t.rides == Transit:
			return Unsure
		case t.rides != "":
			return Likely
		}
		return Missed
	},
	why: func(_ *Need, s *Scene, fit Fit) lang.Text {
		if fit == Met || fit == Missed {
			return Trip{Mode: Walk, Minutes: s.Trip.onFoot}.Text()
		}
		return s.Trip.Text()
	},
}

func whyTrip(_ *Need, s *Scene, _ Fit) lang.Text { return s.Trip.Text() }

func checkDistance(v *Visit) Finding {
	var details []Detail
	longest := 0
	for i, p := range v.People {
		t := v.Scene(&v.People[i]).Trip
		verdict, text := Pass, t.Text()
		switch {
		case !t.Known():
			verdict = Unknown
		case t.Detour > longDetour:
			verdict, text = Risk, lang.T("%s, and %d min out of the way", "%s，绕路 %d 分钟", text, t.Detour)
		case t.Minutes > longTrip:
			verdict, text = Risk, lang.T("a long trip, %s", "路程较远，%s", text)
		}
		if p.PrivateTrip && t.Known() {
			text = map[Verdict]lang.Text{Pass: lang.T("not a long trip", "路程不远"), Risk: lang.T("a long trip", "路程较远")}[verdict]
		}
		details, longest = append(details, Detail{p.Name, verdict, v.of(p.Name, text)}), max(longest, t.Minutes)
	}
	fine := lang.T("an estimated %d min away at most", "估计最远 %d 分钟可到", longest)
	if slices.ContainsFunc(v.People, func(p Person) bool { return p.PrivateTrip }) {
		fine = lang.T("a long trip for nobody", "谁的路程都不远")
	}
	return Sum(Distance, fine, append(details, v.under(Distance)...)...)
}
