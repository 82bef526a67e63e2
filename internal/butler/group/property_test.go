package group_test

import (
	"fmt"
	"math"
	"math/rand/v2"
	"os"
	"slices"
	"strconv"
	"testing"
	"time"

	"github.com/fairtable/fairtable/internal/butler/constraint"
	"github.com/fairtable/fairtable/internal/butler/district"
	"github.com/fairtable/fairtable/internal/butler/group"
	"github.com/fairtable/fairtable/internal/butler/place"
	"github.com/fairtable/fairtable/internal/butler/placefile"
	"github.com/fairtable/fairtable/internal/reference"
	"github.com/fairtable/fairtable/lang"
)

var (
	shanghai = time.FixedZone("", 8*60*60)
	foods    = []string{"peanut", "seafood", "pork", "cilantro"}
	cuisines = []string{"sichuan", "cantonese", "hotpot", "japanese", "western", "barbecue", "noodles"}
)

func trials() int {
	if n, err := strconv.Atoi(os.Getenv("FAIRTABLE_TRIALS")); err == nil {
		return n
	}
	return 200
}

func need(kind constraint.Kind, value any) constraint.Constraint {
	return constraint.Constraint{Kind: kind, Value: constraint.Value(fmt.Sprint(value))}
}

func one[T any](r *rand.Rand, of ...T) T { return of[r.IntN(len(of))] }

// someNeeds draws up to n needs of different kinds, for a meal at a time of day.
func someNeeds(r *rand.Rand, n, clock int, must bool) []constraint.Constraint {
	all := []constraint.Constraint{
		need(constraint.BudgetMax, 30+r.IntN(200)), need(constraint.WalkMax, 10+r.IntN(50)), need(constraint.QueueMax, 5*r.IntN(6)),
		need(constraint.SpiceMax, r.IntN(3)), need(constraint.SpiceMin, 1+r.IntN(2)), need(constraint.CuisineAvoid, one(r, cuisines...)),
		need(constraint.AvoidIngredient, one(r, foods...)), need(constraint.Atmosphere, one(r, "quiet", "lively")), need(constraint.Facility, "private_room"),
		need(constraint.ArriveFrom, constraint.ClockValue(clock+15*(r.IntN(6)-3))),
		need(constraint.LeaveBy, constraint.ClockValue(min(23*60+45, clock+15*(5+r.IntN(10))))),
	}
	if must {
		all = append(all, need(constraint.Allergy, one(r, foods[:2]...)), one(r, need(constraint.Diet, "halal"), need(constraint.CuisineOnly, one(r, cuisines...))))
	} else {
		all = append(all, need(constraint.CuisineLike, one(r, cuisines...)))
	}
	r.Shuffle(len(all), func(i, j int) { all[i], all[j] = all[j], all[i] })
	return all[:r.IntN(n+1)]
}

// someGroup draws a group near a point, and the starts that it proposes.
func someGroup(r *rand.Rand, people int, near place.Point) (g group.Group, starts []time.Time) {
	clock := one(r, 11*60+30, 12*60+45, 17*60, 18*60+30, 18*60+30, 20*60+30, 21*60)
	starts = []time.Time{time.Date(2026, 10, 12+r.IntN(7), 0, clock, 0, 0, shanghai)}
	g.When = starts[0].Format("2006-01-02T15:04")
	if r.IntN(3) == 0 {
		for range 1 + r.IntN(4) {
			starts = append(starts, starts[len(starts)-1].Add(15*time.Minute))
		}
		g.Until = starts[len(starts)-1].Add(90 * time.Minute).Format("2006-01-02T15:04")
	}
	if r.IntN(8) == 0 {
		g.BudgetTotal = float64(people * (30 + r.IntN(150)))
	}
	for i := range people {
		spread := one(r, 0.01, 0.02, 0.1)
		m := group.Member{
			Name: fmt.Sprint("P", i), From: &group.Position{Lat: near.Lat + (r.Float64()-0.5)*spread, Lon: near.Lon + (r.Float64()-0.5)*spread},
			Must: someNeeds(r, 2, clock, true), Wish: someNeeds(r, 3, clock, false), Weight: one(r, 0, 0, 0, 1.25, 2),
		}
		switch r.IntN(8) {
		case 0:
			m.SetsOff = string(constraint.ClockValue(clock - 5*r.IntN(9)))
		case 1:
			m.Tastes.Cuisines = map[string]float64{one(r, cuisines...): one(r, -1, -0.5, 0.5, 1)}
		}
		g.Members = append(g.Members, m)
	}
	return g, starts
}

func guangzhou(t testing.TB) *place.Set {
	set, _, err := placefile.Read(reference.Read(t, "butler/data/chinatravel/restaurants_guangzhou.csv"), placefile.Options{Datum: place.GCJ02})
	if err != nil {
		t.Fatal(err)
	}
	return set
}

func TestNoMustIsBrokenAndTheBestPlaceWinsInGuangzhou(t *testing.T) { holdToOracle(t, guangzhou(t)) }

func TestNoMustIsBrokenAndTheBestPlaceWinsInTheDistrict(t *testing.T) {
	holdToOracle(t, district.Set())
}

