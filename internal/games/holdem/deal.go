package holdem

import (
	"slices"

	"github.com/fairtable/fairtable/game"
	"github.com/fairtable/fairtable/internal/games/holdem/cards"
	"github.com/fairtable/fairtable/internal/games/holdem/engine"
)

// noSeat is the small blind of a hand that has none.
const noSeat game.Seat = -1

// A deal is one hand of a match: the engine's hand, and who sits where in it.
type deal struct {
	*engine.Hand
	number             int         // from 1
	seats              []game.Seat // by position; seats with no chips are left out
	button, small, big game.Seat
	runout             []cards.Card // board cards still to come
	told               int          // events that are in the history

	// Once the hand is settled:
	pots      []engine.Pot
	finishing []engine.Chips // by position
}

// position is a seat's place in the hand, or engine.Nobody.
func (d *deal) position(seat game.Seat) int { return slices.Index(d.seats, seat) }

// net is what a position won or lost in a settled hand.
func (d *deal) net(i int) engine.Chips { return d.finishing[i] - d.Setup.Entries[i].Stack }

// potSize is the pot as it is announced. A bet that everybody folds to counts,
// as it did a moment before, although it only goes back to its owner.
func (d *deal) potSize() engine.Chips {
	if last := d.Log[len(d.Log)-1]; last.Kind == engine.Return && d.wonByFolds(last.Player) {
		return d.Pot() + last.Amount
	}
	return d.Pot()
}

func (d *deal) wonByFolds(i int) bool { return !d.Contested() && !d.Players[i].Folded }

// newDeal seats the players who have chips, posts their blinds and deals.
func (m *match) newDeal() *deal {
	d := &deal{number: len(m.deals) + 1}
	d.button, d.small, d.big = m.placeBlinds()
	setup := engine.Setup{MinBet: m.big}
	for seat := d.button; len(d.seats) < m.solvent(); {
		seat = m.neighbour(seat, +1)
		entry := engine.Entry{Stack: m.stack(seat), Ante: m.ante}
		switch seat {
		case d.small:
			entry.Blind = m.small
		case d.big:
			entry.Blind = m.big
		}
		d.seats, setup.Entries = append(d.seats, seat), append(setup.Entries, entry)
	}
	d.Hand = engine.New(setup)

	// Each seat and the board have fixed places in the deck, so that the cards
	// do not depend on who has gone bust or where the button is.
	deck := cards.Deck()
	game.Shuffle(m.seed.Derive("hand", d.number).Rand(), deck)
	for i, seat := range d.seats {
		must(d.DealHole(i, deck[2*seat:2*seat+2]...))
	}
	d.runout = deck[2*maxSeats:][:engine.River.BoardSize()]
	return d
}

// placeBlinds follows the dead-button rule: the big blind moves on by one
// player, so nobody skips it or pays it twice running, and the last big blind
// pays the small one. If that player has gone bust, there is no small blind.
func (m *match) placeBlinds() (button, small, big game.Seat) {
	if len(m.deals) == 0 {
		small = game.Seat(m.seed.Derive("button", 0).Rand().IntN(len(m.names)))
	} else {
		small = m.current().big
	}
	big = m.neighbour(small, +1)
	switch {
	case m.solvent() == 2:
		button = m.neighbour(big, -1)
		return button, button, big
	case m.stack(small) == 0:
		return m.neighbour(small, -1), noSeat, big
	}
	return m.neighbour(small, -1), small, big
}

// neighbour is the nearest seat with chips: to the left for +1, to the right for -1.
func (m *match) neighbour(seat, step game.Seat) game.Seat {
	for n := game.Seat(len(m.names)); ; {
		if seat = (seat + step + n) % n; m.stack(seat) > 0 {
			return seat
		}
	}
}

// stack is what a seat brings to the next hand.
func (m *match) stack(seat game.Seat) engine.Chips {
	if m.carry {
		return m.chips + m.net[seat]
	}
	return m.chips
}

// solvent counts the seats with chips.
func (m *match) solvent() int {
	n := 0
	for seat := range game.Seat(len(m.names)) {
		if m.stack(seat) > 0 {
			n++
		}
	}
	return n
}

// must guards the dealer's own steps, which no player's input can make fail.
func must(err error) {
	if err != nil {
		panic("holdem: " + err.Error())
	}
}
