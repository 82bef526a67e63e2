package tactics

import "github.com/fairtable/fairtable/internal/games/doudizhu/cards"

// What jokers and bombs add to a landlord's hand, beyond their place in its
// plan, fitted to the scores of self-play.
const (
	bigJokerWorth   = 270
	smallJokerWorth = 180
	bombWorth       = 180
)

// bidAt is the least worth at which to bid 1, 2 and 3. A landlord breaks even at
// about 125 against unknown hands, and sooner against hands too weak to outbid.
var bidAt = [...]int{0, 175, 325}

// Bid returns the most that a hand of 17 cards is worth bidding, or 0.
func Bid(hand cards.Set) int {
	worth := bigJokerWorth*int(hand[cards.BigJoker]) + smallJokerWorth*int(hand[cards.SmallJoker])
	for _, n := range hand {
		if n == 4 {
			worth += bombWorth
		}
	}
	worth -= newPlanner(cards.Deck().Minus(hand)).cost(hand)
	bid := 0
	for bid < len(bidAt) && worth >= bidAt[bid] {
		bid++
	}
	return bid
}
