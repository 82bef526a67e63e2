package group_test

import (
	"encoding/json"
	"fmt"
	"regexp"
	"strings"
	"testing"

	"github.com/fairtable/fairtable/internal/butler/group"
	"github.com/fairtable/fairtable/internal/butler/place"
	"github.com/fairtable/fairtable/internal/butler/placefile"
)

func decide(t testing.TB, g group.Group, set *place.Set) *group.Decision {
	t.Helper()
	d, err := group.Decide(g, set)
	if err != nil {
		t.Fatal(err)
	}
	return d
}

func encoded(t *testing.T, d *group.Decision) string {
	t.Helper()
	data, err := json.Marshal(d)
	if err != nil {
		t.Fatal(err)
	}
	return string(data)
}

// Everything is at one spot, but for Far, which is 2 km north.
const street = `name,lat,lon,price,cuisine,opening_hours
Pepper,23.13,113.32,70,sichuan,11:00-22:00
Steam,23.13,113.32,90,cantonese,11:00-22:00
Early,23.13,113.32,40,noodles,07:00-19:59
Night,23.13,113.32,60,barbecue,19:00-02:00
Far,23.148,113.32,50,japanese,11:00-22:00
`

var shorthand = regexp.MustCompile(`<(\w+)=([^>]+)>`)

// run decides for the fields of a group file, in which <kind=value> is a
// constraint, @ is a start on the street, and the time is 18:30 unless given.
func run(t *testing.T, places, fields string) *group.Decision {
	t.Helper()
	set, _, err := placefile.Read([]byte(places), placefile.Options{})
	if err != nil {
		t.Fatal(err)
	}
	fields = strings.ReplaceAll(shorthand.ReplaceAllString(fields, `{"kind": "$1", "value": "$2"}`), "@", `"from": {"lat": 23.13, "lon": 113.32}`)
	if !strings.Contains(fields, `"when"`) {
		fields += `, "when": "2026-10-17T18:30"`
	}
	g, err := group.Parse([]byte("{" + fields + "}"))
	if err != nil {
		t.Fatal(err)
	}
	return decide(t, g, set)
}

// gist is a decision in a line.
func gist(d *group.Decision) string {
	var parts []string
	for _, o := range d.Options {
		parts = append(parts, o.Place.Name+o.Start.Format(" 2 15:04"))
	}
	switch d.Status {
	case group.Ask:
		parts = append(parts, "ask "+d.Question.Who+" "+d.Question.Topic)
	case group.None:
		for i, terms := range [][]group.Term{d.Clash.Musts, d.Clash.Concession} {
			for _, term := range terms {
				parts = append(parts, strings.Join(strings.Fields(fmt.Sprint([]string{"clash", "concede"}[i], " ", term.Who, " ", term.Kind, " ", term.To)), " "))
			}
		}
	case group.OK:
	}
	return strings.Join(parts, ", ")
}

