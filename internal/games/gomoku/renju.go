package gomoku

// A foul is why renju forbids a move to Black.
type foul int

const (
	fair foul = iota
	overline
	doubleFour
	doubleThree
)

// foul judges a stone of colour c on the empty point p, by the rules of the
// Renju International Federation. A move that makes exactly five is never a foul.
func (b *board) foul(p point, c stone) foul {
	if b.rule != renju || c != black || b.wins(p, black) {
		return fair
	}
	b.stones[p] = black
	defer func() { b.stones[p] = empty }()

	fours, quiet := 0, make([]direction, 0, len(directions))
	for _, d := range directions {
		if b.crowd(p, d, black) < 2 {
			continue
		}
		if b.run(p, d, black) > 5 {
			return overline
		}
		n := b.fours(p, d)
		if fours += n; n == 0 {
			quiet = append(quiet, d)
		}
	}
	if fours > 1 {
		return doubleFour
	}
	threes := 0
	for i, d := range quiet {
		if threes+len(quiet)-i > 1 && b.three(p, d) {
			threes++
		}
	}
	if threes > 1 {
		return doubleThree
	}
	return fair
}

// gaps returns the empty points at the ends of the black row through p along d.
func (b *board) gaps(p point, d direction) []point {
	behind, ahead := b.reach(p, d, black)
	open := make([]point, 0, 2)
	for _, end := range [2]point{p.step(d, -behind-1), p.step(d, ahead+1)} {
		if b.has(end, empty) {
			open = append(open, end)
		}
	}
	return open
}

// fivesFrom counts the points that would make the row through p exactly five.
func (b *board) fivesFrom(p point, d direction) int {
	count := 0
	for _, gap := range b.gaps(p, d) {
		if b.run(gap, d, black) == 5 {
			count++
		}
	}
	return count
}

// straightFour reports whether p is in an unbroken four that wins at both ends.
func (b *board) straightFour(p point, d direction) bool {
	return b.run(p, d, black) == 4 && b.fivesFrom(p, d) == 2
}

// fours counts the fours through p along d. One line can hold two, as in X.XXX.X.
func (b *board) fours(p point, d direction) int {
	if b.straightFour(p, d) {
		return 1
	}
	return b.fivesFrom(p, d)
}

// three reports whether one more stone can make a straight four through p along
// d. That stone must itself be allowed, which makes the rule recursive, and must
// not make five.
func (b *board) three(p point, d direction) bool {
	for _, gap := range b.gaps(p, d) {
		b.stones[gap] = black
		straight := b.straightFour(p, d)
		b.stones[gap] = empty
		if straight && !b.wins(gap, black) && b.foul(gap, black) == fair {
			return true
		}
	}
	return false
}
