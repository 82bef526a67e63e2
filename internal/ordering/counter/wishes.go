package counter

import (
	"cmp"

	"github.com/fairtable/fairtable/internal/ordering/generate"
	"github.com/fairtable/fairtable/lang"
	"github.com/fairtable/fairtable/order"
)

// Wishes are a task as a form gives it. They mean what the command line's flags do.
type Wishes struct {
	People *int `json:"people,omitempty"` // 1 by default
	// Diners takes the place of People, for people with wishes of their own.
	Diners []generate.DinerWishes `json:"diners,omitempty"`
	generate.PlateWishes
	Must      []string       `json:"must,omitempty"` // foods for the order, dealt to the diners in turn
	Budget    *generate.Yuan `json:"budget_yuan,omitempty"`
	Scene     string         `json:"scene,omitempty"`
	At        order.Moment   `json:"at,omitzero"`
	MaxOrders *int           `json:"max_orders,omitempty"`
	MaxItems  *int           `json:"max_items,omitempty"`
	NoCoupons bool           `json:"no_coupons,omitempty"`
	HasCard   bool           `json:"has_card,omitempty"`
	NoSpare   bool           `json:"no_spare,omitempty"`
	Objective string         `json:"objective,omitempty"`
}

// read leaves People 0 if the form does not say how many there are.
func (w *Wishes) read() (all generate.Wishes, err error) {
	all = generate.Wishes{
		People: *cmp.Or(w.People, new(len(w.Diners))), Diners: w.Diners, PlateWishes: w.PlateWishes, Must: w.Must, Budget: (*order.Fen)(w.Budget),
		At: w.At, MaxOrders: w.MaxOrders, MaxItems: w.MaxItems, NoCoupons: w.NoCoupons, HasCard: w.HasCard, NoSpare: w.NoSpare,
	}
	switch {
	case w.People != nil && all.People == 0:
		return all, lang.Errorf("people: %d is not from 1 to %d", "人数：%d 不在 1 到 %d 之间", 0, order.MaxDiners)
	case len(w.Diners) > 0 && all.People != len(w.Diners):
		return all, lang.Errorf("people is %d, but diners lists %d", "people 是 %d，而 diners 列出了 %d 人", all.People, len(w.Diners))
	case w.Scene != "":
		all.Scene, err = generate.ParseScene(w.Scene)
	}
	if err == nil && w.Objective != "" {
		all.Objective, err = generate.ParseObjective(w.Objective)
	}
	return all, err
}

// formOf lists every diner, under the name that the task gives them.
func formOf(w generate.Wishes) *Wishes {
	diners := make([]generate.DinerWishes, w.People)
	copy(diners, w.Diners)
	for i, name := range w.Names() {
		diners[i].Name = name
	}
	return &Wishes{
		People: &w.People, Diners: diners, PlateWishes: w.PlateWishes, Must: w.Must, Budget: (*generate.Yuan)(w.Budget), Scene: string(w.Scene), At: w.At,
		MaxOrders: w.MaxOrders, MaxItems: w.MaxItems, NoCoupons: w.NoCoupons, HasCard: w.HasCard, NoSpare: w.NoSpare, Objective: string(w.Objective),
	}
}
