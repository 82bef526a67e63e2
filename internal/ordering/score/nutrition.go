package score

import (
	"slices"

	"github.com/fairtable/fairtable/lang"
	"github.com/fairtable/fairtable/order"
	"github.com/fairtable/fairtable/order/judge"
)

// The yardsticks of a balanced plate, for each kcal. They tell plans apart,
// and are not advice.
const (
	leastProtein = 0.15 / 4 // g: 15% of the energy
	mostFat      = 0.35 / 9 // g: 35% of the energy
	mostSodium   = 1.5      // mg
)

func rateNutrition(a answer) (float64, lang.Text) {
	if len(a.plan.Orders) == 0 {
		return nothingToRate()
	}
	var attainment, balance float64
	for i, meal := range a.Meals {
		attainment += attainmentOf(meal, a.task.Diners[i]) / float64(len(a.Meals))
		balance += a.balanceOf(meal) / float64(len(a.Meals))
	}
	return float64(10*attainment) + float64(5*balance), lang.T("attainment %.3f, balance %.3f", "达成度 %.3f，均衡度 %.3f", attainment, balance)
}

// attainmentOf is how nearly a meal keeps a diner's limits, from 0 to 1.
func attainmentOf(meal judge.Meal, d order.Diner) float64 {
	sum, limits := 0.0, 0
	for _, n := range order.Nutrients() {
		floor, ceiling := d.Limits(n)
		amount := float64(meal.Nutrition[n])
		if floor != nil {
			sum, limits = sum+share(amount, float64(*floor)), limits+1
		}
		if ceiling != nil {
			if limits++; !slices.Contains(meal.Unknown, n) {
				sum += share(float64(*ceiling), amount)
			}
		}
	}
	return share(sum, float64(limits))
}

// balanceOf measures the pieces whose figures are known, and scales that by
// their share of the plate.
func (a answer) balanceOf(meal judge.Meal) float64 {
	var kcal, protein, fat, sodium, known float64
	for _, code := range meal.Foods {
		food, _ := a.menu.Food(code)
		if n := food.Nutrition; n != nil && n.Kcal != nil && n.Protein != nil && n.Fat != nil && n.Sodium != nil {
			kcal, protein, fat, sodium, known = kcal+float64(*n.Kcal), protein+float64(*n.Protein), fat+float64(*n.Fat), sodium+float64(*n.Sodium), known+1
		}
	}
	if kcal == 0 {
		return 0
	}
	mean := (share(protein, leastProtein*kcal) + share(mostFat*kcal, fat) + share(mostSodium*kcal, sodium)) / 3
	return mean * known / float64(len(meal.Foods))
}

// share is part over whole, but at most 1.
func share(part, whole float64) float64 {
	if part >= whole {
		return 1
	}
	return part / whole
}
