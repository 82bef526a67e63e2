package group

import (
	"cmp"
	"math"
	"slices"

	"github.com/fairtable/fairtable/internal/butler/audit"
	"github.com/fairtable/fairtable/internal/butler/constraint"
	"github.com/fairtable/fairtable/internal/butler/place"
)

// What a member can lose of their 100 points.
const (
	wishPoints   = 60
	travelPoints = 40 // at one for every two minutes
	likingPoints = 8  // for each step of liking below 1
)

// credit adds a wish's fit, in quarters, to the credit of those who have it.
func (t *term) credit(fit audit.Fit, credits []int) {
	// Otherwise a place would gain on a dear one, or one of another cuisine, by not saying.
	if fit == audit.Unsure && (t.Kind == constraint.CuisineLike || t.Kind == constraint.CuisineOnly || t.Check() == audit.Budget) {
		return
	}
	if t.owner != everyone {
		credits[t.owner] += int(fit)
		return
	}
	for i := range credits {
		credits[i] += int(fit)
	}
}

func (p *person) satisfaction(credit int, trip audit.Trip, at *place.Place) int {
	loss := min(travelPoints, float64(trip.Minutes+trip.Detour)/2)
	if p.wishes > 0 {
		full := p.wishes * int(audit.Met)
		loss += float64(wishPoints*(full-credit)) / float64(full)
	}
	if len(p.tastes.Places)+len(p.tastes.Cuisines) > 0 {
		loss += float64(likingPoints * (1 - p.tastes.Of(at))) // the conversion keeps processors from fusing this differently
	}
	return max(0, 100-int(math.Round(p.weight*loss)))
}

// Of is the liking for a place, or else for the first of its cuisines that has one.
func (t Tastes) Of(p *place.Place) float64 {
	if liking, known := t.Places[p.ID]; known {
		return liking
	}
	for _, code := range p.Cuisines {
		if liking, known := t.Cuisines[code]; known {
			return liking
		}
	}
	return 0
}

// Any doubt about an allergy, a diet or access outweighs all others, and a sign
// that a must is not met outweighs any number with no data, which count 1.
const (
	vitalDoubt = 1 << 20
	badSign    = 1 << 10
)

// doubt weighs a must that the data does not settle.
func (t *term) doubt(fit audit.Fit) int {
	switch {
	case fit == audit.Missed || fit >= audit.Likely:
		return 0
	case t.Vital():
		return int(audit.Likely-fit) * vitalDoubt
	case fit == audit.Doubtful, t.Kind == constraint.CuisineOnly, t.Kind == constraint.CuisineLike: // few unlisted places are of one given cuisine
		return badSign
	}
	return 1
}

// A failures is a set of checks.
type failures uint8

var canFail = []audit.Check{audit.Budget, audit.Time, audit.Distance, audit.Musts, audit.Feasibility}

func failure(check audit.Check) failures { return 1 << slices.Index(canFail, check) }

func (f failures) checks() []audit.Check {
	return slices.DeleteFunc(slices.Clone(canFail), func(c audit.Check) bool { return f&failure(c) == 0 })
}

// A candidate is a place at its best time. Until it is read, its menu is taken
// on trust, so it can only turn out worse.
type candidate struct {
	index  int
	place  *place.Place
	stay   *audit.Span
	read   bool
	fails  failures
	doubt  int
	points []uint8 // each satisfaction, by person
	tenths int     // the score, times ten times the number of people
	lowest int
	metres int
}

func (c *candidate) underFloor() bool { return len(c.points) > 1 && c.lowest < audit.Floor }

// byScore puts the better candidate first.
func byScore(a, b *candidate) int {
	if a.tenths != b.tenths {
		return b.tenths - a.tenths
	}
	if order := leximin(a.points, b.points); order != 0 {
		return order
	}
	rating := func(c *candidate) float64 {
		if c.place.Rating == nil {
			return 0
		}
		return *c.place.Rating
	}
	return cmp.Or(a.doubt-b.doubt, cmp.Compare(rating(b), rating(a)), a.metres-b.metres, a.index-b.index)
}

// leximin puts first the points whose lowest is higher, then whose next lowest is, and so on.
func leximin(a, b []uint8) int {
	var surplus [101]int16
	for i := range a {
		surplus[a[i]]++
		surplus[b[i]]--
	}
	for _, n := range surplus {
		if n != 0 {
			return int(n)
		}
	}
	return 0
}

