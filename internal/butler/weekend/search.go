package weekend

import (
	"slices"

	"github.com/fairtable/fairtable/internal/butler/place"
)

// A step is a stop, and the day up to its end. The first has no candidate.
type step struct {
	*candidate
	before     *step
	role       Role
	way        hop
	begin, end int

	points, promise  float64
	cost             place.Fen // a head
	walked, unpriced int
	met              uint64  // wants
	eaten            uint8   // a bit for each meal
	done             uint32  // a bit for each habit
	outmost          float64 // the farthest from the start so far, in metres
	visits, breaks   int
	fresh, repeats   int // stops other than meals that no earlier route has, and that one has
	inTheme, others  int // minutes
}

// steps lists a day's stops in order.
func (s *step) steps() (all []*step) {
	for ; s.candidate != nil; s = s.before {
		all = append(all, s)
	}
	slices.Reverse(all)
	return all
}

const (
	beamWidth = 10
	stage     = 30 // minutes, and less than any stay
	maxIdle   = 90
	maxStops  = 7
)

// A search goes through the day by half hours. For each, and each set of meals
// eaten, it extends only the most promising beginnings.
type search struct {
	*sketch
	beams    [][1 << len(meals)][]*step
	cheapest place.Fen // meal
	found    *step
	most     float64
}

// draft returns the last step of the best day that it finds, or nil.
func (k *sketch) draft() *step {
	s := search{sketch: k, beams: make([][1 << len(meals)][]*step, k.day.ticks()*tick/stage+1), cheapest: noBudget}
	for _, c := range k.pool {
		if c.Kind == place.Restaurant {
			s.cheapest = min(s.cheapest, c.price)
		}
	}
	s.extend(&step{end: k.day.from})
	for i := range s.beams {
		for _, beam := range s.beams[i] {
			for _, last := range beam {
				s.extend(last)
			}
		}
	}
	return s.found
}

func (s *search) extend(last *step) {
	from, stops := s.home, last.steps()
	if len(stops) > 0 {
		from = last.at
	}
	for i := range s.pool {
		c := &s.pool[i]
		if len(stops) == maxStops || c.dropped || slices.ContainsFunc(stops, func(old *step) bool { return slices.Contains(old.twins, c) }) {
			continue
		}
		switch c.Kind {
		case place.Restaurant:
			s.tryMeals(last, c, from)
		case place.Sight:
			s.tryVisit(last, c, from)
		case place.Cafe, place.Bar:
			s.tryBreak(last, c, from)
		}
	}
}

// tryVisit allows one short visit beyond the day's number, and never a second film or show.
func (s *search) tryVisit(last *step, c *candidate, from place.Vector) {
	most := s.mostVisits
	if s.theme.gentle {
		most = min(most, 2)
	}
	if c.usual <= hour {
		most++
	}
	if last.visits < most && (!habits[c.habit].whole || last.done&(1<<c.habit) == 0) {
		s.try(last, c, Visit, s.hop(from, c.at), 0, s.day.to, c.least, c.usual)
	}
}

func (s *search) tryMeals(last *step, c *candidate, from place.Vector) {
	for i, m := range meals {
		wanted := m.due(s.day) || c.wants&^last.met != 0
		if wanted && last.eaten>>i == 0 && last.end <= m.last && (last.candidate == nil || last.role != Break && m.first-last.end <= maxIdle+hour) {
			queue := 0
			if c.QueueMinutes != nil {
				queue = roundUp(*c.QueueMinutes)
			}
			s.try(last, c, m.role, s.hop(from, c.at), m.first, m.last, c.least+queue, m.minutes+queue)
		}
	}
}

// tryBreak puts a café between two other stops in the afternoon, unless it was asked for.
func (s *search) tryBreak(last *step, c *candidate, from place.Vector) {
	switch {
	case c.wants&^last.met != 0:
		s.try(last, c, Break, s.hop(from, c.at), 0, s.day.to, c.least, c.usual)
	case c.Kind == place.Cafe && last.breaks == 0 && last.role == Visit:
		s.try(last, c, Break, s.hop(from, c.at), 14*hour, 16*hour+30, c.least, c.usual)
	}
}

