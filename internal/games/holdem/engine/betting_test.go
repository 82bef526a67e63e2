package engine

import (
	"math/rand/v2"
	"strings"
	"testing"

	"github.com/fairtable/fairtable/internal/games/holdem/cards"
)

func TestChoices(t *testing.T) {
	straddled, posted := blinds(10, 20, 500, 500, 500, 500), blinds(10, 20, 500, 500, 500, 500)
	straddled.Entries[2].Blind, posted.Entries[3].Post = 40, 20
	for _, c := range []struct {
		name  string
		setup Setup
		steps string
		actor int
		want  Choices
	}{
		{"pokerkit 45: a short all-in does not reopen the betting", blinds(1, 2, 19, 200, 16, 200), "16 c 19 c", 3, Choices{Call: 3}},
		{"pokerkit 45: a player yet to act may raise it", blinds(1, 2, 19, 200, 16, 200), "16 c 19", 1, Choices{17, 33, 200}},
		{"pokerkit 40: a short opponent does not lower the minimum", blinds(10, 20, 1000, 200, 1000), "f 100 180", 0, Choices{80, 260, 1000}},
		{"Bitcoin-Poker-Room 70: all in for less than a raise", blinds(1, 2, 31, 100), "c c / c 22", 0, Choices{22, 29, 29}},
		{"riddlesio 98: an all-in must be answered before the flop", blinds(30, 60, 1880, 2120), "180 1880", 1, Choices{Call: 1700}},
		{"PyPokerEngine 82: heads-up, the button opens", blinds(10, 20, 500, 500), "", 1, Choices{10, 40, 500}},
		{"PyPokerEngine 82: and is last after the flop", blinds(10, 20, 500, 500), "c c /", 0, Choices{0, 20, 480}},
		{"heads-up with equal blinds, the button still opens", blinds(20, 20, 500, 500), "", 1, Choices{0, 40, 500}},
		{"PokerKit: a limper may not raise a short all-in", blinds(10, 20, 500, 500, 500, 25), "c 25 f c", 2, Choices{Call: 5}},
		{"PokerKit: a checker may not raise a short bet", blinds(10, 20, 500, 25, 500), "c c c / c 5 c", 0, Choices{Call: 5}},
		{"a short bet is raised by a full one", blinds(10, 20, 500, 25, 500), "c c c / c 5", 2, Choices{5, 25, 480}},
		{"PokerKit: a short big blind costs the full blind to call", blinds(10, 20, 500, 15, 500), "", 2, Choices{20, 40, 500}},
		{"alone against a short big blind, it need only be matched", blinds(10, 20, 15, 500), "", 1, Choices{Call: 5}},
		{"Nash Arena: the big blind keeps its option", blinds(10, 20, 99, 99, 99, 99, 99, 99), "c c c c c", 1, Choices{0, 40, 99}},
		{"the minimum is the last full raise", blinds(10, 20, 900, 900, 900), "70 200", 1, Choices{180, 330, 900}},
		{"the minimum starts again on each street", blinds(10, 20, 900, 900), "300 c /", 0, Choices{0, 20, 600}},
		{"short all-ins that add up to a raise reopen", blinds(10, 20, 900, 145, 900, 220, 900), "c c c c c / 100 125 c 200 c", 0, Choices{100, 300, 880}},
		{"but not for one who called in between", blinds(10, 20, 900, 145, 900, 220, 900), "c c c c c / 100 125 c 200 c c", 2, Choices{Call: 75}},
		{"nor when they fall a chip short", blinds(10, 20, 900, 145, 900, 219, 900), "c c c c c / 100 125 c 199 c", 0, Choices{Call: 99}},
		{"an all-in of exactly a full raise reopens", blinds(10, 20, 500, 500, 500, 40), "c 40 f c", 2, Choices{20, 60, 500}},
		{"the player after a straddle opens", straddled, "", 3, Choices{40, 60, 500}},
		{"the straddler has the option", straddled, "c c c", 2, Choices{0, 60, 500}},
		{"a post is live and does not move the opening", posted, "f", 3, Choices{0, 40, 500}},
	} {
		t.Run(c.name, func(t *testing.T) {
			tb := sit(t, c.setup, descending).play(c.steps)
			if tb.Actor != c.actor || tb.Choices() != c.want || tb.BoardDue() != 0 {
				t.Fatalf("position %d may %+v, want position %d and %+v", tb.Actor, tb.Choices(), c.actor, c.want)
			}
			if tb.Raise(c.want.MinRaise-1) == nil || tb.Raise(max(c.want.MaxRaise, tb.Bet)+1) == nil {
				t.Fatal("a raise outside the range is accepted")
			}
			if err := tb.Raise(max(c.want.MinRaise, tb.Bet+1)); (err == nil) != (c.want.MinRaise > 0) {
				t.Errorf("the least raise gives %v", err)
			}
		})
	}
}

