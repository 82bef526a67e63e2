package advice

import (
	"cmp"
	"context"
	"slices"
	"strings"

	"github.com/fairtable/fairtable/internal/spell"
	"github.com/fairtable/fairtable/lang"
	"github.com/fairtable/fairtable/order"
	"github.com/fairtable/fairtable/order/judge"
)

// An Axis is what price is traded against.
type Axis string

// The axes.
const (
	MoreProtein Axis = "protein"
	FewerKcal   Axis = "kcal"
	MoreKcal    Axis = "more-kcal"
	LessSodium  Axis = "sodium"
)

// A direction is how a limit is tightened along an axis.
type direction struct {
	nutrient order.Nutrient
	ceiling  bool
	step     int
}

var directions = map[Axis]direction{
	MoreProtein: {order.Protein, false, 5}, FewerKcal: {order.Kcal, true, 25}, MoreKcal: {order.Kcal, false, 100}, LessSodium: {order.Sodium, true, 100},
}

// ParseAxis reads an axis, in English or Chinese.
func ParseAxis(written string) (Axis, error) {
	name := strings.ToLower(strings.TrimSpace(written))
	axis := cmp.Or(map[string]Axis{
		"蛋白质": MoreProtein, "蛋白": MoreProtein, "calories": FewerKcal, "热量": FewerKcal, "卡路里": FewerKcal,
		"more-calories": MoreKcal, "管饱": MoreKcal, "钠": LessSodium,
	}[name], Axis(name))
	if _, known := directions[axis]; !known {
		return "", lang.Errorf("%.40q is not protein, kcal, more-kcal or sodium%s", "%.40q 不是 protein、kcal、more-kcal 或 sodium%s",
			written, spell.Hint(name, []string{string(MoreProtein), "calories", string(LessSodium)}))
	}
	return axis, nil
}

// A TradeOff is the price of holding every plate to a stricter and stricter figure.
type TradeOff struct {
	Axis     Axis           `json:"axis"`
	Nutrient order.Nutrient `json:"nutrient"`
	Unit     string         `json:"unit"`
	Label    lang.Text      `json:"label"`  // of the points' levels
	Points   []Point        `json:"points"` // each stricter and dearer than the one before
	Summary  lang.Text      `json:"summary"`
}

// A Point is the cheapest plan found in which every plate reaches a level.
type Point struct {
	Option
	Level      int  `json:"level"` // of the worst plate
	OverBudget bool `json:"over_budget"`
}

const maxPoints = 8

// Trade samples the trade-off, from the cheapest plan on. It looks past the
// budget and leaves likes aside; every other limit holds. mainTotal is what
// prices are compared with, or nil for the first point's.
func Trade(ctx context.Context, menu *order.Menu, task *order.Task, axis Axis, mainTotal *order.Fen, work int64) (*TradeOff, error) {
	p, dir, strict := &purse{ctx: ctx, menu: menu, allowed: work}, directions[axis], byPrice(task)
	t := &TradeOff{Axis: axis, Nutrient: dir.nutrient, Unit: dir.nutrient.Unit(), Label: dir.label(), Points: []Point{}}
	if strict.Budget = nil; dir.ceiling {
		dir.tighten(strict, mostAmount) // keeps off the foods that have no figure
	}
	ended := order.Optimal
	for tries := 0; len(t.Points) < maxPoints && tries < 2*maxPoints; tries++ {
		plan := p.cheapest(strict)
		if plan.Total == nil {
			ended = plan.Status
			break
		}
		mainTotal = cmp.Or(mainTotal, plan.Total)
		option, err := p.option(strict, plan, *mainTotal)
		if err != nil {
			return nil, err
		}
		point := Point{option, dir.worst(option.Meals), task.Budget != nil && *plan.Total > *task.Budget}
		point.Summary = point.summary(menu)
		t.Points = append(slices.DeleteFunc(t.Points, func(old Point) bool { return *old.Total >= *plan.Total }), point)
		next := dir.after(point.Level)
		if next < 0 || next > mostAmount {
			break
		}
		dir.tighten(strict, next)
	}
	t.Summary = t.summary(dir, ended)
	return t, p.err
}

func (p Point) summary(menu *order.Menu) lang.Text {
	text := p.food(menu)
	if p.OverBudget {
		return lang.T("(over budget) %s", "（超预算）%s", text)
	}
	return text
}

func (d direction) label() lang.Text {
	if d.ceiling {
		return lang.T("%s a plate, at most", "每人%s至多", d.nutrient.Label())
	}
	return lang.T("%s a plate, at least", "每人%s至少", d.nutrient.Label())
}

func (d direction) worst(meals []judge.Meal) int {
	byAmount := func(a, b judge.Meal) int { return a.Nutrition[d.nutrient] - b.Nutrition[d.nutrient] }
	if d.ceiling {
		return slices.MaxFunc(meals, byAmount).Nutrition[d.nutrient]
	}
	return slices.MinFunc(meals, byAmount).Nutrition[d.nutrient]
}

// after is the next round figure that is stricter than a level. Steps grow with
// the level, to about a twelfth of it.
func (d direction) after(level int) int {
	step := d.step * max(level/(12*d.step), 1)
	if d.ceiling {
		return (level+step-1)/step*step - step
	}
	return level/step*step + step
}

func (d direction) tighten(task *order.Task, level int) {
	for i := range task.Diners {
		floor, ceiling := task.Diners[i].Limits(d.nutrient)
		if d.ceiling {
			ceiling = new(min(level, *cmp.Or(ceiling, &level)))
		} else {
			floor = new(max(level, *cmp.Or(floor, &level)))
		}
		task.Diners[i].SetLimits(d.nutrient, floor, ceiling)
	}
}

func (t *TradeOff) summary(d direction, ended order.Status) lang.Text {
	switch {
	case len(t.Points) == 0 && ended == order.Infeasible:
		return lang.T("There is nothing to chart: at any price, no plan with known figures keeps the other limits.", "没有可比较的方案：无论花多少钱，有营养数据的食物都满足不了其他要求。")
	case len(t.Points) == 0:
		return lang.T("The work ran out before any point was found.", "计算量用尽，没能算出任何一个点。")
	}
	first, last := t.Points[0], t.Points[len(t.Points)-1]
	text := lang.T("Taking %s from %d to %d %s a plate costs %v more in all.", "每人%s从 %d 到 %d %s，总共要多花 %v。",
		d.nutrient.Label(), first.Level, last.Level, t.Unit, *last.Total-*first.Total)
	if len(t.Points) == 1 {
		text = lang.T("There is one point: %s at %d %s a plate, for %v.", "只有一个点：每人%s %d %s，总价 %v。", d.nutrient.Label(), first.Level, t.Unit, *first.Total)
	}
	switch ended {
	case order.Infeasible:
		return lang.T("%s The other limits rule out %d %s.", "%s受其他要求所限，做不到 %d %s。", text, d.after(last.Level), t.Unit)
	case order.Unknown:
		return lang.T("%s The work ran out there.", "%s计算量到此用尽。", text)
	}
	return text
}
