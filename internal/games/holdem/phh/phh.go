// Package phh reads, replays and writes no-limit hold'em hands in the Poker
// Hand History format (https://github.com/uoftcprg/phh-std).
package phh

import "github.com/fairtable/fairtable/internal/games/holdem/engine"

// variant is the format's code for no-limit Texas hold'em.
const variant = "NT"

// A Hand is one hand as a file tells it. Its lists are in the format's order,
// from the button's left, and hold one item for each player.
type Hand struct {
	// ID is the name of the hand's table, or "1" in a file of one hand.
	ID string
	// Antes and Blinds are reversed heads-up, where p2 has the small blind.
	// A negative blind is a newcomer's post.
	Antes, Blinds []Amount
	TrimAntes     bool
	MinBet        Amount
	Stacks        []Amount
	Actions       []string
	// Finishing is nil when the file does not record how the hand ended.
	Finishing []Amount

	// These are written and never read: they do not change how a hand plays.
	Players   []string
	Seats     []int
	SeatCount int

	fault        error // the first field that could not be read
	otherVariant bool
}

// setup puts the forced bets on the players who pay them.
func (h *Hand) setup() engine.Setup {
	entries := make([]engine.Entry, len(h.Stacks))
	for i := range entries {
		forced := forcedIndex(i, len(entries))
		blind := engine.Chips(h.Blinds[forced])
		entries[i] = engine.Entry{
			Stack: engine.Chips(h.Stacks[i]), Ante: engine.Chips(h.Antes[forced]),
			Blind: max(blind, 0), Post: max(-blind, 0),
		}
	}
	return engine.Setup{
		Entries: entries, MinBet: engine.Chips(h.MinBet), DeadAntes: !h.TrimAntes,
		Format: func(c engine.Chips) string { return Amount(c).String() },
	}
}

// forcedIndex is where a position's ante and blind stand in the format's lists.
func forcedIndex(position, players int) int {
	if players == 2 {
		return 1 - position
	}
	return position
}
