package counter

import (
	"context"
	"errors"
	"slices"
	"sync"
	"time"

	"github.com/fairtable/fairtable/internal/fault"
	"github.com/fairtable/fairtable/internal/ordering/duel"
	"github.com/fairtable/fairtable/internal/pause"
	"github.com/fairtable/fairtable/internal/store"
	"github.com/fairtable/fairtable/internal/strictjson"
)

const (
	// batchFor is how long events gather before they are stored. Most duels end
	// sooner than a few of these, and so cost only a few writes.
	batchFor   = 25 * time.Millisecond
	retryEvery = 500 * time.Millisecond
)

// What is watched of a duel: its events by viewers, and its cancellation by its host.
func eventsKey(id string) string { return id }
func cancelKey(id string) string { return id + "/cancel" }

// A hostedDuel is a duel that this process runs. Everybody else, on this node
// too, knows of it only what is in the store.
type hostedDuel struct {
	id     string
	cancel context.CancelCauseFunc
	added  chan struct{}

	mu       sync.Mutex // guards the rest
	events   []Event
	unstored bool // it has ended, and storing that has failed so far
}

// add never waits for the store or a viewer.
func (h *hostedDuel) add(e Event) {
	h.mu.Lock()
	defer h.mu.Unlock()
	e.ID = len(h.events) + 1
	h.events = append(h.events, e)
	select {
	case h.added <- struct{}{}:
	default:
	}
}

func (h *hostedDuel) since(after int) []Event {
	h.mu.Lock()
	defer h.mu.Unlock()
	return slices.Clip(h.events[after:])
}

// host lists a duel as this process's until forget is called.
func (c *Counter) host(id string) (running context.Context, h *hostedDuel, forget func()) {
	h = &hostedDuel{id: id, added: make(chan struct{}, 1)}
	running, h.cancel = context.WithCancelCause(c.life)
	c.hosted.Store(id, h)
	return running, h, func() {
		h.cancel(nil)
		c.hosted.Delete(id)
	}
}

// publish stores a duel's events in batches, until ctx ends. A batch that fails goes again with the next.
func (c *Counter) publish(ctx context.Context, h *hostedDuel) {
	stored := 1 // the first is in the duel's row
	for wait := batchFor; pause.For(ctx, wait); {
		var batch []string
		for _, e := range h.since(stored) {
			batch = append(batch, encode(e))
		}
		if len(batch) > 0 {
			if wait = retryEvery; c.Store.AddDuelEvents(h.id, stored+1, batch) != nil {
				continue
			}
			stored, wait = stored+len(batch), batchFor
			c.Store.Changed(eventsKey(h.id))
		}
		select {
		case <-h.added:
		case <-ctx.Done():
		}
	}
}

// obey stops a duel that was cancelled, or that another node ended because this one seemed dead.
func (c *Counter) obey(ctx context.Context, h *hostedDuel, bell <-chan struct{}) {
	for {
		select {
		case <-bell:
		case <-ctx.Done():
			return
		}
		if row, err := c.Store.DuelStands(ctx, h.id); err == nil && (row.Cancelled || !row.EndedAt.IsZero()) {
			h.cancel(errCancelled)
		}
	}
}

// finish stores a duel's end, which is how anybody hears of it. It tries until
// that is done or the counter closes; then the duel counts as abandoned.
func (c *Counter) finish(h *hostedDuel, info DuelInfo, record *duel.Record) {
	row := store.Duel{ID: h.id, EndedAt: info.EndedAt}
	if record != nil {
		data, err := strictjson.Encode(record)
		if row.Record = string(data); err != nil {
			c.Log.Error("a duel's record cannot be written", "duel", h.id, "error", err)
			info, row.Record = h.since(0)[0].Duel.failed(err), ""
		}
	}
	h.add(Event{Kind: Verdict, Duel: &info})
	row.Summary, row.Events = encode(info), encode(h.since(0))
	for tries := 0; tries == 0 || pause.For(c.life, retryEvery); tries++ {
		// If it has ended already, another node ended it, or an earlier try did after all.
		err := c.Store.EndDuel(row)
		if err == nil || errors.Is(err, store.ErrNotFound) {
			c.Store.Changed(eventsKey(h.id))
			return
		}
		if tries == 0 {
			c.Log.Error("a duel's result cannot be stored yet", "duel", h.id, "error", err)
			h.mu.Lock()
			h.unstored = true
			h.mu.Unlock()
		}
	}
}

// checkStored says why a duel of this process still seems to run, if it does not.
func (c *Counter) checkStored(id string) error {
	found, hosted := c.hosted.Load(id)
	if !hosted {
		return nil
	}
	h := found.(*hostedDuel)
	h.mu.Lock()
	defer h.mu.Unlock()
	if h.unstored {
		return fault.New(fault.Unavailable, "duel-not-stored", "the duel has ended, but the database has not taken its result yet; ask again later",
			"对决已经结束，但结果还没能写入数据库；请稍后再查")
	}
	return nil
}
