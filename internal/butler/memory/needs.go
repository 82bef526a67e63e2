package memory

import (
	"slices"

	"github.com/fairtable/fairtable/internal/butler/constraint"
	"github.com/fairtable/fairtable/internal/fault"
)

// lasting are the kinds that are true of a person, not of one meal.
var lasting = []constraint.Kind{
	constraint.Allergy, constraint.AvoidIngredient, constraint.Diet, constraint.SpiceMax,
}

func own(c constraint.Constraint) bool { return c.Who == "" || c.Who == constraint.Self }

// Lasting picks, of what somebody said about one meal, what will hold for the next.
func Lasting(said []constraint.Constraint) []constraint.Constraint {
	return slices.DeleteFunc(slices.Clone(said), func(c constraint.Constraint) bool { return !slices.Contains(lasting, c.Kind) })
}

var errTooManyNeeds = fault.New(fault.TooLarge, "too-many-needs", "a memory holds at most %d needs; forget some first", "记忆里最多保存 %d 个条件；请先删掉一些", MaxNeeds)

// Learn keeps needs, and drops those that are retracted. It returns the ones
// that it may not keep: somebody else's, and those for this time only.
func (m *Memory) Learn(said []constraint.Constraint) (skipped []constraint.Constraint, err error) {
	if !m.Active() {
		return nil, errPaused
	}
	needs := slices.Clone(m.Needs)
	for _, c := range said {
		if !own(c) || c.Scope == constraint.ThisTime {
			skipped = append(skipped, c)
			continue
		}
		needs = slices.DeleteFunc(needs, func(old constraint.Constraint) bool { return replaces(c, old) })
		repeats := slices.ContainsFunc(needs, func(old constraint.Constraint) bool { return old.Key() == c.Key() && old.When == c.When })
		if c.Who = ""; c.Kind != constraint.Retract && !repeats {
			needs = append(needs, c)
		}
	}
	if len(needs) > MaxNeeds {
		return nil, errTooManyNeeds
	}
	m.Needs = needs
	return skipped, nil
}

// replaces reports whether a newer need leaves no room for an older one. A must
// gives way to another must, to a retraction, or to a wish that its owner called
// one; never to a wish by default, nor to what only a model read.
func replaces(newer, older constraint.Constraint) bool {
	if older.IsMust() && (newer.ByModel || newer.Strength == constraint.Wish && !newer.Stated) {
		return false
	}
	return newer.Retracts(older) || newer.Kind == older.Kind && newer.When == older.When && (newer.Kind.IsFigure() || newer.Value == older.Value)
}

// Recall returns the standing needs that hold beside what was said this time.
func (m *Memory) Recall(said []constraint.Constraint) []constraint.Constraint {
	if !m.Active() {
		return nil
	}
	return slices.DeleteFunc(slices.Clone(m.Needs), func(old constraint.Constraint) bool {
		return slices.ContainsFunc(said, func(c constraint.Constraint) bool { return own(c) && replaces(c, old) })
	})
}
