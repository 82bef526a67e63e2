package order

import "github.com/fairtable/fairtable/lang"

// A Nutrient is something that a diner can set limits on.
type Nutrient string

// The nutrients. Energy is in kcal, sodium in mg and the rest in g.
const (
	Kcal    Nutrient = "kcal"
	Protein Nutrient = "protein"
	Fat     Nutrient = "fat"
	Carbs   Nutrient = "carbs"
	Sodium  Nutrient = "sodium"
)

// Nutrients lists every nutrient, in the order that reports show them.
func Nutrients() []Nutrient { return []Nutrient{Kcal, Protein, Fat, Carbs, Sodium} }

// Label is the nutrient's name for a reader.
func (n Nutrient) Label() lang.Text {
	switch n {
	case Kcal:
		return lang.T("energy", "热量")
	case Protein:
		return lang.T("protein", "蛋白质")
	case Fat:
		return lang.T("fat", "脂肪")
	case Carbs:
		return lang.T("carbs", "碳水")
	case Sodium:
		return lang.T("sodium", "钠")
	}
	return lang.Same(string(n))
}

// Unit is what the nutrient is measured in.
func (n Nutrient) Unit() string {
	switch n {
	case Kcal:
		return "kcal"
	case Sodium:
		return "mg"
	}
	return "g"
}

// Nutrition is what one piece of a food holds. A nil figure is unknown: it
// counts as 0 toward a minimum, and fails a maximum on that nutrient.
type Nutrition struct {
	Kcal    *int `json:"kcal,omitempty"`
	Protein *int `json:"protein,omitempty"`
	Fat     *int `json:"fat,omitempty"`
	Carbs   *int `json:"carbs,omitempty"`
	Sodium  *int `json:"sodium,omitempty"`
}

// Amount returns how much of n one piece holds, and whether that is known.
func (f Food) Amount(n Nutrient) (amount int, known bool) {
	if f.Nutrition == nil {
		return 0, false
	}
	var figure *int
	switch n {
	case Kcal:
		figure = f.Nutrition.Kcal
	case Protein:
		figure = f.Nutrition.Protein
	case Fat:
		figure = f.Nutrition.Fat
	case Carbs:
		figure = f.Nutrition.Carbs
	case Sodium:
		figure = f.Nutrition.Sodium
	}
	if figure == nil {
		return 0, false
	}
	return *figure, true
}
