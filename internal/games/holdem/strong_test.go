package holdem

import (
	"maps"
	"testing"

	"github.com/fairtable/fairtable/game"
	"github.com/fairtable/fairtable/game/gametest"
	"github.com/fairtable/fairtable/internal/games/holdem/cards"
)

func caller(t game.Turn, _ *game.Rand) game.Move { return t.Legal.Moves[1] }

func shover(game.Turn, *game.Rand) game.Move { return allIn }

func TestStrongBotWins(t *testing.T) {
	t.Parallel()
	g := Game
	g.Bots = maps.Clone(g.Bots)
	g.Bots["caller"], g.Bots["shover"] = caller, shover
	for _, c := range []struct {
		rival        string
		seats, hands int
	}{
		{"random", 2, 600}, {"caller", 2, 200}, {"shover", 2, 1200},
		{"random", 6, 1200}, {"caller", 6, 300}, {"shover", 6, 900},
	} {
		got := gametest.Measure(t, g, gametest.Case{Seats: c.seats, Matches: c.hands}, "strong", c.rival)
		t.Logf("%d seats, against %s: %v", c.seats, c.rival, got)
		if got.Low <= 0 {
			t.Errorf("%d seats: strong does not clearly beat %s", c.seats, c.rival)
		}
	}
}

func TestEquity(t *testing.T) {
	set := func(text string) cards.Set {
		list, err := cards.Parse(text)
		if err != nil {
			t.Fatal(err)
		}
		return cards.Of(list...)
	}
	anyTwo := read{1, 1}
	for _, c := range []struct {
		hole, board string
		opponents   []read
		low, high   int
	}{
		// Against any two cards, aces win about 85% and 3-2 unsuited about 32%.
		{"AsAd", "", []read{anyTwo}, 790, 910},
		{"3s2d", "", []read{anyTwo}, 240, 400},
		{"AsKs", "QsJsTs", []read{anyTwo, {12, 4}}, 1000, 1000},
		{"2c3d", "AsKsQsJsTs", []read{anyTwo, anyTwo, anyTwo}, 250, 250},
	} {
		if got := equity(set(c.hole), set(c.board), c.opponents, game.SeedOf("equity").Rand()); got < c.low || got > c.high {
			t.Errorf("%s on %q: %d, want %d to %d", c.hole, c.board, got, c.low, c.high)
		}
	}
}

func BenchmarkStrongBot(b *testing.B) {
	m := play(b, sit(b, 3, 1, nil), raiseTo(60), call, call, check, raiseTo(80))
	turn, r := game.TurnOf(m, m.ToAct()[0], nil), m.seed.Rand()
	for b.Loop() {
		strongBot(turn, r)
	}
}
