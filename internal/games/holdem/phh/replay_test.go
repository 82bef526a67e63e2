package phh

import (
	"cmp"
	"fmt"
	"strings"
	"testing"
)

// A sample is a hand to write out. Its lists are given without brackets, and
// its actions with semicolons between them.
type sample struct{ stacks, blinds, antes, minBet, actions, more string }

const (
	// p1 holds the best hand on the board of checkedDown, and p2 the next.
	dealt       = "d dh p1 AsAd; d dh p2 KsKd; d dh p3 QsQd; "
	runOut      = "d db 2c3c4h; d db 7h; d db 8h"
	checkedDown = "d db 2c3c4h; p1 cc; p2 cc; d db 7h; p1 cc; p2 cc; d db 8h; p1 cc; p2 cc"
	showdown    = "p3 f; p1 cc; p2 cc; " + checkedDown
	// Everybody plays the board.
	tie = "d db AhKhQh; d db Jh; d db Th"
)

func (s sample) text() string {
	stacks := cmp.Or(s.stacks, "100, 100, 100")
	zeros := strings.Repeat(", 0", max(strings.Count(stacks, ",")-1, 0))
	return fmt.Sprintf("variant = 'NT'\nantes = [%s]\nblinds_or_straddles = [%s]\nmin_bet = %s\nstarting_stacks = [%s]\nactions = ['%s']\n%s\n",
		cmp.Or(s.antes, "0, 0"+zeros), cmp.Or(s.blinds, "1, 2"+zeros), cmp.Or(s.minBet, "2"), stacks,
		strings.ReplaceAll(s.actions, "; ", "', '"), s.more)
}

func (s sample) replay(t *testing.T) Outcome {
	t.Helper()
	return parseAll(t, []byte(s.text()))[0].Replay()
}

func unseen(players int) (actions string) {
	for i := range players {
		actions += fmt.Sprintf("d dh p%d ????; ", i+1)
	}
	return actions
}

