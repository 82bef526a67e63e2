package doudizhu

import (
	"testing"

	"github.com/fairtable/fairtable/game/gametest"
)

func TestContract(t *testing.T) {
	gametest.Run(t, Game, gametest.Case{}, gametest.Case{Options: firstIsLandlord, Matches: 2})
}
