package order

import (
	"cmp"

	"github.com/fairtable/fairtable/lang"
)

// TaskFormat is the version of the task format. A task that names none has this one.
const TaskFormat = "task/1"

// A Scene is how the food is received.
type Scene string

// The scenes. A task that names none is DineIn.
const (
	DineIn   Scene = "dine-in"
	TakeAway Scene = "take-away"
	Delivery Scene = "delivery"
)

// Label is the scene's name for a reader.
func (s Scene) Label() lang.Text {
	switch s {
	case TakeAway:
		return lang.T("take-away", "外带")
	case Delivery:
		return lang.T("delivery", "外送")
	}
	return lang.T("dine-in", "堂食")
}

// An Objective is what makes one valid plan better than another.
type Objective string

// The objectives. A task that names none is Cheapest.
const (
	Cheapest Objective = "cheapest"
	// BestWithinBudget meets the diners' likes as fairly as the budget allows:
	// as many as can be for whoever has fewest, then for the next, and so on.
	// Among such plans it takes the cheapest.
	BestWithinBudget Objective = "best-within-budget"
)

// A Task says who is eating and what limits the order. It needs only Diners.
type Task struct {
	Format string `json:"format,omitempty"`
	// Budget caps the total, fees included; nil for no cap.
	Budget *Fen `json:"budget,omitempty"`
	// MaxOrders caps the number of separate orders; nil for 3.
	MaxOrders *int `json:"max_orders,omitempty"`
	// MaxItems caps the number of different offers bought; nil for no cap.
	MaxItems  *int  `json:"max_items,omitempty"`
	Scene     Scene `json:"scene,omitempty"`
	NoCoupons bool  `json:"no_coupons,omitempty"`
	// HasCard is for somebody who already holds the menu's cards: an order that
	// uses one has its prices and pays no fee for it.
	HasCard bool `json:"has_card,omitempty"`
	// NoSpare forbids buying any food that is on nobody's plate, sauces and toys aside.
	NoSpare   bool      `json:"no_spare,omitempty"`
	Objective Objective `json:"objective,omitempty"`
	// At is when the order is placed; if unknown, the menu's AsOf is used.
	At     Moment  `json:"at,omitzero"`
	Diners []Diner `json:"diners" required:"true"`
}

// OrderLimit is MaxOrders with its default applied.
func (t *Task) OrderLimit() int { return *cmp.Or(t.MaxOrders, new(3)) }

// A Diner is one person and the limits on their plate. Only Name is needed, and no
// two diners may share one. A word in Needs, Likes, Avoid or AtMost is a tag or
// a food's code.
type Diner struct {
	Name string `json:"name" required:"true"`
	// Needs must each be matched. A word given twice asks for two pieces, and
	// one piece may match several different words.
	Needs []string `json:"needs,omitempty"`
	// Likes are wishes, matched as Needs are. No plan is invalid for missing one.
	Likes []string `json:"likes,omitempty"`
	// Avoid keeps off the plate whatever matches, or may match, one of its words.
	Avoid []string `json:"avoid,omitempty"`
	// AtMost caps the pieces that match, or may match, each word.
	AtMost map[string]int `json:"at_most,omitempty"`
	// MaxPieces caps the plate, which always has at least one piece; nil for 5.
	MaxPieces *int `json:"max_pieces,omitempty"`
	NoRepeats bool `json:"no_repeats,omitempty"` // no food twice
	// PaysMax is the most that the diner pays when the bill is split, if the
	// others can cover the rest. It limits no plate, and no plan is invalid for it.
	PaysMax *Fen `json:"pays_max,omitempty"`

	// Limits on the whole plate, in each [Nutrient]'s unit, ends included; nil for none.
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
}

// PieceLimit is MaxPieces with its default applied.
func (d Diner) PieceLimit() int { return *cmp.Or(d.MaxPieces, new(5)) }

// Limits returns the diner's floor and ceiling on n, each nil if there is none.
func (d Diner) Limits(n Nutrient) (floor, ceiling *int) {
	if floor, ceiling := d.limitFields(n); floor != nil {
		return *floor, *ceiling
	}
	return nil, nil
}

// SetLimits replaces the diner's floor and ceiling on n; nil takes one away.
// It does nothing unless n is one of [Nutrients].
func (d *Diner) SetLimits(n Nutrient, floor, ceiling *int) {
	if floorField, ceilingField := d.limitFields(n); floorField != nil {
		*floorField, *ceilingField = floor, ceiling
	}
}

func (d *Diner) limitFields(n Nutrient) (floor, ceiling **int) {
	switch n {
	case Kcal:
		return &d.KcalMin, &d.KcalMax
	case Protein:
		return &d.ProteinMin, &d.ProteinMax
	case Fat:
		return &d.FatMin, &d.FatMax
	case Carbs:
		return &d.CarbsMin, &d.CarbsMax
	case Sodium:
		return &d.SodiumMin, &d.SodiumMax
	}
	return nil, nil
}
