package lobby

import (
	"cmp"
	"context"
	"encoding/json"
	"iter"
	"slices"
	"time"

	"github.com/fairtable/fairtable/game"
	"github.com/fairtable/fairtable/internal/access"
	"github.com/fairtable/fairtable/internal/arena/match"
	"github.com/fairtable/fairtable/internal/fault"
	"github.com/fairtable/fairtable/internal/store"
	"github.com/fairtable/fairtable/lang"
)

// A Viewer is who looks at a match. The zero Viewer is the public, who sees
// everything only once the match has ended.
type Viewer struct {
	Who access.Identity // sees their own seat, if they have one
	God bool            // sees every card and thought; for the operator alone
}

func (r *room) eyeOf(v Viewer) game.Seat {
	if v.God || r.over() {
		return game.Referee
	}
	if seat := slices.Index(r.seats, v.Who); seat >= 0 && v.Who.Outside() {
		return game.Seat(seat)
	}
	return game.Spectator
}

// A Snapshot is a match at this moment.
type Snapshot struct {
	Summary
	Moves    int         `json:"moves"` // so far; watch from here to miss nothing
	ToAct    []game.Seat `json:"to_act"`
	Deadline time.Time   `json:"deadline,omitzero"`
	// Sight is nil for a finished match whose rules this server lacks.
	Sight *Sight `json:"sight,omitempty"`
}

// Look returns a match as a viewer may see it.
func (a *Arena) Look(ctx context.Context, v Viewer, id string) (*Snapshot, error) {
	r, err := a.room(ctx, id)
	if err != nil {
		return nil, err
	}
	s := &Snapshot{ToAct: []game.Seat{}}
	return s, r.with(func() error {
		summary, err := r.summary()
		if err != nil {
			return err
		}
		if s.Summary, s.Deadline = *summary, r.nextDeadline().UTC(); r.tape == nil {
			return nil
		}
		sight, err := r.tape.sight(r.eyeOf(v))
		s.Moves, s.ToAct, s.Sight = r.tape.number, append(s.ToAct, r.tape.State().ToAct()...), &sight
		return err
	})
}

// An Event is a match after one move, or at its start.
type Event struct {
	Number int        `json:"number"` // of the move; 0 is the start
	Seat   *game.Seat `json:"seat,omitempty"`
	At     time.Time  `json:"at"`
	// A move may be sealed, so these three are only for its own seat and the
	// referee. What everybody saw of it is in Lines.
	Move    json.RawMessage `json:"move,omitempty"`
	Forced  string          `json:"forced,omitempty"`
	Thought string          `json:"thought,omitempty"`

	Lines    []lang.Text     `json:"lines"` // added to the history
	State    json.RawMessage `json:"state"` // the game's view, without history
	Text     lang.Text       `json:"text"`
	Picture  string          `json:"picture,omitempty"` // SVG, if the game draws its views
	ToAct    []game.Seat     `json:"to_act"`
	Deadline time.Time       `json:"deadline,omitzero"` // if this is still the position
	End      *Summary        `json:"end,omitempty"`     // on the last event
}

// Watch yields every event after the one numbered after, as they happen; -1
// starts at the beginning. It ends with the match, the context or the arena.
//
// Each watcher reads the stored log into a match of its own, at its own pace,
// so a slow one holds nobody up and misses nothing.
func (a *Arena) Watch(ctx context.Context, v Viewer, id string, after int) (iter.Seq2[Event, error], error) {
	r, err := a.room(ctx, id)
	if err != nil {
		return nil, err
	}
	w := &watcher{room: r, after: after}
	var row store.Match
	if err := r.with(func() error { row, w.eye = r.row, r.eyeOf(v); return nil }); err != nil {
		return nil, err
	}
	if w.own, err = a.rewind(row); err != nil {
		return nil, err
	}
	return func(yield func(Event, error) bool) {
		w.yield = yield
		if err := w.follow(ctx, row.CreatedAt); err != nil && ctx.Err() == nil {
			yield(Event{}, err)
		}
	}, nil
}

