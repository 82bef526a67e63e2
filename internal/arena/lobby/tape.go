package lobby

import (
	"context"
	"encoding/json"
	"math"
	"slices"
	"time"

	"github.com/fairtable/fairtable/game"
	"github.com/fairtable/fairtable/internal/arena/match"
	"github.com/fairtable/fairtable/internal/fault"
	"github.com/fairtable/fairtable/internal/store"
	"github.com/fairtable/fairtable/lang"
)

// What an answer's history holds at most. The log has it all.
const (
	recentLines    = 400
	recentThoughts = 24
)

// A tape is a match played as far as some move of its stored log.
type tape struct {
	*match.Match
	number   int         // of the last move
	made     []int       // moves, by seat
	forced   []int       // moves made for a seat since its own last one
	asked    []time.Time // when each seat came to act; zero while it is not to
	resigned []game.Seat // in the order that they did
	thoughts []thought
}

// A thought follows a line of the history.
type thought struct {
	seat  game.Seat
	after int
	text  string
}

func headerOf(row store.Match) (h match.Header, err error) {
	err = json.Unmarshal([]byte(row.Header), &h)
	return h, err
}

func otherRules(row store.Match) error {
	return fault.New(fault.Unavailable, "other-rules", "%s was played under rules of %s that this server does not have", "%s 使用的 %s 规则版本，本服务器上没有", row.ID, row.Game)
}

func lacksRules(err error) bool { return err != nil && fault.Of(err).Code == "other-rules" }

// rewind returns a match at its start.
func (a *Arena) rewind(row store.Match) (*tape, error) {
	header, err := headerOf(row)
	if err != nil {
		return nil, err
	}
	g, err := a.Find(row.Game)
	if _, kept := match.RulesOf(g, header.Rules); err != nil || g.ID != row.Game || !kept {
		return nil, otherRules(row)
	}
	m, err := match.Replay(g, header, nil)
	if err != nil {
		return nil, err
	}
	return newTape(m, row.CreatedAt), nil
}

func newTape(m *match.Match, start time.Time) *tape {
	seats := len(m.Header().Players)
	t := &tape{Match: m, made: make([]int, seats), forced: make([]int, seats), asked: make([]time.Time, seats)}
	t.ask(start)
	return t
}

// ask starts the turn of each seat that has come to act, and ends the others'.
func (t *tape) ask(at time.Time) {
	toAct := t.State().ToAct()
	for seat, since := range t.asked {
		if !slices.Contains(toAct, game.Seat(seat)) {
			t.asked[seat] = time.Time{}
		} else if since.IsZero() {
			t.asked[seat] = at
		}
	}
}

// replay returns a match as far as the store has it.
func (a *Arena) replay(ctx context.Context, row store.Match) (*tape, error) {
	t, err := a.rewind(row)
	if err != nil {
		return nil, err
	}
	return t, a.catchUp(ctx, t, row.ID)
}

// catchUp plays the stored moves that a tape lacks.
func (a *Arena) catchUp(ctx context.Context, t *tape, id string) error {
	moves, err := a.Store.Moves(ctx, id, t.number, math.MaxInt32)
	for i := 0; i < len(moves) && err == nil; i++ {
		_, err = t.play(moves[i])
	}
	return err
}

// play makes a move, and returns it as it is logged. After an error nothing has changed.
func (t *tape) play(move store.Move) (store.Move, error) {
	seat, lines := game.Seat(move.Seat), len(t.History())
	var entry match.Entry
	var err error
	if move.Forced == "" {
		entry, err = t.Play(seat, game.Move(move.Move))
	} else {
		entry, err = t.Force(seat, match.Forced(move.Forced))
	}
	if err != nil {
		return move, err
	}
	t.number++
	t.made[seat]++
	if t.forced[seat]++; move.Forced == "" {
		t.forced[seat] = 0
	}
	if entry.Move == game.Resignation {
		t.resigned = append(t.resigned, seat)
		clear(t.asked) // the others may face a new position
	}
	t.asked[seat] = time.Time{}
	t.ask(move.At)
	if move.Thought != "" {
		t.keep(thought{seat, min(lines+1, len(t.History())), move.Thought})
	}
	move.Number, move.Move = t.number, string(entry.Move)
	return move, nil
}

// keep drops a seat's oldest thought only for one of its own, so that what a
// seat sees of its thoughts tells it nothing of the others'.
func (t *tape) keep(th thought) {
	own := func(other thought) bool { return other.seat == th.seat }
	t.thoughts = append(t.thoughts, th)
	count := 0
	for _, other := range t.thoughts {
		if own(other) {
			count++
		}
	}
	if count > recentThoughts {
		oldest := slices.IndexFunc(t.thoughts, own)
		t.thoughts = slices.Delete(t.thoughts, oldest, oldest+1)
	}
}

// recent is the end of the history, with the thoughts that a viewer may read.
func (t *tape) recent(viewer game.Seat) []lang.Text {
	history := t.History()
	from := max(len(history)-recentLines, 0)
	lines := make([]lang.Text, 0, len(history)-from)
	for _, th := range t.thoughts {
		if th.after < from || th.seat != viewer && viewer != game.Referee {
			continue
		}
		// This is Nash Arena's form, which its agents may look for.
		text := "(思考: " + th.text + ")"
		if viewer == game.Referee {
			text = "(" + t.Header().Players[th.seat] + " 思考: " + th.text + ")"
		}
		lines, from = append(append(lines, history[from:th.after]...), lang.Same(text)), th.after
	}
	return append(lines, history[from:]...)
}

// A Sight is a match as one viewer sees it.
type Sight struct {
	// State is the game's view, with History added in English.
	State   json.RawMessage `json:"state"`
	Text    lang.Text       `json:"text"` // the same view, drawn compactly
	History []lang.Text     `json:"-"`
}

func (t *tape) sight(viewer game.Seat, omit ...Part) (s Sight, err error) {
	history := t.recent(viewer)
	if !slices.Contains(omit, TextPart) {
		s = Sight{Text: t.State().Text(viewer), History: history}
	}
	if slices.Contains(omit, StatePart) {
		return s, nil
	}
	lines := make([]string, len(history))
	for i, line := range history {
		lines[i] = line.EN
	}
	s.State, err = t.ViewWith(viewer, lines)
	return s, err
}
