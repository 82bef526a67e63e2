package store

import (
	"context"
	"errors"
	"time"
)

// Pruned counts what was deleted, or would be.
type Pruned struct {
	Matches     int `json:"matches"`
	Duels       int `json:"duels"`
	Tournaments int `json:"tournaments"`
	Menus       int `json:"menus"`
}

// A prunable is a table whose old rows may go. The rows that refer to one go with it.
type prunable struct {
	table string
	old   string // a condition on the row x, in which $1 is the cut-off
	first string // a statement, if any, to run before the row $1 is deleted
	batch int    // rows in a transaction
	count *int
}

// keptTournament finds a tournament that stays and was under way between two
// times. Only its games' JSON says which matches are its own, so it keeps them all.
func keptTournament(from, to string) string {
	return `exists (select 1 from tournaments kept where (kept.state <> 'finished' or kept.updated_at >= $1)
		and kept.created_at <= ` + to + ` and (kept.state = 'running' or kept.updated_at >= ` + from + `))`
}

func prunables(n *Pruned) []prunable {
	return []prunable{{
		table: "matches", batch: 25, count: &n.Matches,
		old:   `x.ended_at < $1 and not (x.kind in ('tournament', 'abandoned') and ` + keptTournament("x.created_at", "x.ended_at") + `)`,
		first: `insert into pruned_matches (id) select id from matches where id = $1 and kind = 'tournament' on conflict do nothing`,
	}, {
		table: "duels", batch: 25, count: &n.Duels, old: `x.ended_at < $1`,
	}, {
		// Its id may be given again, so it outlasts the matches that are named after it.
		table: "tournaments", batch: 1, count: &n.Tournaments,
		old:   `x.state = 'finished' and x.updated_at < $1 and not ` + keptTournament("x.created_at", "x.updated_at"),
		first: `delete from invitations where tournament = $1`,
	}, {
		// The hour is more than a duel lasts and a use goes unnoted, so a duel that stays has its menu.
		table: "menus", batch: 25, count: &n.Menus, old: `x.created_at + 3600000 < $1 and x.used_at + 3600000 < $1`,
	}}
}

// Prune deletes the matches, duels and tournaments that finished before a time,
// and the menus unused since then. Statistics and ratings stay. Any number of
// processes may prune at once. What it counts is gone, even if it also fails.
func (s *Store) Prune(ctx context.Context, before time.Time) (Pruned, error) {
	return s.prune(ctx, before, s.deleteOld)
}

// Prunable counts what [Store.Prune] would delete.
func (s *Store) Prunable(ctx context.Context, before time.Time) (Pruned, error) {
	return s.prune(ctx, before, func(_ prunable, _ int64, rows []aged) (int, error) { return len(rows), nil })
}

type aged struct {
	id        string
	createdAt int64
}

func (s *Store) prune(ctx context.Context, before time.Time, take func(p prunable, cutoff int64, rows []aged) (int, error)) (n Pruned, _ error) {
	scan := func(row scanner) (a aged, err error) {
		err = row.Scan(&a.id, &a.createdAt)
		return a, err
	}
	for _, p := range prunables(&n) {
		for last, more := (aged{createdAt: -1}), true; more; {
			rows, err := list(ctx, s, scan, `select id, created_at from `+p.table+` x where (created_at, id) > ($2, $3) and created_at < $1 and `+p.old+
				` order by created_at, id limit $4`, before.UnixMilli(), last.createdAt, last.id, p.batch)
			if more = len(rows) > 0; more {
				var taken int
				taken, err = take(p, before.UnixMilli(), rows)
				*p.count, last = *p.count+taken, rows[len(rows)-1]
			}
			if err != nil {
				return n, err
			}
		}
	}
	return n, nil
}

// deleteOld deletes those of the rows that are still there and still old.
func (s *Store) deleteOld(p prunable, cutoff int64, rows []aged) (deleted int, err error) {
	start := time.Now()
	err = s.write(func(t *tx) error {
		deleted = 0
		for _, row := range rows {
			if p.first != "" {
				if err := t.exec(p.first, row.id); err != nil {
					return err
				}
			}
			switch err := t.change(ErrNotFound, `delete from `+p.table+` as x where `+p.old+` and id = $2`, cutoff, row.id); {
			case err == nil:
				deleted++
			case !errors.Is(err, ErrNotFound):
				return err
			}
		}
		return nil
	})
	if err != nil {
		return 0, err
	}
	time.Sleep(min(time.Since(start), time.Second)) // half of the database's time is left for play
	return deleted, nil
}

// unprune reports whether a match whose id comes from its moves was counted
// before and then pruned. It is for one that is being stored again.
func (t *tx) unprune(id string) (counted bool, err error) {
	ids, err := returning[string](t, `delete from pruned_matches where id = $1 returning id`, id)
	return len(ids) > 0, err
}
