package match

import (
	"context"
	"errors"
	"fmt"
	"slices"

	"github.com/fairtable/fairtable/game"
	"github.com/fairtable/fairtable/internal/llm"
	"github.com/fairtable/fairtable/lang"
)

// A Metered player is a model or an engine. What it uses goes into the record.
// It has no clock, which would turn an outage into a loss. Its turns call the
// players "Player 1" and so on, so it is told no text that another player
// chose, and cannot tell whom it faces.
type Metered interface {
	Player
	// Tries is how many illegal answers in a row force the default move.
	Tries() int
	// Spent returns what the player has used since it was last asked.
	Spent() llm.Usage
}

// Unreadable is the error of a [Metered] player whose answer held no move. It
// counts as an illegal move, and comes back as Turn.Refused.
type Unreadable struct{ Reason lang.Text }

func (u *Unreadable) Error() string { return u.Reason.EN }

// Text returns the reason in both languages.
func (u *Unreadable) Text() lang.Text { return u.Reason }

// Usage is what a [Metered] player took to play a seat.
type Usage struct {
	Seat     game.Seat `json:"seat" required:"true"`
	Moves    int       `json:"moves"`    // defaults included
	Illegal  int       `json:"illegal"`  // answers that were refused
	Defaults int       `json:"defaults"` // moves made for it
	llm.Usage
}

// Usage returns a seat's usage, which is zero unless a [Metered] player sat there.
func (m *Match) Usage(seat game.Seat) Usage {
	if i, found := m.findUsage(seat); found {
		return m.usage[i]
	}
	return Usage{Seat: seat}
}

// TakeUsage returns a seat's usage and leaves it out of the record, for a caller
// that keeps the count itself.
func (m *Match) TakeUsage(seat game.Seat) Usage {
	used := m.Usage(seat)
	m.usage = slices.DeleteFunc(m.usage, func(u Usage) bool { return u.Seat == seat })
	return used
}

func (m *Match) findUsage(seat game.Seat) (int, bool) {
	return slices.BinarySearchFunc(m.usage, seat, func(u Usage, seat game.Seat) int { return int(u.Seat - seat) })
}

func (m *Match) askMetered(ctx context.Context, seat game.Seat, player Metered) (Entry, error) {
	twin, err := m.masked()
	if err != nil {
		return Entry{}, err
	}
	i, found := m.findUsage(seat)
	if !found {
		m.usage = slices.Insert(m.usage, i, Usage{Seat: seat})
	}
	usage, turn := &m.usage[i], twin.Turn(seat)
	for range player.Tries() {
		move, err := player.Move(ctx, turn)
		usage.Usage = usage.Plus(player.Spent())
		if _, unreadable := errors.AsType[*Unreadable](err); err != nil && !unreadable {
			return Entry{}, err
		}
		if err == nil {
			_, err = twin.Play(seat, move) // so that a refusal names nobody either
		}
		if err == nil {
			usage.Moves++
			return m.Play(seat, move)
		}
		usage.Illegal++
		turn.Refused = err
	}
	usage.Moves++
	usage.Defaults++
	return m.Force(seat, Illegal)
}

// masked returns the same match between players with neutral names.
func (m *Match) masked() (_ *Match, err error) {
	if m.twin == nil {
		names := make([]string, len(m.header.Players))
		for seat := range names {
			names[seat] = fmt.Sprint("Player ", seat+1)
		}
		if m.twin, err = New(m.game, names, m.header.Options, m.header.Seed); err != nil {
			return nil, err
		}
	}
	for _, entry := range m.log[len(m.twin.log):] {
		if err := m.twin.repeat(entry); err != nil {
			return nil, err
		}
	}
	return m.twin, nil
}

func (r Record) sealUsage() string {
	if len(r.Usage) == 0 {
		return ""
	}
	return link(r.Hash).next(r.Usage).short()
}

// checkUsage holds the usage to the log, which is all that can vouch for it.
func (r Record) checkUsage() error {
	last := game.Seat(-1)
	for _, u := range r.Usage {
		moves, defaults := 0, 0
		for _, e := range r.Moves {
			if e.Seat == u.Seat {
				moves++
			}
			if e.Seat == u.Seat && e.Forced == Illegal {
				defaults++
			}
		}
		if u.Seat <= last || !r.has(u.Seat) || u.Moves > moves || u.Defaults > defaults || u.Illegal < u.Defaults {
			return faultf("the usage of seat %d does not fit the moves", "%d 号座位的用量与着法不符", u.Seat)
		}
		last = u.Seat
	}
	return nil
}
