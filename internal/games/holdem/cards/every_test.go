//go:build !race

package cards

import "testing"

// TestEveryHand assumes nothing about suits. It is too slow for the race detector.
func TestEveryHand(t *testing.T) {
	deck := Deck()
	for size, want := range published {
		got := count(func(visit func(Set, int)) {
			var add func(hand Set, from, left int)
			add = func(hand Set, from, left int) {
				for i := from; i <= len(deck)-left; i++ {
					if left == 1 {
						visit(hand|Of(deck[i]), 1)
					} else {
						add(hand|Of(deck[i]), i+1, left-1)
					}
				}
			}
			add(0, 0, size)
		})
		if got != want {
			t.Errorf("%d cards: %v, want %v", size, got, want)
		}
	}
}
