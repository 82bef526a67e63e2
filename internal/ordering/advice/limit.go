package advice

import (
	"cmp"
	"maps"
	"slices"

	"github.com/fairtable/fairtable/internal/ordering/phrase"
	"github.com/fairtable/fairtable/lang"
	"github.com/fairtable/fairtable/order"
)

// A Limit is one thing that a task asks for, with every diner who asks it.
type Limit struct {
	Field  string    `json:"field"`            // of the task or of a diner, such as "budget" or "protein_min"
	Word   string    `json:"word,omitempty"`   // in needs, avoid or at_most
	Value  int       `json:"value"`            // its figure; 1 for a field that has none
	Diners []string  `json:"diners,omitempty"` // none for a limit on the whole order
	Text   lang.Text `json:"text"`
}

const (
	budgetField = "budget"
	piecesField = "max_pieces"
)

// The largest figures that a task may hold, which package order does not export.
const (
	mostPieces = 100
	mostItems  = 1000
	mostAmount = 1_000_000
	mostBudget = 10_000_000_00
)

// The ranks of a diner's limits. The lower, the less anybody wants to give it up.
const (
	avoidRank = iota
	needsRank
	nutrientRank
	atMostRank
	piecesRank
	repeatsRank
)

// A dial is a limit that can be eased, from 0 steps up to lifted, where it is gone.
type dial struct {
	Limit
	rank   int
	seats  []int // the diners that it is about
	lifted int
	down   bool // easing lowers the figure

	// set gives it a figure, or takes it away for nil; d is nil for the whole order.
	set    func(t *order.Task, d *order.Diner, to *int)
	asks   lang.Text                  // the limit as it stands
	lift   lang.Text                  // doing without it
	change func(by, to int) lang.Text // easing it part of the way
}

// figure is the limit after some steps; nil once it is lifted.
func (d *dial) figure(steps int) *int {
	switch {
	case steps >= d.lifted:
		return nil
	case d.down:
		return new(d.Value - steps)
	}
	return new(d.Value + steps)
}

func (d *dial) ease(t *order.Task, steps int) {
	if len(d.seats) == 0 {
		d.set(t, nil, d.figure(steps))
	}
	for _, seat := range d.seats {
		d.set(t, &t.Diners[seat], d.figure(steps))
	}
}

// about adds whom a text is about, unless that is everybody.
func (d *dial) about(text lang.Text, task *order.Task) lang.Text {
	if len(d.seats) == 0 || len(d.seats) == len(task.Diners) {
		return text
	}
	return lang.T("%s (%s)", "%s（%s）", text, phrase.People(d.Diners))
}

// dialsOf lists a task's limits, the most prized first. Those of diners who
// cannot be fed even alone are kept apart, so that a fix touches nobody else.
func dialsOf(menu *order.Menu, task *order.Task, unfed []string) []*dial {
	type key struct {
		field, word string
		value       int
		fed         bool
	}
	var stuck, others []*dial
	seen := map[key]*dial{}
	for seat, diner := range task.Diners {
		for _, d := range slices.Concat(wordDials(menu, diner), nutrientDials(diner), plateDials(diner)) {
			k := key{d.Field, d.Word, d.Value, !slices.Contains(unfed, diner.Name)}
			switch {
			case seen[k] != nil:
				d = seen[k]
			case k.fed:
				seen[k], others = d, append(others, d)
			default:
				seen[k], stuck = d, append(stuck, d)
			}
			d.seats, d.Diners = append(d.seats, seat), append(d.Diners, diner.Name)
		}
	}
	for _, dials := range [][]*dial{stuck, others} {
		slices.SortStableFunc(dials, func(a, b *dial) int { return a.rank - b.rank })
	}
	dials := slices.Concat(stuck, others, orderDials(menu, task))
	for _, d := range dials {
		d.Text = d.about(d.asks, task)
	}
	return slices.DeleteFunc(dials, func(d *dial) bool { return d.lifted <= 0 })
}

func without(words []string, word string) []string {
	return slices.DeleteFunc(words, func(w string) bool { return w == word })
}

