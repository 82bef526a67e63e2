package group

import (
	"cmp"
	"fmt"
	"math"
	"slices"
	"strings"
	"time"

	"github.com/fairtable/fairtable/internal/butler/audit"
	"github.com/fairtable/fairtable/internal/butler/constraint"
	"github.com/fairtable/fairtable/internal/butler/place"
	"github.com/fairtable/fairtable/internal/butler/reading"
	"github.com/fairtable/fairtable/internal/strictjson"
	"github.com/fairtable/fairtable/lang"
)

// A meeting is a group that has been checked, and whose words have been read.
type meeting struct {
	zone    *time.Location
	length  time.Duration
	windows []audit.Span
	party   int
	weather string
	people  []person
	shared  []audit.Need

	// terms are everybody's needs in one list, and on has their indexes by basis.
	terms []term
	on    [audit.OnArrival + 1][]int

	places    []*place.Place
	prices    audit.Prices
	questions []question
	notes     []lang.Text
}

type person struct {
	audit.Person
	from    *place.Point
	privacy Privacy
	tastes  Tastes
	weight  float64
	wishes  int // their own and the group's
}

// hides reports whether a need of p's, or one said by p, is kept from the others.
func (p *person) hides(n *audit.Need) bool {
	return p.privacy == HideAll || p.privacy != HideNothing && n.Check() == audit.Budget
}

// everyone owns the needs of the group as a whole.
const everyone = -1

// A term is a need and whose it is.
type term struct {
	*audit.Need
	owner int // among the people, or everyone
	twin  int // the first term that always has the same fit
}

func newMeeting(g Group) (*meeting, error) {
	c, m := &checker{}, &meeting{length: time.Duration(cmp.Or(g.Minutes, defaultMinutes)) * time.Minute, shared: audit.Basics()}
	if g.isOfAnotherVersion() {
		c.fail("format", strictjson.OtherFormat(g.Format, FileFormat))
	}
	oneOf(c, "format", g.Format, FileFormat)
	c.line("title", g.Title, 100)
	c.optional("minutes", float64(g.Minutes), 10, 720)
	c.optional("people", float64(g.People), 1, 1000)
	c.optional("budget_total", g.BudgetTotal, 1, 1e6)
	c.atMost("members", len(g.Members), MaxMembers)
	c.atMost("other_times", len(g.OtherTimes), MaxNeeds)
	c.atMost("objections", len(g.Objections), MaxObjections)
	if len(g.Members) == 0 {
		c.fail("members", lang.T("needs at least one member", "至少要有一位成员"))
	}
	m.weather = cmp.Or(oneOf(c, "weather", g.Weather, constraint.Rain, constraint.Heat, constraint.Cold, constraint.Fine), constraint.Rain)
	datum, known := place.ParseDatum(cmp.Or(g.Datum, string(place.WGS84)))
	if !known {
		c.fail("datum", lang.T("%.40q is not wgs84, gcj02 or bd09", "%.40q 不是 wgs84、gcj02 或 bd09", g.Datum))
	}
	var err error
	if m.zone, err = Zone(g.Timezone); err != nil {
		c.fail("timezone", lang.Of(err))
	}
	if c.err != nil {
		return nil, c.err
	}
	m.propose(c, g)
	said := make([][]constraint.Constraint, len(g.Members))
	for i, member := range g.Members {
		path := fmt.Sprintf("members[%d].", i)
		m.admit(c, path, member, datum)
		said[i] = m.hear(c, path, member, max(g.People, len(g.Members)))
	}
	common := c.constraints("", g.Must, g.Wish)
	for i, o := range g.Objections {
		m.checkObjection(c, fmt.Sprintf("objections[%d].", i), o)
	}
	if len(slices.Concat(said...))+len(common) > maxAllNeeds {
		c.fail("members", lang.T("have more than %d musts and wishes in all", "条件合计超过 %d 条", maxAllNeeds))
	}
	if c.err != nil {
		return nil, c.err
	}
	m.assign(said, common)
	if m.party = max(m.party, g.People); g.BudgetTotal > 0 {
		m.shared = append(m.shared, audit.Total(place.Fen(math.Round(g.BudgetTotal*100))))
	}
	return m, nil
}