var played = map[string]struct {
	sample
	want string
}{
	"cards speak":               {sample{actions: dealt + showdown}, "[102, 98, 100]"},
	"the best hand is mucked":   {sample{actions: dealt + showdown + "; p2 sm KdKs; p1 sm"}, "[98, 102, 100]"},
	"a dash shows":              {sample{actions: dealt + showdown + "; p1 sm -; p2 sm -"}, "[102, 98, 100]"},
	"unknown cards are shown":   {sample{actions: unseen(3) + showdown + "; p1 sm 9s9d; p2 sm 7s7d"}, "[98, 102, 100]"},
	"unknown cards are mucked":  {sample{actions: unseen(3) + showdown + "; p1 sm; p2 sm ????"}, "[98, 102, 100]"},
	"unknown cards are kept":    {sample{actions: unseen(3) + showdown + "; p1 sm ????; p2 sm 9s5d"}, "[98, 102, 100]"},
	"a winner by folds shows":   {sample{actions: unseen(3) + "p3 cbr 6; p1 f; p2 f; p3 sm 7s2d"}, "[99, 98, 103]"},
	"shown before the board":    {sample{actions: dealt + "p3 cbr 100; p1 f; p2 cc; p3 sm QsQd; p2 sm KsKd; " + runOut}, "[99, 201, 0]"},
	"comments, space and case":  {sample{actions: dealt + "# a pause; ;   P3  F # at once; p1 f#too"}, "[99, 101, 100]"},
	"cards one at a time":       {sample{stacks: "9, 9", actions: "d dh p1 As; d dh p2 Ks; d dh p1 Ad; d dh p2 Kd; p2 cbr 9; p1 cc; d db 2c; d db 3c4h; d db 7h; d db 8h"}, "[18, 0]"},
	"heads-up lists reverse":    {sample{stacks: "100, 100", antes: "0, 5", actions: unseen(2) + "p2 cbr 6; p1 f"}, "[93, 107]"},
	"nine players":              {sample{stacks: "9, 9, 9, 9, 9, 9, 9, 9, 9", actions: unseen(9) + "p3 f; p4 f; p5 f; p6 f; p7 f; p8 f; p9 cbr 4; p1 f; p2 f"}, "[8, 7, 9, 9, 9, 9, 9, 9, 12]"},
	"a straddle":                {sample{blinds: "1, 2, 4", actions: dealt + "p1 f; p2 f"}, "[99, 98, 103]"},
	"a post":                    {sample{blinds: "1, 2, -2", actions: dealt + "p3 cc; p1 f; p2 cbr 8; p3 f"}, "[99, 103, 98]"},
	"no small blind":            {sample{blinds: "2, 0, 0", actions: dealt + "p2 f; p3 cbr 4; p1 f"}, "[98, 100, 102]"},
	"antes alone":               {sample{blinds: "0, 0, 0", antes: "1, 1, 1", actions: dealt + "p1 cc; p2 cbr 2; p3 f; p1 f"}, "[99, 102, 99]"},
	"a short ante, untrimmed":   {sample{stacks: "2, 100, 100", antes: "5, 5, 5", actions: dealt + "p3 f; " + runOut}, "[12, 95, 95]"},
	"a short ante, trimmed":     {sample{stacks: "2, 100, 100", antes: "5, 5, 5", more: "ante_trimming_status = true", actions: dealt + "p3 f; " + runOut}, "[6, 101, 95]"},
	"a check with nobody left":  {sample{stacks: "2, 100, 100", actions: dealt + "p3 f; p1 cc; p2 cc; " + runOut}, "[4, 98, 100]"},
	"decimals add up exactly":   {sample{stacks: "0.3, 1.1, 2.05", blinds: "0.1, 0.2, 0", minBet: "0.2", actions: dealt + "p3 cbr 0.45; p1 cc; p2 f; " + runOut}, "[0.8, 0.9, 1.75]"},
	"an odd cent":               {sample{stacks: "1, 1, 1", blinds: "0.05, 0.1, 0", minBet: "0.1", actions: dealt + "p3 cbr 1; p1 f; p2 cc; " + tie}, "[0.95, 1.03, 1.02]"},
	"unknown stacks":            {sample{stacks: "inf, 1_000, inf", more: "finishing_stacks = [inf, 998, inf]", actions: dealt + "p3 cbr 5000; p1 f; p2 f"}, "[inf, 998, inf]"},
	"unknown board, no showing": {sample{actions: unseen(3) + "p3 f; p1 cc; p2 cc; d db ??????; p1 cbr 2; p2 f"}, "[102, 98, 100]"},
}

func TestReplay(t *testing.T) {
	for name, c := range played {
		if got := c.replay(t); got.Err != nil || Join(got.Stacks) != c.want {
			t.Errorf("%s: %v, %v; want %s", name, got.Stacks, got.Err, c.want)
		}
	}
}

