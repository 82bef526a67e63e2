package generate

import (
	"cmp"
	"maps"
	"slices"

	"github.com/fairtable/fairtable/order"
)

// PlateWishes are about one plate, or about every plate. Words are anything
// that [order.Menu.Word] understands, and figures override the goals'.
type PlateWishes struct {
	Goals   []Goal         `json:"goals,omitempty"`
	Needs   []string       `json:"tags,omitempty"` // a word twice asks for two
	Likes   []string       `json:"likes,omitempty"`
	Exclude []string       `json:"exclude,omitempty"`
	AtMost  map[string]int `json:"at_most,omitempty"`

	// These are [order.Diner]'s own fields. A struct that both embedded would have
	// to be spelt out in every Diner that an importer writes.
	KcalMin    *int `json:"kcal_min,omitempty"`
	KcalMax    *int `json:"kcal_max,omitempty"`
	ProteinMin *int `json:"protein_min,omitempty"`
	ProteinMax *int `json:"protein_max,omitempty"`
	FatMin     *int `json:"fat_min,omitempty"`
	FatMax     *int `json:"fat_max,omitempty"`
	CarbsMin   *int `json:"carbs_min,omitempty"`
	CarbsMax   *int `json:"carbs_max,omitempty"`
	SodiumMin  *int `json:"sodium_min,omitempty"`
	SodiumMax  *int `json:"sodium_max,omitempty"`

	MaxPieces *int `json:"max_pieces,omitempty"`
	Repeats   bool `json:"repeats,omitempty"` // the plate may hold a food twice
}

// DinerWishes add to everybody's lists, and override everybody's figures.
type DinerWishes struct {
	Name string `json:"name,omitempty"`
	// Budget is the most that they pay when the bill is split.
	Budget *Yuan `json:"budget_yuan,omitempty"`
	PlateWishes
}

// Limits returns the fields that hold the floor and the ceiling on n.
func (p *PlateWishes) Limits(n order.Nutrient) (floor, ceiling **int) {
	switch n {
	case order.Protein:
		return &p.ProteinMin, &p.ProteinMax
	case order.Fat:
		return &p.FatMin, &p.FatMax
	case order.Carbs:
		return &p.CarbsMin, &p.CarbsMax
	case order.Sodium:
		return &p.SodiumMin, &p.SodiumMax
	}
	return &p.KcalMin, &p.KcalMax
}

// Words counts the goals, tags and foods that are named.
func (p PlateWishes) Words() int {
	return len(p.Goals) + len(p.Needs) + len(p.Likes) + len(p.Exclude) + len(p.AtMost)
}

// With adds own's lists to p's, and puts own's figures in the place of p's.
func (p PlateWishes) With(own PlateWishes) PlateWishes {
	p.Goals, p.Needs = union(p.Goals, own.Goals), union(p.Needs, own.Needs)
	p.Likes, p.Exclude = union(p.Likes, own.Likes), union(p.Exclude, own.Exclude)
	if len(own.AtMost) > 0 {
		caps := maps.Collect(maps.All(p.AtMost))
		maps.Copy(caps, own.AtMost)
		p.AtMost = caps
	}
	for _, n := range order.Nutrients() {
		floor, ceiling := p.Limits(n)
		ownFloor, ownCeiling := own.Limits(n)
		*floor, *ceiling = cmp.Or(*ownFloor, *floor), cmp.Or(*ownCeiling, *ceiling)
	}
	p.MaxPieces, p.Repeats = cmp.Or(own.MaxPieces, p.MaxPieces), p.Repeats || own.Repeats
	return p
}

// union has each item as often as the list that has it most often.
func union[T comparable](a, b []T) []T {
	all, unmatched := slices.Clone(a), map[T]int{}
	for _, item := range a {
		unmatched[item]++
	}
	for _, item := range b {
		if unmatched[item]--; unmatched[item] < 0 {
			all = append(all, item)
		}
	}
	return all
}

