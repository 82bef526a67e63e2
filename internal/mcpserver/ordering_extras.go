package mcpserver

import (
	"fmt"

	"github.com/fairtable/fairtable/internal/ordering/advice"
	"github.com/fairtable/fairtable/internal/ordering/lunch"
	"github.com/fairtable/fairtable/lang"
	"github.com/fairtable/fairtable/order"
)

// An extrasBrief is what an order has beside its plan.
type extrasBrief struct {
	Clash        string        `json:"clash,omitempty"`
	Alternatives []optionBrief `json:"alternatives,omitempty"`
	NoMore       string        `json:"alternatives_note,omitempty"`
	TradeOff     []string      `json:"trade_off,omitempty"`
	Split        string        `json:"split,omitempty"`
	Steps        [][]string    `json:"steps,omitempty"` // for each order
}

// An optionBrief reads as a plan that claims only its total.
type optionBrief struct {
	Summary string        `json:"summary"`
	Total   *order.Fen    `json:"total"`
	Orders  []order.Order `json:"orders"`
	Plates  []order.Plate `json:"plates"`
}

func briefExtras(a *lunch.Answer, l lang.Lang) (b extrasBrief) {
	if a.Clash != nil {
		b.Clash = a.Clash.Summary.In(l)
	}
	if others := a.Alternatives; others != nil {
		for _, o := range others.Options {
			b.Alternatives = append(b.Alternatives, optionBrief{o.Summary.In(l), o.Total, o.Orders, o.Plates})
		}
		if others.Note != nil {
			b.NoMore = others.Note.In(l)
		}
	}
	if a.TradeOff != nil {
		b.TradeOff = briefTradeOff(a.TradeOff, l)
	}
	if a.Split != nil {
		b.Split = a.Split.Chat.In(l)
	}
	for _, w := range a.Steps {
		b.Steps = append(b.Steps, inLanguage(w.Steps, l))
	}
	return b
}

func briefTradeOff(t *advice.TradeOff, l lang.Lang) []string {
	lines := []string{t.Summary.In(l)}
	for _, p := range t.Points {
		lines = append(lines, fmt.Sprintf("%d %s | %v | %s", p.Level, t.Unit, *p.Total, p.Summary.In(l)))
	}
	return lines
}
