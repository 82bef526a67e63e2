package counter

import (
	"context"
	"crypto/subtle"
	"encoding/json"
	"errors"
	"iter"
	"time"

	"github.com/fairtable/fairtable/internal/access"
	"github.com/fairtable/fairtable/internal/fault"
	"github.com/fairtable/fairtable/internal/ordering/duel"
	"github.com/fairtable/fairtable/internal/store"
	"github.com/fairtable/fairtable/order"
)

// Duels lists duels, the latest to start first.
func (c *Counter) Duels(ctx context.Context, page store.Page) ([]DuelInfo, error) {
	rows, err := c.Store.Duels(ctx, page)
	duels := make([]DuelInfo, len(rows))
	for i, row := range rows {
		if live := c.liveDuel(row.ID); live != nil {
			duels[i] = live.current()
		} else if err := json.Unmarshal([]byte(row.Summary), &duels[i]); err != nil {
			return nil, err
		}
	}
	return duels, err
}

// Duel returns a duel as it stands.
func (c *Counter) Duel(ctx context.Context, id string) (*Duel, error) {
	var d Duel
	if live := c.liveDuel(id); live != nil {
		d.DuelInfo = live.current()
		return &d, nil
	}
	row, err := c.storedDuel(ctx, id)
	if err != nil {
		return nil, err
	}
	if err := json.Unmarshal([]byte(row.Summary), &d.DuelInfo); err != nil || row.Record == "" {
		return &d, err
	}
	d.Stored = []byte(row.Record)
	if d.Record, err = duel.ReadRecord(d.Stored); err != nil {
		return nil, err
	}
	if row.Menu != "" {
		d.On, err = order.ParseMenu([]byte(row.Menu))
	} else {
		d.On, err = c.menu(ctx, d.MenuID)
	}
	return &d, err
}

// Result returns a duel that has a record, or else a fault that says why it has none.
func (c *Counter) Result(ctx context.Context, id string) (*Duel, error) {
	d, err := c.Duel(ctx, id)
	switch {
	case err != nil || d.Record != nil:
		return d, err
	case d.State == Running:
		return nil, fault.New(fault.Conflict, "duel-running", "the duel is still running", "对决还在进行中")
	}
	return nil, fault.New(fault.Conflict, "no-record", "the duel has no record: %s", "这局对决没有记录：%s", d.Outcome)
}

// Await returns a duel when it has ended, or as it stands after a while.
func (c *Counter) Await(ctx context.Context, id string, patience time.Duration) (*Duel, error) {
	if live := c.liveDuel(id); live != nil {
		select {
		case <-live.ended:
		case <-time.After(patience):
		case <-ctx.Done():
			return nil, context.Cause(ctx)
		}
	}
	return c.Duel(ctx, id)
}

// Follow returns a duel's events after the one with some id, each as it happens,
// until the verdict or the end of ctx. It returns nil if none is left to come.
func (c *Counter) Follow(ctx context.Context, id string, after int) (iter.Seq2[Event, error], error) {
	if live := c.liveDuel(id); live != nil {
		return live.follow(ctx, after), nil
	}
	row, err := c.storedDuel(ctx, id)
	var stored liveDuel
	if err == nil {
		err = json.Unmarshal([]byte(row.Events), &stored.events)
	}
	if err != nil {
		return nil, err
	}
	return stored.follow(ctx, after), nil
}

// CancelDuel stops a duel for the operator, the player who started it, or the
// holder of its key. It returns the duel, which may have just completed instead.
func (c *Counter) CancelDuel(ctx context.Context, by access.Caller, id, key string) (*Duel, error) {
	live := c.liveDuel(id)
	if live == nil {
		if _, err := c.storedDuel(ctx, id); err != nil {
			return nil, err
		}
		return nil, fault.New(fault.Conflict, "duel-ended", "the duel has ended already", "对决已经结束")
	}
	starter := by.Role == access.Player && by.Name == live.current().StartedBy || subtle.ConstantTimeCompare([]byte(key), []byte(live.key)) == 1
	if !starter && by.Role != access.Operator {
		return nil, fault.New(fault.Forbidden, "not-your-duel", "only the operator or whoever started a duel may cancel it; send the cancel_key that starting it gave",
			"只有管理员或发起者可以取消对决；请带上发起时得到的 cancel_key")
	}
	live.cancel(errCancelled)
	return c.Await(ctx, id, c.Deadline)
}

func (c *Counter) storedDuel(ctx context.Context, id string) (store.Duel, error) {
	row, err := c.Store.Duel(ctx, id)
	if errors.Is(err, store.ErrNotFound) {
		err = fault.New(fault.NotFound, "no-such-duel", "there is no duel %.40q", "没有编号为 %.40q 的对决", id)
	}
	return row, err
}

// afterLostEvents is the id of a crashed duel's verdict. Its steps were never
// stored, and a viewer who saw any number of them must still get the verdict.
const afterLostEvents = 1_000_000

func (c *Counter) endAbandoned(ctx context.Context) error {
	rows, err := c.Store.RunningDuels(ctx)
	for _, row := range rows {
		var info DuelInfo
		var events []Event
		if err := errors.Join(json.Unmarshal([]byte(row.Summary), &info), json.Unmarshal([]byte(row.Events), &events)); err != nil {
			return err
		}
		info = info.interrupted()
		row.Summary, row.EndedAt = encode(info), info.EndedAt
		row.Events = encode(append(events, Event{ID: afterLostEvents, Kind: Verdict, Duel: &info}))
		if err := c.Store.EndDuel(row); err != nil {
			return err
		}
	}
	return err
}
