package store

import (
	"context"
	"errors"
	"time"
)

// ErrNotRunner says that a tournament was cancelled, or that another run took it over.
var ErrNotRunner = errors.New("store: the tournament has another runner")

// A Tournament is a schedule, and how far it has come.
type Tournament struct {
	ID, Fingerprint      string
	Plan, Notes          string // JSON
	Served               bool
	Runner, State        string
	Played               int
	CreatedAt, UpdatedAt time.Time
}

const selectTournaments = `select id, fingerprint, plan, notes, served, runner, state, played, created_at, updated_at from tournaments`

func scanTournament(row scanner) (t Tournament, err error) {
	err = row.Scan(&t.ID, &t.Fingerprint, &t.Plan, &t.Notes, &t.Served, &t.Runner, &t.State, &t.Played, instant{&t.CreatedAt}, instant{&t.UpdatedAt})
	return t, err
}

// AddTournament stores a new tournament, or returns ErrExists if its id is taken.
func (s *Store) AddTournament(n Tournament) error {
	return s.write(func(t *tx) error {
		return t.change(ErrExists, `insert into tournaments (id, fingerprint, plan, notes, served, runner, state, played, created_at, updated_at)
			values ($1, $2, $3, $4, $5, $6, $7, 0, $8, $8) on conflict do nothing`,
			n.ID, n.Fingerprint, n.Plan, n.Notes, bit(n.Served), n.Runner, n.State, n.CreatedAt.UnixMilli())
	})
}

// SetTournament stores a tournament's Served, Runner, State, Notes and
// UpdatedAt. It returns ErrNotRunner unless its runner and state are still those of was.
func (s *Store) SetTournament(was, now Tournament) error {
	return s.write(func(t *tx) error {
		return t.change(ErrNotRunner, `update tournaments set served = $1, runner = $2, state = $3, notes = $4, updated_at = $5
			where id = $6 and runner = $7 and state = $8`,
			bit(now.Served), now.Runner, now.State, now.Notes, now.UpdatedAt.UnixMilli(), was.ID, was.Runner, was.State)
	})
}

// Tournament returns one tournament.
func (s *Store) Tournament(ctx context.Context, id string) (Tournament, error) {
	return one(ctx, s, scanTournament, selectTournaments+` where id = $1`, id)
}

// TournamentLike returns the latest tournament with a fingerprint.
func (s *Store) TournamentLike(ctx context.Context, fingerprint string) (Tournament, error) {
	return one(ctx, s, scanTournament, selectTournaments+` where fingerprint = $1 order by created_at desc, id desc limit 1`, fingerprint)
}

// Tournaments lists tournaments, the latest to start first.
func (s *Store) Tournaments(ctx context.Context, page Page) ([]Tournament, error) {
	return list(ctx, s, scanTournament, selectTournaments+` order by created_at desc, id desc`+page.clause())
}

// ServedTournaments lists those that a server is running, or was when it stopped.
func (s *Store) ServedTournaments(ctx context.Context) ([]Tournament, error) {
	return list(ctx, s, scanTournament, selectTournaments+` where served = 1 and runner <> '' order by created_at, id`)
}

// A TournamentGame is a finished game of a tournament. Its texts are JSON.
type TournamentGame struct {
	Number  int
	Outcome string
	Sealed  string // its match, while that must stay secret
}

// TournamentGames returns a tournament's finished games in order.
func (s *Store) TournamentGames(ctx context.Context, id string) ([]TournamentGame, error) {
	return list(ctx, s, func(row scanner) (g TournamentGame, err error) {
		err = row.Scan(&g.Number, &g.Outcome, &g.Sealed)
		return g, err
	}, `select number, outcome, sealed from tournament_games where tournament_id = $1 order by number`, id)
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

// AddTournamentGame stores a finished game, and with it any deal that it
// completes. It returns ErrNotRunner unless the tournament still has that Runner.
//
// A match whose id is stored already was played move for move before. It is no
// new evidence, so its deal is not summed again.
func (s *Store) AddTournamentGame(of Tournament, g TournamentGame, deal Deal, at time.Time) error {
	return s.write(func(t *tx) error {
		err := t.change(ErrNotRunner, `update tournaments set played = played + 1, updated_at = $1 where id = $2 and runner = $3`, at.UnixMilli(), of.ID, of.Runner)
		if err == nil {
			err = t.exec(`insert into tournament_games (tournament_id, number, outcome, sealed) values ($1, $2, $3, $4)`, of.ID, g.Number, g.Outcome, g.Sealed)
		}
		if err != nil || len(deal.Matches) == 0 {
			return err
		}
		return t.publish(of.ID, deal)
	})
}

func (t *tx) publish(tournament string, deal Deal) error {
	for _, f := range deal.Matches {
		err := t.addFinished(f)
		if errors.Is(err, ErrExists) {
			deal.Sums, err = nil, nil
		}
		if err == nil {
			err = t.exec(`update tournament_games set sealed = '' where tournament_id = $1 and number = $2`, tournament, f.Number)
		}
		if err != nil {
			return err
		}
	}
	return t.addSums(deal.Matches[0].Match.Game, deal.Sums)
}

func (t *tx) addFinished(f Finished) error {
	err := t.addMatch(f.Match)
	for i := 0; i < len(f.Moves) && err == nil; i++ {
		err = t.addMove(f.Match.ID, f.Moves[i])
	}
	if err != nil {
		return err
	}
	return t.bookOnce(f.Match, f.Match.EndedAt.UnixMilli(), &f.Ending)
}
