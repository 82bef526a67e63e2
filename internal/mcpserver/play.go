package mcpserver

import (
	"cmp"
	"encoding/json"
	"strings"

	"github.com/fairtable/fairtable/internal/access"
	"github.com/fairtable/fairtable/internal/arena/lobby"
	"github.com/fairtable/fairtable/internal/fault"
	"github.com/fairtable/fairtable/lang"
)

// player says who is playing. Call it after reading the other arguments, since
// it also reports any that could not be read.
func (s *Server) player(c *call) (access.Identity, error) {
	name := c.text("mac_addr")
	switch {
	case c.err != nil:
		return access.Identity{}, c.err
	case name == "" && c.caller.Role != access.Player:
		return access.Identity{}, fault.New(fault.Invalid, "name-needed", "give mac_addr, the name that you play under", "请用 mac_addr 给出你的玩家名字")
	}
	return s.Gate.Identify(c.ctx, c.caller, name)
}

func (c *call) room() string { return strings.TrimSpace(c.text("room_id")) }

func (s *Server) joinGame(c *call) (any, error) {
	req := lobby.Request{
		Game: c.text("game_id"), Room: strings.TrimSpace(c.text("room")),
		Options: c.settings("options"), Seats: c.integer("seats", 0), Clock: c.seconds("turn_seconds"),
	}
	opponent, wait, show := c.text("opponent"), c.wait(true), c.display()
	who, err := s.player(c)
	if err == nil && opponent != "" {
		req.Opponent, err = s.Gate.Opponent(c.ctx, opponent)
	}
	if err != nil {
		return nil, err
	}
	show.outOfTurn = wait <= 0
	payload, err := show.answer(s.Arena.Join(c.ctx, who, req, wait, show.unused()...))
	asked, _ := s.Arena.Find(req.Game) // Join has refused an unknown one
	if p, seated := payload.(*position); seated && p.GameID != asked.ID {
		p.Message = lang.T("You already have a seat in this match of %s; finish it or resign before you join another. %s",
			"你还在这局 %s 里，打完或认输之后才能加入别的对局。%s", p.GameID, p.Message).In(c.lang)
	}
	return payload, err
}

func (s *Server) getGameState(c *call) (any, error) {
	room, wait, show := c.room(), c.wait(true), c.display()
	who, err := s.player(c)
	if err != nil {
		return nil, err
	}
	show.outOfTurn = wait <= 0
	return show.answer(s.Arena.State(c.ctx, who, room, wait, show.unused()...))
}

func (s *Server) submitAction(c *call) (any, error) {
	move, thought := splitThought(c.document("action_data"))
	submission := lobby.Submission{RoomID: c.room(), Move: move, Thought: cmp.Or(thought, c.document("thought_process")), Number: c.integer("move_number", 0)}
	wait, show := c.wait(false), c.display()
	who, err := s.player(c)
	if err != nil {
		return nil, err
	}
	answer, err := s.Arena.Submit(c.ctx, who, submission, show.unused()...)
	if err == nil && wait > 0 && answer.Status == lobby.OthersTurn {
		// The move stands, so a wait that is refused must not look like its refusal.
		if later, err := s.Arena.State(c.ctx, who, answer.Match.ID, wait, show.unused()...); err == nil {
			later.Duplicate, answer = answer.Duplicate, later
		}
	}
	return show.answer(answer, err)
}

// splitThought takes the thought out of a move, so that the rules never see it.
// What is not an object is left for them to read or refuse.
func splitThought(data string) (move, thought string) {
	var fields map[string]json.RawMessage
	if !strings.Contains(data, "thought_process") || json.Unmarshal([]byte(data), &fields) != nil || fields == nil {
		return cmp.Or(strings.TrimSpace(data), "{}"), ""
	}
	thought = unquote(fields["thought_process"])
	delete(fields, "thought_process")
	rest, _ := encode(fields) // they were just decoded
	return string(rest), thought
}

func (s *Server) resign(c *call) (any, error) {
	room, show := c.room(), c.display()
	who, err := s.player(c)
	if err != nil {
		return nil, err
	}
	payload, err := show.answer(s.Arena.Resign(c.ctx, who, room))
	if p, placed := payload.(*position); placed && p.Status == lobby.OthersTurn {
		p.Message = lang.T("You have resigned, and the others play on. You may join another match; with only bots left here, once they finish.",
			"你已认输，其他人继续。你可以加入别的对局；如果这里只剩机器人，则要等它们打完。").In(c.lang)
	}
	return payload, err
}

func (s *Server) leaveQueue(c *call) (any, error) {
	who, err := s.player(c)
	if err != nil {
		return nil, err
	}
	left, err := s.Arena.Leave(c.ctx, who)
	message := lang.T("You were in no queue.", "你不在任何队列中。")
	if left {
		message = lang.T("You have left the queue.", "已退出队列。")
	}
	return struct {
		Status  string `json:"status"`
		Message string `json:"message"`
		Left    bool   `json:"left"`
	}{"not_queued", message.In(c.lang), left}, err
}
