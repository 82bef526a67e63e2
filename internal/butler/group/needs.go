package group

import (
	"slices"
	"strings"
	"time"

	"github.com/fairtable/fairtable/internal/butler/audit"
	"github.com/fairtable/fairtable/internal/butler/constraint"
	"github.com/fairtable/fairtable/internal/butler/reading"
	"github.com/fairtable/fairtable/lang"
)

// Context is how the members' words are to be read.
func (g Group) Context() reading.Context {
	m := &meeting{length: time.Minute}
	if zone, err := Zone(g.Timezone); err == nil {
		m.zone = zone
		m.propose(&checker{}, g)
	}
	return m.context(max(g.People, len(g.Members)))
}

func (m *meeting) context(people int) reading.Context {
	in := reading.Context{People: people}
	if len(m.windows) > 0 {
		in.Meal = reading.MealAt(m.windows[0].Start.Hour())
	}
	return in
}

// hear returns the constraints of the member last admitted, from their lists and then their words.
func (m *meeting) hear(c *checker, path string, member Member, people int) []constraint.Constraint {
	listed, read := c.constraints(path, member.Must, member.Wish), member.Read
	if read == nil {
		read = &reading.Reading{}
		if strings.TrimSpace(member.Says) != "" && c.err == nil {
			var err error
			if *read, err = reading.Read(member.Says, m.context(people)); err != nil {
				c.fail(path+"says", lang.Of(err))
			}
		}
	}
	said := slices.Concat(listed, read.Constraints)
	for i := range said {
		if strings.EqualFold(said[i].Who, strings.TrimSpace(member.Name)) {
			said[i].Who = constraint.Self
		}
	}
	m.followUp(&m.people[len(m.people)-1], read, listed)
	return constraint.Standing(said)
}

// assign gives each constraint to the person whom it binds. A must that is said
// for another member joins theirs; nobody can loosen or dilute another's answer.
func (m *meeting) assign(said [][]constraint.Constraint, common []constraint.Constraint) {
	guests := map[string]bool{}
	spread := func(n audit.Need) {
		for i := range m.people {
			m.people[i].Needs = append(m.people[i].Needs, n)
		}
	}
	for _, n := range audit.Needs(m.relevant(common)) {
		if n.Private = false; n.Basis() == audit.OnTrip {
			spread(n)
		} else {
			m.shared = append(m.shared, n)
		}
	}
	for speaker, constraints := range said {
		constraints = m.relevant(constraints)
		for _, n := range audit.Needs(constraints) {
			owner, subject := speaker, speaker
			if named := m.find(n.For); named >= 0 {
				subject = named
			} else if n.For != "" {
				guests[n.For] = true
			}
			if n.Must && subject != speaker {
				owner, n.For = subject, ""
			}
			n.Private = m.people[speaker].hides(&n) || m.people[subject].hides(&n)
			m.people[owner].Needs = append(m.people[owner].Needs, n)
		}
		for _, c := range constraints {
			if c.Who == constraint.Group && c.Kind == constraint.WalkMax && c.IsMust() {
				n := audit.Needs([]constraint.Constraint{c})[0]
				n.Private = m.people[speaker].hides(&n)
				spread(n)
			}
		}
	}
	m.party = max(m.party, len(m.people)+len(guests))
}

// relevant keeps the constraints that bear on this meal, and counts the party.
func (m *meeting) relevant(constraints []constraint.Constraint) (kept []constraint.Constraint) {
	for _, c := range constraints {
		switch {
		case c.When != "" && c.When != m.weather:
			m.note(lang.T("Needs that depend on the weather were settled for: %s.", "取决于天气的条件按此处理：%s。", weatherNames[m.weather]))
		case c.Kind == constraint.PartySize:
			m.party = max(m.party, c.Value.Int())
		case (c.Kind == constraint.ActivityLike || c.Kind == constraint.ActivityAvoid) && c.Value != "cafe" && c.Value != "bar":
			m.note(lang.T("Things to do are not part of a meal, and were left out.", "游玩活动不属于约饭，没有计入。"))
		default:
			kept = append(kept, c)
		}
	}
	return kept
}

var weatherNames = map[string]lang.Text{
	constraint.Rain: lang.T("rain", "下雨"), constraint.Heat: lang.T("heat", "天热"),
	constraint.Cold: lang.T("cold", "天冷"), constraint.Fine: lang.T("fine weather", "天气好"),
}
