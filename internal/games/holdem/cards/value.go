package cards

import (
	"math/bits"
	"strings"

	"github.com/fairtable/fairtable/lang"
)

// A Category is a kind of poker hand. A greater one wins.
type Category int

// The categories, weakest first.
const (
	HighCard Category = iota
	Pair
	TwoPair
	ThreeOfAKind
	Straight
	Flush
	FullHouse
	FourOfAKind
	StraightFlush
)

// A Value ranks a hand: the greater wins and equal values tie. From the top it
// holds the category, the ranks that make the hand, and the ranks that break ties.
type Value uint32

// ranks has a bit for each of the 13 ranks. Between two with equally many
// bits, the greater number is the better holding.
type ranks uint32

const allRanks ranks = 1<<13 - 1

// Value ranks the best five cards among up to seven. It works on the four suits'
// bits directly, so there is no table to build or load.
func (s Set) Value() Value {
	c, d, h, p := ranks(s)&allRanks, ranks(s>>16)&allRanks, ranks(s>>32)&allRanks, ranks(s>>48)&allRanks
	// Five of a suit leave too few cards for a full house or four of a kind.
	for _, suit := range [...]ranks{c, d, h, p} {
		if suit.count() >= 5 {
			if high := suit.straight(); high != 0 {
				return value(StraightFlush, high, 0)
			}
			return value(Flush, suit.top(5), 0)
		}
	}
	once := c | d | h | p
	twice := c&d | h&p | (c|d)&(h|p)
	thrice := c&d&(h|p) | h&p&(c|d)
	if four := c & d & h & p; four != 0 {
		return value(FourOfAKind, four, (once &^ four).top(1))
	}
	if thrice != 0 && twice.count() > 1 {
		three := thrice.top(1)
		return value(FullHouse, three, (twice &^ three).top(1))
	}
	switch high := once.straight(); {
	case high != 0:
		return value(Straight, high, 0)
	case thrice != 0:
		return value(ThreeOfAKind, thrice, (once &^ thrice).top(2))
	case twice.count() > 1:
		pairs := twice.top(2)
		return value(TwoPair, pairs, (once &^ pairs).top(1))
	case twice != 0:
		return value(Pair, twice, (once &^ twice).top(3))
	}
	return value(HighCard, once.top(5), 0)
}

func value(c Category, made, kickers ranks) Value {
	return Value(c)<<26 | Value(made)<<13 | Value(kickers)
}

func (r ranks) count() int { return bits.OnesCount32(uint32(r)) }

// top keeps the n highest ranks.
func (r ranks) top(n int) ranks {
	for extra := r.count() - n; extra > 0; extra-- {
		r &= r - 1
	}
	return r
}

// straight returns the high card of the best five ranks in a row, or 0.
func (r ranks) straight() ranks {
	row := r<<1 | r>>Ace // the ace also sits below the two
	return (row & (row << 1) & (row << 2) & (row << 3) & (row << 4) >> 1).top(1)
}

func (r ranks) highest() string { return RankName(bits.Len32(uint32(r)) - 1) }
func (r ranks) lowest() string  { return RankName(bits.TrailingZeros32(uint32(r))) }

// Category is the kind of hand.
func (v Value) Category() Category { return Category(v >> 26) }

// Text names a hand of at least one card, as a dealer would announce it.
func (v Value) Text() lang.Text {
	made, kickers := ranks(v>>13)&allRanks, ranks(v)&allRanks
	high := made.highest()
	switch v.Category() {
	case StraightFlush:
		if made == 1<<Ace {
			return lang.T("a royal flush", "皇家同花顺")
		}
		return lang.T("a straight flush, %s high", "同花顺，最大 %s", high)
	case FourOfAKind:
		return lang.T("four of a kind, %ss", "四条 %s", high)
	case FullHouse:
		return lang.T("a full house, %ss over %ss", "葫芦，三张 %s 带一对 %s", high, kickers.highest())
	case Flush:
		return lang.T("a flush, %s high", "同花，最大 %s", high)
	case Straight:
		return lang.T("a straight, %s high", "顺子，最大 %s", high)
	case ThreeOfAKind:
		return lang.T("three of a kind, %ss", "三条 %s", high)
	case TwoPair:
		return lang.T("two pair, %ss and %ss", "两对，%s 和 %s", high, made.lowest())
	case Pair:
		return lang.T("a pair of %ss", "一对 %s", high)
	}
	return lang.T("%s high", "高牌 %s", high)
}

// Detail is Text with the ranks that break a tie, for a showdown.
func (v Value) Detail() lang.Text {
	rest := ranks(v) & allRanks
	switch made := ranks(v>>13) & allRanks; v.Category() {
	case HighCard, Flush:
		rest = made &^ made.top(1)
	case FullHouse:
		rest = 0
	}
	if rest == 0 {
		return v.Text()
	}
	var names []string
	for ; rest != 0; rest &^= rest.top(1) {
		names = append(names, rest.highest())
	}
	return lang.T("%s, with %s", "%s，其余为 %s", v.Text(), strings.Join(names, " "))
}
