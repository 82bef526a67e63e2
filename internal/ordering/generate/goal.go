package generate

import (
	"strings"

	"github.com/fairtable/fairtable/internal/spell"
	"github.com/fairtable/fairtable/lang"
	"github.com/fairtable/fairtable/order"
)

// A Goal is a name for some limits on every plate.
type Goal string

// The goals. Budget and None add no limits, since every order is as cheap as
// it can be.
const (
	Balanced  Goal = "balanced"
	Protein   Goal = "protein"
	LowSodium Goal = "low-sodium"
	LowCal    Goal = "low-cal"
	LowFat    Goal = "low-fat"
	LowCarb   Goal = "low-carb"
	Budget    Goal = "budget"
	None      Goal = "none"
)

// What every plate is held to unless told otherwise, so that it is a meal.
const (
	mealKcal  = 400
	heavyKcal = 1000
)

// ParseGoal reads a goal's name in any case, or in Chinese.
func ParseGoal(name string) (Goal, error) {
	return choose[Goal](name, lang.T("goal", "目标"), goalNames)
}

var goalNames = [][]string{
	{string(Balanced), "均衡"}, {string(Protein), "高蛋白"}, {string(LowSodium), "低钠"}, {string(LowCal), "低卡"},
	{string(LowFat), "低脂"}, {string(LowCarb), "低碳水"}, {string(Budget), "省钱"}, {string(None), "无"},
}

// GoalNames lists the goals.
func GoalNames() (all []string) {
	for _, names := range goalNames {
		all = append(all, names[0])
	}
	return all
}

// Label is the goal's name for a reader.
func (g Goal) Label() lang.Text {
	for _, names := range goalNames {
		if names[0] == string(g) {
			return lang.Text{EN: names[0], ZH: names[1]}
		}
	}
	return lang.Same(string(g))
}

// ParseScene reads a scene's name in any case, or in Chinese.
func ParseScene(name string) (order.Scene, error) {
	return choose[order.Scene](name, lang.T("scene", "场景"), [][]string{
		{string(order.DineIn), "堂食"}, {string(order.TakeAway), "takeaway", "外带"}, {string(order.Delivery), "外送", "外卖"},
	})
}

// ParseObjective reads an objective's name in any case, or in Chinese.
func ParseObjective(name string) (order.Objective, error) {
	return choose[order.Objective](name, lang.T("objective", "优化目标"), [][]string{
		{string(order.Cheapest), "最便宜"}, {string(order.BestWithinBudget), "best", "预算内最好"},
	})
}

// choose finds name among some lists of synonyms, and returns the first of its list.
func choose[S ~string](name string, what lang.Text, synonyms [][]string) (S, error) {
	var known []string
	for _, names := range synonyms {
		known = append(known, names[0])
		for _, candidate := range names {
			if strings.EqualFold(strings.TrimSpace(name), candidate) {
				return S(names[0]), nil
			}
		}
	}
	return "", lang.Errorf("unknown %s %.40q%s", "未知的%s %.40q%s", what, name, spell.Hint(name, known))
}

// A target is the nutrient limits of a plate; 0 is no limit.
type target struct{ kcalMin, kcalMax, proteinMin, sodiumMax, fatMax, carbsMax int }

// apply tightens a target, and returns what else the goal needs on the plate.
func (g Goal) apply(t *target) (needs []string) {
	atMost := func(kcal int) {
		if t.kcalMax == 0 || kcal < t.kcalMax {
			t.kcalMax = kcal
		}
	}
	switch g {
	case Balanced:
		t.kcalMin, t.proteinMin, needs = max(t.kcalMin, 500), max(t.proteinMin, 20), []string{"side", "drink"}
		atMost(heavyKcal)
	case Protein:
		t.proteinMin = max(t.proteinMin, 30)
		atMost(heavyKcal)
	case LowSodium:
		t.sodiumMax = 900
	case LowCal:
		atMost(450)
	case LowFat:
		t.fatMax = 20
	case LowCarb:
		t.carbsMax = 40
	case Budget, None:
	}
	return needs
}
