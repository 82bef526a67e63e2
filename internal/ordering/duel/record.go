package duel

import (
	"encoding/json"
	"time"

	"github.com/fairtable/fairtable/internal/ordering/agents"
	"github.com/fairtable/fairtable/internal/ordering/score"
	"github.com/fairtable/fairtable/internal/ordering/source"
	"github.com/fairtable/fairtable/lang"
	"github.com/fairtable/fairtable/order"
)

// RecordFormat is the version of the record's format.
const RecordFormat = "duel/1"

// State is how a duel, or an agent's part in it, ended.
type State string

// The states.
const (
	Completed State = "COMPLETED"
	TimedOut  State = "TIMEOUT" // of an agent only
	Cancelled State = "CANCELLED"
)

// A Record is a duel's result. Among algorithms, the same inputs give the same JSON.
type Record struct {
	Format       string `json:"format"`
	ExperimentID string `json:"experiment_id"`
	Rules        string `json:"rules"`
	State        State  `json:"state"`
	source.Source
	Task *order.Task `json:"task"`
	Seed uint64      `json:"seed"`
	score.Baseline
	Winner  *string `json:"winner"` // an agent's name; nil for a tie
	Entries []Entry `json:"entries"`
	// LogsHash covers what the entries say that no judge could work out again.
	// Early records have none.
	LogsHash string `json:"logs_sha256,omitempty"`
	Config   Config `json:"config"`
}

// An Entry is one agent's answer and its rating.
type Entry struct {
	Agent    string    `json:"agent"`
	Kind     string    `json:"kind"`
	Label    lang.Text `json:"label"`
	State    State     `json:"state"`
	Fallback bool      `json:"fallback"` // the plan is the greedy fallback's
	// Eligible and Score repeat the card's, so that they are there without one.
	Eligible bool         `json:"eligible"`
	Score    score.Points `json:"score"`
	Plan     *order.Plan  `json:"plan"` // nil if cancelled, like Card
	*score.Card
	agents.Log
	Elapsed time.Duration `json:"-"`
}

func (e *Entry) rate(card *score.Card) { e.Card, e.Eligible, e.Score = card, card.Eligible, card.Score }

// ReadRecord decodes a record that Fairtable itself stored. It takes the figures
// on trust; for a record from elsewhere, see [Duel.Verify].
func ReadRecord(data []byte) (*Record, error) {
	var r Record
	if err := json.Unmarshal(data, &r); err != nil {
		return nil, err
	}
	if r.Format != RecordFormat {
		return nil, errFormat(r.Format, RecordFormat)
	}
	for _, e := range r.Entries {
		if e.Card != nil {
			e.Card.Eligible, e.Card.Score = e.Eligible, e.Score // in JSON, the entry's hide the card's
		}
	}
	return &r, nil
}

func (d Duel) completed(entries []Entry, baseline *order.Plan) *Record {
	r := d.record(Completed, entries, baseline)
	cards := make([]*score.Card, len(entries))
	for i, e := range entries {
		cards[i] = e.Card
	}
	if i := score.Winner(cards); i >= 0 {
		r.Winner = &entries[i].Agent
	}
	return r
}

// cancelled keeps no proposal, not even a finished one: who had finished is a
// matter of timing.
func (d Duel) cancelled(entries []Entry) *Record {
	for i, e := range entries {
		entries[i] = Entry{Agent: e.Agent, Kind: e.Kind, Label: e.Label, State: Cancelled, Log: agents.NewDesk(d.Menu, d.Task, d.Seed).Log, Elapsed: e.Elapsed}
	}
	return d.record(Cancelled, entries, order.NoPlan(order.Unknown))
}

func (d Duel) record(state State, entries []Entry, baseline *order.Plan) *Record {
	r := &Record{
		Format: RecordFormat, Rules: score.Rules, State: state, Source: source.Of(d.Menu, d.Task),
		Task: d.Task, Seed: d.Seed, Baseline: score.BaselineOf(baseline), Entries: entries,
	}
	r.Config = Config{Format: ConfigFormat, Rules: r.Rules, Menu: d.MenuPath, MenuHash: r.Menu.Hash, Task: d.Task, Seed: d.Seed, Simulate: d.Simulate}
	identity := []any{r.Rules, r.Menu.Hash, d.Task, d.Seed}
	var logs []any
	for _, e := range entries {
		logs = append(logs, e.Kind, e.Label, e.Log)
		r.Config.Agents, identity = append(r.Config.Agents, e.Agent), append(identity, e.Agent, e.State, e.Plan)
	}
	r.ExperimentID = "exp_" + source.Hash(identity)[:20]
	r.Config.ExperimentID, r.LogsHash = r.ExperimentID, source.Hash(logs)
	return r
}
