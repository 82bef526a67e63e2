package group_test

import (
	"fmt"
	"math"
	"slices"
	"strings"
	"time"

	"github.com/fairtable/fairtable/internal/butler/constraint"
	"github.com/fairtable/fairtable/internal/butler/group"
	"github.com/fairtable/fairtable/internal/butler/place"
)

// The oracle is docs/butler.md written out the slow way: every place at every
// start. It uses nothing of package audit, and none of the engine's short cuts.

// Grades, in quarters of a wish.
const (
	missed = iota
	doubtful
	unsure
	likely
	met
)

func is(yes bool) int {
	if yes {
		return met
	}
	return missed
}

func listed(facts place.Facts, code string) int {
	if yes, known := facts[code]; known {
		return is(yes)
	}
	return unsure
}

func haversine(a group.Position, b place.Point) float64 {
	const rad = math.Pi / 180
	north, east := math.Sin((b.Lat-a.Lat)*rad/2), math.Sin((b.Lon-a.Lon)*rad/2)
	return math.Round(2 * 6_371_008.8 * math.Asin(math.Sqrt(north*north+math.Cos(a.Lat*rad)*math.Cos(b.Lat*rad)*east*east)))
}

func travel(m group.Member, p *place.Place) (onFoot, quickest int) {
	street := haversine(*m.From, p.At) * 1.3
	onFoot = int(math.Ceil(street / 80))
	return onFoot, min(onFoot, int(math.Ceil(12+street/400)))
}

// dailySpans reads hours such as 11:00-14:00,17:00-02:00. It is nil for any others.
func dailySpans(text string) (spans [][2]int) {
	for part := range strings.SplitSeq(text, ",") {
		var h1, m1, h2, m2 int
		if n, _ := fmt.Sscanf(part+"$", "%d:%d-%d:%d$", &h1, &m1, &h2, &m2); n != 4 || len(part) > 11 || h1 == h2 && m1 == m2 {
			return nil
		}
		from, to := h1*60+m1, h2*60+m2
		if to < from {
			to += 1440
		}
		spans = append(spans, [2]int{from, to}, [2]int{from - 1440, to - 1440}, [2]int{from + 1440, to + 1440})
	}
	return spans
}

type oracle struct {
	places   []*place.Place
	spans    map[string][][2]int
	suggests map[*place.Place]map[string]bool
	cheapest int64
}

func newOracle(set *place.Set) *oracle {
	o := &oracle{spans: map[string][][2]int{}, suggests: map[*place.Place]map[string]bool{}, cheapest: math.MaxInt64}
	for i := range set.Places {
		p := &set.Places[i]
		if p.Kind != place.Restaurant {
			continue
		}
		o.places, o.spans[p.Hours.String()], o.suggests[p] = append(o.places, p), dailySpans(p.Hours.String()), map[string]bool{}
		for _, code := range append([]string{"fish"}, foods...) {
			o.suggests[p][code] = p.Suggests(code)
		}
		if p.Price != nil {
			o.cheapest = min(o.cheapest, int64(*p.Price))
		}
	}
	return o
}

func (o *oracle) open(p *place.Place, start time.Time) int {
	spans := o.spans[p.Hours.String()]
	if spans == nil { // weekdays and holidays are package hours' to get right
		return map[place.Fact]int{place.Yes: met, place.Unknown: unsure}[p.Hours.Covers(start, start.Add(90*time.Minute))]
	}
	from := start.Hour()*60 + start.Minute()
	for at := from; at < from+90; {
		i := slices.IndexFunc(spans, func(s [2]int) bool { return s[0] <= at && at < s[1] })
		if i < 0 {
			return missed
		}
		at = spans[i][1]
	}
	return met
}

func (o *oracle) price(p *place.Place, limit int64, heads int) int {
	if p.Price == nil {
		return min(unsure, is(o.cheapest*int64(heads) <= limit))
	}
	return is(int64(*p.Price)*int64(heads) <= limit)
}

func spice(stated *int, p *place.Place, excess func(level int) int) int {
	usual, known := p.UsualSpice()
	switch {
	case stated != nil:
		return is(excess(*stated) <= 0)
	case !known:
		return unsure
	}
	return []int{likely, doubtful, missed}[max(0, min(2, excess(usual)))]
}

func (o *oracle) food(c constraint.Constraint, p *place.Place) int {
	code := string(c.Value)
	without, there := listed(p.Without, code), o.suggests[p][code]
	theMeal := code == "seafood" && (slices.Contains(p.Cuisines, "seafood") || slices.Contains(p.Cuisines, "crayfish"))
	if c.Kind == constraint.AvoidIngredient {
		switch {
		case without != unsure:
			return without
		case theMeal:
			return missed
		case there:
			return doubtful
		}
		return likely
	}
	switch {
	case without == missed, theMeal, without == unsure && there:
		return missed
	case without == met:
		return likely
	case code == "seafood" && (o.suggests[p]["fish"] || listed(p.Without, "fish") == missed):
		return doubtful
	}
	return unsure
}

