package gomoku

import "github.com/fairtable/fairtable/game"

const (
	maxOpening  = 8
	openingSpan = 7 // the side of the central square that openings stay in
)

// openingPoint draws a point near the centre for a stone of colour c. No line
// gets a third stone of one colour close by, so an opening holds no three.
func (b *board) openingPoint(c stone, r *game.Rand) point {
	const margin = (size - openingSpan) / 2
	for {
		p := pointAt(margin+r.IntN(openingSpan), margin+r.IntN(openingSpan))
		quiet := b.stones[p] == empty
		for _, d := range directions {
			quiet = quiet && b.crowd(p, d, c) < 2
		}
		if quiet {
			return p
		}
	}
}
