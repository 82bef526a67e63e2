package cycles_test

import (
	"slices"
	"strings"
	"testing"

	"github.com/fairtable/fairtable/examples/lightcycles/cycles"
	"github.com/fairtable/fairtable/game"
	"github.com/fairtable/fairtable/game/gametest"
)

func TestContract(t *testing.T) { gametest.Run(t, cycles.Game) }

func TestStrongBeatsRandom(t *testing.T) {
	if got := gametest.Measure(t, cycles.Game, gametest.Case{}, "strong", "random"); got.Low <= 0 {
		t.Error(got)
	}
}

func TestRaces(t *testing.T) {
	for name, c := range map[string]struct {
		keys   []string // by seat, a key for each tick; x resigns
		scores []int
	}{
		"the edge is deadly":           {[]string{"dd", "ss"}, []int{1, -1}},
		"so is a rider's own wall":     {[]string{"dwas", "aaaa"}, []int{-1, 1}},
		"two who enter one cell tie":   {[]string{"ddddd", "wwwww"}, []int{0, 0}},
		"the rest ride on without one": {[]string{"ddd", "ass", "x"}, []int{2, 0, -2}},
	} {
		setup, err := cycles.Game.Setup([]string{"ann", "bob", "cy"}[:len(c.keys)], map[string]string{"size": "8"}, game.Seed{})
		if err != nil {
			t.Fatal(err)
		}
		s := cycles.Game.Start(setup)
		for len(s.ToAct()) > 0 {
			seat := s.ToAct()[0]
			key := c.keys[seat][:1]
			c.keys[seat] = strings.TrimPrefix(c.keys[seat], key)
			move, _ := s.Parse(seat, key)
			if key == "x" {
				move = game.Resignation
			}
			if _, err := game.Play(s, seat, move); err != nil {
				t.Fatalf("%s: %v", name, err)
			}
		}
		if got := s.Result().Scores; !slices.Equal(got, c.scores) || strings.Join(c.keys, "") != "" {
			t.Errorf("%s: scores %v, want %v; keys left: %q", name, got, c.scores, c.keys)
		}
	}
}