func TestDecisions(t *testing.T) {
	for _, c := range []struct{ name, fields, want string }{
		{"closing a minute early rules a place out", `"members": [{"name": "A", @}]`, "Pepper 17 18:30, Steam 17 18:30, Far 17 18:30"},
		{"a stay may end at closing", `"minutes": 89, "members": [{"name": "A", @, "must": [<budget_max=40>]}]`, "Early 17 18:30"},
		{"past midnight", `"when": "2026-10-17T23:30", "members": [{"name": "A", "must": [<leave_by=01:00>, <arrive_from=22:00>]}]`, "Night 17 23:30"},
		{"an offset is converted", `"when": "2026-10-17T15:30:00Z", "members": [{"name": "A"}]`, "Night 17 23:30"},
		{"alternatives", `"members": [{"name": "A", @, "must": [<cuisine_only=japanese>, <cuisine_only=sichuan>]}]`, "Pepper 17 18:30, Far 17 18:30"},
		{"an allergy is never a wish", `"members": [{"name": "A", @, "wish": [<allergy=peanut>]}]`, "Steam 17 18:30, Far 17 18:30"},
		{"the total", `"budget_total": 150, "people": 3, "members": [{"name": "A"}]`, "Far 17 18:30"},
		{"the common time", `"until": "22:00", "members": [{"name": "A", @, "must": [<arrive_from=18:50>, <budget_max=60>]}, {"name": "B", "must": [<leave_by=20:40>]}]`,
			"Night 17 19:00, Far 17 18:50"},
		{"another day", `"other_times": [{"from": "2026-10-18 12:00"}], "members": [{"name": "A", "must": [<day=sunday>, <budget_max=40>]}]`, "Early 18 12:00"},
		{"free times alone", `"when": "", "members": [{"name": "A", "must": [<budget_max=40>], "free": [{"from": "2026-10-17T12:00", "until": "15:00"}]},
			{"name": "B", "free": [{"from": "2026-10-17T13:10", "until": "14:00"}, {"from": "2026-10-17T14:00", "until": "16:00"}]}]`, "Early 17 13:10"},
		{"travel counts", `"members": [{"name": "A", @, "sets_off": "18:20"}]`, "Pepper 17 18:30, Steam 17 18:30"},
		{"a detour counts", `"members": [{"name": "A", "from": {"lat": 23.1385, "lon": 113.32}, "to": {"lat": 23.149, "lon": 113.32}, "must": [<budget_max=70>]}]`, "Far 17 18:30, Pepper 17 18:30"},
		{"a must for another member", `"members": [{"name": "A", "must": [{"who": "b", "kind": "walk_max_min", "value": 5}]}, {"name": "B", @}]`, "Pepper 17 18:30, Steam 17 18:30"},
		{"only if it rains", `"when": "2026-10-17T18:30", "weather": "fine", "members": [{"name": "A", @, "must": [<budget_max=50>, {"kind": "walk_max_min", "value": 5, "when": "rain"}]}]`, "Far 17 18:30"},

		{"too dear", `"members": [{"name": "A", @}], "objections": [{"member": "A", "place": "pepper", "reason": "too_dear"}]`, "Far 17 18:30"},
		{"too far", `"members": [{"name": "A", @}], "objections": [{"member": "A", "place": "Far", "reason": "too_far"}, {"member": "A", "place": "Steam"}]`, "Pepper 17 18:30"},
		{"the wrong time", `"until": "22:00", "members": [{"name": "A", "must": [<budget_max=50>]}], "objections": [{"member": "A", "reason": "wrong_time"}]`, "Far 17 19:30"},

		{"no time", `"when": "", "members": [{"name": "A"}]`, "ask  when"},
		{"a walk from nowhere", `"members": [{"name": "A"}, {"name": "B", "must": [<walk_max_min=5>]}]`, "ask B from"},
		{"another city", `"members": [{"name": "A", "from": {"lat": 39.9, "lon": 116.4}}]`, "ask A from"},
		{"a must with no figure", `"members": [{"name": "A", "must": [<budget_level=low>]}]`, "ask A budget_max"},
		{"an allergy comes first", `"when": "", "members": [{"name": "A", "must": [<walk_max_min=5>]}, {"name": "B", "says": "我有过敏，点菜注意下"}]`, "ask B allergy"},

		{"a clash leaves bystanders out", `"members": [{"name": "A", "must": [<budget_max=65>]}, {"name": "B", "must": [<cuisine_only=sichuan>]}, {"name": "C", @, "must": [<walk_max_min=60>]}]`,
			"clash B cuisine_only, clash budget_max, concede budget_max 70"},
		{"moving the time", `"members": [{"name": "A", "must": [<arrive_from=19:10>]}, {"name": "B", "must": [<arrive_from=19:10>]}]`,
			"clash A arrive_from, clash when, concede when 2026-10-17T19:10"},
		{"everything is closed", `"when": "2026-10-17T05:30", "members": [{"name": "A"}]`, "clash when, clash open, concede when 2026-10-17T07:00"},
		{"an allergy never gives way", `"members": [{"name": "A", "must": [<allergy=peanut>]}, {"name": "B", "must": [<cuisine_only=sichuan>]}]`,
			"clash A allergy, clash B cuisine_only, concede B cuisine_only"},
		{"nothing private is named", `"members": [{"name": "A", "private": "all", "must": [<cuisine_only=thai>]}]`, "clash A private, concede A private"},
	} {
		t.Run(c.name, func(t *testing.T) {
			if got := gist(run(t, street, c.fields)); got != c.want {
				t.Errorf("got  %s\nwant %s", got, c.want)
			}
		})
	}
}

