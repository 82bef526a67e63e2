package store

import (
	"context"
	"errors"
	"strings"
	"time"
)

// Errors of tournaments.
var (
	ErrNotRunner = errors.New("store: the tournament has stopped, or another run has taken it over")
	ErrCrowded   = errors.New("store: too many tournaments are running")
)

// A Tournament is a schedule, and how far it has come.
type Tournament struct {
	ID, Fingerprint string
	Plan, Notes     string // JSON
	Served          bool
	Visitor         string // who started it, while it runs as a visitor's
	State           string
	Pulse
	Played               int
	CreatedAt, UpdatedAt time.Time
}

// A Pulse is what everybody who plays a tournament's games keeps an eye on.
type Pulse struct {
	// Runner names the run, which lasts from a start or a resumption to the next
	// stop, and Host the node that conducts it. Both are empty between runs.
	Runner, Host string
	Failure      string // JSON; once it is set, no new game starts
	Spent
}

// Spent is what counts towards a tournament's caps.
type Spent struct {
	Tokens int
	Cost   float64
}

const selectTournaments = `select id, fingerprint, plan, notes, served, visitor, state, runner, host, failure, tokens, cost, played, created_at, updated_at from tournaments`

func scanTournament(row scanner) (t Tournament, err error) {
	err = row.Scan(&t.ID, &t.Fingerprint, &t.Plan, &t.Notes, &t.Served, &t.Visitor, &t.State,
		&t.Runner, &t.Host, &t.Failure, &t.Tokens, &t.Cost, &t.Played, instant{&t.CreatedAt}, instant{&t.UpdatedAt})
	return t, err
}

// MaxServed bounds the tournaments that servers run at once. Only one of them may be a visitor's.
const MaxServed = 16

// AddTournament stores a new tournament. It returns ErrExists if its id is
// taken, and ErrCrowded past [MaxServed].
func (s *Store) AddTournament(n Tournament) error {
	return s.write(func(t *tx) error {
		if err := s.makeRoom(t, n); err != nil {
			return err
		}
		return t.change(ErrExists, `insert into tournaments (id, fingerprint, plan, notes, served, visitor, state, runner, host, played, created_at, updated_at)
			values ($1, $2, $3, $4, $5, $6, $7, $8, $9, 0, $10, $10) on conflict do nothing`,
			n.ID, n.Fingerprint, n.Plan, n.Notes, bit(n.Served), n.Visitor, n.State, n.Runner, n.Host, n.CreatedAt.UnixMilli())
	})
}

// SetTournament begins or ends a run: it stores Served, Visitor, State, Runner,
// Host, Notes and UpdatedAt, and clears Failure. It returns ErrNotRunner unless
// the runner and state are still those of was, and ErrCrowded past [MaxServed].
func (s *Store) SetTournament(was, now Tournament) error {
	return s.write(func(t *tx) error {
		if err := s.makeRoom(t, now); err != nil {
			return err
		}
		return t.change(ErrNotRunner, `update tournaments set served = $1, visitor = $2, state = $3, runner = $4, host = $5, notes = $6, updated_at = $7, failure = ''
			where id = $8 and runner = $9 and state = $10`,
			bit(now.Served), now.Visitor, now.State, now.Runner, now.Host, now.Notes, now.UpdatedAt.UnixMilli(), was.ID, was.Runner, was.State)
	})
}

const admissionLock = 0x6661697274616232 // an advisory lock's number: "fairtab2"

// makeRoom lets one transaction at a time count the served tournaments and add to them.
func (s *Store) makeRoom(t *tx, n Tournament) error {
	if !n.Served || n.Runner == "" {
		return nil
	}
	if s.Shared() {
		if err := t.exec(`select pg_advisory_xact_lock($1)`, int64(admissionLock)); err != nil {
			return err
		}
	}
	visitors, err := returning[string](t, `select visitor from tournaments where served = 1 and runner <> '' and id <> $1`, n.ID)
	if len(visitors) >= MaxServed || n.Visitor != "" && strings.Join(visitors, "") != "" {
		return ErrCrowded
	}
	return err
}

// HandTournament stores a run's new Host and Notes. It returns ErrNotRunner
// unless the runner and host are still those of was.
func (s *Store) HandTournament(was, now Tournament) error {
	return s.writeOne(func(t *tx) error {
		return t.change(ErrNotRunner, `update tournaments set host = $1, notes = $2 where id = $3 and runner = $4 and host = $5`, now.Host, now.Notes, was.ID, was.Runner, was.Host)
	})
}

// FailTournament stores a run's Failure, unless it has one or is over.
func (s *Store) FailTournament(of Tournament, failure string) error {
	return s.writeOne(func(t *tx) error {
		return t.exec(`update tournaments set failure = $1 where id = $2 and runner = $3 and failure = ''`, failure, of.ID, of.Runner)
	})
}

// TournamentPulse is a quick read of a tournament's Pulse.
func (s *Store) TournamentPulse(ctx context.Context, id string) (Pulse, error) {
	return one(ctx, s, func(row scanner) (p Pulse, err error) {
		err = row.Scan(&p.Runner, &p.Host, &p.Failure, &p.Tokens, &p.Cost)
		return p, err
	}, `select runner, host, failure, tokens, cost from tournaments where id = $1`, id)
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

// RunningTournaments lists those that are running, or were when their process stopped.
func (s *Store) RunningTournaments(ctx context.Context) ([]Tournament, error) {
	return list(ctx, s, scanTournament, selectTournaments+` where runner <> '' order by created_at`)
}
