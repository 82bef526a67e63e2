package tournament

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"log/slog"
	"strings"
	"sync"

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
	Log  *slog.Logger
}

// A Director starts, runs and reports on tournaments. It is safe for concurrent use.
type Director struct {
	Config

	mu      sync.Mutex // guards running and closed, and is held while a run is launched
	running map[string]*served
	closed  bool

	reporting sync.Mutex // guards reports, and is held while one is made, so callers share it
	reports   map[string]*Report
}

// New returns a director that runs nothing yet.
func New(c Config) *Director {
	c.Log = cmp.Or(c.Log, slog.New(slog.DiscardHandler))
	return &Director{Config: c, running: map[string]*served{}, reports: map[string]*Report{}}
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
	if row, err = d.add(p, p.fingerprint()); err != nil {
		return Info{}, err
	}
	return infoOf(row)
}

// add stores a plan under the first free id that the salt gives.
func (d *Director) add(p *plan, salt string) (store.Tournament, error) {
	row := store.Tournament{Fingerprint: p.fingerprint(), Plan: encode(p), Notes: encode(notes{}), State: string(Paused), CreatedAt: now()}
	for try := 0; ; try++ {
		row.ID, row.UpdatedAt = lobby.TournamentPrefix+digest(fmt.Sprint(salt, try))[:8], row.CreatedAt
		if err := d.Store.AddTournament(row); !errors.Is(err, store.ErrExists) {
			return row, err
		}
	}
}

// Run plays what is left of a tournament, and returns when it has finished or
// stopped. Progress is told once as play begins, and after each game.
func (d *Director) Run(ctx context.Context, id string, limits Limits, progress func(played, planned int)) error {
	row, err := d.rowOf(ctx, id)
	if err != nil || State(row.State) == Finished {
		return err
	}
	r, err := d.claim(ctx, row, limits, false)
	if err != nil {
		return err
	}
	r.progress = progress
	progress(len(r.done), r.planned)
	return r.play(ctx)
}

func (d *Director) rowOf(ctx context.Context, id string) (store.Tournament, error) {
	row, err := d.Store.Tournament(ctx, id)
	if errors.Is(err, store.ErrNotFound) {
		err = fault.New(fault.NotFound, "no-such-tournament", "there is no tournament %.40q", "没有这场比赛：%.40q", id)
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
func (d *Director) abandon(id string) error {
	if d.Arena == nil {
		return nil
	}
	return errors.Join(d.Arena.DismissAll(id), d.Arena.Abandon(context.Background(), func(room string) bool { return strings.HasPrefix(room, roomPrefix(id)) }))
}
