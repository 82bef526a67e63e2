package lobby

import (
	"context"
	"errors"

	"github.com/fairtable/fairtable/internal/fault"
	"github.com/fairtable/fairtable/internal/store"
)

// room finds a room for a call: a live one in memory, and any other in the store.
func (a *Arena) room(ctx context.Context, id string) (*room, error) {
	if r := a.live(id); r != nil {
		r.suspect()
		return r, nil
	}
	row, err := a.Store.Match(ctx, id)
	if errors.Is(err, store.ErrNotFound) {
		err = fault.New(fault.NotFound, "no-such-room", "there is no room %.40q", "房间不存在：%.40q", id)
	}
	if err != nil {
		return nil, err
	}
	r, err := a.load(ctx, row)
	if err != nil || r.over() {
		return r, err
	}
	return a.keep(r), nil
}

func (a *Arena) live(id string) *room {
	a.mu.Lock()
	defer a.mu.Unlock()
	return a.rooms[id]
}

func (a *Arena) load(ctx context.Context, row store.Match) (*room, error) {
	t, err := a.replay(ctx, row)
	switch {
	case err == nil:
		return a.newRoom(row, t), nil
	case lacksRules(err) && !row.EndedAt.IsZero():
		return a.newRoom(row, nil), nil
	}
	return nil, err
}

// keep holds a live room in memory until it ends, and starts its clocks. If
// another call was first, it returns that call's room.
func (a *Arena) keep(r *room) *room {
	a.mu.Lock()
	if first := a.rooms[r.ID]; first != nil {
		r = first
	}
	a.rooms[r.ID] = r
	a.mu.Unlock()
	r.behind.Store(true) // moves may have been made since it was read
	r.tend()
	return r
}

// forget lets go of a room that has ended. Whoever waits on it still holds it.
func (a *Arena) forget(r *room) {
	a.mu.Lock()
	defer a.mu.Unlock()
	if a.rooms[r.ID] == r {
		delete(a.rooms, r.ID)
	}
}
