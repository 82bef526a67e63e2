package doudizhu

import (
	"github.com/fairtable/fairtable/game"
	"github.com/fairtable/fairtable/lang"
)

// makeBid takes the bid of the seat to act; 0 is a pass.
func (s *state) makeBid(amount int) error {
	switch {
	case amount < 0 || amount > maxBid:
		return lang.Errorf("a bid is 1, 2 or 3, not %d", "只能叫 1、2、3 分，不能叫 %d 分", amount)
	case amount > 0 && amount <= s.bid:
		return lang.Errorf("a bid must be above %s's %d", "%s 已经叫了 %d 分，要叫就得更高", s.name(s.bidder), s.bid)
	}
	p := &s.players[s.turn]
	p.hasBid, p.bid = true, amount
	if amount == 0 {
		s.tell("%s does not bid", "%s 不叫", p.name)
	} else {
		s.bid, s.bidder = amount, s.turn
		s.tell("%s bids %d", "%s 叫 %d 分", p.name, amount)
	}
	s.turn = next(s.turn)
	if s.bid == maxBid || s.players[s.turn].hasBid {
		s.closeBidding()
	}
	return nil
}

func (s *state) closeBidding() {
	switch {
	case s.bid > 0:
		s.crown(s.bidder, s.bid)
	case s.deals < maxDeals:
		s.deal()
		s.tell("Nobody bid, so the cards are dealt again; %s bids first", "没人叫分，重新发牌，%s 先叫分", s.name(s.turn))
	default:
		s.tell("Nobody bid in %d deals, so the first bidder must play this one", "连续 %d 次没人叫分，由先叫的人当地主", maxDeals)
		s.crown(s.turn, 1)
	}
}

// crown gives the landlord the kitty and the lead.
func (s *state) crown(seat game.Seat, bid int) {
	s.landlord, s.turn, s.bid = seat, seat, bid
	s.players[seat].hand = s.players[seat].hand.Plus(s.kitty)
	s.tell("%s is the landlord at a bid of %d, and takes the kitty: %v", "%s 当地主，底分 %d，拿到底牌：%v",
		s.name(seat), bid, s.kitty.Text())
}
