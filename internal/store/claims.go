package store

import "context"

// A claim lapses with its node, or after a time with no news, so that one whose
// release was lost does not stand for good.
const (
	claimLastsMS = `120000`
	heldClaim    = `claims.node in (` + liveNodes + `) and claims.renewed_at > ` + nowMS + ` - ` + claimLastsMS
)

// Claim takes or renews some work for this node, and says how far it is. It returns
// ErrExists while another node has it. On SQLite there is no other, and nothing is stored.
func (s *Store) Claim(name, progress string) error {
	if !s.Shared() {
		return nil
	}
	return s.writeOne(func(t *tx) error {
		return t.change(ErrExists, `insert into claims (name, node, progress, renewed_at) values ($1, $2, $3, `+nowMS+`)
			on conflict (name) do update set node = excluded.node, progress = excluded.progress, renewed_at = excluded.renewed_at
			where claims.node = excluded.node or not (`+heldClaim+`)`, name, s.Node(), progress)
	})
}

// Unclaim gives up some work, if this node has it.
func (s *Store) Unclaim(name string) error {
	if !s.Shared() {
		return nil
	}
	return s.writeOne(func(t *tx) error { return t.exec(`delete from claims where name = $1 and node = $2`, name, s.Node()) })
}

// ClaimedElsewhere returns the progress of work that another node has, or ErrNotFound.
func (s *Store) ClaimedElsewhere(ctx context.Context, name string) (progress string, err error) {
	if !s.Shared() {
		return "", ErrNotFound
	}
	return one(ctx, s, scanValue[string], `select progress from claims where name = $1 and node <> $2 and `+heldClaim, name, s.Node())
}
