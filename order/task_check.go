package order

import (
	"maps"
	"slices"

	"github.com/fairtable/fairtable/internal/strictjson"
	"github.com/fairtable/fairtable/lang"
)

// ParseTask reads a task's JSON, in any usual encoding, and validates it for
// a menu. Its words may be anything that [Menu.Word] understands. An error
// names the field at fault.
func ParseTask(data []byte, m *Menu) (*Task, error) {
	var t Task
	if err := strictjson.Decode(strictjson.Tidy(data), &t); err != nil {
		return nil, blameVersion(err, t.Format, TaskFormat)
	}
	t.Format, t.Scene, t.Objective = fold(t.Format), fold(t.Scene), fold(t.Objective)
	if err := t.eachWord(m, func(_ *checker, _ string, written *string, meant string) { *written = meant }); err != nil {
		return nil, err
	}
	if err := t.Validate(m); err != nil {
		return nil, err
	}
	return &t, nil
}

// Validate returns the first fault in the task, naming its field. Every word
// must be exactly a tag or the code of a food in m; [Menu.Word] finds that for
// a name. It changes nothing. A nil task or menu is a fault.
func (t *Task) Validate(m *Menu) error {
	if t == nil {
		return errNil(lang.T("task", "任务"))
	}
	var c checker
	if t.Format != "" {
		c.format(t.Format, TaskFormat)
	}
	if t.Scene != "" {
		c.scene("scene", t.Scene)
	}
	if t.Objective != "" {
		oneOf(&c, "objective", t.Objective, Cheapest, BestWithinBudget)
	}
	within(&c, "budget", t.Budget, 0, maxBudget)
	within(&c, "max_orders", t.MaxOrders, 1, maxOrders)
	within(&c, "max_items", t.MaxItems, 1, maxOffers)
	names := map[string]bool{}
	for i, d := range t.Diners {
		c.diner(item("diners", i), d, names)
	}
	if c.err != nil {
		return c.err
	}
	return t.eachWord(m, func(c *checker, path string, written *string, meant string) {
		if *written != meant {
			c.fail(path, writeInstead(meant, *written))
		}
	})
}

func (c *checker) diner(path string, d Diner, names map[string]bool) {
	c.unique(path+".name", d.Name, names)
	within(c, path+".max_pieces", d.MaxPieces, 1, maxPieces)
	within(c, path+".pays_max", d.PaysMax, 0, maxBudget)
	for _, word := range slices.Sorted(maps.Keys(d.AtMost)) {
		within(c, path+".at_most."+word, new(d.AtMost[word]), 0, maxAmount)
	}
	for _, n := range Nutrients() {
		floor, ceiling := d.Limits(n)
		within(c, path+"."+string(n)+"_min", floor, 0, maxAmount)
		within(c, path+"."+string(n)+"_max", ceiling, 0, maxAmount)
	}
}

// eachWord calls visit with every word of the task and what it means on m.
// visit may replace the word.
func (t *Task) eachWord(m *Menu, visit func(c *checker, path string, written *string, meant string)) error {
	if m == nil {
		return errNil(lang.T("menu", "菜单"))
	}
	var c checker
	tags := m.tags()
	lookUp := func(path string, written *string) {
		if c.err != nil {
			return
		}
		if meant, err := m.word(*written, tags); err != nil {
			c.fail(path, lang.Of(err))
		} else {
			visit(&c, path, written, meant)
		}
	}
	c.count("diners", len(t.Diners), 1, MaxDiners)
	for i, d := range t.Diners {
		path := item("diners", i)
		c.count(path+".needs", len(d.Needs), 0, maxWords)
		c.count(path+".likes", len(d.Likes), 0, maxLikes)
		c.count(path+".avoid", len(d.Avoid), 0, maxFoods)
		c.count(path+".at_most", len(d.AtMost), 0, maxFoods)
		for j := range d.Needs {
			lookUp(item(path+".needs", j), &d.Needs[j])
		}
		for j := range d.Likes {
			lookUp(item(path+".likes", j), &d.Likes[j])
		}
		for j := range d.Avoid {
			lookUp(item(path+".avoid", j), &d.Avoid[j])
		}
		for _, written := range slices.Sorted(maps.Keys(d.AtMost)) {
			word := written
			if lookUp(path+".at_most", &word); word != written {
				if _, twice := d.AtMost[word]; twice {
					c.fail(path+".at_most", lang.T("%q is given twice", "%q 出现了两次", word))
				}
				d.AtMost[word] = d.AtMost[written]
				delete(d.AtMost, written)
			}
		}
	}
	return c.err
}