// try begins a stay as early as it can between first and latest, and offers it at several lengths.
func (s *search) try(last *step, c *candidate, role Role, way hop, first, latest, least, usual int) {
	arrival, cost := roundUp(last.end+way.minutes), last.cost+way.fare+c.price
	if last.candidate != nil {
		latest = min(latest, arrival+maxIdle)
	}
	begin, leaveBy := max(arrival, first), s.day.to-roundUp(c.back.minutes)
	for latest = min(latest, leaveBy-least); begin <= latest && s.room(c.spot, begin) < least; {
		begin += tick
	}
	if begin > latest || cost+c.back.fare > s.budget {
		return
	}
	next := *last
	next.candidate, next.before, next.role, next.way, next.begin, next.cost = c, last, role, way, begin, cost
	next.met |= c.wants
	if last.candidate != nil { // otherwise one sets off later
		next.points -= perIdleMinute * float64(begin-arrival)
	}
	next.points -= s.toil(way)
	if next.outmost = max(last.outmost, c.away); last.candidate != nil {
		// Going out again after heading home is what makes a day feel like backtracking.
		next.points -= perBackMetre * max(0, min(last.outmost, c.away)-last.away-slackMetres)
	}
	room, longest := min(s.room(c.spot, begin), leaveBy-begin), usual
	if !habits[c.habit].whole {
		longest += 20
	}
	previous := 0
	for _, minutes := range [...]int{least, roundUp((least + usual) / 2), usual, longest} {
		if minutes = min(minutes, room); minutes > previous {
			s.offer(next, minutes)
			previous = minutes
		}
	}
}

// offer completes a step, and keeps it if it is the best day so far or a promising beginning.
func (s *search) offer(next step, minutes int) {
	next.end = next.begin + minutes
	next.count(s.theme)
	next.points += s.worth(&next)
	points := s.points(&next)
	if next.whole(s.sketch) && (s.found == nil || points > s.most) {
		s.found, s.most = new(next), points
	}
	next.promise = points - perSpentMinute*float64(next.end) - s.shortfall(&next) - perOffThemeMinute*float64(max(0, next.others-next.inTheme))
	beam := &s.beams[(next.end-s.day.from)/stage][next.eaten]
	if len(*beam) == beamWidth && next.promise <= (*beam)[beamWidth-1].promise {
		return
	}
	// One beginning for each last stop keeps a beam varied.
	if twin := slices.IndexFunc(*beam, func(old *step) bool { return old.candidate == next.candidate && old.met == next.met }); twin >= 0 {
		if (*beam)[twin].promise >= next.promise {
			return
		}
		*beam = slices.Delete(*beam, twin, twin+1)
	}
	at := len(*beam)
	for at > 0 && (*beam)[at-1].promise < next.promise {
		at--
	}
	*beam = slices.Insert(*beam, at, new(next))
	*beam = (*beam)[:min(len(*beam), beamWidth)]
}

// shortfall is what a beginning will lose for having spent the money for a meal.
func (s *search) shortfall(next *step) (points float64) {
	const margin = 20_00 // as the cheapest meal may be far off
	cost := next.cost + next.back.fare
	for i, m := range meals {
		if m.due(s.day) && next.eaten>>i == 0 && next.end < m.last {
			if cost += s.cheapest + margin; cost > s.wished {
				points += min(perMeal/2, float64(cost-s.wished)/100*4)
			}
		}
	}
	return points
}

// count adds a step's own stay to its tallies.
func (s *step) count(t *theme) {
	minutes := s.end - s.begin
	s.walked += s.way.walked + minutes*habits[s.habit].pace
	if s.Price == nil {
		s.unpriced++
	}
	switch s.role {
	case Lunch:
		s.eaten |= 1
		return
	case Dinner:
		s.eaten |= 2
		return
	case Break:
		if s.breaks++; s.wants == 0 {
			return
		}
	case Visit:
		s.visits, s.done = s.visits+1, s.done|1<<s.habit
	}
	if s.fresh++; s.reused {
		s.fresh--
		s.repeats++
	}
	if t.takes(s.spot) && (s.role == Visit || t.activities == nil) {
		s.inTheme += minutes
	} else if s.met == s.before.met {
		s.others += minutes
	}
}

// whole reports whether a day could end here: it has all that it must, suits its theme and is mostly new.
func (s *step) whole(k *sketch) bool {
	return s.met&k.mustWants == k.mustWants && s.inTheme > 0 && s.inTheme >= s.others && s.fresh > 0 && s.fresh >= s.repeats
}
