package counter

import (
	"context"
	"crypto/rand"
	"slices"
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

// Progress is a duel's events from some point on.
type Progress struct {
	Events []Event
	// More is closed when there are further events. It is nil after the verdict.
	More <-chan struct{}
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

func (l *liveDuel) since(after int) (DuelInfo, Progress) {
	l.mu.Lock()
	defer l.mu.Unlock()
	return l.info, Progress{eventsAfter(l.events, after), l.changed}
}

func eventsAfter(events []Event, after int) []Event {
	if i := slices.IndexFunc(events, func(e Event) bool { return e.ID > after }); i >= 0 {
		return slices.Clip(events[i:])
	}
	return nil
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
