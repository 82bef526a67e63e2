package mapping

import (
	"cmp"
	"reflect"
	"slices"

	"github.com/fairtable/fairtable/internal/mcd/nutrition"
	"github.com/fairtable/fairtable/internal/mcd/tag"
	"github.com/fairtable/fairtable/lang"
	"github.com/fairtable/fairtable/order"
)

// A product is all that the replies say about one code.
type product struct {
	menuName                    string
	exactNames                  []string // from details, choices and coupons; the most exact first
	places, labels, ingredients []string
}

func (b *builder) product(code string) *product {
	if b.products[code] == nil {
		b.products[code] = &product{}
	}
	return b.products[code]
}

func (b *builder) learnProducts() {
	for _, meal := range b.listings {
		p := b.product(meal.Code)
		p.menuName, p.places, p.labels = meal.Name, append(p.places, meal.Sections...), append(p.labels, meal.Labels...)
	}
	for _, item := range b.items {
		p := b.product(item.Code)
		p.exactNames, p.places, p.ingredients = append(p.exactNames, item.Name), append(p.places, item.round), append(p.ingredients, item.Removable...)
	}
	for _, coupon := range b.coupons {
		for _, item := range coupon.Products {
			// A coupon's wording can be promotional, so it counts only if it adds something.
			if p := b.product(item.Code); nutrition.Exactness(item.Name) > nutrition.Exactness(p.menuName) {
				p.exactNames = append(p.exactNames, item.Name)
			}
		}
	}
	for _, p := range b.products {
		p.tidy()
	}
}

// tidy makes the product the same whatever the order of the replies.
func (p *product) tidy() {
	for _, words := range []*[]string{&p.exactNames, &p.places, &p.labels, &p.ingredients} {
		slices.Sort(*words)
		*words = slices.Compact(*words)
	}
	moreExact := func(x, y string) int { return cmp.Compare(nutrition.Exactness(y), nutrition.Exactness(x)) }
	slices.SortStableFunc(p.exactNames, moreExact)
	if len(p.exactNames) == 0 || moreExact(p.menuName, p.exactNames[0]) < 0 {
		p.exactNames = slices.Insert(p.exactNames, 0, p.menuName)
	}
}

func (p *product) name() string { return p.exactNames[0] }

// rival returns a name that cannot be of the same product as the best one.
func (p *product) rival() (string, bool) {
	for _, name := range append(slices.Clone(p.exactNames), p.menuName) {
		if name != "" && nutrition.Contradict(name, p.name()) {
			return name, true
		}
	}
	return "", false
}

// match finds the row of a product's most exact names, if they agree. A vaguer
// name is not tried: 圆筒冰淇淋 has a row, but not that of a large one.
func (b *builder) match(p *product) (found nutrition.Match, ok bool) {
	if _, disputed := p.rival(); disputed {
		return found, false
	}
	for _, name := range p.exactNames {
		m, matches := b.table.Find(name)
		switch {
		case !matches || nutrition.Exactness(name) < nutrition.Exactness(p.name()):
		case !ok:
			found, ok = m, true
		case !reflect.DeepEqual(m.Figures, found.Figures):
			return nutrition.Match{}, false
		}
	}
	return found, ok
}

func (b *builder) verdict(code string) tag.Verdict {
	p := b.products[code]
	_, listed := b.match(p)
	return tag.Of(tag.Product{
		Names:  append(slices.Clone(p.exactNames), p.menuName),
		Places: p.places, Labels: p.labels, Ingredients: p.ingredients, Edible: listed,
	})
}

func (b *builder) addFoods() {
	usedLines := map[int]bool{}
	for _, code := range foodCodes(b.menu.Offers) {
		p, verdict := b.products[code], b.verdict(code)
		food := order.Food{Code: code, Name: p.name(), Tags: verdict.Tags, MayContain: verdict.MayContain, NotMeal: verdict.NotMeal}
		if m, ok := b.match(p); ok {
			b.matches[code], usedLines[m.Alias.Line] = m.Name, true
			if m.Figures != (order.Nutrition{}) {
				food.Nutrition = &m.Figures
			}
		} else if rival, disputed := p.rival(); disputed {
			b.note("conflicting-names", "", lang.T("%s is called both %s and %s, so its nutrition is left unknown",
				"%s 既叫“%s”又叫“%s”，因此营养数据按未知处理", code, p.name(), rival))
		}
		b.menu.Foods = append(b.menu.Foods, food)
	}
	b.noteNutrition(usedLines)
}

func (b *builder) noteNutrition(usedLines map[int]bool) {
	if len(b.rows) == 0 {
		b.note("no-nutrition", "", lang.T("no reply of list-nutrition-foods was given, so all nutrition is unknown",
			"没有提供 list-nutrition-foods 的响应，所有营养数据均为未知"))
	}
	for _, name := range b.table.Ambiguous() {
		b.note("ambiguous-row", "", lang.T("the nutrition table lists %s twice with different figures; neither is used",
			"营养表里“%s”出现两次且数值不同，两行都不采用", name))
	}
	for _, alias := range b.options.Aliases {
		if !usedLines[alias.Line] {
			b.note("unused-alias", "", lang.T("the alias on line %d, from %s to %s, gave no food its nutrition; write both names in full, the first as menu show prints it",
				"第 %d 行的别名（“%s”对应“%s”）没有用到任何食物上；两个名称都要写全，前者以 menu show 显示的为准", alias.Line, alias.Name, alias.Row))
		}
	}
}
