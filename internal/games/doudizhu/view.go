package doudizhu

import (
	"github.com/fairtable/fairtable/game"
	"github.com/fairtable/fairtable/internal/games/doudizhu/cards"
)

// A view is what one viewer knows. Hidden cards are an empty list, never null.
type view struct {
	Phase         string       `json:"phase"` // bidding, playing or over
	Deal          int          `json:"deal"`  // from 1
	Players       []playerView `json:"players"`
	CurrentPlayer *string      `json:"current_player"`
	YourSeat      *game.Seat   `json:"your_seat"`
	YourHand      cards.Row    `json:"your_hand"`
	Bid           int          `json:"bid"`
	Bombs         int          `json:"bombs"`
	Stake         int          `json:"stake"`
	Kitty         cards.Row    `json:"kitty"`
	ToBeat        *playView    `json:"to_beat"`
	Unseen        cards.Row    `json:"unseen"`
}

type playerView struct {
	ID        string    `json:"id"`
	Role      string    `json:"role"`
	Bid       *int      `json:"bid"` // null before the seat has spoken, 0 for a pass
	CardsLeft int       `json:"cards_left"`
	Hand      cards.Row `json:"hand"`
	Played    cards.Row `json:"played"`
}

type playView struct {
	Player string    `json:"player"`
	Seat   game.Seat `json:"seat"`
	Kind   string    `json:"kind"`
	Cards  cards.Row `json:"cards"`
}

// shows reports whether the viewer sees a seat's hand. All are shown at the end.
func (s *state) shows(seat, viewer game.Seat) bool {
	return viewer == seat || viewer == game.Referee || s.result != nil
}

func (s *state) showsKitty(viewer game.Seat) bool {
	return !s.bidding() || viewer == game.Referee || s.result != nil
}

// unseen is the cards that are neither played nor in a hand that the viewer sees.
func (s *state) unseen(viewer game.Seat) cards.Set {
	unseen := cards.Deck()
	for seat, p := range s.players {
		unseen = unseen.Minus(p.played)
		if s.shows(game.Seat(seat), viewer) {
			unseen = unseen.Minus(p.hand)
		}
	}
	if s.bidding() && s.showsKitty(viewer) {
		unseen = unseen.Minus(s.kitty)
	}
	return unseen
}

func (s *state) phase() string {
	switch {
	case s.result != nil:
		return "over"
	case s.bidding():
		return "bidding"
	}
	return "playing"
}

func (s *state) View(viewer game.Seat) any {
	v := view{
		Phase: s.phase(), Deal: s.deals, Bid: s.bid, Bombs: s.bombs, Stake: s.stake(),
		YourHand: cards.Row{}, Kitty: cards.Row{}, Unseen: s.unseen(viewer).Row(),
	}
	for seat := range game.Seat(seats) {
		v.Players = append(v.Players, s.playerView(seat, viewer))
	}
	if viewer >= 0 {
		v.YourSeat, v.YourHand = &viewer, v.Players[viewer].Hand
	}
	if s.showsKitty(viewer) {
		v.Kitty = s.kitty.Row()
	}
	if s.result == nil {
		v.CurrentPlayer = new(s.name(s.turn))
	}
	if s.table.Kind != cards.Pass {
		v.ToBeat = &playView{Player: s.name(s.holder), Seat: s.holder, Kind: s.table.Kind.String(), Cards: s.table.Row()}
	}
	return v
}

func (s *state) playerView(seat, viewer game.Seat) playerView {
	p := s.players[seat]
	v := playerView{ID: p.name, Role: s.role(seat), CardsLeft: p.hand.Len(), Hand: cards.Row{}, Played: p.played.Row()}
	if p.hasBid {
		v.Bid = new(p.bid)
	}
	if s.shows(seat, viewer) {
		v.Hand = p.hand.Row()
	}
	return v
}
