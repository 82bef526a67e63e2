package lp

import "slices"

// A roster says which variables are awake. A search holds most of its variables
// at zero. Those sleep: they are in no live row, so a pivot spends nothing on
// them, and their reduced costs go stale.
type roster struct {
	live  [][]Term // by row: the terms of the variables that are awake
	awake []int
	woken []bool // by variable: it is in awake
	slack []bool // by variable; a slack holds its row's price, so it never sleeps
}

func (p *Problem) idle(variable int) bool {
	return p.upper[variable] == 0 && p.lower[variable] == 0 && !p.slack[variable]
}

// muster wakes the variables that can move, and puts the idle ones to sleep
// once they are over an eighth of those awake, which is worth a pass over the rows.
func (p *Problem) muster() {
	idle := 0
	for j, woken := range p.woken {
		if woken == p.idle(j) { // it is on the wrong side
			if woken {
				idle++
			} else {
				p.wake(j)
			}
		}
	}
	p.Work += int64(len(p.woken))
	if 8*idle <= len(p.awake) || p.saving {
		return
	}
	p.awake = slices.DeleteFunc(p.awake, func(j int) bool {
		if p.woken[j] = !p.idle(j); !p.woken[j] && p.place[j] < 0 {
			p.value[j] = 0
		}
		return !p.woken[j]
	})
	for row, terms := range p.live {
		kept := terms[:0]
		for _, t := range terms {
			if p.woken[t.Index] {
				kept = append(kept, t)
			}
		}
		p.live[row] = kept
		p.Work += int64(2 * len(terms))
	}
}

func (p *Problem) wake(variable int) {
	p.woken[variable], p.awake = true, append(p.awake, variable)
	p.enlist(variable)
}

// enlist puts a variable in the live rows, and works out its reduced cost.
func (p *Problem) enlist(variable int) {
	reduced := p.cost[variable]
	for _, t := range p.columns[variable] {
		p.live[t.Index] = append(p.live[t.Index], Term{variable, t.Value})
		// A slack's reduced cost is its row's price.
		reduced -= float64(t.Value * p.reduced[p.slacks[t.Index]])
	}
	p.reduced[variable] = reduced
	p.Work += int64(4 * len(p.columns[variable]))
}
