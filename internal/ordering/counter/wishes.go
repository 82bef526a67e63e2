package counter

import (
	"cmp"
	"slices"
	"strconv"
	"strings"

	"github.com/fairtable/fairtable/internal/ordering/generate"
	"github.com/fairtable/fairtable/lang"
	"github.com/fairtable/fairtable/order"
)

// Wishes are a task as a form gives it. They mean what the command line's flags do.
type Wishes struct {
	People *int `json:"people,omitempty"` // 1 by default
	// Diners takes the place of People, for people with wishes of their own.
	Diners []DinerWishes `json:"diners,omitempty"`
	PlateWishes
	Must      []string     `json:"must,omitempty"` // foods for the order, dealt to the diners in turn
	Budget    *Yuan        `json:"budget_yuan,omitempty"`
	Scene     string       `json:"scene,omitempty"`
	At        order.Moment `json:"at,omitzero"`
	MaxOrders *int         `json:"max_orders,omitempty"`
	MaxItems  *int         `json:"max_items,omitempty"`
	NoCoupons bool         `json:"no_coupons,omitempty"`
}

// PlateWishes are about one plate, or about every plate.
type PlateWishes struct {
	Goals      []string `json:"goals,omitempty"`
	Tags       []string `json:"tags,omitempty"` // tags or foods that it needs
	Exclude    []string `json:"exclude,omitempty"`
	KcalMin    *int     `json:"kcal_min,omitempty"`
	KcalMax    *int     `json:"kcal_max,omitempty"`
	ProteinMin *int     `json:"protein_min,omitempty"`
	SodiumMax  *int     `json:"sodium_max,omitempty"`
	Repeats    bool     `json:"repeats,omitempty"`
}

// DinerWishes add to everybody's lists, and override everybody's figures.
type DinerWishes struct {
	Name string `json:"name,omitempty"`
	PlateWishes
}

// Yuan is money that JSON gives in yuan, as 34.5 or "34.5", and that is held in fen.
type Yuan order.Fen

// UnmarshalJSON implements [json.Unmarshaler].
func (y *Yuan) UnmarshalJSON(data []byte) error {
	text := strings.Trim(string(data), `"`)
	if number, err := strconv.ParseFloat(string(data), 64); err == nil {
		text = strconv.FormatFloat(number, 'f', -1, 64) // JSON may write 60 as 6e1
	}
	fen, err := order.ParseYuan(text)
	*y = Yuan(fen)
	return err
}

func (w *Wishes) task(menu *order.Menu) (*order.Task, error) {
	people := *cmp.Or(w.People, new(max(len(w.Diners), 1)))
	if len(w.Diners) > 0 && people != len(w.Diners) {
		return nil, lang.Errorf("people is %d, but diners lists %d", "people 是 %d，而 diners 列出了 %d 人", people, len(w.Diners))
	}
	if err := checkWords(w.words(min(people, order.MaxDiners))); err != nil {
		return nil, err
	}
	all, err := w.forAll(people)
	if err != nil {
		return nil, err
	}
	task, err := all.Task(menu)
	if err != nil {
		return nil, err
	}
	for i, d := range w.Diners {
		alone, err := w.forOne(i, menu)
		if err != nil {
			return nil, lang.Errorf("diners[%d]: %v", "diners[%d]：%v", i, err)
		}
		alone.Name = cmp.Or(d.Name, task.Diners[i].Name)
		task.Diners[i] = alone
	}
	return task, task.Validate(menu)
}

func (w *Wishes) words(people int) int {
	words := len(w.Must) + people*(len(w.Goals)+len(w.Tags)+len(w.Exclude))
	for _, d := range w.Diners {
		words += len(d.Goals) + len(d.Tags) + len(d.Exclude)
	}
	return words
}

func (w *Wishes) forAll(people int) (generate.Wishes, error) {
	all, err := w.with(PlateWishes{})
	all.People, all.Must, all.Budget, all.At = people, w.Must, (*order.Fen)(w.Budget), w.At
	all.MaxOrders, all.MaxItems, all.NoCoupons = w.MaxOrders, w.MaxItems, w.NoCoupons
	if err == nil && w.Scene != "" {
		all.Scene, err = generate.ParseScene(w.Scene)
	}
	return all, err
}

func (w *Wishes) forOne(i int, menu *order.Menu) (order.Diner, error) {
	one, err := w.with(w.Diners[i].PlateWishes)
	if err != nil {
		return order.Diner{}, err
	}
	for j := i; j < len(w.Must); j += len(w.Diners) {
		one.Must = append(one.Must, w.Must[j])
	}
	task, err := one.Task(menu)
	if err != nil {
		// The path is of a task for this diner alone, so it would mislead.
		text := lang.Of(err)
		return order.Diner{}, lang.Errorf("%s", "%s", lang.Text{EN: strings.TrimPrefix(text.EN, "diners[0]."), ZH: strings.TrimPrefix(text.ZH, "diners[0].")})
	}
	return task.Diners[0], nil
}

// with gives the wishes of one person, who has some of their own.
func (p PlateWishes) with(own PlateWishes) (generate.Wishes, error) {
	w := generate.Wishes{
		People: 1, Each: slices.Concat(p.Tags, own.Tags), Exclude: slices.Concat(p.Exclude, own.Exclude), Repeats: p.Repeats || own.Repeats,
		KcalMin: cmp.Or(own.KcalMin, p.KcalMin), KcalMax: cmp.Or(own.KcalMax, p.KcalMax),
		Protein: cmp.Or(own.ProteinMin, p.ProteinMin), SodiumMax: cmp.Or(own.SodiumMax, p.SodiumMax),
	}
	for _, name := range slices.Concat(p.Goals, own.Goals) {
		goal, err := generate.ParseGoal(name)
		if err != nil {
			return w, err
		}
		w.Goals = append(w.Goals, goal)
	}
	return w, nil
}
