package draft

import (
	"slices"
	"strings"

	"github.com/fairtable/fairtable/internal/spell"
	"github.com/fairtable/fairtable/lang"
	"github.com/fairtable/fairtable/order"
)

// A Glossary is everything that a plan can name.
type Glossary struct {
	Menu                           *order.Menu
	Foods, Offers, Coupons, Diners Entries
}

// Entries has a list for each thing: its code, then its names.
type Entries [][]string

// GlossaryOf lists the names on a menu and in a task.
func GlossaryOf(menu *order.Menu, task *order.Task) Glossary {
	g := Glossary{Menu: menu}
	for _, f := range menu.Foods {
		g.Foods = append(g.Foods, []string{f.Code, f.Name, f.NameEN})
	}
	for _, o := range menu.Offers {
		g.Offers = append(g.Offers, []string{o.Code, o.Name, o.NameEN})
	}
	for _, c := range menu.Coupons {
		g.Coupons = append(g.Coupons, []string{c.ID})
	}
	for _, d := range task.Diners {
		g.Diners = append(g.Diners, []string{d.Name})
	}
	return g
}

// Find returns the code for a code or name in any case, or "". An exact code comes first.
func (e Entries) Find(word string) string {
	if slices.ContainsFunc(e, func(names []string) bool { return names[0] == word }) {
		return word
	}
	for _, names := range e {
		if slices.ContainsFunc(names, func(name string) bool { return name != "" && strings.EqualFold(name, word) }) {
			return names[0]
		}
	}
	return ""
}

// LookUp is Find for somebody who is told of a slip.
func (e Entries) LookUp(word string, what lang.Text) (string, error) {
	if code := e.Find(word); code != "" {
		return code, nil
	}
	return "", lang.Errorf("there is no %s %.40q%s", "没有%s %.40q%s", what, word, spell.Hint(word, slices.Concat(e...)))
}