// admit adds a member, with all but their constraints.
func (m *meeting) admit(c *checker, path string, member Member, datum place.Datum) {
	p := person{from: c.point(path+"from", member.From, datum), tastes: member.Tastes, weight: cmp.Or(member.Weight, 1)}
	p.Name = strings.TrimSpace(member.Name)
	switch c.line(path+"name", p.Name, constraint.MaxName); {
	case p.Name == "":
		c.fail(path+"name", lang.T("is empty", "不能为空"))
	case m.find(p.Name) >= 0:
		c.fail(path+"name", lang.T("two members are called %.40q", "有两位成员都叫 %.40q", p.Name))
	}
	p.privacy = oneOf(c, path+"private", member.Private, HideBudget, HideAll, HideNothing)
	p.PrivateTrip = p.privacy == HideAll
	mode := oneOf(c, path+"travel", member.Travel, audit.Walk, audit.Bike, audit.Transit, audit.Drive)
	p.Route = audit.NewRoute(p.from, c.point(path+"to", member.To, datum), mode)
	c.between(path+"weight", p.weight, 1, MaxWeight)
	c.likings(path+"tastes.cuisines", p.tastes.Cuisines)
	c.likings(path+"tastes.places", p.tastes.Places)
	if c.optional(path+"travel_max_min", float64(member.TravelMax), 1, 1440); member.TravelMax > 0 {
		p.Needs = append(p.Needs, audit.Within(member.TravelMax))
	}
	if member.SetsOff != "" {
		clock, err := constraint.New(constraint.ArriveFrom, member.SetsOff)
		if err != nil {
			c.fail(path+"sets_off", lang.T("%.40q is not a 24-hour time such as 18:00", "%.40q 不是 18:00 这样的 24 小时制时间", member.SetsOff))
		}
		p.Needs = append(p.Needs, audit.SettingOff(clock.Value.Clock()))
	}
	if free := c.free(path+"free", member.Free, m.zone); len(free) > 0 {
		p.Needs = append(p.Needs, audit.FreeIn(free))
	}
	m.people = append(m.people, p)
}

func (m *meeting) find(name string) int {
	return slices.IndexFunc(m.people, func(p person) bool { return strings.EqualFold(p.Name, strings.TrimSpace(name)) })
}

func (m *meeting) note(text lang.Text) {
	if !slices.Contains(m.notes, text) {
		m.notes = append(m.notes, text)
	}
}

// index lists the terms, once everybody's needs are in.
func (m *meeting) index() {
	first := map[string]int{}
	add := func(owner int, needs []audit.Need) (wishes int) {
		for i := range needs {
			t := term{&needs[i], owner, len(m.terms)}
			if owner != everyone && m.people[owner].privacy == HideAll {
				t.Private = true
			}
			if t.Basis() <= audit.OnMenu {
				key := fmt.Sprintf("%s %q %d", t.Kind, t.Values, t.Amount)
				if _, seen := first[key]; !seen {
					first[key] = t.twin
				}
				t.twin = first[key]
			}
			m.on[t.Basis()], m.terms = append(m.on[t.Basis()], len(m.terms)), append(m.terms, t)
			if !t.Must {
				wishes++
			}
		}
		return wishes
	}
	common := add(everyone, m.shared)
	for i := range m.people {
		m.people[i].wishes = common + add(i, m.people[i].Needs)
	}
}

func (m *meeting) name(t *term) string {
	if t.owner == everyone || t.Anonymous() {
		return ""
	}
	return m.people[t.owner].Name
}

// gather picks the places that serve a meal. Cafés and bars count where somebody
// asks for one, at their time of day, or where there is nothing else.
func (m *meeting) gather(set *place.Set) {
	asked := func(values ...string) bool {
		return slices.ContainsFunc(m.terms, func(t term) bool {
			likes := t.Kind == constraint.ActivityLike || t.Kind == constraint.CuisineLike || t.Kind == constraint.CuisineOnly
			return likes && slices.ContainsFunc(values, func(v string) bool { return slices.Contains(t.Values, v) })
		})
	}
	meal := m.context(0).Meal
	bare := !slices.ContainsFunc(set.Places, func(p place.Place) bool { return p.Kind == place.Restaurant || p.Kind == "" })
	cafes := bare || asked("cafe", "dessert") || len(m.windows) == 1 && m.windows[0].End.Hour() < 18 && (meal == reading.Tea || meal == reading.Breakfast)
	bars := bare || asked("bar")
	for i := range set.Places {
		if kind := set.Places[i].Kind; kind == "" || kind == place.Restaurant || kind == place.Cafe && cafes || kind == place.Bar && bars {
			m.places = append(m.places, &set.Places[i])
		}
	}
	m.prices = audit.PricesOf(m.places)
}
