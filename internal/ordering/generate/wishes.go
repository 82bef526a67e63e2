package generate

import (
	"cmp"
	"fmt"
	"slices"

	"github.com/fairtable/fairtable/lang"
	"github.com/fairtable/fairtable/order"
)

// Wishes are a task as flags, a form, a sentence or a team's file gives it.
type Wishes struct {
	People int
	// Diners are the first of the people, as far as any have a name or wishes of their own.
	Diners []DinerWishes
	// PlateWishes are everybody's.
	PlateWishes
	Must []string // in the order, once for each time that it is named

	Budget *order.Fen
	Scene  order.Scene
	At     order.Moment
	// Objective is, if empty, best-within-budget when somebody has likes and
	// nobody has the budget goal.
	Objective order.Objective

	MaxOrders, MaxItems         *int
	NoCoupons, HasCard, NoSpare bool
}

// Task turns the wishes into a valid task for a menu. Every plate gets a main,
// a calorie floor, and at most one drink and dessert unless more are asked for.
func (w Wishes) Task(m *order.Menu) (*order.Task, error) {
	plates, err := w.plates(m)
	if err != nil {
		return nil, err
	}
	t := &order.Task{Format: order.TaskFormat}
	w.Amend(t)
	for i, name := range w.Names() {
		t.Diners = append(t.Diners, plates[i].diner(m, name))
	}
	w.pool(t)
	if t.Objective == "" && slices.ContainsFunc(plates, func(p PlateWishes) bool { return len(p.Likes) > 0 }) &&
		!slices.ContainsFunc(plates, func(p PlateWishes) bool { return slices.Contains(p.Goals, Budget) }) {
		t.Objective = order.BestWithinBudget
	}
	return t, t.Validate(m)
}

// pool gives the diners their own budgets. If all have one, they make the order's, unless it has one.
func (w Wishes) pool(t *order.Task) {
	sum, given := order.Fen(0), 0
	for i, d := range w.Diners {
		if own := (*order.Fen)(d.Budget); own != nil {
			t.Diners[i].PaysMax, sum, given = own, sum+*own, given+1
		}
	}
	if given == w.People && t.Budget == nil {
		t.Budget = &sum
	}
}

// Amend puts into t what the wishes say of the order as a whole.
func (w Wishes) Amend(t *order.Task) {
	t.Budget, t.Scene, t.At = cmp.Or(w.Budget, t.Budget), cmp.Or(w.Scene, t.Scene), cmp.Or(w.At, t.At)
	t.MaxOrders, t.MaxItems, t.Objective = cmp.Or(w.MaxOrders, t.MaxOrders), cmp.Or(w.MaxItems, t.MaxItems), cmp.Or(w.Objective, t.Objective)
	t.NoCoupons, t.HasCard, t.NoSpare = t.NoCoupons || w.NoCoupons, t.HasCard || w.HasCard, t.NoSpare || w.NoSpare
}

// Names lists the people. One with no name has the letter of their place, or
// the next that is free.
func (w Wishes) Names() []string {
	names, taken := make([]string, w.People), map[string]bool{}
	for i, d := range w.Diners {
		names[i], taken[d.Name] = d.Name, true
	}
	for i := range names {
		for next := i; names[i] == ""; next++ {
			if name := dinerName(next); !taken[name] {
				names[i], taken[name] = name, true
			}
		}
	}
	return names
}

// plates gives each person everybody's wishes, their own, and their share of Must.
func (w Wishes) plates(m *order.Menu) ([]PlateWishes, error) {
	if w.People < 1 || w.People > order.MaxDiners {
		return nil, lang.Errorf("people: %d is not from 1 to %d", "人数：%d 不在 1 到 %d 之间", w.People, order.MaxDiners)
	}
	if len(w.Diners) > w.People {
		return nil, lang.Errorf("people is %d, but diners lists %d", "people 是 %d，而 diners 列出了 %d 人", w.People, len(w.Diners))
	}
	all, err := w.on(m)
	if err != nil {
		return nil, err
	}
	plates := slices.Repeat([]PlateWishes{all}, w.People)
	for i, d := range w.Diners {
		own, err := d.on(m)
		if err != nil {
			return nil, lang.Errorf("diners[%d]: %v", "diners[%d]：%v", i, err)
		}
		// What everybody is to have is not forced on somebody who refuses it.
		plates[i].Needs = slices.DeleteFunc(slices.Clone(all.Needs), func(word string) bool { return own.refuses(m, word) })
		plates[i] = plates[i].With(own)
	}
	must, err := each(w.Must, m.Word)
	if err == nil {
		deal(m, must, plates)
	}
	return plates, err
}

// deal hands foods to the plates in turn. It starts with those that have asked
// for least, and passes over one that refuses the food if another does not.
func deal(m *order.Menu, must []string, plates []PlateWishes) {
	const lastResort = 1 << 30
	dealt := make([][]string, len(plates))
	for _, word := range must {
		best, lightest := 0, 0
		for i, p := range plates {
			load := len(p.Needs) + len(dealt[i])
			if p.refuses(m, word) {
				load += lastResort
			}
			if i == 0 || load < lightest {
				best, lightest = i, load
			}
		}
		dealt[best] = append(dealt[best], word)
	}
	for i := range plates {
		plates[i].Needs = union(plates[i].Needs, dealt[i])
	}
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

// dinerName counts A to Z, then A2 to Z2, and so on.
func dinerName(i int) string {
	name := string(rune('A' + i%26))
	if i >= 26 {
		name += fmt.Sprint(i/26 + 1)
	}
	return name
}
