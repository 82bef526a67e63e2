package counter

import (
	"context"
	"encoding/json"
	"errors"
	"iter"
	"slices"

	"github.com/fairtable/fairtable/internal/fault"
	"github.com/fairtable/fairtable/internal/pause"
	"github.com/fairtable/fairtable/internal/store"
)

// Follow returns a duel's events after the one with some id, each as it is stored,
// until the verdict or the end of ctx. It returns nil if none is left to come.
func (c *Counter) Follow(ctx context.Context, id string, after int) (iter.Seq2[Event, error], error) {
	events, ended, err := c.eventsAfter(ctx, id, after)
	if err != nil || ended && len(events) == 0 {
		return nil, err
	}
	return func(yield func(Event, error) bool) {
		bell, stop := c.Store.Watch(eventsKey(id))
		defer stop()
		// The first read came before the watch, so the second must not wait for the bell.
		for watching := false; ; watching = true {
			for _, e := range events {
				if after = e.ID; !yield(e, nil) {
					return
				}
			}
			if ended || watching && !rings(ctx, bell) {
				return
			}
			if events, ended, err = c.eventsAfter(ctx, id, after); err != nil {
				if ctx.Err() == nil {
					yield(Event{}, err)
				}
				return
			}
		}
	}, nil
}

// rings reports whether a bell rang before ctx ended.
func rings(ctx context.Context, bell <-chan struct{}) bool {
	select {
	case <-bell:
		return ctx.Err() == nil
	case <-ctx.Done():
		return false
	}
}

// eventsAfter reads a duel's events after the one with some id. The duel's row has
// the first, and all of them once it has ended; until then the others are stored
// apart. If it ends between the two reads, some are missed, but ended is false, so
// the caller reads again.
func (c *Counter) eventsAfter(ctx context.Context, id string, after int) (events []Event, ended bool, err error) {
	row, err := c.Store.DuelStands(ctx, id)
	if err == nil && (after < 1 || !row.EndedAt.IsZero()) {
		if row, err = c.Store.Duel(ctx, id); err == nil {
			err = json.Unmarshal([]byte(row.Events), &events)
		}
	}
	if err != nil {
		return nil, false, explainDuel(id, err)
	}
	if ended = !row.EndedAt.IsZero(); !ended {
		added, err := c.Store.DuelEvents(ctx, id, after)
		for i := 0; i < len(added) && err == nil; i++ {
			events = append(events, Event{})
			err = json.Unmarshal([]byte(added[i]), &events[len(events)-1])
		}
		if err != nil {
			return nil, false, err
		}
	}
	return slices.DeleteFunc(events, func(e Event) bool { return e.ID <= after }), ended, nil
}

// afterLostEvents is the id of an abandoned duel's verdict. A host that only seems
// dead may be storing more steps, and a viewer who saw those must still get it.
const afterLostEvents = 1_000_000

// endAbandoned ends the duels that nobody runs: those of dead nodes, and any of
// this one's whose start was stored although the write seemed to fail.
func (c *Counter) endAbandoned(ctx context.Context) error {
	ids, err := c.Store.RunningDuels(ctx)
	for _, id := range ids {
		if _, hosted := c.hosted.Load(id); !hosted {
			err = errors.Join(err, c.interrupt(ctx, id))
		}
	}
	return err
}

func (c *Counter) interrupt(ctx context.Context, id string) error {
	events, ended, err := c.eventsAfter(ctx, id, 0)
	if err != nil || ended || len(events) == 0 {
		return err
	}
	info := events[0].Duel.interrupted()
	events = append(events, Event{ID: afterLostEvents, Kind: Verdict, Duel: &info})
	err = c.Store.EndDuel(store.Duel{ID: id, Summary: encode(info), Events: encode(events), EndedAt: info.EndedAt})
	if errors.Is(err, store.ErrNotFound) {
		return nil // another node came first
	}
	c.Store.Changed(eventsKey(id))
	return err
}

func (c *Counter) keepEndingAbandoned() {
	for pause.For(c.life, store.LookEvery) {
		if err := c.endAbandoned(c.life); err != nil && c.life.Err() == nil && fault.Of(err).Code != fault.StoreDown { // the store logs its own
			c.Log.Warn("the duels of dead nodes were not ended yet", "error", err)
		}
	}
}
