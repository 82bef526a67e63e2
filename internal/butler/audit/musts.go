package audit

import (
	"slices"
	"strings"
	"sync"

	"github.com/fairtable/fairtable/internal/butler/constraint"
	"github.com/fairtable/fairtable/internal/butler/place"
	"github.com/fairtable/fairtable/lang"
)

// builtOn gives the cuisines at which an ingredient or a style is the meal itself.
var builtOn = map[string][]string{
	"seafood": {"seafood", "crayfish"}, "fish": {"grilled_fish", "sushi"}, "beef": {"steak"}, "raw": {"sushi"},
}

// akin gives what else somebody with an allergy has to fear.
var akin = map[string][]string{"seafood": {"fish"}, "soy": {"soy_sauce"}}

func isOneOf(p *place.Place, cuisines []string) bool {
	return slices.ContainsFunc(cuisines, func(code string) bool { return slices.Contains(p.Cuisines, code) })
}

// without is what the listing says of a meal without an ingredient. Gluten is
// listed as a diet as well.
func (s *Scene) without(code string) place.Fact {
	listed := s.Place.Without.Of(code)
	if listed == place.Unknown && code == "gluten" {
		return s.Place.Diets.Of("gluten_free")
	}
	return listed
}

func (s *Scene) unavoidable(code string) bool { return s.without(code) == place.No }

// suggested reports whether the cuisine, name or dishes point to an ingredient,
// which may be one outside the vocabulary.
func (s *Scene) suggested(code string) bool {
	if s.Skim {
		return false
	}
	if s.Place.Suggests(code) {
		return true
	}
	words, known := otherWords()[code]
	if !known {
		words = []string{code}
	}
	return slices.ContainsFunc(words, func(word string) bool {
		names := func(text string) bool { return strings.Contains(strings.ToLower(text), word) }
		return names(s.Place.Name) || slices.ContainsFunc(s.Place.Dishes, names)
	})
}

// otherWords has the vocabulary's words for what places do not look for themselves.
var otherWords = sync.OnceValue(func() map[string][]string {
	words := map[string][]string{"sweet": nil, "salty": nil, "alcohol": {"醉", "啤酒", "酒酿", "红酒", "花雕", "wine", "beer"}}
	for _, kind := range []constraint.Kind{constraint.Allergy, constraint.AvoidStyle} {
		for _, t := range kind.Field().Terms {
			code := string(t.ID)
			if _, set := words[code]; !set {
				if words[code] = t.Names; slices.Contains(place.IngredientsIn(code), code) {
					words[code] = nil
				}
			}
		}
	}
	return words
})

// An allergy is never met: no listing speaks for traces in a kitchen.
var allergyRule = rule{
	check: Taste, basis: OnMenu,
	judge: func(n *Need, s *Scene) Fit {
		code := n.Values[0]
		switch listed := s.without(code); {
		case listed == place.No, isOneOf(s.Place, builtOn[code]):
			return Missed
		case listed == place.Yes:
			return Likely
		case s.suggested(code):
			return Missed
		case slices.ContainsFunc(akin[code], s.unavoidable), slices.ContainsFunc(akin[code], s.suggested):
			return Doubtful
		}
		return Unsure
	},
	why: func(_ *Need, _ *Scene, fit Fit) lang.Text {
		switch fit {
		case Missed:
			return lang.T("its listing, cuisine or dishes point to it", "店家资料、菜系或菜品显示含有")
		case Doubtful:
			return lang.T("it serves related foods: ask the restaurant first", "有相近的食材，请先问店家")
		case Likely:
			return lang.T("it lists meals without, but traces are unknown: tell the staff", "店家称可以不放，但不知是否有残留，请告知店员")
		default:
			return lang.T("no allergen data: ask the restaurant first", "没有过敏原资料，请先问店家")
		}
	},
}

var avoidRule = rule{
	check: Taste, basis: OnMenu,
	judge: func(n *Need, s *Scene) Fit {
		code := n.Values[0]
		switch listed := stated(s.without(code)); {
		case listed != Unsure:
			return listed
		case isOneOf(s.Place, builtOn[code]):
			return Missed
		case s.suggested(code):
			return Doubtful
		}
		return Likely
	},
	why: func(_ *Need, _ *Scene, fit Fit) lang.Text {
		switch fit {
		case Doubtful:
			return lang.T("it is common here: order around it", "这里常见，点菜时要避开")
		case Likely:
			return lang.T("not confirmed: say so when ordering", "未经确认，点菜时请说明")
		default:
			return lang.Text{}
		}
	},
}

