package weekend_test

import (
	"context"
	"errors"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/fairtable/fairtable/internal/butler/audit"
	"github.com/fairtable/fairtable/internal/butler/constraint"
	"github.com/fairtable/fairtable/internal/butler/district"
	"github.com/fairtable/fairtable/internal/butler/group"
	"github.com/fairtable/fairtable/internal/butler/place"
	"github.com/fairtable/fairtable/internal/butler/placefile"
	"github.com/fairtable/fairtable/internal/butler/reading"
	"github.com/fairtable/fairtable/internal/butler/weekend"
	"github.com/fairtable/fairtable/internal/fault"
	"github.com/fairtable/fairtable/internal/reference"
)

func some(places ...place.Place) *place.Set { return &place.Set{Name: "some", Places: places} }

func stopsOf(result *weekend.Result) (stops []weekend.Stop) {
	for _, r := range result.Routes {
		stops = append(stops, r.Stops...)
	}
	return stops
}

func visits(result *weekend.Result, name string) bool {
	return slices.ContainsFunc(stopsOf(result), func(s weekend.Stop) bool { return s.Place.Name == name })
}

func outside(s weekend.Stop) bool { return s.Place.Kind == place.Sight && !s.Place.Settings["indoor"] }

func verdictOn(r weekend.Route, check audit.Check) audit.Verdict {
	return r.Audit[slices.IndexFunc(r.Audit, func(f audit.Finding) bool { return f.Check == check })].Verdict
}

// wantFullDays holds a result to what anybody expects of a Saturday.
func wantFullDays(t *testing.T, result *weekend.Result) {
	t.Helper()
	if len(result.Routes) != 3 {
		t.Fatal(result.Headline)
	}
	seen := map[string]bool{}
	for _, r := range result.Routes {
		roles := map[weekend.Role]int{}
		for _, s := range r.Stops {
			if roles[s.Role]++; s.Role == weekend.Visit && seen[s.Place.Name] {
				t.Errorf("%s is in two routes", s.Place.Name)
			}
			seen[s.Place.Name] = true
		}
		if roles[weekend.Lunch] != 1 || roles[weekend.Dinner] != 1 || roles[weekend.Visit] < 2 || r.TravelMinutes > 180 || r.WalkMetres > 11_000 {
			t.Errorf("%s has %v: %s", r.Title, roles, r.Summary)
		}
	}
}

func TestTheDistrictGivesThreeFullDaysInAnyWeather(t *testing.T) {
	for name, sky := range map[string]climate{"fine": fine, "showers": rainBetween(13, 16), "wet": rainBetween(0, 24), "unknown": nil} {
		t.Run(name, func(t *testing.T) {
			result := plan(t, weekend.Request{Now: friday}, district.Set(), sky)
			wantFullDays(t, result)
			if got := slices.ContainsFunc(stopsOf(result), outside); got != (name == "fine" || name == "showers") {
				t.Errorf("some stop is outdoors: %v", got)
			}
			if labelled := strings.Contains(result.Headline.EN, "conservative"); labelled != (sky == nil) || result.Weather.Conservative != labelled {
				t.Error(result.Headline, result.Weather.Text)
			}
		})
	}
}

func TestGuangzhouGivesThreeFullDays(t *testing.T) {
	city := some()
	for _, file := range []struct {
		name  string
		datum place.Datum
	}{{"attractions", place.BD09}, {"restaurants", place.GCJ02}} {
		set, _, err := placefile.Read(reference.Read(t, "butler/data/chinatravel/"+file.name+"_guangzhou.csv"), placefile.Options{Datum: file.datum})
		if err != nil {
			t.Fatal(err)
		}
		city.Places = append(city.Places, set.Places...)
	}
	for _, near := range []string{"体育西", "陈家祠", "广州塔", "沙面", "越秀公园"} {
		t.Run(near, func(t *testing.T) {
			wantFullDays(t, plan(t, weekend.Request{Now: friday, Constraints: needs("budget_max=250"), Occasion: reading.Occasion{Near: near}}, city, fine))
		})
	}
}

func TestALongQueueIsRepairedAndTheTraceShowsIt(t *testing.T) {
	famous, plain := spotAt("Famous", "面馆", 0.1, 0), spotAt("Plain", "面馆", 0.1, 0.1)
	famous.Rating, famous.QueueMinutes = new(4.9), new(30)
	result := plan(t, asking("arrive_from=10:00", "leave_by=14:00"), some(spotAt("Museum", "museum", 0.2, 0), famous, plain), fine)
	var actions []group.Action
	for _, s := range result.Trace[1:6] {
		actions = append(actions, s.Action)
	}
	if !slices.Equal(actions, []group.Action{group.Generate, group.Audit, group.Repair, group.Generate, group.Audit}) ||
		result.Trace[2].Verdict != audit.Risk || result.Trace[5].Verdict != audit.Pass || visits(result, "Famous") || !visits(result, "Plain") {
		t.Errorf("%+v", result.Trace)
	}
}

