package eat_test

import (
	"fmt"
	"strings"
	"testing"
	"time"

	"github.com/fairtable/fairtable/internal/butler/district"
	"github.com/fairtable/fairtable/internal/butler/eat"
	"github.com/fairtable/fairtable/internal/butler/group"
	"github.com/fairtable/fairtable/internal/butler/place"
	"github.com/fairtable/fairtable/internal/butler/placefile"
)

// friday is a time on Friday 16 October 2026 in Guangzhou.
func friday(hour, minute int) time.Time {
	return time.Date(2026, 10, 16, hour-8, minute, 0, 0, time.UTC)
}

func pick(t *testing.T, r eat.Request, set *place.Set, now time.Time) *eat.Result {
	t.Helper()
	result, err := eat.Pick(r, set, now)
	if err != nil {
		t.Fatal(err)
	}
	return result
}

func street(t *testing.T) *place.Set {
	set, _, err := placefile.Read([]byte(`name,lat,lon,price,cuisine,opening_hours
Bowl (East),23.1300,113.32,20,noodles,11:00-22:00
Bowl (West),23.1301,113.32,20,noodles,11:00-22:00
Strand,23.1302,113.32,30,noodles,11:00-22:00
Pepper,23.1310,113.32,70,sichuan,11:00-22:00
Steam,23.1320,113.32,90,cantonese,11:00-22:00
`), placefile.Options{})
	if err != nil {
		t.Fatal(err)
	}
	return set
}

var here = &group.Position{Lat: 23.13, Lon: 113.32}

func TestPicks(t *testing.T) {
	now := friday(12, 0)
	ago := func(days time.Duration, place, cuisine string) []eat.Meal {
		return []eat.Meal{{Place: place, Cuisine: cuisine, At: now.Add(-days * 24 * time.Hour)}}
	}
	for _, c := range []struct {
		name    string
		request eat.Request
		want    string
	}{
		{"three cuisines", eat.Request{}, "Bowl (East), Pepper, Steam"},
		{"one cuisine if it is asked for", eat.Request{Says: "想吃面"}, "Bowl (East), Strand, Pepper"},
		{"not a recent chain", eat.Request{Recent: ago(3, "Bowl (West)", "noodles")}, "Strand, Pepper, Steam"},
		{"yesterday's cuisine last", eat.Request{Recent: ago(1, "Bowl (West)", "noodles")}, "Pepper, Steam, Strand"},
		{"again after a week", eat.Request{Recent: ago(8, "Bowl (West)", "noodles")}, "Bowl (East), Pepper, Steam"},
		{"again if nothing else fits", eat.Request{Says: "人均不能超过25", Recent: ago(1, "Bowl (West)", "noodles")}, "Bowl (East), Bowl (West)"},
		{"turned down", eat.Request{Not: []string{"pepper", "Bowl"}}, "Strand, Steam"},
		{"a craving", eat.Request{Says: "想吃点清淡的"}, "Steam, Bowl (East), Strand"},
		{"a liking", eat.Request{Tastes: group.Tastes{Cuisines: map[string]float64{"sichuan": 1}}}, "Pepper, Bowl (East), Steam"},
	} {
		c.request.From = here
		var names []string
		for _, p := range pick(t, c.request, street(t), now).Picks {
			if names = append(names, p.Place.Name); len(p.Reasons) == 0 {
				t.Errorf("%s: %s has no reasons", c.name, p.Place.Name)
			}
		}
		if got := strings.Join(names, ", "); got != c.want {
			t.Errorf("%s: got %s, want %s", c.name, got, c.want)
		}
	}
}

func TestWhenTheMealIs(t *testing.T) {
	for _, c := range []struct {
		now        time.Time
		says, when string
		want       string
	}{
		{friday(12, 2), "", "", "Fri 12:05"},
		{friday(10, 30), "", "", "Fri 11:00"},
		{friday(3, 0), "", "", "Fri 12:00"},
		{friday(23, 58), "", "", "Sat 12:00"},
		{friday(10, 0), "晚饭吃什么", "", "Fri 18:30"},
		{friday(19, 0), "晚饭吃什么", "", "Fri 19:00"},
		{friday(19, 0), "明天中午吃什么", "", "Sat 12:00"},
		{friday(15, 0), "晚上七点才能到", "", "Fri 19:00"},
		{friday(15, 0), "", "12:30", "Sat 12:30"},
	} {
		r := pick(t, eat.Request{Says: c.says, When: c.when, From: here}, street(t), c.now)
		if r.Status != group.OK || r.Picks[0].Start.Format("Mon 15:04") != c.want {
			t.Errorf("%q %q at %v: %s, want %s", c.says, c.when, c.now, r.Headline, c.want)
		}
	}
}

func TestABareAnswerMeansWhatWasAsked(t *testing.T) {
	for _, c := range []struct {
		answers [4]string
		want    string
	}{
		{[4]string{"火锅", "辣、香菜", "八十", "10"}, "[not spicy no cilantro at most ¥80 a head] [would like hotpot a walk of at most 10 min]"},
		{[4]string{"随便", "花生过敏", "", "没有"}, "[allergic to peanuts] []"},
		{[4]string{"", "sushi", "", ""}, "[not Japanese] []"},
	} {
		var r eat.Request
		for i, q := range eat.Questions() {
			if err := r.Answer(q.Topic, c.answers[i]); err != nil {
				t.Fatal(err)
			}
		}
		if u := pick(t, r, district.Set(), friday(12, 0)).Understood; fmt.Sprint(u.Musts, u.Wishes) != c.want {
			t.Errorf("%q: got %v %v, want %s", c.answers, u.Musts, u.Wishes, c.want)
		}
	}
}

func TestAnUnnamedAllergyIsAskedAbout(t *testing.T) {
	r := eat.Request{Says: "我有过敏"}
	first := pick(t, r, district.Set(), friday(12, 0))
	if first.Status != group.Ask || len(first.Picks) > 0 {
		t.Fatal(first.Headline)
	}
	if err := r.Answer(first.Question.Topic, "花生和虾"); err != nil {
		t.Fatal(err)
	}
	if second := pick(t, r, district.Set(), friday(12, 0)); second.Status != group.OK || len(second.Picks[0].Confirm) != 2 {
		t.Errorf("%s: %v", second.Headline, second.Understood)
	}
}

func TestAMistakeIsNamedAsInTheRequest(t *testing.T) {
	if _, err := eat.Pick(eat.Request{Travel: "fly"}, district.Set(), friday(12, 0)); err == nil || !strings.HasPrefix(err.Error(), "travel: ") {
		t.Error(err)
	}
}

func TestANamedStartIsTheExactNameAndNeverAGuess(t *testing.T) {
	set := street(t)
	set.Places[0].Name, set.Places[0].At.Lat = "Steam Bowl", 23.3
	for says, want := range map[string]string{"near Steam": "Distances are from Steam.", "near Bowl": "Places far apart"} {
		if notes := fmt.Sprint(pick(t, eat.Request{Says: says}, set, friday(12, 0)).Notes); !strings.Contains(notes, want) {
			t.Errorf("%s: %s", says, notes)
		}
	}
}
