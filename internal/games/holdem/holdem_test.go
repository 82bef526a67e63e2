package holdem

import (
	"maps"
	"testing"

	"github.com/fairtable/fairtable/game"
	"github.com/fairtable/fairtable/game/gametest"
)

type options = map[string]string

func TestContract(t *testing.T) {
	gametest.Run(t, Game,
		gametest.Case{Seats: 2, Matches: 6},
		gametest.Case{Seats: 3},
		gametest.Case{Seats: 6},
		gametest.Case{Seats: 2, Matches: 2, Options: options{"hands": "5"}},
		gametest.Case{Seats: 5, Matches: 2, Options: options{"hands": "3", "ante": "5"}},
		gametest.Case{Seats: 4, Matches: 3, Options: options{"hands": "8", "stacks": "carry"}},
		gametest.Case{Seats: 6, Matches: 2, Options: options{"hands": "6", "stacks": "carry", "chips": "45", "ante": "7"}},
		gametest.Case{Seats: 2, Options: options{"hands": "4", "stacks": "carry", "chips": "3", "small_blind": "1", "big_blind": "1"}},
	)
}

func TestStrongBotWins(t *testing.T) {
	g := Game
	g.Bots = maps.Clone(g.Bots)
	g.Bots["caller"] = func(t game.Turn, _ *game.Rand) game.Move { return t.Legal.Moves[1] }
	g.Bots["shover"] = func(game.Turn, *game.Rand) game.Move { return allIn }
	for _, seats := range []int{2, 6} {
		for _, rival := range []string{"random", "caller", "shover"} {
			got := gametest.Measure(t, g, gametest.Case{Seats: seats, Matches: 2400}, "strong", rival)
			t.Logf("%d seats, against %s: %v", seats, rival, got)
			if got.Low <= 0 {
				t.Errorf("%d seats: strong does not clearly beat %s: %v", seats, rival, got)
			}
		}
	}
}
