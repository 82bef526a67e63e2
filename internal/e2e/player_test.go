package e2e

import (
	"encoding/json"
	"errors"
	"fmt"
	"slices"
	"time"

	"github.com/fairtable/fairtable/game"
)

// A habit is how a player treats the clock.
type habit int

const (
	prompt habit = iota
	tardy        // some moves are sent just as the clock runs out
	absent       // never moves, so only a host's clock can end the match
)

// A reply is an answer with the parts that the history keeps.
type reply struct {
	Answer
	State      json.RawMessage
	FinalState json.RawMessage `json:"final_state"`
	Deadline   time.Time
}

// A player stands between an [Agent] and the server. It retries, and records what it is told.
type player struct {
	*crowd
	name     string
	habit    habit
	entered  bool // in tournaments, which it must play to their end
	edge     func(tool string, arguments Args, payload any) error
	random   *game.Rand
	deadline time.Time
}

var errEnough = errors.New("the crowd has played enough")

func refused(err error, codes ...string) bool {
	r, ok := errors.AsType[*refusal](err)
	return ok && slices.Contains(codes, r.code)
}

func (p *player) call(tool string, arguments Args, payload any) error {
	look := Args{"mac_addr": p.name, "room_id": arguments["room_id"]}
	switch {
	case tool == "join_game" && p.enough.Load() && !p.entered:
		if _, err := p.ask("leave_queue", Args{"mac_addr": p.name}); !refused(err, "already-seated") {
			return errors.Join(err, errEnough)
		}
	case tool == "submit_action" && p.habit == absent:
		time.Sleep(200 * time.Millisecond)
		tool, arguments = "get_game_state", look
	case tool == "submit_action":
		time.Sleep(p.pause())
	}
	told, err := p.ask(tool, arguments)
	if tool == "submit_action" && p.habit == tardy && refused(err, "move-was-forced", "move-number-used") {
		p.happened.add(moveTooLate)
		told, err = p.ask("get_game_state", look)
	}
	*payload.(*Answer), p.deadline = told.Answer, told.Deadline
	return err
}

func (p *player) pause() time.Duration {
	switch {
	case p.enough.Load():
		return 0
	case p.habit == tardy && p.random.IntN(4) == 0:
		return time.Until(p.deadline) + time.Duration(p.random.IntN(40)-25)*time.Millisecond
	}
	return time.Duration(p.random.IntN(int(p.think)))
}

func (p *player) ask(tool string, arguments Args) (told reply, err error) {
	switch tool {
	case "join_game":
		arguments["wait"] = 1 // seconds, so that it soon learns when to leave
	case "get_game_state":
		arguments["wait"] = 18
	}
	tries := 0
	err = p.retry(func() error {
		told, tries = reply{}, tries+1
		sent := time.Now()
		err := p.edge(tool, arguments, &told)
		if tool == "join_game" {
			p.with(func(h *history) { h.joins = append(h.joins, join{p.name, sent, told.RoomID}) })
		}
		return err
	})
	if told.Duplicate && tries == 1 && arguments["action_data"] != string(game.Resignation) { // which a forfeit is too
		return told, fmt.Errorf("%v was sent once, and the server repeated it", arguments)
	}
	if err == nil && told.RoomID != "" {
		p.note(arguments, told)
	}
	return told, err
}

func (p *player) note(arguments Args, told reply) {
	if move, moved := arguments["action_data"].(string); moved {
		at := place{told.RoomID, told.Seat, arguments["move_number"].(int)}
		p.with(func(h *history) { h.acks = append(h.acks, ack{at, game.Move(move)}) })
	}
	if told.Duplicate {
		p.happened.add(moveRepeated)
	}
	if told.FinalState != nil {
		told.State = told.FinalState
	}
	p.saw(sight{place{told.RoomID, told.Seat, told.MoveNumber}, told.Status, told.State, told.Deadline})
}
