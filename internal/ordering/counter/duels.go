package counter

import (
	"context"
	"encoding/json"
	"errors"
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
		if err := json.Unmarshal([]byte(row.Summary), &duels[i]); err != nil {
			return nil, err
		}
	}
	return duels, err
}

// Duel returns a duel as it stands.
func (c *Counter) Duel(ctx context.Context, id string) (*Duel, error) {
	row, err := c.Store.Duel(ctx, id)
	if err == nil && row.EndedAt.IsZero() {
		err = c.checkStored(id)
	}
	if err != nil {
		return nil, explainDuel(id, err)
	}
	var d Duel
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

// lastWait is how long a wait goes on once the server drains: enough to hear that
// a duel of this node was interrupted. One of another node is not waited out.
const lastWait = time.Second

// Await returns a duel when it has ended, or as it stands after a while.
func (c *Counter) Await(ctx context.Context, id string, patience time.Duration) (*Duel, error) {
	bell, stop := c.Store.Watch(eventsKey(id))
	defer stop()
	waiting, giveUp := context.WithTimeout(ctx, patience)
	defer giveUp()
	defer context.AfterFunc(c.draining, func() { time.AfterFunc(lastWait, giveUp) })()
	for {
		if row, err := c.Store.DuelStands(ctx, id); err != nil || !row.EndedAt.IsZero() || !rings(waiting, bell) {
			break
		}
	}
	if ctx.Err() != nil {
		return nil, context.Cause(ctx)
	}
	return c.Duel(ctx, id)
}

// CancelDuel stops a duel for the operator, the player who started it, or the
// holder of its key. It returns the duel, which may have just completed instead.
func (c *Counter) CancelDuel(ctx context.Context, by access.Caller, id, key string) (*Duel, error) {
	row, err := c.Store.Duel(ctx, id)
	var info DuelInfo
	if err == nil {
		err = json.Unmarshal([]byte(row.Summary), &info)
	}
	starter := by.Role == access.Player && by.Name == info.StartedBy || access.Hash(key) == row.KeyHash
	switch {
	case err != nil:
		return nil, explainDuel(id, err)
	case !row.EndedAt.IsZero():
		return nil, fault.New(fault.Conflict, "duel-ended", "the duel has ended already", "对决已经结束")
	case !starter && by.Role != access.Operator:
		return nil, fault.New(fault.Forbidden, "not-your-duel", "only the operator or whoever started a duel may cancel it; send the cancel_key that starting it gave",
			"只有管理员或发起者可以取消对决；请带上发起时得到的 cancel_key")
	}
	if err := c.Store.CancelDuel(id); err != nil && !errors.Is(err, store.ErrNotFound) {
		return nil, err
	}
	c.Store.Changed(cancelKey(id))
	return c.Await(ctx, id, c.Deadline)
}

func explainDuel(id string, err error) error {
	if errors.Is(err, store.ErrNotFound) {
		return fault.New(fault.NotFound, "no-such-duel", "there is no duel %.40q", "没有编号为 %.40q 的对决", id)
	}
	return err
}
