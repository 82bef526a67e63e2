package outsidetest

import (
	"encoding/json"
	"testing"

	"github.com/fairtable/fairtable/internal/butler/advisor"
	"github.com/fairtable/fairtable/internal/llm/llmtest"
)

// Model is a scripted advisor that finds every option a fair fit, and "Worth the walk". It reads no words.
func Model(t testing.TB) *advisor.Advisor {
	return advisor.New("scripted", llmtest.Start(t, Opinions).Client(t))
}

// Opinions is the script of [Model].
func Opinions(r llmtest.Request) llmtest.Answer {
	var brief advisor.Brief
	_ = json.Unmarshal([]byte(r.Last()), &brief) // anything else gets no opinions, and is refused
	var advice advisor.Advice
	for _, option := range brief.Options {
		advice.Opinions = append(advice.Opinions, advisor.Opinion{Name: option.Name, Fit: "fair", Explanation: "Worth the walk"})
	}
	text, _ := json.Marshal(advice)
	return llmtest.Say(string(text))
}
