package lobby

import (
	"context"
	"errors"
	"hash/crc32"
	"slices"
	"sync"
	"time"

	"github.com/fairtable/fairtable/internal/store"
)

// seatAtOnce is how many tickets of one queue are read and seated together.
const seatAtOnce = 512

// makeTables starts every table of a queue that is full, or has gathered long
// enough, and returns the tickets that still wait. Whoever adds a ticket calls it
// afterwards, so the last to come sees them all. Nodes may race: the store seats a
// ticket once, and the loser looks again.
func (a *Arena) makeTables(ctx context.Context, queue string) (rest []store.Ticket, err error) {
	// Callers on one node take turns, or they would all try for the first table.
	turn := &a.seating[crc32.ChecksumIEEE([]byte(queue))%uint32(len(a.seating))]
	turn.Lock()
	defer turn.Unlock()
	for {
		tickets, err := a.Store.Queue(ctx, queue, time.Now(), seatAtOnce)
		if err != nil || len(tickets) == 0 || len(tickets) < tickets[0].Needs {
			return tickets, err
		}
		terms, err := decodeTerms(tickets[0].Terms)
		if err != nil {
			return nil, err
		}
		tables, more := slices.Collect(slices.Chunk(tickets, terms.Most)), len(tickets) == seatAtOnce
		rest = nil
		if last := tables[len(tables)-1]; len(last) < terms.Most && (more || !a.gathered(queue, terms, last)) {
			tables, rest = tables[:len(tables)-1], last
		}
		if raced, err := a.startAll(terms, tables); err != nil || !raced && !more {
			return rest, err
		}
	}
}

// gathered reports whether a table with empty seats starts now. If it is to start
// later, it sees to that.
func (a *Arena) gathered(queue string, t terms, table []store.Ticket) bool {
	if t.Kind == Bots || len(table) < t.Least {
		return t.Kind == Bots
	}
	left := time.Until(table[t.Least-1].JoinedAt.Add(a.Gather))
	if left <= 0 {
		return true
	}
	if _, timed := a.gathering.LoadOrStore(queue, true); !timed {
		time.AfterFunc(left, func() {
			a.gathering.Delete(queue)
			a.work(func() {
				_, err := a.makeTables(context.Background(), queue)
				a.report("a table could not start", err)
			})
		})
	}
	return false
}

// startAll starts tables together, so that they share a commit. It reports whether
// one of them had lost a ticket.
func (a *Arena) startAll(t terms, tables [][]store.Ticket) (raced bool, err error) {
	failures := make([]error, len(tables))
	var starts sync.WaitGroup
	for i, table := range tables {
		starts.Go(func() { failures[i] = a.start(t, table) })
	}
	starts.Wait()
	for _, failure := range failures {
		if errors.Is(failure, store.ErrChanged) {
			raced = true
		} else if failure != nil {
			err = failure
		}
	}
	return raced, err
}

// reviewQueues does what a lost signal, a dead node or a restart has left undone.
func (a *Arena) reviewQueues(ctx context.Context) error {
	tickets, err := a.Store.QueuedTickets(ctx, time.Now())
	if err != nil {
		return err
	}
	queued, waiting := map[string]bool{}, map[string]int{}
	for _, t := range tickets {
		queued[t.ID] = true
		if waiting[t.Queue]++; waiting[t.Queue] == t.Needs {
			_, failure := a.makeTables(ctx, t.Queue)
			err = errors.Join(err, failure)
		}
	}
	a.bells.RingAllBut(queued)
	return err
}
