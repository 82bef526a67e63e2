package gomoku

import (
	"encoding/json"
	"reflect"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"

	"github.com/fairtable/fairtable/game"
	"github.com/fairtable/fairtable/game/gametest"
	"github.com/fairtable/fairtable/lang"
)

func TestContract(t *testing.T) {
	gametest.Run(t, Game,
		gametest.Case{Matches: 1},
		gametest.Case{Matches: 1, Options: map[string]string{"rule": "exact_five", "opening": "3"}},
		gametest.Case{Matches: 1, Options: map[string]string{"rule": "renju", "opening": "8"}},
	)
}

// given returns a game with these stones on the board, and Black to move.
func given(t testing.TB, r rule, blacks, whites string) *state {
	t.Helper()
	s := start(game.Setup{Players: []string{"ann", "bob"}, Options: game.Options{"rule": string(r)}}).(*state)
	for c, names := range map[stone]string{black: blacks, white: whites} {
		for name := range strings.FieldsSeq(names) {
			s.stones[at(t, name)] = c
		}
	}
	return s
}

func at(t testing.TB, name string) point {
	t.Helper()
	p, err := readName(name)
	if err != nil {
		t.Fatal(err)
	}
	return p
}

// outcome plays at a point for the side to move, and names what came of it.
func outcome(s *state, p point) string {
	if _, err := game.Play(s, s.turn.seat(), placements()[p]); err != nil {
		return "refused"
	}
	return s.result.Reason
}

// The position is from wind23/piskvork_renju, bug 1: x=6, y=9 joins two and three.
func TestSixInARow(t *testing.T) {
	const row = "g8 g9 g11 g12 g13"
	for r, want := range map[rule][2]string{freestyle: {"five", "five"}, exactFive: {"", ""}, renju: {"refused", "five"}} {
		forWhite := given(t, r, "", row)
		forWhite.turn = white
		if got := [2]string{outcome(given(t, r, row, ""), pointAt(9, 6)), outcome(forWhite, pointAt(9, 6))}; got != want {
			t.Errorf("%s: Black and White get %q, want %q", r, got, want)
		}
	}
}

func TestEveryRowOfFiveWinsAndNoneWraps(t *testing.T) {
	wins := 0
	for first := range point(points) {
		for _, stride := range []point{1, size - 1, size, size + 1} {
			if last := first + 4*stride; last < points {
				b := board{rule: exactFive}
				for p := first; p < last; p += stride {
					b.stones[p] = black
				}
				if b.wins(last, black) {
					wins++
				}
			}
		}
	}
	if want := 2*15*11 + 2*11*11; wins != want {
		t.Errorf("%d rows win, want %d", wins, want)
	}
}

func TestDraws(t *testing.T) {
	full := given(t, freestyle, "", "")
	for p := range point(points - 1) {
		full.stones[p+1] = black + stone(((p+1).col()/2+(p+1).row())%2)
	}
	if got := outcome(full, 0); got != "draw" || len(full.result.Winners) > 0 || !reflect.DeepEqual(full.result.Scores, []int{0, 0}) {
		t.Errorf("a full board gives %+v", full.result)
	}

	stuck := given(t, renju, "", "")
	stuck.stones, stuck.turn = full.stones, white
	copy(stuck.stones[:], []stone{black, black, empty, black, black, black, white, empty})
	if got := outcome(stuck, 7); got != "draw" {
		t.Errorf("with only a forbidden point left, the game is %q", got)
	}
}

