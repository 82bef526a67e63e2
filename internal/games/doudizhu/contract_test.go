package doudizhu

import (
	"testing"

	"github.com/fairtable/fairtable/game/gametest"
)

func TestContract(t *testing.T) {
	gametest.Run(t, Game, gametest.Case{Matches: 8}, gametest.Case{Options: map[string]string{"landlord": "first"}})
}
