package counter

import (
	"encoding/base64"
	"strings"
	"testing"

	"github.com/fairtable/fairtable/internal/fault"
)

func TestADraftsWishesMakeTheSameTask(t *testing.T) {
	c := open(t, Config{})
	gbk := base64.StdEncoding.EncodeToString([]byte("name,avoid,budget\nAnn,\xc5\xa3\xc8\xe2,35.5\n"))
	for body, want := range map[string]string{
		`{"sentence":"三个人，一共90，小王不吃牛肉，两个巨无霸，最多一杯饮料，我喜欢薯条，外带"}`:                             `"name":"小王"`,
		`{"team":"name,avoid\nB,pork\n,fish","sentence":"I have the card"}`:                `"has_card":true`,
		`{"team":"data:text/csv;base64,` + gbk + `"}`:                                      `"avoid":["beef"]`,
		`{"team":"name,budget\nAnn,12.5\nBob,"}`:                                           `"pays_max":1250`,
		`{"sentence":"to go","wishes":{"diners":[{"budget_yuan":10},{"budget_yuan":25}]}}`: `"budget":3500`,
		`{"sentence":"20 each","wishes":{"people":4,"no_spare":true}}`:                     `"budget":8000`,
	} {
		first := must(c.Task(t.Context(), request[TaskRequest]("%s", body)))
		again := must(c.Task(t.Context(), request[TaskRequest](`{"wishes":%s}`, encode(first.Wishes))))
		if got := encode(first.Task); got != encode(again.Task) || !strings.Contains(got, want) || len(first.Understood) == 0 {
			t.Errorf("%s gives\n%s, and its wishes\n%s", body, got, encode(again.Task))
		}
	}
}

func TestAnOrderAndADuelEchoTheirSentence(t *testing.T) {
	c := open(t, Config{})
	const body = `{"sentence":"for two, no onions, nut allergy, seed 9"}`
	o := must(c.Order(t.Context(), request[OrderRequest](body)))
	f := must(c.setUp(t.Context(), request[DuelRequest](body), call{}))
	for _, want := range []string{"diners: 2", "no onions", "allergens are not in the data"} {
		if !strings.Contains(encode(o.Notes), want) || !strings.Contains(encode(f.notes), want) {
			t.Errorf("no %q in %v or %v", want, o.Notes, f.notes)
		}
	}
	if len(o.Plates) != 2 || len(f.Task.Diners) != 2 || f.Seed != 9 {
		t.Errorf("%d plates; a duel for %d with seed %d", len(o.Plates), len(f.Task.Diners), f.Seed)
	}
}

func TestASentenceWithNoWishesDrawsADuelsTask(t *testing.T) {
	c := open(t, Config{})
	for worded, plain := range map[string]string{`{"sentence":"来一场麦门竞技"}`: `{}`, `{"sentence":"run a duel","seed":7}`: `{"seed":7}`} {
		got, want := must(c.setUp(t.Context(), request[DuelRequest]("%s", worded), call{})), must(c.setUp(t.Context(), request[DuelRequest]("%s", plain), call{}))
		if encode(got.Task) != encode(want.Task) || got.Seed != want.Seed {
			t.Errorf("%s gives %s, and %s gives %s", worded, encode(got.Task), plain, encode(want.Task))
		}
	}
}

func TestATaskFromALaterVersionIsRefusedByItsFormat(t *testing.T) {
	_, err := open(t, Config{}).Order(t.Context(), request[OrderRequest](`{"task":{"format":"task/2","tables":2,"diners":[{"name":"A"}]}}`))
	wantFault(t, err, fault.Invalid, `format: is "task/2"`)
}

func TestBadWordsNameTheirFault(t *testing.T) {
	c := open(t, Config{})
	for body, want := range map[string]string{
		`{"sentence":"two","task":{}}`:                "not both",
		`{"team":"data:;base64,?"}`:                   "team: the file's base64",
		`{"team":"UEsDBA=="}`:                         "team: not an .xlsx",
		`{"team":"name\nA","wishes":{"diners":[{}]}}`: "not both",
	} {
		_, err := c.Order(t.Context(), request[OrderRequest]("%s", body))
		wantFault(t, err, fault.Invalid, want)
	}
}
