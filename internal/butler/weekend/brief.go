package weekend

import (
	"github.com/fairtable/fairtable/internal/butler/advisor"
	"github.com/fairtable/fairtable/internal/butler/constraint"
	"github.com/fairtable/fairtable/lang"
)

// Brief is what a model is told of the routes: their stops, trips and weather,
// and the wishes. It has no must, budget or starting point.
func (r *Result) Brief(l lang.Lang) advisor.Brief {
	b := advisor.Brief{Lang: l, Wishes: []string{}}
	for _, c := range r.Constraints {
		if c.Strength == constraint.Wish && c.Kind != constraint.BudgetMax {
			b.Wishes = append(b.Wishes, wording(c).In(l))
		}
	}
	for _, route := range r.Routes {
		facts := []string{route.Summary.In(l), r.Weather.Text.In(l)}
		for _, s := range route.Stops {
			facts = append(facts, lang.T("%s, then %s at %s, %s", "%s，然后%s：%s，%s", s.Leg.Text, s.Label, s.Title, clocks(s.Stay)).In(l))
		}
		b.Options = append(b.Options, advisor.Option{Name: route.Title.In(l), Facts: facts})
	}
	return b
}
