package duel

import (
	"cmp"
	"context"
	"encoding/json"
	"fmt"
	"maps"
	"slices"
	"strings"

	"github.com/fairtable/fairtable/internal/ordering/score"
	"github.com/fairtable/fairtable/internal/textfile"
	"github.com/fairtable/fairtable/lang"
)

// Verify runs the duel again, as set up from a stored record's config, and
// returns the path of the first field where the record differs; "" if none does.
// Wording is not compared, since it may improve.
func (d Duel) Verify(ctx context.Context, stored []byte) (difference string, err error) {
	text, err := textfile.Decode(stored)
	if err != nil {
		return "", err
	}
	var head struct {
		Rules   string
		State   State
		Entries []struct {
			Agent string
			State State
		}
	}
	if err := json.Unmarshal(text, &head); err != nil {
		return "", err
	}
	if head.Rules != score.Rules {
		return "", lang.Errorf("it was judged under %.40q, and this version of Fairtable has %q", "它是按 %.40q 评分的，而此版本的 Fairtable 使用 %q", head.Rules, score.Rules)
	}
	if head.State == Cancelled {
		return "", lang.Errorf("the duel was cancelled, so there is nothing to check", "这一局已取消，没有可核对的内容")
	}
	d.stalled = map[string]bool{}
	for _, e := range head.Entries {
		d.stalled[e.Agent] = e.State == TimedOut
	}
	record, err := d.Run(ctx)
	if err = cmp.Or(err, ctx.Err()); err != nil {
		return "", err
	}
	fresh, err := json.Marshal(record)
	var got, want any
	if err = cmp.Or(err, json.Unmarshal(text, &got), json.Unmarshal(fresh, &want)); err != nil {
		return "", err
	}
	return firstDifference(got, want), nil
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
