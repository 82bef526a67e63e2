package gametest

import (
	"errors"
	"fmt"

	"github.com/fairtable/fairtable/game"
	"github.com/fairtable/fairtable/lang"
)

// secrets notes whether redealing ever did anything. A Redeal that only copies
// would pass every comparison.
type secrets struct {
	claimed, fromSeat, fromSpectator bool
}

func (s secrets) verdict() error {
	if s.claimed && (!s.fromSeat || !s.fromSpectator) {
		return errors.New("redealing never changed the referee's view, so no leak could be found")
	}
	return nil
}

func (m *trial) checkHiddenViews(n int) error {
	s := m.at(n)
	full := encode(s.View(game.Referee))
	hiding, ok := s.(game.Redealer)
	if !ok {
		return same(full, encode(s.View(game.Spectator)), "the referee sees more than the spectator, so the state must be a Redealer")
	}
	m.secrets.claimed = true
	for _, viewer := range m.viewers()[1:] {
		twin := hiding.Redeal(viewer, m.rand)
		if err := same(sight(s, viewer), sight(twin, viewer), "a leak: what "+who(viewer)+" is shown depends on what is hidden"); err != nil {
			return err
		}
		if encode(twin.View(game.Referee)) != full {
			m.secrets.fromSeat = m.secrets.fromSeat || viewer != game.Spectator
			m.secrets.fromSpectator = m.secrets.fromSpectator || viewer == game.Spectator
		}
	}
	return same(full, encode(s.View(game.Referee)), "Redeal changed the original")
}

// checkHiddenErrors makes the same attempts in two matches that one seat cannot
// tell apart, and wants the same answers.
func (m *trial) checkHiddenErrors(n int) error {
	s, seat := m.at(n), m.log[n].seat
	if _, ok := s.(game.Redealer); !ok {
		return nil
	}
	twin := s.(game.Redealer).Redeal(seat, m.rand)
	for _, typed := range oddTyping {
		if err := same(answer(s.Parse(seat, typed)), answer(twin.Parse(seat, typed)), "a leak: Parse depends on what is hidden"); err != nil {
			return err
		}
	}
	for _, move := range m.suspects(n) {
		made, err := game.Play(s, seat, move)
		fault := fmt.Sprintf("a leak: the answer to %s depends on what is hidden from seat %d", move, seat)
		if err := same(answer(made, err), answer(game.Play(twin, seat, move)), fault); err != nil {
			return err
		}
		if err == nil {
			s = m.at(n)
			twin = s.(game.Redealer).Redeal(seat, m.rand)
		}
	}
	if _, err := finish(twin, m.rand, m.randomMove); err != nil {
		return fmt.Errorf("a redealt match: %w", err)
	}
	return same(m.everything(m.at(n)), m.everything(s), "playing a redealt copy changed the original")
}

func answer(move game.Move, err error) string {
	if err != nil {
		return encode(lang.Of(err))
	}
	return string(move)
}
