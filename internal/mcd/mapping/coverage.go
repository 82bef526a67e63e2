package mapping

import (
	"slices"

	"github.com/fairtable/fairtable/internal/ordering/source"
	"github.com/fairtable/fairtable/order"
)

// Coverage says how much of a store a menu holds. Sauces and toys do not count
// as foods.
type Coverage struct {
	Offers  Share `json:"offers"`
	Coupons Share `json:"coupons"`
	// Foods counts those with nutrition. SetChoices does so among the foods that
	// are in a set or a picker, each once.
	Foods      Share `json:"foods_with_nutrition"`
	SetChoices Share `json:"set_choices_with_nutrition"`
	// Unmatched names the foods without nutrition.
	Unmatched []string `json:"unmatched"`
	// LeftOut is the menu's list, never nil.
	LeftOut []order.Omission `json:"left_out"`
}

// A Share is Count out of Of.
type Share struct {
	Count int `json:"count"`
	Of    int `json:"of"`
}

func (s *Share) add(counts bool) {
	if s.Of++; counts {
		s.Count++
	}
}

// Measure returns the coverage of any menu.
func Measure(m *order.Menu) Coverage {
	c := Coverage{Unmatched: []string{}, LeftOut: append([]order.Omission{}, m.LeftOut...)}
	c.Offers.Count, c.Offers.Of = source.Coverage(m)
	groups := map[string]bool{}
	for _, coupon := range m.Coupons {
		if !groups[coupon.Group] {
			c.Coupons.add(true)
		}
		groups[coupon.Group] = coupon.Group != ""
	}
	for _, o := range m.LeftOut {
		if o.Coupon {
			c.Coupons.Of++
		}
	}
	choices := foodCodes(slices.DeleteFunc(slices.Clone(m.Offers), IsSingle))
	for _, f := range m.Foods {
		if f.NotMeal {
			continue
		}
		c.Foods.add(f.Nutrition != nil)
		if _, found := slices.BinarySearch(choices, f.Code); found {
			c.SetChoices.add(f.Nutrition != nil)
		}
		if f.Nutrition == nil {
			c.Unmatched = append(c.Unmatched, f.Label().ZH)
		}
	}
	return c
}

// IsSingle reports whether an offer is one piece of one food.
func IsSingle(o order.Offer) bool {
	return len(o.Rounds) == 1 && len(o.Rounds[0].Choices) == 1 && o.Rounds[0].Pick == 1
}
