package judge

import (
	"fmt"
	"maps"
	"slices"

	"github.com/fairtable/fairtable/lang"
	"github.com/fairtable/fairtable/order"
)

// A Meal is what one diner's plate comes to.
type Meal struct {
	Diner string   `json:"diner"`
	Foods []string `json:"foods"` // those that are on the menu
	// Nutrition adds up the known figures. For a nutrient listed in Unknown
	// some piece has none, so the true amount may be higher.
	Nutrition map[order.Nutrient]int `json:"nutrition"`
	Unknown   []order.Nutrient       `json:"unknown,omitempty"`
	// The diner's likes that the plate surely meets, and the others.
	LikesMet    []string `json:"likes_met,omitempty"`
	LikesMissed []string `json:"likes_missed,omitempty"`
}

// A sitting is one diner with their plate.
type sitting struct {
	*hearing
	order.Diner
	path  string
	plate []order.Food
}

func (h *hearing) checkPlates(plates []order.Plate) {
	diners, place := index(h.task.Diners, func(d order.Diner) string { return d.Name }), map[string]int{}
	for i, p := range plates {
		evidence := Evidence{Path: fmt.Sprintf("plates[%d].diner", i), Subject: p.Diner}
		if _, known := diners[p.Diner]; !known {
			h.report(UnknownDiner, evidence, lang.T("the task has no diner %.60q", "任务里没有 %.60q 这个人", p.Diner))
		} else if _, twice := place[p.Diner]; twice {
			h.report(DuplicatePlate, evidence, lang.T("%s has two plates", "%s 有两个餐盘", p.Diner))
		} else {
			place[p.Diner] = i
		}
	}
	for _, d := range h.task.Diners {
		s := sitting{hearing: h, Diner: d, path: "plates"}
		if i, seated := place[d.Name]; seated {
			s.path = fmt.Sprintf("plates[%d]", i)
			s.serve(plates[i].Foods)
		}
		s.checkPieces()
		s.checkWords()
		meal := s.checkNutrition()
		meal.LikesMet, meal.LikesMissed = s.sortLikes()
		h.verdict.Meals = append(h.verdict.Meals, meal)
	}
}

func (s *sitting) serve(codes []string) {
	for _, code := range codes {
		food, known := s.foods[code]
		if !known {
			s.report(UnknownFood, Evidence{Path: s.path, Subject: code}, lang.T("%s gets %.60q, which is not on the menu", "%s 分到的 %.60q 不在菜单上", s.Name, code))
			continue
		}
		if food.NotMeal {
			s.report(NotAMeal, Evidence{Path: s.path, Subject: code}, lang.T("%s gets %s, which is not a meal", "%s 分到的%s不是餐食", s.Name, food.Label()))
		}
		s.plate = append(s.plate, food)
		s.eaten[code]++
	}
}

func (s *sitting) codes() []string {
	codes := make([]string, len(s.plate))
	for i, f := range s.plate {
		codes[i] = f.Code
	}
	return codes
}

func (s *sitting) checkPieces() {
	switch n, limit := len(s.plate), s.PieceLimit(); {
	case s.asked(n >= 1 && n <= limit):
	case n == 0:
		s.report(EmptyPlate, figures(s.path, s.Name, 0, 1), lang.T("%s gets nothing", "%s 什么也没分到", s.Name))
	default:
		s.report(TooManyPieces, figures(s.path, s.Name, n, limit), lang.T("%s gets %d pieces, where the limit is %d", "%s 分到 %d 份，上限是 %d 份", s.Name, n, limit))
	}
	if !s.NoRepeats {
		return
	}
	pieces, seen := timesEach(s.codes()), map[string]int{}
	for _, f := range s.plate {
		if seen[f.Code]++; seen[f.Code] == 2 {
			s.report(RepeatedFood, figures(s.path, f.Code, pieces[f.Code], 1), lang.T("%s gets %s more than once", "%s 分到了重复的%s", s.Name, f.Label()))
		}
	}
	s.asked(len(seen) == len(s.plate))
}