func distinct(words []string) []string { return slices.Compact(slices.Sorted(slices.Values(words))) }

func wordDials(menu *order.Menu, diner order.Diner) (dials []*dial) {
	for _, word := range distinct(diner.Avoid) {
		name := menu.WordLabel(word)
		dials = append(dials, &dial{
			Limit: Limit{Field: "avoid", Word: word, Value: 1}, rank: avoidRank, lifted: 1,
			set:  func(_ *order.Task, d *order.Diner, _ *int) { d.Avoid = without(d.Avoid, word) },
			asks: lang.T("no %s", "不要%s", name), lift: lang.T("allowing %s", "允许%s", name),
		})
	}
	for _, word := range distinct(diner.Needs) {
		name, n := menu.WordLabel(word), len(diner.Needs)-len(without(slices.Clone(diner.Needs), word))
		dials = append(dials, &dial{
			Limit: Limit{Field: "needs", Word: word, Value: n}, rank: needsRank, lifted: n, down: true,
			set: func(_ *order.Task, d *order.Diner, to *int) {
				d.Needs = append(without(d.Needs, word), slices.Repeat([]string{word}, *cmp.Or(to, new(0)))...)
			},
			asks: lang.T("needs %s", "要%s", phrase.Multiple(name, n)), lift: lang.T("not insisting on %s", "不强求%s", name),
			change: func(_, to int) lang.Text { return lang.T("only %[2]d of %[1]s", "%s只要 %d 份", name, to) },
		})
	}
	for _, word := range slices.Sorted(maps.Keys(diner.AtMost)) {
		name, n := menu.WordLabel(word), diner.AtMost[word]
		dials = append(dials, &dial{
			Limit: Limit{Field: "at_most", Word: word, Value: n}, rank: atMostRank, lifted: mostPieces - n,
			set: func(_ *order.Task, d *order.Diner, to *int) {
				if delete(d.AtMost, word); to != nil {
					d.AtMost[word] = *to
				}
			},
			asks: lang.T("at most %[2]d %[1]s", "%s最多 %d 份", name, n), lift: lang.T("no cap on %s", "%s不限份数", name),
			change: func(_, to int) lang.Text { return lang.T("%s capped at %d", "%s放宽到 %d 份", name, to) },
		})
	}
	return dials
}

func nutrientDials(diner order.Diner) (dials []*dial) {
	for _, n := range order.Nutrients() {
		name, unit := n.Label(), n.Unit()
		floor, ceiling := diner.Limits(n)
		if floor != nil {
			dials = append(dials, &dial{
				Limit: Limit{Field: string(n) + "_min", Value: *floor}, rank: nutrientRank, lifted: *floor, down: true,
				set:  func(_ *order.Task, d *order.Diner, to *int) { _, kept := d.Limits(n); d.SetLimits(n, to, kept) },
				asks: lang.T("%s at least %d %s", "%s至少 %d %s", name, *floor, unit), lift: lang.T("no minimum on %s", "不设%s下限", name),
				change: func(by, to int) lang.Text {
					return lang.T("%[2]d %[4]s less %[1]s, at least %[3]d %[4]s", "%[1]s少 %[2]d %[4]s，即至少 %[3]d %[4]s", name, by, to, unit)
				},
			})
		}
		if ceiling != nil {
			dials = append(dials, &dial{
				Limit: Limit{Field: string(n) + "_max", Value: *ceiling}, rank: nutrientRank, lifted: mostAmount + 1 - *ceiling,
				set:  func(_ *order.Task, d *order.Diner, to *int) { kept, _ := d.Limits(n); d.SetLimits(n, kept, to) },
				asks: lang.T("%s at most %d %s", "%s至多 %d %s", name, *ceiling, unit),
				lift: lang.T("no maximum on %s, which admits foods that have no figure for it", "不设%s上限（这样就能选没有这项数据的食物）", name),
				change: func(by, to int) lang.Text {
					return lang.T("%[2]d %[4]s more %[1]s, at most %[3]d %[4]s", "%[1]s多 %[2]d %[4]s，即至多 %[3]d %[4]s", name, by, to, unit)
				},
			})
		}
	}
	return dials
}

