package store

import (
	"cmp"
	"context"
	"fmt"
	"slices"
	"strings"
	"time"
)

// A Match is a match's header and, once it has ended, its result.
type Match struct {
	ID, Game, Kind string
	Header, Result string   // JSON; Result is empty until the end
	Players        []string // keys, by seat
	Rated          bool
	Clock          time.Duration
	CreatedAt      time.Time
	EndedAt        time.Time // zero while it is live
	Host           string    // the node that runs its clocks and bots
}

// AddMatch stores a match that has just started, and seats its players' tickets.
// It returns ErrExists if its id is taken, and ErrChanged if a ticket has left its queue.
func (s *Store) AddMatch(m Match, table ...Ticket) error {
	return s.write(func(t *tx) error {
		if err := t.seatTickets(m.ID, table); err != nil {
			return err
		}
		return t.addMatch(m)
	})
}

func (t *tx) addMatch(m Match) error {
	err := t.change(ErrExists, `insert into matches (id, game, header, kind, rated, clock_ms, created_at, host)
		values ($1, $2, $3, $4, $5, $6, $7, $8) on conflict do nothing`,
		m.ID, m.Game, m.Header, m.Kind, bit(m.Rated), m.Clock.Milliseconds(), m.CreatedAt.UnixMilli(), m.Host)
	for seat := 0; seat < len(m.Players) && err == nil; seat++ {
		err = t.exec(`insert into seats (match_id, seat, player, game) values ($1, $2, $3, $4)`, m.ID, seat, m.Players[seat], m.Game)
	}
	return err
}

// Match returns one match.
func (s *Store) Match(ctx context.Context, id string) (Match, error) {
	found, err := s.matches(ctx, ` where m.id = $1`, id)
	if len(found) == 0 {
		return Match{}, cmp.Or(err, ErrNotFound)
	}
	return found[0], err
}

// A MatchFilter chooses matches. Its zero value chooses all.
type MatchFilter struct {
	Game, Kind  string
	Live, Ended bool
	HideLive    string // a kind that is left out while it is live
}

// Matches lists matches, the latest to start first.
func (s *Store) Matches(ctx context.Context, by MatchFilter, page Page) ([]Match, error) {
	var f filter
	if by.Game != "" {
		f.and("m.game = %s", by.Game)
	}
	if by.Kind != "" {
		f.and("m.kind = %s", by.Kind)
	}
	if by.Live {
		f.and("m.ended_at is null")
	}
	if by.Ended {
		f.and("m.ended_at is not null")
	}
	if by.HideLive != "" {
		f.and("(m.kind <> %s or m.ended_at is not null)", by.HideLive)
	}
	return s.matches(ctx, f.where+` order by m.created_at desc, m.id desc`+page.clause(), f.args...)
}

// MatchesOf lists the matches that a player has finished, the latest first. An
// empty game means any.
func (s *Store) MatchesOf(ctx context.Context, player, game string, page Page) ([]Match, error) {
	var f filter
	f.and("s.player = %s and s.ended_at is not null", player)
	if game != "" {
		f.and("s.game = %s", game)
	}
	return s.matches(ctx, ` join seats s on s.match_id = m.id`+f.where+` order by s.ended_at desc, s.match_id desc`+page.clause(), f.args...)
}

func (s *Store) matches(ctx context.Context, rest string, args ...any) ([]Match, error) {
	found, err := list(ctx, s, func(row scanner) (m Match, err error) {
		err = row.Scan(&m.ID, &m.Game, &m.Kind, &m.Header, &m.Result, &m.Rated, &m.Clock, instant{&m.CreatedAt}, instant{&m.EndedAt}, &m.Host)
		m.Clock *= time.Millisecond
		return m, err
	}, `select m.id, m.game, m.kind, m.header, coalesce(m.result, ''), m.rated, m.clock_ms, m.created_at, m.ended_at, m.host from matches m`+rest, args...)
	if len(found) == 0 {
		return found, err
	}
	if err := s.seat(ctx, found); err != nil {
		return nil, err
	}
	// One with no seats was pruned between the two queries.
	return slices.DeleteFunc(found, func(m Match) bool { return m.Players == nil && !m.EndedAt.IsZero() }), nil
}

func (s *Store) seat(ctx context.Context, matches []Match) error {
	var ids []any
	var places []string
	for i, m := range matches {
		ids, places = append(ids, m.ID), append(places, fmt.Sprint("$", i+1))
	}
	seats, err := list(ctx, s, func(row scanner) (seat [2]string, err error) {
		err = row.Scan(&seat[0], &seat[1])
		return seat, err
	}, `select match_id, player from seats where match_id in (`+strings.Join(places, ", ")+`) order by match_id, seat`, ids...)
	players := map[string][]string{}
	for _, seat := range seats {
		players[seat[0]] = append(players[seat[0]], seat[1])
	}
	for i, m := range matches {
		matches[i].Players = players[m.ID]
	}
	return err
}
