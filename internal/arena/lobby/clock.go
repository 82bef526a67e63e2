package lobby

import (
	"slices"
	"time"

	"github.com/fairtable/fairtable/game"
	"github.com/fairtable/fairtable/internal/access"
	"github.com/fairtable/fairtable/internal/arena/match"
	"github.com/fairtable/fairtable/internal/store"
)

// comeBack is how long a game of ticks waits for its players after an outage.
const comeBack = 10 * time.Second

// deadline is zero for a seat with no clock running. It derives from the log, so
// every node has the same. A turn that an outage broke starts afresh.
func (r *room) deadline(seat game.Seat) time.Time {
	// A busy server or a model's outage is not the player's fault.
	if r.over() || !r.seats[seat].Outside() || r.tape.asked[seat].IsZero() {
		return time.Time{}
	}
	asked, resumed := r.tape.asked[seat], slices.MaxFunc([]time.Time{r.resumed, r.arena.Store.UpSince()}, time.Time.Compare)
	switch {
	case !asked.Before(resumed):
		return asked.Add(r.row.Clock)
	case r.tape.Tick() > 0:
		return resumed.Add(max(r.row.Clock, comeBack))
	}
	return resumed.Add(r.row.Clock)
}

func (r *room) nextDeadline() (next time.Time) {
	for seat := range r.seats {
		if d := r.deadline(game.Seat(seat)); !d.IsZero() && (next.IsZero() || d.Before(next)) {
			next = d
		}
	}
	return next
}

// runClocks has the room's host set its timer, and start each bot that is to act.
func (r *room) runClocks() {
	if r.timer != nil {
		r.timer.Stop()
	}
	if r.over() || !r.hosted.Load() {
		return
	}
	for _, seat := range r.tape.State().ToAct() {
		if r.seats[seat].Kind == access.Bot {
			r.think(seat)
		}
	}
	if next := r.nextDeadline(); !next.IsZero() {
		r.wakeIn(time.Until(next))
	}
}

func (r *room) wakeIn(d time.Duration) {
	if r.timer == nil {
		r.timer = time.AfterFunc(d, func() { r.arena.work(r.callTime) })
	} else {
		r.timer.Reset(d)
	}
}

// callTime moves for every seat whose clock has run out.
func (r *room) callTime() {
	r.suspect()
	r.report(r.with(func() error {
		// Time that passed in an outage does not count, so learn of one first.
		err := r.arena.Store.CheckUp()
		for seat := 0; seat < len(r.seats) && err == nil; seat++ {
			if deadline := r.deadline(game.Seat(seat)); !deadline.IsZero() && !time.Now().Before(deadline) {
				err = r.force(game.Seat(seat), match.Timeout)
			}
		}
		if err != nil {
			r.doubt()
			return err
		}
		r.runClocks()
		return nil
	}))
}

// force plays a seat's default move. A seat that keeps needing it has gone, and
// forfeits; but in a game of ticks, letting one pass is part of play.
func (r *room) force(seat game.Seat, why match.Forced) error {
	if r.tape.forced[seat]+1 >= MaxForced && r.tape.Tick() == 0 {
		return r.commit(store.Move{Seat: int(seat), Move: string(game.Resignation)})
	}
	return r.commit(store.Move{Seat: int(seat), Forced: string(why)})
}
