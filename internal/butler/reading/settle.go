package reading

import (
	"cmp"
	"math"
	"slices"
	"strconv"
	"strings"
	"time"

	"github.com/fairtable/fairtable/internal/butler/constraint"
	"github.com/fairtable/fairtable/lang"
)

// A draft is a constraint that a later clause may still change.
type draft struct {
	constraint.Constraint
	clause int
	weak   bool
}

// Kinds that are a matter of the day's taste, and so can be for this time only.
var passing = []constraint.Kind{
	constraint.SpiceMin, constraint.SpiceMax, constraint.AvoidIngredient, constraint.Diet, constraint.AvoidStyle,
	constraint.CuisineLike, constraint.CuisineAvoid, constraint.CuisineOnly, constraint.ActivityLike, constraint.ActivityAvoid,
}

// settle turns the mentions into constraints, later words correcting earlier ones.
func (r *reader) settle() []constraint.Constraint {
	var drafts []draft
	for _, m := range r.mentions {
		if !r.share(&m) {
			continue
		}
		it := r.meaningOf(m)
		for value := range strings.FieldsSeq(it.values) {
			c, err := constraint.New(it.kind, value)
			if err != nil {
				r.puzzling[m.clause] = true
				continue
			}
			c = m.qualify(c, it.usual)
			for _, c.Who = range r.owners(m, c) {
				if it.undone || m.retracts {
					drafts = takeBack(drafts, c)
				} else {
					drafts = merge(drafts, draft{c, m.clause, it.weak}, m)
				}
			}
		}
	}
	all := []constraint.Constraint{}
	for _, d := range drafts {
		if !slices.ContainsFunc(drafts, func(other draft) bool { return covers(other.Constraint, d.Constraint) }) {
			all = append(all, d.Constraint)
		}
	}
	if r.Today != nil && r.occasion.InDays > 0 && !slices.ContainsFunc(all, func(c constraint.Constraint) bool { return c.Kind == constraint.Day }) {
		name := ((*r.Today + time.Weekday(r.occasion.InDays)) % 7).String()
		all = append(all, constraint.Constraint{Who: constraint.Self, Kind: constraint.Day, Value: constraint.Value(strings.ToLower(name)), Strength: must})
	}
	return all
}

// share turns a total into a budget a head, rounded down so that it holds.
func (r *reader) share(m *mention) bool {
	var heads float64
	for _, other := range r.mentions {
		if other.kind == constraint.PartySize && !other.retracts {
			heads = other.amount
		}
	}
	// After "eight of us", a budget of 1,200 is the table's and one of 100 is not.
	if !m.shared && (!m.unsure || heads < 2 || m.amount < max(200, 25*heads)) {
		return true
	}
	if heads = cmp.Or(heads, float64(r.People)); heads < 1 {
		r.puzzling[m.clause], r.asks = true, append(r.asks, constraint.PartySize)
		return false
	}
	m.value, m.who, m.named = strconv.FormatFloat(math.Floor(m.amount*100/heads)/100, 'f', -1, 64), []string{constraint.Group}, true
	r.notes = append(r.notes, lang.T("The total is shared among %v", "总预算按 %v 人平摊", heads))
	return true
}

func (m mention) qualify(c constraint.Constraint, usual constraint.Strength) constraint.Constraint {
	c.Strength, c.Stated, c.When = cmp.Or(m.force, m.marked.strength, usual), m.force != "" || m.marked.stated, m.when
	switch {
	case c.Kind == constraint.Allergy, m.marked.stance == allergic:
		c.Strength, c.Stated, c.When = must, true, ""
		return c
	case c.Kind == constraint.Day:
		if c.When = ""; m.force == "" {
			c.Strength, c.Stated = usual, false
		}
	case m.force != "":
	case m.marked.stance == want && (c.Value == "wheelchair" || m.class == idiom):
		c.Strength, c.Stated = usual, false
	case m.limit == atMost && m.class == spice:
		c.Strength, c.Stated = must, true
	}
	if c.Kind == constraint.CuisineLike && c.IsMust() {
		c.Kind = constraint.CuisineOnly
	}
	if slices.Contains(passing, c.Kind) {
		if c.Scope = m.scope; m.marked.value == sated {
			c.Scope = constraint.ThisTime
		}
	}
	return c
}

// owners is whose c is. After "Dad eats no spice", a bare "under 100" is the speaker's,
// and so is "ideally hotpot", which has no verb for Dad to be the subject of.
func (r *reader) owners(m mention, c constraint.Constraint) []string {
	general := slices.Contains([]constraint.Kind{constraint.BudgetMax, constraint.BudgetLevel, constraint.Atmosphere, constraint.QueueMax, constraint.Day}, c.Kind) ||
		c.Value == "private_room" || c.Value == "parking" ||
		m.force != "" && m.marked.stance == bare && (m.class == cuisine || m.class == activity) && !r.clauses[m.clause].prefers()
	switch {
	case m.class == idiom && c.Value == "child_friendly" && len(r.proxy) == 0:
	case m.named, !general && m.who[0] != constraint.Group, m.who[0] == constraint.Group && c.Kind == constraint.BudgetMax, slices.Equal(m.who, r.proxy):
		return m.who
	}
	return []string{constraint.Self}
}