func (o *oracle) grade(c constraint.Constraint, m group.Member, p *place.Place, start time.Time) int {
	code, clock := string(c.Value), start.Hour()*60+start.Minute()
	switch c.Kind {
	case constraint.BudgetMax:
		return o.price(p, c.Value.Fen(), 1)
	case constraint.WalkMax:
		onFoot, _ := travel(m, p)
		return is(onFoot <= c.Value.Int())
	case constraint.ArriveFrom:
		return is(clock >= c.Value.Clock())
	case constraint.LeaveBy:
		return is(clock+90 <= c.Value.Clock())
	case constraint.SpiceMax:
		return spice(p.Mildest, p, func(level int) int { return level - c.Value.Int() })
	case constraint.SpiceMin:
		return spice(p.Hottest, p, func(level int) int { return c.Value.Int() - level })
	case constraint.CuisineLike, constraint.CuisineOnly:
		return map[place.Fact]int{place.Yes: met, place.Unknown: unsure}[p.Serves(code)]
	case constraint.CuisineAvoid:
		return map[place.Fact]int{place.No: met, place.Unknown: unsure}[p.Serves(code)]
	case constraint.Allergy, constraint.AvoidIngredient:
		return o.food(c, p)
	case constraint.Diet: // halal
		if stated := listed(p.Diets, code); stated != unsure || !o.suggests[p]["pork"] && listed(p.Without, "pork") != missed {
			return stated
		}
		return missed
	case constraint.Facility:
		return listed(p.Facilities, code)
	case constraint.Atmosphere:
		if p.Atmosphere != "" {
			return is(p.Atmosphere == code)
		}
	case constraint.QueueMax:
		if p.QueueMinutes != nil {
			return is(*p.QueueMinutes <= c.Value.Int())
		}
	}
	return unsure
}

// A rating is what the oracle makes of a place at a start.
type rating struct {
	place  *place.Place
	broken string // the first must that is
	// rank is lower for better: three sorts of doubt, the floor, the score, and leximin.
	rank   []int
	points []int
	doubts bool
}

func (o *oracle) rate(g group.Group, p *place.Place, start time.Time) rating {
	r := rating{place: p, rank: make([]int, 5)}
	must := func(what constraint.Kind, grade int) {
		r.doubts = r.doubts || grade != met
		switch {
		case grade == missed:
			r.broken = string(what)
		case grade >= likely:
		case what == constraint.Allergy || what == constraint.Diet:
			r.rank[0] += likely - grade
		case what == constraint.CuisineOnly:
			r.rank[doubtful]++
		default:
			r.rank[grade]++
		}
	}
	must("hours", o.open(p, start))
	must("seats", is(p.MaxParty == nil || *p.MaxParty >= len(g.Members)))
	if g.BudgetTotal > 0 {
		must("total", o.price(p, int64(g.BudgetTotal*100), len(g.Members)))
	}
	sum := 0
	for _, m := range g.Members {
		for _, c := range m.Must {
			if must(c.Kind, o.grade(c, m, p, start)); r.broken != "" {
				return r
			}
		}
		_, minutes := travel(m, p)
		if m.SetsOff != "" {
			must("sets_off", is(constraint.Value(m.SetsOff).Clock()+minutes <= start.Hour()*60+start.Minute()))
		}
		points := o.satisfaction(m, p, start, minutes)
		r.points, sum = append(r.points, points), sum+points
	}
	sorted := slices.Sorted(slices.Values(r.points))
	if len(sorted) > 1 && sorted[0] < 50 {
		r.rank[3] = 1
	}
	r.rank[4] = -(7*sum + 3*len(sorted)*sorted[0])
	for _, points := range sorted {
		r.rank = append(r.rank, -points)
	}
	return r
}

func (o *oracle) satisfaction(m group.Member, p *place.Place, start time.Time, minutes int) int {
	loss, short := math.Min(40, float64(minutes)/2), 0
	for _, c := range m.Wish {
		grade := o.grade(c, m, p, start)
		if grade == unsure && (c.Kind == constraint.BudgetMax || c.Kind == constraint.CuisineLike) {
			grade = missed
		}
		short += met - grade
	}
	if len(m.Wish) > 0 {
		loss += float64(60*short) / float64(4*len(m.Wish))
	}
	for code, liking := range m.Tastes.Cuisines { // the generator gives one at most
		if loss += 8; slices.Contains(p.Cuisines, code) {
			loss -= 8 * liking
		}
	}
	return max(0, 100-int(math.Round(loss*max(1, m.Weight))))
}

// best tries every place at every start.
func (o *oracle) best(g group.Group, starts []time.Time) (best rating, found bool) {
	for _, p := range o.places {
		for _, start := range starts {
			if r := o.rate(g, p, start); r.broken == "" && (!found || slices.Compare(r.rank, best.rank) < 0) {
				best, found = r, true
			}
		}
	}
	return best, found
}
