// Package request reads what people write to ask for lunch, with no model: a
// sentence in Chinese or English, and a team's table of wishes. It says what it
// made of each part, and what it left out.
//
// Start at [Read], and then at reader.read, which names the passes over a text.
// The lexer turns it into tokens, by the lexicon and the menu's names. Neighbours
// are joined into compounds, figures and groups of people, and second thoughts are
// revised. The tokens are cut into clauses, each food is given a stance, and the
// clause is applied. Whatever token is then unused is echoed as left out.
package request

import (
	"cmp"
	"reflect"
	"slices"
	"unicode/utf8"

	"github.com/fairtable/fairtable/internal/ordering/generate"
	"github.com/fairtable/fairtable/lang"
	"github.com/fairtable/fairtable/order"
)

// MaxSentence is the most characters in a sentence.
const MaxSentence = 2000

// A Request is the ways of giving wishes, of which any may be left out.
type Request struct {
	// Given are from flags or a form. Their figures override the others', and
	// their People is 0 if they do not say.
	Given    generate.Wishes
	Sentence string
	// Team is a CSV or .xlsx file, and TeamName what errors call it.
	Team     []byte
	TeamName string
}

// A Reading is the wishes that a request comes to.
type Reading struct {
	generate.Wishes
	Echo
	Seed *uint64 // if the sentence gives one
}

// OnlySeed reports whether a seed is all that the words gave, which asks for a drawn task.
func (r *Reading) OnlySeed() bool {
	return r.Seed != nil && len(r.Understood) == 1 && len(r.Diners) == 0
}

// Idle reports whether the words ask for nothing at all, as in "run a duel".
func (r *Reading) Idle() bool {
	return len(r.Understood)+len(r.NotUnderstood)+len(r.Cautions)+len(r.Diners) == 0
}

// AboutPlates reports whether anything is wished of a plate, and not only of the order as a whole.
func (r *Reading) AboutPlates() bool {
	return len(r.Diners)+len(r.Must) > 0 || !reflect.ValueOf(r.PlateWishes).IsZero()
}

// A reading is a Reading in the making.
type reading struct {
	Reading
	pantry       *pantry
	countIsFixed bool             // People came from a flag or a form
	seats        map[string][]int // the diners that a folded name stands for
	claimed      map[string]any
	purse        purse
}

// Read makes one set of wishes of a request, for at least one person. Words
// that it cannot use are listed in the echo, and are an error only if there is
// nothing else to go by.
func Read(menu *order.Menu, q Request) (*Reading, error) {
	r := &reading{countIsFixed: q.Given.People != 0, seats: map[string][]int{}, claimed: map[string]any{}, purse: purse{shares: map[int]order.Fen{}}}
	r.Echo = Echo{Understood: []Phrase{}, NotUnderstood: []Phrase{}, Cautions: []lang.Text{}}
	r.People, r.Diners = q.Given.People, slices.Clone(q.Given.Diners)
	if err := q.check(); err != nil {
		return nil, err
	}
	for i, d := range r.Diners {
		if name := plain(d.Name); name != "" {
			r.seats[name] = []int{i}
		}
	}
	if q.Sentence != "" || q.Team != nil {
		r.pantry = newPantry(menu)
	}
	if q.Team != nil {
		if err := r.team(q.Team); err != nil {
			return nil, lang.Errorf("%s: %v", "%s：%v", cmp.Or(q.TeamName, "team"), err)
		}
	}
	if q.Sentence != "" {
		if err := r.sentence(q.Sentence); err != nil {
			return nil, err
		}
	}
	if len(r.Understood)+len(r.Cautions) == 0 && len(r.NotUnderstood) > 0 && q.Team == nil && reflect.ValueOf(q.Given).IsZero() {
		return nil, r.nothingUnderstood()
	}
	r.People = max(r.People, len(r.Diners), 1)
	r.settle()
	if r.People == 1 {
		r.PlateWishes, r.Must = r.With(generate.PlateWishes{Needs: r.Must}), nil
	}
	r.override(q.Given)
	return &r.Reading, nil
}

// SceneOf returns the scene that a sentence asks for, if any. It needs no menu,
// since the scene says which one to fetch.
func SceneOf(sentence string) order.Scene {
	r, err := Read(&order.Menu{}, Request{Sentence: sentence})
	if err != nil {
		return ""
	}
	return r.Scene
}

func (q Request) check() error {
	switch n := utf8.RuneCountInString(q.Sentence); {
	case n > MaxSentence:
		return lang.Errorf("the sentence has %d characters, over the limit of %d; a long list of wishes can go in a team file",
			"这句话有 %d 个字符，超过了 %d 的上限；要求很多时可以写进团队文件", n, MaxSentence)
	case !utf8.ValidString(q.Sentence):
		return lang.Errorf("the sentence is not UTF-8; check the terminal's encoding", "这句话不是 UTF-8 文本，请检查终端的编码")
	case q.Given.People < 0 || q.Given.People > order.MaxDiners:
		return lang.Errorf("people: %d is not from 1 to %d", "人数：%d 不在 1 到 %d 之间", q.Given.People, order.MaxDiners)
	case q.Team != nil && len(q.Given.Diners) > 0:
		return lang.Errorf("give team or diners, not both", "team 和 diners 只能给一个")
	}
	return nil
}

// override lays the given wishes over those that were read.
func (r *reading) override(given generate.Wishes) {
	if given.Budget != nil && r.Budget != nil && *given.Budget != *r.Budget {
		r.caution(lang.T("The budget is given as %v, which takes the place of %v", "预算已另行指定为 %v，不再用 %v", *given.Budget, *r.Budget))
	}
	r.PlateWishes, r.Must = r.With(given.PlateWishes), append(r.Must, given.Must...)
	r.Budget, r.Scene, r.At, r.Objective = cmp.Or(given.Budget, r.Budget), cmp.Or(given.Scene, r.Scene), given.At, cmp.Or(given.Objective, r.Objective)
	r.MaxOrders, r.MaxItems = cmp.Or(given.MaxOrders, r.MaxOrders), cmp.Or(given.MaxItems, r.MaxItems)
	r.NoCoupons, r.HasCard, r.NoSpare = r.NoCoupons || given.NoCoupons, r.HasCard || given.HasCard, r.NoSpare || given.NoSpare
}
