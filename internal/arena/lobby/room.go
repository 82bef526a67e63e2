package lobby

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"runtime/debug"
	"slices"
	"sync"
	"sync/atomic"
	"time"

	"github.com/fairtable/fairtable/game"
	"github.com/fairtable/fairtable/internal/access"
	"github.com/fairtable/fairtable/internal/arena/rating"
	"github.com/fairtable/fairtable/internal/fault"
	"github.com/fairtable/fairtable/internal/store"
)

// A room is a match with its clocks.
type room struct {
	arena *Arena
	ID    string
	seats []access.Identity

	hosted  atomic.Bool  // this node runs its clocks and bots
	behind  atomic.Bool  // the store may have more moves
	stored  atomic.Int64 // moves that are known to be stored, for a look without the lock
	waiters atomic.Int32

	// mu is held from making a move until it is stored, so nobody sees a move
	// that could still be lost.
	mu        sync.Mutex
	row       store.Match
	tape      *tape // nil for a finished match whose rules this server lacks
	summed    *Summary
	stale     bool      // tape may hold a move that the store does not
	resumed   time.Time // when a lone server's last outage ended
	thinking  []bool    // by seat: a bot is at work
	timer     *time.Timer
	changed   chan struct{} // closed and replaced by every move
	abandoned bool
}

func (a *Arena) newRoom(row store.Match, t *tape) *room {
	r := &room{arena: a, ID: row.ID, row: row, tape: t, thinking: make([]bool, len(row.Players)), changed: make(chan struct{})}
	for _, key := range row.Players {
		r.seats = append(r.seats, access.ParseKey(key))
	}
	r.hosted.Store(!a.Store.Shared() || row.Host == a.Store.Node())
	return r
}

func (r *room) allOutside() bool {
	return !slices.ContainsFunc(r.seats, func(id access.Identity) bool { return !id.Outside() })
}

func (r *room) over() bool { return !r.row.EndedAt.IsZero() }

func (r *room) toAct(seat game.Seat) bool {
	return !r.over() && slices.Contains(r.tape.State().ToAct(), seat)
}

// errOvertaken says that another node stored a move under the same number first.
var errOvertaken = fault.New(fault.Unavailable, "overtaken", "the match kept changing, and the move was not played; send it again", "对局一直在变化，这一步没有走；请重新发送")

// maxRaces is far more than the seats of a table that could all move at once.
const maxRaces = 50

// with runs fn on the room as the store has it, and again if its move is
// overtaken. A panic in a game's rules fails that call, and not the server.
func (r *room) with(fn func() error) (err error) {
	r.mu.Lock()
	defer r.mu.Unlock()
	defer func() {
		if cause := recover(); cause != nil {
			err = fmt.Errorf("%s panicked in %s: %v\n%s", r.row.Game, r.ID, cause, debug.Stack())
			r.doubt()
		}
	}()
	for range maxRaces {
		if err = r.refresh(); err != nil {
			r.doubt()
			return err
		}
		if err = fn(); !errors.Is(err, errOvertaken) {
			break
		}
	}
	return err
}

// tend brings the room up to date, which wakes its waiters and runs its clocks.
func (r *room) tend() { r.report(r.with(func() error { return nil })) }

func (r *room) report(err error) { r.arena.report("a match could not go on", err, "match", r.ID) }

// suspect has the next use look for other nodes' moves, whose signals may be late.
func (r *room) suspect() {
	if r.arena.Store.Shared() {
		r.behind.Store(true)
	}
}

// doubt has the room read again from its start at its next use, or soon.
func (r *room) doubt() {
	r.stale = true
	r.stored.Store(-1)
	r.wakeIn(time.Second)
}

