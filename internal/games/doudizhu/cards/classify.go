package cards

import (
	"slices"

	"github.com/fairtable/fairtable/lang"
)

// Classify returns the play that s makes. No set has two readings.
func Classify(s Set) (Play, bool) {
	p, f := read(s)
	return p, f == sound
}

// A flaw is what is wrong with the kickers beside a well-formed body. Where a
// set has several bodies, the flaw listed first is the one reported.
type flaw uint8

const (
	sound flaw = iota
	rocketKicker
	bombKicker
	bodyKicker
	adjoiningKicker
	unpairedKicker
	noBody
)

// read tries every body that a set of this size could have.
func read(s Set) (Play, flaw) {
	if !Deck().Holds(s) {
		return Play{}, noBody
	}
	if rocket := Run(Rocket, SmallJoker, 2); s == rocket.Cards {
		return rocket, sound
	}
	size, least := uint8(s.Len()), noBody
	for kind := Single; kind < Rocket; kind++ {
		pat := &patterns[kind]
		length := size / pat.cardsPerRank()
		if size%pat.cardsPerRank() != 0 || length < pat.shortest || length > pat.longest {
			continue
		}
		for from := Three; from+Rank(length)-1 <= pat.ceiling(); from++ {
			if s[from] < pat.width {
				continue
			}
			p := Run(kind, from, length)
			if !s.Holds(p.Cards) {
				continue
			}
			f := kickerFlaw(p, s.Minus(p.Cards))
			if f == sound {
				p.Cards = s
				return p, sound
			}
			least = min(least, f)
		}
	}
	return Play{}, least
}

func kickerFlaw(body Play, kickers Set) flaw {
	if kickers.HasRocket() {
		return rocketKicker
	}
	for r := range Ranks {
		switch n := kickers[r]; {
		case n == 0:
		case n == 4:
			return bombKicker
		case body.Cards[r] > 0:
			return bodyKicker
		case patterns[body.Kind].kickerWidth == 2 && n != 2:
			return unpairedKicker
		case n == 3 && body.adjoins(r):
			return adjoiningKicker
		}
	}
	return sound
}

// adjoins reports whether r would make the body a longer run.
func (p Play) adjoins(r Rank) bool { return r <= Ace && (r+1 == p.Rank || r == p.Top()+1) }

// WhyNot says why s is no play. It is for sets that [Classify] refuses.
func WhyNot(s Set) lang.Text {
	if s.Len() == 5 && slices.Contains(s[:], 4) { // meant as four, not as a trio with a pair
		return whyNoBody(s)
	}
	switch _, f := read(s); f {
	case rocketKicker:
		return lang.T("the two jokers cannot both be kickers", "大小王不能同时当带牌")
	case bombKicker:
		return lang.T("four of a kind cannot be kickers", "四张相同的牌不能当带牌")
	case bodyKicker:
		return lang.T("a kicker cannot have the rank of a trio that carries it", "带牌不能和带它的三张点数相同")
	case adjoiningKicker:
		return lang.T("three kickers of one rank cannot adjoin the airplane", "三张相同的带牌不能和飞机相连")
	case unpairedKicker:
		return lang.T("with this many cards the kickers must be pairs", "按这个张数，带的牌必须是对子")
	}
	return whyNoBody(s)
}

// whyNoBody guesses what was meant from the largest group of equal cards.
func whyNoBody(s Set) lang.Text {
	var groups [5]int // how many ranks have each count
	for _, n := range s {
		groups[min(n, 4)]++
	}
	switch {
	case s == Set{}:
		return lang.T("there are no cards", "一张牌也没有")
	case groups[3]+groups[4] > 1:
		return lang.T("an airplane is consecutive trios from 3 to A, alone or with one single each or one pair each",
			"飞机必须是 3 到 A 之间连续的三张，可以不带，或者每组各带一张，或者每组各带一对")
	case groups[4] == 1:
		return lang.T("four of a kind goes alone, with two singles or with two pairs", "四张只能单出（炸弹）、带两张或带两对")
	case groups[3] == 1:
		return lang.T("a trio goes alone, with one single or with one pair", "三张只能单出、带一张或带一对")
	case groups[1] > 0 && groups[2] > 0:
		return lang.T("singles and pairs do not mix", "单张和对子不能混着出")
	case s.Len() == 2:
		return lang.T("two cards must be a pair or both jokers", "两张牌必须是对子或王炸")
	case s[Two]+s[SmallJoker]+s[BigJoker] > 0:
		return lang.T("a straight or pair chain runs from 3 to A, without 2 or jokers", "顺子和连对只能用 3 到 A，不能带 2 和王")
	case groups[2] > 0:
		return lang.T("a pair chain is three or more consecutive pairs", "连对必须是三对或更多连续的对子")
	}
	return lang.T("a straight is five or more consecutive cards", "顺子必须是五张或更多连续的牌")
}
