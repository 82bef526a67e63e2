package counter

import (
	"context"
	"fmt"
	"runtime/debug"
	"time"

	"github.com/fairtable/fairtable/internal/fault"
)

// takeTurn holds a solver's place until release is called, or refuses soon.
func (c *Counter) takeTurn(ctx context.Context) (release func(), err error) {
	busy := fault.New(fault.Busy, "solver-busy", "the solver is busy (it takes %d at a time); try again in a few seconds", "求解器正忙（同时最多处理 %d 个），请过几秒再试", c.Solvers)
	select {
	case c.admitted <- struct{}{}:
	default:
		return nil, busy
	}
	if err := c.queue(ctx, busy); err != nil {
		<-c.admitted
		return nil, err
	}
	return c.enlist()
}

// queue waits longer while the queue moves: behind small jobs a turn is near,
// and behind a long one it is not.
func (c *Counter) queue(ctx context.Context, busy error) error {
	const renewals = 2
	for range 1 + renewals {
		before := c.finished.Load()
		select {
		case c.solving <- struct{}{}:
			return nil
		case <-ctx.Done():
			return context.Cause(ctx)
		case <-c.life.Done():
			return errClosing
		case <-time.After(c.Patience):
		}
		if c.finished.Load() == before {
			break
		}
	}
	return busy
}

// enlist makes Close wait for a job that has got its place.
func (c *Counter) enlist() (release func(), err error) {
	leave := func() { c.finished.Add(1); <-c.solving; <-c.admitted }
	c.mu.Lock()
	defer c.mu.Unlock()
	if c.life.Err() != nil {
		leave()
		return nil, errClosing
	}
	c.workers.Add(1)
	return func() { leave(); c.workers.Done() }, nil
}

// compute runs a job in its turn. The caller is answered as soon as ctx or the
// deadline ends, but the place stays taken until the job has really stopped.
func compute[T any](ctx context.Context, c *Counter, job func(context.Context) (*T, error)) (*T, error) {
	ctx, cancel := context.WithCancelCause(ctx)
	defer cancel(nil)
	defer context.AfterFunc(c.life, func() { cancel(errClosing) })()
	defer time.AfterFunc(c.Deadline, func() { cancel(outOfTime(c.Deadline)) }).Stop()
	release, err := c.takeTurn(ctx)
	if err != nil {
		return nil, err
	}
	var result *T
	done := make(chan error, 1)
	go func() {
		var err error
		result, err = guarded(ctx, job)
		release()
		done <- err
	}()
	select {
	case err := <-done:
		if err == nil || ctx.Err() == nil {
			return result, err
		}
	case <-ctx.Done():
	}
	return nil, context.Cause(ctx)
}

// guarded keeps one job's panic from ending the server, and its matches.
func guarded[T any](ctx context.Context, job func(context.Context) (*T, error)) (result *T, err error) {
	defer func() {
		if cause := recover(); cause != nil {
			result, err = nil, fmt.Errorf("counter: panic: %v\n%s", cause, debug.Stack())
		}
	}()
	return job(ctx)
}

func outOfTime(limit time.Duration) error {
	return fault.New(fault.Unavailable, "out-of-time", "this server could not finish within %g seconds; make the task smaller, or use the fairtable command, which has no such limit",
		"服务器没能在 %g 秒内算完；请缩小任务，或改用没有此限制的 fairtable 命令行", limit.Seconds())
}
