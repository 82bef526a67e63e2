package cycles

import "github.com/fairtable/fairtable/game"

// strong steers to where it would reach the most cells before any rival.
func strong(t game.Turn, r *game.Rand) game.Move {
	v := t.View.(view)
	me := v.Players[t.Seat]
	var rivals []cell // where they may be after this tick
	for seat, other := range v.Players {
		for _, turn := range other.Heading.turns() {
			if game.Seat(seat) != t.Seat && !other.Out {
				rivals = append(rivals, other.At.next(turn))
			}
		}
	}
	theirs := v.Field.distances(rivals)

	turns := me.Heading.turns()
	game.Shuffle(r, turns)
	best, most := turns[0], -1
	for _, turn := range turns {
		room := 0
		for c, mine := range v.Field.distances([]cell{me.At.next(turn)}) {
			room++ // a contested cell is still better than a crash
			if far, reached := theirs[c]; !reached || mine < far {
				room += 100
			}
		}
		if room > most {
			best, most = turn, room
		}
	}
	return best.move()
}

// distances gives the steps to each free cell that can be reached from any of
// the starts.
func (f field) distances(starts []cell) map[cell]int {
	found := map[cell]int{}
	for far, front := 0, starts; len(front) > 0; far++ {
		var next []cell
		for _, c := range front {
			if _, seen := found[c]; !seen && f.free(c) {
				found[c] = far
				for _, h := range headings {
					next = append(next, c.next(h))
				}
			}
		}
		front = next
	}
	return found
}