func verdicts(o group.Option) (all string) {
	for _, f := range o.Audit {
		all += fmt.Sprintf("%s=%s ", f.Check, f.Verdict)
	}
	return all
}

func TestMissingDataIsNeverAPass(t *testing.T) {
	d := run(t, "name,lat,lon\nBare,23.13,113.32\n", `"members": [{"name": "A", "must": [<allergy=peanut>, <budget_max=50>], "wish": [<atmosphere=quiet>]}, {"name": "B"}]`)
	if got, want := verdicts(d.Options[0]), "budget=unknown time=unknown distance=unknown taste=unknown musts=unknown fairness=pass feasibility=unknown "; got != want {
		t.Errorf("got  %s\nwant %s", got, want)
	}
	if d.Question == nil || d.Question.Topic != "from" || !strings.Contains(d.Headline.EN, "ask before you go") {
		t.Errorf("question %v, headline %s", d.Question, d.Headline)
	}
}

func TestAnUnconfirmedPlaceOnlyMakesUpTwo(t *testing.T) {
	const places = "name,lat,lon,price,cuisine,opening_hours\nNoPrice,23.13,113.32,,sichuan,24/7\nNoHours,23.13,113.32,30,sichuan,\nSure,23.14,113.32,30,清真,24/7\n" +
		"Thai,23.14,113.32,90,thai,24/7\nOdd,23.13,113.32,90,Ethiopian,24/7\n"
	for fields, want := range map[string]string{
		`"must": [<budget_max=50>], "wish": [<cuisine_like=sichuan>]`: "NoPrice 17 18:30, Sure 17 18:30",
		`"must": [<diet=halal>]`:        "Sure 17 18:30",
		`"must": [<cuisine_only=thai>]`: "Thai 17 18:30",
	} {
		if got := gist(run(t, places, `"members": [{"name": "A", @, `+fields+`}]`)); got != want {
			t.Errorf("%s: got %s, want %s", fields, got, want)
		}
	}
}

func TestAPlaceUnderTheFloorRanksLastAndStays(t *testing.T) {
	fan := `{"name": "%s", @, "wish": [<cuisine_like=sichuan>, <cuisine_avoid=japanese>, <cuisine_avoid=thai>]}, `
	d := run(t, street, `"members": [`+fmt.Sprintf(strings.Repeat(fan, 5), "A", "B", "C", "D", "E")+`{"name": "F", @, "wish": [<cuisine_avoid=sichuan>]}]`)
	last := d.Options[2]
	if gist(d) != "Steam 17 18:30, Far 17 18:30, Pepper 17 18:30" || last.Score <= d.Options[1].Score || !last.UnderFloor || !strings.Contains(verdicts(last), "fairness=risk") {
		t.Errorf("%s; the last scores %v: %s", gist(d), last.Score, verdicts(last))
	}
	if len(last.GaveWay) != 1 || last.GaveWay[0].Name != "F" || len(d.Conflicts) != 1 || len(d.Conflicts[0].Members) != 6 {
		t.Errorf("gave way: %v; conflicts: %v", last.GaveWay, d.Conflicts)
	}
}

func TestWhoeverCountsForMoreGetsTheirWay(t *testing.T) {
	for weights, want := range map[[2]float64]string{{1.25, 1}: "Pepper", {1, 1.25}: "Steam"} {
		d := run(t, street, fmt.Sprintf(`"members": [{"name": "A", @, "weight": %v, "wish": [<cuisine_like=sichuan>]}, {"name": "B", @, "weight": %v, "wish": [<cuisine_like=cantonese>]}]`, weights[0], weights[1]))
		if got := d.Options[0].Place.Name; got != want {
			t.Errorf("weights %v: got %s, want %s", weights, got, want)
		}
	}
}