// on returns the wishes with each goal by its own name, and each word as a task has it.
func (p PlateWishes) on(m *order.Menu) (_ PlateWishes, err error) {
	if p.Goals, err = each(p.Goals, func(g Goal) (Goal, error) { return ParseGoal(string(g)) }); err != nil {
		return p, err
	}
	for _, list := range []*[]string{&p.Needs, &p.Likes, &p.Exclude} {
		if *list, err = each(*list, m.Word); err != nil {
			return p, err
		}
	}
	caps := map[string]int{}
	for _, written := range slices.Sorted(maps.Keys(p.AtMost)) {
		word, err := m.Word(written)
		if err != nil {
			return p, err
		}
		caps[word] = p.AtMost[written]
	}
	p.AtMost = caps
	return p, nil
}

func each[T any](list []T, read func(T) (T, error)) (_ []T, err error) {
	list = slices.Clone(list)
	for i := range list {
		if list[i], err = read(list[i]); err != nil {
			return nil, err
		}
	}
	return list, nil
}

// refuses reports whether the plate excludes word, or something that the food word may be.
func (p PlateWishes) refuses(m *order.Menu, word string) bool {
	kinds := []string{word}
	if food, isFood := m.Food(word); isFood {
		kinds = slices.Concat(kinds, food.Tags, food.MayContain)
	}
	return slices.ContainsFunc(p.Exclude, func(excluded string) bool { return slices.Contains(kinds, excluded) })
}

// diner adds what makes a plate a meal.
func (p PlateWishes) diner(m *order.Menu, name string) order.Diner {
	d := order.Diner{Name: name, Likes: p.Likes, Avoid: p.Exclude, MaxPieces: p.MaxPieces}
	t, defaults := target{kcalMin: mealKcal}, []string{"main"}
	for _, g := range p.Goals {
		defaults = union(defaults, g.apply(&t))
	}
	p.setLimits(&d, t)
	// Excluding something outright overrides a default that asks for it.
	d.Needs = union(slices.DeleteFunc(defaults, func(word string) bool { return slices.Contains(p.Exclude, word) }), p.Needs)
	d.NoRepeats = !p.Repeats && !repeats(d.Needs)
	d.AtMost = map[string]int{"drink": max(asked(m, d.Needs, "drink"), 1), "dessert": max(asked(m, d.Needs, "dessert"), 1)}
	maps.Copy(d.AtMost, p.AtMost)
	if d.MaxPieces == nil && len(d.Needs) > d.PieceLimit() {
		d.MaxPieces = new(len(d.Needs))
	}
	return d
}

// repeats reports whether needs ask for something twice.
func repeats(needs []string) bool {
	return len(slices.Compact(slices.Sorted(slices.Values(needs)))) < len(needs)
}

// setLimits lets a figure that was asked for push a default out of its way.
func (p PlateWishes) setLimits(d *order.Diner, t target) {
	for _, n := range order.Nutrients() {
		floor, ceiling := p.Limits(n)
		d.SetLimits(n, *floor, *ceiling)
	}
	d.ProteinMin, d.SodiumMax = cmp.Or(d.ProteinMin, optional(t.proteinMin)), cmp.Or(d.SodiumMax, optional(t.sodiumMax))
	d.FatMax, d.CarbsMax = cmp.Or(d.FatMax, optional(t.fatMax)), cmp.Or(d.CarbsMax, optional(t.carbsMax))
	if t.kcalMax == heavyKcal {
		// This ceiling only keeps a meal sensible, so it leaves room for half as much again
		// as the floor, and for 25 kcal to a gram of protein. The goals that set it ask for some.
		t.kcalMax = max(t.kcalMax, *cmp.Or(d.KcalMin, new(0))*3/2, *d.ProteinMin*25)
	}
	d.KcalMax = cmp.Or(d.KcalMax, optional(t.kcalMax))
	if d.KcalMax != nil {
		t.kcalMin = min(t.kcalMin, *d.KcalMax*5/9) // as in low-cal's 250 to 450
	}
	d.KcalMin = cmp.Or(d.KcalMin, optional(t.kcalMin))
}

func optional(n int) *int {
	if n == 0 {
		return nil
	}
	return &n
}
