package gametest

import (
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/fairtable/fairtable/game"
)

// checkReplay plays the log at three tables at once: as it is, with thoughts and
// stray keys added to its moves, and with other players.
func (m *trial) checkReplay() error {
	renamed := m.setup
	renamed.Players = names(otherName, len(renamed.Players))
	plain, noisy, others := m.at(0), m.at(0), m.game.Start(renamed)
	compared := append(sample(m.rand, len(m.log), 12), 0, len(m.log))
	for n := 0; ; n++ {
		var err error
		if slices.Contains(compared, n) {
			err = m.compareTables(plain, noisy, others)
		}
		if err == nil && n < len(m.log) {
			err = replayStep(m.log[n], plain, noisy, others)
		}
		switch {
		case err != nil:
			return fmt.Errorf("after %d moves: %w", n, err)
		case n < len(m.log):
		case len(plain.ToAct()) > 0:
			return errors.New("the log does not replay: the match is not over at its end")
		default:
			return nil
		}
	}
}

func (m *trial) compareTables(plain, noisy, others game.State) error {
	if err := m.checkShape(plain); err != nil {
		return err
	}
	want := m.everything(plain)
	if err := same(want, m.everything(noisy), "the log does not replay, or a move's stray keys are kept"); err != nil {
		return err
	}
	return same(want, strings.ReplaceAll(m.everything(others), otherName, usualName), "the match depends on who sits")
}

func replayStep(logged step, plain, noisy, others game.State) error {
	view, history := plain.View(game.Referee), slices.Clone(plain.History())
	viewed := encode(view)
	withNoise := strings.TrimSuffix(string(logged.move), "}") + `, "thought_process": "a secret", "stray": [1]}`
	for _, table := range []struct {
		state game.State
		move  game.Move
		fault string
	}{
		{plain, logged.move, "the log does not replay"},
		{noisy, game.Move(withNoise), "stray keys are not ignored"},
		{others, logged.move, "the match depends on who sits"},
	} {
		made, err := game.Play(table.state, logged.seat, table.move)
		if err != nil {
			return fmt.Errorf("%s: %s is refused: %w", table.fault, table.move, err)
		}
		if made != logged.move {
			return fmt.Errorf("the canonical form of %s is %s, not %s", table.move, made, logged.move)
		}
	}
	if now := plain.History(); len(now) < len(history) || !slices.Equal(now[:len(history)], history) {
		return errors.New("a move rewrote the history")
	}
	return same(viewed, encode(view), "a move changed a view that was taken before it")
}
