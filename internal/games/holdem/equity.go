package holdem

import (
	"slices"

	"github.com/fairtable/fairtable/game"
	"github.com/fairtable/fairtable/internal/games/holdem/cards"
)

// trials is how many deals the strong bot imagines for one decision. The
// standard error of an equity is then at most 0.03.
const trials = 300

// A read is a guess at an opponent's cards, from their betting: the best of so
// many random hands. 1 and 1 is any two cards. More means stronger, yet a weak
// hand can still come up, as a bluff does.
type read struct {
	preflop  int // picked for their strength before the flop
	postflop int // picked, among such, for how they fit the board
}

// equity estimates the hole cards' share of the pot at a showdown, in
// thousandths. It counts in integers so that every machine agrees.
func equity(hole, board cards.Set, opponents []read, r *game.Rand) int {
	const whole = 60 // divisible by any number of winners
	deck, won := (hole | board).Rest(), 0
	hands := make([]cards.Set, len(opponents))
	for range trials {
		rest := deck
		for i, opponent := range opponents {
			hands[i] = opponent.guess(rest, board, r)
			rest = without(rest, hands[i])
		}
		full := board
		for ; full.Len() < 5; rest = rest[1:] {
			pick := r.IntN(len(rest))
			rest[0], rest[pick] = rest[pick], rest[0]
			full |= cards.Of(rest[0])
		}
		if winners := sharers(hole, full, hands); winners > 0 {
			won += whole / winners
		}
	}
	return won * 1000 / (trials * whole)
}

// sharers counts those who split the pot with hole, itself included; 0 if it loses.
func sharers(hole, board cards.Set, others []cards.Set) int {
	mine, count := (hole | board).Value(), 1
	for _, other := range others {
		switch theirs := (other | board).Value(); {
		case theirs > mine:
			return 0
		case theirs == mine:
			count++
		}
	}
	return count
}

// without moves the taken cards to the front of deck, and returns the rest.
func without(deck []cards.Card, taken cards.Set) []cards.Card {
	for range taken.Len() {
		i := slices.IndexFunc(deck, taken.Has)
		deck[0], deck[i] = deck[i], deck[0]
		deck = deck[1:]
	}
	return deck
}

func (o read) guess(deck []cards.Card, board cards.Set, r *game.Rand) cards.Set {
	best := o.startingHand(deck, r)
	for range o.postflop - 1 {
		if next := o.startingHand(deck, r); (next | board).Value() > (best | board).Value() {
			best = next
		}
	}
	return best
}

func (o read) startingHand(deck []cards.Card, r *game.Rand) cards.Set {
	var best cards.Set
	bestScore := -1
	for range o.preflop {
		i := r.IntN(len(deck))
		a, b := deck[i], deck[(i+1+r.IntN(len(deck)-1))%len(deck)]
		if score := startingScore(a, b); score > bestScore {
			best, bestScore = cards.Of(a, b), score
		}
	}
	return best
}

// startingScore orders hole cards roughly as players do, from 3-2 unsuited at 5
// to a pair of aces at 80. High cards count most, then suits and connection.
func startingScore(a, b cards.Card) int {
	high, low := max(a.Rank(), b.Rank()), min(a.Rank(), b.Rank())
	if high == low {
		return 32 + 4*high
	}
	score := 3*high + low + max(0, 3-(high-low))
	if low >= cards.Ten {
		score += 4
	}
	if a.Suit() == b.Suit() {
		score += 4
	}
	return score
}
