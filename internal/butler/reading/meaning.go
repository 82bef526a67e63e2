package reading

import (
	"cmp"
	"strconv"
	"strings"

	"github.com/fairtable/fairtable/internal/butler/constraint"
	"github.com/fairtable/fairtable/lang"
)

// A meaning is what a mention asks for: values between spaces, and the strength
// that they have if nothing says otherwise.
type meaning struct {
	kind   constraint.Kind
	values string
	usual  constraint.Strength
	undone bool // it is taken back
	weak   bool
}

func (r *reader) meaningOf(m mention) meaning {
	s := m.marked.stance
	if s == except {
		s = avoid
	}
	switch m.class {
	case ingredient:
		return r.ofIngredient(m, s)
	case cuisine:
		return ofPastime(m, s, constraint.CuisineLike, constraint.CuisineAvoid, constraint.CuisineOnly)
	case activity:
		return ofPastime(m, s, constraint.ActivityLike, constraint.ActivityAvoid, constraint.ActivityLike)
	case spice:
		return ofSpice(m, s)
	case style:
		if s == avoid || s == allergic || s == bare && m.degree == very && m.value != "sweet" {
			return meaning{kind: constraint.AvoidStyle, values: m.value, usual: wishIf(m.degree == very)}
		}
	case diet:
		if s != avoid && s != okay || m.changed {
			return meaning{kind: constraint.Diet, values: m.value, usual: must, undone: s == avoid || s == okay}
		}
	case quality:
		return ofQuality(m, s)
	case day:
		if s != avoid {
			return meaning{kind: constraint.Day, values: m.value, usual: must}
		}
		r.asks = append(r.asks, constraint.Day)
	case queue:
		if m.degree == very && s != okay {
			r.asks = append(r.asks, constraint.QueueMax)
		} else if s == avoid {
			return meaning{kind: constraint.QueueMax, values: "0", usual: must, weak: true}
		}
	case idiom:
		if s != avoid && s != okay || m.kind == constraint.QueueMax || m.kind == constraint.BudgetLevel {
			return meaning{kind: m.kind, values: m.value, usual: m.strength, weak: m.kind == constraint.Facility}
		}
	default:
		return meaning{kind: m.kind, values: m.value, usual: wishIf(m.hedged && m.class != clock), weak: m.weak}
	}
	return meaning{}
}

func wishIf(soft bool) constraint.Strength {
	if soft {
		return wish
	}
	return must
}

func (r *reader) ofIngredient(m mention, s stance) meaning {
	it := meaning{kind: constraint.AvoidIngredient, values: cmp.Or(m.value, strings.ReplaceAll(m.text, " ", "_")), usual: must}
	switch {
	case s == allergic:
		it.kind = constraint.Allergy
	case s == notAllergic && m.changed:
		it.kind, it.undone = constraint.Allergy, true
	case s == okay && m.changed:
		it.undone = true
	case s == okay, s == notAllergic:
		return meaning{}
	case s != avoid && m.value == "seafood":
		return ofPastime(m, s, constraint.CuisineLike, "", constraint.CuisineOnly)
	case s != avoid:
		r.puzzling[m.clause] = r.puzzling[m.clause] || m.value != "meat"
		return meaning{}
	}
	if diet := map[string]string{"meat": "vegetarian", "animal": "vegan", "gluten": "gluten_free"}[m.value]; diet != "" {
		it.kind, it.values = constraint.Diet, diet
	}
	if m.value == "nut" {
		if it.values = "tree_nut"; s == allergic && !strings.Contains(r.folded, "peanut") {
			it.values += " peanut"
			r.notes = append(r.notes, lang.T("A nut allergy is taken to include peanuts", "nut 过敏按包含花生处理"))
		}
	}
	return it
}

func ofPastime(m mention, s stance, liked, avoided, sole constraint.Kind) meaning {
	switch {
	case s == avoid, s == allergic:
		return meaning{kind: avoided, values: m.value, usual: must}
	case s == only:
		return meaning{kind: sole, values: m.value, usual: must}
	case s == okay && m.changed:
		return meaning{kind: avoided, values: m.value, undone: true}
	case s == okay && !m.listed, s == notAllergic: // putting up with it is no wish
		return meaning{}
	}
	return meaning{kind: liked, values: m.value, usual: wish}
}

func ofSpice(m mention, s stance) meaning {
	level := constraint.Value(m.value).Int()
	most := func(level int, usual constraint.Strength) meaning {
		return meaning{kind: constraint.SpiceMax, values: strconv.Itoa(level), usual: usual}
	}
	if level == 0 && m.degree == aLittle && s != want && s != avoid {
		level = 1
	}
	switch {
	case level > 0 && m.limit == atMost:
		return most(level, must)
	case s == avoid && level > 0:
		it := most(level-1, must)
		it.weak = true
		return it
	case s == avoid && m.degree == very, s == bare && m.degree == very && m.force == "" && m.han():
		it := most(1, wish)
		it.weak = true
		return it
	case s == avoid, s == allergic:
		it := most(0, must)
		it.weak = m.degree != atAll
		return it
	case s == okay && level == 0 && m.changed:
		return meaning{kind: constraint.SpiceMax, values: "0", undone: true}
	case s == okay && (level == 0 || level == 3), s == notAllergic:
		return meaning{}
	case m.limit != atLeast && level > 0 && level < 3 && (s != want || level == 1):
		return most(level, wishIf(s != only))
	case level == 0 && m.degree == very:
		level = 2
	}
	return meaning{kind: constraint.SpiceMin, values: strconv.Itoa(max(level, 1)), usual: wish}
}

var opposites = map[string]string{"quiet": "lively", "lively": "quiet", "indoor": "outdoor", "outdoor": "indoor"}

func ofQuality(m mention, s stance) meaning {
	it := meaning{kind: m.kind, values: m.value, usual: wish}
	if m.value == "wheelchair" || m.kind == constraint.Facility && m.marked.class == marker && m.marked.strength == "" || m.value == "child_friendly" {
		it.usual = must
	}
	switch {
	case m.bad && (s == avoid || s == bare && m.degree == very):
	case m.bad:
		return meaning{}
	case m.kind == constraint.Facility && m.changed && (s == okay || s == avoid):
		it.undone = true
	case s == okay && (m.marked.side == ahead || m.marked.value == needless || m.kind != constraint.Facility):
		return meaning{}
	case s == avoid && m.kind == constraint.Facility && m.marked.negator: // 没车位不行
	case s == avoid:
		it.values = opposites[m.value]
	}
	return it
}
