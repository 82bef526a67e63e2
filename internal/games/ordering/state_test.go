package ordering

import (
	"slices"
	"strings"
	"testing"

	"github.com/fairtable/fairtable/game"
)

const (
	resign     = string(game.Resignation)
	dearerMeal = "meal(pork-egg fries-s milk) c2; A: pork-egg fries-s milk"
	noDrink    = "pork-egg fries-s; A: pork-egg fries-s"
)

// The optimal plate has 645 kcal and 33 g of fat, so its balance earns 4.60.
func TestScores(t *testing.T) {
	claimed := "meal(pork-egg fries-s zero-cola) c2 = 27.1; A: pork-egg fries-s zero-cola = 645; total 27.1"
	for written, want := range map[string]int{
		lunchMove:                   2000 + 4500 + 1460 + 1000,
		lunchTyped + "; total 27.1": 8960 + 333,
		claimed:                     8960 + 1000,
		claimed + "; optimal":       8960 + 1000,
		lunchTyped + "; total 27":   8960 / 2,
		lunchTyped + " = 644":       8960 / 2,
		dearerMeal:                  2000 + 3856 + 1459 + 1000, // 40 × (27.1 ÷ 27.6)²
		dearerMeal + "; optimal":    8315 / 2,
		"impossible":                0,
		resign:                      0,
		`{"action":"plan","orders":[],"plates":[]}`: 0,
	} {
		s := lunch(t, 2)
		play(t, s, 0, written)
		play(t, s, 1, "impossible")
		if got := s.Result().Scores[0]; got != want {
			t.Errorf("%s scores %d, want %d", written, got, want)
		}
	}
}

func TestBrokenRulesAreAcceptedAndScoreNothing(t *testing.T) {
	for want, change := range map[string][2]string{
		"over-budget":      {`"c2"`, `""`},
		"unknown-coupon":   {`"c2"`, `"c9"`},
		"unknown-offer":    {`"meal"`, `"pizza"`},
		"invalid-qty":      {`"qty":1`, `"qty":0`},
		"invalid-choice":   {`["fries-s"]`, `["mcflurry"]`},
		"wrong-rounds":     {`["fries-s"],`, ``},
		"unknown-diner":    {`"A"`, `"Z"`},
		"not-bought":       {`"fries-s","zero-cola"`, `"fries-s","milk"`},
		"nutrient-too-low": {`"fries-s","zero-cola"`, `"zero-cola"`},
	} {
		s := lunch(t, 2)
		play(t, s, 0, strings.Replace(lunchMove, change[0], change[1], 1))
		play(t, s, 1, lunchMove)
		if card := s.players[0].card; card.Score != 0 || !strings.Contains(encode(t, card.Violations), `"code":"`+want) {
			t.Errorf("want %s and 0, got %v and %v", want, card.Violations, card.Score)
		}
	}
}

func TestImpossibleTasks(t *testing.T) {
	for seed, why := range map[string]string{"1": "the cheapest plan costs ¥48.00", "5": "no plate keeps the limits of B"} {
		s := dealt(t, seed, 2, "any")
		play(t, s, 0, "无解")
		play(t, s, 1, string(s.Default(1)))
		if text := s.Text(game.Spectator).EN; !slices.Equal(s.Result().Scores, []int{10000, 0}) || !strings.Contains(text, why) {
			t.Errorf("seed %s: %v\n%s", seed, s.Result().Scores, text)
		}
	}
}

func TestWinners(t *testing.T) {
	for _, c := range []struct {
		moves   []string
		winners []game.Seat
		reason  string
	}{
		{[]string{dearerMeal, lunchMove}, []game.Seat{1}, "scored"},
		{[]string{lunchMove, lunchTyped}, nil, "draw"},
		{[]string{noDrink, "impossible"}, nil, "draw"},
		{[]string{lunchMove, dearerMeal, lunchMove, resign, noDrink, "impossible"}, []game.Seat{0, 2}, "scored"},
		{[]string{resign, noDrink}, []game.Seat{1}, "resigned"},
		{[]string{resign, resign}, nil, "resigned"},
	} {
		s := lunch(t, len(c.moves))
		for seat, move := range c.moves {
			play(t, s, game.Seat(seat), move)
		}
		if r := s.Result(); !slices.Equal(r.Winners, c.winners) || r.Reason != c.reason {
			t.Errorf("%q: %+v", c.moves, r)
		}
	}
}

func TestASealedAnswerIsFinalButCanBeGivenUp(t *testing.T) {
	s := lunch(t, 2)
	play(t, s, 0, lunchMove)
	if _, err := game.Play(s, 0, impossibleMove); err == nil {
		t.Error("a second answer is accepted")
	}
	play(t, s, 0, resign)
	if _, err := game.Play(s, 0, game.Resignation); err == nil {
		t.Error("a second resignation is accepted")
	}
	play(t, s, 1, dearerMeal)
	if got := s.Result().Scores; !slices.Equal(got, []int{0, 8315}) {
		t.Errorf("scores: %v", got)
	}
}