// A diet is what tells whether a kitchen can keep it.
type diet struct {
	stricter []string // diets that keep it too
	cuisines []string // that cannot keep it
	// excludes are the ingredients that break it. A place that lists one as
	// unavoidable misses it, and if the kitchen itself must keep the diet, so does
	// a place that shows any sign of one.
	excludes     []string
	wholeKitchen bool
	awkward      []string // ingredients of which a sign puts it in doubt
}

var diets = map[string]diet{
	"halal":       {excludes: []string{"pork"}, wholeKitchen: true},
	"kosher":      {excludes: []string{"pork", "seafood"}, wholeKitchen: true},
	"vegan":       {cuisines: meaty, excludes: slices.Concat(flesh, []string{"offal", "egg", "dairy"}), awkward: flesh},
	"vegetarian":  {stricter: []string{"vegan"}, cuisines: meaty, excludes: slices.Concat(flesh, []string{"offal"}), awkward: flesh},
	"pescatarian": {stricter: []string{"vegetarian", "vegan"}, cuisines: []string{"steak", "korean_bbq"}, excludes: slices.Concat(meats, []string{"offal"})},
	"gluten_free": {cuisines: []string{"pizza", "dumplings", "ramen"}, excludes: []string{"gluten"}, awkward: []string{"gluten", "soy_sauce"}},
}

var (
	meaty = []string{"steak", "barbecue", "seafood", "crayfish", "grilled_fish"}
	meats = []string{"pork", "beef", "chicken", "lamb", "duck"}
	flesh = slices.Concat(meats, []string{"fish", "seafood"})
)

var dietRule = rule{
	check: Taste, basis: OnMenu,
	judge: func(n *Need, s *Scene) Fit {
		code, p := n.Values[0], s.Place
		diet := diets[code]
		switch listed := stated(p.Diets.Of(code)); {
		case listed != Unsure:
			return listed
		case slices.ContainsFunc(diet.stricter, func(code string) bool { return p.Diets[code] }), slices.Contains(p.Cuisines, code):
			return Met
		case code == "vegan" && p.Diets.Of("vegetarian") == place.No, isOneOf(p, diet.cuisines),
			slices.ContainsFunc(diet.excludes, s.unavoidable), diet.wholeKitchen && slices.ContainsFunc(diet.excludes, s.suggested):
			return Missed
		case code == "vegan" && slices.Contains(p.Cuisines, "vegetarian"):
			return Likely
		case slices.ContainsFunc(diet.awkward, s.suggested):
			return Doubtful
		}
		return Unsure
	},
	why: func(_ *Need, _ *Scene, fit Fit) lang.Text {
		if fit == Met || fit == Missed {
			return lang.Text{}
		}
		return lang.T("not listed as such: ask the restaurant first", "店家没有标明，请先问清楚")
	},
}

// NotAt is the objection to a place, and if byName to all that share its name.
func NotAt(p *place.Place, byName bool) Need {
	key := []string{"id", p.ID}
	if byName {
		key = []string{"name", p.Name}
	}
	return Need{Kind: Objection, Must: true, Values: key, Text: lang.T("not %s", "不去%s", p.Title()), rule: &notAtRule}
}

var notAtRule = rule{check: Taste, judge: func(n *Need, s *Scene) Fit {
	if n.Values[0] == "name" {
		return metIf(s.Place.Name != n.Values[1])
	}
	return metIf(s.Place.ID != n.Values[1])
}}

// checkMusts covers every must that somebody set, whichever other check has it too.
func checkMusts(v *Visit) Finding {
	details := v.details(func(n *Need) bool { return n.Must && n.Kind != Open && n.Kind != Seats })
	for _, p := range v.People {
		if p.Unread {
			details = append(details, Detail{p.Name, Unknown, v.of(p.Name, lang.T("some words were not understood, and may hold a must", "有些话没读懂，其中可能有底线"))})
		}
	}
	if details == nil {
		return Sum(Musts, lang.T("none were set", "没有设底线"))
	}
	return Sum(Musts, lang.T("every must is met", "底线都满足"), details...)
}
