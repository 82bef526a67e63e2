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
	CreatedAt       time.Time
	EndedAt         time.Time // zero while it runs
}

const selectDuels = `select id, summary, events, menu, record, created_at, ended_at from duels`

func scanDuel(row scanner) (d Duel, err error) {
	err = row.Scan(&d.ID, &d.Summary, &d.Events, &d.Menu, &d.Record, instant{&d.CreatedAt}, instant{&d.EndedAt})
	return d, err
}

// AddDuel stores a duel that has just started, or returns ErrExists if its id is taken.
func (s *Store) AddDuel(d Duel) error {
	return s.write(func(t *tx) error {
		return t.change(ErrExists, `insert into duels (id, summary, events, menu, record, created_at) values ($1, $2, $3, $4, '', $5) on conflict do nothing`,
			d.ID, d.Summary, d.Events, d.Menu, d.CreatedAt.UnixMilli())
	})
}

// EndDuel stores how a duel ended, once. It returns ErrNotFound unless the duel was running.
func (s *Store) EndDuel(d Duel) error {
	return s.write(func(t *tx) error {
		return t.change(ErrNotFound, `update duels set summary = $1, events = $2, record = $3, ended_at = $4 where id = $5 and ended_at is null`,
			d.Summary, d.Events, d.Record, d.EndedAt.UnixMilli(), d.ID)
	})
}

// Duel returns one duel.
func (s *Store) Duel(ctx context.Context, id string) (Duel, error) {
	return one(ctx, s, scanDuel, selectDuels+` where id = $1`, id)
}

// Duels lists duels without their events, menus and records, the latest to start first.
func (s *Store) Duels(ctx context.Context, page Page) ([]Duel, error) {
	return list(ctx, s, scanDuel, `select id, summary, '', '', '', created_at, ended_at from duels order by created_at desc, id desc`+page.clause())
}

// RunningDuels lists the duels that have not ended.
func (s *Store) RunningDuels(ctx context.Context) ([]Duel, error) {
	return list(ctx, s, scanDuel, selectDuels+` where ended_at is null order by created_at, id`)
}
