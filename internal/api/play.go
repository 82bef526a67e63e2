package api

import (
	"context"
	"encoding/json"
	"time"

	"github.com/danielgtaylor/huma/v2"

	"github.com/fairtable/fairtable/internal/access"
	"github.com/fairtable/fairtable/internal/arena/lobby"
)

func (a *api) playRoutes() {
	route(a, op{Route: "GET /queues", Need: access.Anyone, ID: "listQueues", Summary: "List the queues that anybody may join"}, a.listQueues)
	route(a, op{Route: "POST /queues/join", Need: access.Seated, ID: "join", Summary: "Take or keep a place in a queue, or play a bot at once"}, a.join)
	route(a, op{Route: "POST /queues/leave", Need: access.Seated, ID: "leave", Summary: "Give up a place in a queue"}, a.leave)
	route(a, op{Route: "GET /matches/{id}/state", Need: access.Seated, ID: "getState", Summary: "Get one's own view and legal moves"}, a.getState)
	route(a, op{Route: "POST /matches/{id}/moves", Need: access.Seated, ID: "move", Summary: "Play a move"}, a.move)
	route(a, op{Route: "POST /matches/{id}/resign", Need: access.Seated, ID: "resign", Summary: "Give up a match"}, a.resign)
}

// Wait is the parameter of a call that can wait for the caller's turn.
type Wait struct {
	WaitMS int `query:"wait_ms" minimum:"0" maximum:"3600000" doc:"How long to wait for the caller's turn or the end. No call waits over 18 seconds."`
}

func milliseconds(n int) time.Duration { return time.Duration(n) * time.Millisecond }

func (a *api) listQueues(ctx context.Context, in *Paging) (page[lobby.Queue], error) {
	open, err := a.Arena.Queues(ctx)
	if err != nil {
		return page[lobby.Queue]{}, err
	}
	return pageOf(*in, open)
}

type joinRequest struct {
	Game     string            `json:"game"`
	Options  map[string]string `json:"options,omitempty"`
	Seats    int               `json:"seats,omitempty" minimum:"0" maximum:"1000" doc:"The exact size of the table."`
	ClockMS  int               `json:"clock_ms,omitempty" minimum:"0" maximum:"3600000" doc:"The time for each move."`
	Opponent string            `json:"opponent,omitempty" maxLength:"64" doc:"A bot, such as bot:strong, or a player who names the caller in turn."`
	Room     string            `json:"room,omitempty" doc:"A word of the players' own. Only those who give it meet."`
}

func (a *api) join(ctx context.Context, in *struct {
	Guest
	Wait
	Body joinRequest
}) (*lobby.Answer, error) {
	who, err := a.identify(ctx, in.Guest)
	req := lobby.Request{Game: in.Body.Game, Options: in.Body.Options, Seats: in.Body.Seats, Clock: milliseconds(in.Body.ClockMS), Room: in.Body.Room}
	if err == nil && in.Body.Opponent != "" {
		req.Opponent, err = a.Gate.Opponent(ctx, in.Body.Opponent)
	}
	if err != nil {
		return nil, err
	}
	return a.Arena.Join(ctx, who, req, milliseconds(in.WaitMS))
}

type departure struct {
	Left bool `json:"left" doc:"False if the caller was in no queue."`
}

func (a *api) leave(ctx context.Context, in *Guest) (d departure, err error) {
	who, err := a.identify(ctx, *in)
	if err == nil {
		d.Left, err = a.Arena.Leave(ctx, who)
	}
	return d, err
}

func (a *api) getState(ctx context.Context, in *struct {
	InMatch
	Wait
}) (*lobby.Answer, error) {
	who, err := a.identify(ctx, in.Guest)
	if err != nil {
		return nil, err
	}
	return a.Arena.State(ctx, who, in.ID, milliseconds(in.WaitMS))
}

type moveRequest struct {
	Move    anyMove `json:"move"`
	Thought string  `json:"thought,omitempty" doc:"Hidden from the others until the end."`
	Number  int     `json:"move_number,omitempty" minimum:"0" doc:"The move_number that this answers. With it, a retry is never played twice."`
}

// An anyMove is the text of a move, sent as an object or as a string.
type anyMove string

func (m *anyMove) UnmarshalJSON(data []byte) error {
	if json.Unmarshal(data, (*string)(m)) != nil {
		*m = anyMove(data)
	}
	return nil
}

func (anyMove) Schema(huma.Registry) *huma.Schema {
	return &huma.Schema{
		Description: "The move as an object, or in the game's short form, such as h8.",
		OneOf:       []*huma.Schema{{Type: huma.TypeObject, AdditionalProperties: true}, {Type: huma.TypeString}},
	}
}

func (a *api) move(ctx context.Context, in *struct {
	InMatch
	Body moveRequest
}) (*lobby.Answer, error) {
	who, err := a.identify(ctx, in.Guest)
	if err != nil {
		return nil, err
	}
	return a.Arena.Submit(ctx, who, lobby.Submission{RoomID: in.ID, Move: string(in.Body.Move), Thought: in.Body.Thought, Number: in.Body.Number})
}

func (a *api) resign(ctx context.Context, in *InMatch) (*lobby.Answer, error) {
	who, err := a.identify(ctx, in.Guest)
	if err != nil {
		return nil, err
	}
	return a.Arena.Resign(ctx, who, in.ID)
}
