package store

import "context"

// These queries are for a shared database alone. A match is correct with any
// number of hosts, since its moves have a key; having one only saves work.

// AdoptMatches makes this node the host of up to limit live matches whose host
// is dead, other than those in except.
func (s *Store) AdoptMatches(limit int, except []string) error {
	return s.writeOne(func(t *tx) error {
		return t.exec(`update matches set host = $1 where id in (
			select id from matches where ended_at is null and host not in (`+liveNodes+`) and id <> all($2)
			order by created_at limit $3 for no key update skip locked)`, s.Node(), append([]string{}, except...), limit)
	})
}

// DisownMatch leaves a match that this node hosts to the others.
func (s *Store) DisownMatch(id string) error {
	return s.writeOne(func(t *tx) error {
		return t.exec(`update matches set host = '' where id = $1 and host = $2`, id, s.Node())
	})
}

// Progress is how far a match has come.
type Progress struct {
	ID     string
	Moves  int
	Ended  bool
	Hosted bool // by this node
}

// Progress reports on the live matches that this node hosts, and on those named.
func (s *Store) Progress(ctx context.Context, ids []string) ([]Progress, error) {
	return list(ctx, s, func(row scanner) (p Progress, err error) {
		err = row.Scan(&p.ID, &p.Hosted, &p.Ended, &p.Moves)
		return p, err
	}, `select id, host = $1, ended_at is not null, (select coalesce(max(number), 0) from moves where match_id = m.id) from (
		select id, host, ended_at from matches where ended_at is null and host = $1
		union select id, host, ended_at from matches where id = any($2)) m`, s.Node(), ids)
}
