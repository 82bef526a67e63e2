package doudizhu

import (
	"github.com/fairtable/fairtable/internal/games/doudizhu/cards"
	"github.com/fairtable/fairtable/lang"
)

// pass passes for the seat to act. The second pass in a row clears the table.
func (s *state) pass() error {
	switch {
	case s.bidding():
		return s.makeBid(0)
	case !s.mayPass():
		return lang.Errorf("you have the lead, so you cannot pass", "轮到你先出牌，不能不出")
	}
	s.tell("%s passes", "%s 不出", s.name(s.turn))
	if s.turn = next(s.turn); s.turn == s.holder {
		s.table = cards.Play{}
	}
	return nil
}

// check returns the play that the seat to act makes with these cards.
func (s *state) check(chosen cards.Set) (cards.Play, error) {
	if hand := s.players[s.turn].hand; !hand.Holds(chosen) {
		return cards.Play{}, lang.Errorf("you are short of %v: your hand is %v", "你手里缺 %v：你的手牌是 %v",
			chosen.Minus(hand).Text(), hand.Text())
	}
	play, ok := cards.Classify(chosen)
	switch {
	case !ok:
		return play, lang.Errorf("%v is not a play: %v", "%v 不成牌型：%v", chosen.Text(), cards.WhyNot(chosen))
	case !play.Beats(s.table):
		return play, lang.Errorf("%v does not beat %v: %v", "%v压不过 %v：%v", play.Text(), s.table.Text(), whatBeats(s.table))
	}
	return play, nil
}

func whatBeats(table cards.Play) lang.Text {
	switch {
	case table.Kind == cards.Rocket:
		return lang.T("nothing beats the rocket", "王炸最大")
	case table.Kind == cards.Bomb:
		return lang.T("that takes a higher bomb or the rocket", "要出更大的炸弹或王炸")
	case table.Length > 1:
		return lang.T("that takes a higher %v of %d cards, a bomb or the rocket", "要出同为 %[2]d 张、更大的%[1]v，或者炸弹、王炸",
			table.Kind.Text(), table.Cards.Len())
	}
	return lang.T("that takes a higher %v, a bomb or the rocket", "要出更大的%v，或者炸弹、王炸", table.Kind.Text())
}

// lay puts a checked play on the table.
func (s *state) lay(play cards.Play) {
	p := &s.players[s.turn]
	p.hand, p.played = p.hand.Minus(play.Cards), p.played.Plus(play.Cards)
	p.plays++
	s.table, s.holder = play, s.turn
	s.tell("%s plays %v, %d left", "%s 出 %v，剩 %d 张", p.name, play.Text(), p.hand.Len())
	if play.Explosive() {
		s.bombs++
		s.tell("The multiplier doubles to ×%d", "倍数翻到 ×%d", 1<<s.bombs)
	}
	if p.hand.Len() == 0 {
		s.goOut(s.turn)
	}
	s.turn = next(s.turn)
}
