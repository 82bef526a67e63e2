package explain

import (
	"slices"

	"github.com/fairtable/fairtable/internal/butler/advisor"
	"github.com/fairtable/fairtable/internal/butler/group"
	"github.com/fairtable/fairtable/lang"
)

const briefDishes = 6

// Brief is what a model is told of some options: the places, and the wishes that
// the whole group may see. It has no must or starting point, and no name but that
// of somebody for whom a wish was said.
func Brief(options []group.Option, l lang.Lang) advisor.Brief {
	b := advisor.Brief{Lang: l, Wishes: []string{}}
	for _, o := range options {
		facts := append([]string{o.Summary.In(l)}, o.Place.Dishes[:min(briefDishes, len(o.Place.Dishes))]...)
		if o.Place.Atmosphere != "" {
			facts = append(facts, o.Place.Atmosphere)
		}
		for _, m := range o.Members {
			for _, wish := range slices.Concat(m.Met, m.Missed, m.Unknown) {
				b.Wishes = append(b.Wishes, wish.In(l))
			}
		}
		b.Options = append(b.Options, advisor.Option{Name: o.Place.Title().In(l), Facts: facts})
	}
	slices.Sort(b.Wishes)
	b.Wishes = slices.Compact(b.Wishes)
	return b
}
