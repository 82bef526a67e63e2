package doudizhu

import (
	"slices"

	"github.com/fairtable/fairtable/game"
	"github.com/fairtable/fairtable/internal/games/doudizhu/cards"
	"github.com/fairtable/fairtable/lang"
)

// nobody stands where a seat is not decided yet.
const nobody game.Seat = -1

type player struct {
	name   string
	hand   cards.Set
	played cards.Set
	plays  int // passes do not count
	hasBid bool
	bid    int // 0 is a pass
}

type state struct {
	seed    game.Seed
	deals   int
	players [seats]player
	kitty   cards.Set
	turn    game.Seat

	bid      int       // the highest so far
	bidder   game.Seat // who made it
	landlord game.Seat // nobody during the bidding

	table  cards.Play // the play to beat; a pass when turn is to lead
	holder game.Seat  // who made it
	bombs  int        // played so far, the rocket included

	history []lang.Text
	result  *game.Result
}

func start(setup game.Setup) game.State {
	s := &state{seed: setup.Seed, bidder: nobody, landlord: nobody}
	for seat, name := range setup.Players {
		s.players[seat].name = name
	}
	s.deal()
	s.tell("The cards are dealt (B is the small joker, R the big one)", "发牌完毕，每人 17 张")
	if !hasBidding(setup.Options) {
		s.crown(0, 1)
	}
	return s
}

// deal starts the next deal, which the next seat opens.
func (s *state) deal() {
	deck := cards.Deck().Row()
	game.Shuffle(s.seed.Derive("deal", s.deals).Rand(), deck)
	for seat, p := range s.players {
		s.players[seat] = player{name: p.name, hand: deck[:handSize].Set()}
		deck = deck[handSize:]
	}
	s.kitty = deck.Set()
	s.turn = game.Seat(s.deals % seats)
	s.deals++
}

func next(seat game.Seat) game.Seat { return (seat + 1) % seats }

func (s *state) bidding() bool { return s.landlord == nobody }

func (s *state) name(seat game.Seat) string { return s.players[seat].name }

func (s *state) tell(en, zh string, args ...any) {
	s.history = append(s.history, lang.T(en, zh, args...))
}

func (s *state) History() []lang.Text { return s.history }

func (s *state) ToAct() []game.Seat {
	if s.result != nil {
		return nil
	}
	return []game.Seat{s.turn}
}

// Default passes, or leads the lowest card.
func (s *state) Default(seat game.Seat) game.Move {
	if s.mayPass() {
		return passMove
	}
	return playMove(cards.Lowest(s.players[seat].hand, s.table))
}

func (s *state) mayPass() bool { return s.bidding() || s.table.Kind != cards.Pass }

func (s *state) Redeal(viewer game.Seat, r *game.Rand) game.State {
	c := *s
	c.history = slices.Clone(s.history)
	c.seed = r.Seed()
	var hidden []*cards.Set
	for seat := range game.Seat(seats) {
		if !s.shows(seat, viewer) {
			hidden = append(hidden, &c.players[seat].hand)
		}
	}
	if !s.showsKitty(viewer) {
		hidden = append(hidden, &c.kitty)
	}
	if s.bidding() {
		mix(r, hidden)
		return &c
	}
	// Everybody saw the landlord take the kitty, so what is left of it stays.
	landlord := &c.players[s.landlord]
	known := s.kitty.Minus(landlord.played)
	landlord.hand = landlord.hand.Minus(known)
	mix(r, hidden)
	landlord.hand = landlord.hand.Plus(known)
	return &c
}

// mix shuffles the piles together and deals them back at the same sizes.
func mix(r *game.Rand, piles []*cards.Set) {
	var all cards.Set
	for _, pile := range piles {
		all = all.Plus(*pile)
	}
	deck := all.Row()
	game.Shuffle(r, deck)
	for _, pile := range piles {
		n := pile.Len()
		*pile, deck = deck[:n].Set(), deck[n:]
	}
}
