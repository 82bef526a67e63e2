package audit

import (
	"math"

	"github.com/fairtable/fairtable/internal/butler/place"
	"github.com/fairtable/fairtable/lang"
)

// A Mode is a way of travelling. The empty one is the quicker of walking and transit.
type Mode string

// The modes.
const (
	Walk    Mode = "walk"
	Bike    Mode = "bike"
	Transit Mode = "transit"
	Drive   Mode = "drive"
)

// Text is such as "on foot".
func (m Mode) Text() lang.Text {
	return map[Mode]lang.Text{
		Walk: {EN: "on foot", ZH: "步行"}, Bike: {EN: "by bike", ZH: "骑车"}, Transit: {EN: "by transit", ZH: "乘公交地铁"}, Drive: {EN: "by car", ZH: "开车"},
	}[m]
}

// Winding is how much longer streets are than a straight line.
const Winding = 1.3

// minutes is the time to get going, and then the streets at a speed in metres a minute.
func (m Mode) minutes(metres float64) int {
	wait, speed := 0.0, 80.0
	switch m {
	case Bike:
		wait, speed = 2, 220
	case Transit:
		wait, speed = 12, 400
	case Drive:
		wait, speed = 8, 450
	case Walk:
	}
	return int(math.Ceil(wait + metres*Winding/speed))
}

// A Trip is an estimate from the straight distance, not from a map. The zero Trip is unknown.
type Trip struct {
	Mode    Mode `json:"mode"`
	Metres  int  `json:"metres"` // in a straight line
	Minutes int  `json:"minutes"`
	// Detour is the time added to the way to where the person goes afterwards.
	Detour int `json:"detour_minutes,omitempty"`

	onFoot int  // minutes, if all of it is walked
	rides  Mode // what the person chose, if not walking
}

// Known reports whether there was a start to measure from.
func (t Trip) Known() bool { return t.Mode != "" }

// Text is such as "about 12 min on foot".
func (t Trip) Text() lang.Text {
	if !t.Known() {
		return lang.T("no starting point was given", "没有提供出发地")
	}
	return lang.T("about %d min %s", "%[2]s约 %[1]d 分钟", t.Minutes, t.Mode.Text())
}

// Estimate is the trip over a straight distance. Anybody walks where that is quicker.
func Estimate(metres float64, mode Mode) Trip {
	metres = math.Round(metres)
	t := Trip{Mode: Walk, Metres: int(metres), Minutes: Walk.minutes(metres)}
	t.onFoot = t.Minutes
	if mode == Walk {
		return t
	}
	if t.rides = mode; mode == "" {
		mode = Transit
	}
	if ride := mode.minutes(metres); ride < t.Minutes {
		t.Mode, t.Minutes = mode, ride
	}
	return t
}

// A Route is where somebody comes from and goes afterwards. The zero Route is unknown.
type Route struct {
	from, to *place.Vector
	mode     Mode
	direct   int
}

// NewRoute takes nil for what is not known.
func NewRoute(from, to *place.Point, mode Mode) Route {
	if from == nil {
		return Route{}
	}
	r := Route{from: new(from.Vector()), mode: mode}
	if to != nil {
		r.to, r.direct = new(to.Vector()), Estimate(from.Metres(*to), mode).Minutes
	}
	return r
}

// Trip is the way to a place.
func (r *Route) Trip(at place.Vector) Trip {
	if r.from == nil {
		return Trip{}
	}
	t := Estimate(r.from.Metres(at), r.mode)
	if r.to != nil {
		t.Detour = max(0, t.Minutes+Estimate(at.Metres(*r.to), r.mode).Minutes-r.direct)
	}
	return t
}
