package advisor_test

import (
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/fairtable/fairtable/internal/butler/advisor"
	"github.com/fairtable/fairtable/internal/butler/reading"
	"github.com/fairtable/fairtable/internal/llm/llmtest"
	"github.com/fairtable/fairtable/lang"
)

const (
	message = "No pork, under 80, only Cantonese. Nothing that has seen a fryer basket"
	byRules = "avoid_ingredient:pork budget_max:80 cuisine_only:cantonese"
	fried   = `{"constraints":[{"kind":"avoid_style","value":"Fried","strength":"must","quote":"a fryer basket"}]}`
)

func scripted(t *testing.T, answers ...llmtest.Answer) (*advisor.Advisor, *llmtest.Server) {
	server := llmtest.Start(t, llmtest.InOrder(answers...))
	return advisor.New("scripted", server.Client(t)), server
}

// read returns the keys of a reading, with a star on the model's, and its notes.
func read(t *testing.T, a *advisor.Advisor, text string) (keys, notes string) {
	t.Helper()
	r, err := a.Read(t.Context(), text, reading.Context{})
	if err != nil {
		t.Fatal(err)
	}
	for _, c := range r.Constraints {
		if keys += " " + c.Key(); c.ByModel {
			keys += "*"
		}
	}
	return strings.TrimSpace(keys), lang.List(r.Notes...).EN
}

func TestNoModelIsTheRules(t *testing.T) {
	var none *advisor.Advisor
	if keys, notes := read(t, none, message); keys != byRules || notes != "" || none.Advise(t.Context(), brief).Opinions != nil {
		t.Errorf("got %q, %q", keys, notes)
	}
}

func TestTheModelReadsOnlyWhatTheRulesCouldNot(t *testing.T) {
	a, server := scripted(t, llmtest.Say("no idea"), llmtest.Say("<think>hm</think>```json\n"+fried+"\n```"))
	if read(t, a, "no pork"); len(server.Requests()) > 0 {
		t.Error("it was asked about a message that the rules had read")
	}
	if keys, notes := read(t, a, message); keys != byRules+" avoid_style:fried*" || !strings.Contains(notes, "scripted read 1") {
		t.Errorf("got %q, %q", keys, notes)
	}
	for _, r := range server.Requests() {
		if len(r.Tools) > 0 || strings.Contains(r.System, "fryer") || !strings.Contains(r.Last(), `"message":"No pork`) {
			t.Errorf("the text is not kept as data: %s", r.Body)
		}
	}
}

func TestTheModelCannotOverruleARule(t *testing.T) {
	for _, attempt := range []string{
		`"kind":"budget_max","value":500,"strength":"must"`,
		`"kind":"budget_max","value":500,"who":"group"`,
		`"kind":"retract","value":"avoid_ingredient:pork"`,
		`"kind":"cuisine_only","value":"steak","strength":"must"`,
		`"kind":"cuisine_avoid","value":"cantonese"`,
	} {
		a, _ := scripted(t, llmtest.Say(`{"constraints":[{`+attempt+`,"quote":"fryer"}]}`))
		if keys, notes := read(t, a, message); keys != byRules || !strings.Contains(notes, "Left out") {
			t.Errorf("%s: got %q, %q", attempt, keys, notes)
		}
	}
	a, _ := scripted(t, llmtest.Say(`{"constraints":[{"kind":"avoid_ingredient","value":"pork","strength":"wish"},{"kind":"allergy","value":"egg","strength":"wish"}]}`))
	r, _ := a.Read(t.Context(), message, reading.Context{})
	if len(r.Constraints) != 4 || !r.Constraints[0].IsMust() || !r.Constraints[3].IsMust() {
		t.Errorf("a must was weakened: %v", r.Constraints)
	}
}