func TestTheTraceShowsEachRepair(t *testing.T) {
	d := run(t, street, `"members": [{"name": "A", @, "must": [<budget_max=50>], "wish": [<cuisine_avoid=noodles>, <cuisine_avoid=barbecue>]}]`)
	var got []string
	for _, s := range d.Trace {
		got = append(got, fmt.Sprint(s.Round, " ", s.Action, s.Checks))
	}
	if want := "[1 generate[] 1 audit[budget] 1 repair[budget] 2 audit[time] 2 repair[time] 3 audit[] 3 conclude[]]"; fmt.Sprint(got) != want {
		t.Errorf("got  %v\nwant %s", got, want)
	}
}

func TestPrivateNeedsAreNeverShown(t *testing.T) {
	for _, fields := range []string{
		`"says": "人均不能超过77块，最好63以内", "wish": [<budget_max=59>]`,
		`"must": [<budget_max=37>, <cuisine_only=sichuan>]`,
		`"private": "all", "must": [<allergy=mango>, <walk_max_min=77>], "wish": [<cuisine_like=thai>, <leave_by=19:37>]`,
	} {
		shown := encoded(t, run(t, street, `"members": [{"name": "A", @, `+fields+`}, {"name": "B", "wish": [<cuisine_like=sichuan>]}]`))
		if found := regexp.MustCompile(`\b(77|63|37|[^:]59)(00)?\b|mango|Thai`).FindString(regexp.MustCompile(`"(score|id)":[^,]+|"satisfaction":(\d+|{.*?})`).ReplaceAllString(shown, "")); found != "" {
			t.Errorf("%s: the result has %s", fields, found)
		}
	}
	if shown := encoded(t, run(t, street, `"members": [{"name": "A", "private": "nothing", "must": [<budget_max=77>]}]`)); !strings.Contains(shown, "¥77") {
		t.Error("a budget that is not private is not shown")
	}
}

func TestAWishSaidForSomebodyIsAsPrivateAsTheirOwn(t *testing.T) {
	for private, wish := range map[string]string{"budget": `"kind": "budget_max", "value": 77`, "all": `"kind": "avoid_ingredient", "value": "mango"`} {
		shown := encoded(t, run(t, street, `"members": [{"name": "A", "private": "nothing", "wish": [{"who": "B", `+wish+`}]}, {"name": "B", "private": "`+private+`"}]`))
		if strings.Contains(shown, "¥77") || strings.Contains(shown, "mango") {
			t.Errorf("B keeps %s private, but the result has %s", private, wish)
		}
	}
}

// Distances to three places would say where somebody lives.
func TestAResultDoesNotPinAStartDown(t *testing.T) {
	const distant = `{"name": "A", "private": "%s", "from": {"lat": 23.3, "lon": 113.32}}`
	for _, o := range run(t, street, `"members": [`+fmt.Sprintf(distant, "budget")+`]`).Options {
		if metres := o.Members[0].Trip.Metres; metres == 0 || metres%100 != 0 {
			t.Errorf("%s is %d metres away", o.Place.Name, metres)
		}
	}
	for _, others := range []string{"", `, {"name": "B", @}`} {
		d := run(t, street, `"members": [`+fmt.Sprintf(distant, "all")+others+`]`)
		if found := regexp.MustCompile(`\b([67]\d min|19 km)|"minutes":[67]\d`).FindString(encoded(t, d)); found != "" {
			t.Errorf("the result has %s", found)
		}
		if o := d.Options[0]; !strings.Contains(verdicts(o), "distance=risk") || others != "" && len(o.GaveWay) != 1 {
			t.Errorf("the long trip does not count: %s %v", verdicts(o), o.GaveWay)
		}
	}
}
