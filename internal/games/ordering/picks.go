package ordering

import (
	"slices"

	"github.com/fairtable/fairtable/order"
)

// On the game's menus every round takes one pick, and no food is in two rounds
// of an offer. So the foods alone say which round each fills.

// fixed reports whether a round leaves nothing to choose.
func fixed(r order.Round) bool { return len(r.Choices) == 1 }

// arrange puts foods, given in any order, into an offer's rounds and fills the
// fixed ones. It fails unless that takes every food and fills every round.
func arrange(offer order.Offer, foods []string) (picks [][]string, ok bool) {
	left := slices.Clone(foods)
	for _, round := range offer.Rounds {
		at := slices.IndexFunc(left, func(food string) bool {
			return slices.ContainsFunc(round.Choices, func(c order.Choice) bool { return c.Food == food })
		})
		switch {
		case at >= 0:
			picks = append(picks, []string{left[at]})
			left = slices.Delete(left, at, at+1)
		case fixed(round):
			picks = append(picks, []string{round.Choices[0].Food})
		default:
			return nil, false
		}
	}
	return picks, len(left) == 0
}

// completePicks supplies what a seat may leave out. Wrong picks stay wrong, but
// get their fixed rounds too, so that the judge names the real fault.
func completePicks(offer order.Offer, picks [][]string) [][]string {
	if arranged, ok := arrange(offer, slices.Concat(picks...)); ok {
		return arranged
	}
	completed := slices.Clone(picks)
	for i, round := range offer.Rounds {
		if fixed(round) && i <= len(completed) {
			completed = slices.Insert(completed, i, []string{round.Choices[0].Food})
		}
	}
	if len(completed) != len(offer.Rounds) {
		return picks
	}
	return completed
}
