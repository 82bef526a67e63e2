package counter

import (
	"context"
	"errors"
	"sync"
	"sync/atomic"
	"testing"
	"testing/synctest"
	"time"

	"github.com/fairtable/fairtable/internal/fault"
)

// deaf runs a job that ignores its context, and holds its place until free is called.
func deaf(ctx context.Context, c *Counter) (answered <-chan error, free func()) {
	result, begun, freed := make(chan error, 1), make(chan struct{}), make(chan struct{})
	go func() {
		_, err := compute(ctx, c, func(context.Context) (*int, error) { close(begun); <-freed; return nil, nil })
		result <- err
	}()
	<-begun
	return result, func() { close(freed) }
}

// oneSolver is a counter with room for nine jobs and no store, so that it can run on a fake clock.
func oneSolver(t *testing.T, config Config) *Counter {
	config.Solvers = 1
	return &Counter{Config: config, admitted: make(chan struct{}, 9), solving: make(chan struct{}, 1), life: t.Context()}
}

func TestAHandfulOfOrdersShareOneSolver(t *testing.T) {
	c := open(t, Config{Solvers: 1, Patience: time.Minute})
	var callers sync.WaitGroup
	for range 8 {
		callers.Go(func() {
			if o, err := c.Order(t.Context(), request[OrderRequest]("%s", tiny)); err != nil || o.Total == nil {
				t.Errorf("%+v, %v", o, err)
			}
		})
	}
	callers.Wait()
}

func TestPastTheQueueTheAnswerIsBusyAtOnce(t *testing.T) {
	c := open(t, Config{Solvers: 1, Queue: 2, Patience: time.Hour, Deadline: time.Hour})
	_, free := deaf(t.Context(), c)
	answers := make(chan error)
	for range 5 {
		go func() { _, err := c.Order(t.Context(), request[OrderRequest]("%s", tiny)); answers <- err }()
	}
	for range 3 {
		wantFault(t, <-answers, fault.Busy, "solver-busy")
	}
	free()
	if err := errors.Join(<-answers, <-answers); err != nil {
		t.Errorf("those in the queue got %v", err)
	}
}

func TestAQueueThatMovesIsWaitedForButNotForEver(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		c := oneSolver(t, Config{Patience: 2 * time.Second, Deadline: time.Hour})
		var served atomic.Int64
		var callers sync.WaitGroup
		for range 9 {
			callers.Go(func() {
				if _, err := compute(t.Context(), c, func(context.Context) (*int, error) { time.Sleep(1100 * time.Millisecond); return nil, nil }); err == nil {
					served.Add(1)
				}
			})
		}
		if callers.Wait(); served.Load() != 6 {
			t.Errorf("%d were served, but six turns begin within six seconds", served.Load())
		}
	})
}

func TestAPlaceStaysTakenUntilItsWorkStops(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		c := oneSolver(t, Config{Patience: time.Second, Deadline: time.Minute})
		answered, free := deaf(t.Context(), c)
		defer free()
		wantFault(t, <-answered, fault.Unavailable, "out-of-time")
		_, err := c.Order(t.Context(), request[OrderRequest]("%s", tiny))
		wantFault(t, err, fault.Busy, "solver-busy")
	})
}

func TestACallerWhoLeavesStopsTheWork(t *testing.T) {
	c := open(t, Config{Solvers: 1, Patience: time.Minute, Deadline: time.Hour})
	ctx, leave := context.WithCancel(t.Context())
	_, err := compute(ctx, c, func(ctx context.Context) (*int, error) { leave(); <-ctx.Done(); return nil, ctx.Err() })
	if !errors.Is(err, context.Canceled) {
		t.Errorf("got %v", err)
	}
	must(c.Order(t.Context(), request[OrderRequest]("%s", tiny)))
}

func TestAPanicCostsOnlyItsOwnAnswer(t *testing.T) {
	c := open(t, Config{Solvers: 1})
	_, err := compute(t.Context(), c, func(context.Context) (*int, error) { panic("secret") })
	wantFault(t, err, fault.Internal, "the server failed")
	must(c.Order(t.Context(), request[OrderRequest]("%s", tiny)))
	c.Close()
	_, err = c.Order(t.Context(), request[OrderRequest]("%s", tiny))
	wantFault(t, err, fault.Unavailable, "shutting-down")
}
