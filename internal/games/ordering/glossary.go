package ordering

import (
	"slices"
	"strings"

	"github.com/fairtable/fairtable/internal/spell"
	"github.com/fairtable/fairtable/lang"
	"github.com/fairtable/fairtable/order"
)

// A glossary is everything that a plan can name.
type glossary struct {
	menu                           *order.Menu
	foods, offers, coupons, diners entries
}

// entries has a list for each thing: its code, then its names.
type entries [][]string

func glossaryOf(menu *order.Menu, task *order.Task) glossary {
	g := glossary{menu: menu}
	for _, f := range menu.Foods {
		g.foods = append(g.foods, []string{f.Code, f.Name, f.NameEN})
	}
	for _, o := range menu.Offers {
		g.offers = append(g.offers, []string{o.Code, o.Name, o.NameEN})
	}
	for _, c := range menu.Coupons {
		g.coupons = append(g.coupons, []string{c.ID})
	}
	for _, d := range task.Diners {
		g.diners = append(g.diners, []string{d.Name})
	}
	return g
}

// find returns the code for a code or name in any case, or "".
func (e entries) find(word string) string {
	for _, names := range e {
		if slices.ContainsFunc(names, func(name string) bool { return strings.EqualFold(name, word) }) {
			return names[0]
		}
	}
	return ""
}

// lookUp is find for a person, who is told of a slip.
func (e entries) lookUp(word string, what lang.Text) (string, error) {
	if code := e.find(word); code != "" {
		return code, nil
	}
	return "", lang.Errorf("there is no %s %.40q%s", "没有%s %.40q%s", what, word, spell.Hint(word, slices.Concat(e...)))
}

func offerOf(menu *order.Menu, code string) (order.Offer, bool) {
	if i := slices.IndexFunc(menu.Offers, func(o order.Offer) bool { return o.Code == code }); i >= 0 {
		return menu.Offers[i], true
	}
	return order.Offer{}, false
}
