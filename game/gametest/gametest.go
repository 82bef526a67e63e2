// Package gametest holds a game to the contract of package game.
package gametest

import (
	"cmp"
	"fmt"
	"runtime/debug"
	"slices"
	"testing"

	"github.com/fairtable/fairtable/game"
)

// A Case is one way to set a game up.
type Case struct {
	Seats   int               // 0 is the game's default
	Options map[string]string // those left out keep their defaults
	Matches int               // how many to play; 0 is 4 in Run and 200 in Measure
}

// Run plays seeded matches between random bots, and fails the test unless:
//
//   - the descriptor is complete, and every text is in both languages;
//   - play ends with a result, and so do timeouts alone and resignations alone;
//   - a log replays exactly, whoever sits, and whatever else its moves carry;
//   - listed moves, the ends of ranges, defaults and the bots' moves are legal;
//   - an illegal or senseless move changes nothing, and nothing panics;
//   - no view, text, list of moves or error depends on what is hidden from its seat;
//   - the history does not tell one sealed move from another.
//
// With no cases it tries the default options with the fewest, the default and
// the most seats. Costly checks run at a sample of each match's positions.
func Run(t testing.TB, g game.Game, cases ...Case) {
	t.Helper()
	if err := checkDescriptor(g); err != nil {
		t.Fatalf("%s: %v", g.ID, err)
	}
	if len(cases) == 0 {
		for _, seats := range slices.Compact([]int{g.Seats.Min, g.Seats.Default, g.Seats.Max}) {
			cases = append(cases, Case{Seats: seats})
		}
	}
	for _, c := range cases {
		if err := checkCase(g, c); err != nil {
			t.Fatalf("%s, %d seats, options %v: %v", g.ID, c.seats(g), c.Options, err)
		}
	}
}

func (c Case) seats(g game.Game) int { return cmp.Or(c.Seats, g.Seats.Default) }

// setup returns the case's nth match.
func (c Case) setup(g game.Game, n int) (game.Setup, error) {
	return g.Setup(names(usualName, c.seats(g)), c.Options, game.SeedOf("gametest").Derive("match", n))
}

// Stems of players' names, of one length so that columns line up alike.
const usualName, otherName = "Ann_", "Zed_"

func names(stem string, seats int) []string {
	all := make([]string, seats)
	for i := range all {
		all[i] = fmt.Sprint(stem, i)
	}
	return all
}

func checkCase(g game.Game, c Case) error {
	var found secrets
	for n := range cmp.Or(c.Matches, 4) {
		setup, err := c.setup(g, n)
		if err != nil {
			return err
		}
		m := &trial{game: g, setup: setup, rand: setup.Seed.Derive("gametest", 0).Rand(), secrets: &found}
		if err := m.check(); err != nil {
			return fmt.Errorf("match %d: %w", n, err)
		}
	}
	return found.verdict()
}

// A trial is one random match, and the checks made on it.
type trial struct {
	game    game.Game
	setup   game.Setup
	rand    *game.Rand
	log     []step
	secrets *secrets
}

type step struct {
	seat game.Seat
	move game.Move
}

func (m *trial) check() (err error) {
	defer func() {
		if cause := recover(); cause != nil {
			err = fmt.Errorf("panic: %v\n%s", cause, debug.Stack())
		}
	}()
	if err := checkRules(m.game, m.setup); err != nil {
		return err
	}
	if m.log, err = finish(m.at(0), m.rand, m.randomMove); err != nil {
		return fmt.Errorf("random play: %w", err)
	}
	if err := m.checkReplay(); err != nil {
		return err
	}
	for _, probe := range []struct {
		positions int
		check     func(n int) error
	}{
		{1, m.checkEveryListedMove},
		{8, m.checkSomeListedMoves},
		{6, m.checkJunk},
		{4, m.checkBots},
		{4, m.checkTimeouts},
		{4, m.checkResignations},
		{32, m.checkHiddenViews},
		{8, m.checkHiddenErrors},
		{8, m.checkHiddenMove},
	} {
		for _, n := range sample(m.rand, len(m.log), probe.positions) {
			if err := probe.check(n); err != nil {
				return fmt.Errorf("after %d moves: %w", n, err)
			}
		}
	}
	return m.checkHiddenViews(len(m.log))
}

// at returns a fresh state after the first n moves of the log.
func (m *trial) at(n int) game.State {
	s := m.game.Start(m.setup)
	for _, logged := range m.log[:n] {
		if _, err := game.Play(s, logged.seat, logged.move); err != nil {
			panic(fmt.Sprintf("the log does not replay: %s: %v", logged.move, err))
		}
	}
	return s
}

// A chooser picks the move of a seat to act.
type chooser func(game.State, game.Seat) game.Move

func (m *trial) randomMove(s game.State, seat game.Seat) game.Move {
	return m.game.Bots["random"](game.TurnOf(s, seat, m.setup.Options), m.rand)
}

// longest is the number of moves after which a match is taken to have no end.
const longest = 50_000

// finish plays s to its end, with simultaneous moves arriving in any order.
func finish(s game.State, r *game.Rand, choose chooser) ([]step, error) {
	var log []step
	for toAct := s.ToAct(); len(toAct) > 0; toAct = s.ToAct() {
		if len(log) == longest {
			return nil, fmt.Errorf("no end after %d moves", longest)
		}
		seat := toAct[r.IntN(len(toAct))]
		move := choose(s, seat)
		made, err := game.Play(s, seat, move)
		if err != nil {
			return nil, fmt.Errorf("move %d, %s by seat %d, is refused: %w", len(log)+1, move, seat, err)
		}
		log = append(log, step{seat, made})
	}
	return log, nil
}

// sample draws at most k of the numbers below n, in rising order.
func sample(r *game.Rand, n, k int) []int {
	all := make([]int, n)
	for i := range all {
		all[i] = i
	}
	game.Shuffle(r, all)
	return slices.Sorted(slices.Values(all[:min(k, n)]))
}
