package weekend

import (
	"math"
	"math/bits"

	"github.com/fairtable/fairtable/internal/butler/audit"
	"github.com/fairtable/fairtable/internal/butler/place"
)

// A route's points. An ordinary visit of 100 minutes earns 70.
const (
	perVisit       = 25
	perVisitMinute = 0.45
	perBreakMinute = 0.5
	perMeal        = 250
	perMealMerit   = 60
	perWant        = 80
	perMustWant    = 500

	perTravelMinute = 0.8
	perKilometre    = 3
	perBackMetre    = 0.025
	slackMetres     = 300
	perIdleMinute   = 0.7
	perOffMinute    = 0.25 // of a meal, from its best time
	perRiskyMinute  = 0.4  // outdoors in doubtful weather
	perTiredMetre   = 0.03 // beyond the party's stamina
	overWish        = 70   // for passing a wished budget, and a point for each yuan more
	earlyBreak      = 15
	nearClosing     = 15
	sameCuisine     = 20
	reusedPlace     = 45
	keptPlace       = 10
	repeatShare     = 0.75 // of a visit's points, for each earlier one of its kind
)

// What a beginning's promise is less than its points, so that beginnings of different lengths compare.
const (
	perSpentMinute    = 0.3
	perOffThemeMinute = 0.3 // that the theme has yet to make up
)

// dearness is what a spot's price costs a route. With no budget, an everyday price costs nothing.
func (p *planner) dearness(s *spot) float64 {
	yuan := float64(s.price) / 100
	switch {
	case p.thrifty:
		return yuan * 0.5
	case p.wished != noBudget:
		return yuan * min(1, 30*100/float64(p.wished+1))
	}
	return max(0, yuan-70) * 0.2
}

// expense is what a day's cost takes from its points, with something set aside for each unknown price.
func (p *planner) expense(cost place.Fen, unpriced int) float64 {
	const setAside, everyday = 15_00, 250_00
	switch cost += place.Fen(unpriced) * setAside; {
	case p.wished == noBudget:
		return float64(max(0, cost-everyday)) / 100 * 0.25
	case cost > p.wished:
		return overWish + float64(cost-p.wished)/100
	}
	return 0
}

// toil is what a hop costs a route.
func (k *sketch) toil(h hop) float64 {
	points := float64(h.minutes)*perTravelMinute + float64(h.metres)/1000*perKilometre + float64(h.fare)/100*0.2
	if k.theme.gentle {
		return 1.6 * points
	}
	return points
}

// worth is the points of a step's stay.
func (k *sketch) worth(s *step) float64 {
	points := -k.dearness(s.spot)
	switch s.role {
	case Lunch, Dinner:
		points += perMeal + perMealMerit*(s.merit+s.fit) - perOffMinute*math.Abs(float64(s.begin-mealFor(s.role).best))
	case Break:
		points += 30*(s.merit+s.fit) + perBreakMinute*float64(min(s.end-s.begin, s.usual))
		if s.begin < 14*hour {
			points -= earlyBreak
		}
	case Visit:
		points += s.appeal * (perVisit + perVisitMinute*float64(min(s.end-s.begin, s.usual)))
	}
	for old := s.before; old.candidate != nil; old = old.before {
		if s.role == Visit && old.habit == s.habit && points > 0 {
			points *= repeatShare
		} else if s.Kind == place.Restaurant && s.Category != "" && old.Category == s.Category {
			points -= sameCuisine
		}
	}
	for minute := s.begin; s.outdoors && minute < s.end; minute += tick {
		if k.sky[(minute-k.day.from)/tick].verdict != audit.Pass {
			points -= perRiskyMinute * tick
		}
	}
	if s.closesSoonAfter(s.end) {
		points -= nearClosing
	}
	if s.reused {
		points -= reusedPlace
	}
	if s.kept {
		points += keptPlace
	}
	newly := s.met &^ s.before.met
	return points + float64(perWant*bits.OnesCount64(newly)+perMustWant*bits.OnesCount64(newly&k.mustWants))
}

// points are those of the day that goes home after a step.
func (k *sketch) points(s *step) float64 {
	tired := max(0, s.walked+s.back.walked-k.stamina)
	return s.points - k.toil(s.back) - k.expense(s.cost+s.back.fare, s.unpriced) - perTiredMetre*float64(tired)
}

func mealFor(role Role) meal {
	if role == Lunch {
		return meals[0]
	}
	return meals[1]
}
