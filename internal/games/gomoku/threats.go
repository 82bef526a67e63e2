package gomoku

import "slices"

// forcedWin looks for a win by threats for c, who is to move, with at most the
// given number of threes among them. Wins with fewer threes are found first. It
// visits at most budget positions, and returns nowhere if it finds none.
func (e *engine) forcedWin(c stone, threes, budget int) point {
	e.budget = budget
	for n := range threes + 1 {
		if p := e.attack(c, n); p != nowhere {
			return p
		}
	}
	return nowhere
}

// attackWidth is how many threats are tried in one position.
const attackWidth = 12

// attack returns a move for c after which every answer loses, or nowhere.
func (e *engine) attack(c stone, threes int) point {
	if won := e.fives(c); len(won) > 0 {
		return won[0]
	}
	tries := e.fives(c.other())
	switch {
	case len(tries) > 1 || e.budget <= 0:
		return nowhere
	case len(tries) == 0 && threes > 0:
		tries = append(e.extensions(c, 3, 1), e.extensions(c, 2, 2)...)
	case len(tries) == 0:
		tries = e.extensions(c, 3, 1)
	}
	for _, p := range e.best(tries, c, attackWidth) {
		e.budget--
		e.put(p, c)
		won := !e.holds(c.other(), threes)
		e.lift(p)
		if won {
			return p
		}
	}
	return nowhere
}

// holds reports whether c, who is to move and has no five to make, may survive.
func (e *engine) holds(c stone, threes int) bool {
	attacker := c.other()
	answers := e.fives(attacker)
	switch {
	case len(answers) > 1:
		return false
	case len(answers) == 0 && (threes == 0 || !e.threatens(attacker)):
		return true
	case len(answers) == 0: // block the three, or gain time with a four
		answers = append(e.extensions(attacker, 3, 1), e.extensions(c, 3, 1)...)
		threes--
	}
	return slices.ContainsFunc(e.best(answers, c, points), func(p point) bool {
		e.budget--
		e.put(p, c)
		defer e.lift(p)
		return e.attack(attacker, threes) == nowhere
	})
}
