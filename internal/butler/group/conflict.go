package group

import (
	"slices"

	"github.com/fairtable/fairtable/internal/butler/audit"
	"github.com/fairtable/fairtable/internal/butler/constraint"
	"github.com/fairtable/fairtable/lang"
)

// Starts this many metres apart are a conflict.
const farApart = 8000

// conflicts names the needs that pull apart, private ones aside. Those of one
// sort are given as one conflict, however many people have them.
func (m *meeting) conflicts() []Conflict {
	all := []Conflict{}
	for _, sort := range oppositions {
		var names []string
		var sides roll
		for i := range m.terms {
			a := &m.terms[i]
			if a.Private || a.owner == everyone || !slices.ContainsFunc(m.terms, func(b term) bool {
				return !b.Private && b.owner != everyone && (b.owner != a.owner || b.For != a.For) && (sort.opposed(m, a.Need, b.Need) || sort.opposed(m, b.Need, a.Need))
			}) {
				continue
			}
			if !slices.Contains(names, m.name(a)) {
				names = append(names, m.name(a))
			}
			sides.add(a.Shown(), m.name(a))
		}
		if names != nil {
			all = append(all, Conflict{sort.kind, names, lang.T("%s. %s.", "%s。%s。", sort.lead, audit.Clauses(sides.texts()))})
		}
	}
	if c, found := m.distanceConflict(); found {
		all = append(all, c)
	}
	return all
}

// A roll lists each need once, with all who have it.
type roll struct {
	needs []lang.Text
	names [][]lang.Text
}

func (r *roll) add(need lang.Text, name string) {
	i := slices.Index(r.needs, need)
	if i < 0 {
		i, r.needs, r.names = len(r.needs), append(r.needs, need), append(r.names, nil)
	}
	if !slices.Contains(r.names[i], lang.Same(name)) {
		r.names[i] = append(r.names[i], lang.Same(name))
	}
}

func (r *roll) texts() (texts []lang.Text) {
	for i, need := range r.needs {
		texts = append(texts, lang.T("%s: %s", "%s：%s", lang.List(r.names[i]...), need))
	}
	return texts
}

var oppositions = []struct {
	kind    audit.Check
	lead    lang.Text
	opposed func(m *meeting, a, b *audit.Need) bool
}{
	{audit.Taste, lang.T("Spice divides you", "吃辣上有分歧"), func(_ *meeting, a, b *audit.Need) bool {
		hot := a.Kind == constraint.SpiceMin && a.Amount > b.Amount ||
			likesCuisine(a) && b.Amount < 2 && !slices.ContainsFunc(a.Values, func(v string) bool { return v != "sichuan" && v != "hunan" })
		return hot && b.Kind == constraint.SpiceMax
	}},
	{audit.Taste, lang.T("You would like different food", "想吃的不一样"), func(_ *meeting, a, b *audit.Need) bool {
		if !likesCuisine(a) || !likesCuisine(b) && b.Kind != constraint.CuisineAvoid {
			return false
		}
		return slices.ContainsFunc(a.Values, func(v string) bool { return slices.Contains(b.Values, v) }) != likesCuisine(b)
	}},
	{audit.Taste, lang.T("You would like different surroundings", "对环境的要求不一样"), func(_ *meeting, a, b *audit.Need) bool {
		return a.Kind == b.Kind && (a.Kind == constraint.Atmosphere || a.Kind == constraint.Setting) && a.Values[0] != b.Values[0]
	}},
	{audit.Time, lang.T("Time is tight", "时间上有冲突"), func(m *meeting, a, b *audit.Need) bool {
		if a.Kind == constraint.Day && b.Kind == constraint.Day {
			return !slices.ContainsFunc(a.Values, func(v string) bool { return slices.Contains(b.Values, v) })
		}
		return a.Kind == constraint.ArriveFrom && b.Kind == constraint.LeaveBy && len(m.windows) > 0 &&
			b.Moment(m.windows[0].Start).Sub(a.Moment(m.windows[0].Start)) < m.length+2*step
	}},
}

func likesCuisine(n *audit.Need) bool {
	return n.Kind == constraint.CuisineLike || n.Kind == constraint.CuisineOnly
}

func (m *meeting) distanceConflict() (widest Conflict, found bool) {
	most := float64(farApart)
	for i, a := range m.people {
		for _, b := range m.people[:i] {
			if a.from != nil && b.from != nil && !a.PrivateTrip && !b.PrivateTrip && a.from.Metres(*b.from) > most {
				most, found = a.from.Metres(*b.from), true
				widest = Conflict{audit.Distance, []string{b.Name, a.Name}, lang.T("%s and %s start %.0f km apart.", "%s 和 %s 的出发地相距 %.0f 公里。", b.Name, a.Name, most/1000)}
			}
		}
	}
	return widest, found
}
