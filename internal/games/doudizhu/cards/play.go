package cards

import "github.com/fairtable/fairtable/lang"

// Kind is the pattern of a play.
type Kind uint8

// The kinds of play.
const (
	Pass Kind = iota
	Single
	Pair
	Trio
	TrioWithSingle
	TrioWithPair
	Straight
	PairChain
	Airplane
	AirplaneWithSingles
	AirplaneWithPairs
	FourWithSingles
	FourWithPairs
	Bomb
	Rocket
)

// A pattern is a body of consecutive ranks, with kickers that never count in a
// comparison.
type pattern struct {
	id                string
	name              lang.Text
	width             uint8 // cards of each rank in the body
	shortest, longest uint8 // ranks in the body
	kickers           uint8 // kickers for each rank in the body
	kickerWidth       uint8 // 1 for single cards, 2 for pairs
}

var patterns = [...]pattern{
	Pass:                {"pass", lang.Text{EN: "pass", ZH: "不出"}, 0, 0, 0, 0, 0},
	Single:              {"single", lang.Text{EN: "single", ZH: "单张"}, 1, 1, 1, 0, 0},
	Pair:                {"pair", lang.Text{EN: "pair", ZH: "对子"}, 2, 1, 1, 0, 0},
	Trio:                {"trio", lang.Text{EN: "trio", ZH: "三张"}, 3, 1, 1, 0, 0},
	TrioWithSingle:      {"trio_with_single", lang.Text{EN: "trio with a single", ZH: "三带一"}, 3, 1, 1, 1, 1},
	TrioWithPair:        {"trio_with_pair", lang.Text{EN: "trio with a pair", ZH: "三带一对"}, 3, 1, 1, 1, 2},
	Straight:            {"straight", lang.Text{EN: "straight", ZH: "顺子"}, 1, 5, 12, 0, 0},
	PairChain:           {"pair_chain", lang.Text{EN: "pair chain", ZH: "连对"}, 2, 3, 10, 0, 0},
	Airplane:            {"airplane", lang.Text{EN: "airplane", ZH: "飞机"}, 3, 2, 6, 0, 0},
	AirplaneWithSingles: {"airplane_with_singles", lang.Text{EN: "airplane with singles", ZH: "飞机带单"}, 3, 2, 5, 1, 1},
	AirplaneWithPairs:   {"airplane_with_pairs", lang.Text{EN: "airplane with pairs", ZH: "飞机带对"}, 3, 2, 4, 1, 2},
	FourWithSingles:     {"four_with_singles", lang.Text{EN: "four with two singles", ZH: "四带二"}, 4, 1, 1, 2, 1},
	FourWithPairs:       {"four_with_pairs", lang.Text{EN: "four with two pairs", ZH: "四带两对"}, 4, 1, 1, 2, 2},
	Bomb:                {"bomb", lang.Text{EN: "bomb", ZH: "炸弹"}, 4, 1, 1, 0, 0},
	Rocket:              {"rocket", lang.Text{EN: "rocket", ZH: "王炸"}, 1, 2, 2, 0, 0},
}

// cardsPerRank is how many cards each rank of the body adds, kickers included.
func (p *pattern) cardsPerRank() uint8 { return p.width + p.kickers*p.kickerWidth }

// ceiling is the highest rank that the body may hold.
func (p *pattern) ceiling() Rank {
	if p.longest > 1 {
		return Ace
	}
	return BigJoker
}

// String is the kind's name in views, such as "trio_with_pair".
func (k Kind) String() string { return patterns[k].id }

// Text is the kind's name for a reader.
func (k Kind) Text() lang.Text { return patterns[k].name }

// Width is the number of cards of each rank in the body of such a play.
func (k Kind) Width() uint8 { return patterns[k].width }

// A Play is a set of cards that may be played together. The zero Play is a
// pass, and also stands for an empty table.
type Play struct {
	Kind   Kind
	Rank   Rank  // the lowest rank of the body
	Length uint8 // the number of ranks in the body
	Cards  Set
}

// Run returns a play without kickers: length ranks, from the given one up.
func Run(kind Kind, from Rank, length uint8) Play {
	p := Play{Kind: kind, Rank: from, Length: length}
	for r := from; r <= p.Top(); r++ {
		p.Cards[r] = kind.Width()
	}
	return p
}

// Top is the highest rank of the body.
func (p Play) Top() Rank { return p.Rank + Rank(p.Length) - 1 }

// Explosive reports whether p is a bomb or the rocket.
func (p Play) Explosive() bool { return p.Kind >= Bomb }

// Beats reports whether p may be played on table. Any play beats an empty table.
func (p Play) Beats(table Play) bool {
	switch {
	case p.Kind == table.Kind:
		return p.Length == table.Length && p.Rank > table.Rank
	case p.Explosive():
		return p.Kind > table.Kind
	}
	return table.Kind == Pass
}

// Body returns the cards that decide how high the play is.
func (p Play) Body() Set {
	if p.Kind == Pass {
		return Set{}
	}
	return Run(p.Kind, p.Rank, p.Length).Cards
}

// Row lists the body and then the kickers, as a player lays them down.
func (p Play) Row() Row {
	body := p.Body()
	return append(body.Row(), p.Cards.Minus(body).Row()...)
}

// String names the cards in the order of Row.
func (p Play) String() string { return p.Row().String() }

// Text gives the cards and their kind, such as "9 9 9 4 (trio with a single)".
func (p Play) Text() lang.Text {
	if p.Kind == Pass {
		return p.Kind.Text()
	}
	return lang.T("%v (%v)", "%v（%v）", p.Row().Text(), p.Kind.Text())
}
