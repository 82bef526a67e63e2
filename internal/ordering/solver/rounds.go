package solver

import (
	"cmp"
	"slices"
	"strconv"

	"github.com/fairtable/fairtable/order"
)

// rounds are a menu's different rounds. Two are the same if they have the same
// choices, in whatever order.
type rounds struct {
	kinds  []order.Round
	kindOf [][]int // by offer and round; -1 where there is nothing to choose
}

func roundsOf(menu *order.Menu) *rounds {
	rs, byKey := &rounds{kindOf: make([][]int, len(menu.Offers))}, map[string]int{}
	lastWith := map[order.Choice]int{} // sets mostly repeat a round word for word, which needs no key
	for i, o := range menu.Offers {
		rs.kindOf[i] = slices.Repeat([]int{-1}, len(o.Rounds))
		for j, r := range o.Rounds {
			if r.Fixed() {
				continue
			}
			kind, known := lastWith[r.Choices[0]]
			if !known || !identical(r, rs.kinds[kind]) {
				key := roundKey(r)
				if kind, known = byKey[key]; !known {
					kind, byKey[key], rs.kinds = len(rs.kinds), len(rs.kinds), append(rs.kinds, r)
				}
			}
			rs.kindOf[i][j], lastWith[r.Choices[0]] = kind, kind
		}
	}
	return rs
}

func identical(a, b order.Round) bool {
	return a.Pick == b.Pick && a.Fewest() == b.Fewest() && slices.Equal(a.Choices, b.Choices)
}

func roundKey(r order.Round) string {
	choices := slices.Clone(r.Choices)
	slices.SortFunc(choices, func(a, b order.Choice) int { return cmp.Compare(a.Food, b.Food) })
	key := make([]byte, 0, 256)
	add := func(numbers ...int) {
		for _, n := range numbers {
			key = append(strconv.AppendInt(key, int64(n), 10), ' ')
		}
	}
	add(r.Fewest(), r.Pick)
	for _, c := range choices {
		add(int(c.Extra), c.Max, len(c.Food))
		key = append(key, c.Food...)
	}
	return string(key)
}

// isLimited reports whether a choice's own limit can ever hold a pick back.
func isLimited(c order.Choice, r order.Round) bool { return c.Max > 0 && c.Max < r.Pick }

// size is the most rows and variables that addPicks can add for one pool.
func (rs *rounds) size() (rows, variables int) {
	for _, r := range rs.kinds {
		rows, variables = rows+1, variables+len(r.Choices)
		if 0 < r.Fewest() && r.Fewest() < r.Pick {
			rows++
		}
		for _, c := range r.Choices {
			if isLimited(c, r) {
				rows++
			}
		}
	}
	return rows, variables
}
