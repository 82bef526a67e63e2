package store

import (
	"cmp"
	"context"
	"slices"
	"time"
)

// A Ticket is a player's one place: in a queue, or in the match that it led to.
type Ticket struct {
	Player, ID  string
	Queue, Kind string // Queue is empty once seated
	Needs       int    // the fewest tickets that start a table; 0 if the queue starts none
	Terms       string // JSON
	MatchID     string // empty while queued
	JoinedAt    time.Time
	ExpiresAt   time.Time // zero while the match holds the player
}

// Seated reports whether a live match holds the player.
func (t Ticket) Seated() bool { return t.MatchID != "" && t.ExpiresAt.IsZero() }

// Queued reports whether the player still has a place in a queue.
func (t Ticket) Queued(now time.Time) bool { return t.Queue != "" && t.ExpiresAt.After(now) }

// A freed ticket is kept this long, for a waiting call that has yet to learn of its match.
const keepFreed = time.Minute

const (
	selectTickets = `select player, id, queue, kind, needs, terms, match_id, joined_at, expires_at from tickets`
	stillQueued   = ` queue > '' and expires_at > $1`
)

func scanTicket(row scanner) (t Ticket, err error) {
	err = row.Scan(&t.Player, &t.ID, &t.Queue, &t.Kind, &t.Needs, &t.Terms, &t.MatchID, instant{&t.JoinedAt}, instant{&t.ExpiresAt})
	return t, err
}

// Ticket returns a player's latest ticket, which may have run out, or the zero Ticket.
func (s *Store) Ticket(ctx context.Context, player string) (Ticket, error) {
	t, err := one(ctx, s, scanTicket, selectTickets+` where player = $1`, player)
	return t, unless(ErrNotFound, err)
}

// PutTicket stores a queued ticket in place of was, which may be the zero Ticket.
// It returns ErrChanged if the player's ticket is no longer as in was.
func (s *Store) PutTicket(was, now Ticket) error {
	return s.writeOne(func(t *tx) error {
		return t.change(ErrChanged, `insert into tickets (player, id, queue, kind, needs, terms, match_id, joined_at, expires_at)
			values ($1, $2, $3, $4, $5, $6, '', $7, $8) on conflict (player) do update set id = excluded.id, queue = excluded.queue, kind = excluded.kind,
			needs = excluded.needs, terms = excluded.terms, match_id = '', joined_at = excluded.joined_at, expires_at = excluded.expires_at
			where tickets.id = $9 and tickets.match_id = $10`,
			now.Player, now.ID, now.Queue, now.Kind, now.Needs, now.Terms, now.JoinedAt.UnixMilli(), now.ExpiresAt.UnixMilli(), was.ID, was.MatchID)
	})
}

// DropTicket deletes a ticket, or returns ErrChanged if it has been seated or replaced.
func (s *Store) DropTicket(was Ticket) error {
	return s.writeOne(func(t *tx) error {
		return t.change(ErrChanged, `delete from tickets where player = $1 and id = $2 and match_id = ''`, was.Player, was.ID)
	})
}

// seatTickets takes tickets out of their queue, or returns ErrChanged if one has left it.
func (t *tx) seatTickets(matchID string, table []Ticket) (err error) {
	// Rows are locked in one order, so that two tables cannot deadlock.
	table = slices.SortedFunc(slices.Values(table), func(a, b Ticket) int { return cmp.Compare(a.Player, b.Player) })
	for i := 0; i < len(table) && err == nil; i++ {
		err = t.change(ErrChanged, `update tickets set queue = '', match_id = $1, expires_at = null where player = $2 and id = $3 and match_id = ''`,
			matchID, table[i].Player, table[i].ID)
	}
	return err
}

func (t *tx) freeTickets(matchID string, players []string, at time.Time) (err error) {
	players = slices.Sorted(slices.Values(players))
	for i := 0; i < len(players) && err == nil; i++ {
		err = t.exec(`update tickets set expires_at = $1 where player = $2 and match_id = $3`, at.Add(keepFreed).UnixMilli(), players[i], matchID)
	}
	return err
}

// Queue returns the first tickets of a queue, in order of arrival.
func (s *Store) Queue(ctx context.Context, queue string, now time.Time, limit int) ([]Ticket, error) {
	return few(ctx, s, scanTicket, selectTickets+` where queue = $1 and expires_at > $2 order by joined_at, player limit $3`, queue, now.UnixMilli(), max(limit, 0))
}

// QueuedTickets returns the ID, Queue and Needs of every ticket in any queue.
func (s *Store) QueuedTickets(ctx context.Context, now time.Time) ([]Ticket, error) {
	return list(ctx, s, func(row scanner) (t Ticket, err error) {
		err = row.Scan(&t.ID, &t.Queue, &t.Needs)
		return t, err
	}, `select id, queue, needs from tickets where`+stillQueued, now.UnixMilli())
}

// CountQueued counts the tickets in any queue.
func (s *Store) CountQueued(ctx context.Context, now time.Time) (int, error) {
	return one(ctx, s, scanValue[int], `select count(*) from tickets where`+stillQueued, now.UnixMilli())
}

// A Line is a queue's terms, and how many wait in it.
type Line struct {
	Terms   string
	Waiting int
}

// Lines lists the queues of a kind, in the order of their terms.
func (s *Store) Lines(ctx context.Context, kind string, now time.Time) ([]Line, error) {
	return list(ctx, s, func(row scanner) (l Line, err error) {
		err = row.Scan(&l.Terms, &l.Waiting)
		return l, err
	}, `select terms, count(*) from tickets where`+stillQueued+` and kind = $2 group by terms order by terms`, now.UnixMilli(), kind)
}

// SweepTickets deletes the tickets that have run out.
func (s *Store) SweepTickets(now time.Time) error {
	return s.write(func(t *tx) error { return t.exec(`delete from tickets where expires_at <= $1`, now.UnixMilli()) })
}
