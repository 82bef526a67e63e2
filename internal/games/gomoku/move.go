package gomoku

import (
	"cmp"
	"encoding/json"
	"math"
	"strconv"
	"strings"
	"sync"

	"golang.org/x/text/width"

	"github.com/fairtable/fairtable/game"
	"github.com/fairtable/fairtable/internal/lazy"
	"github.com/fairtable/fairtable/lang"
)

// placements holds each point's canonical move.
var placements = sync.OnceValue(func() []game.Move {
	moves := make([]game.Move, points)
	for p := range moves {
		moves[p] = game.Range{Action: "place"}.At(p)
	}
	return moves
})

// canonical finds the point of a move as it is listed and logged, with no decoding.
var canonical = sync.OnceValue(func() map[game.Move]point {
	at := make(map[game.Move]point, points)
	for p, move := range placements() {
		at[move] = point(p)
	}
	return at
})

var errNoPoint = lang.Errorf(`name the point as "position":"h8", "position":{"row":7,"col":7} or "amount":112`,
	`请用 "position":"h8"、"position":{"row":7,"col":7} 或 "amount":112 指明落点`)

// readMove finds the point that a move names. It never guesses at one.
func readMove(move game.Move) (point, error) {
	if p, listed := canonical()[move]; listed {
		return p, nil
	}
	if verb := move.Action(); verb != "place" {
		return nowhere, lang.Errorf(`the action must be "place", not %.40q`, `action 只能是 "place"，不能是 %.40q`, verb)
	}
	var m struct{ Position, Amount, Row, Col *json.RawMessage }
	switch err := move.Decode(&m); {
	case err != nil:
		return nowhere, err
	case m.Position != nil:
		return readPosition(*m.Position)
	case m.Amount == nil:
		return nowhere, errNoPoint
	}
	p, err := readAmount(*m.Amount)
	if p == 0 && (m.Row != nil || m.Col != nil) {
		return nowhere, errNoPoint // clients send "amount":0 with every move
	}
	return p, err
}

func readPosition(raw json.RawMessage) (point, error) {
	var name string
	if json.Unmarshal(raw, &name) == nil {
		return readName(name)
	}
	var at struct{ Row, Col *game.Int }
	var keys map[string]json.RawMessage
	if json.Unmarshal(raw, &at) != nil || json.Unmarshal(raw, &keys) != nil {
		return nowhere, errNoPoint
	}
	// Nash Arena's agents may leave out a 0. Beside another key, it is a misspelling.
	if at.Row == nil && at.Col == nil || (at.Row == nil || at.Col == nil) && len(keys) > 1 {
		return nowhere, errNoPoint
	}
	at.Row, at.Col = cmp.Or(at.Row, new(game.Int)), cmp.Or(at.Col, new(game.Int))
	p := pointAt(int(*at.Row), int(*at.Col))
	if p == nowhere {
		return nowhere, lang.Errorf("(%d, %d) is off the board", "(%d, %d) 超出棋盘范围", *at.Row, *at.Col)
	}
	return p, nil
}

// readAmount drops a fraction, as Nash Arena does.
func readAmount(raw json.RawMessage) (point, error) {
	var number json.Number
	if json.Unmarshal(raw, &number) != nil {
		return nowhere, errNoPoint
	}
	index, err := number.Float64()
	if err != nil || index < 0 || index >= points {
		return nowhere, lang.Errorf("amount %.20s is off the board, which is 0 to %d", "amount %.20s 超出棋盘范围（0 到 %d）", number, points-1)
	}
	return point(math.Trunc(index)), nil
}

var pointName = lazy.Regexp(`^(?:([a-z])[ ,]*(\d{1,3})|(\d{1,3})[ ,]*([a-z]))$`)

// readName reads "h8" or "8h", in any case and width.
func readName(name string) (point, error) {
	parts := pointName.FindStringSubmatch(strings.ToLower(strings.TrimSpace(width.Fold.String(name))))
	if parts == nil {
		return nowhere, lang.Errorf("%.40q is not a point; give a column's letter and a row's number, such as h8", "%.40q 不是坐标；请写列字母加行号，例如 h8", name)
	}
	row, _ := strconv.Atoi(parts[2] + parts[3]) // the pattern admits only digits
	p := pointAt(row-1, int((parts[1] + parts[4])[0]-'a'))
	if p == nowhere {
		return nowhere, lang.Errorf("%s is off the board, which is a1 to o15", "%s 超出棋盘范围（a1 到 o15）", parts[0])
	}
	return p, nil
}

func (s *state) Parse(_ game.Seat, typed string) (game.Move, error) {
	p, err := readName(typed)
	if err != nil {
		return "", err
	}
	return placements()[p], nil
}
