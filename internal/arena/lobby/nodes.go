package lobby

import (
	"context"
	"errors"
	"maps"
	"slices"
)

// Kinds of signal between nodes.
const (
	roomSignal = "room"
	bellSignal = "bell"
)

// adoptAtOnce spreads a dead node's matches over the others, and over time.
const adoptAtOnce = 500

// share keeps the arena in step with other nodes, until it drains.
func (a *Arena) share() {
	due := make(chan struct{}, 1)
	stopBells := a.Store.Hear(bellSignal, a.bells.Ring)
	stopRooms := a.Store.Hear(roomSignal, func(id string) {
		if id == "" {
			poke(due)
		} else if r := a.live(id); r != nil {
			r.nudge()
		}
	})
	a.work(func() {
		defer stopBells()
		defer stopRooms()
		var foreign []string // matches whose rules this node lacks
		for poke(due); ; {
			select {
			case <-due:
			case <-a.closing:
				return
			}
			ctx := context.Background()
			a.report("the shared database could not be reviewed", errors.Join(a.reviewRooms(ctx, &foreign), a.reviewQueues(ctx)))
		}
	})
}

// reviewRooms takes over from dead nodes, and finds the moves whose signals were lost.
func (a *Arena) reviewRooms(ctx context.Context, foreign *[]string) error {
	if err := a.Store.AdoptMatches(adoptAtOnce, *foreign); err != nil {
		return err
	}
	a.mu.Lock()
	known := slices.Collect(maps.Keys(a.rooms))
	a.mu.Unlock()
	all, err := a.Store.Progress(ctx, known)
	for i := 0; i < len(all) && err == nil && !a.draining(); i++ {
		switch p, r := all[i], a.live(all[i].ID); {
		case r == nil && p.Hosted && !p.Ended:
			if _, cause := a.room(ctx, p.ID); cause != nil {
				a.Log.Warn("a live match cannot be resumed", "match", p.ID, "error", cause)
				if lacksRules(cause) {
					*foreign, err = append(*foreign, p.ID), a.Store.DisownMatch(p.ID)
				}
			}
		case r == nil:
		case r.hosted.Swap(p.Hosted) != p.Hosted || p.Ended:
			r.behind.Store(true)
			a.work(r.tend)
		case int64(p.Moves) > r.stored.Load():
			r.nudge()
		}
	}
	return err
}

// nudge says that another node may have moved. The room is read at once only if
// somebody waits on it or this node may have to act: a clock that is running
// reads it when it rings.
func (r *room) nudge() {
	r.behind.Store(true)
	if r.waiters.Load() > 0 || r.hosted.Load() && !r.allOutside() {
		r.arena.work(r.tend)
	}
}

// ring wakes whoever waits on a key, on every node.
func (a *Arena) ring(key string) {
	a.bells.Ring(key)
	a.Store.Tell(bellSignal, key)
}

func poke(c chan struct{}) {
	select {
	case c <- struct{}{}:
	default:
	}
}
