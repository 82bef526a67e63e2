package mcpserver

import (
	"slices"
	"strings"
	"time"

	"github.com/fairtable/fairtable/game"
	"github.com/fairtable/fairtable/internal/arena/lobby"
	"github.com/fairtable/fairtable/lang"
)

// What the text view keeps of long lists.
const (
	textLines    = 12 // of history
	textMoves    = 12 // as many legal moves are listed whole
	textExamples = 3  // and of more, this many show their form
)

// A display is how a caller wants to be shown their match.
type display struct {
	lang lang.Lang
	text bool
	// outOfTurn shows the position to a player who is not to move. Otherwise it
	// would cost them its tokens twice for each turn.
	outOfTurn bool
}

func (c *call) display() display {
	view := c.word("view")
	if !slices.Contains([]string{"", "json", "text"}, view) {
		c.refuse("view", lang.T(`"json" or "text"`, ` "json" 或 "text"`))
	}
	return display{lang: c.lang, text: view == "text"}
}

// unused lists what the lobby need not draw.
func (d display) unused() []lobby.Part {
	parts := []lobby.Part{lobby.TextPart, lobby.OutOfTurnPart}
	if d.text {
		parts[0] = lobby.StatePart
	}
	if d.outOfTurn {
		return parts[:1]
	}
	return parts
}

// queued is the payload for a player who has no seat yet.
type queued struct {
	Status  lobby.Status `json:"status"`
	Message string       `json:"message"`
	Queue   *lobby.Queue `json:"queue"`
}

// A position is the payload for a player in a match.
type position struct {
	facts
	legal    legal
	stateKey string
	state    []byte // JSON
}

// facts are the short part of a position.
type facts struct {
	Status  lobby.Status `json:"status"`
	Message string       `json:"message"`
	IsError bool         `json:"is_error,omitempty"`
	Code    string       `json:"code,omitempty"`
	Turn    lobby.Status `json:"turn,omitempty"` // the status, when "error" has taken its place

	RoomID      string       `json:"room_id"`
	GameID      string       `json:"game_id"`
	PlayerID    string       `json:"player_id"`
	Seat        game.Seat    `json:"seat"`
	Options     game.Options `json:"options,omitempty"`
	MoveNumber  int          `json:"move_number"`
	Duplicate   bool         `json:"duplicate,omitempty"`
	Deadline    *time.Time   `json:"deadline"` // null once it is over, and while only bots are to act
	TurnSeconds float64      `json:"turn_seconds"`
	Commitment  string       `json:"seed_commitment"`
	*ending

	Text    string   `json:"text,omitempty"`
	History []string `json:"history,omitempty"`
}

type ending struct {
	Winner  string         `json:"winner"`
	Winners []string       `json:"winners"`
	Scores  map[string]int `json:"scores"`
	Reason  string         `json:"reason"`
	Rated   bool           `json:"rated"`
	Seed    string         `json:"seed"`
}

type legal struct {
	Summary  string       `json:"summary"`
	Ranges   []game.Range `json:"ranges,omitempty"`
	Schema   any          `json:"schema,omitempty"`
	Unlisted int          `json:"unlisted,omitempty"` // moves that only the summary tells
	moves    []game.Move
}

// answer makes the payload of what the lobby returned, and passes on its error.
func (d display) answer(a *lobby.Answer, err error) (any, error) {
	if a == nil {
		return nil, err
	}
	if a.Status == lobby.Queued {
		return queued{a.Status, d.message(a), a.Queue}, err
	}
	m := a.Match
	p := &position{legal: d.legal(a), facts: facts{
		Status: a.Status, Message: d.message(a), RoomID: m.ID, GameID: m.Game, PlayerID: m.Players[a.Seat].Name, Seat: a.Seat,
		MoveNumber: a.MoveNumber, Duplicate: a.Duplicate, TurnSeconds: float64(m.ClockMS) / 1000, Commitment: m.Commitment,
	}}
	if p.stateKey = "state"; a.Status == lobby.GameOver {
		p.stateKey, p.ending = "final_state", endingOf(m)
	} else if !a.Deadline.IsZero() {
		p.Deadline = new(a.Deadline.Truncate(time.Millisecond))
	}
	switch {
	case a.Sight == nil || a.Status == lobby.OthersTurn && !d.outOfTurn && err == nil:
	case d.text:
		p.Text, p.History = a.Sight.Text.In(d.lang), d.latest(a.Sight.History)
	default:
		p.state, p.Options = a.Sight.State, m.Options
	}
	return p, err
}

