package holdem

import (
	"testing"

	"github.com/fairtable/fairtable/game/gametest"
)

type options = map[string]string

func TestContract(t *testing.T) {
	t.Parallel()
	gametest.Run(t, Game,
		gametest.Case{Seats: 2},
		gametest.Case{Seats: 3, Matches: 2},
		gametest.Case{Seats: 6, Matches: 1},
		gametest.Case{Seats: 2, Matches: 1, Options: options{"hands": "5"}},
		gametest.Case{Seats: 5, Matches: 1, Options: options{"hands": "3", "ante": "5"}},
		gametest.Case{Seats: 4, Matches: 1, Options: options{"hands": "8", "stacks": "carry"}},
		gametest.Case{Seats: 6, Matches: 1, Options: options{"hands": "6", "stacks": "carry", "chips": "45", "ante": "7"}},
		gametest.Case{Seats: 2, Matches: 2, Options: options{"hands": "4", "stacks": "carry", "chips": "3", "small_blind": "1", "big_blind": "1"}},
	)
}
