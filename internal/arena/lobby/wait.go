package lobby

import (
	"context"
	"time"

	"github.com/fairtable/fairtable/internal/access"
)

// A wait is the time that one call may spend waiting. It takes a place in the
// arena's quota only once it has to block.
type wait struct {
	arena   *Arena
	ctx     context.Context
	who     access.Identity
	ends    time.Time
	release func()
}

func (a *Arena) newWait(ctx context.Context, who access.Identity, longest time.Duration) *wait {
	return &wait{arena: a, ctx: ctx, who: who, ends: time.Now().Add(min(longest, MaxWait))}
}

func (w *wait) begin() (err error) {
	if w.release == nil {
		w.release, err = w.arena.Waits.Hold(w.who.Key())
	}
	return err
}

func (w *wait) end() {
	if w.release != nil {
		w.release()
	}
}

func (w *wait) over() bool {
	return !time.Now().Before(w.ends) || w.ctx.Err() != nil || w.arena.draining()
}

// until blocks until event is closed, and reports whether that came in time.
func (w *wait) until(event <-chan struct{}) (bool, error) {
	select {
	case <-event:
		return true, nil
	default:
	}
	if w.over() {
		return false, nil
	}
	if err := w.begin(); err != nil {
		return false, err
	}
	timer := time.NewTimer(time.Until(w.ends))
	defer timer.Stop()
	select {
	case <-event:
		return true, nil
	case <-timer.C:
	case <-w.ctx.Done():
	case <-w.arena.closing:
	}
	return false, nil
}
