package holdem

import (
	"slices"

	"github.com/fairtable/fairtable/game"
	"github.com/fairtable/fairtable/internal/games/holdem/cards"
	"github.com/fairtable/fairtable/internal/games/holdem/engine"
	"github.com/fairtable/fairtable/lang"
)

// A match is the game's state. Between calls, either a seat is to act in the
// last deal or the match is over.
type match struct {
	settings
	names    []string
	seed     game.Seed
	deals    []*deal
	net      [maxSeats]engine.Chips // over the settled hands
	resigned [maxSeats]bool
	history  []lang.Text
}

func start(setup game.Setup) game.State {
	m := &match{settings: settingsOf(setup.Options), names: setup.Players, seed: setup.Seed}
	m.startHand()
	m.advance()
	return m
}

func (m *match) current() *deal { return m.deals[len(m.deals)-1] }

func (m *match) over() bool { return m.current().finishing != nil }

func (m *match) startHand() {
	m.deals = append(m.deals, m.newDeal())
	m.tellStart()
}

// advance does all that needs no decision, up to the next one or the match's end.
func (m *match) advance() {
	for {
		d := m.current()
		m.tellEvents()
		switch {
		case d.Actor == engine.Nobody && !d.BettingOver():
			d.dealStreet()
		case d.Actor == engine.Nobody:
			m.finishHand()
			if len(m.deals) == m.hands || m.solvent() < 2 {
				return
			}
			m.startHand()
		case m.resigned[d.seats[d.Actor]]:
			d.Fold()
		case !m.hasRival(d.seats[d.Actor]):
			d.Call() // nothing is left to decide: every pot that it stays in for is its own
		default:
			return
		}
	}
}

// hasRival reports whether another seat has chips and has not resigned.
func (m *match) hasRival(seat game.Seat) bool {
	return slices.ContainsFunc(m.current().seats, func(other game.Seat) bool { return other != seat && !m.resigned[other] })
}

func (d *deal) dealStreet() {
	due := d.BoardDue()
	must(d.DealBoard(d.runout[:due]...))
	d.runout = d.runout[due:]
}

// finishHand turns up the hands still in, runs out the board and pays the pots.
func (m *match) finishHand() {
	d := m.current()
	for i, seat := range d.seats {
		switch {
		case !d.Contested() || d.Players[i].Folded:
		case m.resigned[seat]:
			must(d.Muck(i))
		default:
			must(d.Show(i))
		}
	}
	for !d.Over() {
		d.dealStreet()
	}
	pots, err := d.Award()
	must(err)
	d.pots, d.finishing = pots, d.Stacks(pots, 1)
	for i, seat := range d.seats {
		m.net[seat] += d.net(i)
	}
	m.tellEvents()
	m.tellEnd()
}

func (m *match) ToAct() []game.Seat {
	if d := m.current(); !m.over() {
		return []game.Seat{d.seats[d.Actor]}
	}
	return nil
}

// Resign leaves the seat's chips at the table, as a tournament does for a player
// who walks away: it pays its blinds and folds every hand. Leaving while ahead
// therefore saves nothing that folding would not.
func (m *match) Resign(seat game.Seat) error {
	switch {
	case m.resigned[seat]:
		return lang.Errorf("you have already resigned", "你已经认输了")
	case m.current().position(seat) == engine.Nobody:
		return lang.Errorf("you have no chips left, and are out already", "你的筹码已输光，已经出局")
	}
	m.resigned[seat] = true
	m.tell("%s resigns", "%s 认输", m.names[seat])
	m.advance()
	return nil
}

func (m *match) Redeal(viewer game.Seat, r *game.Rand) game.State {
	twin := *m
	twin.seed, twin.history, twin.deals = r.Seed(), slices.Clone(m.history), nil
	for _, d := range m.deals {
		redealt := *d
		hand, deck := d.Redeal(d.position(viewer), func(deck []cards.Card) { game.Shuffle(r, deck) })
		redealt.Hand, redealt.runout = hand, deck[:len(d.runout)]
		twin.deals = append(twin.deals, &redealt)
	}
	return &twin
}