func endingOf(m *lobby.Summary) *ending {
	e := &ending{Winner: m.Winner(), Winners: []string{}, Scores: map[string]int{}, Reason: m.Result.Reason, Rated: m.Rated, Seed: m.Seed}
	for _, seat := range m.Result.Winners {
		e.Winners = append(e.Winners, m.Players[seat].Name)
	}
	for seat, score := range m.Result.Scores {
		e.Scores[m.Players[seat].Name] = score
	}
	return e
}

var messages = map[lobby.Status]lang.Text{
	lobby.Queued:     lang.T("Waiting for other players. Call join_game again, with the same arguments.", "正在等待其他玩家。请用相同的参数再次调用 join_game。"),
	lobby.YourTurn:   lang.T("Your turn. Call submit_action.", "轮到你了，请调用 submit_action。"),
	lobby.OthersTurn: lang.T("Others are to move. Call get_game_state.", "等待其他玩家行动，请调用 get_game_state。"),
}

func (d display) message(a *lobby.Answer) string {
	if a.Status == lobby.GameOver {
		return a.Match.Result.Summary.In(d.lang)
	}
	return messages[a.Status].In(d.lang)
}

var (
	nothingYet  = lang.T("wait", "等待")
	nothingMore = lang.T("none", "无")
)

func (d display) legal(a *lobby.Answer) legal {
	switch {
	case a.Status == lobby.GameOver:
		return legal{Summary: nothingMore.In(d.lang)}
	case a.Legal == nil:
		return legal{Summary: nothingYet.In(d.lang)}
	}
	l := legal{Summary: a.Legal.Summary.In(d.lang), Ranges: a.Legal.Ranges, Schema: a.Legal.Schema, moves: a.Legal.Moves}
	if d.text {
		l.Schema = nil // the rules tell the same in words
	}
	if all := l.moves; d.text && len(all) > textMoves {
		l.moves, l.Unlisted = nil, len(all)-textExamples
		for i := range textExamples {
			l.moves = append(l.moves, all[i*(len(all)-1)/(textExamples-1)])
		}
	}
	return l
}

// latest is the end of the history, less the reader's own thoughts.
func (d display) latest(history []lang.Text) (lines []string) {
	for _, line := range slices.Backward(history) {
		if len(lines) == textLines {
			break
		}
		if thought := line.EN == line.ZH && strings.HasPrefix(line.EN, "(思考: "); !thought {
			lines = append(lines, line.In(d.lang))
		}
	}
	slices.Reverse(lines)
	return lines
}

// encode splices in the moves and the state, which are most of the payload and
// are JSON already.
func (p *position) encode() ([]byte, error) {
	head, err := encode(struct {
		facts
		Legal legal `json:"legal"`
	}{p.facts, p.legal})
	if err != nil {
		return nil, err
	}
	text := slices.Grow(spareBuffer(), len(head)+len(p.state)+40*len(p.legal.moves)+32)
	text = append(append(text, head[:len(head)-len("}}")]...), `,"moves":[`...)
	for i, move := range p.legal.moves {
		if i > 0 {
			text = append(text, ',')
		}
		text = append(text, move...)
	}
	if text = append(text, "]}"...); p.state != nil {
		text = append(append(text, `,"`+p.stateKey+`":`...), p.state...)
	}
	return append(text, '}'), nil
}
