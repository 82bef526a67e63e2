package store

import (
	"context"
	"time"
)

// A Shelf is a table of documents that change, and that expire.
type Shelf struct {
	store *Store
	table string
}

// Groups holds the butler's groups.
func (s *Store) Groups() Shelf { return Shelf{s, "butler_groups"} }

// Memories holds what the butler remembers of people.
func (s *Store) Memories() Shelf { return Shelf{s, "butler_memories"} }

// Logins holds the tokens of people who signed in with WeChat.
func (s *Store) Logins() Shelf { return Shelf{s, "diner_logins"} }

// MemoryLinks holds which memory belongs to which WeChat account.
func (s *Store) MemoryLinks() Shelf { return Shelf{s, "diner_memories"} }

// An Entry is one row of a shelf.
type Entry struct {
	ID        string
	Revision  int    // 1 when added, and one more for each change
	Document  string // JSON
	ExpiresAt time.Time
}

func scanEntry(row scanner) (e Entry, err error) {
	err = row.Scan(&e.ID, &e.Revision, &e.Document, instant{&e.ExpiresAt})
	return e, err
}

// Add stores a new entry, or returns ErrExists.
func (s Shelf) Add(e Entry) error {
	return s.store.write(func(t *tx) error {
		return t.change(ErrExists, `insert into `+s.table+` (id, revision, document, expires_at) values ($1, 1, $2, $3) on conflict do nothing`,
			e.ID, e.Document, e.ExpiresAt.UnixMilli())
	})
}

// Get returns an entry, unless it has expired by now.
func (s Shelf) Get(ctx context.Context, id string, now time.Time) (Entry, error) {
	return one(ctx, s.store, scanEntry, `select id, revision, document, expires_at from `+s.table+` where id = $1 and expires_at > $2`, id, now.UnixMilli())
}

// Replace stores e if the entry is still at e.Revision, and returns ErrChanged if not.
func (s Shelf) Replace(e Entry) error {
	return s.store.write(func(t *tx) error {
		return t.change(ErrChanged, `update `+s.table+` set revision = revision + 1, document = $1, expires_at = $2 where id = $3 and revision = $4`,
			e.Document, e.ExpiresAt.UnixMilli(), e.ID, e.Revision)
	})
}

// Delete removes an entry, or returns ErrNotFound.
func (s Shelf) Delete(id string) error {
	return s.store.write(func(t *tx) error { return t.change(ErrNotFound, `delete from `+s.table+` where id = $1`, id) })
}

// Sweep deletes the entries that have expired by now.
func (s Shelf) Sweep(now time.Time) error {
	return s.store.write(func(t *tx) error { return t.exec(`delete from `+s.table+` where expires_at <= $1`, now.UnixMilli()) })
}

// Revision is a cheap way to learn whether an entry has changed.
func (s Shelf) Revision(ctx context.Context, id string) (int, error) {
	return one(ctx, s.store, scanValue[int], `select revision from `+s.table+` where id = $1`, id)
}
