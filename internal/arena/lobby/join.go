package lobby

import (
	"cmp"
	"context"
	"errors"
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
	j := &joiner{arena: a, ctx: context.WithoutCancel(ctx), who: who, stopListening: func() {}}
	err := a.aside(func() error { return j.take(req, w) })
	for err == nil && j.room == nil && j.answer == nil {
		// take has the wait's place in the quota, so until cannot fail.
		if rung, _ := w.until(j.bell); rung {
			err = a.aside(j.look)
		} else {
			err = a.aside(j.finish)
		}
	}
	if j.stopListening(); err != nil || j.room == nil {
		return j.answer, err
	}
	return j.room.await(w, game.Seat(slices.Index(j.room.seats, who)), omit)
}

// A joiner is one call of Join, until it has a room or an answer.
//
// It misses no wake-up because it listens to its ticket's bell before the store
// last shows that ticket to be queued, by renewing it or by listing it in its queue.
// So a renewal reads the ticket once, before its wait, and the queue once, after it.
type joiner struct {
	arena  *Arena
	ctx    context.Context
	who    access.Identity
	terms  terms
	ticket store.Ticket

	bell          <-chan struct{}
	stopListening func()

	room   *room   // once seated
	answer *Answer // if the wait ended in the queue
}

// take queues the player, and seats whatever table that completes.
func (j *joiner) take(req Request, w *wait) (err error) {
	if j.terms, err = j.arena.termsOf(j.who, req); err == nil && !w.over() {
		err = w.begin() // before queueing, so that a refused call changes nothing
	}
	if err != nil {
		return err
	}
	renewed, err := j.enqueue()
	if err != nil {
		return err
	}
	if j.ticket.MatchID != "" {
		j.room, err = j.arena.room(j.ctx, j.ticket.MatchID)
		return err
	}
	if j.terms.Kind == Tournament {
		j.arena.ring(j.terms.queue)
	}
	if w.over() {
		return j.finish()
	}
	if !renewed {
		_, err = j.survey()
	}
	return err
}

// enqueue finds the player's ticket: of their live match, or else for these terms.
// It reports whether it wrote a later expiry on a ticket that was queued already.
func (j *joiner) enqueue() (renewed bool, err error) {
	a := j.arena
	for {
		held, err := a.Store.Ticket(j.ctx, j.who.Key())
		if j.ticket = held; err != nil || held.Seated() && a.playable(j.ctx, held.MatchID) {
			return false, err
		}
		if err := a.checkInvited(j.ctx, j.who, j.terms); err != nil {
			return false, err
		}
		now := time.Now()
		kept := held.Queued(now) && held.Queue == j.terms.queue
		if !kept {
			if err := a.admit(j.ctx); err != nil {
				return false, err
			}
			j.ticket = j.terms.ticket(j.who, now)
		}
		j.stopListening()
		j.bell, j.stopListening = a.bells.Listen(j.ticket.ID)
		if kept && held.ExpiresAt.Sub(now) >= MaxWait+patience {
			return false, nil
		}
		j.ticket.ExpiresAt = now.Add(MaxWait + patience + renewEvery)
		if err := a.Store.PutTicket(held, j.ticket); !errors.Is(err, store.ErrChanged) {
			if !kept && held.Queue != "" {
				a.ring(held.ID) // a call may still wait in the queue that was left
			}
			return kept, err
		}
	}
}

// survey starts the queue's tables that are ready, and counts who still waits. If
// the ticket is not among them, it finds out where it is.
func (j *joiner) survey() (waiting int, err error) {
	var rest []store.Ticket
	if j.terms.Kind != Tournament { // whose schedule starts its tables
		rest, err = j.arena.makeTables(j.ctx, j.terms.queue)
	}
	if err == nil && !slices.ContainsFunc(rest, func(t store.Ticket) bool { return t.ID == j.ticket.ID }) {
		err = j.look()
	}
	return max(len(rest), 1), err
}

// look finds out whether the ticket has been seated, or has left its queue.
func (j *joiner) look() error {
	now, err := j.arena.Store.Ticket(j.ctx, j.ticket.Player)
	switch {
	case err != nil:
	case now.ID != j.ticket.ID:
		err = cmp.Or(j.arena.checkInvited(j.ctx, j.who, j.terms), errLeft)
	case now.MatchID != "":
		j.room, err = j.arena.room(j.ctx, now.MatchID)
	}
	return err
}

// finish ends the wait with a last survey, which makes up for a table that failed
// to start, or a ring that has yet to arrive.
func (j *joiner) finish() error {
	waiting, err := j.survey()
	if err == nil && j.room == nil {
		j.answer = &Answer{Status: Queued, Queue: new(j.terms.describe(waiting))}
	}
	return err
}

// joinsAtOnce bounds the steps that run at once. It is enough to fill a commit.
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
