package draft

import (
	"slices"

	"github.com/fairtable/fairtable/order"
)

func offers(r order.Round, food string) bool {
	return slices.ContainsFunc(r.Choices, func(c order.Choice) bool { return c.Food == food })
}

// Arrange puts foods, given in any order, into the first of an offer's rounds
// with room for them, and fills the fixed ones. It fails unless that takes every
// food and fills every round.
func Arrange(offer order.Offer, foods []string) (picks [][]string, ok bool) {
	left := slices.Clone(foods)
	for _, round := range offer.Rounds {
		taken := []string{}
		for len(taken) < round.Pick {
			if at := slices.IndexFunc(left, func(food string) bool { return offers(round, food) }); at >= 0 {
				taken = append(taken, left[at])
				left = slices.Delete(left, at, at+1)
			} else if round.Fixed() {
				taken = append(taken, round.Choices[0].Food)
			} else {
				break
			}
		}
		if len(taken) < round.Fewest() {
			return nil, false
		}
		picks = append(picks, taken)
	}
	return picks, len(left) == 0
}

// Fills reports whether picks are the right number of a round's own choices.
func Fills(round order.Round, picks []string) bool {
	return len(picks) >= round.Fewest() && len(picks) <= round.Pick && !slices.ContainsFunc(picks, func(food string) bool { return !offers(round, food) })
}

// completePicks supplies what an author may leave out. Wrong picks stay wrong, but
// get their fixed rounds too, so that the judge names the real fault.
func completePicks(offer order.Offer, picks [][]string) [][]string {
	if slices.EqualFunc(offer.Rounds, picks, Fills) {
		return picks
	}
	if arranged, ok := Arrange(offer, slices.Concat(picks...)); ok {
		return arranged
	}
	completed := slices.Clone(picks)
	for i, round := range offer.Rounds {
		if round.Fixed() && i <= len(completed) {
			completed = slices.Insert(completed, i, slices.Repeat([]string{round.Choices[0].Food}, round.Pick))
		}
	}
	if len(completed) != len(offer.Rounds) {
		return picks
	}
	return completed
}
