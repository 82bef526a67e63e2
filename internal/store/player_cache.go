package store

import (
	"context"
	"errors"
	"os"
	"sync"
	"sync/atomic"
	"time"
)

// A roll remembers who is who on SQLite, since every call asks. Whoever changes a
// player, in any process, then touches the server's lock file, which is far cheaper
// to look at than the database. Should that touch fail, a roll lasts a second.
type roll struct {
	lock    string
	current atomic.Pointer[rollPage]
}

type rollPage struct {
	touched, until time.Time
	players        sync.Map // by [2]string of a column and its value: a Player, or nil for nobody
}

// page returns what is still known, or nil if nothing can be.
func (r *roll) page() *rollPage {
	if r.lock == "" {
		return nil
	}
	info, err := os.Stat(r.lock)
	if err != nil {
		return nil
	}
	p, now := r.current.Load(), time.Now()
	if p == nil || !p.touched.Equal(info.ModTime()) || now.After(p.until) {
		p = &rollPage{touched: info.ModTime(), until: now.Add(time.Second)}
		r.current.Store(p)
	}
	return p
}

func (r *roll) changed() {
	r.current.Store(nil)
	_ = os.Chtimes(r.lock, time.Time{}, time.Now()) // with no such file, there is no server to tell
}

func (s *Store) playerBy(ctx context.Context, column, value string) (Player, error) {
	page, key := s.roll.page(), [2]string{column, value}
	if page != nil {
		if known, found := page.players.Load(key); found {
			if p, is := known.(Player); is {
				return p, nil
			}
			return Player{}, ErrNotFound
		}
	}
	p, err := one(ctx, s, scanPlayer, selectPlayers+` where `+column+` = $1`, value)
	switch {
	case page == nil:
	case err == nil:
		page.players.Store(key, p)
	case errors.Is(err, ErrNotFound):
		page.players.Store(key, nil)
	}
	return p, err
}
