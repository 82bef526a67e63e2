package memory

import (
	"slices"

	"github.com/fairtable/fairtable/internal/butler/constraint"
	"github.com/fairtable/fairtable/internal/butler/eat"
	"github.com/fairtable/fairtable/internal/butler/place"
	"github.com/fairtable/fairtable/internal/butler/reading"
	"github.com/fairtable/fairtable/internal/butler/weekend"
	"github.com/fairtable/fairtable/lang"
)

// Said makes one list of some musts, some wishes and a reading, which may be nil.
func Said(musts, wishes []constraint.Constraint, read *reading.Reading) (all []constraint.Constraint) {
	for i, c := range slices.Concat(musts, wishes) {
		switch {
		case c.Kind == constraint.Retract:
		case i < len(musts):
			c = c.As(constraint.Must)
		default:
			c = c.As(constraint.Wish)
		}
		all = append(all, c)
	}
	if read != nil {
		all = append(all, read.Constraints...)
	}
	return all
}

// addNeeds adds the standing needs to two lists.
func (m *Memory) addNeeds(musts, wishes *[]constraint.Constraint, read *reading.Reading) []constraint.Constraint {
	recalled := m.Recall(Said(*musts, *wishes, read))
	for _, c := range recalled {
		list := wishes
		if c.IsMust() {
			list = musts
		}
		*list = append(slices.Clip(*list), c)
	}
	return recalled
}

// notes say what memory added to a request, or that it is paused.
func (m *Memory) notes(recalled []constraint.Constraint) []lang.Text {
	if m != nil && m.Paused {
		return []lang.Text{lang.T("Memory is paused, so no standing need or liking was used.", "记忆已暂停，没有使用任何长期条件或喜好。")}
	}
	var texts []lang.Text
	for _, c := range recalled {
		texts = append(texts, c.Text())
	}
	if texts == nil {
		return nil
	}
	return []lang.Text{lang.T("From memory: %s.", "来自记忆：%s。", lang.List(texts...))}
}

// ForEat adds standing needs, likings and recent meals to a request that has been read.
func (m *Memory) ForEat(r *eat.Request, set *place.Set) []lang.Text {
	if m.Active() {
		r.Tastes = m.Tastes(set)
	}
	for _, meal := range m.meals() {
		r.Recent = append(slices.Clip(r.Recent), eat.Meal{Place: meal.Place, Cuisine: meal.cuisine(), At: meal.At})
	}
	return m.notes(m.addNeeds(&r.Must, &r.Wish, r.Read))
}

// ForWeekend adds standing needs and likings to a request that has been read.
func (m *Memory) ForWeekend(r *weekend.Request, set *place.Set) {
	recalled := m.Recall(r.Constraints)
	r.Constraints, r.Notes = slices.Concat(recalled, r.Constraints), append(r.Notes, m.notes(recalled)...)
	if t := m.Tastes(set); len(t.Places)+len(t.Cuisines) > 0 {
		r.Liking = t.Of
	}
}