func TestRefusedRaisesSayWhy(t *testing.T) {
	for _, c := range []struct {
		setup Setup
		steps string
		total Chips
		want  string
	}{
		{blinds(10, 20, 500, 500), "", 21, "the least total to bet or raise to is 40"},
		{blinds(10, 20, 500, 500), "", 501, "all in is a total of 500"},
		{blinds(10, 20, 100, 500), "200", 400, "a call takes all the remaining chips"},
		{blinds(10, 20, 500, 100), "100", 400, "no opponent has the chips"},
		{blinds(10, 20, 500, 500, 500, 25), "c 25 f c", 100, "less than a full raise (20) does not reopen"},
	} {
		if err := sit(t, c.setup, descending).play(c.steps).Raise(c.total); err == nil || !strings.Contains(err.Error(), c.want) {
			t.Errorf("after %q, a raise to %d gives %v, want %q", c.steps, c.total, err, c.want)
		}
	}
}

// TestRandomHands checks what must hold of any hand, on stacks short enough to
// be all in for an ante or a blind.
func TestRandomHands(t *testing.T) {
	r := rand.New(rand.NewPCG(3, 4))
	for range 4000 {
		stacks := make([]Chips, 2+r.IntN(8))
		for i := range stacks {
			stacks[i] = Chips(1 + r.IntN(4<<r.IntN(6)))
		}
		setup, ante := blinds(2, 5, stacks...), Chips(r.IntN(3))
		for i := range setup.Entries {
			setup.Entries[i].Ante = ante
		}
		h := playRandomly(t, setup, r)
		pots, err := h.Award()
		if err != nil {
			t.Fatal(err)
		}
		var net Chips
		for i, stack := range h.Stacks(pots, 1) {
			var matched Chips
			for _, other := range stacks {
				matched += min(other, stacks[i])
			}
			if net += stack - stacks[i]; stack < 0 || stack > matched || h.Players[i].Folded && stack > stacks[i] {
				t.Fatalf("position %d of %v ends with %d: %+v", i, stacks, stack, h.Log)
			}
		}
		if net != 0 {
			t.Fatalf("%v: the table gains %d chips: %+v", stacks, net, h.Log)
		}
	}
}

func playRandomly(t *testing.T, setup Setup, r *rand.Rand) *Hand {
	tb, deck := table{Hand: New(setup), t: t}, cards.Deck()
	r.Shuffle(len(deck), func(i, j int) { deck[i], deck[j] = deck[j], deck[i] })
	for i := range setup.Entries {
		tb.must(tb.DealHole(i, deck[5+2*i:][:2]...))
	}
	for !tb.Over() {
		if tb.Actor == Nobody {
			tb.must(tb.DealBoard(deck[len(tb.Board)]))
			continue
		}
		switch c, n := tb.Choices(), r.IntN(5); {
		case n == 0:
			tb.Fold()
		case n == 1 && c.MaxRaise > 0:
			tb.must(tb.Raise(c.MinRaise + Chips(r.IntN(int(c.MaxRaise-c.MinRaise+1)))))
		default:
			tb.Call()
		}
	}
	return tb.Hand
}
