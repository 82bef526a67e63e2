package e2e

import (
	"encoding/json"
	"fmt"
	"maps"

	"github.com/fairtable/fairtable/game"
)

// An Answer is the part of a playing tool's payload that an agent needs.
type Answer struct {
	Status     string
	RoomID     string `json:"room_id"`
	Seat       game.Seat
	MoveNumber int `json:"move_number"`
	Duplicate  bool
	Legal      struct {
		Moves  []json.RawMessage // as game.Move, they would take most of a load test's time
		Ranges []game.Range
	}
}

// An Agent plays random legal moves.
type Agent struct {
	Name   string
	Join   Args // for join_game, less the name
	Moves  int  // its own in a match, after which it resigns
	Random *game.Rand
	// Call is usually a [Client]'s.
	Call func(tool string, arguments Args, payload any) error
	// Moved, if set, hears of each move that the server has acknowledged.
	Moved func(asked Answer, move game.Move, reply Answer)
}

// Play joins a match and plays it to its end.
func (a Agent) Play() error {
	now, err := a.Seated()
	if err != nil {
		return err
	}
	return a.PlayOut(now)
}

// Seated joins until it has a room.
func (a Agent) Seated() (now Answer, err error) {
	join := maps.Clone(a.Join)
	for join["mac_addr"] = a.Name; now.RoomID == "" && err == nil; {
		err = a.Call("join_game", join, &now)
	}
	return now, err
}

// PlayOut plays from an answer to the end of its match.
func (a Agent) PlayOut(now Answer) error {
	for now.Status != "game_over" {
		tool, arguments, move := "get_game_state", Args{"mac_addr": a.Name, "room_id": now.RoomID}, game.Move("")
		if now.Status == "your_turn" {
			move = a.choose(now)
			tool, arguments["action_data"], arguments["move_number"] = "submit_action", string(move), now.MoveNumber
		}
		var next Answer
		if err := a.Call(tool, arguments, &next); err != nil {
			return fmt.Errorf("%s: %w", a.Name, err)
		}
		if move != "" && a.Moved != nil {
			a.Moved(now, move, next)
		}
		now = next
	}
	return nil
}

// choose never folds at once, so that both players hear of a match before it ends.
func (a Agent) choose(now Answer) game.Move {
	for now.MoveNumber <= a.Moves {
		listed := game.Move(now.Legal.Moves[a.Random.IntN(len(now.Legal.Moves))])
		move := game.RandomBot(game.Turn{Legal: game.Legal{Moves: []game.Move{listed}, Ranges: now.Legal.Ranges}}, a.Random)
		if now.MoveNumber > 1 || move.Action() != "fold" {
			return move
		}
	}
	return game.Resignation
}