// count gives the pieces that surely match a word, and those that might.
func (s *sitting) count(word string) (surely, possibly int) {
	for _, f := range s.plate {
		if f.Code == word || slices.Contains(f.Tags, word) {
			surely++
		} else if slices.Contains(f.MayContain, word) {
			possibly++
		}
	}
	return surely, surely + possibly
}

func (s *sitting) checkWords() {
	wanted := timesEach(s.Needs)
	for _, word := range slices.Sorted(maps.Keys(wanted)) {
		if n, _ := s.count(word); !s.asked(n >= wanted[word]) {
			s.report(NeedNotMet, figures(s.path, word, n, wanted[word]),
				lang.T("%[1]s needs %[3]d of %[2]s and gets %[4]d", "%[1]s 需要 %[3]d 份%[2]s，只分到 %[4]d 份", s.Name, s.menu.WordLabel(word), wanted[word], n))
		}
	}
	for _, word := range s.Avoid {
		if _, n := s.count(word); !s.asked(n == 0) {
			s.report(AvoidedFood, figures(s.path, word, n, 0),
				lang.T("%s avoids %s, and the plate has it or may have it", "%s 不吃%s，餐盘里却有或可能有", s.Name, s.menu.WordLabel(word)))
		}
	}
	for _, word := range slices.Sorted(maps.Keys(s.AtMost)) {
		if _, n := s.count(word); !s.asked(n <= s.AtMost[word]) {
			s.report(OverAtMost, figures(s.path, word, n, s.AtMost[word]),
				lang.T("%[1]s wants at most %[3]d of %[2]s and gets %[4]d", "%[1]s 最多要 %[3]d 份%[2]s，却分到 %[4]d 份", s.Name, s.menu.WordLabel(word), s.AtMost[word], n))
		}
	}
}

// sortLikes tells the likes that the plate meets from those that it misses.
func (s *sitting) sortLikes() (met, missed []string) {
	asked := map[string]int{}
	for _, word := range s.Likes {
		asked[word]++
		if n, _ := s.count(word); n >= asked[word] {
			met = append(met, word)
		} else {
			missed = append(missed, word)
		}
	}
	return met, missed
}

func (s *sitting) checkNutrition() Meal {
	meal := Meal{Diner: s.Name, Foods: s.codes(), Nutrition: map[order.Nutrient]int{}}
	for _, n := range order.Nutrients() {
		sum, unknown := 0, -1
		for i, f := range s.plate {
			amount, known := f.Amount(n)
			if sum += amount; !known {
				unknown = i
			}
		}
		if meal.Nutrition[n] = sum; unknown >= 0 {
			meal.Unknown = append(meal.Unknown, n)
		}
		s.checkLimits(n, sum, unknown)
	}
	return meal
}

// checkLimits is given the index of a piece whose figure is unknown, or -1.
func (s *sitting) checkLimits(n order.Nutrient, sum, unknown int) {
	floor, ceiling := s.Limits(n)
	if floor != nil && !s.asked(sum >= *floor) {
		s.report(NutrientTooLow, figures(s.path, string(n), sum, *floor),
			lang.T("%s: %s is %d %s, under the minimum of %d", "%s 的%s只有 %d %s，低于下限 %d", s.Name, n.Label(), sum, n.Unit(), *floor))
	}
	switch {
	case ceiling == nil || s.asked(sum <= *ceiling && unknown < 0):
	case sum > *ceiling:
		s.report(NutrientTooHigh, figures(s.path, string(n), sum, *ceiling),
			lang.T("%s: %s is %d %s, over the maximum of %d", "%s 的%s达到 %d %s，超过上限 %d", s.Name, n.Label(), sum, n.Unit(), *ceiling))
	default:
		f := s.plate[unknown]
		s.report(NutritionUnknown, Evidence{Path: s.path, Subject: f.Code},
			lang.T("%s has a maximum on %s, and %s has no figure for it", "%s 对%s有上限，而%s没有这项数据", s.Name, n.Label(), f.Label()))
	}
}
