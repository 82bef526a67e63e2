// Package eat answers "what shall I eat?" with three picks and their reasons.
// They go through the same loop as a group's options.
package eat

import (
	"slices"
	"strings"
	"time"

	"github.com/fairtable/fairtable/internal/butler/audit"
	"github.com/fairtable/fairtable/internal/butler/constraint"
	"github.com/fairtable/fairtable/internal/butler/group"
	"github.com/fairtable/fairtable/internal/butler/place"
	"github.com/fairtable/fairtable/internal/butler/reading"
	"github.com/fairtable/fairtable/internal/fault"
	"github.com/fairtable/fairtable/lang"
)

// A Request is what one person, or one person's party, would like.
type Request struct {
	Says string                  `json:"says,omitempty"`
	Must []constraint.Constraint `json:"must,omitempty"`
	Wish []constraint.Constraint `json:"wish,omitempty"`
	// Read stands in for the rules' reading of Says: a model's, or a corrected one.
	Read *reading.Reading `json:"-"`

	From   *group.Position `json:"from,omitempty"`
	Datum  string          `json:"datum,omitempty"`
	Travel audit.Mode      `json:"travel,omitempty"`
	// When is such as 2026-10-17T12:00, or 12:00 for the next noon. If it is
	// empty, the words decide, or else it is as soon as they can get there.
	When     string `json:"when,omitempty"`
	Timezone string `json:"timezone,omitempty"` // Asia/Shanghai if empty
	Minutes  int    `json:"minutes,omitempty"`  // of the meal; 60 if zero
	People   int    `json:"people,omitempty"`

	// Not has the ids or names of places that are turned down.
	Not    []string     `json:"not,omitempty"`
	Tastes group.Tastes `json:"tastes,omitzero"`
	Recent []Meal       `json:"recent,omitempty"`
}

// A Meal is one that was eaten.
type Meal struct {
	Place   string    `json:"place"`             // an id or a name
	Cuisine string    `json:"cuisine,omitempty"` // a code
	At      time.Time `json:"at"`
}

// A Result is three picks, a question, or a clash, as in a [group.Decision].
type Result struct {
	Status   group.Status    `json:"status"`
	Headline lang.Text       `json:"headline"`
	Picks    []group.Option  `json:"picks"`
	Question *group.Question `json:"question,omitempty"`
	Clash    *group.Clash    `json:"clash,omitempty"`
	// Reading is what was made of the words, and Understood all the needs that counted.
	Reading    reading.Reading  `json:"reading"`
	Understood group.Understood `json:"understood"`
	Trace      []group.Step     `json:"trace"`
	Notes      []lang.Text      `json:"notes"`
	Source     lang.Text        `json:"source"`
	Origin     place.Origin     `json:"origin"`
}

// Diner is the name that a pick's satisfaction is under.
const Diner = "you"

const (
	picks          = 3
	shortlist      = 12
	defaultMinutes = 60
	maxListed      = 500
)

// Context is how the request's words are to be read.
func (r Request) Context(now time.Time) reading.Context {
	if zone, err := group.Zone(r.Timezone); err == nil {
		now = now.In(zone)
	}
	in := reading.Context{People: r.People, Today: new(now.Weekday()), Meal: reading.MealAt(now.Hour())}
	if start, err := parseWhen(r.When, now); err == nil {
		in.Meal = reading.MealAt(start.Hour())
	}
	return in
}

// Pick chooses. An error is a fault in the request.
func Pick(r Request, set *place.Set, now time.Time) (*Result, error) {
	p, err := newPicker(r, set, now)
	if err != nil {
		return nil, err
	}
	d, err := p.decide()
	if err != nil {
		// The request's fields are its one member's.
		message := fault.Of(err).Message
		return nil, fault.New(fault.Invalid, "invalid-request", "%[1]s", "%[2]s", strings.TrimPrefix(message.EN, "members[0]."), strings.TrimPrefix(message.ZH, "members[0]."))
	}
	result := &Result{
		Status: d.Status, Headline: d.Headline, Picks: varied(d.Options), Question: d.Question, Clash: d.Clash, Reading: p.read, Understood: d.Members[0],
		Trace: d.Trace, Notes: append(append(d.Notes, p.notes...), p.read.Notes...), Source: d.Source, Origin: d.Origin,
	}
	// Setting off no earlier than now is not something that they asked for.
	setsOff := audit.SettingOff(p.now.Hour()*60 + p.now.Minute()).Text
	result.Understood.Musts = slices.DeleteFunc(result.Understood.Musts, func(must lang.Text) bool { return must == setsOff })
	for i := range result.Picks {
		pick := &result.Picks[i]
		pick.Reasons = append(p.leanings(&pick.Place), pick.Reasons...)
	}
	return result, nil
}

type picker struct {
	Request
	set    *place.Set
	now    time.Time
	read   reading.Reading
	starts []start
	notes  []lang.Text
}

