package audit_test

import (
	"slices"
	"testing"
	"time"

	"github.com/fairtable/fairtable/internal/butler/audit"
	"github.com/fairtable/fairtable/internal/butler/constraint"
	"github.com/fairtable/fairtable/internal/butler/district"
	"github.com/fairtable/fairtable/internal/butler/hours"
	"github.com/fairtable/fairtable/internal/butler/place"
)

var dinner = audit.Span{Start: time.Date(2026, 10, 17, 18, 30, 0, 0, time.UTC), End: time.Date(2026, 10, 17, 20, 0, 0, 0, time.UTC)}

func must(t *testing.T, kind constraint.Kind, value string) []audit.Need {
	t.Helper()
	c, err := constraint.New(kind, value)
	if err != nil {
		t.Fatal(err)
	}
	return audit.Needs([]constraint.Constraint{c.As(constraint.Must)})
}

func serving(category string, dishes ...string) place.Place {
	p := place.Place{Name: "X", Dishes: dishes}
	place.Classify(category).Apply(&p)
	return p
}

func TestMusts(t *testing.T) {
	for _, c := range []struct {
		kind  constraint.Kind
		value string
		at    place.Place
		want  audit.Verdict
	}{
		{constraint.Allergy, "peanut", serving("粤菜"), audit.Unknown},
		{constraint.Allergy, "peanut", place.Place{Without: place.Facts{"peanut": true}}, audit.Unknown},
		{constraint.Allergy, "peanut", serving("粤菜", "宫保鸡丁"), audit.Fail},
		{constraint.Allergy, "seafood", serving("海鲜"), audit.Fail},
		{constraint.Allergy, "seafood", serving("粤菜", "清蒸鲈鱼"), audit.Risk},
		{constraint.Allergy, "mango", serving("甜品", "芒果班戟"), audit.Fail},
		{constraint.Allergy, "猕猴桃", serving("甜品", "猕猴桃沙冰"), audit.Fail},
		{constraint.AvoidIngredient, "pork", serving("粤菜", "叉烧"), audit.Risk},
		{constraint.AvoidIngredient, "pork", serving("清真"), audit.Pass},
		{constraint.AvoidIngredient, "beef", serving("牛排"), audit.Fail},
		{constraint.AvoidStyle, "raw", serving("日料"), audit.Unknown},
		{constraint.Diet, "halal", place.Place{Without: place.Facts{"pork": true}}, audit.Unknown},
		{constraint.Diet, "halal", serving("粤菜", "叉烧"), audit.Fail},
		{constraint.Diet, "vegetarian", serving("纯素"), audit.Pass},
		{constraint.Diet, "vegan", serving("素食"), audit.Unknown},
		{constraint.Diet, "vegetarian", serving("烧烤"), audit.Fail},
		{constraint.Diet, "halal", place.Place{Without: place.Facts{"pork": false}}, audit.Fail},
		{constraint.Diet, "vegetarian", place.Place{Without: place.Facts{"fish": false}}, audit.Fail},
		{constraint.Diet, "pescatarian", place.Place{Without: place.Facts{"fish": false}}, audit.Unknown},
		{constraint.Diet, "vegan", place.Place{Cuisines: []string{"vegetarian"}, Without: place.Facts{"egg": false}}, audit.Fail},
		{constraint.Diet, "gluten_free", place.Place{Without: place.Facts{"gluten": false}}, audit.Fail},
		{constraint.Allergy, "gluten", place.Place{Diets: place.Facts{"gluten_free": false}}, audit.Fail},
		{constraint.Allergy, "soy", place.Place{Without: place.Facts{"soy_sauce": false}}, audit.Risk},
		{constraint.Setting, "indoor", place.Place{Kind: place.Sight, Activities: []string{"park"}, Settings: place.Facts{"outdoor": true}}, audit.Fail},
		{constraint.SpiceMax, "0", serving("川菜"), audit.Fail},
		{constraint.SpiceMax, "2", serving("川菜"), audit.Risk},
		{constraint.SpiceMax, "0", serving("粤菜"), audit.Unknown},
		{constraint.SpiceMax, "0", place.Place{Cuisines: []string{"sichuan"}, Mildest: new(0)}, audit.Pass},
		{constraint.CuisineAvoid, "cantonese", serving("早茶"), audit.Fail},
		{constraint.CuisineAvoid, "sichuan", serving("中餐"), audit.Unknown},
	} {
		v := &audit.Visit{Place: &c.at, Stay: dinner, People: []audit.Person{{Needs: must(t, c.kind, c.value)}}}
		if got := find(v, audit.Musts); got.Verdict != c.want {
			t.Errorf("%s %s at %s %v: %s (%s), want %s", c.kind, c.value, c.at.Category, c.at.Dishes, got.Verdict, got.Text, c.want)
		}
	}
}

