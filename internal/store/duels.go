package store

import (
	"context"
	"time"
)

// A Duel is an ordering duel. Its texts are JSON.
type Duel struct {
	ID              string
	Summary, Events string
	Menu            string // empty unless the menu came with the request
	Record          string // empty until the end, and if there is no result
	KeyHash         string // of the key that cancels it
	Cancelled       bool   // somebody has asked its host to stop
	CreatedAt       time.Time
	EndedAt         time.Time // zero while it runs
}

const selectDuels = `select id, summary, events, menu, record, key_hash, cancelled, created_at, ended_at from duels`

func scanDuel(row scanner) (d Duel, err error) {
	err = row.Scan(&d.ID, &d.Summary, &d.Events, &d.Menu, &d.Record, &d.KeyHash, &d.Cancelled, instant{&d.CreatedAt}, instant{&d.EndedAt})
	return d, err
}

// AddDuel stores a duel that this node has just started, or returns ErrExists if its id is taken.
func (s *Store) AddDuel(d Duel) error {
	return s.write(func(t *tx) error {
		return t.change(ErrExists, `insert into duels (id, summary, events, menu, record, key_hash, host, created_at)
			values ($1, $2, $3, $4, '', $5, $6, $7) on conflict do nothing`, d.ID, d.Summary, d.Events, d.Menu, d.KeyHash, s.Node(), d.CreatedAt.UnixMilli())
	})
}

// AddDuelEvents stores events, numbered from first, and may be repeated. It
// returns ErrNotFound unless the duel is running.
func (s *Store) AddDuelEvents(id string, first int, events []string) error {
	return s.write(func(t *tx) error {
		// The row's lock keeps events from being left behind by an end that comes meanwhile.
		err := t.change(ErrNotFound, `update duels set host = host where id = $1 and ended_at is null`, id)
		for i := 0; i < len(events) && err == nil; i++ {
			err = t.exec(`insert into duel_events (duel_id, number, event) values ($1, $2, $3) on conflict do nothing`, id, first+i, events[i])
		}
		return err
	})
}

// DuelEvents returns those of a running duel's added events whose number is past after.
func (s *Store) DuelEvents(ctx context.Context, id string, after int) ([]string, error) {
	return list(ctx, s, scanValue[string], `select event from duel_events where duel_id = $1 and number > cast($2 as bigint) order by number`, id, after)
}

// CancelDuel marks a duel for its host to stop. It returns ErrNotFound unless the duel is running.
func (s *Store) CancelDuel(id string) error {
	return s.writeOne(func(t *tx) error {
		return t.change(ErrNotFound, `update duels set cancelled = 1 where id = $1 and ended_at is null`, id)
	})
}

// EndDuel stores how a duel ended, once, with all its events. It returns ErrNotFound unless the duel was running.
func (s *Store) EndDuel(d Duel) error {
	return s.write(func(t *tx) error {
		err := t.change(ErrNotFound, `update duels set summary = $1, events = $2, record = $3, ended_at = $4 where id = $5 and ended_at is null`,
			d.Summary, d.Events, d.Record, d.EndedAt.UnixMilli(), d.ID)
		if err != nil {
			return err
		}
		return t.exec(`delete from duel_events where duel_id = $1`, d.ID)
	})
}

// Duel returns one duel.
func (s *Store) Duel(ctx context.Context, id string) (Duel, error) {
	return one(ctx, s, scanDuel, selectDuels+` where id = $1`, id)
}

// Duels lists duels without their events, menus and records, the latest to start first.
func (s *Store) Duels(ctx context.Context, page Page) ([]Duel, error) {
	return list(ctx, s, scanDuel, `select id, summary, '', '', '', '', cancelled, created_at, ended_at from duels order by created_at desc, id desc`+page.clause())
}

// DuelStands is a cheap way to learn whether a duel has been cancelled or has ended.
// It leaves the other fields empty.
func (s *Store) DuelStands(ctx context.Context, id string) (Duel, error) {
	return one(ctx, s, scanDuel, `select id, '', '', '', '', '', cancelled, created_at, ended_at from duels where id = $1`, id)
}

// RunningDuels lists the ids of the duels that have not ended, but for those of other live nodes.
func (s *Store) RunningDuels(ctx context.Context) ([]string, error) {
	var f filter
	if f.and(`ended_at is null`); s.Shared() {
		f.and(`(host = %s or host not in (`+liveNodes+`))`, s.Node())
	}
	if err := s.CheckUp(); err != nil { // or after an outage every node would seem dead
		return nil, err
	}
	return list(ctx, s, scanValue[string], `select id from duels`+f.where+` order by created_at, id`, f.args...)
}
