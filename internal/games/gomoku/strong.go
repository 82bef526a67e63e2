package gomoku

import (
	"cmp"
	"slices"

	"github.com/fairtable/fairtable/game"
)

// The strong bot's limits. Budgets count positions.
const (
	attackThrees, attackBudget   = 5, 6000
	defenceThrees, defenceBudget = 4, 1500
	rootWidth                    = 14
	searchWidth, searchDepth     = 7, 3
)

// strong wins by force if it sees how. Otherwise it ranks the likely moves by a
// short search, and plays the first that leaves the opponent no forced win.
func strong(t game.Turn, r *game.Rand) game.Move {
	e, c := newEngine(t.View.(view).board()), colourOf(t.Seat)
	if p := e.forcedWin(c, attackThrees, attackBudget); p != nowhere {
		return placements()[p]
	}
	if blocks := e.best(e.fives(c.other()), c, 1); len(blocks) > 0 {
		return placements()[blocks[0]]
	}
	if e.stones == [points]stone{} {
		return placements()[points/2]
	}
	open := e.openPoints()
	game.Shuffle(r, open) // so that equal moves vary with the seed
	ranked := e.rank(e.best(open, c, rootWidth), c)
	for threes := defenceThrees; threes >= 0; threes -= 2 { // if all lose, hold out
		if i := slices.IndexFunc(ranked, func(p point) bool { return e.safe(p, c, threes) }); i >= 0 {
			return placements()[ranked[i]]
		}
	}
	return placements()[ranked[0]]
}

func (e *engine) openPoints() []point {
	var open []point
	for p := range point(points) {
		if e.stones[p] == empty {
			open = append(open, p)
		}
	}
	return open
}

// safe reports whether no forced win is found against c's move at p. A four only
// puts the question off, so it is asked after the forced reply.
func (e *engine) safe(p point, c stone, threes int) bool {
	e.put(p, c)
	defer e.lift(p)
	if forced := e.fives(c); len(forced) == 1 {
		e.put(forced[0], c.other())
		defer e.lift(forced[0])
	}
	return e.forcedWin(c.other(), threes, defenceBudget) == nowhere
}

// rank sorts c's moves, best first.
func (e *engine) rank(moves []point, c stone) []point {
	var value [points]int
	for _, p := range moves {
		e.put(p, c)
		value[p] = -e.search(c.other(), searchDepth, -decisive, decisive)
		e.lift(p)
	}
	slices.SortStableFunc(moves, func(p, q point) int { return cmp.Compare(value[q], value[p]) })
	return moves
}

// decisive is the value of a won position.
const decisive = 1 << 20

// search values the position for c, who is to move, by negamax with alpha-beta
// cuts. A forced reply costs no depth.
func (e *engine) search(c stone, depth, alpha, beta int) int {
	if len(e.fives(c)) > 0 {
		return decisive
	}
	moves := e.fives(c.other())
	switch {
	case len(moves) > 1:
		return -decisive
	case len(moves) == 1:
	case e.threatens(c):
		return decisive
	case depth == 0:
		return e.value(c)
	default:
		moves, depth = append(e.extensions(c, 3, 1), e.extensions(c.other(), 3, 1)...), depth-1
		if !e.threatens(c.other()) {
			moves = slices.Concat(moves, e.extensions(c, 2, 1), e.extensions(c.other(), 2, 2), e.extensions(c, 1, 4))
		}
		if len(moves) == 0 {
			return e.value(c)
		}
	}
	for _, p := range e.best(moves, c, searchWidth) {
		e.put(p, c)
		alpha = max(alpha, -e.search(c.other(), depth, -beta, -alpha))
		e.lift(p)
		if alpha >= beta {
			break
		}
	}
	return alpha
}

// value weighs the live windows for c, who is to move and so counts for more.
func (e *engine) value(c stone) int {
	sum := 0
	for n, w := range worth {
		sum += w * (5*e.live[c][n] - 4*e.live[c.other()][n])
	}
	return sum
}
