package cli

import (
	"encoding/json"
	"os"
	"path/filepath"
	"reflect"
	"strings"
	"testing"

	"github.com/fairtable/fairtable/internal/butler/advisor"
	"github.com/fairtable/fairtable/internal/llm/llmtest"
)

// dislikeAll finds every option a poor fit.
func dislikeAll(r llmtest.Request) llmtest.Answer {
	var brief advisor.Brief
	if err := json.Unmarshal([]byte(r.Last()), &brief); err != nil {
		return llmtest.Fail(400)
	}
	var advice advisor.Advice
	for _, o := range brief.Options {
		advice.Opinions = append(advice.Opinions, advisor.Opinion{Name: o.Name, Fit: "poor", Explanation: "Rather dull."})
	}
	text, _ := json.Marshal(advice)
	return llmtest.Say(string(text))
}

func TestAModelsOpinionIsLabelledAndChangesNothing(t *testing.T) {
	file := filepath.Join(t.TempDir(), "group.json")
	if err := os.WriteFile(file, []byte(`{"when": "2030-10-19T18:30", "members": [
		{"name": "Quentin", "says": "No more than 73.21 yuan a head. I am allergic to peanuts"}, {"name": "B", "says": "Somewhere quiet"}]}`), 0o600); err != nil {
		t.Fatal(err)
	}
	for list, command := range map[string][]string{
		"options": {"meet", "decide", file},
		"picks":   {"eat", "No more than 73.21 yuan a head. I am allergic to peanuts. Somewhere quiet", "--at", "2030-10-19T18:30"},
	} {
		run := func(script llmtest.Script, flags ...string) (*llmtest.Server, string) {
			server := llmtest.Start(t, script)
			code, stdout, stderr := runAgainst(t, server, append(append([]string{"--lang", "en"}, command...), flags...)...)
			if code != 0 {
				t.Fatalf("%s %v exits %d: %s", list, flags, code, stderr)
			}
			return server, stdout
		}
		chosen := func(script llmtest.Script, model string) any {
			var doc map[string]any
			_, stdout := run(script, "--model", model, "--json")
			if err := json.Unmarshal([]byte(stdout), &doc); err != nil || doc[list] == nil {
				t.Fatalf("no %s (%v) in %s", list, err, stdout)
			}
			return doc[list]
		}
		server, stdout := run(dislikeAll, "--model", "llm:m")
		if !strings.Contains(stdout, "A model's opinion (a poor fit): Rather dull.") {
			t.Errorf("%s: no opinion in %s", list, stdout)
		}
		for _, r := range server.Requests() {
			if sent := r.Last(); len(r.Tools) > 0 || strings.Contains(sent, "73.2") || strings.Contains(sent, "Quentin") || strings.Contains(sent, "peanut") {
				t.Errorf("%s: the model was sent %s", list, r.Body)
			}
		}
		broken := llmtest.InOrder(llmtest.Fail(401))
		if _, stdout := run(broken, "--model", "llm:m"); !strings.Contains(stdout, "could not help") {
			t.Errorf("%s: the failure is not told in %s", list, stdout)
		}
		if alone := chosen(broken, "none"); !reflect.DeepEqual(alone, chosen(dislikeAll, "llm:m")) || !reflect.DeepEqual(alone, chosen(broken, "llm:m")) {
			t.Errorf("%s: the model changed them", list)
		}
	}
}
