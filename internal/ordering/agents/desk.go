package agents

import (
	"slices"

	"github.com/fairtable/fairtable/internal/llm"
	"github.com/fairtable/fairtable/internal/ordering/score"
	"github.com/fairtable/fairtable/internal/ordering/till"
	"github.com/fairtable/fairtable/lang"
	"github.com/fairtable/fairtable/order"
)

// A Desk is one agent's access to a task. What its tools return must not be changed.
type Desk struct {
	Task *order.Task
	Seed uint64 // for breaking ties
	Log
	// OnStep, if set, hears of each step as it is taken, on the agent's goroutine.
	OnStep func(Step)

	menu *order.Menu
	till *till.Till
}

// A Log is what an agent did.
type Log struct {
	ToolCalls  map[string]int `json:"tool_calls"`
	Candidates int            `json:"candidates"` // carts that it weighed; 0 if it does not work that way
	Trace      []Step         `json:"trace"`
	Usage      *Usage         `json:"usage,omitempty"` // nil for an algorithm
}

// Usage is what a model's answer took.
type Usage struct {
	Model string `json:"model"` // its name at its endpoint
	llm.Usage
	Illegal int `json:"illegal"` // replies that could not be used
	// Forfeit says why there is no answer: "illegal", "replies" or "context".
	Forfeit string `json:"forfeit,omitempty"`
}

// A Step is one entry of a trace.
type Step struct {
	Phase  string        `json:"phase"` // read, search, repair, checkout, retry, fallback or answer
	Text   lang.Text     `json:"text"`
	Claims []score.Claim `json:"claims,omitempty"`
}

// Calls is the number of tool calls of all kinds.
func (l Log) Calls() int {
	sum := 0
	for _, n := range l.ToolCalls {
		sum += n
	}
	return sum
}

// Stated gathers the claims of the whole trace.
func (l Log) Stated() []score.Claim {
	var claims []score.Claim
	for _, step := range l.Trace {
		claims = append(claims, step.Claims...)
	}
	return claims
}

// NewDesk returns a desk for a valid menu and task.
func NewDesk(menu *order.Menu, task *order.Task, seed uint64) *Desk {
	return &Desk{Task: task, Seed: seed, Log: Log{ToolCalls: map[string]int{}, Trace: []Step{}}, menu: menu, till: till.New(menu, task)}
}

// Say adds a step to the trace.
func (d *Desk) Say(phase string, text lang.Text, claims ...score.Claim) {
	step := Step{phase, text, claims}
	if d.Trace = append(d.Trace, step); d.OnStep != nil {
		d.OnStep(step)
	}
}

// Menu is for an agent that serves tools of its own to a model, and counts those.
func (d *Desk) Menu() *order.Menu { return d.menu }

// Fees is a tool: the fee of each order, and of each card by its id.
func (d *Desk) Fees() (perOrder order.Fen, cards map[string]order.Fen) {
	d.ToolCalls["fees"]++
	return d.till.OrderFee, d.till.CardFees
}

// Foods is a tool: every food, with its tags and nutrition.
func (d *Desk) Foods() []order.Food {
	d.ToolCalls["list-foods"]++
	return d.menu.Foods
}

// CustomTags is a tool: the tags that the menu declares as its own.
func (d *Desk) CustomTags() []string {
	d.ToolCalls["list-tags"]++
	return d.menu.CustomTags
}

// Offers is a tool: every offer's name and prices, but not its rounds.
func (d *Desk) Offers() []order.Offer {
	d.ToolCalls["list-offers"]++
	offers := slices.Clone(d.menu.Offers)
	for i := range offers {
		offers[i].Rounds = nil
	}
	return offers
}

// Rounds is a tool: what is in one of the listed offers.
func (d *Desk) Rounds(code string) []order.Round {
	d.ToolCalls["offer-detail"]++
	offer, _ := d.menu.Offer(code)
	return offer.Rounds
}

// Coupons is a tool: the coupons that work for this task, here and now.
func (d *Desk) Coupons() []order.Coupon {
	d.ToolCalls["list-coupons"]++
	return d.till.Coupons
}

// Quote is a tool: the price of one order that keeps the shop's rules.
func (d *Desk) Quote(o order.Order) order.Fen {
	d.ToolCalls["quote"]++
	return d.till.Price(o)
}
