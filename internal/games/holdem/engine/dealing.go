package engine

import (
	"slices"

	"github.com/fairtable/fairtable/internal/games/holdem/cards"
	"github.com/fairtable/fairtable/lang"
)

// BoardSize is the number of board cards on a street.
func (s Street) BoardSize() int { return [...]int{0, 3, 4, 5}[s] }

// Dealt reports whether every player has two hole cards.
func (h *Hand) Dealt() bool { return h.undealt == 0 }

// DealHole gives player i hole cards, one or both.
func (h *Hand) DealHole(i int, list ...cards.Card) error {
	p := &h.Players[i]
	if len(list) == 0 || p.dealt+len(list) > len(p.Hole) {
		return lang.Errorf("a player gets two hole cards, not %d", "每位玩家应有两张底牌，而不是 %d 张", p.dealt+len(list))
	}
	if err := h.draw(list); err != nil {
		return err
	}
	p.dealt += copy(p.Hole[p.dealt:], list)
	if h.undealt -= len(list); h.Dealt() {
		h.passTurn(h.lastBlind())
	}
	return nil
}

// BoardDue is the number of board cards that the dealer must deal next: 0 while
// a player is to act and once the hand is over.
func (h *Hand) BoardDue() int {
	if !h.Dealt() || h.Actor != Nobody || !h.Contested() || h.Street == River {
		return 0
	}
	return (h.Street + 1).BoardSize() - len(h.Board)
}

// DealBoard deals some or all of the board cards that are due.
func (h *Hand) DealBoard(list ...cards.Card) error {
	due := h.BoardDue()
	if len(list) == 0 || len(list) > due {
		return lang.Errorf("the number of board cards due is %d, not %d", "此时应发 %d 张公共牌，而不是 %d 张", due, len(list))
	}
	if err := h.draw(list); err != nil {
		return err
	}
	h.Board = append(h.Board, list...)
	if len(list) == due {
		h.Street++
		h.record(Deal, Nobody, 0)
		h.passTurn(len(h.Players) - 1)
	}
	return nil
}

// draw takes cards out of the deck, all or none.
func (h *Hand) draw(list []cards.Card) error {
	seen := h.seen
	for _, c := range list {
		if seen.Has(c) {
			return lang.Errorf("the card %v is dealt twice", "%v 这张牌发了两次", c)
		}
		seen |= cards.Of(c)
	}
	h.seen = seen
	return nil
}

// Show turns up player i's hand. The cards listed, if any, must agree with
// those dealt, and fill in any that were unknown.
func (h *Hand) Show(i int, list ...cards.Card) error {
	if err := h.checkShowdown(i); err != nil {
		return err
	}
	p := &h.Players[i]
	dealt := cards.Of(p.Hole[:]...)
	fresh := slices.DeleteFunc(slices.Clone(list), func(c cards.Card) bool { return c == cards.Unknown || dealt.Has(c) })
	repeated := len(list) == 2 && list[0] == list[1] && list[0] != cards.Unknown
	if len(list) > len(p.Hole) || dealt.Len()+len(fresh) > len(p.Hole) || repeated {
		return lang.Errorf("the player shows %.40s but was dealt %s", "该玩家亮出 %.40s，但发到的是 %s", cards.Join(list...), cards.Join(p.Hole[:]...))
	}
	if err := h.draw(fresh); err != nil {
		return err
	}
	for _, c := range fresh {
		p.Hole[slices.Index(p.Hole[:], cards.Unknown)] = c
	}
	p.Shown = true
	h.record(Show, i, 0)
	return nil
}

// Muck throws player i's hand away unseen, and with it any claim to a pot that
// somebody else still contests. A hand that has been turned up stays live.
func (h *Hand) Muck(i int) error {
	if err := h.checkShowdown(i); err != nil {
		return err
	}
	if p := &h.Players[i]; !p.Folded && (!p.Shown || !p.known()) {
		h.mucks++
		p.mucked = h.mucks
		h.record(Muck, i, 0)
	}
	return nil
}

func (h *Hand) checkShowdown(i int) error {
	switch {
	case !h.BettingOver():
		return lang.Errorf("cards cannot be shown or mucked before the betting is over", "下注结束前不能亮牌或盖牌")
	case h.Players[i].mucked > 0:
		return lang.Errorf("the player has already mucked", "该玩家已经盖牌")
	}
	return nil
}

func (p *Player) known() bool { return cards.Of(p.Hole[:]...).Len() == len(p.Hole) }

// Value ranks player i's hole cards with the board so far.
func (h *Hand) Value(i int) cards.Value {
	return (cards.Of(h.Players[i].Hole[:]...) | cards.Of(h.Board...)).Value()
}

// Redeal returns an independent copy in which the hole cards that viewer has
// not seen are replaced, and what is left of the deck. shuffle orders that deck.
func (h *Hand) Redeal(viewer int, shuffle func([]cards.Card)) (*Hand, []cards.Card) {
	c := *h
	c.Players, c.Board, c.Log = slices.Clone(h.Players), slices.Clone(h.Board), slices.Clone(h.Log)
	var hidden []*Player
	for i := range c.Players {
		if p := &c.Players[i]; i != viewer && !p.Shown {
			hidden = append(hidden, p)
			c.seen &^= cards.Of(p.Hole[:]...)
		}
	}
	deck := c.seen.Rest()
	shuffle(deck)
	for _, p := range hidden {
		deck = deck[copy(p.Hole[:], deck):]
		c.seen |= cards.Of(p.Hole[:]...)
	}
	return &c, deck
}
