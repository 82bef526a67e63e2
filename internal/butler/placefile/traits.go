package placefile

import (
	"slices"
	"strings"
	"sync"

	"github.com/fairtable/fairtable/internal/butler/place"
	"github.com/fairtable/fairtable/lang"
)

// A trait records that something is, or is not, true of a place.
type trait func(p *place.Place, fact place.Fact)

var traits = sync.OnceValue(func() map[string]trait {
	all := map[string]trait{}
	add := func(set func(p *place.Place, code string, fact place.Fact), entries ...string) {
		for _, entry := range entries {
			words := strings.Split(entry, "|")
			for _, word := range words {
				all[traitKey(word)] = func(p *place.Place, fact place.Fact) { set(p, words[0], fact) }
			}
		}
	}
	add(func(p *place.Place, code string, fact place.Fact) { p.Diets.Set(code, fact) },
		"halal|清真", "vegetarian|素食|vegetarian options", "vegan|纯素|全素|vegan options", "gluten_free|无麸质", "kosher", "pescatarian")
	add(func(p *place.Place, code string, fact place.Fact) { p.Facilities.Set(code, fact) },
		"private_room|private rooms|包间|包厢|包房", "child_friendly|kid friendly|family friendly|亲子|儿童友好|宝宝椅|儿童椅",
		"wheelchair|wheelchair accessible|accessible|无障碍|轮椅", "parking|停车|停车位|停车场|免费停车", "pet_friendly|宠物友好|可带宠物", "wifi|无线网")
	add(func(p *place.Place, code string, fact place.Fact) { p.Settings.Set(code, fact) },
		"indoor|indoors|室内", "outdoor|outdoors|outdoor seating|terrace|户外|室外|露天|露台")
	add(func(p *place.Place, code string, fact place.Fact) {
		if fact == place.Yes {
			p.Atmosphere = code
		}
	}, "quiet|安静", "lively|noisy|热闹|吵")
	return all
})

var traitMarks = strings.NewReplacer("_", " ", "-", " ", "?", "", "？", "", "diet:", "")

func traitKey(word string) string { return traitMarks.Replace(strings.ToLower(word)) }

// setTrait reads words such as "halal", "无包间" or "peanut_free".
func setTrait(p *place.Place, words string, fact place.Fact) {
	key := traitKey(words)
	for _, lead := range []string{"", "是否有", "是否", "有无", "有", "可", "is ", "has "} {
		if rest, found := strings.CutPrefix(key, lead); found && traits()[rest] != nil {
			traits()[rest](p, fact)
			return
		}
	}
	denied, isDenial := strings.CutSuffix(key, " free")
	for _, lead := range []string{"不含", "没有", "无", "非", "no ", "not ", "non "} {
		if rest, found := strings.CutPrefix(key, lead); found && !isDenial {
			denied, isDenial = rest, true
		}
	}
	if !isDenial {
		return
	}
	if code, ok := place.Ingredient(denied); ok {
		p.Without.Set(code, fact)
	} else if traits()[denied] != nil && fact == place.Yes {
		traits()[denied](p, place.No)
	}
}

func yesOrNo(text string) place.Fact {
	switch text = strings.TrimSuffix(plain(text), "\uFE0F"); {
	case slices.Contains([]string{"yes", "y", "true", "1", "only", "是", "有", "可", "可以", "√", "✓", "✔", "✅", "☑"}, text):
		return place.Yes
	case slices.Contains([]string{"no", "n", "false", "0", "否", "无", "没有", "不是", "×", "✗", "❌"}, text):
		return place.No
	}
	return place.Unknown
}

// readTraits reads the lists of tags and ingredients, and any column of yes and no that is headed by a tag.
func (r row) readTraits(p *place.Place) {
	for _, tag := range items(r.cell("tags")) {
		setTrait(p, tag, place.Yes)
	}
	for _, cell := range r.Rest {
		if fact := yesOrNo(cell.Text); fact != place.Unknown {
			setTrait(p, cell.Header, fact)
		}
	}
	if p.Settings.Of("indoor") == place.No && p.Settings.Of("outdoor") == place.Unknown {
		p.Settings.Set("outdoor", place.Yes)
	}
	for _, word := range items(r.cell("without")) {
		if code, ok := place.Ingredient(word); ok {
			p.Without.Set(code, place.Yes)
		} else {
			r.notes.add(unreadable(lang.T("ingredient", "食材")), r.where(), word)
		}
	}
	for _, word := range items(r.cell("allergens")) {
		for _, code := range place.IngredientsIn(word) {
			p.Without.Set(code, place.No)
		}
	}
}
