package tournament

import (
	"cmp"
	"context"
	"encoding/json"
	"errors"
	"math/rand/v2"

	"github.com/fairtable/fairtable/game"
	"github.com/fairtable/fairtable/internal/access"
	"github.com/fairtable/fairtable/internal/arena/match"
	"github.com/fairtable/fairtable/internal/llm"
	"github.com/fairtable/fairtable/internal/store"
)

// A turn is a move of a model or an engine, which is stored as it is made so that
// it is never asked for again. A bot's moves are cheap, and wait for the next
// turn or the end. The plan's format is a turn's too.
type turn struct {
	// Log is the moves since the last turn, this one included. The arena keeps the
	// log of a game that it hosts, and then Match is that game's id.
	Log   []match.Entry `json:"log,omitempty"`
	Match string        `json:"match,omitempty"`

	used match.Usage
}

func (e entrant) slow() bool { return !e.who().Outside() && e.who().Kind != access.Bot }

// recall reads the turns that were made before this sitting.
func (s *sitting) recall(ctx context.Context) error {
	rows, err := fetch(ctx, s.Director, func() ([]store.Turn, error) {
		return s.Store.TournamentTurns(context.WithoutCancel(ctx), s.row.ID, s.number, s.number)
	})
	s.turns = make([]turn, len(rows))
	for i := 0; i < len(rows) && err == nil; i++ {
		err = cmp.Or(json.Unmarshal([]byte(rows[i].Moves), &s.turns[i]), json.Unmarshal([]byte(rows[i].Usage), &s.turns[i].used))
	}
	return err
}

// keep stores the next turn. If another process has stored its own, that one stands.
func (s *sitting) keep(ctx context.Context, t turn) error {
	row := store.Turn{Game: s.number, Number: int64(len(s.turns) + 1), Player: s.seats[t.used.Seat].Name, Usage: encode(t.used), Moves: encode(t)}
	spent, tries := s.purse.declare(t.used.Usage), 0
	err := s.persist(ctx, func() error {
		tries++
		return s.Store.AddTournamentTurn(s.row.ID, row, spent, now())
	})
	if err == nil {
		s.turns = append(s.turns, t)
	}
	if !errors.Is(err, store.ErrExists) {
		return err
	}
	if tries == 1 { // otherwise it may be this very turn, whose acknowledgement was lost
		s.waste(ctx, t.used, spent)
	}
	return errOvertaken
}

// abort counts the answers of a move that was never completed.
func (s *sitting) abort(ctx context.Context, m *match.Match) {
	for seat := range s.seats {
		used := m.TakeUsage(game.Seat(seat))
		s.waste(ctx, used, s.purse.declare(used.Usage))
	}
}

// waste stores usage that belongs to no game.
func (s *sitting) waste(ctx context.Context, used match.Usage, spent store.Spent) {
	if used.Usage == (llm.Usage{}) {
		return
	}
	row := store.Turn{Number: rand.Int64(), Player: s.seats[used.Seat].Name, Usage: encode(used), Moves: encode(turn{})}
	err := s.persist(ctx, func() error { return s.Store.AddTournamentTurn(s.row.ID, row, spent, now()) })
	if err != nil && !errors.Is(err, store.ErrExists) {
		s.Log.Warn("a stopped move's usage could not be stored", "tournament", s.row.ID, "tokens", spent.Tokens, "error", err)
	}
}

// used adds up the turns by seat. Those of a hosted match that was called off
// cost as much as any, but their illegal answers are not this match's.
func (s *sitting) used(hosted string) []match.Usage {
	all := make([]match.Usage, len(s.seats))
	for _, t := range s.turns {
		sum := &all[t.used.Seat]
		if sum.Usage = sum.Plus(t.used.Usage); t.Match == hosted {
			sum.Illegal += t.used.Illegal
		}
	}
	return all
}
