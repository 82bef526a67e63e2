package tournament

import (
	"cmp"
	"context"
	"crypto/rand"
	"encoding/json"
	"errors"
	"iter"
	"maps"
	"slices"
	"strings"

	"github.com/fairtable/fairtable/internal/fault"
	"github.com/fairtable/fairtable/internal/llm"
	"github.com/fairtable/fairtable/internal/store"
	"github.com/fairtable/fairtable/lang"
)

// A State is where a tournament stands. Any but a finished one can be resumed.
type State string

// The states.
const (
	Running   State = "running"
	Paused    State = "paused"
	Cancelled State = "cancelled"
	Finished  State = "finished"
)

// notes are what changes of a tournament, beside its games. The plan's format is theirs too.
type notes struct {
	Limits Limits     `json:"limits"`
	Stop   string     `json:"stop,omitempty"`
	Detail *lang.Text `json:"detail,omitempty"`
	// Prices are those of whoever began the run, by name, so that its workers need none.
	Prices map[string]*llm.Price `json:"prices,omitempty"`
}

// stored is a tournament as the store has it.
type stored struct {
	row    store.Tournament
	plan   *plan
	notes  notes
	done   results
	sealed map[int]bool // by number
	// unfinished is what each player used outside the finished games.
	unfinished map[string]llm.Usage
}

// read leaves the games to load.
func read(row store.Tournament) (*stored, error) {
	t := &stored{row: row, plan: &plan{}, done: results{}, sealed: map[int]bool{}, unfinished: map[string]llm.Usage{}}
	err := cmp.Or(json.Unmarshal([]byte(row.Plan), t.plan), json.Unmarshal([]byte(row.Notes), &t.notes))
	if t.plan.Format != planFormat {
		return nil, fault.New(fault.Unavailable, "other-format", "%s was stored by a version of Fairtable that this one cannot read", "%s 由另一个版本的 Fairtable 保存，本版本无法读取", row.ID)
	}
	return t, err
}

func gameIn(row store.TournamentGame) (g Game, err error) {
	err = json.Unmarshal([]byte(row.Outcome), &g)
	return g, err
}

func (t *stored) load(ctx context.Context, s *store.Store) error {
	rows, err := s.TournamentGames(ctx, t.row.ID, 1, MaxGames)
	for i := 0; i < len(rows) && err == nil; i++ {
		if t.done[rows[i].Number], err = gameIn(rows[i]); rows[i].Sealed != "" {
			t.sealed[rows[i].Number] = true
		}
	}
	return err
}

// loadUnfinished comes after load, so that a game that ends between them does not count twice.
func (t *stored) loadUnfinished(ctx context.Context, s *store.Store) error {
	rows, err := s.TournamentTurns(ctx, t.row.ID, 0, MaxGames)
	for i := 0; i < len(rows) && err == nil; i++ {
		var used llm.Usage
		if err = json.Unmarshal([]byte(rows[i].Usage), &used); used != (llm.Usage{}) {
			t.unfinished[rows[i].Player] = t.unfinished[rows[i].Player].Plus(used)
		}
	}
	return err
}

// begin sets the state of a new run. Its name is also that of its queue of jobs.
func (t *stored) begin(host string, limits Limits) {
	t.row.Runner, t.row.Host, t.row.State, t.notes = strings.ToLower(rand.Text()), host, string(Running), notes{Limits: limits}
	t.row.UpdatedAt = now()
}

// halt ends the run in the state that a cause leads to; nil means that all is
// played. It returns [store.ErrNotRunner] if the run has ended otherwise.
func (t *stored) halt(s *store.Store, cause error) error {
	row, left := t.row, notes{Limits: t.notes.Limits}
	row.Runner, row.Host, row.Visitor, row.State = "", "", "", string(Paused)
	switch {
	case cause == nil:
		row.State = string(Finished)
	case errors.Is(cause, errCancelled):
		row.State = string(Cancelled)
	case errors.Is(cause, context.Canceled):
		left.Stop = stopInterrupted
	default:
		f := failureOf(cause)
		left.Stop, left.Detail = f.Stop, &f.Detail
	}
	row.Notes, row.UpdatedAt = encode(left), now()
	return s.SetTournament(t.row, row)
}

// hand gives the run another host, or none. A hindrance is why no host can be found.
func (t *stored) hand(s *store.Store, host string, hindrance error) error {
	row, left := t.row, notes{Limits: t.notes.Limits, Prices: t.notes.Prices}
	if hindrance != nil {
		left.Stop, left.Detail = stopNoWorker, new(lang.Of(hindrance))
	}
	row.Host, row.Notes = host, encode(left)
	err := s.HandTournament(t.row, row)
	if err == nil {
		t.row, t.notes = row, left
	}
	return err
}

// usage yields all that has been used, and by whom.
func (t *stored) usage() iter.Seq2[llm.Usage, string] {
	return func(yield func(llm.Usage, string) bool) {
		for _, g := range t.done {
			for _, s := range g.Seats {
				if s.Usage != nil && !yield(*s.Usage, s.Player) {
					return
				}
			}
		}
		for name, usage := range t.unfinished {
			if !yield(usage, name) {
				return
			}
		}
	}
}

// public lists the games that anybody may know of, in order.
func (t *stored) public() []Game {
	games := []Game{}
	for _, number := range slices.Sorted(maps.Keys(t.done)) {
		if !t.sealed[number] {
			games = append(games, t.done[number])
		}
	}
	return games
}