func find(v *audit.Visit, check audit.Check) audit.Finding {
	findings := audit.Run(v)
	return findings[slices.IndexFunc(findings, func(f audit.Finding) bool { return f.Check == check })]
}

// A kind with no rule would be a must that nothing enforces, and the loop is
// exact only if skimming a menu never makes a place look worse.
func TestEveryKindIsJudgedAndSkimmingFlatters(t *testing.T) {
	for _, field := range constraint.Vocabulary() {
		if field.Kind == constraint.PartySize || field.Kind == constraint.Retract {
			continue
		}
		values := []constraint.Value{"1"}
		for _, term := range field.Terms {
			values = append(values, term.ID)
		}
		for _, value := range values {
			needs := audit.Needs([]constraint.Constraint{{Kind: field.Kind, Value: value}})
			if len(needs) != 1 {
				t.Fatalf("%s has no rule", field.Kind)
			}
			for _, p := range district.Set().Places {
				p.Without, p.Diets = nil, nil
				read, skimmed := needs[0].Judge(&audit.Scene{Place: &p, Stay: dinner}), needs[0].Judge(&audit.Scene{Place: &p, Stay: dinner, Skim: true})
				if skimmed < read || skimmed != read && needs[0].Basis() != audit.OnMenu {
					t.Fatalf("%s %s at %s: %d when skimmed, %d when read", field.Kind, value, p.Name, skimmed, read)
				}
			}
		}
	}
}

func TestFeasibility(t *testing.T) {
	for _, c := range []struct {
		hours   string
		queue   *int
		party   int
		leaveBy string
		want    audit.Verdict
	}{
		{"11:00-20:40", new(10), 4, "20:10", audit.Pass},
		{"11:00-20:39", new(10), 4, "20:10", audit.Risk},
		{"11:00-20:40", new(10), 4, "20:09", audit.Risk},
		{"11:00-23:00", new(20), 4, "23:00", audit.Risk},
		{"11:00-23:00", nil, 4, "23:00", audit.Unknown},
		{"", new(0), 4, "23:00", audit.Unknown},
		{"11:00-23:00", new(0), 9, "23:00", audit.Fail},
	} {
		v := &audit.Visit{
			Place: &place.Place{Hours: hours.Parse(c.hours), QueueMinutes: c.queue, MaxParty: new(8)}, Stay: dinner, Party: c.party,
			Shared: audit.Basics(), People: []audit.Person{{Needs: must(t, constraint.LeaveBy, c.leaveBy)}},
		}
		if got := find(v, audit.Feasibility); got.Verdict != c.want {
			t.Errorf("%+v: %s (%s)", c, got.Verdict, got.Text)
		}
		v.Shared, v.People[0].Needs = append(v.Shared, v.People[0].Needs...), nil
		if got := find(v, audit.Feasibility); got.Verdict != c.want {
			t.Errorf("%+v, for the whole group: %s (%s)", c, got.Verdict, got.Text)
		}
	}
}

func TestAPlaceOffTheWayHomeIsARisk(t *testing.T) {
	work, home := place.Point{Lat: 23, Lon: 113}, place.Point{Lat: 23.1, Lon: 113}
	for lat, want := range map[float64]audit.Verdict{23.05: audit.Pass, 22.95: audit.Risk} {
		v := &audit.Visit{Place: &place.Place{At: place.Point{Lat: lat, Lon: 113}}, Stay: dinner, People: []audit.Person{{Route: audit.NewRoute(&work, &home, "")}}}
		if got := find(v, audit.Distance); got.Verdict != want {
			t.Errorf("at %v: %s (%s), want %s", lat, got.Verdict, got.Text, want)
		}
	}
}
