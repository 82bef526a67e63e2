package gomoku

import (
	"cmp"
	"slices"
	"sync"
)

// A window is five points in a row. It is live for a colour while it holds none
// of the other's stones.
type window [5]point

// A layout lists all the windows, and those through each point.
type layout struct {
	windows   []window
	windowsAt [points][]int
}

var boardLayout = sync.OnceValue(func() *layout {
	l := &layout{}
	for p := range point(points) {
		for _, d := range directions {
			if p.step(d, 4) == nowhere {
				continue
			}
			var w window
			for i := range w {
				w[i] = p.step(d, i)
				l.windowsAt[w[i]] = append(l.windowsAt[w[i]], len(l.windows))
			}
			l.windows = append(l.windows, w)
		}
	}
	return l
})

// worth is what a live window is worth, by the stones in it.
var worth = [6]int{0, 1, 7, 22, 30, 30}

// urge is how much a live window calls for one more stone, by the stones in it.
var urge = [6]int{1, 5, 30, 70, 10_000, 0}

// An engine is a board that keeps count of its windows, for the strong bot.
type engine struct {
	board
	*layout
	filled [][3]uint8 // stones of each colour, by window
	live   [3][6]int  // live windows of each colour, by the stones in them
	budget int        // positions that the threat search may still visit
}

func newEngine(b board) *engine {
	e := &engine{board: board{rule: b.rule}, layout: boardLayout(), filled: make([][3]uint8, len(boardLayout().windows))}
	for p, c := range b.stones {
		if c != empty {
			e.put(point(p), c)
		}
	}
	return e
}

func (e *engine) put(p point, c stone) {
	e.stones[p] = c
	for _, w := range e.windowsAt[p] {
		e.tally(w, -1)
		e.filled[w][c]++
		e.tally(w, +1)
	}
}

func (e *engine) lift(p point) {
	for _, w := range e.windowsAt[p] {
		e.tally(w, -1)
		e.filled[w][e.stones[p]]--
		e.tally(w, +1)
	}
	e.stones[p] = empty
}

func (e *engine) tally(w, change int) {
	switch f := e.filled[w]; {
	case f[black] > 0 && f[white] == 0:
		e.live[black][f[black]] += change
	case f[white] > 0 && f[black] == 0:
		e.live[white][f[white]] += change
	}
}

// extensions lists the empty points that lie in at least the given number of c's
// live windows of n stones.
func (e *engine) extensions(c stone, n, least int) []point {
	var found []point
	var seen [points]uint8
	for w, left := 0, e.live[c][n]; left > 0; w++ {
		if f := e.filled[w]; int(f[c]) != n || f[c.other()] > 0 {
			continue
		}
		left--
		for _, p := range e.windows[w] {
			if seen[p]++; int(seen[p]) == least && e.stones[p] == empty {
				found = append(found, p)
			}
		}
	}
	return found
}

// fives lists the points at which c wins at once.
func (e *engine) fives(c stone) []point {
	return slices.DeleteFunc(e.extensions(c, 4, 1), func(p point) bool { return !e.wins(p, c) })
}

// threatens reports whether c could make two winning points with one stone.
func (e *engine) threatens(c stone) bool {
	return slices.ContainsFunc(e.extensions(c, 3, 2), func(p point) bool {
		if !e.allows(p, c) {
			return false
		}
		e.put(p, c)
		defer e.lift(p)
		return len(e.fives(c)) > 1
	})
}

// appeal is a quick guess at how good p is for c, in attack and in defence.
func (e *engine) appeal(p point, c stone) int {
	sum := 0
	for _, w := range e.windowsAt[p] {
		own, theirs := e.filled[w][c], e.filled[w][c.other()]
		if theirs == 0 {
			sum += 5 * urge[own]
		}
		if own == 0 {
			sum += 4 * urge[theirs]
		}
	}
	return sum
}

// best returns at most n of the candidates that c may play, the most appealing
// first. Equals keep their order.
func (e *engine) best(candidates []point, c stone, n int) []point {
	var appeal [points]int32
	for _, p := range candidates {
		appeal[p] = int32(e.appeal(p, c))
	}
	slices.SortStableFunc(candidates, func(p, q point) int { return cmp.Compare(appeal[q], appeal[p]) })
	kept := candidates[:0]
	for _, p := range candidates {
		if len(kept) < n && !slices.Contains(kept, p) && e.allows(p, c) {
			kept = append(kept, p)
		}
	}
	return kept
}
