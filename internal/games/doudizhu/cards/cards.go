// Package cards knows Dou Dizhu's cards and plays: what a set of cards is, what
// it beats, and what a hand can play. The plays are those of RLCard's
// catalogue. Suits never matter, so a card is just its rank.
package cards

import (
	"strings"

	"github.com/fairtable/fairtable/lang"
)

// Rank is a card. A higher rank beats a lower one.
type Rank uint8

// The ranks, from lowest to highest.
const (
	Three Rank = iota
	Four
	Five
	Six
	Seven
	Eight
	Nine
	Ten
	Jack
	Queen
	King
	Ace // the last rank that a run may hold
	Two
	SmallJoker
	BigJoker
	// Ranks is the number of ranks.
	Ranks
)

// MaxHand is the size of the landlord's hand, and so of the largest play.
const MaxHand = 20

var rankNames = [Ranks]string{"3", "4", "5", "6", "7", "8", "9", "10", "J", "Q", "K", "A", "2", "B", "R"}

// String is the card's name in moves and views: B and R are the black (small)
// and red (big) joker.
func (r Rank) String() string { return rankNames[r] }

// MarshalText makes a card its name in JSON.
func (r Rank) MarshalText() ([]byte, error) { return []byte(r.String()), nil }

// Text is the card's name for a reader.
func (r Rank) Text() lang.Text {
	switch r {
	case SmallJoker:
		return lang.Text{EN: r.String(), ZH: "小王"}
	case BigJoker:
		return lang.Text{EN: r.String(), ZH: "大王"}
	}
	return lang.Same(r.String())
}

// A Row is cards in the order they are shown.
type Row []Rank

// Names returns each card's name.
func (row Row) Names() []string {
	names := make([]string, len(row))
	for i, r := range row {
		names[i] = r.String()
	}
	return names
}

// String returns the names with spaces between them.
func (row Row) String() string { return strings.Join(row.Names(), " ") }

// Text is String for a reader.
func (row Row) Text() lang.Text {
	names := make([]lang.Text, len(row))
	for i, r := range row {
		names[i] = r.Text()
	}
	return lang.Join(names, lang.Same(" "))
}

// Set returns the row's cards without their order.
func (row Row) Set() Set {
	var s Set
	for _, r := range row {
		s[r]++
	}
	return s
}

// A Set counts cards by rank.
type Set [Ranks]uint8

// Deck returns all 54 cards.
func Deck() Set { return Set{4, 4, 4, 4, 4, 4, 4, 4, 4, 4, 4, 4, 4, 1, 1} }

// Len is the number of cards.
func (s Set) Len() int {
	n := 0
	for _, count := range s {
		n += int(count)
	}
	return n
}

// Plus returns the cards of both sets.
func (s Set) Plus(other Set) Set {
	for r := range s {
		s[r] += other[r]
	}
	return s
}

// Minus returns the cards that s has beyond those of other.
func (s Set) Minus(other Set) Set {
	for r := range s {
		s[r] -= min(s[r], other[r])
	}
	return s
}

// Holds reports whether s has every card of other.
func (s Set) Holds(other Set) bool { return other.Minus(s) == Set{} }

// HasRocket reports whether s has both jokers.
func (s Set) HasRocket() bool { return s[SmallJoker] > 0 && s[BigJoker] > 0 }

// Row lists the cards from lowest to highest. It is never nil.
func (s Set) Row() Row {
	row := make(Row, 0, s.Len())
	for r := range Ranks {
		for range s[r] {
			row = append(row, r)
		}
	}
	return row
}

// String names the cards from lowest to highest.
func (s Set) String() string { return s.Row().String() }

// Text is String for a reader.
func (s Set) Text() lang.Text { return s.Row().Text() }
