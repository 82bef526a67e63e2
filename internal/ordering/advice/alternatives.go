package advice

import (
	"context"
	"slices"

	"github.com/fairtable/fairtable/internal/ordering/phrase"
	"github.com/fairtable/fairtable/lang"
	"github.com/fairtable/fairtable/order"
)

// MaxAlternatives is the most alternatives that can be asked for.
const MaxAlternatives = 3

// Alternatives are other meals that keep every limit of the task.
type Alternatives struct {
	Options []Option `json:"options"`
	// Note says why there are fewer than were asked for.
	Note *lang.Text `json:"note,omitempty"`
}

// Others finds up to n alternatives to a solver's plan. Each is the best that
// does without the centrepieces of all those before it, so that it is another
// meal and not the same one with a different drink. A diner keeps a food that
// they cannot be fed without.
func Others(ctx context.Context, menu *order.Menu, task *order.Task, plan *order.Plan, n int, work int64) (*Alternatives, error) {
	p, a := &purse{ctx: ctx, menu: menu, allowed: work}, &Alternatives{Options: []Option{}}
	varied, meals := clone(task), [][]string{eaten(plan)}
	for last := plan; len(a.Options) < n; {
		next := order.NoPlan(order.Infeasible)
		if p.ruleOut(varied, last) {
			next = p.cheapest(varied)
		}
		if next.Total == nil {
			a.Note = new(p.whyNoMore(varied, next))
			break
		}
		// Diners who must keep a food can end up trading plates; the next round rules those out too.
		if last = next; slices.ContainsFunc(meals, func(meal []string) bool { return slices.Equal(meal, eaten(next)) }) {
			continue
		}
		option, err := p.option(task, next, *plan.Total)
		if err != nil {
			return nil, err
		}
		option.Summary = lang.T("%v (%s): %s", "%v（%s）：%s", *next.Total, difference(option.More), option.food(menu))
		a.Options, meals = append(a.Options, option), append(meals, eaten(next))
	}
	return a, p.err
}

func eaten(plan *order.Plan) (foods []string) {
	for _, plate := range plan.Plates {
		foods = append(foods, plate.Foods...)
	}
	slices.Sort(foods)
	return foods
}

func mains(menu *order.Menu, foods []string) []string {
	return slices.DeleteFunc(slices.Clone(foods), func(code string) bool {
		food, _ := menu.Food(code)
		return !slices.Contains(food.Tags, "main")
	})
}

// food lists what is eaten, mains first.
func (o Option) food(menu *order.Menu) lang.Text {
	foods := eaten(o.Plan)
	first := mains(menu, foods)
	text := phrase.Words(menu, append(first, slices.DeleteFunc(foods, func(code string) bool { return slices.Contains(first, code) })...))
	if !o.Proven {
		return lang.T("%s (not proven the best of its kind)", "%s（未证明是同类中最好的）", text)
	}
	return text
}

// ruleOut has everybody avoid a plan's centrepieces: its mains, or else, where
// nobody can give one up, its other foods. It reports whether that changes a plate.
func (p *purse) ruleOut(task *order.Task, plan *order.Plan) bool {
	for _, foods := range [][]string{mains(p.menu, eaten(plan)), eaten(plan)} {
		foods, changed := slices.Compact(foods), false
		for i := range task.Diners {
			d := &task.Diners[i]
			p.giveUp(task, d, foods)
			changed = changed || slices.ContainsFunc(plan.Plates[i].Foods, func(food string) bool { return slices.Contains(d.Avoid, food) })
		}
		if changed {
			return true
		}
	}
	return false
}

// giveUp has a diner avoid as many of some foods as they can be fed without.
func (p *purse) giveUp(task *order.Task, d *order.Diner, foods []string) {
	foods = slices.DeleteFunc(slices.Clone(foods), func(food string) bool { return slices.Contains(d.Avoid, food) || slices.Contains(d.Needs, food) })
	if len(foods) == 0 || p.empty() {
		return
	}
	trial := *d
	trial.Avoid = slices.Concat(d.Avoid, foods)
	if len(trial.Avoid) <= mostItems && p.any(alone(task, trial)).Total != nil {
		*d = trial
	} else if len(foods) > 1 {
		p.giveUp(task, d, foods[:len(foods)/2])
		p.giveUp(task, d, foods[len(foods)/2:])
	}
}

func (p *purse) whyNoMore(task *order.Task, last *order.Plan) lang.Text {
	if last.Status == order.Unknown || p.empty() {
		return lang.T("The work ran out before another alternative was found.", "计算量用尽，没能再找到别的方案。")
	}
	if loose := byPrice(task); task.Budget != nil {
		loose.Budget = nil
		if plan := p.cheapest(loose); plan.Total != nil && *plan.Total > *task.Budget {
			return lang.T("The next meal that is really different would cost %v, which is over the budget.", "再换一种明显不同的吃法要 %v，超出了预算。", *plan.Total)
		}
	}
	return lang.T("No further meal was found that is really different and keeps the limits.", "没有再找到既明显不同又满足要求的吃法。")
}
