package gametest

import (
	"encoding/json"
	"fmt"
	"slices"

	"github.com/fairtable/fairtable/game"
)

// redeals is enough to see each secret change at least once.
const redeals = 32

// checkHiddenMove looks for a sealed move in the history, which Redeal only
// copies. If two moves differ only in parts of the match that Redeal treats as
// secret, the history must be the same after either.
func (m *trial) checkHiddenMove(n int) error {
	s, ok := m.at(n + 1).(game.Redealer)
	if !ok {
		return nil
	}
	other, seat := m.at(n), m.log[n].seat
	if _, err := game.Play(other, seat, m.randomMove(other, seat)); err != nil {
		return fmt.Errorf("a random move is refused: %w", err)
	}
	if encode(s.View(game.Spectator)) != encode(other.View(game.Spectator)) {
		return nil
	}
	moved := differences(s, other)
	if len(moved) == 0 {
		return nil
	}
	for range redeals {
		secret := differences(s, s.Redeal(game.Spectator, m.rand))
		if moved = slices.DeleteFunc(moved, func(path string) bool { return slices.Contains(secret, path) }); len(moved) == 0 {
			return same(encode(s.History()), encode(other.History()), "a leak: the history tells a sealed move")
		}
	}
	return nil
}

// differences lists the paths at which the referee's views of a and b differ.
func differences(a, b game.State) []string {
	var trees [2]any
	for i, s := range []game.State{a, b} {
		if err := json.Unmarshal([]byte(encode(s.View(game.Referee))), &trees[i]); err != nil {
			panic(err)
		}
	}
	return differ("", trees[0], trees[1])
}

// differ takes an object or list whole when its keys or length have changed.
func differ(path string, a, b any) (paths []string) {
	if encode(a) == encode(b) {
		return nil
	}
	ours, theirs := members(a), members(b)
	if len(ours) == 0 || len(ours) != len(theirs) {
		return []string{path}
	}
	for key, value := range ours {
		paths = append(paths, differ(path+"/"+key, value, theirs[key])...)
	}
	return paths
}

// members gives a list's items by index and an object's by key, or else nil.
func members(v any) map[string]any {
	list, ok := v.([]any)
	if !ok {
		object, _ := v.(map[string]any)
		return object
	}
	items := map[string]any{}
	for i, item := range list {
		items[fmt.Sprint(i)] = item
	}
	return items
}