func TestInvalidHands(t *testing.T) {
	for _, c := range []struct{ actions, want string }{
		{dealt + "p1 f", `hand 1, action 4 "p1 f": p1 acts out of turn: p3 is to act`},
		{dealt + "p3 cbr 3", `action 4 "p3 cbr 3": 3 is too little: the least total to bet or raise to is 4; legal: fold, call 2, or raise to 4..100`},
		{dealt + "p3 cbr 100.5", "100.5 is too much"},
		{dealt + "p3 cbr NaN", "is not an amount"},
		{dealt + "p3 cbr inf", "only a stack can be inf"},
		{dealt + "p3 cbr -4", "too little"},
		{dealt + "p3 cbr", "no hold'em action"},
		{dealt + "p3 sd", "no hold'em action"},
		{dealt + "p4 f", `there is no player "p4"`},
		{dealt + "p3 f; p1 f; p2 cc", `action 6 "p2 cc": p2 acts out of turn: the betting is over`},
		{dealt + "p3 f; p1 f; d db 2c3c4h", "no board card is due"},
		{dealt + "p3 f; p1 cc; d db 2c3c4h", "no board card is due: p2 is to act"},
		{dealt + "p3 f; p1 cc; p2 cc; p1 cc", "the flop is to be dealt"},
		{dealt + "p3 f; p1 cc; p2 cc; d db 2c3c4h5h", "due is 3, not 4"},
		{dealt + "p3 f; p1 cc; p2 cc; d db 2c3cQs", `action 7 "d db 2c3cQs": the card Qs is dealt twice`},
		{dealt + "p3 f; p1 cc; p2 cc; d db 2c3c3c", "3c is dealt twice"},
		{dealt + "p3 f; p1 cc; p2 cc; d db 2c3c1x", "is not a run of cards"},
		{dealt + "p3 sm QsQd", "before the betting is over"},
		{dealt + "d dh p1 2c", "two hole cards, not 3"},
		{dealt + showdown + "; d db 9h", "no board card is due"},
		{dealt + showdown + "; p2 cc", "the betting is over"},
		{dealt + showdown + "; p2 sm 8s8d", "shows 8s8d but was dealt KsKd"},
		{dealt + showdown + "; p2 sm KsKs", "shows KsKs"},
		{dealt + showdown + "; p2 sm; p2 sm KsKd", "already mucked"},
		{"d dh p1 AsAd; d dh p2 AsKd", `action 2 "d dh p2 AsKd": the card As is dealt twice`},
		{"d dh p1 AsAd; p3 f", "not all hole cards have been dealt"},
		{unseen(3) + showdown + "; p1 sm 8h8d", "8h is dealt twice"},
		{unseen(3) + showdown + "; p1 sm AsAd", "p2 has unknown cards"},
		{dealt + strings.Replace(showdown, "8h", "??", 1), "a board card is unknown"},
		{dealt + "p3 f", `after the last action, 4 "p3 f": the hand is unfinished: p1 is to act`},
		{dealt + "p3 cbr 100; p1 cc; p2 f; d db 2c3c4h", "unfinished: the turn is to be dealt"},
	} {
		got := sample{actions: c.actions}.replay(t)
		if got.Err == nil || !strings.Contains(got.Err.Error(), c.want) || got.Stacks != nil {
			t.Errorf("%s:\n\tgives %v, %v; want %q", c.actions, got.Stacks, got.Err, c.want)
		}
	}
}

func TestRecordedStacks(t *testing.T) {
	single := sample{actions: dealt + showdown}
	even := sample{actions: dealt + "p3 f; p1 cbr 100; p2 cc; " + tie}
	odd := sample{actions: dealt + "p3 cbr 100; p1 f; p2 cc; " + tie}
	threeWay := sample{stacks: "9, 9, 9, 9", actions: dealt + "d dh p4 JsJd; p3 cbr 9; p4 cc; p1 cc; p2 f; " + tie}
	const same, custom, refused = "same", "custom", "refused"
	for _, c := range []struct {
		hand           sample
		recorded, want string
	}{
		{single, "102, 98.0, 100", same},
		{single, "101, 99, 100", refused},
		{single, "101.5, 98.5, 100", refused},
		{single, "102.000001, 97.999999, 100", refused},
		{single, "101, 98, 100", refused},
		{single, "102, 98", refused},
		{single, "inf, 98, 100", refused},
		{even, "101, 99, 100", refused},
		{even, "100.5, 99.5, 100", refused},
		{odd, "99, 101, 100", same},
		{odd, "99, 100.5, 100.5", custom},
		{odd, "99, 100, 101", refused},
		{odd, "100, 100, 100", refused},
		{odd, "98.5, 101, 100.5", refused},
		{threeWay, "10, 7, 10, 9", same},
		{threeWay, "11, 7, 9, 9", custom},
		{threeWay, "9.67, 7, 9.67, 9.66", custom},
		{threeWay, "9.666666666666666, 7, 9.666666666666666, 9.666666666666666", custom},
		{threeWay, "9, 7, 10, 10", refused},
	} {
		computed := Join(c.hand.replay(t).Stacks)
		c.hand.more = "finishing_stacks = [" + c.recorded + "]"
		outcome, got := c.hand.replay(t), same
		if outcome.Err != nil {
			got = refused
		} else if outcome.Custom.EN != "" {
			got = custom
		}
		if got != c.want || Join(outcome.Stacks) != computed {
			t.Errorf("[%s] for %s is %s with %v, want %s", c.recorded, computed, got, outcome.Stacks, c.want)
		}
	}
}
