package lobby

import (
	"context"
	"sync"
	"time"

	"github.com/fairtable/fairtable/internal/fault"
)

// A census estimates how many players are queued, so that a join need not count them.
type census struct {
	mu             sync.Mutex
	queued         int // as counted, and every join here since
	counted, swept time.Time
}

// admit refuses a new place in a queue when the arena is closing or full.
func (a *Arena) admit(ctx context.Context) (err error) {
	if a.draining() {
		return ErrShuttingDown
	}
	c, now := &a.census, time.Now()
	most := 2 * a.MaxMatches // as many as could be seated in pairs
	c.mu.Lock()
	defer c.mu.Unlock()
	if now.Sub(c.swept) > patience {
		if err := a.Store.SweepTickets(now); err != nil {
			return err
		}
		c.swept = now
	}
	if c.queued >= most || now.Sub(c.counted) > time.Second {
		if c.queued, err = a.Store.CountQueued(ctx, now); err != nil {
			return err
		}
		c.counted = now
	}
	if c.queued >= most || a.Counts().LiveMatches >= a.MaxMatches {
		return fault.New(fault.Busy, "server-full", "the server is full (it takes %d live matches, and %d queued players); try again soon",
			"服务器已满（最多 %d 场进行中的对局、%d 位排队的玩家），请稍后再试", a.MaxMatches, most)
	}
	c.queued++
	return nil
}
