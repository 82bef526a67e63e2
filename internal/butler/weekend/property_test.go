package weekend_test

import (
	"fmt"
	"math"
	"math/rand/v2"
	"os"
	"reflect"
	"slices"
	"strconv"
	"testing"
	"time"

	"github.com/fairtable/fairtable/internal/butler/constraint"
	"github.com/fairtable/fairtable/internal/butler/group"
	"github.com/fairtable/fairtable/internal/butler/place"
	"github.com/fairtable/fairtable/internal/butler/weekend"
)

// A trial is a request in plain figures, which the checker reads in place of constraints.
type trial struct {
	town
	rain                      climate
	from, to                  int // minutes
	budget, party, walk       int // 0 sets no budget or limit on walking
	like, avoid               string
	peanut, wheelchair, roofs bool
}

func newTrial(r *rand.Rand, w town) trial {
	c := trial{town: w, from: 8*60 + r.IntN(9*60), party: 1 + r.IntN(6), budget: pick(r, 0, 1+r.IntN(40), 50+r.IntN(250)), walk: pick(r, 0, 0, 1+r.IntN(20)),
		like: pick(r, "", "", "cinema", "exhibition", "cafe"), avoid: pick(r, "", "hiking", "shopping"),
		peanut: r.IntN(4) == 0, wheelchair: r.IntN(5) == 0, roofs: r.IntN(6) == 0}
	c.to = min(c.from+45+r.IntN(11*60), 23*60)
	if c.rain = pick(r, nil, fine, rainBetween(0, 24), rainBetween(8+r.IntN(8), 14+r.IntN(8))); r.IntN(6) == 0 && c.rain != nil {
		c.rain = slices.Clone(c.rain)
		c.rain[10+r.IntN(8)] = -1
	}
	return c
}

func (c trial) request() weekend.Request {
	written := []string{fmt.Sprintf("arrive_from=%02d:%02d", c.from/60, c.from%60), fmt.Sprintf("leave_by=%02d:%02d", c.to/60, c.to%60), "party_size=" + strconv.Itoa(c.party)}
	add := func(set bool, need string) {
		if set {
			written = append(written, need)
		}
	}
	add(c.budget > 0, "budget_max="+strconv.Itoa(c.budget))
	add(c.walk > 0, "walk_max_min="+strconv.Itoa(c.walk))
	add(c.like != "", "activity_like="+c.like)
	add(c.avoid != "", "activity_avoid="+c.avoid)
	add(c.peanut, "allergy=peanut")
	add(c.wheelchair, "facility=wheelchair")
	add(c.roofs, "setting=indoor")
	return asking(written...)
}

func haversine(a, b place.Point) float64 {
	sin := func(degrees float64) float64 { return math.Sin(degrees * math.Pi / 180) }
	h := math.Pow(sin((b.Lat-a.Lat)/2), 2) + sin(90-a.Lat)*sin(90-b.Lat)*math.Pow(sin((b.Lon-a.Lon)/2), 2)
	return 2 * 6_371_000 * math.Asin(math.Sqrt(h))
}

func minuteOf(t time.Time) int { return int(t.Sub(saturday).Minutes()) }

// faults lists what is wrong with a route, using none of the planner's or the audit's code.
func (c trial) faults(r weekend.Route) (faults []string) {
	wrong := func(is bool, format string, args ...any) {
		if is {
			faults = append(faults, fmt.Sprintf(format, args...))
		}
	}
	verdicts := map[string]string{}
	for _, f := range r.Audit {
		verdicts[string(f.Check)] = string(f.Verdict)
		wrong(f.Verdict == "fail", "%s fails", f.Check)
	}
	unknown := func(is bool, check string) { wrong(is && verdicts[check] == "pass", "%s passes without data", check) }
	at, now, cost, liked, seen := square, c.from, place.Fen(0), c.like == "", map[string]bool{}
	travel := func(leg weekend.Leg, to place.Point) {
		speed := map[string]float64{"walk": 80, "transit": 400, "drive": 450}[string(leg.Mode)]
		wrong(float64(leg.Minutes) < haversine(at, to)*1.3/speed-0.05, "%d min is too quick", leg.Minutes)
		wrong(minuteOf(leg.Leave) < now || !leg.Estimated || leg.From != at || leg.To != to, "a leg does not join up")
		wrong(c.walk > 0 && leg.Mode == "walk" && leg.Minutes > c.walk, "a walk of %d min", leg.Minutes)
		wrong(leg.Mode != "walk" && leg.Fare <= 0, "a free ride")
		at, now, cost = to, minuteOf(leg.Leave)+leg.Minutes, cost+leg.Fare
	}
	for _, s := range r.Stops {
		p, begin, end := s.Place, minuteOf(s.Stay.Start), minuteOf(s.Stay.End)
		travel(s.Leg, p.At)
		wrong(begin < now || end-begin < 35 || end-begin > 240 || seen[p.ID], "%s at %d-%d, after arriving at %d", p.Name, begin, end, now)
		now, seen[p.ID] = end, true
		spans, known := c.opens[p.ID]
		wrong(known && !slices.ContainsFunc(spans, func(open [2]int) bool { return open[0] <= begin && end <= open[1] }), "%s is closed", p.Name)
		unknown(!known, "time")
		if unknown(p.Price == nil, "budget"); p.Price != nil {
			cost += *p.Price
		}
		wrong(p.Kind == "restaurant" && (begin < 690 || begin > 810) && (begin < 1050 || begin > 1170), "a meal at %d", begin)
		liked = liked || slices.Contains(p.Activities, c.like)
		wrong(slices.Contains(p.Activities, c.avoid), "%s was to be avoided", p.Name)
		must := func(set bool, facts place.Facts, code string) {
			yes, known := facts[code]
			wrong(set && known && !yes, "%s breaks %s", p.Name, code)
			unknown(set && !known, "musts")
		}
		must(c.peanut && p.Kind != "sight", p.Without, "peanut")
		must(c.wheelchair, p.Facilities, "wheelchair")
		must(c.roofs, p.Settings, "indoor")
		for h := begin / 60; h*60 < end; h++ {
			wrong(c.rain != nil && c.rain[h] >= 50 && p.Kind == "sight" && !p.Settings["indoor"], "%s is in the rain", p.Name)
			unknown(c.rain == nil || c.rain[h] < 0, "weather")
		}
	}
	travel(r.Back, square)
	wrong(now > c.to || minuteOf(r.When.End) > c.to, "back at %d", now)
	wrong(cost != r.Cost.Head || r.Cost.Total != cost*place.Fen(c.party) || c.budget > 0 && int(cost) > c.budget*100, "it costs %d", cost)
	wrong(!liked, "no %s", c.like)
	return faults
}

