package order

import (
	"slices"

	"github.com/fairtable/fairtable/internal/strictjson"
)

// PlanFormat is the version of the plan format. A plan that names none has this one.
const PlanFormat = "plan/1"

// Status is what a plan's author claims to know about it.
type Status string

// The statuses of a plan.
const (
	Optimal    Status = "optimal"    // nothing valid is cheaper
	Feasible   Status = "feasible"   // valid, and nothing valid costs less than LowerBound
	Infeasible Status = "infeasible" // no valid plan exists
	Unknown    Status = "unknown"    // none was found, and none was ruled out
)

// A Plan says what to buy and who eats it. Status, Total and LowerBound are
// its author's claims; a judge trusts none of them. Where there is nothing to
// propose, Total is nil and Orders and Plates are empty: see [NoPlan].
type Plan struct {
	Format     string  `json:"format,omitempty"`
	Status     Status  `json:"status,omitempty"`
	Total      *Fen    `json:"total,omitempty"`
	LowerBound *Fen    `json:"lower_bound,omitempty"`
	Orders     []Order `json:"orders" required:"true"`
	Plates     []Plate `json:"plates" required:"true"`
}

// An Order is one visit to the till.
type Order struct {
	Coupon string `json:"coupon,omitempty"` // a coupon's ID; empty for none
	// Card buys the card CardID, which is empty for the default card.
	Card   bool   `json:"card"`
	CardID string `json:"card_id,omitempty"`
	Lines  []Line `json:"lines"`
}

// A Line is Qty units of one offer, all filled alike.
type Line struct {
	Offer string     `json:"offer"` // an offer's code
	Qty   int        `json:"qty"`
	Picks [][]string `json:"picks"` // food codes, a list for each round, fixed ones included
}

// A Plate is what one diner eats.
type Plate struct {
	Diner string   `json:"diner"` // a diner's name
	Foods []string `json:"foods"` // a food's code for each piece
}

// NoPlan is the answer of somebody who has nothing to propose: status is
// [Infeasible] or [Unknown].
func NoPlan(status Status) *Plan {
	return &Plan{Format: PlanFormat, Status: status, Orders: []Order{}, Plates: []Plate{}}
}

// Add puts one unit in the order, on an existing line if one is filled alike.
// It keeps picks, and does not copy them.
func (o *Order) Add(offer string, picks [][]string) {
	for i, line := range o.Lines {
		if line.Offer == offer && slices.EqualFunc(line.Picks, picks, slices.Equal) {
			o.Lines[i].Qty++
			return
		}
	}
	o.Lines = append(o.Lines, Line{Offer: offer, Qty: 1, Picks: picks})
}

// ParsePlan reads a plan's JSON. It checks form only: whether the plan keeps
// the rules is for a judge. Fields that an author added are skipped, unless
// they look like a misspelling.
func ParsePlan(data []byte) (*Plan, error) {
	var p Plan
	if err := strictjson.DecodeOpen(strictjson.Tidy(data), &p); err != nil {
		return nil, blameVersion(err, p.Format, PlanFormat)
	}
	var c checker
	if p.Format = fold(p.Format); p.Format != "" {
		c.format(p.Format, PlanFormat)
	}
	if p.Status = fold(p.Status); p.Status != "" {
		oneOf(&c, "status", p.Status, Optimal, Feasible, Infeasible, Unknown)
	}
	if c.err != nil {
		return nil, c.err
	}
	return &p, nil
}
