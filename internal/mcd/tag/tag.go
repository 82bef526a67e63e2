// Package tag tells from a product's name what it is and what is in it. The
// shop publishes neither, so the rules read a name as a diner would: the last
// noun says what the thing is, and the words before it what it holds. What a
// name leaves open is reported as possible, not as absent. The rules are
// model-labelled, and say nothing about allergens.
package tag

import (
	"slices"
	"strings"

	"github.com/fairtable/fairtable/order"
)

// A Product is what the replies say about one code. Only Names is required.
type Product struct {
	// Names are its names, the most exact first.
	Names []string
	// Places are the menu's sections and the sets' rounds that it is listed under.
	Places []string
	// Labels are the menu's badges on it.
	Labels []string
	// Ingredients are some of those that it comes with.
	Ingredients []string
	// Edible says that it is known to be food, as by having a nutrition row.
	Edible bool
}

// A Verdict holds standard tags, in the order of [order.StandardTags].
type Verdict struct {
	// Tags has one of main, side, drink and dessert, unless the product cannot
	// be told to be food.
	Tags []string
	// MayContain can be neither confirmed nor ruled out.
	MayContain []string
	// NotMeal is a sauce, a toy, a card or a fee.
	NotMeal bool
}

// HasCourse reports whether the product is a main, a side, a drink or a dessert.
func (v Verdict) HasCourse() bool {
	return slices.ContainsFunc(v.Tags, func(tag string) bool { return slices.Contains(strings.Fields(courses), tag) })
}

// Of applies the rules to a product.
func Of(p Product) Verdict {
	r := readBest(p)
	if r.form == unknownForm {
		r.form, r.unexplained = formFromPlace(p), true
	}
	if r.form.isExtra() {
		return Verdict{Tags: []string{}, NotMeal: true}
	}
	r.addEvidence(p)
	r.addForm()
	r.correct()
	return Verdict{Tags: r.has.list(nil), MayContain: r.may.list(r.has)}
}

// readBest reads the first name that says what the product is, and adds what
// the others say is in it.
func readBest(p Product) reading {
	readings := []reading{}
	for _, name := range p.Names {
		readings = append(readings, read(name, p.Edible))
	}
	if len(readings) == 0 {
		return read("", false)
	}
	best := readings[max(0, slices.IndexFunc(readings, func(r reading) bool { return r.form != unknownForm }))]
	for _, other := range readings {
		best.may.add(other.has.only(meats + " spicy"))
	}
	return best
}

// formFromPlace is for a name that says nothing. Sections that mix food with
// merchandise, such as 小食甜品/其他, say nothing either.
func formFromPlace(p Product) form {
	for _, place := range places {
		if slices.ContainsFunc(slices.Concat(p.Labels, p.Places), place.heading.MatchString) {
			return place.form
		}
	}
	return unknownForm
}

// addEvidence reads the ingredients and badges. A sauce is named after a dish
// (麦香鸡酱 is in beef burgers), so it counts only for heat.
func (r *reading) addEvidence(p Product) {
	for _, ingredient := range p.Ingredients {
		found := read(ingredient, false).has
		switch {
		case strings.Contains(ingredient, "芥末"): // the mild mustard of a cheeseburger
		case strings.HasSuffix(ingredient, "酱"):
			r.has.add(found.only("spicy"))
		case forms[r.form].course == "drink": // creamer comes on the side
			r.may.add(found.only("dairy"))
		default:
			r.has.add(found.only(meats + " egg dairy spicy"))
		}
	}
	for _, label := range p.Labels {
		r.may.add(read(label, false).has.only("beef pork spicy dairy"))
	}
}

// addForm adds what follows from the kind of food, and what that leaves open.
func (r *reading) addForm() {
	if r.form == pie && r.has.only(meats) != "" {
		r.form = snack
	}
	f := forms[r.form]
	r.has.add(f.course + " " + f.has)
	if !r.recipe {
		r.may.add(f.may)
	}
	if r.unexplained {
		r.may.add(f.ifUnexplained)
	}
	// Egg or vegetables are the whole filling only if nothing else is hinted at.
	if filled := r.meat || r.meatless && !r.unexplained; f.filled && !filled {
		r.may.add(meats + " spicy fried")
	}
	if f.filled && r.has["beef"] && r.unexplained {
		r.may.add("pork") // bacon goes unnamed, as in 不素之霸
	}
	if f.filled && r.form != congee && (r.has["chicken"] || r.has["fish"]) && !r.grilled {
		r.may.add("fried")
	}
}

// correct takes back what single words suggested and the whole name denies.
func (r *reading) correct() {
	f := forms[r.form]
	if !r.form.isFood() {
		r.has = set{} // 牛气满满 may hold beef, but cannot meet a need for it
	}
	if f.course == "main" || f.course == "side" {
		r.drop("coffee") // 美式 is only "American" here
	}
	if r.mild {
		r.deny("spicy", r.has["spicy"] || r.several)
	}
	if r.sugarFree && f.course == "drink" && r.form != iceCreamDrink {
		r.deny("sugary", r.several)
	}
}

// deny takes back a tag. A denial that is in doubt leaves the tag possible: it
// may be about a dip or a second food, as in 麦辣鸡翅（不辣蘸酱）.
func (r *reading) deny(tag string, inDoubt bool) {
	possible := r.has[tag] || r.may[tag]
	if r.drop(tag); inDoubt && possible {
		r.may.add(tag)
	}
}

func (r *reading) drop(tag string) {
	delete(r.has, tag)
	delete(r.may, tag)
}

// A set holds tags. They go in and out as words with spaces between.
type set map[string]bool

func (s set) add(tags string) {
	for tag := range strings.FieldsSeq(tags) {
		s[tag] = true
	}
}

func (s set) only(tags string) string {
	return strings.Join(slices.DeleteFunc(strings.Fields(tags), func(tag string) bool { return !s[tag] }), " ")
}

func (s set) list(except set) []string {
	return slices.DeleteFunc(order.StandardTags(), func(tag string) bool { return !s[tag] || except[tag] })
}
