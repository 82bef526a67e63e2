package memory_test

import (
	"encoding/json"
	"fmt"
	"strings"
	"testing"
	"time"

	"github.com/fairtable/fairtable/internal/butler/constraint"
	"github.com/fairtable/fairtable/internal/butler/group"
	"github.com/fairtable/fairtable/internal/butler/memory"
	"github.com/fairtable/fairtable/internal/butler/place"
)

// need reads "kind value strength", where a strength ending in ? was not stated.
func need(t *testing.T, text string) []constraint.Constraint {
	words := append(strings.Fields(text), "")
	c, err := constraint.New(constraint.Kind(words[0]), words[1])
	if err != nil {
		t.Fatal(err)
	}
	strength, assumed := strings.CutSuffix(words[2], "?")
	c.Strength, c.Stated = constraint.Strength(strength), !assumed
	return []constraint.Constraint{c}
}

func TestARememberedMustGivesWayOnlyWhenItsOwnerSaysSo(t *testing.T) {
	for _, c := range []struct {
		kept, said string
		holds      bool
	}{
		{"allergy peanut must", "allergy egg must", true},
		{"allergy peanut must", "allergy peanut wish?", true},
		{"allergy peanut must", "retract allergy:peanut", false},
		{"spice_max 0 must", "spice_max 2 wish?", true},
		{"spice_max 0 must", "spice_max 2 wish", false},
		{"spice_max 0 must", "spice_max 2 must?", false},
		{"spice_max 0 wish", "spice_max 2 wish?", false},
	} {
		m := memory.New()
		m.Needs = need(t, c.kept)
		recalled := len(m.Recall(need(t, c.said))) == 1
		_, err := m.Learn(need(t, c.said))
		if kept := len(m.Needs) > 0 && m.Needs[0] == need(t, c.kept)[0]; err != nil || recalled != c.holds || kept != c.holds {
			t.Errorf("%s, then %s: recalled %v, kept %v, %v", c.kept, c.said, recalled, kept, err)
		}
	}
}

func remembering(t *testing.T, meals ...memory.Meal) *memory.Memory {
	m := memory.New()
	for i, meal := range meals {
		meal.At = time.Unix(int64(i), 0)
		if err := m.Record(meal); err != nil {
			t.Fatal(err)
		}
	}
	return m
}

func TestAGroupRemembersOnlyItsOwnMeals(t *testing.T) {
	set := &place.Set{Places: []place.Place{{ID: "1", Name: "Chilli"}, {ID: "2", Name: "Steam"}}}
	ann := remembering(t,
		memory.Meal{ID: "ours", Place: "CHILLI", People: 3, Rating: 1, GaveWay: 10, Cuisines: []string{"sichuan"}},
		memory.Meal{ID: "with her family", Place: "Steam", People: 4, Rating: 5, GaveWay: 40})
	bob := remembering(t, memory.Meal{ID: "ours", Place: "Chilli", People: 3, Rating: 3})
	members := make([]group.Member, 3)
	memory.Inform(members, []*memory.Memory{ann, bob, nil}, set)
	for i, want := range []string{"1.4 {map[sichuan:-0.5] map[1:-1 2:1]}", "1 {map[] map[1:0]}", "0 {map[] map[1:-0.25]}"} {
		if got := fmt.Sprint(members[i].Weight, members[i].Tastes); got != want {
			t.Errorf("member %d: got %s, want %s", i, got, want)
		}
	}
}

func TestTheOldestMealIsForgotten(t *testing.T) {
	meals := make([]memory.Meal, memory.MaxMeals+1)
	for i := range meals {
		meals[i] = memory.Meal{ID: fmt.Sprint(i), Place: "x"}
	}
	if m := remembering(t, meals...); m.Find("0") != nil || m.Find("1") == nil || m.Find("X").ID != fmt.Sprint(memory.MaxMeals) {
		t.Errorf("%d meals, from %v", len(m.Meals), m.Meals[0])
	}
}

func FuzzParseNotebook(f *testing.F) {
	f.Add(`{"format":"memory/1","needs":[{"kind":"allergy","value":"egg"}],"meals":[{"id":"a","at":"2026-10-17T18:30:00+08:00","place":"x","rating":5}]}`)
	f.Add(`{"format":"notebook/1","name":"A","own":{"format":"memory/1"},"friends":{"B":{"format":"memory/1","paused":true}}}`)
	f.Fuzz(func(t *testing.T, text string) {
		n, err := memory.ParseNotebook([]byte(text))
		if err != nil {
			return
		}
		first, _ := json.Marshal(n)
		again, err := memory.ParseNotebook(first)
		if second, _ := json.Marshal(again); err != nil || string(first) != string(second) {
			t.Errorf("%s became %s, %v", first, second, err)
		}
	})
}

func TestAModelCannotLoosenARememberedNeed(t *testing.T) {
	m, read := memory.New(), need(t, "spice_max 3 must")
	m.Needs, read[0].ByModel = need(t, "spice_max 0 must"), true
	if len(m.Recall(read)) != 1 {
		t.Error("the remembered need is gone")
	}
}

func TestANeedWrittenInByHandIsAMust(t *testing.T) {
	n, err := memory.ParseNotebook([]byte(`{"format":"memory/1","needs":[{"kind":"diet","value":"halal"},{"kind":"allergy","value":"egg","strength":"wish"}]}`))
	if err != nil || !n.Own.Needs[0].IsMust() || !n.Own.Needs[1].IsMust() {
		t.Errorf("%+v, %v", n.Own, err)
	}
}

func TestAPlaceRatedUnderBothItsNamesHasOneLiking(t *testing.T) {
	m := remembering(t, memory.Meal{ID: "a", Place: "Chilli", Rating: 1}, memory.Meal{ID: "b", Place: "辣馆", Rating: 5})
	set := &place.Set{Places: []place.Place{{ID: "1", Name: "辣馆", NameEN: "Chilli"}}}
	for range 50 { // the order of a map must not decide
		if got := m.Tastes(set).Places["1"]; got != 1 {
			t.Fatal(got)
		}
	}
}