func (c trial) check(t *testing.T, result *weekend.Result) {
	t.Helper()
	if (result.Status == group.OK) != (len(result.Routes) > 0) || len(result.Routes) > 3 || (result.Status == group.None) != (result.Clash != nil) {
		t.Errorf("%s, with %d routes", result.Status, len(result.Routes))
	}
	visited := map[string]bool{}
	for i, r := range result.Routes {
		if faults := c.faults(r); faults != nil {
			t.Errorf("route %d: %q", i+1, faults)
		}
		for _, s := range r.Stops {
			if s.Role == weekend.Visit && visited[s.Place.ID] && !slices.Contains(s.Place.Activities, c.like) {
				t.Errorf("route %d repeats %s", i+1, s.Place.Name)
			}
			visited[s.Place.ID] = true
		}
	}
}

// conceding makes the changes that a clash asks for.
func conceding(r weekend.Request, changes []group.Term) weekend.Request {
	for _, change := range changes {
		r.Constraints = slices.DeleteFunc(slices.Clone(r.Constraints), func(c constraint.Constraint) bool { return c.Kind == change.Kind })
		if change.To != "" {
			r.Constraints = append(r.Constraints, needs(string(change.Kind)+"="+change.To)...)
		}
	}
	return r
}

func TestNoRouteBreaksAMust(t *testing.T) {
	seen := map[string]int{}
	for seed := range uint64(trials()) {
		t.Run(strconv.Itoa(int(seed)), func(t *testing.T) {
			r := rand.New(rand.NewPCG(seed, 1))
			c := newTrial(r, newTown(r, 8+r.IntN(50), pick(r, 1.0, 4, 10)))
			result := plan(t, c.request(), c.set, c.rain)
			c.check(t, result)
			if seed%10 == 0 && !reflect.DeepEqual(result, plan(t, c.request(), c.set, c.rain)) {
				t.Error("a second run differs")
			}
			if seen[fmt.Sprint(len(result.Routes), " routes")]++; result.Clash == nil || len(result.Clash.Concession) == 0 {
				return
			}
			seen["concessions"]++
			if again := plan(t, conceding(c.request(), result.Clash.Concession), c.set, c.rain); again.Status != group.OK {
				t.Errorf("%s Yet then: %s", result.Clash.Advice, again.Headline)
			}
		})
	}
	if t.Log(seen); seen["3 routes"] < trials()/6 || seen["concessions"] < trials()/25 {
		t.Errorf("the trials are too alike: %v", seen)
	}
}

// With a wide window and fine weather, a free or cheap museum within a walk is
// a route by itself, so the planner may not say that nothing fits.
func TestNothingFitsOnlyIfNothingDoes(t *testing.T) {
	possible := 0
	for seed := range uint64(trials()) {
		r := rand.New(rand.NewPCG(seed, 2))
		c := trial{town: newTown(r, 30, 1), rain: fine, from: 600, to: 1080, party: 1, budget: 1 + r.IntN(30), like: "exhibition", wheelchair: true}
		if !slices.ContainsFunc(c.set.Places, func(p place.Place) bool {
			return slices.Contains(p.Activities, "exhibition") && p.Facilities["wheelchair"] && len(c.opens[p.ID]) > 0 &&
				p.Price != nil && int(*p.Price) <= c.budget*100 && haversine(square, p.At) < 900
		}) {
			continue
		}
		if possible++; plan(t, c.request(), c.set, c.rain).Status != group.OK {
			t.Errorf("seed %d: nothing was found", seed)
		}
	}
	if possible < trials()/12 {
		t.Errorf("only %d trials had a route", possible)
	}
}

// trials is how many seeds a property is tried on. FAIRTABLE_TRIALS asks for more.
func trials() int {
	if n, err := strconv.Atoi(os.Getenv("FAIRTABLE_TRIALS")); err == nil {
		return n
	}
	return 50
}
