package holdem

import (
	"strconv"

	"github.com/fairtable/fairtable/game"
	"github.com/fairtable/fairtable/internal/games/holdem/phh"
	"github.com/fairtable/fairtable/lang"
)

// Hands returns the settled hands of a hold'em match as hand histories. They
// hold every seat's cards, so they are not for a player whose match goes on.
func Hands(s game.State) ([]phh.Hand, error) {
	m, ok := s.(*match)
	if !ok {
		return nil, lang.Errorf("only %s can be written as PHH", "只有 %s 能导出为 PHH", Game.ID)
	}
	var hands []phh.Hand
	for _, d := range m.settled() {
		hand := phh.Record(strconv.Itoa(d.number), d.Hand, d.finishing)
		hand.SeatCount = len(m.names)
		for _, seat := range d.seats {
			hand.Players, hand.Seats = append(hand.Players, m.names[seat]), append(hand.Seats, int(seat)+1)
		}
		hands = append(hands, hand)
	}
	if hands == nil {
		return nil, lang.Errorf("no hand has been played to its end", "还没有打完任何一手牌")
	}
	return hands, nil
}
