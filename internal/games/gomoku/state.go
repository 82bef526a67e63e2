package gomoku

import (
	"fmt"

	"github.com/fairtable/fairtable/game"
	"github.com/fairtable/fairtable/lang"
)

// stake is what the winner scores and the loser pays, as in Nash Arena.
const stake = 10

type state struct {
	board
	players []string
	turn    stone // empty once the game is over
	last    point
	history []lang.Text
	result  game.Result
}

func start(setup game.Setup) game.State {
	s := &state{board: board{rule: rule(setup.Options["rule"])}, players: setup.Players, turn: black, last: nowhere}
	s.tell(lang.T("Game started. Black goes first.", "对局开始，黑方先行。"))
	r := setup.Seed.Derive("opening", 0).Rand()
	for range setup.Options.Int("opening") {
		s.place(s.openingPoint(s.turn, r))
	}
	if s.last != nowhere {
		s.tell(lang.T("Those moves were the opening, drawn from the seed.", "以上是按种子随机摆放的开局。"))
	}
	return s
}

func colourOf(seat game.Seat) stone { return black + stone(seat) }
func (c stone) seat() game.Seat     { return game.Seat(c - black) }

var (
	stoneIDs   = [...]string{empty: "empty", black: "black", white: "white"}
	stoneNames = [...]lang.Text{black: lang.T("Black", "黑"), white: lang.T("White", "白")}
	foulNames  = [...]lang.Text{
		overline:    lang.T("six or more in a row", "长连"),
		doubleFour:  lang.T("two fours", "四四"),
		doubleThree: lang.T("two open threes", "三三"),
	}
)

func (s *state) ToAct() []game.Seat {
	if s.turn == empty {
		return nil
	}
	return []game.Seat{s.turn.seat()}
}

func (s *state) Legal(game.Seat) game.Legal {
	moves := make([]game.Move, 0, points)
	var barred []lang.Text
	for p := range point(points) {
		switch {
		case s.allows(p, s.turn):
			moves = append(moves, placements()[p])
		case s.stones[p] == empty:
			barred = append(barred, lang.Same(p.String()))
		}
	}
	summary := lang.T("place on any empty point from a1 to o15 (row and col 0 to 14)", "在 a1 到 o15 的任一空点落子（row 和 col 为 0 到 14）")
	if barred != nil {
		summary = lang.T("%s, except %s", "%s，禁手点 %s 除外", summary, lang.List(barred...))
	}
	return game.Legal{Summary: summary, Moves: moves}
}

func (s *state) Apply(_ game.Seat, move game.Move) (game.Move, error) {
	p, err := readMove(move)
	if err != nil {
		return "", err
	}
	if s.stones[p] != empty {
		return "", lang.Errorf("%s (%d, %d) already has a stone", "%s (%d, %d) 已经有棋子了", p, p.row(), p.col())
	}
	if f := s.foul(p, s.turn); f != fair {
		return "", lang.Errorf("%s (%d, %d) is forbidden to Black: it makes %s", "%s (%d, %d) 是黑方的%s禁手", p, p.row(), p.col(), foulNames[f])
	}
	s.place(p)
	return placements()[p], nil
}

func (s *state) place(p point) {
	c, name := s.turn, s.players[s.turn.seat()]
	s.stones[p], s.last, s.turn = c, p, c.other()
	at := lang.Text{EN: fmt.Sprintf("(%d, %d)", p.row(), p.col()), ZH: p.String()} // the English is Nash Arena's line
	s.tell(lang.T("%s (%s) placed at %s", "%s（%s）落子 %s", name, stoneNames[c], at))
	switch {
	case s.wins(p, c):
		s.end(c, "five", lang.T("%s (%s) wins with five in a row.", "%s（%s）连成五子，获胜。", name, stoneNames[c]))
	case !s.canMove():
		s.end(empty, "draw", lang.T("A draw: no point is left to play.", "无点可下，和棋。"))
	}
}

func (s *state) canMove() bool {
	for p := range point(points) {
		if s.allows(p, s.turn) {
			return true
		}
	}
	return false
}

func (s *state) Default(game.Seat) game.Move { return game.Resignation }

func (s *state) Resign(seat game.Seat) error {
	loser, winner := colourOf(seat), colourOf(seat).other()
	s.tell(lang.T("%s (%s) is out of the game", "%s（%s）退出对局", s.players[seat], stoneNames[loser]))
	s.end(winner, "resigned", lang.T("%s (%s) wins: the opponent resigned or forfeited.", "对手认输或被判负，%s（%s）获胜。", s.players[winner.seat()], stoneNames[winner]))
	return nil
}

// end closes the game. The winner of a draw is empty.
func (s *state) end(winner stone, reason string, summary lang.Text) {
	s.turn = empty
	s.result = game.Result{
		Scores: []int{0, 0}, Winners: []game.Seat{}, Roles: []string{stoneIDs[black], stoneIDs[white]},
		Reason: reason, Summary: summary,
	}
	if winner == empty {
		s.tell(lang.T("Game Over. It's a draw!", "对局结束，和棋！"))
		return
	}
	s.result.Winners = []game.Seat{winner.seat()}
	s.result.Scores[winner.seat()], s.result.Scores[winner.other().seat()] = stake, -stake
	s.tell(lang.T("Game Over. %s wins!", "对局结束，%s 获胜！", s.players[winner.seat()]))
}

func (s *state) tell(line lang.Text)  { s.history = append(s.history, line) }
func (s *state) History() []lang.Text { return s.history }
func (s *state) Result() game.Result  { return s.result }
