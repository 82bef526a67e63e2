package lobby

import (
	"cmp"
	"context"
	"fmt"
	"runtime/debug"
	"slices"
	"time"

	"github.com/fairtable/fairtable/game"
	"github.com/fairtable/fairtable/internal/access"
	"github.com/fairtable/fairtable/internal/store"
)

// Join takes or keeps a place in a queue, and waits up to wait for the caller's
// first turn. For a player who is in a match, it is [Arena.State] on that match.
func (a *Arena) Join(ctx context.Context, who access.Identity, req Request, wait time.Duration, omit ...Part) (*Answer, error) {
	w := a.newWait(ctx, who, wait)
	defer w.end()
	// A caller who goes away ends the wait, but must not leave a full table unseated.
	p := &place{Arena: a, ctx: context.WithoutCancel(ctx), who: who}
	err := a.aside(func() error { return p.take(req, w) })
	if err == nil && p.room == nil {
		err = p.awaitSeat(w)
	}
	if err != nil || p.room == nil {
		return p.answer, err
	}
	return p.room.await(w, game.Seat(slices.Index(p.room.seats, who)), omit)
}

// A place is where one call of Join stands.
type place struct {
	*Arena
	ctx    context.Context
	who    access.Identity
	terms  terms
	ticket store.Ticket
	room   *room   // once seated
	answer *Answer // if the wait ended in the queue
}

// take queues the player, and seats whatever table that completes.
func (p *place) take(req Request, w *wait) (err error) {
	if p.terms, err = p.termsOf(p.who, req); err == nil && !w.over() {
		err = w.begin() // before queueing, so that a refused call changes nothing
	}
	if err == nil {
		p.ticket, err = p.enqueue(p.ctx, p.who, p.terms)
	}
	switch {
	case err != nil:
	case p.ticket.MatchID != "":
		p.room, err = p.Arena.room(p.ctx, p.ticket.MatchID)
	case p.terms.Kind == Tournament:
		p.ring(p.terms.queue)
	default:
		err = p.makeTables(p.ctx, p.terms.queue)
	}
	return err
}

func (p *place) awaitSeat(w *wait) error {
	bell, stop := p.bells.Listen(p.ticket.ID)
	defer stop()
	for {
		if err := p.aside(p.look); err != nil || p.room != nil {
			return err
		}
		if rung, _ := w.until(bell); !rung {
			return p.aside(p.stayQueued)
		}
	}
}

// look finds out whether the ticket has been seated, or has left its queue.
func (p *place) look() error {
	now, err := p.Store.Ticket(p.ctx, p.ticket.Player)
	switch {
	case err != nil:
	case now.ID != p.ticket.ID:
		err = cmp.Or(p.checkInvited(p.ctx, p.who, p.terms), errLeft)
	case now.MatchID != "":
		p.room, err = p.Arena.room(p.ctx, now.MatchID)
	}
	return err
}

func (p *place) stayQueued() (err error) {
	p.answer, err = p.queued(p.ctx, p.terms)
	return err
}

// joinsAtOnce is enough to fill a commit.
const joinsAtOnce = 256

// aside runs a step of a join on a goroutine of its own. A step needs twice the
// stack of a wait, and thousands of callers would keep that for as long as they wait.
func (a *Arena) aside(step func() error) error {
	a.joining <- struct{}{}
	done := make(chan error, 1)
	go func() {
		defer func() {
			if cause := recover(); cause != nil {
				done <- fmt.Errorf("a join panicked: %v\n%s", cause, debug.Stack())
			}
			<-a.joining
		}()
		done <- step()
	}()
	return <-done
}
