package phh

import (
	"bytes"
	"fmt"
	"strconv"

	"github.com/pelletier/go-toml/v2"

	"github.com/fairtable/fairtable/internal/games/holdem/cards"
	"github.com/fairtable/fairtable/internal/games/holdem/engine"
)

// Record tells a hand that was played in whole chips and ended with these
// stacks. Every hole card is in it, folded or not.
func Record(id string, played *engine.Hand, finishing []engine.Chips) Hand {
	n := len(played.Players)
	h := Hand{
		ID: id, Antes: make([]Amount, n), Blinds: make([]Amount, n), TrimAntes: !played.Setup.DeadAntes,
		MinBet: Amount(played.Setup.MinBet) * Chip, Finishing: amounts(finishing, Chip),
	}
	for i, entry := range played.Setup.Entries {
		h.Antes[forcedIndex(i, n)] = Amount(entry.Ante) * Chip
		h.Blinds[forcedIndex(i, n)] = Amount(entry.Blind-entry.Post) * Chip
		h.Stacks = append(h.Stacks, Amount(entry.Stack)*Chip)
		h.Actions = append(h.Actions, fmt.Sprintf("d dh p%d %s", i+1, cards.Join(played.Players[i].Hole[:]...)))
	}
	for _, event := range played.Log {
		if action := notation(played, event); action != "" {
			h.Actions = append(h.Actions, action)
		}
	}
	return h
}

// notation is an event's action, or "" if the format leaves it implied.
func notation(played *engine.Hand, e engine.Event) string {
	player := "p" + strconv.Itoa(e.Player+1)
	switch e.Kind {
	case engine.Fold:
		return player + " f"
	case engine.Check, engine.Call:
		return player + " cc"
	case engine.Raise:
		return fmt.Sprintf("%s cbr %d", player, e.Amount)
	case engine.Deal:
		return "d db " + cards.Join(played.Board[(e.Street-1).BoardSize():e.Street.BoardSize()]...)
	case engine.Show:
		return player + " sm " + cards.Join(played.Players[e.Player].Hole[:]...)
	case engine.Muck:
		return player + " sm"
	}
	return ""
}

// document is a hand's fields in the order that the format lists them.
type document struct {
	Variant   string   `toml:"variant"`
	TrimAntes bool     `toml:"ante_trimming_status"`
	Antes     []any    `toml:"antes"`
	Blinds    []any    `toml:"blinds_or_straddles"`
	MinBet    any      `toml:"min_bet"`
	Stacks    []any    `toml:"starting_stacks"`
	Actions   []string `toml:"actions"`
	Seats     []int    `toml:"seats,omitempty"`
	SeatCount int      `toml:"seat_count,omitempty"`
	Players   []string `toml:"players,omitempty"`
	Finishing []any    `toml:"finishing_stacks,omitempty"`
}

func (h *Hand) document() document {
	return document{
		Variant: variant, TrimAntes: h.TrimAntes, Antes: numbers(h.Antes), Blinds: numbers(h.Blinds),
		MinBet: h.MinBet.number(), Stacks: numbers(h.Stacks), Actions: h.Actions,
		Seats: h.Seats, SeatCount: h.SeatCount, Players: h.Players, Finishing: numbers(h.Finishing),
	}
}

// number is the amount as a TOML integer if it is whole, else as a float.
func (a Amount) number() any {
	if a.known() && a%Chip == 0 {
		return int64(a / Chip)
	}
	f, _ := strconv.ParseFloat(a.String(), 64) // String always gives a float's text
	return f
}

func numbers(list []Amount) []any {
	all := make([]any, len(list))
	for i, a := range list {
		all[i] = a.number()
	}
	return all
}

// Encode writes one hand as a .phh file.
func (h *Hand) Encode() ([]byte, error) { return toml.Marshal(h.document()) }

// EncodeAll writes hands as a .phhs file, in order.
func EncodeAll(hands []Hand) ([]byte, error) {
	tables := make([][]byte, len(hands))
	for i := range hands {
		var err error
		if tables[i], err = toml.Marshal(map[string]document{hands[i].ID: hands[i].document()}); err != nil {
			return nil, err
		}
	}
	return bytes.Join(tables, []byte("\n")), nil
}
