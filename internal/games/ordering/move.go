package ordering

import (
	"cmp"
	"encoding/json"
	"reflect"

	"github.com/fairtable/fairtable/game"
	"github.com/fairtable/fairtable/internal/ordering/score"
	"github.com/fairtable/fairtable/internal/spell"
	"github.com/fairtable/fairtable/internal/strictjson"
	"github.com/fairtable/fairtable/lang"
	"github.com/fairtable/fairtable/order"
)

const impossibleMove game.Move = `{"action":"impossible"}`

// maxCanonical bounds a move in the log. A full answer for three diners takes
// about a quarter of it.
const maxCanonical = 4096

// An answer is what a seat seals.
type answer struct {
	*order.Plan
	Claims []score.Claim `json:"claims,omitempty"`
}

func impossible() *answer { return &answer{Plan: order.NoPlan(order.Infeasible)} }

func saysImpossible(p *order.Plan) bool { return p.Status == order.Infeasible && len(p.Orders) == 0 }

// move gives the canonical form.
func (a *answer) move() game.Move {
	if saysImpossible(a.Plan) {
		return impossibleMove
	}
	return game.NewMove(struct {
		Action string `json:"action"`
		answer
	}{"plan", *a})
}

// A draft is a plan as a seat writes it.
type draft struct {
	Status     order.Status  `json:"status"`
	Total      *order.Fen    `json:"total"`
	LowerBound *order.Fen    `json:"lower_bound"`
	Orders     []draftOrder  `json:"orders"`
	Plates     []draftPlate  `json:"plates"`
	Claims     []score.Claim `json:"claims"`
}

type draftOrder struct {
	Coupon string      `json:"coupon"`
	Card   bool        `json:"card"`
	Lines  []draftLine `json:"lines" required:"true"`
}

type draftLine struct {
	Offer string       `json:"offer" required:"true"`
	Qty   *int         `json:"qty"`
	Picks []draftPicks `json:"picks"`
}

type draftPlate struct {
	Diner string   `json:"diner" required:"true"`
	Foods []string `json:"foods" required:"true"`
}

// draftPicks fill one round: a list of foods, or one food with no list around it.
type draftPicks []string

func (p *draftPicks) UnmarshalJSON(data []byte) error {
	var one string
	if json.Unmarshal(data, &one) == nil {
		*p = draftPicks{one}
	} else if json.Unmarshal(data, (*[]string)(p)) != nil {
		return lang.Errorf(`must be a list of food codes, such as ["milk"]`, `应为食物编码的列表，例如 ["milk"]`)
	}
	return nil
}

// readAnswer reads a move of either kind. It refuses faults of form only.
func readAnswer(move game.Move, menu *order.Menu, task *order.Task) (*answer, error) {
	switch verb := move.Action(); verb {
	case "impossible", "infeasible":
		return impossible(), nil
	case "plan", "order", "submit":
	case "":
		return nil, lang.Errorf(`the move has no "action"`, `动作里缺少 "action"`)
	default:
		return nil, lang.Errorf("unknown action %.40q%s", "未知的动作 %.40q%s", verb, spell.Hint(verb, []string{"plan", "impossible"}))
	}
	d, err := readDraft(move)
	if err != nil {
		return nil, err
	}
	a, err := d.tidy(menu, task)
	if err != nil {
		return nil, err
	}
	if size := len(a.move()); size > maxCanonical {
		return nil, lang.Errorf("orders, plates and claims take %d bytes, and the limit is %d", "orders、plates 和 claims 共 %d 字节，上限是 %d", size, maxCanonical)
	}
	return a, nil
}

// readDraft takes each field from the top of the move or from under "plan".
func readDraft(move game.Move) (draft, error) {
	var m struct {
		draft
		Plan draft `json:"plan"`
	}
	if err := strictjson.DecodeOpen([]byte(move), &m); err != nil {
		return draft{}, err
	}
	err := cmp.Or(
		merge("status", &m.Status, m.Plan.Status), merge("total", &m.Total, m.Plan.Total), merge("lower_bound", &m.LowerBound, m.Plan.LowerBound),
		merge("orders", &m.Orders, m.Plan.Orders), merge("plates", &m.Plates, m.Plan.Plates), merge("claims", &m.Claims, m.Plan.Claims))
	return m.draft, err
}

func merge[T any](field string, outer *T, inner T) error {
	switch {
	case reflect.ValueOf(*outer).IsZero():
		*outer = inner
	case !reflect.ValueOf(inner).IsZero() && !reflect.DeepEqual(*outer, inner):
		return lang.Errorf("%[1]s: differs from plan.%[1]s; give only one", "%[1]s：与 plan.%[1]s 不一致，请只写一处", field)
	}
	return nil
}
