package tournament

import (
	"cmp"
	"context"
	"slices"
	"sync"
	"time"

	"github.com/fairtable/fairtable/game"
	"github.com/fairtable/fairtable/internal/access"
	"github.com/fairtable/fairtable/internal/arena/rating"
	"github.com/fairtable/fairtable/internal/llm"
	"github.com/fairtable/fairtable/internal/store"
	"github.com/fairtable/fairtable/lang"
)

const reportFormat = "tournament/1"

// Info is a tournament in brief.
type Info struct {
	ID      string   `json:"id" doc:"An agent gives it as its room, to wait for its next game."`
	Game    string   `json:"game"`
	Players []string `json:"players"`
	State   State    `json:"state" enum:"running,paused,cancelled,finished"`
	Stop    string   `json:"stop,omitempty" enum:"interrupted,cap,outage,failed,no-worker" doc:"Why it is paused, or with no-worker why it stands still while running."`
	Played  int      `json:"played"`
	Planned int      `json:"planned" doc:"In all. Stopping early plays fewer."`

	CreatedAt time.Time `json:"created_at,omitzero"`
	UpdatedAt time.Time `json:"updated_at,omitzero"`
	// Repeatable is set if only bots play, so that playing it again would change nothing.
	Repeatable bool     `json:"-"`
	Agents     []string `json:"-"`
}

func infoOf(row store.Tournament) (Info, error) {
	t, err := read(row)
	if err != nil {
		return Info{}, err
	}
	return t.info(), nil
}

func (t *stored) info() Info {
	return Info{
		t.row.ID, t.plan.Game, t.plan.names(), State(t.row.State), t.notes.Stop, t.row.Played, t.plan.planned(),
		t.row.CreatedAt, t.row.UpdatedAt, len(t.plan.namesOf(access.Bot)) == len(t.plan.Entrants), t.plan.agents(),
	}
}

// A Report is what a tournament has shown so far. A game counts once every game
// of its deal has ended.
type Report struct {
	Format string `json:"format"`
	Info
	Detail     *lang.Text `json:"detail,omitempty" doc:"The error that paused it, for the operator alone."`
	WaitingFor []string   `json:"waiting_for,omitempty" doc:"Agents who have games left, and have not joined."`

	Title      lang.Text    `json:"title" doc:"The game's."`
	Options    game.Options `json:"options"`
	Seed       string       `json:"seed,omitempty" doc:"Secret until it has finished."`
	Games      int          `json:"games" doc:"For each pairing."`
	Challenger string       `json:"challenger,omitempty" doc:"Who meets all the others, in a gauntlet."`
	StopEarly  bool         `json:"stop_early"`
	Anchor     string       `json:"anchor" doc:"Who is rated 1000."`
	Unit       string       `json:"unit,omitempty" doc:"Of mean scores, such as bb/100, unless they are plain scores."`

	Standings []Standing `json:"standings" doc:"Best first."`
	Pairings  []Pairing  `json:"pairings"`
	Usage     *llm.Usage `json:"usage,omitempty" doc:"Of all models, stopped games included."`

	row       store.Tournament // what it was made from
	games     []Game
	seats     int  // at a table
	clearLead bool // the interval of the gap between the first two is above 0
}

// Outcomes counts games.
type Outcomes struct {
	Games  int `json:"games"`
	Wins   int `json:"wins"`
	Draws  int `json:"draws"`
	Losses int `json:"losses"`
}

// A Standing is one player's line.
type Standing struct {
	Rank   int         `json:"rank"`
	Player string      `json:"player"`
	Kind   access.Kind `json:"kind"`
	Rating *float64    `json:"rating" doc:"On the Elo scale; null until games link the player to the anchor."`
	Low    *float64    `json:"low" doc:"With high, the 95% interval."`
	High   *float64    `json:"high"`
	Outcomes
	rating.Figures
	Conduct
	IllegalRate float64    `json:"illegal_rate" doc:"The share of answers that were refused, from 0 to 1."`
	Usage       *llm.Usage `json:"usage,omitempty"`
}

// A Pairing is how two players did against each other, from the first one's side.
type Pairing struct {
	Player   string `json:"player"`
	Opponent string `json:"opponent"`
	Outcomes
	Share     *rating.Estimate `json:"share,omitempty" doc:"Of the points, from 0 to 1."`
	MeanScore *rating.Estimate `json:"mean_score,omitempty"`
	Duplicate bool             `json:"duplicate" doc:"Whether each deal is played from both sides."`
	Decided   string           `json:"decided,omitempty" doc:"Who was shown to be the better, if it stopped early."`
}

