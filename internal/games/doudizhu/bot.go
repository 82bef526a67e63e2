package doudizhu

import (
	"github.com/fairtable/fairtable/game"
	"github.com/fairtable/fairtable/internal/games/doudizhu/cards"
	"github.com/fairtable/fairtable/internal/games/doudizhu/tactics"
)

func strongBot(t game.Turn, r *game.Rand) game.Move {
	v := t.View.(view)
	if v.Phase != "bidding" {
		return playMove(tactics.Choose(position(v, t.Seat), r))
	}
	if amount := tactics.Bid(v.YourHand.Set()); amount > v.Bid {
		return bidMove(amount)
	}
	return passMove
}

func position(v view, seat game.Seat) tactics.Position {
	pos := tactics.Position{Seat: int(seat), Hand: v.YourHand.Set(), Unseen: v.Unseen.Set()}
	for i, p := range v.Players {
		pos.Left[i] = p.CardsLeft
		if p.Role == landlordRole {
			pos.Landlord, pos.Kitty = i, v.Kitty.Set().Minus(p.Played.Set())
		}
	}
	if v.ToBeat != nil {
		pos.Table, _ = cards.Classify(v.ToBeat.Cards.Set()) // it was played, so it is a play
		pos.Holder = int(v.ToBeat.Seat)
	}
	return pos
}
