package compat_test

import (
	"cmp"
	"crypto/sha256"
	"fmt"
	"io"
	"slices"
	"strconv"
	"testing"

	"github.com/fairtable/fairtable/game"
)

// A sample record shows one match. This pins how many play out, under every version of
// the rules that a game keeps. So a line changes with a rule, and goes with a version
// that is not kept in Game.Earlier: see docs/adding-a-game.md.
func TestTheRulesArePinned(t *testing.T) {
	var l listing
	for _, g := range builtInGames(t) {
		for _, rules := range append([]game.Game{g}, g.Earlier...) {
			sum := sha256.New()
			for n := range cmp.Or(pinnedMatches[rules.ID], 100) {
				playOut(t, sum, rules, game.SeedOf("rules").Derive("match", n).Rand())
			}
			l.add("%s under version %d of its rules plays as %x", rules.ID, rules.Version, sum.Sum(nil))
		}
	}
	pin(t, "rules", l)
}

// pinnedMatches is how many are worth their time. The ordering game solves each deal,
// and its puzzles and scores have tests of their own.
var pinnedMatches = map[string]int{"gomoku": 45, "texas_holdem": 500, "doudizhu": 200, "ordering": 3}

// playOut writes all that a record of a random match depends on, and no wording. It
// asks no bot, since bots may change.
func playOut(t *testing.T, out io.Writer, g game.Game, r *game.Rand) {
	s, resignAt := g.Start(drawSetup(g, r)), r.IntN(1<<(2+r.IntN(10))) // early, late or never
	for n := 0; len(s.ToAct()) > 0; n++ {
		seat := s.ToAct()[0]
		legal := s.Legal(seat)
		moves := slices.Sorted(slices.Values(legal.Moves))
		for _, span := range legal.Ranges {
			moves = append(moves, span.At(span.Min), span.At((span.Min+span.Max)/2), span.At(span.Max))
		}
		move := moves[r.IntN(len(moves))]
		if n == resignAt {
			move = game.Resignation
		}
		for _, listed := range moves {
			_, _ = io.WriteString(out, string(listed)) // a hash takes any write
		}
		fmt.Fprintln(out, s.ToAct(), s.Default(seat))
		made, err := game.Play(s, seat, move)
		check(t, err)
		fmt.Fprintln(out, made)
	}
	result := s.Result()
	fmt.Fprintln(out, result.Scores, result.Winners, result.Teams, result.Roles, result.Reason)
}

// drawSetup keeps numbers small, which makes matches short and stacks run out.
func drawSetup(g game.Game, r *game.Rand) game.Setup {
	const span = 40
	for {
		options := map[string]string{}
		for _, o := range g.Options {
			if len(o.Choices) > 0 {
				options[o.Name] = o.Choices[r.IntN(len(o.Choices))]
			} else if o.Max > o.Min && r.IntN(2) == 0 {
				options[o.Name] = strconv.Itoa(o.Min + r.IntN(min(o.Max-o.Min, span)+1))
			}
		}
		players := make([]string, g.Seats.Min+r.IntN(g.Seats.Max-g.Seats.Min+1))
		for seat := range players {
			players[seat] = strconv.Itoa(seat)
		}
		if setup, err := g.Setup(players, options, r.Seed()); err == nil {
			return setup
		}
	}
}
