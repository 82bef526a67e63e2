package store

import (
	"cmp"
	"context"
	"errors"
	"time"
)

// Writes here lock rows in one order, which is also that of a served match's
// ending: a game, its matches, sums, standings, the tournament, its turns.

// A TournamentGame is a finished game of a tournament. Its texts are JSON.
type TournamentGame struct {
	Number  int
	Outcome string
	Sealed  string // its match, while that must stay secret
}

func scanTournamentGame(row scanner) (g TournamentGame, err error) {
	err = row.Scan(&g.Number, &g.Outcome, &g.Sealed)
	return g, err
}

// TournamentGames returns a tournament's finished games from one number to another, in order.
func (s *Store) TournamentGames(ctx context.Context, id string, first, last int) ([]TournamentGame, error) {
	return list(ctx, s, scanTournamentGame, `select number, outcome, sealed from tournament_games where tournament_id = $1 and number between $2 and $3 order by number`, id, first, last)
}

// A Deal is the finished matches that were dealt alike, to be made public together.
type Deal struct {
	Matches []Finished
	Sums    []Sum // of all of them
}

// Finished is a whole match, played elsewhere.
type Finished struct {
	Match  Match
	Moves  []Move
	Ending Ending
	Number int // in its tournament
}

// AddTournamentGame stores a finished game in place of its turns, and with it any
// deal that it completes. It returns ErrExists if the game has ended before, and
// ErrNotRunner unless the tournament still has that Runner.
//
// A match whose id is stored already was played move for move before. It is no
// new evidence, so its deal is not summed again.
func (s *Store) AddTournamentGame(of Tournament, g TournamentGame, deal Deal, at time.Time) error {
	return s.write(func(t *tx) error {
		err := t.change(ErrExists, `insert into tournament_games (tournament_id, number, outcome, sealed) values ($1, $2, $3, $4) on conflict do nothing`, of.ID, g.Number, g.Outcome, g.Sealed)
		if err == nil && len(deal.Matches) > 0 {
			err = s.publish(t, of.ID, deal)
		}
		if err == nil {
			err = t.change(ErrNotRunner, `update tournaments set played = played + 1, updated_at = $1 where id = $2 and runner = $3`, at.UnixMilli(), of.ID, of.Runner)
		}
		if err != nil {
			return err
		}
		return t.exec(`delete from tournament_turns where tournament_id = $1 and game = $2`, of.ID, g.Number)
	})
}

func (s *Store) publish(t *tx, tournament string, deal Deal) error {
	var unbooked []Finished
	for _, f := range deal.Matches {
		err := t.exec(`update tournament_games set sealed = '' where tournament_id = $1 and number = $2 and sealed <> ''`, tournament, f.Number)
		if err == nil {
			err = s.addPlayed(t, f)
		}
		if errors.Is(err, ErrExists) {
			deal.Sums = nil
			continue
		} else if err != nil {
			return err
		}
		if counted, err := t.unprune(f.Match.ID); err != nil {
			return err
		} else if counted { // it gets its result, and counts for nobody
			deal.Sums, f.Match.Players = nil, nil
		}
		unbooked = append(unbooked, f)
	}
	err := t.addSums(deal.Matches[0].Match.Game, deal.Sums)
	for i := 0; i < len(unbooked) && err == nil; i++ {
		f := &unbooked[i]
		err = t.book(f.Match, f.Match.EndedAt.UnixMilli(), &f.Ending)
	}
	return err
}

func (s *Store) addPlayed(t *tx, f Finished) error {
	err := t.addMatch(f.Match)
	if err == nil && s.Shared() {
		return t.addLog(f)
	}
	for i := 0; i < len(f.Moves) && err == nil; i++ {
		err = t.addMove(f.Match.ID, f.Moves[i])
	}
	return err
}

// addLog saves PostgreSQL a round trip for each move.
func (t *tx) addLog(f Finished) error {
	n := len(f.Moves)
	numbers, seats, times := make([]int, n), make([]int, n), make([]int64, n)
	moves, forced, thoughts := make([]string, n), make([]string, n), make([]string, n)
	for i, m := range f.Moves {
		numbers[i], seats[i], moves[i], forced[i], thoughts[i], times[i] = m.Number, m.Seat, m.Move, m.Forced, m.Thought, m.At.UnixMilli()
	}
	return t.exec(`insert into moves (match_id, number, seat, move, forced, thought, made_at)
		select $1, * from unnest($2::integer[], $3::integer[], $4::text[], $5::text[], $6::text[], $7::bigint[])`, f.Match.ID, numbers, seats, moves, forced, thoughts, times)
}

// A Turn is one move of a model or an engine, in a game that has not ended.
type Turn struct {
	// Game is 0 for answers that led to no move, whose Number is then any that is free.
	Game         int
	Number       int64
	Player       string
	Usage, Moves string // JSON
}

// AddTournamentTurn stores a turn, and counts what it spent. It asks for no
// runner, since a move that was paid for is as good in the next run. It returns
// ErrExists if the number is taken or the game has ended.
func (s *Store) AddTournamentTurn(id string, turn Turn, spent Spent, at time.Time) error {
	return s.write(func(t *tx) error {
		err := t.change(ErrNotFound, `update tournaments set tokens = tokens + $1, cost = cost + $2, updated_at = $3 where id = $4`, spent.Tokens, spent.Cost, at.UnixMilli(), id)
		if err != nil {
			return err
		}
		if ended, err := returning[int](t, `select 1 from tournament_games where tournament_id = $1 and number = $2`, id, turn.Game); err != nil || len(ended) > 0 {
			return cmp.Or(err, ErrExists)
		}
		return t.change(ErrExists, `insert into tournament_turns (tournament_id, game, number, player, usage, moves) values ($1, $2, $3, $4, $5, $6) on conflict do nothing`,
			id, turn.Game, turn.Number, turn.Player, turn.Usage, turn.Moves)
	})
}

// TournamentTurns returns the turns of the games from one number to another, in order.
func (s *Store) TournamentTurns(ctx context.Context, id string, first, last int) ([]Turn, error) {
	return list(ctx, s, func(row scanner) (t Turn, err error) {
		err = row.Scan(&t.Game, &t.Number, &t.Player, &t.Usage, &t.Moves)
		return t, err
	}, `select game, number, player, usage, moves from tournament_turns where tournament_id = $1 and game between $2 and $3 order by game, number`, id, first, last)
}