func TestAMealFarOutOfTheWayIsFlagged(t *testing.T) {
	set := some(spotAt("Museum", "museum", 0.2, 0), spotAt("Gallery", "gallery", 0.4, 0), spotAt("Faraway", "面馆", 5, 0))
	r := plan(t, asking("arrive_from=10:00", "leave_by=16:00"), set, fine).Routes[0]
	if verdictOn(r, weekend.Detour) != audit.Risk || !strings.Contains(r.Risks[0].Text.EN, "Faraway") {
		t.Errorf("%+v", r.Risks)
	}
}

func TestAMissingMealIsARisk(t *testing.T) {
	r := plan(t, asking("arrive_from=10:00", "leave_by=15:00"), some(spotAt("Museum", "museum", 0.2, 0), spotAt("Gallery", "gallery", 0.3, 0)), fine).Routes[0]
	if verdictOn(r, audit.Time) != audit.Risk || !strings.Contains(r.Risks[0].Text.EN, "Lunch") {
		t.Errorf("%+v", r.Risks)
	}
}

func TestAConditionHoldsOnlyInItsWeather(t *testing.T) {
	r := asking("setting=indoor")
	r.Constraints[0].When = constraint.Rain
	if !slices.ContainsFunc(stopsOf(plan(t, r, district.Set(), fine)), outside) {
		t.Error("indoors on a fine day")
	}
	if slices.ContainsFunc(stopsOf(plan(t, r, district.Set(), rainBetween(17, 18))), outside) {
		t.Error("outdoors on a day with rain")
	}
}

func TestWithoutAForecastOutdoorsIsALastResortAndNoPass(t *testing.T) {
	r := plan(t, asking(), some(spotAt("Green", "park", 0.3, 0)), climate(nil)).Routes[0]
	if verdictOn(r, weekend.Weather) != audit.Unknown || !strings.Contains(r.Invitation.EN, "conservative") {
		t.Error(r.Audit, r.Invitation)
	}
}

func TestTheClashAndItsSmallestConcession(t *testing.T) {
	cinema, park := spotAt("Cinema", "cinema", 0.3, 0), spotAt("Green", "park", 0, 0.3)
	cinema.Price, cinema.VisitMinutes = new(place.Fen(37_50)), new(120)
	for want, test := range map[string]struct {
		musts []string
		sky   climate
	}{
		"budget_max activity_like: budget_max=38":               {[]string{"allergy=peanut", "budget_max=30", "activity_like=cinema"}, fine},
		"arrive_from leave_by activity_like: arrive_from=13:50": {[]string{"arrive_from=14:00", "leave_by=16:00", "activity_like=cinema"}, fine},
		"setting: setting=":                                     {[]string{"budget_max=90", "setting=outdoor"}, rainBetween(0, 24)},
		"activity_like activity_avoid: activity_like=":          {[]string{"activity_like=park", "activity_avoid=park"}, fine},
	} {
		result := plan(t, asking(test.musts...), some(cinema, park), test.sky)
		if result.Status != group.None || len(result.Routes) > 0 || len(result.Clash.Concession) != 1 {
			t.Fatal(test.musts, result.Headline)
		}
		var kinds []string
		for _, must := range result.Clash.Musts {
			kinds = append(kinds, string(must.Kind))
		}
		change := result.Clash.Concession[0]
		if got := strings.Join(kinds, " ") + ": " + string(change.Kind) + "=" + change.To; got != want {
			t.Errorf("got %s, want %s", got, want)
		}
	}
}

func TestAccessIsNeverTheConcession(t *testing.T) {
	tower := spotAt("Tower", "museum", 0.3, 0)
	tower.Facilities.Set("wheelchair", place.No)
	if c := plan(t, asking("facility=wheelchair"), some(tower), fine).Clash; len(c.Musts) != 1 || len(c.Concession) != 0 {
		t.Errorf("%+v", c)
	}
}

func TestTheOneQuestion(t *testing.T) {
	city := some(spotAt("East Museum", "museum", 9, 0), spotAt("West Museum", "museum", -9, 0))
	for near, want := range map[string]group.Status{"": group.Ask, "museum": group.Ask, "Atlantis": group.Ask, "east": group.OK, "West Museum": group.OK} {
		result := plan(t, weekend.Request{Now: friday, Occasion: reading.Occasion{Near: near}}, city, fine)
		if result.Status != want || want == group.Ask && (result.Question.Topic != "from" || len(result.Routes) > 0) {
			t.Errorf("%q: %s", near, result.Headline)
		}
	}
	r := asking()
	r.Take(reading.Reading{Ask: reading.Topic(constraint.Allergy)})
	if result := plan(t, r, city, fine); result.Status != group.Ask || result.Question.Topic != "allergy" {
		t.Error(result.Headline)
	}
}

