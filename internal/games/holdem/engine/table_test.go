package engine

import (
	"slices"
	"strconv"
	"strings"
	"testing"

	"github.com/fairtable/fairtable/internal/games/holdem/cards"
)

// A table plays a scripted hand.
type table struct {
	*Hand
	t     *testing.T
	board []cards.Card
}

// blinds seats stacks from the button's left, with the blinds where they belong.
func blinds(small, big Chips, stacks ...Chips) Setup {
	setup := Setup{MinBet: big}
	for _, stack := range stacks {
		setup.Entries = append(setup.Entries, Entry{Stack: stack})
	}
	if len(stacks) == 2 {
		small, big = big, small
	}
	setup.Entries[0].Blind, setup.Entries[1].Blind = small, big
	return setup
}

// descending deals so that each position beats all later ones.
const descending = "AsAd KsKd QsQd JsJd TsTd 9s9d 2c3c4h7h8h"

// sit deals from a list of hands that ends with the board.
func sit(t *testing.T, setup Setup, deal string) *table {
	t.Helper()
	var runs [][]cards.Card
	for word := range strings.FieldsSeq(deal) {
		run, err := cards.Parse(word)
		if err != nil {
			t.Fatal(err)
		}
		runs = append(runs, run)
	}
	tb := &table{Hand: New(setup), t: t, board: runs[len(runs)-1]}
	for i := range setup.Entries {
		tb.must(tb.DealHole(i, runs[i]...))
	}
	return tb
}

func (tb *table) must(err error) {
	tb.t.Helper()
	if err != nil {
		tb.t.Fatal(err)
	}
}

// play takes steps in turn: f folds, c checks or calls, a number raises to it,
// and / deals a street.
func (tb *table) play(steps string) *table {
	tb.t.Helper()
	for step := range strings.FieldsSeq(steps) {
		switch total, _ := strconv.Atoi(step); {
		case step == "/":
			tb.must(tb.DealBoard(tb.board[len(tb.Board):(tb.Street + 1).BoardSize()]...))
		case tb.Actor == Nobody:
			tb.t.Fatalf("nobody is to act at %q in %q", step, steps)
		case step == "f":
			tb.Fold()
		case step == "c":
			tb.Call()
		default:
			tb.must(tb.Raise(Chips(total)))
		}
	}
	return tb
}

func (tb *table) wantStacks(want ...Chips) {
	tb.t.Helper()
	if !tb.Over() {
		tb.t.Fatalf("the hand is not over: position %d is to act on the %v", tb.Actor, tb.Street.Text())
	}
	pots, err := tb.Award()
	tb.must(err)
	if got := tb.Stacks(pots, 1); !slices.Equal(got, want) {
		tb.t.Errorf("stacks %v, want %v; pots %+v", got, want, pots)
	}
}
