package group

import (
	"slices"
	"strings"

	"github.com/fairtable/fairtable/internal/butler/audit"
	"github.com/fairtable/fairtable/internal/butler/constraint"
	"github.com/fairtable/fairtable/internal/butler/place"
	"github.com/fairtable/fairtable/lang"
)

func (m *meeting) checkObjection(c *checker, path string, o Objection) {
	if m.find(o.Member) < 0 {
		c.fail(path+"member", lang.T("no member is called %.40q", "没有叫 %.40q 的成员", o.Member))
	}
	if o.Start != "" {
		c.time(path+"start", o.Start, m.zone)
	}
	if o.reason(c, path) != WrongTime && strings.TrimSpace(o.Place) == "" {
		c.fail(path+"place", lang.T("is missing", "缺少此字段"))
	}
}

func (o Objection) reason(c *checker, path string) Reason {
	return oneOf(c, path+"reason", o.Reason, CannotEat, TooDear, TooFar, WrongTime, OtherCuisine, Other)
}

// object turns a checked objection into needs. The place or the time is out for
// the group, under nobody's name, and what the reason adds is private.
func (m *meeting) object(o Objection, set *place.Set) {
	p, reason := &m.people[m.find(o.Member)], o.reason(&checker{}, "")
	if reason == WrongTime {
		if start, err := ParseTime(o.Start, m.zone); err == nil {
			m.shared = append(m.shared, audit.NotAround(start))
		} else if len(m.windows) > 0 {
			m.shared = append(m.shared, audit.NotAround(m.windows[0].Start))
		}
		return
	}
	name := strings.TrimSpace(o.Place)
	at := set.Find(name)
	if at == nil {
		i := slices.IndexFunc(set.Places, func(p place.Place) bool { return strings.EqualFold(p.Name, name) || strings.EqualFold(p.NameEN, name) })
		if i < 0 {
			// Not an error: a search of a map need not give the same places twice.
			m.note(lang.T("An objection names %.60q, which is not among these places.", "有一条异议针对 %.60q，但这些地点里没有它。", name))
			return
		}
		at = &set.Places[i]
	}
	m.shared = append(m.shared, audit.NotAt(at, at.ID != name))
	var added audit.Need
	switch trip := p.Route.Trip(at.At.Vector()); {
	case reason == TooDear && at.Price != nil:
		added = audit.Under(*at.Price)
	case reason == TooFar && trip.Minutes > 1:
		added = audit.Within(trip.Minutes - 1)
	case reason == OtherCuisine && len(at.Cuisines) > 0:
		avoid := constraint.Constraint{Kind: constraint.CuisineAvoid, Value: constraint.Value(at.Cuisines[0])}
		added = audit.Needs([]constraint.Constraint{avoid.As(constraint.Wish)})[0]
	default:
		return
	}
	added.Private = p.privacy != HideNothing
	p.Needs = append(p.Needs, added)
}