func TestWhichDayAndHours(t *testing.T) {
	for _, test := range []struct {
		now  time.Time
		need []string
		want string
	}{
		{friday, nil, "Sat 17 Oct 10:00–20:30"},
		{friday, []string{"day=sunday", "arrive_from=18:00", "leave_by=01:00"}, "Sun 18 Oct 18:00–01:00"},
		{saturday.Add(14*time.Hour + 2*time.Minute), nil, "Sat 17 Oct 14:05–20:30"},
		{saturday.Add(21 * time.Hour), nil, "Sun 18 Oct 10:00–20:30"},
		{saturday.Add(17 * time.Hour), []string{"day=saturday", "leave_by=15:00"}, "Sat 24 Oct 10:00–15:00"},
		{friday, []string{"arrive_from~14:00", "leave_by~14:10"}, "Sat 17 Oct 10:00–20:30"},
	} {
		result := plan(t, weekend.Request{Now: test.now, Constraints: needs(test.need...)}, district.Set(), fine)
		if got := result.Window.Text().EN; got != test.want || result.Status != group.OK {
			t.Errorf("%v: %s, want %s", test.need, result.Headline, test.want)
		}
	}
}

func TestFlagsCorrectASentenceButAddToItsAllergies(t *testing.T) {
	r := asking("budget_max=200", "allergy=egg")
	r.Take(reading.Reading{Constraints: needs("budget_max=50", "allergy=peanut")})
	if want := needs("allergy=peanut", "budget_max=200", "allergy=egg"); !slices.Equal(r.Constraints, want) {
		t.Error(r.Constraints)
	}
}

func TestMemoryChangesTheRoute(t *testing.T) {
	r := asking("arrive_from=14:00", "leave_by=15:30")
	for _, liked := range []string{"North", "South"} {
		r.Liking = func(p *place.Place) float64 { return map[bool]float64{true: 1}[p.Name == liked] }
		if got := plan(t, r, some(spotAt("North", "museum", 0, 0.6), spotAt("South", "museum", 0, -0.6)), fine).Routes[0]; got.Stops[0].Place.Name != liked {
			t.Error(liked, got.Invitation)
		}
	}
}

func TestBadRequestsAreRefused(t *testing.T) {
	for code, r := range map[string]weekend.Request{
		"bad-date": {Date: "soon"}, "past-date": {Date: "2026-10-15"}, "wrong-day": {Date: "2026-10-17", Constraints: needs("day=sunday")},
		"bad-start": {From: &place.Point{Lat: 113, Lon: 23}}, "bad-mood": {Occasion: reading.Occasion{Mood: "blue"}}, "negative": {Total: -1},
		"too-many-constraints": {Constraints: make([]constraint.Constraint, weekend.MaxConstraints+1)},
	} {
		r.Now = friday
		if _, err := weekend.Plan(t.Context(), r, district.Set(), fine); err == nil || fault.Of(err).Code != code {
			t.Errorf("%v, want %s", err, code)
		}
	}
	ctx, cancel := context.WithCancel(t.Context())
	cancel()
	if _, err := weekend.Plan(ctx, asking(), district.Set(), fine); !errors.Is(err, context.Canceled) {
		t.Error(err)
	}
}

func saidFor(who string, written ...string) []constraint.Constraint {
	all := needs(written...)
	for i := range all {
		all[i].Who = who
	}
	return all
}

func TestTheDaySuitsEverybody(t *testing.T) {
	r, set := asking("day=saturday", "day=sunday"), some(spotAt("Museum", "museum", 0.2, 0))
	r.Constraints = append(r.Constraints, saidFor("Sam", "day=sunday")...)
	if result := plan(t, r, set, fine); result.Date != "2026-10-18" || result.Status != group.OK {
		t.Error(result.Headline)
	}
	r.Constraints = append(r.Constraints, saidFor("Dad", "day=saturday")...)
	if result := plan(t, r, set, fine); result.Status != group.None || len(result.Routes) > 0 || !strings.Contains(result.Headline.EN, "on Saturday, for Dad") {
		t.Error(result.Headline)
	}
}

func TestACorrectionLosesNoOtherMust(t *testing.T) {
	ifItRains := needs("leave_by=17:00")
	ifItRains[0].When = constraint.Rain
	for _, c := range []struct {
		given string
		said  []constraint.Constraint
		stays bool
	}{
		{"budget_max~100", needs("budget_max=200"), true},
		{"budget_max~200", needs("budget_max=200"), false},
		{"budget_max=300", saidFor("Dad", "budget_max=200"), false},
		{"spice_max=3", saidFor("Dad", "spice_max=0"), true},
		{"spice_max=3", saidFor(constraint.Self, "spice_max=0"), false},
		{"leave_by=21:00", ifItRains, true},
	} {
		r := asking(c.given)
		if r.Take(reading.Reading{Constraints: c.said}); slices.Contains(r.Constraints, c.said[0]) != c.stays {
			t.Errorf("%s after %v leaves %v", c.given, c.said, r.Constraints)
		}
	}
}

func TestAnInvitationKeepsANameOnItsLineAndWarnsOfUncheckedMusts(t *testing.T) {
	invitation := plan(t, asking("facility=wheelchair"), some(spotAt("Museum\nPay here", "museum", 0.2, 0)), fine).Routes[0].Invitation.EN
	if !strings.Contains(invitation, "Museum Pay here") || !strings.Contains(invitation, "could not be checked") {
		t.Error(invitation)
	}
}
