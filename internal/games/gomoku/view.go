package gomoku

import (
	"fmt"
	"slices"
	"strings"

	"github.com/fairtable/fairtable/game"
	"github.com/fairtable/fairtable/lang"
)

// view is Nash Arena's state, and what it lacks. It is the same for everybody.
type view struct {
	BoardSize     int                 `json:"board_size"`
	Board         *[size][size]string `json:"board"`
	Players       [2]player           `json:"players"`
	CurrentPlayer *string             `json:"current_player"`
	Rule          rule                `json:"rule"`
	LastMove      *position           `json:"last_move"`
	Forbidden     []position          `json:"forbidden,omitempty"`
}

type player struct {
	ID    string `json:"id"`
	Color string `json:"color"`
}

type position struct {
	Row int `json:"row"`
	Col int `json:"col"`
}

func (s *state) View(game.Seat) any {
	v := view{
		BoardSize: size, Board: new([size][size]string), Rule: s.rule,
		Players: [2]player{{s.players[0], stoneIDs[black]}, {s.players[1], stoneIDs[white]}},
	}
	for p := range point(points) {
		v.Board[p.row()][p.col()] = stoneIDs[s.stones[p]]
		if s.forbidden(p) {
			v.Forbidden = append(v.Forbidden, position{p.row(), p.col()})
		}
	}
	if s.turn != empty {
		v.CurrentPlayer = new(s.players[s.turn.seat()])
	}
	if s.last != nowhere {
		v.LastMove = &position{s.last.row(), s.last.col()}
	}
	return v
}

// forbidden reports whether p is empty, but barred to the player to move.
func (s *state) forbidden(p point) bool { return s.stones[p] == empty && !s.allows(p, s.turn) }

// board rebuilds the position, for a bot.
func (v view) board() board {
	b := board{rule: v.Rule}
	for p := range point(points) {
		b.stones[p] = stone(slices.Index(stoneIDs[:], v.Board[p.row()][p.col()]))
	}
	return b
}

var marks = [...]byte{empty: '.', black: 'X', white: 'O'}

func (s *state) Text(game.Seat) lang.Text {
	lines := []lang.Text{
		lang.T("X %s (Black)   O %s (White)", "X %s（黑）   O %s（白）", s.players[0], s.players[1]),
		lang.Same("   a b c d e f g h i j k l m n o"),
	}
	for row := range size {
		lines = append(lines, lang.Same(s.drawRow(row)))
	}
	if s.last != nowhere {
		lines = append(lines, lang.T("Last move: %s (%d, %d)", "上一手：%s (%d, %d)", s.last, s.last.row(), s.last.col()))
	}
	if s.turn == black && s.rule == renju {
		lines = append(lines, lang.T("A point marked # is forbidden to Black.", "标 # 的点是黑方禁手。"))
	}
	if s.turn != empty {
		lines = append(lines, lang.T("%s (%c) to move.", "轮到%s方（%c）。", stoneNames[s.turn], marks[s.turn]))
	}
	return lang.Join(lines, lang.Same("\n"))
}

// drawRow puts the last move in brackets.
func (s *state) drawRow(row int) string {
	line := []byte(strings.Repeat(" ", 2*size+1))
	for col := range size {
		p, at := pointAt(row, col), 2*col+1
		line[at] = marks[s.stones[p]]
		if s.forbidden(p) {
			line[at] = '#'
		}
		if p == s.last {
			line[at-1], line[at+1] = '[', ']'
		}
	}
	return fmt.Sprintf("%2d%s", row+1, strings.TrimRight(string(line), " "))
}
