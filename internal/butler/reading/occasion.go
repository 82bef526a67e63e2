package reading

import (
	"cmp"
	"slices"
	"strings"

	"github.com/fairtable/fairtable/internal/butler/constraint"
	"github.com/fairtable/fairtable/internal/lazy"
)

// readOccasion goes first, because the meal decides how times are read.
func (r *reader) readOccasion() {
	o := &r.occasion
	var implied Meal
	forOuting := r.Meal == Outing
	for _, c := range r.clauses {
		for i, t := range c.tokens {
			denied := c.beside(i, -1).stance == avoid || c.beside(i, -1).is(very) && c.says(avoid)
			switch {
			case c.has(lately), denied:
			case t.class == occasion:
				o.add(t)
			case t.class == person:
				o.Companions = cmp.Or(o.Companions, string(t.kind))
			case t.kind == constraint.Facility && t.value == "child_friendly":
				o.Companions = "children"
			case t.text == "清淡":
				o.add(token{word: word{kind: ofTaste, value: "light"}})
			case t.class == style && t.value == "sweet" && !c.says(avoid):
				o.add(token{word: word{kind: ofTaste, value: t.value}})
			case t.class == activity:
				implied = cmp.Or(implied, Outing)
			case t.class == period:
				if implied = cmp.Or(implied, map[string]Meal{"morning": Breakfast, "noon": Lunch, "evening": Dinner}[t.value]); firstRune(t.text) == '明' {
					o.InDays = 1
				}
			}
		}
	}
	if implied != Outing && r.Meal != Outing && !slices.ContainsFunc(r.clauses, func(c clause) bool { return c.holds(activity) }) {
		o.Meal = cmp.Or(o.Meal, implied)
	} else if o.Meal == "" && r.Meal == "" {
		r.Meal = cmp.Or(map[Meal]Meal{Dinner: Dinner}[implied], Outing)
	}
	if forOuting {
		r.readOuting()
	}
	if o.Mood == "tired" {
		o.Energy = cmp.Or(o.Energy, "low")
	}
	if m := placeName.FindStringSubmatch(r.written); m != nil {
		name := strings.Join(m[1:], "")
		if w, size := longest(strings.ToLower(name)); size < len(name) || w.class == unknown {
			o.Near = strings.TrimSpace(name)
		}
	}
}

var placeName = lazy.Regexp(`(?:我在|人在|在|从|离|^|[\s，,。])([^\s\pP在从离想我的去找就]{2,12}?)(?:附近|周边|一带|出发)|(?:[Nn]ear|close to|around|starting (?:from|at)) ((?:[A-Z][a-z']+ ?){1,4})\b`)

func (r *reader) namesPlace(c clause) bool {
	return r.occasion.Near != "" && strings.Contains(r.quote(c.tokens[0], c.tokens[len(c.tokens)-1]), r.occasion.Near)
}

func (o *Occasion) add(t token) {
	switch t.kind {
	case ofMeal:
		if o.Meal == "" || o.Meal == Outing {
			o.Meal = Meal(t.value)
		}
	case ofMood:
		o.Mood = cmp.Or(o.Mood, t.value)
	case ofEnergy:
		o.Energy = t.value
	case ofCompany:
		o.Companions = t.value
	case ofLength:
		o.Minutes = constraint.Value(t.value).Int()
	case ofDay:
		o.InDays = constraint.Value(t.value).Int()
	case ofTaste:
		if !slices.Contains(o.Tastes, t.value) {
			o.Tastes = append(o.Tastes, t.value)
		}
	}
}
