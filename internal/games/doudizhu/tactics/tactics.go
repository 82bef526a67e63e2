// Package tactics is how the strong Dou Dizhu bot bids and plays. It is given
// only what its seat can see, and every search is bounded by a count.
package tactics

import (
	"cmp"
	"slices"

	"github.com/fairtable/fairtable/game"
	"github.com/fairtable/fairtable/internal/games/doudizhu/cards"
)

const seats = 3

// A Position is what the seat to play knows.
type Position struct {
	Seat, Landlord int
	Hand           cards.Set
	Unseen         cards.Set  // the other two hands together
	Kitty          cards.Set  // the kitty cards that the landlord must still hold
	Left           [seats]int // the size of each hand
	Table          cards.Play // the play to beat; a pass on a lead
	Holder         int        // who made it
}

func next(seat int) int { return (seat + 1) % seats }

func (pos *Position) leading() bool { return pos.Table.Kind == cards.Pass }

// opposes reports whether a seat is on the other side.
func (pos *Position) opposes(seat int) bool {
	return (seat == pos.Landlord) != (pos.Seat == pos.Landlord)
}

// opponents returns the sizes of the smallest and largest opposing hand.
func (pos *Position) opponents() (fewest, most int) {
	fewest = cards.MaxHand
	for seat, n := range pos.Left {
		if pos.opposes(seat) {
			fewest, most = min(fewest, n), max(most, n)
		}
	}
	return fewest, most
}

// A choice is a legal play or pass, and how good it looks. Passing has merit 0.
type choice struct {
	play  cards.Play
	merit int
}

// Choose returns the play to make, which may be a pass.
func Choose(pos Position, r *game.Rand) cards.Play {
	j := newJudge(pos)
	var choices []choice
	if !pos.leading() {
		choices = append(choices, choice{})
	}
	for p := range cards.Plays(pos.Hand, pos.Table) {
		choices = append(choices, choice{p, j.merit(p)})
	}
	slices.SortStableFunc(choices, func(a, b choice) int { return cmp.Compare(b.merit, a.merit) })
	if len(choices) > 1 && pos.Hand.Len()+pos.Unseen.Len() <= endgameCards {
		return searchEndgame(pos, choices, r)
	}
	return choices[0].play
}
