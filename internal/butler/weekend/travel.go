package weekend

import (
	"math"

	"github.com/fairtable/fairtable/internal/butler/audit"
	"github.com/fairtable/fairtable/internal/butler/place"
	"github.com/fairtable/fairtable/lang"
)

const (
	stationWalk  = 600 // metres to and from transit, both ends together
	stationTime  = 15  // under this limit on a walk, in minutes, a station may be too far
	transitSpeed = 400 // metres a minute, as package audit has it
	taxiSeats    = 4
)

// A hop is a leg without its words.
type hop struct {
	mode                    audit.Mode
	minutes, metres, walked int
	fare                    place.Fen // a head
}

// hop walks where that is quickest and allowed. Fares are near those of a large Chinese city.
func (p *planner) hop(from, to place.Vector) hop {
	trip := audit.Estimate(from.Metres(to), "")
	h, km := hop{mode: trip.Mode, minutes: trip.Minutes, metres: trip.Metres}, float64(trip.Metres)*audit.Winding/1000
	switch {
	case trip.Mode == audit.Walk && trip.Minutes <= p.longestWalk:
		h.walked = int(km * 1000)
	case p.longestWalk >= stationTime:
		h.walked, h.fare = stationWalk, place.Fen(min(max(2, 1+math.Ceil(km/4)), 14))*100
	default:
		cars := (p.party + taxiSeats - 1) / taxiSeats
		h.mode, h.minutes = audit.Drive, max(10, audit.Estimate(float64(trip.Metres), audit.Drive).Minutes)
		h.fare = place.Fen(math.Ceil((12+2.6*max(0, km-3))*float64(cars)/float64(p.party))) * 100
	}
	return h
}

func (h hop) text() lang.Text {
	switch {
	case h.minutes <= 1:
		return lang.T("next door, by estimate", "就在旁边（估算）")
	case h.mode == audit.Walk:
		return lang.T("walk, est. %d min", "步行，估计 %d 分钟", h.minutes)
	case h.mode == audit.Drive:
		return lang.T("taxi, est. %d min, %s", "打车，估计 %d 分钟，%s", h.minutes, h.fare)
	}
	return lang.T("transit, est. %d min, %s", "公交地铁，估计 %d 分钟，%s", h.minutes, h.fare)
}

func kilometres(metres int) lang.Text { return lang.T("%.1f km", "%.1f 公里", float64(metres)/1000) }