func TestMoves(t *testing.T) {
	for move, want := range map[game.Move]string{
		`{"action":"place","amount":112}`:                              "h8",
		`{"action":"place","amount":"113"}`:                            "i8",
		`{"action":"place","amount":113.9}`:                            "i8",
		`{"action":"place","amount":0}`:                                "a1",
		`{"action":"place","amount":14,"position":null}`:               "o1",
		`{"action":"place","amount":0,"position":{"row":2,"col":"3"}}`: "d3",
		`{"action":"place","position":{"row":2}}`:                      "a3",
		`{"action":"PLACE","position":"Ｈ８"}`:                           "h8",
		`{"action":"place","position":"15 o"}`:                         "o15",

		// Nash Arena plays (0, 0) for the first four, and (1, 5) for the fifth.
		`{"action":"place"}`: "name the point",
		`{"action":"place","position":{"row":7,"column":7}}`: "name the point",
		`{"action":"place","row":7,"col":7}`:                 "name the point",
		`{"action":"place","amount":0,"row":7,"col":7}`:      "name the point",
		`{"action":"place","position":{"x":7,"y":7}}`:        "name the point",
		`{"action":"place","position":{"row":0,"col":20}}`:   "(0, 20) is off the board",
		`{"action":"place","position":{"row":1,"col":-1}}`:   "(1, -1) is off the board",
		`{"action":"place","position":{"row":1.5,"col":1}}`:  "name the point",
		`{"action":"place","position":"p1"}`:                 "p1 is off the board",
		`{"action":"place","amount":225}`:                    "amount 225 is off the board",
		`{"action":"place","amount":-0.5}`:                   "amount -0.5 is off the board",
		`{"action":"place","amount":"NaN"}`:                  "name the point",
		`{"action":"place","amount":16}`:                     "b2 (1, 1) already has a stone; legal: place on any empty point",
		`{"action":"move","amount":112}`:                     `the action must be "place"`,
	} {
		s := given(t, freestyle, "", "b2")
		_, err := game.Play(s, 0, move)
		switch {
		case err != nil && !strings.HasPrefix(err.Error(), want):
			t.Errorf("%s: %v, want %s", move, err, want)
		case err == nil && s.last.String() != want:
			t.Errorf("%s plays %s, want %s", move, s.last, want)
		}
	}
}

func TestNashArenaState(t *testing.T) {
	s := given(t, freestyle, "", "")
	type nash struct {
		BoardSize     int `json:"board_size"`
		Board         [][]string
		Players       []map[string]string
		CurrentPlayer any `json:"current_player"`
	}
	read := func() (v nash) {
		if err := json.Unmarshal([]byte(game.NewMove(s.View(1))), &v); err != nil {
			t.Fatal(err)
		}
		return v
	}
	outcome(s, pointAt(7, 8))
	v := read()
	players := []map[string]string{{"id": "ann", "color": "black"}, {"id": "bob", "color": "white"}}
	if v.BoardSize != 15 || v.Board[7][8] != "black" || v.Board[8][7] != "empty" || v.CurrentPlayer != "bob" || !cmp.Equal(v.Players, players) {
		t.Errorf("view = %+v", v)
	}
	if _, err := game.Play(s, 0, game.Resignation); err != nil || read().CurrentPlayer != nil || !cmp.Equal(s.result.Scores, []int{-10, 10}) {
		t.Errorf("resigning out of turn: %v, %+v", err, s.result)
	}
	want := "Game started. Black goes first.|ann (Black) placed at (7, 8)|ann (Black) is out of the game|Game Over. bob wins!"
	if got := lang.Join(s.History(), lang.Same("|")).EN; got != want {
		t.Errorf("history = %s", got)
	}
}

func TestOpenings(t *testing.T) {
	seen := map[board]bool{}
	for n := range 200 {
		s := start(game.Setup{Players: []string{"a", "b"}, Options: game.Options{"opening": "7"}, Seed: game.Seed{}.Derive("test", n)}).(*state)
		e := newEngine(s.board)
		if len(e.openPoints()) != points-7 || s.turn != white || e.live[black][3]+e.live[white][3] > 0 {
			t.Fatalf("opening %d:\n%s", n, s.Text(0))
		}
		seen[s.board] = true
	}
	if len(seen) != 200 {
		t.Errorf("200 seeds give %d openings", len(seen))
	}
}

func FuzzMove(f *testing.F) {
	for _, text := range []string{"h8", "15O", `{"action":"place","amount":"1e2"}`, `{"action":"place","position":{"row":7,"col":7}}`} {
		f.Add(text)
	}
	f.Fuzz(func(t *testing.T, text string) {
		s := given(t, renju, "g8 i8 h7 h9", "a1")
		before := s.board
		move, err := s.Parse(0, text)
		if err != nil {
			move = game.Move(text)
		}
		made, err := game.Play(s, 0, move)
		if placed := err == nil && made != game.Resignation; placed != (s.board != before) || placed && made != placements()[s.last] {
			t.Errorf("%q gives %s, %v:\n%s", text, made, err, s.Text(0))
		}
	})
}