func newPicker(r Request, set *place.Set, now time.Time) (*picker, error) {
	zone, err := group.Zone(r.Timezone)
	if err != nil {
		return nil, fault.New(fault.Invalid, "invalid-request", "timezone: %v", "timezone：%v", err)
	}
	if max(len(r.Not), len(r.Recent)) > maxListed {
		return nil, fault.New(fault.TooLarge, "invalid-request", "not and recent take at most %d items each", "not 和 recent 各自最多 %d 项", maxListed)
	}
	p := &picker{Request: r, set: set, now: now.In(zone).Truncate(time.Minute)}
	if r.Read != nil {
		p.read = *r.Read
	} else if p.read, err = reading.Read(r.Says, r.Context(now)); err != nil {
		return nil, err
	}
	if p.starts, err = p.when(); err != nil {
		return nil, fault.New(fault.Invalid, "invalid-request", "when: %v", "when：%v", err)
	}
	p.locate()
	return p, nil
}

// locate finds a start for a request that has none.
func (p *picker) locate() {
	if p.From != nil {
		return
	}
	var found *place.Landmark
	if near := p.read.Occasion.Near; near != "" {
		var scattered bool
		if found, scattered = p.set.Locate(near); scattered {
			p.notes = append(p.notes, lang.T("Places far apart go by %.40q, so it was not taken as the start.", "叫 %.40q 的地方不止一处，没有把它当作出发地。", near))
		} else if found == nil {
			p.notes = append(p.notes, lang.T("%.40q was not found among these places.", "在这些地点里没找到 %.40q。", near))
		}
	}
	if found == nil && p.set.Origin == place.Fictional {
		found = &place.Landmark{Name: lang.T("the middle of the district", "街区中心"), At: p.set.Centre()}
	}
	if found != nil {
		p.notes = append(p.notes, lang.T("Distances are from %s.", "距离从%s算起。", found.Name))
		p.From, p.Datum = &group.Position{Lat: found.At.Lat, Lon: found.At.Lon}, ""
	}
}

// decide tries each start in turn, and repeats a recent meal only if nothing else fits.
func (p *picker) decide() (d *group.Decision, err error) {
	allowed := without(p.set, p.Not)
	fresh := without(allowed, p.recentPlaces())
	for i, start := range p.starts {
		g := p.group(start)
		if d, err = group.Shortlist(g, fresh, shortlist); err != nil {
			return nil, err
		}
		switch repeats := len(fresh.Places) < len(allowed.Places); {
		case repeats && d.Status == group.OK:
			p.notes = append(p.notes, lang.T("Places where you ate in the last week are left out.", "已避开最近一周吃过的店。"))
		case repeats && d.Status == group.None:
			if d, err = group.Shortlist(g, allowed, shortlist); err != nil {
				return nil, err
			}
			if d.Status == group.OK {
				p.notes = append(p.notes, lang.T("Only places where you ate lately fit.", "只有最近吃过的店符合条件。"))
			}
		}
		if d.Status == group.OK && i > 0 {
			p.notes = append(p.notes, lang.T("Nothing that fits is open now, so these are for a later meal.", "现在没有合适的店在营业，以下是之后一餐的推荐。"))
		}
		if d.Status != group.None || !slices.ContainsFunc(d.Clash.Musts, func(t group.Term) bool { return t.Kind == audit.Open }) {
			break
		}
	}
	return d, nil
}

func (p *picker) group(s start) group.Group {
	const layout = "2006-01-02T15:04Z07:00"
	me := group.Member{Name: Diner, Must: p.Must, Wish: p.Wish, Read: &p.read, From: p.From, Travel: p.Travel, Private: group.HideNothing, Tastes: p.tastes()}
	g := group.Group{When: s.at.Format(layout), Timezone: p.Timezone, Minutes: p.minutes(), Datum: p.Datum, People: p.People}
	if s.soon {
		g.Until = s.at.Add(time.Hour + time.Duration(g.Minutes)*time.Minute).Format(layout)
		if p.From != nil {
			me.SetsOff = audit.Clock(p.now)
		}
	}
	g.Members = []group.Member{me}
	return g
}

// varied takes the best, and then prefers another cuisine at a small cost in
// satisfaction. It takes a second branch of a chain only for lack of others.
func varied(ranked []group.Option) []group.Option {
	const sacrifice = 10
	var taken []int
	take := func(allowed func(o, earlier *group.Option) bool) {
		for i := range ranked {
			if len(taken) < picks && !slices.ContainsFunc(taken, func(j int) bool { return i == j || !allowed(&ranked[i], &ranked[j]) }) {
				taken = append(taken, i)
			}
		}
	}
	otherChain := func(o, earlier *group.Option) bool { return chain(o.Place.Name) != chain(earlier.Place.Name) }
	take(func(o, earlier *group.Option) bool {
		third := &ranked[min(picks, len(ranked))-1]
		return otherChain(o, earlier) && cuisine(&o.Place) != cuisine(&earlier.Place) && o.Score >= third.Score-sacrifice && len(o.Confirm) <= len(third.Confirm)
	})
	take(otherChain)
	take(func(_, _ *group.Option) bool { return true })
	slices.Sort(taken)
	chosen := []group.Option{}
	for _, i := range taken {
		chosen = append(chosen, ranked[i])
	}
	return chosen
}

func chain(name string) string { return strings.ToLower(place.Chain(name)) }

func cuisine(p *place.Place) string {
	if len(p.Cuisines) == 0 {
		return p.Category
	}
	return p.Cuisines[0]
}