// takeBack removes c if this message said it, and otherwise retracts it.
func takeBack(drafts []draft, c constraint.Constraint) []draft {
	undo := constraint.Constraint{Who: c.Who, Kind: constraint.Retract, Value: constraint.Value(c.Key())}
	kept := slices.DeleteFunc(slices.Clone(drafts), func(d draft) bool { return d.Who == c.Who && undo.Retracts(d.Constraint) })
	if len(kept) < len(drafts) || slices.ContainsFunc(drafts, func(d draft) bool { return d.Constraint == undo }) {
		return kept
	}
	return append(drafts, draft{Constraint: undo})
}

func merge(drafts []draft, next draft, m mention) []draft {
	single, latest := next.Kind.IsFigure(), -1
	for _, d := range drafts {
		if d.clause < next.clause {
			latest = max(latest, d.clause)
		}
	}
	var kept []draft
	for i, d := range drafts {
		alike := d.Who == next.Who && d.When == next.When
		switch same := alike && d.Kind == next.Kind; {
		case alike && d.Value == next.Value && contrary(d.Kind, next.Kind):
			continue
		case !same:
		case d.Value == next.Value:
			if next.IsMust() && (next.Stated || !d.Stated) || d.weak && !next.weak && next.Stated || m.corrects && next.Stated {
				drafts[i].Strength, drafts[i].Stated = next.Strength, next.Stated
			}
			return drafts
		case m.corrects && d.clause < next.clause && (single || d.clause == latest && (d.Kind != constraint.Allergy && d.Kind != constraint.AvoidIngredient && d.Kind != constraint.Diet)):
			if single && !next.Stated {
				next.Strength, next.Stated = d.Strength, d.Stated
			}
			continue
		case !single:
		case next.weak && !d.weak:
			if next.Kind == constraint.SpiceMax && next.IsMust() && next.Stated && d.Value < next.Value {
				drafts[i].Strength, drafts[i].Stated = must, true // 微辣可以，特辣不行
			}
			return drafts
		case d.weak && (d.Strength == next.Strength || !d.Stated || !next.Stated || d.IsMust()):
			if d.Kind == constraint.SpiceMax && d.IsMust() && !next.Stated {
				next.Strength, next.Stated = must, d.Stated
			}
			continue
		case looser(next.Constraint, d.Constraint) && (next.IsMust() && next.Stated && (!d.IsMust() || !d.Stated) || m.limit == atMost || !d.IsMust()):
			d.Strength, next.Strength = wish, must // 80, or at a push 120
			next.Stated = next.Stated || d.Stated
		case d.Strength == next.Strength:
			continue
		}
		kept = append(kept, d)
	}
	return append(kept, next)
}

func contrary(a, b constraint.Kind) bool {
	pairs := map[constraint.Kind]constraint.Kind{constraint.CuisineLike: constraint.CuisineAvoid, constraint.ActivityLike: constraint.ActivityAvoid}
	return pairs[a] == b || pairs[b] == a
}

// looser reports whether a allows more than b, which is of its kind.
func looser(a, b constraint.Constraint) bool {
	switch a.Kind {
	case constraint.PartySize:
		return false
	case constraint.SpiceMin, constraint.ArriveFrom:
		return a.Value < b.Value
	case constraint.LeaveBy:
		return a.Value > b.Value
	}
	return a.Value.Fen() > b.Value.Fen()
}

// covers reports whether a says all that b does, and more exactly.
func covers(a, b constraint.Constraint) bool {
	switch {
	case a.Kind == constraint.BudgetMax && b.Kind == constraint.BudgetLevel, a.Kind == constraint.WalkMax && b.Kind == constraint.DistanceLevel:
		return a.Who == b.Who || a.Who == constraint.Group
	case a.Who == constraint.Group && b.Who == constraint.Self:
		return a.Key() == b.Key() && a.When == b.When && (a.IsMust() || !b.IsMust())
	case a.Who != b.Who:
		return false
	case a.Kind == constraint.Allergy && b.Kind == constraint.AvoidIngredient, a.Kind == constraint.CuisineOnly && b.Kind == constraint.CuisineLike:
		return a.Value == b.Value
	case b.Kind == constraint.Retract:
		return b.Retracts(a)
	}
	return a.Key() == "diet:halal" && b.Key() == "avoid_ingredient:pork" && !b.IsMust() || a.Key() == "diet:vegan" && b.Key() == "diet:vegetarian" && a.IsMust()
}
