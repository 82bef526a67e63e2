package lobby

import (
	"cmp"
	"context"
	"errors"
	"slices"
	"time"

	"github.com/fairtable/fairtable/game"
	"github.com/fairtable/fairtable/internal/access"
	"github.com/fairtable/fairtable/internal/arena/match"
	"github.com/fairtable/fairtable/internal/store"
)

// ErrAbandoned says that a match was called off, and has no result that counts.
var ErrAbandoned = errors.New("lobby: the match was abandoned")

// A Fixture is a game of a tournament in which some players are elsewhere.
type Fixture struct {
	Tournament, ID string
	Match          *match.Match      // at its start
	Players        []access.Identity // by seat
	// Ask has a model or an engine make one move, in a copy of the match.
	Ask   func(ctx context.Context, m *match.Match, seat game.Seat) (match.Entry, error)
	Clock time.Duration // for outside players; zero for the game's tick, or the arena's
}

// Hosted is how a fixture went.
type Hosted struct {
	Record match.Record
	// Refused counts each outside seat's illegal moves.
	Refused []int
}

// Host starts a fixture once its outside players wait for it, or goes on with
// it if its id is stored, and returns when it has ended. After any other error
// than [ErrAbandoned] the match stays live, to be hosted again or abandoned.
func (a *Arena) Host(ctx context.Context, f Fixture) (h Hosted, err error) {
	r, err := a.convene(ctx, f)
	if err != nil {
		return h, err
	}
	r.waiters.Add(1)
	defer r.waiters.Add(-1)
	for err == nil && h.Record.Result == nil {
		h, err = r.attend(ctx, f)
	}
	if err == nil {
		h.Refused, err = a.Store.Refusals(ctx, f.ID)
	}
	return h, err
}

// convene returns a fixture's room, which somebody else may open in the meantime.
func (a *Arena) convene(ctx context.Context, f Fixture) (*room, error) {
	arrived, stop := a.bells.Listen(f.Tournament)
	defer stop()
	for {
		if _, err := a.Store.Match(ctx, f.ID); err == nil {
			return a.room(ctx, f.ID)
		} else if !errors.Is(err, store.ErrNotFound) {
			return nil, err
		}
		table, complete, err := a.rollCall(ctx, f.Tournament, f.Players)
		if err != nil {
			return nil, err
		}
		if complete {
			row := RowOf(f.Match.Header(), f.Players, Tournament, time.Now())
			row.ID, row.Clock, row.Rated = f.ID, cmp.Or(f.Clock, f.Match.Tick(), a.Clock), !slices.Contains(a.Unrated, row.Game)
			if r, err := a.seat(row, f.Match, table); !errors.Is(err, store.ErrChanged) && !errors.Is(err, store.ErrExists) {
				return r, err
			}
			continue
		}
		select {
		case <-arrived:
		case <-ctx.Done():
			return nil, ctx.Err()
		}
	}
}

// attend makes one move for a model or an engine, or waits for one from
// elsewhere. It returns the record once there is a result.
func (r *room) attend(ctx context.Context, f Fixture) (h Hosted, err error) {
	var row store.Match
	var changed chan struct{}
	due := game.Seat(-1)
	err = r.with(func() error {
		switch row, changed = r.row, r.changed; {
		case Kind(row.Kind) == Abandoned:
			return ErrAbandoned
		case r.tape == nil:
			return otherRules(row)
		case r.over():
			h.Record = r.tape.Record()
		}
		for _, seat := range r.tape.State().ToAct() {
			if id := r.seats[seat]; !id.Outside() && id.Kind != access.Bot {
				due = seat
			}
		}
		return nil
	})
	switch {
	case err != nil || h.Record.Result != nil:
		return h, err
	case due >= 0:
		return h, r.moveFor(ctx, row, f, due)
	}
	select {
	case <-changed:
		return h, nil
	case <-ctx.Done():
		return h, ctx.Err()
	}
}

// moveFor asks a slow player on a copy of the match, so that the room stays free.
func (r *room) moveFor(ctx context.Context, row store.Match, f Fixture, seat game.Seat) error {
	own, err := r.arena.replay(ctx, row)
	if err != nil || !slices.Contains(own.State().ToAct(), seat) {
		return err
	}
	entry, err := f.Ask(ctx, own.Match, seat)
	if err != nil {
		return err
	}
	return r.with(func() error {
		if !r.toAct(seat) || len(r.tape.resigned) != len(own.resigned) {
			return nil // the position has changed
		}
		return r.commit(store.Move{Seat: int(seat), Move: string(entry.Move), Forced: string(entry.Forced)})
	})
}

// Abandon calls off the live tournament matches whose ids are chosen. Their
// players are freed, and nobody is given a win or a loss.
func (a *Arena) Abandon(ctx context.Context, chosen func(id string) bool) error {
	rows, err := a.liveMatches(ctx, Tournament)
	for _, row := range rows {
		if !chosen(row.ID) {
			continue
		}
		if r, cause := a.room(ctx, row.ID); cause == nil {
			err = errors.Join(err, r.with(r.abandon))
		} else if !lacksRules(cause) {
			err = errors.Join(err, cause)
		}
	}
	return err
}

// abandon ends the match as the rules can: by resignations.
func (r *room) abandon() (err error) {
	for r.abandoned = Kind(r.row.Kind) == Tournament; r.abandoned && err == nil && !r.over(); {
		err = r.commit(store.Move{Seat: int(r.tape.State().ToAct()[0]), Move: string(game.Resignation)})
	}
	return err
}
