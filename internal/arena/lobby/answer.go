package lobby

import (
	"encoding/json"
	"slices"
	"time"

	"github.com/fairtable/fairtable/game"
	"github.com/fairtable/fairtable/internal/access"
	"github.com/fairtable/fairtable/internal/store"
)

// Status is where a player stands. The words are Nash Arena's.
type Status string

// The statuses.
const (
	Queued     Status = "action_accepted_waiting"
	YourTurn   Status = "your_turn"
	OthersTurn Status = "others_turn"
	GameOver   Status = "game_over"
)

// An Answer is what a player is told. It holds nothing hidden from their seat.
type Answer struct {
	Status Status `json:"status"`
	Queue  *Queue `json:"queue,omitempty"` // while queued; and then nothing else is set

	Match *Summary  `json:"match,omitempty"`
	Seat  game.Seat `json:"seat"`
	// Sight is the seat's view, in or out of turn. It is nil only if it was omitted,
	// or for a finished match whose rules this server lacks.
	Sight *Sight `json:"sight,omitempty"`
	// MoveNumber is the number of this seat's next move, counting its own from 1.
	MoveNumber int         `json:"move_number,omitempty"`
	Legal      *game.Legal `json:"legal,omitempty"` // on the seat's turn
	// Deadline is the seat's own, or else the next of those it waits for.
	Deadline time.Time `json:"deadline,omitzero"`
	// Duplicate says that the move sent had been played already, and was not again.
	Duplicate bool `json:"duplicate,omitempty"`
}

// A Summary is what anybody may know of a match.
type Summary struct {
	ID      string       `json:"id"`
	Game    string       `json:"game"`
	Kind    Kind         `json:"kind"`
	Rated   bool         `json:"rated"`
	Options game.Options `json:"options"`
	Players []Player     `json:"players"` // by seat
	ClockMS int64        `json:"clock_ms"`
	// Commitment is the SHA-256 of Seed's hex digits, shown from the start.
	Commitment string    `json:"seed_commitment"`
	CreatedAt  time.Time `json:"created_at"`

	// These are set once it has ended.
	EndedAt time.Time    `json:"ended_at,omitzero"`
	Result  *game.Result `json:"result,omitempty"`
	Seed    string       `json:"seed,omitempty"`
}

// A Player is a name, and how far it can be trusted.
type Player struct {
	Name string      `json:"name"`
	Kind access.Kind `json:"kind"`
}

// Winner names the first of a finished match's winners, or is "Draw".
func (s *Summary) Winner() string {
	if len(s.Result.Winners) == 0 {
		return "Draw"
	}
	return s.Players[s.Result.Winners[0]].Name
}

func summarise(row store.Match) (*Summary, error) {
	header, err := headerOf(row)
	if err != nil {
		return nil, err
	}
	s := &Summary{
		ID: row.ID, Game: row.Game, Kind: Kind(row.Kind), Rated: row.Rated, Options: header.Options,
		ClockMS: row.Clock.Milliseconds(), Commitment: commitment(header.Seed), CreatedAt: row.CreatedAt, EndedAt: row.EndedAt,
	}
	for seat, name := range header.Players {
		s.Players = append(s.Players, Player{name, access.ParseKey(row.Players[seat]).Kind})
	}
	if !row.EndedAt.IsZero() {
		s.Seed, err = header.Seed.String(), json.Unmarshal([]byte(row.Result), &s.Result)
	}
	return s, err
}

// summary is shared between answers, so nobody changes it.
func (r *room) summary() (_ *Summary, err error) {
	if r.summed == nil || r.over() && r.summed.Result == nil {
		r.summed, err = summarise(r.row)
	}
	return r.summed, err
}

// A Part is a part of an answer's Sight, which a caller who has no use for it may omit.
// The answer to a refused move is always whole.
type Part int

// The parts.
const (
	StatePart     Part = iota
	TextPart           // and History
	OutOfTurnPart      // all of it while others are to move
)

func (r *room) answer(seat game.Seat, omit []Part) (*Answer, error) {
	summary, err := r.summary()
	if err != nil {
		return nil, err
	}
	answer := &Answer{Status: OthersTurn, Match: summary, Seat: seat, Deadline: r.nextDeadline().UTC()}
	switch {
	case r.over():
		answer.Status = GameOver
	case r.toAct(seat):
		answer.Status, answer.Legal, answer.Deadline = YourTurn, new(r.tape.State().Legal(seat)), r.deadline(seat).UTC()
	}
	if r.tape == nil {
		return answer, nil
	}
	if answer.MoveNumber = r.tape.made[seat] + 1; answer.Status == OthersTurn && slices.Contains(omit, OutOfTurnPart) {
		return answer, nil
	}
	sight, err := r.tape.sight(seat, omit...)
	answer.Sight = &sight
	return answer, err
}
