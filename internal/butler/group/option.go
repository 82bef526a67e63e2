package group

import (
	"fmt"
	"slices"
	"strings"

	"github.com/fairtable/fairtable/internal/butler/audit"
	"github.com/fairtable/fairtable/internal/butler/constraint"
	"github.com/fairtable/fairtable/internal/butler/place"
	"github.com/fairtable/fairtable/lang"
)

// Somebody who travels this many minutes more than the others' mean has given way.
const extraTravel = 15

// A trip is shown to this many metres. Exact distances to three places would give its start away.
const tripGrain = 100

func (m *meeting) audited(c *candidate) *audit.Visit {
	v := &audit.Visit{Place: c.place, Stay: *c.stay, Party: m.party, Shared: m.shared, Prices: m.prices, Satisfaction: map[string]int{}}
	for i, p := range m.people {
		v.People, v.Satisfaction[p.Name] = append(v.People, p.Person), int(c.points[i])
	}
	return v
}

func (m *meeting) option(c *candidate) Option {
	v := m.audited(c)
	o := Option{
		Place: *c.place, Start: c.stay.Start, End: c.stay.End, Score: float64(c.tenths) / float64(10*len(m.people)), Satisfaction: v.Satisfaction,
		UnderFloor: c.underFloor(), Audit: audit.Run(v), Summary: summary(c.place), Confirm: []lang.Text{}, GaveWay: []Compromise{},
	}
	for i := range v.People {
		o.Members = append(o.Members, outcome(v, &v.People[i]))
	}
	for _, f := range o.Audit {
		for i, d := range f.Details {
			if d.Verdict != audit.Pass && (f.Check == audit.Musts || f.Check == audit.Time && i == 0) {
				o.Confirm = append(o.Confirm, d.Text)
			}
		}
	}
	o.Reasons = o.reasons()
	trips := make([]audit.Trip, len(v.People))
	for i := range v.People {
		trips[i] = v.Scene(&v.People[i]).Trip
	}
	for i := range o.Members {
		if given := o.givenUp(i, trips); given != nil && len(m.people) > 1 {
			name := o.Members[i].Name
			o.GaveWay = append(o.GaveWay, Compromise{name, lang.T("%s gives way (%s)", "%s 让步了（%s）", name, audit.Clauses(given))})
		}
	}
	return o
}

func outcome(v *audit.Visit, p *audit.Person) Outcome {
	scene := v.Scene(p)
	o := Outcome{Name: p.Name, Satisfaction: v.Satisfaction[p.Name], Met: []lang.Text{}, Missed: []lang.Text{}, Unknown: []lang.Text{}}
	if scene.Trip.Known() && !p.PrivateTrip {
		o.Trip = new(scene.Trip)
		o.Trip.Metres = (o.Trip.Metres + tripGrain/2) / tripGrain * tripGrain
	}
	for _, n := range slices.Concat(v.Shared, p.Needs) {
		switch fit := n.Judge(scene); {
		case n.Must:
		case fit < audit.Unsure:
			o.Missed = append(o.Missed, n.Shown())
		case n.Private:
		case fit == audit.Unsure:
			o.Unknown = append(o.Unknown, n.Shown())
		case fit == audit.Likely:
			o.Met = append(o.Met, lang.T("%s (likely)", "%s（多半可以）", n.Shown()))
		default:
			o.Met = append(o.Met, n.Shown())
		}
	}
	return o
}

// givenUp lists how a member gives way. The trips are everybody's, private ones included.
func (o *Option) givenUp(member int, trips []audit.Trip) []lang.Text {
	given := append([]lang.Text(nil), o.Members[member].Missed...)
	sum, others := 0, 0
	for i, other := range trips {
		if i != member && other.Known() {
			sum, others = sum+other.Minutes, others+1
		}
	}
	switch shown := o.Members[member].Trip; {
	case others == 0 || trips[member].Minutes-sum/others < extraTravel:
		return given
	case shown == nil:
		return append(given, lang.T("a longer trip", "路更远"))
	default:
		return append(given, lang.T("a longer trip, %s", "路更远，%s", shown.Text()))
	}
}

// reasons names each wish that is met once, with all who have it, and then the travel.
func (o *Option) reasons() []lang.Text {
	var met roll
	for _, member := range o.Members {
		for _, wish := range member.Met {
			met.add(wish, member.Name)
		}
	}
	reasons := append([]lang.Text{}, met.needs...)
	if len(o.Members) > 1 {
		copy(reasons, met.texts())
	}
	for _, f := range o.Audit {
		switch {
		case f.Verdict != audit.Pass:
		case f.Check == audit.Distance && len(o.Members) == 1 && o.Members[0].Trip != nil:
			reasons = append(reasons, o.Members[0].Trip.Text())
		case f.Check == audit.Distance, f.Check == audit.Time, f.Check == audit.Musts && len(f.Details) > 0 && len(o.Members) > 1:
			reasons = append(reasons, f.Text)
		}
	}
	return reasons
}

func summary(p *place.Place) lang.Text {
	var parts []lang.Text
	category := lang.Same(fmt.Sprintf("%.40s", p.Category))
	if len(p.Cuisines) > 0 {
		category.EN = strings.ReplaceAll(p.Cuisines[0], "_", " ")
		if t, known := constraint.CuisineLike.Term(p.Cuisines[0]); known {
			category = t.Label
		}
	}
	if category.EN != "" {
		parts = append(parts, category)
	}
	if parts = append(parts, audit.PriceText(p)); p.Rating != nil {
		parts = append(parts, lang.T("rated %.1f", "评分 %.1f", *p.Rating))
	}
	return lang.Join(parts, lang.Same(" · "))
}

// Headline gives the option in a sentence.
func (o *Option) Headline() lang.Text {
	when := audit.Span{Start: o.Start, End: o.End}.Text()
	if len(o.Confirm) > 0 {
		return lang.T("%s, %s. Not everything could be confirmed, so ask before you go.", "%s，%s。有些条件无法确认，去之前请先问清楚。", o.Place.Title(), when)
	}
	return lang.T("%s, %s.", "%s，%s。", o.Place.Title(), when)
}

func (m *meeting) understood() (all []Understood) {
	for _, p := range m.people {
		u := Understood{Name: p.Name, Musts: []lang.Text{}, Wishes: []lang.Text{}, Weight: p.weight}
		for _, n := range p.Needs {
			list := &u.Wishes
			if n.Must {
				list = &u.Musts
			}
			if !n.Private && !slices.Contains(*list, n.Shown()) {
				*list = append(*list, n.Shown())
			}
		}
		all = append(all, u)
	}
	return all
}
