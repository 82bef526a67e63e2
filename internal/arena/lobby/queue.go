package lobby

import (
	"context"
	"crypto/rand"
	"errors"
	"time"

	"github.com/fairtable/fairtable/game"
	"github.com/fairtable/fairtable/internal/access"
	"github.com/fairtable/fairtable/internal/fault"
	"github.com/fairtable/fairtable/internal/store"
)

const (
	// patience is how long a place in a queue is kept for a player who is not asking.
	patience = time.Minute
	// renewEvery spares the disk a write for each call of a player who asks very often.
	renewEvery = 5 * time.Second
)

// ErrShuttingDown refuses new work on a server that is stopping.
var ErrShuttingDown = fault.New(fault.Unavailable, "shutting-down", "the server is shutting down; try again soon", "服务器正在关闭，请稍后再试")

var errLeft = fault.New(fault.Conflict, "left-queue", "you have left this queue", "你已离开这个队列")

// ticket is a new place in the queue for these terms, but for its expiry.
func (t terms) ticket(who access.Identity, now time.Time) store.Ticket {
	return store.Ticket{Player: who.Key(), ID: rand.Text(), Queue: t.queue, Kind: string(t.Kind), Needs: t.needs(), Terms: t.encode(), JoinedAt: now}
}

// playable is false for a match whose rules this server lacks, which must not hold its players for good.
func (a *Arena) playable(ctx context.Context, id string) bool {
	_, err := a.room(ctx, id)
	return !lacksRules(err)
}

// Leave gives up a place in a queue, and reports whether there was one. A
// player who has been seated must resign instead.
func (a *Arena) Leave(ctx context.Context, who access.Identity) (left bool, err error) {
	for {
		held, err := a.Store.Ticket(ctx, who.Key())
		switch {
		case held.Seated():
			return false, fault.New(fault.Conflict, "already-seated", "you are in a match already; play on, or resign", "你已经在对局中；请继续，或者认输")
		case err != nil || !held.Queued(time.Now()):
			return false, err
		}
		if err := a.Store.DropTicket(held); !errors.Is(err, store.ErrChanged) {
			a.ring(held.ID)
			return err == nil, err
		}
	}
}

// A Queue is a queue as others may see it.
type Queue struct {
	Game     string       `json:"game"`
	Kind     Kind         `json:"kind"`
	Options  game.Options `json:"options"`
	Waiting  int          `json:"waiting"`
	MinSeats int          `json:"min_seats"`
	MaxSeats int          `json:"max_seats"`
	ClockMS  int64        `json:"clock_ms"`
}

func (t terms) describe(waiting int) Queue {
	return Queue{t.Game, t.Kind, t.Options, waiting, t.Least, t.Most, t.Clock.Milliseconds()}
}

// Queues lists the queues that anybody may join.
func (a *Arena) Queues(ctx context.Context) ([]Queue, error) {
	lines, err := a.Store.Lines(ctx, string(OpenQueue), time.Now())
	open := make([]Queue, len(lines))
	for i := 0; i < len(lines) && err == nil; i++ {
		var t terms
		t, err = decodeTerms(lines[i].Terms)
		open[i] = t.describe(lines[i].Waiting)
	}
	return open, err
}
