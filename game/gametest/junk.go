package gametest

import (
	"encoding/json"
	"fmt"
	"maps"
	"slices"

	"github.com/fairtable/fairtable/game"
	"github.com/fairtable/fairtable/lang"
)

// senseless are objects that no game may take for a move.
var senseless = []game.Move{`{}`, `{"action":""}`, `{"action":"no such verb","amount":1}`, `{"action":null}`}

// oddValues stand in for each field of a good move in turn.
var oddValues = []string{
	`null`, `true`, `-1`, `0`, `1.5`, `1e99`, `2147483647`, `-9223372036854775808`, `""`, `"NaN"`, `"\u0000好"`,
	`[]`, `[null]`, `[-1,1e9]`, `["",""]`, `[{}]`, `{}`,
}

var oddTyping = []string{"", " ", "?", "-1", "0", "z99", "99999999999999999999", "好", "\x00\xff", "a b c d e f", "1,", ",", "%s"}

// suspects are moves that are likely to be illegal after n moves, though some
// may not be: nonsense, the next move with a field spoilt, and other moves of
// this match.
func (m *trial) suspects(n int) []game.Move {
	moves := slices.Clone(senseless)
	var fields map[string]json.RawMessage
	if err := m.log[n].move.Decode(&fields); err != nil {
		panic(err)
	}
	for _, key := range slices.Sorted(maps.Keys(fields)) {
		spoilt := maps.Clone(fields)
		for _, value := range oddValues {
			spoilt[key] = json.RawMessage(value)
			if key != "action" {
				moves = append(moves, game.NewMove(spoilt))
			}
		}
		delete(spoilt, key)
		moves = append(moves, game.NewMove(spoilt))
	}
	for _, i := range sample(m.rand, len(m.log), 12) {
		moves = append(moves, m.log[i].move)
	}
	return slices.DeleteFunc(moves, func(move game.Move) bool { return move == game.Resignation })
}

func (m *trial) checkJunk(n int) error {
	s, seat := m.at(n), m.log[n].seat
	before := m.everything(s)
	for _, typed := range oddTyping {
		if _, err := s.Parse(seat, typed); err != nil {
			if err := translated(fmt.Sprintf("the error for typing %q", typed), lang.Of(err)); err != nil {
				return err
			}
		}
	}
	if err := same(before, m.everything(s), "Parse changed the match"); err != nil {
		return err
	}
	var refused []game.Move
	for _, move := range m.suspects(n) {
		_, err := s.Apply(seat, move)
		switch {
		case err == nil && slices.Contains(senseless, move):
			return fmt.Errorf("%s is accepted", move)
		case err == nil:
			s = m.at(n)
		default:
			refused = append(refused, move)
			if err := translated("the error for "+string(move), lang.Of(err)); err != nil {
				return err
			}
		}
	}
	return m.checkRefusalsChangeNothing(n, refused)
}

// checkRefusalsChangeNothing also plays on to the end, where a change that no
// view shows at once, such as a card drawn, comes to light.
func (m *trial) checkRefusalsChangeNothing(n int, refused []game.Move) error {
	s, clean := m.at(n), m.at(n)
	for _, move := range refused {
		if _, err := s.Apply(m.log[n].seat, move); err == nil {
			return fmt.Errorf("an illegal move changed the match: %s is refused and then accepted", move)
		}
	}
	if err := same(m.everything(clean), m.everything(s), "an illegal move changed the match"); err != nil {
		return err
	}
	for _, logged := range m.log[n:] {
		if _, err := game.Play(s, logged.seat, logged.move); err != nil {
			return fmt.Errorf("an illegal move changed the match: later, %s is refused: %w", logged.move, err)
		}
	}
	return same(m.everything(m.at(len(m.log))), m.everything(s), "an illegal move changed the match's end")
}