// maxReports bounds the reports that are kept.
const maxReports = 16

// A report that takes longer than slowReport stands for reportRest times as long as it
// took, up to maxStale, so that a running tournament's followers take only that share of a core.
const (
	slowReport = 100 * time.Millisecond
	reportRest = 20
	maxStale   = 20 * time.Second
)

// Report returns a tournament's report, as the caller may see it.
func (d *Director) Report(ctx context.Context, c access.Caller, id string) (*Report, error) {
	shared, err := d.report(ctx, id)
	if err != nil {
		return nil, err
	}
	r := *shared
	if c.Role != access.Operator {
		r.Detail = nil // it may name an endpoint or a file
	}
	for _, s := range r.Standings {
		if s.Kind != access.Registered || d.Arena == nil {
			continue
		}
		if absent, err := d.Arena.Absent(ctx, id, access.Identity{Kind: s.Kind, Name: s.Player}); err != nil {
			return nil, err
		} else if absent {
			r.WaitingFor = append(r.WaitingFor, s.Player)
		}
	}
	return &r, nil
}

// Finished lists the games whose deals are no longer secret. The caller does not change it.
func (r *Report) Finished() []Game { return r.games }

func (d *Director) report(ctx context.Context, id string) (*Report, error) {
	row, err := d.rowOf(ctx, id)
	if err != nil {
		return nil, err
	}
	kept := d.keptReport(id)
	kept.mu.Lock()
	defer kept.mu.Unlock()
	start := time.Now()
	if r := kept.last; r != nil && (r.row == row || r.State == Running && r.row.Runner == row.Runner && start.Before(kept.stands)) {
		return r, nil
	}
	t, err := read(row)
	if err == nil {
		err = cmp.Or(t.load(ctx, d.Store), t.loadUnfinished(ctx, d.Store))
	}
	if err != nil {
		return nil, err
	}
	kept.last = t.report()
	if took := time.Since(start); took > slowReport {
		kept.stands = start.Add(min(reportRest*took, maxStale))
	}
	return kept.last, nil
}

// A keptReport is the last that was made of a tournament, for the next caller.
type keptReport struct {
	mu     sync.Mutex // held while one is made, so that callers share it
	last   *Report
	stands time.Time // until then it is not made again, although more games have ended
}

func (d *Director) keptReport(id string) *keptReport {
	d.mu.Lock()
	defer d.mu.Unlock()
	if d.reports[id] == nil {
		if len(d.reports) >= maxReports {
			clear(d.reports)
		}
		d.reports[id] = &keptReport{}
	}
	return d.reports[id]
}

func (t *stored) report() *Report {
	p := t.plan
	r := &Report{
		Format: reportFormat, Info: t.info(), Detail: t.notes.Detail, Title: p.Title, Options: p.Options, Games: p.Games,
		Challenger: p.Challenger, StopEarly: p.StopEarly, Anchor: p.Anchor, Unit: p.UnitName, row: t.row, games: t.public(), seats: p.Seats,
	}
	if r.State == Finished {
		r.Seed = p.Seed
	}
	ledger := rating.Ledger{}
	for pairing := range p.Pairings {
		r.Pairings = append(r.Pairings, t.pairing(pairing, ledger))
	}
	fit, figures := ledger.Fit(p.Anchor), ledger.Figures()
	for _, e := range p.Entrants {
		s := Standing{Player: e.Name, Kind: e.who().Kind, Figures: figures[e.Name]}
		if estimate := fit.Estimate(e.Name); estimate != nil {
			s.Rating, s.Low, s.High = &estimate.Value, &estimate.Low, &estimate.High
		}
		r.Standings = append(r.Standings, s)
	}
	t.tally(r)
	slices.SortStableFunc(r.Standings, func(a, b Standing) int { return cmp.Or(fit.Compare(a.Player, b.Player), cmp.Compare(b.Wins, a.Wins)) })
	for i := range r.Standings {
		r.Standings[i].Rank = i + 1
	}
	lead := ledger.Fit(r.Standings[1].Player).Estimate(r.Standings[0].Player)
	r.clearLead = lead != nil && lead.Low > rating.Base
	return r
}
