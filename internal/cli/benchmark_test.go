package cli_test

import (
	"encoding/json"
	"net/http"
	"os"
	"path/filepath"
	"strings"
	"sync/atomic"
	"testing"

	"github.com/fairtable/fairtable/internal/cli"
	"github.com/fairtable/fairtable/internal/llm/llmtest"
	"github.com/fairtable/fairtable/internal/ordering/benchmark"
)

// orderWith runs a command line whose models are at a scripted endpoint.
func orderWith(t *testing.T, endpoint *llmtest.Server, want int, line string) (stdout, stderr string) {
	t.Helper()
	var out, errs strings.Builder
	if code := cli.Run(t.Context(), strings.Fields(line), cli.Env{Stdout: &out, Stderr: &errs, Getenv: endpoint.Getenv}); code != want {
		t.Fatalf("%s: exit code %d, want %d\n%s%s", line, code, want, &out, &errs)
	}
	return out.String(), errs.String()
}

// naysayer looks at the foods, repeats the key that it was sent, and gives up.
func naysayer(r llmtest.Request) llmtest.Answer {
	return []llmtest.Answer{llmtest.Use("list-foods", "{}"), llmtest.Say("<b>" + r.Key), llmtest.Say("impossible")}[len(r.Messages)/2]
}

// bunMenu leaves the solver nothing to do, in a test that is about the model.
const bunMenu = `{"format": "menu/1", "origin": "mock", "foods": [{"code": "bun", "tags": ["main"], "nutrition": {"kcal": 500, "protein": 25}}],
	"offers": [{"code": "bun", "price": 1000, "rounds": [{"pick": 1, "choices": [{"food": "bun"}]}]}]}`

func TestAModelsDuelVerifiesWithoutTheModel(t *testing.T) {
	t.Chdir(t.TempDir())
	endpoint := llmtest.Start(t, naysayer)
	if err := os.WriteFile("bun.json", []byte(bunMenu), 0o600); err != nil {
		t.Fatal(err)
	}
	report, _ := orderWith(t, endpoint, 0, "duel --menu bun.json -n 1 --agents llm:scripted,alpha --price 1000/2000 --out duel.json --html duel.html")
	for _, want := range []string{"α greedy wins", "llm:scripted: a language model", "Replies: 3, of which 1 illegal", "300 + 30", "Cost: 0.3600"} {
		if !strings.Contains(report, want) {
			t.Errorf("no %q in:\n%s", want, report)
		}
	}
	record, _ := os.ReadFile("duel.json")
	page, _ := os.ReadFile("duel.html")
	if strings.Contains(string(record), llmtest.Key) || strings.Contains(string(page), "<b>") {
		t.Errorf("the model's words got through:\n%s", record)
	}
	orderWith(t, endpoint, 0, "verify duel.json")
	if err := os.WriteFile("cheap.json", []byte(strings.Replace(string(record), `"input_tokens": 300`, `"input_tokens": 3`, 1)), 0o600); err != nil {
		t.Fatal(err)
	}
	if orderWith(t, endpoint, 2, "verify cheap.json"); len(endpoint.Requests()) != 3 {
		t.Errorf("verify called the model")
	}
	orderWith(t, endpoint, 0, "duel --rerun duel.json")
	if _, errs := orderWith(t, llmtest.Start(t, llmtest.InOrder(llmtest.Fail(http.StatusBadGateway))), 1, "duel --menu bun.json -n 1 --agents llm:scripted,alpha --retries 0"); !strings.Contains(errs, "HTTP 502") {
		t.Errorf("an outage gives %s", errs)
	}
}

func TestABenchmarkOutlastsAnOutageAndKeepsToItsCap(t *testing.T) {
	t.Chdir(t.TempDir())
	var mended atomic.Bool
	endpoint := llmtest.Start(t, func(r llmtest.Request) llmtest.Answer {
		if r.Number >= 7 && !mended.Load() {
			return llmtest.Fail(http.StatusServiceUnavailable)
		}
		return naysayer(r)
	})
	step := func(code int, flags string) (result benchmark.Result, stderr string) {
		out, stderr := orderWith(t, endpoint, code, "benchmark --json --parallel 1 --retries 1 "+flags)
		if err := json.Unmarshal([]byte(out), &result); err != nil {
			t.Fatal(err)
		}
		return result, stderr
	}
	r, errs := step(1, "--agents llm:scripted --tiers easy --tasks 4")
	runs, _ := filepath.Glob("benchmark-*.jsonl")
	if r.Unmade != 2 || r.Standings[0].Attempts != 2 || len(runs) != 1 || !strings.Contains(errs, "--run "+runs[0]) {
		t.Fatalf("%+v in %v\n%s", r, runs, errs)
	}
	mended.Store(true)
	if r, errs = step(1, "--max-tokens 990 --run "+runs[0]); r.Unmade != 1 || !strings.Contains(errs, "spending cap") {
		t.Errorf("%+v\n%s", r, errs)
	}
	r, _ = step(0, "--run "+runs[0])
	if s := r.Standings[0]; s.Kind != "model" || s.Valid.Value != 0.25 || s.ToolCalls != 4 || s.Illegal != 4 || s.Usage.Tokens() != 12*110 || s.Usage.Cost != nil {
		t.Errorf("%+v", s)
	}
	if stored, _ := os.ReadFile(runs[0]); strings.Contains(string(stored), llmtest.Key) {
		t.Error("the key was stored")
	}
	if _, errs = orderWith(t, endpoint, 1, "benchmark --tries 9 --run "+runs[0]); !strings.Contains(errs, "another model, prompt or limits") {
		t.Error(errs)
	}
}