func holdToOracle(t *testing.T, set *place.Set) {
	t.Parallel()
	groups := trials()
	o, statuses, options, conceded := newOracle(set), map[group.Status]int{}, 0, 0
	for seed := range uint64(groups) {
		r := rand.New(rand.NewPCG(seed, 9))
		g, starts := someGroup(r, 1+r.IntN(6), district.Centre)
		d := decide(t, g, set)
		statuses[d.Status]++
		best, found := o.best(g, starts)
		if d.Status == group.Ask || found != (d.Status == group.OK) || found != (len(d.Options) > 0) {
			t.Fatalf("seed %d: %s with %d options, but brute force found a place: %t", seed, d.Status, len(d.Options), found)
		}
		var ranks [][]int
		for i, option := range d.Options {
			at := o.places[slices.IndexFunc(o.places, func(p *place.Place) bool { return p.ID == option.Place.ID })]
			rated := o.rate(g, at, option.Start)
			if i > 0 && slices.Compare(ranks[i-1][3:], rated.rank[3:]) > 0 {
				t.Errorf("seed %d: option %d is %s %v, after %v", seed, i, at.Name, rated.rank, ranks[i-1])
			}
			if problem := checkOption(g, option, rated, starts); problem != "" {
				t.Errorf("seed %d: %s: %s", seed, at.Name, problem)
			}
			ranks, options = append(ranks, rated.rank), options+1
		}
		if found && !slices.Equal(slices.MinFunc(ranks, slices.Compare), best.rank) {
			t.Errorf("seed %d: the options are %v, but the best is %s %v", seed, ranks, best.place.Name, best.rank)
		}
		if !found && len(d.Clash.Concession) > 0 {
			if conceded++; decide(t, conceding(g, d.Clash.Concession), set).Status != group.OK {
				t.Errorf("seed %d: nothing fits even after %s", seed, d.Clash.Advice)
			}
		}
	}
	t.Logf("%v, %d options, %d concessions tried", statuses, options, conceded)
	if statuses[group.OK] < groups/3 || conceded < groups/10 {
		t.Error("the groups are too much alike to prove anything")
	}
}

func checkOption(g group.Group, option group.Option, rated rating, starts []time.Time) (problem string) {
	switch {
	case rated.broken != "":
		return "it breaks " + rated.broken
	case !slices.ContainsFunc(starts, option.Start.Equal) || option.End.Sub(option.Start) != 90*time.Minute:
		return "its time was not proposed"
	case rated.doubts && len(option.Confirm) == 0:
		return "a must that is not known to be met is not flagged"
	}
	sum, lowest := 0.0, 100.0
	for i, m := range g.Members {
		points := option.Satisfaction[m.Name]
		if sum, lowest = sum+float64(points), min(lowest, float64(points)); points != rated.points[i] {
			return fmt.Sprintf("%s has %d, want %d", m.Name, points, rated.points[i])
		}
	}
	if want := 0.7*sum/float64(len(g.Members)) + 0.3*lowest; math.Abs(option.Score-want) > 1e-9 {
		return fmt.Sprintf("its score is %v, want %v", option.Score, want)
	}
	for _, f := range option.Audit {
		if f.Verdict == "fail" {
			return "it fails " + string(f.Check)
		}
	}
	return ""
}

// conceding does what a concession says, as its readers would.
func conceding(g group.Group, concession []group.Term) group.Group {
	g.Members = slices.Clone(g.Members)
	for _, term := range concession {
		switch term.Kind {
		case "when":
			g.When, g.Until = term.To, ""
		case "budget_total":
			g.BudgetTotal, _ = strconv.ParseFloat(term.To, 64)
		case "seats":
			g.Members = g.Members[:1]
		}
		for i := range g.Members {
			m := &g.Members[i]
			if m.Must = slices.Clone(m.Must); term.Who == m.Name && term.Kind == "sets_off" {
				m.SetsOff = term.To
			}
			switch at := slices.IndexFunc(m.Must, func(c constraint.Constraint) bool { return c.Kind == term.Kind }); {
			case at < 0:
			case term.Kind == constraint.BudgetMax && m.Must[at].Value.Fen() < constraint.Value(term.To).Fen(), term.Who == m.Name && term.To != "":
				m.Must[at].Value = constraint.Value(term.To)
			case term.Who == m.Name:
				m.Must = slices.Delete(m.Must, at, at+1)
			}
		}
	}
	return g
}

// If two budgets allow the same places, nothing in a result tells them apart.
func TestAPrivateBudgetLeavesNoTrace(t *testing.T) {
	set := district.Set()
	for seed := range uint64(60) {
		r := rand.New(rand.NewPCG(seed, 10))
		g, _ := someGroup(r, 2+r.IntN(3), district.Centre)
		price, must := 30+r.IntN(100), r.IntN(2) == 0
		var results []string
		for _, cents := range []string{".13", ".97"} {
			g.Members[0].Must, g.Members[0].Wish = nil, []constraint.Constraint{need(constraint.BudgetMax, fmt.Sprint(price, cents))}
			if must {
				g.Members[0].Must, g.Members[0].Wish = g.Members[0].Wish, nil
			}
			d := decide(t, g, set)
			if d.Clash != nil {
				d.Clash.Concession, d.Clash.Advice = nil, lang.Text{} // which change is smallest may differ
			}
			results = append(results, encoded(t, d))
		}
		if results[0] != results[1] {
			t.Fatalf("seed %d: the results differ", seed)
		}
	}
}
