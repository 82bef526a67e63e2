package weekend

import (
	"slices"
	"strings"
	"time"

	"github.com/fairtable/fairtable/internal/butler/place"
)

// A habit is how people usually spend time on an activity.
type habit struct {
	activity string
	// A stay is usual minutes long unless the place says, and never beyond least and most.
	least, usual, most int
	// From and to are when it is sensible to be there, if the hours do not say.
	from, to int
	pace     int  // metres walked in a minute there
	whole    bool // a stay cannot be cut short
	daily    bool // from and to hold whatever the hours say
}

// The first that a place offers is its habit.
var habits = [...]habit{
	{activity: "zoo", least: 75, usual: 150, most: 210, from: 9*hour + 30, to: 17*hour + 30, pace: 16},
	{activity: "cinema", least: 100, usual: 130, most: 180, from: 11 * hour, to: 23 * hour, whole: true},
	{activity: "show", least: 60, usual: 120, most: 180, from: 14 * hour, to: 22*hour + 30, whole: true, daily: true},
	{activity: "karaoke", least: 90, usual: 120, most: 180, from: 13 * hour, to: 23 * hour},
	{activity: "theme_park", least: 60, usual: 150, most: 210, from: 10 * hour, to: 18 * hour, pace: 14},
	{activity: "exhibition", least: 45, usual: 90, most: 150, from: 10 * hour, to: 17 * hour, pace: 10},
	{activity: "hiking", least: 60, usual: 120, most: 210, from: 7 * hour, to: 17*hour + 30, pace: 35, daily: true},
	{activity: "park", least: 40, usual: 75, most: 120, from: 7 * hour, to: 18 * hour, pace: 22, daily: true},
	{activity: "sport", least: 60, usual: 90, most: 150, from: 10 * hour, to: 21 * hour},
	{activity: "bookshop", least: 35, usual: 45, most: 90, from: 10 * hour, to: 20 * hour, pace: 4},
	{activity: "shopping", least: 45, usual: 75, most: 120, from: 10 * hour, to: 21*hour + 30, pace: 16},
	{activity: "sightseeing", least: 35, usual: 60, most: 100, from: 9 * hour, to: 18 * hour, pace: 14},
	{activity: "cafe", least: 35, usual: 45, most: 60, from: 10 * hour, to: 21 * hour},
	{activity: "bar", least: 60, usual: 75, most: 120, from: 18 * hour, to: fullDay + 2*hour, daily: true},
	{activity: "meal", least: 60, usual: 60, most: 60, to: fullDay},
}

func habitNamed(activity string) int {
	return slices.IndexFunc(habits[:], func(h habit) bool { return h.activity == activity })
}

func habitOf(p *place.Place) int {
	switch p.Kind {
	case place.Restaurant:
		return habitNamed("meal")
	case place.Cafe, place.Bar:
		return habitNamed(string(p.Kind))
	case place.Sight:
	}
	for i := range habits {
		if p.Offers(habits[i].activity) {
			return i
		}
	}
	return habitNamed("sightseeing")
}

// stay is the shortest and the usual length of a visit.
func (h *habit) stay(p *place.Place) (least, usual int) {
	if usual = h.usual; p.VisitMinutes != nil {
		usual = roundUp(min(max(*p.VisitMinutes, h.least), h.most))
	}
	if h.whole {
		return usual, usual
	}
	return max(h.least, roundUp(usual*2/3)), usual
}

// sensible is when to be at a place. A street that never closes is still not for dawn.
func (h *habit) sensible(p *place.Place, d day) (from, to int) {
	if name := strings.ToLower(p.Name); p.Kind == place.Sight && containsAny(name, "夜游", "夜市", "night market", "night cruise") {
		return 18*hour + 30, 23 * hour
	}
	if left, _ := p.Hours.ClosesIn(d.at(12 * hour)); h.daily || !p.Hours.Known() || left >= 24*time.Hour {
		return h.from, h.to
	}
	return 0, 2 * fullDay
}

func containsAny(s string, words ...string) bool {
	return slices.ContainsFunc(words, func(word string) bool { return strings.Contains(s, word) })
}

// outdoors reports whether a stay may be in the open. Listings call many a park
// or street indoors, so those count as open air unless the data rules it out.
func outdoors(p *place.Place) bool {
	switch indoor := p.Settings.Of("indoor"); {
	case p.Kind != place.Sight:
		return indoor == place.No
	case indoor != place.Yes:
		return true
	}
	return p.Settings.Of("outdoor") != place.No && (p.OpenAir() || containsAny(p.Name, "步行街", "古镇", "老街"))
}

// alike reports whether two entries are one sight listed twice, or branches of one shop.
func alike(a, b *place.Place) bool {
	const (
		nameStart = len("四个汉字") // Chinese names that share this much are of one site
		firstHan  = 0xe4        // the lowest first byte of a common Chinese character in UTF-8
		sameSite  = 500         // metres
	)
	x, y := place.Chain(a.Name), place.Chain(b.Name)
	switch {
	case a == b || x == y:
		return true
	case (a.Kind == place.Sight) != (b.Kind == place.Sight):
		return false
	case min(len(x), len(y)) >= nameStart && x[0] >= firstHan && x[:nameStart] == y[:nameStart]:
		return true
	}
	return (strings.Contains(x, y) || strings.Contains(y, x)) && a.At.Metres(b.At) < sameSite
}