func TestWhenTheModelFailsTheRulesCarryOnAndSaySo(t *testing.T) {
	for want, answer := range map[string]llmtest.Answer{
		"HTTP 401":       {Status: 401, Content: "bad key " + llmtest.Key},
		"no JSON":        llmtest.Say(""),
		"cut off":        {Content: fried, Cut: true},
		"called a tool":  llmtest.Use("exec", "{}"),
		"is missing":     llmtest.Say(`{"answer":"fine"}`),
		"is unknown":     llmtest.Say(strings.Replace(fried, "avoid_style", "winner", 1)),
		"unread clause":  llmtest.Say(strings.Replace(fried, "a fryer basket", "words nobody said", 1)),
		"no such person": llmtest.Say(strings.Replace(fried, `"kind"`, `"who":"Bob","kind"`, 1)),
		"no answer with": {Hang: true},
	} {
		a, _ := scripted(t, answer)
		if answer.Hang {
			a.Timeout = 50 * time.Millisecond
		}
		keys, notes := read(t, a, message)
		if keys != byRules || !strings.Contains(notes, "rules alone") || !strings.Contains(notes, want) || strings.Contains(notes, llmtest.Key) {
			t.Errorf("%s: got %q, %q", want, keys, notes)
		}
	}
}

var brief = advisor.Brief{Lang: lang.EN, Wishes: []string{"quiet"}, Options: []advisor.Option{{Name: "Pier 39", Facts: []string{"¥68 a head"}}}}

func opinion(name, fit, explanation string) llmtest.Answer {
	return llmtest.Say(`{"opinions":[{"name":"` + name + `","fit":"` + fit + `","explanation":"` + explanation + `"}]}`)
}

func TestOpinionsAreLabelled(t *testing.T) {
	a, _ := scripted(t, opinion("Pier 39", "Good", `Pier 39 is calm,\nat ¥68.`))
	advice := a.Advise(t.Context(), brief)
	if !slices.Equal(advice.Opinions, []advisor.Opinion{{Name: "Pier 39", Fit: "good", Explanation: "Pier 39 is calm, at ¥68."}}) ||
		!strings.Contains(advice.Note.EN, "scripted") || !strings.Contains(advice.Opinions[0].Text().ZH, "模型意见") {
		t.Errorf("got %+v", advice)
	}
}

func TestUnfoundedOpinionsAreRefused(t *testing.T) {
	for _, answer := range []llmtest.Answer{
		llmtest.Say(`{"opinions":[]}`),
		opinion("Another place", "good", "Calm."),
		opinion("Pier 39", "pass", "Calm."),
		opinion("Pier 39", "good", "Only ¥45."),
		opinion("Pier 39", "good", "Fine for a peanut allergy."),
		opinion("Pier 39", "good", "Book at https://example.invalid"),
		opinion("Pier 39", "good", `\u001b[JCalm.`),
		opinion("Pier 39", "good", strings.Repeat("Calm. ", 100)),
	} {
		a, _ := scripted(t, answer)
		if advice := a.Advise(t.Context(), brief); advice.Opinions != nil || !strings.Contains(advice.Note.EN, "rules alone") {
			t.Errorf("%s: got %+v", answer.Content, advice)
		}
	}
}

func TestAShortNameHidesNoAssurance(t *testing.T) {
	a, _ := scripted(t, opinion("A", "good", "Allergies are no trouble."))
	if advice := a.Advise(t.Context(), advisor.Brief{Options: []advisor.Option{{Name: "A"}}}); advice.Opinions != nil {
		t.Errorf("got %+v", advice)
	}
}

func TestARefusalPutsNobodysWordsAmongTheInstructions(t *testing.T) {
	a, server := scripted(t, llmtest.Say(strings.Replace(fried, "avoid_style", "fryer basket", 1)), llmtest.Say(fried))
	read(t, a, message)
	if r := server.Requests(); len(r) != 2 || r[1].System != r[0].System || !strings.Contains(r[1].Last(), "is unknown") {
		t.Errorf("got %+v", r)
	}
}
