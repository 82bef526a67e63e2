package generate

import (
	"cmp"
	"fmt"
	"slices"

	"github.com/fairtable/fairtable/lang"
	"github.com/fairtable/fairtable/order"
)

// Wishes are a task as flags or a form give it: one set of limits for
// everybody. Words are anything that [order.Menu.Word] understands.
type Wishes struct {
	People int
	Budget *order.Fen
	Goals  []Goal
	Scene  order.Scene
	At     order.Moment

	Each    []string // on every plate
	Must    []string // in the order, once for each time that it is named
	Exclude []string // on no plate

	// Figures for each plate, which override the goals'. Kcal is a ceiling with
	// the low-cal goal, and otherwise a floor.
	Kcal, KcalMin, KcalMax, Protein, SodiumMax *int

	MaxOrders, MaxItems *int
	NoCoupons           bool
	Repeats             bool // a plate may hold a food twice
}

// Task turns the wishes into a valid task for a menu. Every plate gets a main,
// a calorie floor, and at most one drink and dessert unless more are asked for.
func (w Wishes) Task(m *order.Menu) (*order.Task, error) {
	if w.People < 1 || w.People > order.MaxDiners {
		return nil, lang.Errorf("people: %d is not from 1 to %d", "人数：%d 不在 1 到 %d 之间", w.People, order.MaxDiners)
	}
	if w.Kcal != nil && (w.kcalIsCeiling() && w.KcalMax != nil || !w.kcalIsCeiling() && w.KcalMin != nil) {
		return nil, lang.Errorf("kcal sets the same limit as kcal-min, or as kcal-max with low-cal; give only one",
			"kcal 与 kcal-min（低卡目标下是 kcal-max）设的是同一个限值，只能给一个")
	}
	for _, list := range []*[]string{&w.Each, &w.Must, &w.Exclude} {
		*list = slices.Clone(*list)
		for i, written := range *list {
			var err error
			if (*list)[i], err = m.Word(written); err != nil {
				return nil, err
			}
		}
	}
	t := &order.Task{Format: order.TaskFormat, Budget: w.Budget, MaxOrders: w.MaxOrders, MaxItems: w.MaxItems, Scene: w.Scene, At: w.At, NoCoupons: w.NoCoupons}
	for i := range w.People {
		t.Diners = append(t.Diners, w.diner(m, i))
	}
	return t, t.Validate(m)
}

func (w Wishes) diner(m *order.Menu, i int) order.Diner {
	d := order.Diner{Name: dinerName(i), Avoid: w.Exclude, NoRepeats: !w.Repeats}
	t, needs := target{kcalMin: mealKcal}, []string{"main"}
	for _, g := range w.Goals {
		needs = append(needs, g.apply(&t)...)
	}
	w.setLimits(&d, t)
	for _, word := range append(needs, w.Each...) {
		// Excluding something outright overrides a default that asks for it.
		if !slices.Contains(d.Needs, word) && (!slices.Contains(w.Exclude, word) || slices.Contains(w.Each, word)) {
			d.Needs = append(d.Needs, word)
		}
	}
	var musts []string
	for j := i; j < len(w.Must); j += w.People {
		if word := w.Must[j]; slices.Contains(musts, word) {
			d.Needs, d.NoRepeats = append(d.Needs, word), false
		} else if !slices.Contains(d.Needs, word) {
			d.Needs = append(d.Needs, word)
		}
		musts = append(musts, w.Must[j])
	}
	d.AtMost = map[string]int{"drink": max(asked(m, d.Needs, "drink"), 1), "dessert": max(asked(m, d.Needs, "dessert"), 1)}
	if len(d.Needs) > d.PieceLimit() {
		d.MaxPieces = new(len(d.Needs))
	}
	return d
}

// asked counts the pieces with a tag that needs can take.
func asked(m *order.Menu, needs []string, tag string) int {
	byTag, byKind := 0, 0
	for _, word := range needs {
		if word == tag {
			byTag++
		} else if implies(m, word, tag) {
			byKind++
		}
	}
	return max(byTag, byKind)
}

// implies reports whether only foods with the tag can meet a need for word, as
// only a drink can meet one for coffee.
func implies(m *order.Menu, word, tag string) bool {
	found := false
	for _, f := range m.Foods {
		if f.Code == word || slices.Contains(f.Tags, word) {
			if !slices.Contains(f.Tags, tag) {
				return false
			}
			found = true
		}
	}
	return found
}

func (w Wishes) kcalIsCeiling() bool { return slices.Contains(w.Goals, LowCal) }

// setLimits lets a figure that was asked for push a default out of its way.
func (w Wishes) setLimits(d *order.Diner, t target) {
	d.KcalMin, d.KcalMax = w.KcalMin, w.KcalMax
	if w.Kcal != nil && w.kcalIsCeiling() {
		d.KcalMax = w.Kcal
	} else if w.Kcal != nil {
		d.KcalMin = w.Kcal
	}
	d.ProteinMin, d.SodiumMax = cmp.Or(w.Protein, optional(t.proteinMin)), cmp.Or(w.SodiumMax, optional(t.sodiumMax))
	if t.kcalMax == heavyKcal {
		t.kcalMax = max(t.kcalMax, *cmp.Or(d.KcalMin, new(0))*3/2, *d.ProteinMin*25)
	}
	d.KcalMax = cmp.Or(d.KcalMax, optional(t.kcalMax))
	if d.KcalMax != nil {
		t.kcalMin = min(t.kcalMin, *d.KcalMax*5/9)
	}
	d.KcalMin = cmp.Or(d.KcalMin, optional(t.kcalMin))
}

func optional(n int) *int {
	if n == 0 {
		return nil
	}
	return &n
}

// dinerName counts A to Z, then A2 to Z2, and so on.
func dinerName(i int) string {
	name := string(rune('A' + i%26))
	if i >= 26 {
		name += fmt.Sprint(i/26 + 1)
	}
	return name
}