// movesAtOnce bounds what a watcher who is behind holds in memory.
const movesAtOnce = 100

// A watcher is one call of Watch.
type watcher struct {
	room  *room
	own   *tape
	eye   game.Seat // whose view it gets
	after int       // the last move that yields no event
	told  int       // lines of history
	yield func(Event, error) bool

	// The room, when last seen.
	number   int
	deadline time.Time
	summary  *Summary
	changed  chan struct{}
}

func (w *watcher) follow(ctx context.Context, start time.Time) error {
	w.room.waiters.Add(1)
	defer w.room.waiters.Add(-1)
	moves := []store.Move{{At: start}}
	for {
		err := w.room.with(func() (err error) {
			w.number, w.deadline, w.changed = w.room.tape.number, w.room.nextDeadline().UTC(), w.room.changed
			w.summary, err = w.room.summary()
			return err
		})
		if err == nil && len(moves) == 0 && w.own.number < w.number {
			moves, err = w.room.arena.Store.Moves(ctx, w.room.ID, w.own.number, min(w.number-w.own.number, movesAtOnce))
		}
		if more, showErr := w.show(moves); err != nil || !more {
			return cmp.Or(err, showErr)
		}
		if moves = nil; w.own.number < w.number {
			continue
		}
		select {
		case <-w.changed:
		case <-ctx.Done():
			return nil
		case <-w.room.arena.closing:
			return nil
		}
	}
}

// show plays moves and yields their events. It reports whether to go on.
func (w *watcher) show(moves []store.Move) (more bool, err error) {
	for _, move := range moves {
		if move.Number > 0 {
			if _, err := w.own.play(move); err != nil {
				return false, err
			}
		}
		lines := append([]lang.Text{}, w.own.History()[w.told:]...)
		if w.told += len(lines); move.Number <= w.after {
			continue
		}
		event, err := w.event(move, lines)
		if err != nil || !w.yield(event, nil) {
			return false, err
		}
	}
	return !w.own.Over(), nil
}

func (w *watcher) event(move store.Move, lines []lang.Text) (e Event, err error) {
	state, eye := w.own.State(), w.eye
	e = Event{Number: move.Number, At: move.At, Lines: lines, ToAct: append([]game.Seat{}, state.ToAct()...)}
	if w.own.Over() {
		e.End, eye = w.summary, game.Referee
	}
	if move.Number == w.number {
		e.Deadline = w.deadline
	}
	if seat := game.Seat(move.Seat); move.Number > 0 {
		if e.Seat = &seat; eye == game.Referee || eye == seat {
			e.Move, e.Forced, e.Thought = json.RawMessage(move.Move), move.Forced, move.Thought
		}
	}
	view := state.View(eye)
	if draw := w.own.Game().Picture; draw != nil {
		e.Picture = draw(view)
	}
	e.Text = state.Text(eye)
	e.State, err = json.Marshal(view)
	return e, err
}

// ReadRecord returns the record of a finished match, with no arena open.
func ReadRecord(ctx context.Context, s *store.Store, find func(string) (game.Game, error), id string) (match.Record, error) {
	return (&Arena{Config: Config{Store: s, Find: find}}).Record(ctx, id)
}

// Record returns a finished match's record, which `fairtable verify` checks.
func (a *Arena) Record(ctx context.Context, id string) (record match.Record, err error) {
	r, err := a.room(ctx, id)
	if err != nil {
		return record, err
	}
	err = r.with(func() error {
		switch {
		case !r.over():
			return fault.New(fault.Conflict, "match-live", "a record holds the seed, so there is none until the match ends", "记录里有种子，对局结束后才能获取")
		case r.tape == nil:
			return otherRules(r.row)
		}
		record = r.tape.Record()
		return nil
	})
	return record, err
}
