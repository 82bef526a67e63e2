package gametest

import (
	"errors"
	"fmt"
	"maps"
	"slices"

	"github.com/fairtable/fairtable/game"
)

// checkEveryListedMove stops short only of lists that would take minutes.
func (m *trial) checkEveryListedMove(n int) error { return m.checkListedMoves(n, 512) }

func (m *trial) checkSomeListedMoves(n int) error { return m.checkListedMoves(n, 6) }

func (m *trial) checkListedMoves(n, most int) error {
	s := m.at(n)
	for _, seat := range s.ToAct() {
		legal := s.Legal(seat)
		for _, i := range sample(m.rand, len(legal.Moves), most) {
			if err := m.wantCanonical(n, seat, legal.Moves[i]); err != nil {
				return fmt.Errorf("a listed move: %w", err)
			}
		}
		for _, span := range legal.Ranges {
			for _, move := range []game.Move{span.At(span.Min), span.At((span.Min + span.Max) / 2), span.At(span.Max)} {
				if _, err := game.Play(m.at(n), seat, move); err != nil {
					return fmt.Errorf("%s is in a range, and is refused: %w", move, err)
				}
			}
		}
	}
	return nil
}

func (m *trial) wantCanonical(n int, seat game.Seat, move game.Move) error {
	made, err := game.Play(m.at(n), seat, move)
	if err != nil {
		return fmt.Errorf("%s is refused: %w", move, err)
	}
	if made != move {
		return fmt.Errorf("%s is not canonical: it is logged as %s", move, made)
	}
	return nil
}

func (m *trial) checkBots(n int) error {
	s, seat, seed := m.at(n), m.log[n].seat, m.rand.Seed()
	before := m.everything(s)
	for _, name := range slices.Sorted(maps.Keys(m.game.Bots)) {
		ask := func(s game.State) game.Move {
			return m.game.Bots[name](game.TurnOf(s, seat, m.setup.Options), seed.Rand())
		}
		move, twin := ask(s), m.at(n)
		if hiding, ok := twin.(game.Redealer); ok {
			twin = hiding.Redeal(seat, m.rand)
		}
		if again := ask(twin); again != move {
			return fmt.Errorf("bot %s plays %s and then %s: it depends on more than its seat sees", name, move, again)
		}
		if _, err := game.Play(m.at(n), seat, move); err != nil {
			return fmt.Errorf("bot %s plays %s, which is refused: %w", name, move, err)
		}
	}
	return same(before, m.everything(s), "a bot changed the match through its view")
}

func (m *trial) checkTimeouts(n int) error {
	s, seat := m.at(n), m.log[n].seat
	if err := m.wantCanonical(n, seat, s.Default(seat)); err != nil {
		return fmt.Errorf("the default move: %w", err)
	}
	if _, err := finish(s, m.rand, game.State.Default); err != nil {
		return fmt.Errorf("timeouts alone: %w", err)
	}
	return m.checkShape(s)
}

func (m *trial) checkResignations(n int) error {
	s, seat := m.at(n), game.Seat(m.rand.IntN(len(m.setup.Players)))
	before := m.everything(s)
	if _, err := game.Play(s, seat, game.Resignation); err != nil {
		if slices.Contains(s.ToAct(), seat) {
			return fmt.Errorf("seat %d is to act, and may not resign: %w", seat, err)
		}
		return same(before, m.everything(s), "a refused resignation changed the match")
	}
	returned := false
	_, err := finish(s, m.rand, func(s game.State, next game.Seat) game.Move {
		returned = returned || next == seat
		return m.randomMove(s, next)
	})
	switch {
	case err != nil:
		return fmt.Errorf("after seat %d resigned: %w", seat, err)
	case returned:
		return fmt.Errorf("seat %d resigned, and is to act again", seat)
	}
	deserted := m.at(n)
	if _, err := finish(deserted, m.rand, func(game.State, game.Seat) game.Move { return game.Resignation }); err != nil {
		return fmt.Errorf("resignations alone: %w", err)
	}
	return errors.Join(m.checkShape(s), m.checkShape(deserted))
}