// bySureness chooses the places to offer: those whose musts are least in doubt come first.
func bySureness(a, b *candidate) int {
	if a.doubt != b.doubt {
		return a.doubt - b.doubt
	}
	return byRank(a, b)
}

// byRank is the published order of the options: the floor, and then the score.
func byRank(a, b *candidate) int {
	switch {
	case a.underFloor() == b.underFloor():
		return byScore(a, b)
	case a.underFloor():
		return 1
	}
	return -1
}

// A scorer judges one place after another, in the same memory.
type scorer struct {
	*meeting
	sittings []*sitting
	scene    audit.Scene
	trips    []audit.Trip
	fits     []audit.Fit // by term
	credits  []int
	spare    []uint8
}

func newScorer(m *meeting) *scorer {
	n := len(m.people)
	return &scorer{
		meeting: m, sittings: m.sittings(m.windows), scene: audit.Scene{Party: m.party, Prices: m.prices},
		trips: make([]audit.Trip, n), fits: make([]audit.Fit, len(m.terms)), credits: make([]int, n), spare: make([]uint8, n),
	}
}

// visit moves to a place, and measures the trips there.
func (s *scorer) visit(p *place.Place) {
	s.scene.Place = p
	at := p.At.Vector()
	for i := range s.people {
		s.trips[i] = s.people[i].Route.Trip(at)
	}
}

func (s *scorer) judge(t *term) audit.Fit {
	if t.owner != everyone {
		s.scene.Trip = s.trips[t.owner]
	}
	return t.Judge(&s.scene)
}

// timeless yields each term that does not depend on the time, with its fit at the place visited.
func (s *scorer) timeless(yield func(int, audit.Fit) bool) {
	for _, terms := range s.on[:audit.OnStay] {
		for _, i := range terms {
			if t := &s.terms[i]; t.twin == i {
				s.fits[i] = s.judge(t)
			}
			if !yield(i, s.fits[s.terms[i].twin]) {
				return
			}
		}
	}
}

// score fills a candidate in. It may stop early at a failure of a check that is enforced.
func (s *scorer) score(c *candidate, enforced failures) {
	s.visit(c.place)
	s.scene.Skim = !c.read
	base := candidate{index: c.index, place: c.place, read: c.read}
	clear(s.credits)
	for i, fit := range s.timeless {
		switch t := &s.terms[i]; {
		case !t.Must:
			t.credit(fit, s.credits)
		case fit != audit.Missed:
			base.doubt += t.doubt(fit)
		default:
			if base.fails |= failure(t.Check()); base.fails&enforced != 0 {
				c.fails = base.fails
				return
			}
		}
	}
	for _, trip := range s.trips {
		base.metres += trip.Metres
	}
	for i, sitting := range s.sittings {
		if i > 0 && sitting.broken != nil {
			continue // it could only fail as well
		}
		next := base
		next.points = s.spare
		s.seat(&next, sitting)
		if i == 0 || next.fails < c.fails || next.fails == c.fails && bySureness(&next, c) < 0 {
			s.spare, *c = c.points, next
		}
	}
}

// seat scores a candidate at the earliest of a sitting's stays that is least in doubt.
func (s *scorer) seat(c *candidate, in *sitting) {
	least := math.MaxInt
	c.stay = &in.stays[0]
	for i := 0; i < len(in.stays) && in.broken == nil; i++ {
		if doubt, possible := s.arrive(in.stays[i]); possible && doubt < least {
			if least, c.stay = doubt, &in.stays[i]; doubt == 0 || !c.place.Hours.Known() {
				break
			}
		}
	}
	if least == math.MaxInt {
		c.fails |= failure(audit.Time)
	} else {
		c.doubt += least
	}
	sum := 0
	c.lowest = 100
	for i := range s.people {
		points := s.people[i].satisfaction(s.credits[i]+in.credit[i], s.trips[i], c.place)
		c.points[i], sum, c.lowest = uint8(points), sum+points, min(c.lowest, points)
	}
	c.tenths = 7*sum + 3*len(s.people)*c.lowest
}

// arrive reports whether everybody can be at the place visited, and it open, for a stay.
func (s *scorer) arrive(stay audit.Span) (doubt int, possible bool) {
	s.scene.Stay = stay
	for _, i := range s.on[audit.OnArrival] {
		fit := s.judge(&s.terms[i])
		if fit == audit.Missed {
			return 0, false
		}
		doubt += s.terms[i].doubt(fit)
	}
	return doubt, true
}