func (r *room) refresh() (err error) {
	if behind := r.behind.Swap(false); !r.stale && (!behind || r.over()) {
		return nil
	}
	ctx, t, row := context.Background(), r.tape, r.row
	if r.stale {
		if t, err = r.arena.rewind(row); err != nil {
			return err
		}
	}
	before := t.number
	if err = r.arena.catchUp(ctx, t, r.ID); err == nil && t.Over() {
		row, err = r.arena.Store.Match(ctx, r.ID)
	}
	if err != nil {
		return err
	}
	if r.stale && !r.arena.Store.Shared() {
		r.resumed = time.Now().Truncate(time.Millisecond)
	}
	news := r.stale || t.number > before || t.Over()
	r.row, r.tape, r.stale = row, t, false
	r.stored.Store(int64(t.number))
	r.runClocks()
	if news {
		r.announce()
	}
	return nil
}

// commit makes a move and stores it. An illegal move is a fault of kind Invalid.
// After any other error the room is stale, and must not be shown.
func (r *room) commit(move store.Move) error {
	move.At = time.Now().UTC().Truncate(time.Millisecond)
	move, err := r.tape.play(move)
	if err != nil {
		return fault.From(fault.Invalid, "illegal-move", err)
	}
	var ending *store.Ending
	var freed []string
	if r.tape.Over() {
		ending = r.ending()
	}
	if ending != nil || game.Move(move.Move) == game.Resignation {
		freed = r.excused()
	}
	if err := r.arena.Store.AddMove(r.row, move, ending, freed...); err != nil {
		if r.doubt(); errors.Is(err, store.ErrExists) {
			return errOvertaken
		}
		return fmt.Errorf("storing move %d of %s: %w", move.Number, r.ID, err)
	}
	r.arena.Store.Tell(roomSignal, r.ID)
	r.stored.Store(int64(move.Number))
	r.arena.moves.Add(1)
	if ending != nil {
		r.row.EndedAt, r.row.Result = move.At, ending.Result
		if ending.Void != "" {
			r.row.Kind, r.row.Rated = ending.Void, false
		}
		r.arena.ended.Add(1)
		r.arena.Log.Debug("match ended", "match", r.ID, "game", r.row.Game, "moves", move.Number)
	}
	r.runClocks()
	r.announce()
	return nil
}

func (r *room) ending() *store.Ending {
	result := *r.tape.Result()
	ending := EndingOf(result)
	if r.abandoned {
		ending.Void = string(Abandoned)
	} else if r.row.Rated {
		ending.Sums = SumsOf(rating.Match{Players: r.row.Players, Result: result, Unit: rating.UnitOf(r.tape.Game(), r.tape.Header().Options)})
	}
	return ending
}

// EndingOf returns a result as it is stored, with each seat's tally.
func EndingOf(result game.Result) *store.Ending {
	text, _ := json.Marshal(result) // it holds only numbers and strings
	ending := &store.Ending{Result: string(text)}
	for seat, score := range result.Scores {
		tally := store.Tally{Games: 1, Score: score}
		if slices.Contains(result.Winners, game.Seat(seat)) {
			tally.Wins = 1
		} else if len(result.Winners) == 0 {
			tally.Draws = 1
		}
		ending.Seats = append(ending.Seats, tally)
	}
	return ending
}

// announce wakes whoever waits.
func (r *room) announce() {
	if r.over() {
		r.arena.forget(r)
	}
	close(r.changed)
	r.changed = make(chan struct{})
}

// excused lists the keys of those who are free to join another match: everybody
// at the end, and before it those who have resigned. The last player to resign stays
// while the bots finish, or one player could fill the server with tables of bots.
func (r *room) excused() (gone []string) {
	var playing []string
	for seat, id := range r.seats {
		if id.Outside() && !slices.Contains(r.tape.resigned, game.Seat(seat)) {
			playing = append(playing, id.Key())
		}
	}
	for _, seat := range r.tape.resigned {
		if id := r.seats[seat]; id.Outside() {
			gone = append(gone, id.Key())
		}
	}
	switch {
	case r.tape.Over():
		return append(gone, playing...)
	case len(gone) > 0 && len(playing) == 0:
		return gone[:len(gone)-1]
	}
	return gone
}
