package duel

import (
	"cmp"
	"context"
	"encoding/json"
	"fmt"
	"maps"
	"slices"
	"strings"

	"github.com/fairtable/fairtable/internal/ordering/agents"
	"github.com/fairtable/fairtable/internal/ordering/score"
	"github.com/fairtable/fairtable/internal/strictjson"
	"github.com/fairtable/fairtable/internal/textfile"
	"github.com/fairtable/fairtable/lang"
	"github.com/fairtable/fairtable/order"
	"github.com/fairtable/fairtable/order/solve"
)

// maxValues bounds a record. A duel for 200 diners has under 30,000.
const maxValues = 500_000

// testimony is what a record says that cannot be worked out from the task.
type testimony struct {
	Rules string
	State State
	score.Baseline
	Entries []struct {
		Agent, Kind string
		Label       lang.Text
		State       State
		Plan        *order.Plan
		agents.Log
	}
	LogsHash *string `json:"logs_sha256"`
}

// Verify judges a stored record's plans again, at the table that its config sets
// up, and returns the path of the first field where the record differs; "" if
// none does. No agent is run. The judge's wording is not compared, since it may improve.
func (d Duel) Verify(ctx context.Context, stored []byte) (difference string, err error) {
	text, err := textfile.Decode(stored)
	if err != nil {
		return "", err
	}
	if err := strictjson.CheckValues(text, maxValues); err != nil {
		return "", err
	}
	var got any
	if err := json.Unmarshal(text, &got); err != nil {
		return "", err
	}
	d.forgetQuotes(got)
	var said testimony
	_ = json.Unmarshal(text, &said) // a field of the wrong type is skipped here, and differs below
	if said.Rules != score.Rules {
		return "", lang.Errorf("it was judged under %.40q, and this version of Fairtable has %q", "它是按 %.40q 评分的，而此版本的 Fairtable 使用 %q", said.Rules, score.Rules)
	}
	if said.State == Cancelled {
		return "", lang.Errorf("the duel was cancelled, so there is nothing to check", "这一局已取消，没有可核对的内容")
	}
	entries, difference := said.entries()
	if difference != "" {
		return difference, nil
	}
	solved, err := solve.Cheapest(ctx, d.Menu, d.Task, solve.Options{})
	if err != nil {
		return "", err
	}
	record, err := d.judge(entries, said.yardstick(solved))
	if err != nil {
		return "", err
	}
	if said.LogsHash == nil {
		record.LogsHash = ""
	}
	fresh, err := json.Marshal(record)
	var want any
	if err = cmp.Or(err, json.Unmarshal(fresh, &want)); err != nil {
		return "", err
	}
	return firstDifference(got, want), nil
}

// entries returns the answers to be judged, or the path of one that no duel gives.
func (t testimony) entries() (entries []Entry, difference string) {
	for i, e := range t.Entries {
		switch {
		case e.Plan == nil:
			return nil, fmt.Sprintf(".entries[%d].plan", i)
		case e.State != Completed && e.State != TimedOut:
			return nil, fmt.Sprintf(".entries[%d].state", i)
		}
		entries = append(entries, Entry{Agent: e.Agent, Kind: e.Kind, Label: e.Label, State: e.State, Fallback: e.State == TimedOut, Plan: e.Plan, Log: e.Log})
	}
	if len(entries) == 0 {
		return nil, ".entries"
	}
	return entries, ""
}

// yardstick lets a record keep an unproven optimum, if today's solver bears out
// its bound: a better solver does not make the old scores false.
func (t testimony) yardstick(solved *order.Plan) *order.Plan {
	borneOut := t.LowerBound == nil || solved.Status == order.Infeasible || solved.LowerBound != nil && *t.LowerBound <= *solved.LowerBound
	var then order.Plan
	switch {
	case borneOut && t.OptimumStatus == order.Unknown:
		then = *order.NoPlan(order.Unknown)
	case borneOut && t.OptimumStatus == order.Feasible && solved.Total != nil:
		then = *solved
	default:
		return solved
	}
	then.Status, then.LowerBound = t.OptimumStatus, t.LowerBound
	return &then
}

// firstDifference compares decoded JSON, and gives a path such as ".entries[0].score".
func firstDifference(got, want any) string {
	switch want := want.(type) {
	case map[string]any:
		object, ok := got.(map[string]any)
		if _, wording := want["zh"]; ok && wording {
			return ""
		}
		for _, key := range slices.Sorted(maps.Keys(want)) {
			if path := firstDifference(object[key], want[key]); path != "" {
				return "." + key + strings.TrimSuffix(path, ".")
			}
		}
		if len(object) == len(want) {
			return ""
		}
	case []any:
		if list, _ := got.([]any); len(list) == len(want) {
			for i := range want {
				if path := firstDifference(list[i], want[i]); path != "" {
					return fmt.Sprintf("[%d]%s", i, strings.TrimSuffix(path, "."))
				}
			}
			return ""
		}
	default:
		if got == want {
			return ""
		}
	}
	return "."
}
