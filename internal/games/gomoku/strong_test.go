package gomoku

import (
	"flag"
	"maps"
	"slices"
	"strings"
	"testing"

	"github.com/fairtable/fairtable/game"
	"github.com/fairtable/fairtable/game/gametest"
)

var matches = flag.Int("matches", 0, "play this many matches in each test of strength")

func TestStrongBeatsRandom(t *testing.T) {
	for _, r := range []rule{freestyle, exactFive, renju} {
		got := gametest.Measure(t, Game, gametest.Case{Matches: max(*matches, 10), Options: map[string]string{"rule": string(r)}}, "strong", "random")
		if t.Logf("%s: %v", r, got); got.Wins*100 < got.Matches*95 {
			t.Errorf("%s: under 95%%", r)
		}
	}
}

// Random play is too weak to show that the search helps. The greedy bot has the
// same feel for a point, takes every five and blocks every four and three.
func TestStrongBeatsGreedy(t *testing.T) {
	g := Game
	g.Bots = maps.Clone(g.Bots)
	g.Bots["greedy"] = func(t game.Turn, _ *game.Rand) game.Move {
		e, c := newEngine(t.View.(view).board()), colourOf(t.Seat)
		choices := slices.Concat(e.fives(c), e.fives(c.other()))
		switch {
		case len(choices) > 0:
		case e.threatens(c):
			choices = e.extensions(c, 3, 2)
		case e.threatens(c.other()):
			choices = e.extensions(c.other(), 3, 2)
		default:
			choices = e.openPoints()
		}
		return placements()[e.best(choices, c, 1)[0]]
	}
	got := gametest.Measure(t, g, gametest.Case{Matches: max(*matches, 4), Options: map[string]string{"opening": "3"}}, "strong", "greedy")
	if t.Log(got); got.Mean <= 0 {
		t.Error("strong is no better than greedy")
	}
}

func TestStrongTactics(t *testing.T) {
	for _, c := range []struct {
		name           string
		rule           rule
		seat           game.Seat
		blacks, whites string
		want           string
	}{
		{"wins before it blocks", freestyle, 0, "a1 b1 c1 d1", "f8 g8 h8 i8", "e1"},
		{"blocks a four", freestyle, 0, "e8 c3 d3 e3", "f8 g8 h8 i8", "j8"},
		{"blocks a three", freestyle, 0, "a1 o1 a15", "g8 h8 i8", "f8 j8"},
		{"makes four and three", freestyle, 0, "e8 f8 g8 h6 h7", "d8 b2 c2 d2", "h8"},
		{"does not take six for a win", exactFive, 0, "a1 b1 d1 e1 f1 e8", "f8 g8 h8 i8", "j8"},
		{"makes Black block at a forbidden point", renju, 1, "g8 i8 h7 h9 c3", "d4 e5 f6", "g7"},
	} {
		s := given(t, c.rule, c.blacks, c.whites)
		s.turn = colourOf(c.seat)
		got, err := readMove(strong(game.TurnOf(s, c.seat, nil), game.Seed{}.Rand()))
		if err != nil || !slices.Contains(strings.Fields(c.want), got.String()) {
			t.Errorf("%s: plays %s (%v), want %s", c.name, got, err, c.want)
		}
	}
}

// BenchmarkStrong reports the time a move, in games of the bot against itself.
func BenchmarkStrong(b *testing.B) {
	r := game.Seed{}.Rand()
	var s game.State
	for b.Loop() {
		if s == nil || len(s.ToAct()) == 0 {
			s = start(game.Setup{Players: []string{"a", "b"}, Options: game.Options{"rule": "freestyle", "opening": "3"}, Seed: r.Seed()})
		}
		seat := s.ToAct()[0]
		if _, err := game.Play(s, seat, strong(game.TurnOf(s, seat, nil), r)); err != nil {
			b.Fatal(err)
		}
	}
}
