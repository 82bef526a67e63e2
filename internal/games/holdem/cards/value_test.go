package cards

import (
	"cmp"
	"math/bits"
	"math/rand/v2"
	"slices"
	"testing"
)

// A census counts hands by category, and their distinct values.
type census struct {
	hands    [StraightFlush + 1]int
	distinct int
}

// The published counts, from high card up.
var published = map[int]census{
	5: {[...]int{1_302_540, 1_098_240, 123_552, 54_912, 10_200, 5_108, 3_744, 624, 40}, 7_462},
	7: {[...]int{23_294_460, 58_627_800, 31_433_400, 6_461_620, 6_180_020, 4_047_644, 3_473_184, 224_848, 41_584}, 4_824},
}

func count(each func(visit func(hand Set, weight int))) census {
	var c census
	seen := make([]uint64, (StraightFlush+1)<<26/64)
	each(func(hand Set, weight int) {
		v := hand.Value()
		c.hands[v.Category()] += weight
		if bit := uint64(1) << (v % 64); seen[v/64]&bit == 0 {
			seen[v/64] |= bit
			c.distinct++
		}
	})
	return c
}

// eachUpToSuits visits one hand out of those that differ only by renaming suits,
// with their number: 6 million stand for the 134 million of seven cards.
func eachUpToSuits(size int, visit func(Set, int)) {
	var holdings [14][]Set // one suit's, by their number of cards
	for h := range Set(1 << 13) {
		holdings[h.Len()] = append(holdings[h.Len()], h)
	}
	// Suits are filled in falling order of length, then of index among those as long.
	var fill func(hand Set, suit, left, length, index, alike, weight int)
	fill = func(hand Set, suit, left, length, index, alike, weight int) {
		if suit == 4 {
			visit(hand, weight)
			return
		}
		for n := min(left, length); n >= 0 && n*(4-suit) >= left; n-- {
			for i, h := range holdings[n] {
				same := 1
				if n == length && i > index {
					break
				} else if n == length && i == index {
					same = alike + 1
				}
				fill(hand|h<<(16*suit), suit+1, left-n, n, i, same, weight/same)
			}
		}
	}
	fill(0, 0, size, size+1, 0, 0, 24)
}

func TestPublishedCounts(t *testing.T) {
	for size, want := range published {
		if got := count(func(visit func(Set, int)) { eachUpToSuits(size, visit) }); got != want {
			t.Errorf("%d cards: %v, want %v", size, got, want)
		}
	}
}

// slowValue ranks five cards the way a rule book says: the category, then the
// ranks by how often they occur and how high they are.
func slowValue(five []Card) []int {
	var times [13]int
	var order []int
	flush := true
	for _, c := range five {
		if times[c.Rank()]++; times[c.Rank()] == 1 {
			order = append(order, c.Rank())
		}
		flush = flush && c.Suit() == five[0].Suit()
	}
	slices.SortFunc(order, func(a, b int) int { return cmp.Or(times[b]-times[a], b-a) })
	if slices.Equal(order, []int{Ace, 3, 2, 1, 0}) {
		order = []int{3, 2, 1, 0, -1}
	}
	straight := len(order) == 5 && order[0]-order[4] == 4
	category := map[[2]int]Category{
		{4, 1}: FourOfAKind, {3, 2}: FullHouse, {3, 1}: ThreeOfAKind, {2, 2}: TwoPair, {2, 1}: Pair,
	}[[2]int{times[order[0]], times[order[1]]}]
	switch {
	case straight && flush:
		category = StraightFlush
	case flush:
		category = Flush
	case straight:
		category = Straight
	}
	return append([]int{int(category)}, order...)
}

func slowBest(seven []Card) (best []int) {
	for pick := range uint(1 << 7) {
		if bits.OnesCount(pick) != 5 {
			continue
		}
		five := make([]Card, 0, 5)
		for i, c := range seven {
			if pick>>i&1 == 1 {
				five = append(five, c)
			}
		}
		if v := slowValue(five); slices.Compare(v, best) > 0 {
			best = v
		}
	}
	return best
}

