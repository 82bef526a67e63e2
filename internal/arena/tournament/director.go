package tournament

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"log/slog"
	"sync"
	"sync/atomic"

	"github.com/fairtable/fairtable/game"
	"github.com/fairtable/fairtable/internal/arena/lobby"
	"github.com/fairtable/fairtable/internal/fault"
	"github.com/fairtable/fairtable/internal/store"
)

// Config is what a director needs.
type Config struct {
	Store *store.Store
	// Find returns a game by its id, or an error fit to show.
	Find func(id string) (game.Game, error)
	Hire Hire
	// Arena hosts the games of outside agents. Without one, none can play.
	Arena *lobby.Arena
	// Caps bound what a served tournament spends, unless its request has its own.
	Caps Limits
	// Slots, if set, bounds the jobs that this process works at once.
	Slots int
	Log   *slog.Logger
}

// A Director starts, runs and reports on tournaments. It is safe for concurrent use.
type Director struct {
	Config

	launching sync.Mutex // held while a run is claimed and added to runs; taken before mu

	mu      sync.Mutex             // guards runs, reports and jobs
	runs    map[string]*run        // that this process conducts, by runner
	reports map[string]*keptReport // by id
	jobs    *jobs                  // nil until it works on a shared database
	closed  atomic.Bool
}

// New returns a director that runs nothing yet.
func New(c Config) *Director {
	c.Log = cmp.Or(c.Log, slog.New(slog.DiscardHandler))
	return &Director{Config: c, runs: map[string]*run{}, reports: map[string]*keptReport{}}
}

// Enter returns the latest tournament that was stored for the same request, if
// reuse accepts it, and otherwise stores a new one. It plays nothing.
func (d *Director) Enter(ctx context.Context, r Request, reuse func(Info) bool) (Info, error) {
	p, err := d.planOf(ctx, r)
	if err != nil {
		return Info{}, err
	}
	row, err := d.Store.TournamentLike(ctx, p.fingerprint())
	if err == nil {
		if info, err := infoOf(row); err != nil || reuse(info) {
			return info, err
		}
	} else if !errors.Is(err, store.ErrNotFound) {
		return Info{}, err
	}
	t := draft(p)
	if err := d.add(t, p.fingerprint()); err != nil {
		return Info{}, err
	}
	return t.info(), nil
}

// draft is a tournament that is not stored yet.
func draft(p *plan) *stored {
	at := now()
	row := store.Tournament{Fingerprint: p.fingerprint(), Plan: encode(p), Notes: encode(notes{}), State: string(Paused), CreatedAt: at, UpdatedAt: at}
	return &stored{row: row, plan: p, done: results{}, sealed: map[int]bool{}}
}

// add stores a draft under the first free id that the salt gives.
func (d *Director) add(t *stored, salt string) error {
	for try := 0; ; try++ {
		t.row.ID = lobby.TournamentPrefix + digest(fmt.Sprint(salt, try))[:8]
		if err := d.Store.AddTournament(t.row); !errors.Is(err, store.ErrExists) {
			return err
		}
	}
}

// Run plays what is left of a tournament, and returns when it has finished or
// stopped. It takes over from any earlier run, so one that was killed holds
// nothing up. On a shared database, which must be open as a node, any workers
// help. Progress is told once as play begins, and after each game.
func (d *Director) Run(ctx context.Context, id string, limits Limits, progress func(played, planned int)) error {
	if err := limits.check(); err != nil {
		return err
	}
	if d.Store.Shared() && d.working() == nil {
		if err := d.join(id); err != nil {
			return err
		}
		defer d.leave(0)
	}
	for {
		t, err := d.storedAs(ctx, id)
		if err != nil || State(t.row.State) == Finished {
			return err
		}
		was := t.row
		t.row.Served, t.row.Visitor = false, ""
		t.begin(d.Store.Node(), limits)
		r, err := d.launch(ctx, t, func() error { return d.Store.SetTournament(was, t.row) })
		if err == nil {
			r.progress = progress
			return r.conduct()
		} else if !errors.Is(err, store.ErrNotRunner) {
			return err
		}
	}
}

func (d *Director) storedAs(ctx context.Context, id string) (*stored, error) {
	row, err := d.rowOf(ctx, id)
	if err != nil {
		return nil, err
	}
	return read(row)
}

func (d *Director) rowOf(ctx context.Context, id string) (store.Tournament, error) {
	row, err := d.Store.Tournament(ctx, id)
	if errors.Is(err, store.ErrNotFound) {
		err = fault.New(fault.NotFound, "no-such-tournament", "there is no tournament %.40q", "没有这场锦标赛：%.40q", id)
	}
	return row, err
}

// List lists tournaments, the latest first.
func (d *Director) List(ctx context.Context, page store.Page) ([]Info, error) {
	rows, err := d.Store.Tournaments(ctx, page)
	all := make([]Info, len(rows))
	for i := 0; i < len(rows) && err == nil; i++ {
		all[i], err = infoOf(rows[i])
	}
	return all, err
}

// abandon frees the agents who are in a tournament's games.
func (d *Director) abandon(t *stored) error {
	id := t.row.ID
	if d.Arena == nil || len(t.plan.agents()) == 0 {
		return nil
	}
	return errors.Join(d.Arena.DismissAll(id), d.Arena.Abandon(context.Background(), func(room string) bool { return tournamentOf(room) == id }))
}
