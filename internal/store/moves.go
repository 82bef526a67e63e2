package store

import (
	"cmp"
	"context"
	"slices"
	"time"
)

// A Move is one entry of a match's log.
type Move struct {
	Number                int // from 1
	Seat                  int
	Move, Forced, Thought string
	At                    time.Time
}

// An Ending is what a match's last move settles.
type Ending struct {
	Result string  // JSON
	Seats  []Tally // by seat, each of one game
	Sums   []Sum   // of a rated match
	// Void, if set, becomes the match's kind, and the match counts for nobody.
	Void string
}

// AddMove appends a move to a match's log. With an ending, it books the result
// in the same transaction, in which it also frees players for another match. It
// returns ErrExists if the number is taken, which is also why no result can be
// booked twice.
func (s *Store) AddMove(m Match, move Move, ending *Ending, freed ...string) error {
	if ending == nil && len(freed) == 0 {
		return s.writeOne(func(t *tx) error { return t.addMove(m.ID, move) })
	}
	return s.write(func(t *tx) error {
		err := t.addMove(m.ID, move)
		if err == nil {
			err = t.freeTickets(m.ID, freed, move.At)
		}
		if err != nil || ending == nil {
			return err
		}
		return t.book(m, move.At.UnixMilli(), ending)
	})
}

func (t *tx) addMove(matchID string, move Move) error {
	return t.change(ErrExists, `insert into moves (match_id, number, seat, move, forced, thought, made_at)
		values ($1, $2, $3, $4, $5, $6, $7) on conflict do nothing`,
		matchID, move.Number, move.Seat, move.Move, move.Forced, move.Thought, move.At.UnixMilli())
}

func (t *tx) book(m Match, at int64, ending *Ending) error {
	err := t.change(ErrExists, `update matches set ended_at = $1, result = $2 where id = $3 and ended_at is null`, at, ending.Result, m.ID)
	if err == nil && ending.Void != "" {
		return t.exec(`update matches set kind = $1, rated = 0 where id = $2`, ending.Void, m.ID)
	}
	if err == nil {
		err = t.addSums(m.Game, ending.Sums)
	}
	if err == nil {
		err = t.exec(`update seats set ended_at = $1 where match_id = $2`, at, m.ID)
	}
	seats := make([]int, len(m.Players))
	for seat := range seats {
		seats[seat] = seat
	}
	// Rows are locked in one order, so that two endings cannot deadlock.
	slices.SortFunc(seats, func(a, b int) int { return cmp.Compare(m.Players[a], m.Players[b]) })
	for i := 0; i < len(seats) && err == nil; i++ {
		seat, tally := seats[i], ending.Seats[seats[i]]
		err = t.exec(`insert into standings (game, player, rated, games, wins, draws, score) values ($1, $2, $3, $4, $5, $6, $7)
			on conflict (game, player, rated) do update set games = standings.games + excluded.games,
			wins = standings.wins + excluded.wins, draws = standings.draws + excluded.draws, score = standings.score + excluded.score`,
			m.Game, m.Players[seat], bit(m.Rated), tally.Games, tally.Wins, tally.Draws, tally.Score)
	}
	return err
}

// Moves returns up to limit moves of a match, from the one after a number.
func (s *Store) Moves(ctx context.Context, matchID string, after, limit int) ([]Move, error) {
	return few(ctx, s, func(row scanner) (m Move, err error) {
		err = row.Scan(&m.Number, &m.Seat, &m.Move, &m.Forced, &m.Thought, instant{&m.At})
		return m, err
	}, `select number, seat, move, forced, thought, made_at from moves where match_id = $1 and number > $2 order by number limit $3`, matchID, after, max(limit, 0))
}