func TestAgainstSlowEvaluator(t *testing.T) {
	r := rand.New(rand.NewPCG(1, 2))
	// Narrow decks bring up the rare categories, wheels and ties.
	decks := [][]Card{
		Deck(),
		slices.DeleteFunc(Deck(), func(c Card) bool { return c.Rank() > 4 && c.Rank() != Ace }),
		slices.DeleteFunc(Deck(), func(c Card) bool { return c.Suit() > 1 }),
	}
	var met [StraightFlush + 1]bool
	for n := range 4500 {
		deck := decks[n%len(decks)]
		r.Shuffle(len(deck), func(i, j int) { deck[i], deck[j] = deck[j], deck[i] })
		a, b := deck[:7], deck[2:9] // two players and a board
		fastA, fastB, slowA := Of(a...).Value(), Of(b...).Value(), slowBest(a)
		met[fastA.Category()] = true
		if int(fastA.Category()) != slowA[0] || cmp.Compare(fastA, fastB) != slices.Compare(slowA, slowBest(b)) {
			t.Fatalf("%v (%v) against %v (%v): the slow evaluator disagrees", a, fastA.Text(), b, fastB.Text())
		}
	}
	if slices.Contains(met[:], false) {
		t.Errorf("not every category came up: %v", met)
	}
}

func valueOf(t *testing.T, text string) Value {
	t.Helper()
	list, err := Parse(text)
	if err != nil {
		t.Fatal(err)
	}
	return Of(list...).Value()
}

func TestHandsOthersMisranked(t *testing.T) {
	for _, c := range []struct{ name, better, worse string }{
		{"PyPokerEngine 69: the wheel is a straight", "As2d3c4h5s", "AsAdAcKhQs"},
		{"PyPokerEngine 69: and the lowest", "2d3c4h5s6s", "As2d3c4h5s"},
		{"a straight does not wrap round", "2s2d5c7h9s", "QsKdAc2h3s"},
		{"Nash Arena: no straights", "9h8d7s6cTdKh3s", "2c2d7s6cTdKh3s"},
		{"Nash Arena: no straight flushes", "5h6h7h8h9h9s9d", "9c2c7h8h9h9s9d"},
		{"Nash Arena: a kicker outranked the pair", "KhKd3s7c9dJh2s", "Ah3d3s7c9dJh2s"},
		{"Nash Arena: a card off suit counted in a flush", "Ah3h2h7h9hJhQs", "KhAd2h7h9hJhQs"},
	} {
		if valueOf(t, c.better) <= valueOf(t, c.worse) {
			t.Errorf("%s: %s does not beat %s", c.name, c.better, c.worse)
		}
	}
}

func TestDetail(t *testing.T) {
	for hand, want := range map[string]string{
		"AsKsQsJsTs":     "a royal flush",
		"As2s3s4s5s6d":   "a straight flush, 5 high",
		"9s9d9h9cKd":     "four of a kind, 9s, with K",
		"3s3d3hTsTdThAc": "a full house, 10s over 3s",
		"2h7h9hJhQh":     "a flush, Q high, with J 9 7 2",
		"AsKdQsJsTs":     "a straight, A high",
		"7s7d7hKd2c":     "three of a kind, 7s, with K 2",
		"2s2dJsJd5c5hAc": "two pair, Js and 5s, with A",
		"QsQd":           "a pair of Qs",
		"Ks4d":           "K high, with 4",
	} {
		if got := valueOf(t, hand).Detail().EN; got != want {
			t.Errorf("%s is %q, want %q", hand, got, want)
		}
	}
}

func BenchmarkValue(b *testing.B) {
	r, deck := rand.New(rand.NewPCG(1, 2)), Deck()
	hands := make([]Set, 1<<16)
	for i := range hands {
		r.Shuffle(len(deck), func(i, j int) { deck[i], deck[j] = deck[j], deck[i] })
		hands[i] = Of(deck[:7]...)
	}
	for i := 0; b.Loop(); i++ {
		hands[i&(1<<16-1)].Value()
	}
}
