package gomoku

import (
	"strings"
	"testing"

	"github.com/fairtable/fairtable/game"
)

func TestForbiddenMoves(t *testing.T) {
	for _, c := range []struct {
		name, blacks, whites string
		want                 foul
	}{
		{"two threes", "g8 i8 h7 h9", "", doubleThree},
		{"two split threes", "e8 f8 h10 h11", "", doubleThree},
		{"one three is blocked", "g8 i8 h7 h9", "j8", fair},
		{"one three has no room for a straight four", "g8 i8 h7 h9", "e8 k8", fair},
		{"one three could only grow into six", "g8 i8 d8 l8 h7 h9", "", fair},
		{"a four and a three", "f8 g8 i8 h7 h9", "", fair},
		{"a four and two threes", "f8 g8 i8 h7 h9 g7 i9", "", doubleThree},
		{"a straight four is one four", "f8 g8 i8", "", fair},
		{"two blocked fours", "e8 f8 g8 h5 h6 h7", "d8 h4", doubleFour},
		{"X.XXX.X", "e8 g8 i8 k8", "", doubleFour},
		{"XX.XX.XX", "e8 f8 i8 k8 l8", "", doubleFour},
		{"XXX.X.XXX", "d8 e8 f8 j8 k8 l8", "", doubleFour},
		{"a four that could only become six", "c8 e8 f8 g8 h5 h6 h7", "i8", fair},
		{"six", "e8 f8 g8 i8 j8", "", overline},
		{"five outranks six", "e8 f8 g8 i8 j8 h4 h5 h6 h7", "", fair},
		{"five outranks two threes", "d8 e8 f8 g8 h7 h9 g7 i9", "", fair},
		{"a three whose fourth stone makes six", "e8 f8 h10 h11 g5 g6 g7 g9 g10", "f7 f9 i9", fair},
		{"a three whose fourth stone makes two fours", "e8 f8 h10 h11 g5 g6 g7", "g4", fair},
		{"a three whose fourth stone makes two threes", "e8 f8 h10 h11 g6 g7 f7 e6", "", fair},
		{"the same, with one of those blocked", "e8 f8 h10 h11 g6 g7 f7 e6", "g5", doubleThree},
	} {
		s, p := given(t, renju, c.blacks, c.whites), at(t, "h8")
		if got, slow := s.foul(p, black), plainly(s.board).foul(xy{7, 7}, true); got != c.want || slow != c.want {
			t.Errorf("%s: foul %d, and %d by the definitions, want %d\n%s", c.name, got, slow, c.want, s.Text(0))
		}
	}
}

func TestForbiddenPointsAreExplained(t *testing.T) {
	s := given(t, renju, "g8 i8 h7 h9", "")
	_, err := game.Play(s, 0, placements()[112])
	if err == nil || !strings.Contains(err.Error(), "it makes two open threes") || !strings.HasSuffix(err.Error(), "except h8") {
		t.Errorf("error = %v", err)
	}
	if v := s.View(0).(view); len(v.Forbidden) != 1 || len(s.Legal(0).Moves) != points-5 || !strings.Contains(s.Text(0).EN, "X # X") {
		t.Errorf("forbidden = %v\n%s", v.Forbidden, s.Text(0))
	}
	if s.turn = white; outcome(s, 112) == "refused" {
		t.Error("the point is forbidden to White too")
	}
}

func TestFoulsAgreeWithTheDefinitions(t *testing.T) {
	r := game.SeedOf("renju").Rand()
	var seen [4]int
	recursive := 0
	for range 250 {
		b, top, left := board{rule: renju}, r.IntN(7), r.IntN(7)
		for range 14 + r.IntN(26) {
			b.stones[pointAt(top+r.IntN(9), left+r.IntN(9))] = black + stone(r.IntN(8)/7)
		}
		slow := plainly(b)
		for range 20 {
			p := pointAt(top+r.IntN(9), left+r.IntN(9))
			if b.stones[p] != empty {
				continue
			}
			want := slow.foul(xy{p.col(), p.row()}, true)
			if got := b.foul(p, black); got != want {
				t.Fatalf("%s: foul %d, want %d\n%s", p, got, want, (&state{board: b, players: []string{"", ""}}).Text(0))
			}
			if seen[want]++; want == fair && slow.foul(xy{p.col(), p.row()}, false) != fair {
				recursive++
			}
		}
	}
	t.Logf("fair, overline, double four, double three: %v; decided by recursion: %d", seen, recursive)
	if min(seen[overline], seen[doubleFour], seen[doubleThree], recursive) < 10 {
		t.Error("too few hard cases were met")
	}
}

// A plain is a position judged straight from the federation's definitions, with
// no code of the game's: it tries stones, and matches lines as text.
type plain [size][size]byte

type xy struct{ x, y int }

func plainly(b board) (g plain) {
	for i, c := range b.stones {
		g[i%size][i/size] = ".XO"[c]
	}
	return g
}

func (g plain) with(p xy) plain {
	g[p.x][p.y] = 'X'
	return g
}

// line returns the 13 points centred on p, with O for those off the board.
func (g *plain) line(p, d xy) string {
	text := []byte("OOOOOOOOOOOOO")
	for i := range text {
		if x, y := p.x+(i-6)*d.x, p.y+(i-6)*d.y; min(x, y) >= 0 && max(x, y) < size {
			text[i] = g[x][y]
		}
	}
	return string(text)
}

var axes = []xy{{1, 0}, {0, 1}, {1, 1}, {1, -1}}

// fiveFrom returns where an exact five through a line's centre starts, or 0.
func fiveFrom(line string) int {
	for i := 2; i <= 6; i++ {
		if line[i:i+5] == "XXXXX" && line[i-1] != 'X' && line[i+5] != 'X' {
			return i
		}
	}
	return 0
}

func (g plain) five(p xy) bool {
	for _, d := range axes {
		if fiveFrom(g.line(p, d)) > 0 {
			return true
		}
	}
	return false
}

// foursIn maps each set of four stones through the centre to its ways to make five.
func foursIn(line string) map[int]int {
	ways := map[int]int{}
	for i := range line {
		if line[i] == '.' {
			if from := fiveFrom(line[:i] + "X" + line[i+1:]); from > 0 {
				ways[0b11111<<from&^(1<<i)]++
			}
		}
	}
	return ways
}

func (g plain) foul(p xy, recurse bool) foul {
	if g = g.with(p); g.five(p) {
		return fair
	}
	fours, threes := 0, map[xy]bool{}
	for _, d := range axes {
		line := g.line(p, d)
		if strings.Contains(line[1:12], "XXXXXX") {
			return overline
		}
		fours += len(foursIn(line))
	}
	if fours > 1 {
		return doubleFour
	}
	for _, d := range axes {
		line := g.line(p, d)
		for i := 3; i <= 9; i++ {
			if line[i] != '.' {
				continue
			}
			q := xy{p.x + (i-6)*d.x, p.y + (i-6)*d.y}
			for stones, ways := range foursIn(line[:i] + "X" + line[i+1:]) {
				if ways == 2 && stones&(1<<i) != 0 && !g.with(q).five(q) && (!recurse || g.foul(q, true) == fair) {
					threes[d] = true
				}
			}
		}
	}
	if len(threes) > 1 {
		return doubleThree
	}
	return fair
}
