package gomoku

import "fmt"

const (
	size   = 15
	points = size * size
)

// A point is row*size + col, from the top left.
type point int

// nowhere is off the board.
const nowhere point = -1

func pointAt(row, col int) point {
	if row < 0 || row >= size || col < 0 || col >= size {
		return nowhere
	}
	return point(row*size + col)
}

func (p point) row() int { return int(p) / size }
func (p point) col() int { return int(p) % size }

// String names the point as the drawn board does, such as "h8".
func (p point) String() string { return fmt.Sprintf("%c%d", 'a'+p.col(), p.row()+1) }

type direction struct{ down, right int }

var directions = [4]direction{{0, 1}, {1, 0}, {1, 1}, {1, -1}}

// step returns the point n places along d, or nowhere.
func (p point) step(d direction, n int) point {
	return pointAt(p.row()+n*d.down, p.col()+n*d.right)
}

type stone uint8

const (
	empty stone = iota
	black
	white
)

func (c stone) other() stone { return black + white - c }

type rule string

const (
	freestyle rule = "freestyle"
	exactFive rule = "exact_five"
	renju     rule = "renju"
)

// A board is a position and the rule that it is played by.
type board struct {
	rule   rule
	stones [points]stone
}

func (b *board) has(p point, c stone) bool { return p != nowhere && b.stones[p] == c }

// reach counts the stones of colour c that adjoin p in an unbroken row, behind
// and ahead along d.
func (b *board) reach(p point, d direction, c stone) (behind, ahead int) {
	for b.has(p.step(d, -behind-1), c) {
		behind++
	}
	for b.has(p.step(d, ahead+1), c) {
		ahead++
	}
	return behind, ahead
}

// run is the length of the row along d that a stone of colour c at p is part of.
func (b *board) run(p point, d direction, c stone) int {
	behind, ahead := b.reach(p, d, c)
	return behind + 1 + ahead
}

// wins reports whether a stone of colour c at p makes a winning row.
func (b *board) wins(p point, c stone) bool {
	overlineWins := b.rule == freestyle || b.rule == renju && c == white
	for _, d := range directions {
		if n := b.run(p, d, c); n == 5 || n > 5 && overlineWins {
			return true
		}
	}
	return false
}

// allows reports whether colour c may play at p.
func (b *board) allows(p point, c stone) bool {
	return b.stones[p] == empty && b.foul(p, c) == fair
}

// crowd counts the stones of colour c within four places of p along d.
func (b *board) crowd(p point, d direction, c stone) int {
	count := 0
	for n := -4; n <= 4; n++ {
		if n != 0 && b.has(p.step(d, n), c) {
			count++
		}
	}
	return count
}
