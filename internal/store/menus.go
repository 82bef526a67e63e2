package store

import (
	"context"
	"errors"
	"time"
)

// A Menu is an imported menu. It never changes, since its id comes from its content.
type Menu struct {
	ID                string
	Summary, Document string // JSON
	CreatedAt         time.Time
}

func scanMenu(row scanner) (m Menu, err error) {
	err = row.Scan(&m.ID, &m.Summary, &m.Document, instant{&m.CreatedAt})
	return m, err
}

// AddMenu stores a menu, or returns ErrExists.
func (s *Store) AddMenu(m Menu) error {
	return s.write(func(t *tx) error {
		return t.change(ErrExists, `insert into menus (id, summary, document, created_at) values ($1, $2, $3, $4) on conflict do nothing`,
			m.ID, m.Summary, m.Document, m.CreatedAt.UnixMilli())
	})
}

// PutMenu stores a menu, in place of any with its id.
func (s *Store) PutMenu(m Menu) error {
	return s.write(func(t *tx) error {
		return t.change(ErrExists, `insert into menus (id, summary, document, created_at) values ($1, $2, $3, $4)
			on conflict (id) do update set summary = excluded.summary, document = excluded.document, created_at = excluded.created_at`,
			m.ID, m.Summary, m.Document, m.CreatedAt.UnixMilli())
	})
}

// noteUseEvery is how stale the note of a menu's last use may be.
const noteUseEvery = 10 * time.Minute

// Menu returns one menu, and notes that it is in use.
func (s *Store) Menu(ctx context.Context, id string) (Menu, error) {
	var used time.Time
	m, err := one(ctx, s, func(row scanner) (m Menu, err error) {
		err = row.Scan(&m.ID, &m.Summary, &m.Document, instant{&m.CreatedAt}, instant{&used})
		return m, err
	}, `select id, summary, document, created_at, used_at from menus where id = $1`, id)
	if err != nil || min(time.Since(used), time.Since(m.CreatedAt)) < noteUseEvery {
		return m, err
	}
	err = s.writeOne(func(t *tx) error {
		return t.change(ErrNotFound, `update menus set used_at = $1 where id = $2`, time.Now().UnixMilli(), id)
	})
	if errors.Is(err, ErrNotFound) {
		return Menu{}, err // it has just been pruned
	}
	return m, nil // a database that takes no writes can still be read
}

// Menus lists menus without their documents, the latest first.
func (s *Store) Menus(ctx context.Context, page Page) ([]Menu, error) {
	return list(ctx, s, scanMenu, `select id, summary, '', created_at from menus order by created_at desc, id desc`+page.clause())
}