func plateDials(diner order.Diner) []*dial {
	pieces := func(_, to int) lang.Text { return lang.T("up to %d pieces a plate", "每人放宽到 %d 份", to) }
	dials := []*dial{{
		Limit: Limit{Field: piecesField, Value: diner.PieceLimit()}, rank: piecesRank, lifted: mostPieces - diner.PieceLimit(),
		set:  func(_ *order.Task, d *order.Diner, to *int) { d.MaxPieces = cmp.Or(to, new(mostPieces)) },
		asks: lang.T("at most %s a plate", "每人最多 %s", phrase.Count(diner.PieceLimit(), "piece", "份")), lift: pieces(0, mostPieces), change: pieces,
	}}
	if diner.NoRepeats {
		dials = append(dials, &dial{
			Limit: Limit{Field: "no_repeats", Value: 1}, rank: repeatsRank, lifted: 1,
			set:  func(_ *order.Task, d *order.Diner, _ *int) { d.NoRepeats = false },
			asks: lang.T("no food twice on a plate", "不重样"), lift: lang.T("allowing a food twice", "允许重样"),
		})
	}
	return dials
}

func orderDials(menu *order.Menu, task *order.Task) (dials []*dial) {
	if task.NoSpare {
		dials = append(dials, &dial{
			Limit: Limit{Field: "no_spare", Value: 1}, lifted: 1,
			set:  func(t *order.Task, _ *order.Diner, _ *int) { t.NoSpare = false },
			asks: lang.T("no spare food", "不剩食物"), lift: lang.T("allowing spare food", "允许多出食物"),
		})
	}
	if task.NoCoupons {
		dials = append(dials, &dial{
			Limit: Limit{Field: "no_coupons", Value: 1}, lifted: 1,
			set:  func(t *order.Task, _ *order.Diner, _ *int) { t.NoCoupons = false },
			asks: lang.T("no coupons", "不用券"), lift: lang.T("using coupons", "用券"),
		})
	}
	if task.MaxItems != nil {
		dials = append(dials, &dial{
			Limit: Limit{Field: "max_items", Value: *task.MaxItems}, lifted: min(len(menu.Offers)+1, mostItems) - *task.MaxItems,
			set:  func(t *order.Task, _ *order.Diner, to *int) { t.MaxItems = to },
			asks: lang.T("at most %s", "最多 %s", phrase.Count(*task.MaxItems, "different item", "种商品")), lift: lang.T("no cap on different items", "不限商品种数"),
			change: func(_, to int) lang.Text { return lang.T("up to %d different items", "放宽到 %d 种商品", to) },
		})
	}
	useful := len(menu.Coupons) + len(menu.Terms.Cards) + 1 // a further order would carry no coupon and no card of its own
	orders := func(_, to int) lang.Text { return lang.T("up to %d orders", "放宽到 %d 单", to) }
	dials = append(dials, &dial{
		Limit: Limit{Field: "max_orders", Value: task.OrderLimit()}, lifted: useful - task.OrderLimit(),
		set:  func(t *order.Task, _ *order.Diner, to *int) { t.MaxOrders = cmp.Or(to, &useful) },
		asks: lang.T("at most %s", "最多 %s", phrase.Count(task.OrderLimit(), "order", "单")), lift: orders(0, useful), change: orders,
	})
	if task.Budget != nil {
		dials = append(dials, budgetDial(*task.Budget))
	}
	return dials
}

func budgetDial(budget order.Fen) *dial {
	return &dial{
		Limit: Limit{Field: budgetField, Value: int(budget)}, lifted: mostBudget + 1 - int(budget),
		set: func(t *order.Task, _ *order.Diner, to *int) {
			if t.Budget = nil; to != nil {
				t.Budget = new(order.Fen(*to))
			}
		},
		asks: lang.T("a budget of %v", "预算 %v", budget), lift: lang.T("no budget", "不设预算"),
		change: func(by, to int) lang.Text {
			return lang.T("%v more, a budget of %v", "预算加 %v，即 %v", order.Fen(by), order.Fen(to))
		},
	}
}
