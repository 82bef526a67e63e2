// Package cards is the 52-card deck and the ranking of poker hands.
package cards

import (
	"math/bits"
	"strings"

	"github.com/fairtable/fairtable/lang"
)

// A Card is one of the 52, or [Unknown]. Its number is its bit in a [Set]:
// sixteen times the suit, plus the rank.
type Card uint8

// Unknown is a card that was dealt and not seen.
const Unknown Card = 63

// Ranks count from 0 for a two. These are the ones that rules and bots name.
const (
	Five  = 3
	Ten   = 8
	Queen = 10
	King  = 11
	Ace   = 12
)

const (
	rankLetters = "23456789TJQKA"
	suitLetters = "cdhs"
)

// New returns the card of a rank (0 to 12) and a suit (0 to 3).
func New(rank, suit int) Card { return Card(suit<<4 | rank) }

// Deck returns the 52 cards in a fixed order.
func Deck() []Card { return Set(0).Rest() }

// Rank is 0 for a two, up to 12 for an ace.
func (c Card) Rank() int { return int(c & 15) }

// Suit is 0 to 3: clubs, diamonds, hearts, spades.
func (c Card) Suit() int { return int(c >> 4) }

// String gives the usual short form, such as "Td", or "??".
func (c Card) String() string {
	if c == Unknown {
		return "??"
	}
	return string([]byte{rankLetters[c.Rank()], suitLetters[c.Suit()]})
}

// RankName is a rank as it is printed on a card: "10", never "T".
func RankName(rank int) string {
	if rank == Ten {
		return "10"
	}
	return rankLetters[rank : rank+1]
}

// Join writes cards as [Parse] reads them.
func Join(list ...Card) string {
	var text strings.Builder
	for _, c := range list {
		text.WriteString(c.String())
	}
	return text.String()
}

// Parse reads a run of cards such as "AsTd??", in either case. A ten may be
// "10", and a card with a question mark in it is [Unknown].
func Parse(text string) ([]Card, error) {
	list := make([]Card, 0, len(text)/2)
	for rest := strings.ReplaceAll(text, "10", "T"); rest != ""; rest = rest[2:] {
		if len(rest) < 2 {
			return nil, notCards(text)
		}
		rank := strings.IndexByte("23456789TJQKA?23456789tjqka?", rest[0]) % 14
		suit := strings.IndexByte("cdhs?CDHS?", rest[1]) % 5
		switch {
		case rank < 0 || suit < 0:
			return nil, notCards(text)
		case rank > Ace || suit > 3:
			list = append(list, Unknown)
		default:
			list = append(list, New(rank, suit))
		}
	}
	return list, nil
}

func notCards(text string) error {
	return lang.Errorf("%.40q is not a run of cards, such as AsTd or ????", "%.40q 不是牌，应写成 AsTd 或 ???? 的形式", text)
}

// A Set is any number of known cards, one bit each.
type Set uint64

// Of returns the set of the known cards in list.
func Of(list ...Card) Set {
	var s Set
	for _, c := range list {
		s |= 1 << c
	}
	return s &^ (1 << Unknown)
}

// Has reports whether c is in s.
func (s Set) Has(c Card) bool { return s>>c&1 == 1 }

// Len is the number of cards in s.
func (s Set) Len() int { return bits.OnesCount64(uint64(s)) }

// Rest lists the cards that are not in s, in a fixed order.
func (s Set) Rest() []Card {
	const all = 0x1fff_1fff_1fff_1fff
	list := make([]Card, 0, 52-s.Len())
	for rest := uint64(all &^ s); rest != 0; rest &= rest - 1 {
		list = append(list, Card(bits.TrailingZeros64(rest)))
	}
	return list
}
