package weekend

import (
	"cmp"
	"math"
	"slices"

	"github.com/fairtable/fairtable/internal/butler/audit"
	"github.com/fairtable/fairtable/internal/butler/constraint"
	"github.com/fairtable/fairtable/internal/butler/place"
)

// A sketch is the search for one route: a theme, and the few places worth trying for it.
type sketch struct {
	*planner
	theme *theme
	// taken are the stops of the routes that are already offered.
	taken []*spot
	pool  []candidate
}

// A candidate is a spot in a pool.
type candidate struct {
	*spot
	back   hop
	appeal float64
	reused bool // another route has it
	// A repair drops the stop that is to blame, and would keep the others.
	dropped, kept bool
	twins         []*candidate // itself, and those that are alike
}

// How many spots a pool takes.
const (
	ofTheme    = 8 // of each activity
	ofOthers   = 3
	forWant    = 5
	neighbours = 2
	diners     = 4 // near each of those
)

var mealHabit = habitNamed("meal")

// sketch gathers the best places for a theme, their best neighbours, and restaurants near them all.
func (p *planner) sketch(t *theme, taken []*spot) *sketch {
	k := &sketch{planner: p, theme: t, taken: taken}
	var sights, leaders []*spot
	for h, spots := range p.byHabit[:mealHabit] {
		n := ofOthers
		if t.activities == nil || slices.Contains(t.activities, habits[h].activity) {
			n = ofTheme
		}
		found := p.best(spots, n, k.rankFrom(p.home, 0))
		if k.add(found); n == ofTheme && !p.bare {
			leaders = append(leaders, found[:min(len(found), 2)]...)
		}
		sights = append(sights, spots...)
	}
	for _, s := range leaders {
		k.add(p.best(sights, 1+neighbours, k.rankFrom(s.at, 0)))
	}
	for i := range min(len(p.wants), maxWants) {
		among := sights
		if p.wants[i].Kind == constraint.CuisineLike {
			among = p.byHabit[mealHabit]
		}
		k.add(p.best(among, forWant, k.rankFrom(p.home, 1<<i)))
	}
	for _, c := range k.pool {
		if c.Kind != place.Restaurant {
			k.add(p.dinersNear(c.spot))
		}
	}
	for i := range k.pool {
		for j := range k.pool {
			if alike(k.pool[i].Place, k.pool[j].Place) {
				k.pool[i].twins = append(k.pool[i].twins, &k.pool[j])
			}
		}
	}
	return k
}

// rankFrom ranks spots for somebody at a point. With wants, it takes only those that meet one.
func (k *sketch) rankFrom(from place.Vector, wants uint64) func(*spot) float64 {
	return func(s *spot) float64 {
		if s.wants&wants != wants || s.usable && s.wants == 0 && k.reuses(s) {
			return math.Inf(-1)
		}
		return 70*k.appeal(s) - k.dearness(s) - from.Metres(s.at)*pointsAMetre
	}
}

// pointsAMetre is about what riding there and back costs a route.
const pointsAMetre = 2*perTravelMinute*audit.Winding/transitSpeed + perKilometre/1000.0

func (p *planner) dinersNear(s *spot) []*spot {
	if s.diners == nil {
		s.diners = append([]*spot{}, p.best(p.restaurantsAround(s), diners, func(r *spot) float64 {
			metres := s.at.Metres(r.at)
			return perMealMerit*(r.merit+r.fit) - p.dearness(r) - min(metres/60, 12+metres/300)
		})...)
	}
	return s.diners
}

// restaurantsAround are those most nearly as far from the start as a spot is,
// which in a large city spares looking at them all.
func (p *planner) restaurantsAround(s *spot) []*spot {
	const eitherSide = 1500
	all := p.byHabit[mealHabit]
	i, _ := slices.BinarySearchFunc(all, s, byDistance)
	return all[max(0, i-eitherSide):min(len(all), i+eitherSide)]
}

func byDistance(a, b *spot) int { return cmp.Compare(a.away, b.away) }

func (k *sketch) reuses(s *spot) bool {
	return slices.ContainsFunc(k.taken, func(old *spot) bool { return alike(old.Place, s.Place) })
}

func (k *sketch) add(spots []*spot) {
	for _, s := range spots {
		if slices.ContainsFunc(k.pool, func(c candidate) bool { return c.spot == s }) {
			continue
		}
		k.pool = append(k.pool, candidate{spot: s, back: k.hop(s.at, k.home), appeal: k.appeal(s), reused: k.reuses(s)})
	}
}

// appeal is 1 for an ordinary place that suits the theme.
func (k *sketch) appeal(s *spot) float64 {
	appeal := 0.45
	if s.wants != 0 || k.theme.takes(s) {
		appeal = 1
	}
	return appeal + s.merit + s.fit - k.bestFit
}
