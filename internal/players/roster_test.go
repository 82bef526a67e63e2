package players

import (
	"os"
	"strings"
	"testing"

	"github.com/fairtable/fairtable/internal/games/gomoku"
	"github.com/fairtable/fairtable/internal/games/holdem"
	"github.com/fairtable/fairtable/internal/llm/llmtest"
	"github.com/fairtable/fairtable/internal/strictjson"
)

func parseEntries(text string) (Config, error) {
	var entries map[string]Entry
	if err := strictjson.Decode([]byte("{"+text+"}"), &entries); err != nil {
		return Config{}, err
	}
	return NewConfig(entries, "")
}

func mustParse(t *testing.T, entries string) Config {
	t.Helper()
	c, err := parseEntries(entries)
	if err != nil {
		t.Fatal(err)
	}
	return c
}

func TestNamesHaveOneSpelling(t *testing.T) {
	server := llmtest.Start(t, nil)
	r := &Roster{Getenv: server.Getenv, Config: mustParse(t, `"llm:Fast":{},"小模型":{"model":"m"}`)}
	for written, want := range map[string]string{
		" BOT：Strong": "bot:strong", "LLM: qwen3:8B": "llm:qwen3:8B", "llm:org/model": "llm:org/model", "llm:/models/a b.gguf": "llm:/models/a b.gguf",
		"fast": "llm:Fast", "llm:fast": "llm:Fast", "小模型": "llm:小模型", "anthropic:m": "anthropic:m",
	} {
		if e, err := r.Find(gomoku.Game, written); e.Name != want {
			t.Errorf("%q is %q, %v", written, e.Name, err)
		}
	}
	for written, want := range map[string]string{
		"llm:": "names no model", "bot:stronk": `"bot:strong"`, "llm:a\nb": "not a model's name", "": "unknown player",
		"engine:" + os.Args[0]: "no such engine", // as it was not admitted
	} {
		if _, err := r.Find(gomoku.Game, written); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%q: %v", written, err)
		}
	}
}

func TestOnlyAnAdmittedPathIsAnEngine(t *testing.T) {
	var r Roster
	r.Admit("bot:strong", " Engine: "+os.Args[0])
	if _, err := r.Find(gomoku.Game, "engine:"+os.Args[0]); err != nil {
		t.Error(err)
	}
	if _, err := r.Find(gomoku.Game, "engine:go"); err == nil || !strings.Contains(err.Error(), "no such engine") {
		t.Errorf("another program: %v", err)
	}
}

func TestAConfiguredModelUsesItsOwnSettings(t *testing.T) {
	usual, own := llmtest.Start(t, nil), llmtest.Start(t, llmtest.InOrder(llmtest.Say("?")))
	r := &Roster{
		Config: mustParse(t, `"shy":{"model":"m-1","url":"`+own.URL+`","key_env":"OWN_KEY","prompt":"Never bluff.","lang":"ZH","tries":1,
			"extra_body":{"temperature":0},"price":{"input":1,"output":2}}`),
		Getenv: func(name string) string { return map[string]string{"OWN_KEY": "own-key"}[name] + usual.Getenv(name) },
	}
	m, table := seatFirst(t, r, holdem.Game, "shy", nil)
	u, sent := runAndVerify(t, m, table).Usage[0], own.Requests()[0]
	if sent.Model != "m-1" || sent.Key != "own-key" || !strings.HasSuffix(sent.System, "Never bluff.") || !strings.Contains(sent.Last(), "合法动作") ||
		!strings.Contains(sent.Body, `"temperature":0`) || u.Calls != 1 || *u.Cost != 0.00012 {
		t.Errorf("sent %+v, used %+v", sent, u)
	}
}

func TestTheFingerprintFollowsWhatChangesPlay(t *testing.T) {
	of := func(settings string) string {
		e, err := (&Roster{Config: mustParse(t, `"m":{"url":"http://127.0.0.1:1",`+settings+`}`)}).Find(gomoku.Game, "m")
		if err != nil {
			t.Fatal(err)
		}
		return e.Fingerprint
	}
	base := of(`"extra_body":{"a":1,"b":2}`)
	if base != of(`"extra_body":{"b":2, "a":1},"timeout":"9s"`) || base == of(`"extra_body":{"a":1,"b":3}`) || base == of(`"extra_body":{"a":1,"b":2},"prompt":"x"`) {
		t.Error("the fingerprint should follow the body and the prompt alone")
	}
}

func TestBadEntries(t *testing.T) {
	for entries, want := range map[string]string{
		`"a":{"modl":"m"}`:                      `did you mean "model"`,
		`"a":{},"llm:A":{}`:                     "given twice",
		`"a,b":{}`:                              "a name is",
		`"bot:strong":{}`:                       "another kind",
		`"a":{"command":"x","model":"m"}`:       "an engine takes only",
		`"a":{"move_time":"1s"}`:                "needs a command",
		`"a":{"tries":0}`:                       "players.a: tries",
		`"a":{"timeout":"30"}`:                  "90s",
		`"a":{"price":{"input":1}}`:             "output: is missing",
		`"a":{"api_key":"` + llmtest.Key + `"}`: "key_env",
		`"a":{"key_env":"` + llmtest.Key + `"}`: "not be the key itself",
	} {
		if _, err := parseEntries(entries); err == nil || !strings.Contains(err.Error(), want) || strings.Contains(err.Error(), llmtest.Key) {
			t.Errorf("%s: %v", entries, err)
		}
	}
}

func FuzzNewConfig(f *testing.F) {
	f.Add(`"a":{"url":"http://127.0.0.1:1","extra_body":{"n":1},"tries":2},"engine:b":{"command":"x","move_time":"1s"}`)
	f.Fuzz(func(t *testing.T, text string) {
		c, _ := parseEntries(text)
		for name, e := range c.Players {
			if got := (&Roster{Config: c}).KindOf(string(e.kind()) + ":" + name); got != e.kind() || e.check() != nil {
				t.Errorf("%q was accepted as %+v", name, e)
			}
		}
	})
}
