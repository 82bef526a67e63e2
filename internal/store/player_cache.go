package store

import (
	"context"
	"errors"
	"os"
	"sync"
	"sync/atomic"
	"time"
)

const (
	// cacheLasts bounds how late a change is seen if its touch of the lock file failed.
	cacheLasts = time.Second
	// maxCachedValue keeps out the long names that anybody may ask about, and nobody can have.
	maxCachedValue = 256 // bytes
)

// A playerCache remembers lookups of players on SQLite, since every call makes one.
// Whoever changes a player, in any process, then touches the server's lock file,
// which is far cheaper to look at than the database.
type playerCache struct {
	lockFile string // empty on PostgreSQL, where nothing is cached
	current  atomic.Pointer[lookups]
}

// lookups are those made since the lock file was last touched.
type lookups struct {
	touched, until time.Time
	found          sync.Map // *Player by lookup; nil for nobody
}

type lookup struct{ column, value string }

// valid returns the lookups that still hold, or nil if a change could go unnoticed.
func (c *playerCache) valid() *lookups {
	if c.lockFile == "" {
		return nil
	}
	info, err := os.Stat(c.lockFile)
	if err != nil {
		return nil
	}
	known, now := c.current.Load(), time.Now()
	if known == nil || !known.touched.Equal(info.ModTime()) || now.After(known.until) {
		known = &lookups{touched: info.ModTime(), until: now.Add(cacheLasts)}
		c.current.Store(known)
	}
	return known
}

// forget empties the cache of every process. Call it after the commit.
func (c *playerCache) forget() {
	if c.lockFile != "" {
		c.current.Store(nil)
		_ = os.Chtimes(c.lockFile, time.Time{}, time.Now()) // with no such file, there is no server to tell
	}
}

func (s *Store) playerBy(ctx context.Context, by lookup) (Player, error) {
	// It is taken before the read, so an answer that a change overtakes goes among lookups that are void.
	known := s.players.valid()
	if known == nil || len(by.value) > maxCachedValue {
		return s.readPlayer(ctx, by)
	}
	if cached, asked := known.found.Load(by); asked {
		if p := cached.(*Player); p != nil {
			return *p, nil
		}
		return Player{}, ErrNotFound
	}
	p, err := s.readPlayer(ctx, by)
	if err == nil {
		known.found.Store(by, new(p))
	} else if errors.Is(err, ErrNotFound) {
		known.found.Store(by, (*Player)(nil))
	}
	return p, err
}

func (s *Store) readPlayer(ctx context.Context, by lookup) (Player, error) {
	return one(ctx, s, scanPlayer, selectPlayers+` where `+by.column+` = $1`, by.value)
}
