package counter

import (
	"context"
	"crypto/rand"
	"iter"
	"slices"
	"sort"
	"sync"

	"github.com/fairtable/fairtable/order"
)

// A liveDuel is the events of a duel whose end is not in the store yet.
type liveDuel struct {
	key    string
	cancel context.CancelCauseFunc
	ended  chan struct{}

	mu      sync.Mutex // guards the rest; never held while anybody is written to
	info    DuelInfo
	events  []Event
	changed chan struct{}
}

func newLiveDuel(info DuelInfo, task *order.Task, cancel context.CancelCauseFunc) *liveDuel {
	live := &liveDuel{key: rand.Text(), cancel: cancel, ended: make(chan struct{}), changed: make(chan struct{})}
	live.add(Event{Kind: Started, Duel: &info, Task: task})
	return live
}

// add never waits for a viewer: each reads the events at its own pace.
func (l *liveDuel) add(e Event) {
	l.mu.Lock()
	defer l.mu.Unlock()
	e.ID = len(l.events) + 1
	if l.events = append(l.events, e); e.Duel != nil {
		l.info = *e.Duel
	}
	close(l.changed)
	if l.changed = make(chan struct{}); e.Kind == Verdict {
		l.changed = nil
		close(l.ended)
	}
}

func (l *liveDuel) current() DuelInfo {
	l.mu.Lock()
	defer l.mu.Unlock()
	return l.info
}

// since returns the events after an id, and a channel that is closed when there
// are more; nil after the verdict.
func (l *liveDuel) since(after int) ([]Event, <-chan struct{}) {
	l.mu.Lock()
	defer l.mu.Unlock()
	first := sort.Search(len(l.events), func(i int) bool { return l.events[i].ID > after })
	return slices.Clip(l.events[first:]), l.changed
}

func (l *liveDuel) follow(ctx context.Context, after int) iter.Seq2[Event, error] {
	if events, more := l.since(after); len(events) == 0 && more == nil {
		return nil
	}
	return func(yield func(Event, error) bool) {
		for ctx.Err() == nil {
			events, more := l.since(after)
			for _, e := range events {
				if after = e.ID; !yield(e, nil) {
					return
				}
			}
			if more == nil {
				return
			}
			select {
			case <-more:
			case <-ctx.Done():
			}
		}
	}
}

func (c *Counter) liveDuel(id string) *liveDuel {
	c.mu.Lock()
	defer c.mu.Unlock()
	return c.live[id]
}

// setLive forgets the id if live is nil.
func (c *Counter) setLive(id string, live *liveDuel) {
	c.mu.Lock()
	defer c.mu.Unlock()
	if c.live[id] = live; live == nil {
		delete(c.live, id)
	}
}
