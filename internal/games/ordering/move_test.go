package ordering

import (
	"strings"
	"testing"

	"github.com/fairtable/fairtable/game"
	"github.com/fairtable/fairtable/lang"
)

func planOf(fields string) string { return `{"action":"plan",` + fields + `}` }

func buying(line string) string {
	return planOf(`"orders":[{"coupon":"c2","lines":[` + line + `]}],` + lunchPlates)
}

var spellingsOfLunch = []string{
	lunchMove,
	`{"action":" Submit ","plan":{"format":"plan/1",` + lunchPlan + `},"thought_process":"cheap"}`,
	planOf(lunchOrders + `,"plan":{` + lunchPlates + `}`),
	planOf(lunchPlan + `,"plan":{` + lunchPlan + `},"total":null,"claims":[]`),
	buying(`{"offer":"MEAL","picks":["zero-cola","pork-egg","fries-s"]}`),
	buying(`{"offer":"三件套","qty":1.0,"picks":[["猪柳蛋堡","Small Fries"," zero-cola"]]}`),
	lunchTyped,
	"a : Pork-Egg, fries-s + zero-cola | coupon C2 meal (zero-cola,fries-s,pork-egg) x1;",
	"三件套（猪柳蛋堡、小薯条，无糖可乐中杯）　券 ｃ２；Ａ：猪柳蛋堡 小薯条 无糖可乐中杯。",
}

func TestEverySpellingIsLoggedAlike(t *testing.T) {
	for _, written := range spellingsOfLunch {
		if got := play(t, lunch(t, 2), 0, written); got != lunchMove {
			t.Errorf("%s is logged as %s", written, got)
		}
	}
	for _, written := range []string{"Impossible.", "“无解”", `{"action":"infeasible"}`, planOf(`"plan":{"status":"infeasible"}`)} {
		if got := play(t, lunch(t, 2), 0, written); got != impossibleMove {
			t.Errorf("%s is logged as %s", written, got)
		}
	}
}

func TestWhatIsLeftOutIsFilledIn(t *testing.T) {
	feast := `"picks":[["grilled-chicken"],["fries-s"],["mcflurry"],["orange"]]`
	for written, want := range map[string]string{
		buying(`{"offer":"milk"}`):                                     `{"offer":"milk","qty":1,"picks":[["milk"]]}`,
		buying(`{"offer":"feast","picks":[["fries-s"],["orange"]]}`):   feast,
		buying(`{"offer":"feast","picks":[[],"fries-s",[],"orange"]}`): feast,
		buying(`{"offer":"feast","picks":[["fries-s"],["milk"]]}`):     strings.Replace(feast, "orange", "milk", 1),
		"feast(orange fries-s) 购卡; A: orange":                          `"card":true,"lines":[{"offer":"feast","qty":1,` + feast,
		"纯牛奶x2 orange × 3; A: milk*2":                                  `"qty":2,"picks":[["milk"]]},{"offer":"orange","qty":3`,
		"milk x2; A: milk x 2":                                         `"foods":["milk","milk"]`,
	} {
		if got := play(t, lunch(t, 2), 0, written); !strings.Contains(string(got), want) {
			t.Errorf("%s is logged as %s, without %s", written, got, want)
		}
	}
}

func claiming(claim string) string { return planOf(lunchPlan + `,"claims":[` + claim + `]`) }

var malformed = map[string]string{
	`{` + lunchPlan + `}`:                                                `no "action"`,
	`{"action":"plam"}`:                                                  `did you mean "plan"`,
	planOf(lunchPlates):                                                  "orders: is missing",
	planOf(lunchOrders):                                                  "plates: is missing",
	planOf(lunchPlan + `,"total":27.1`):                                  "total: must be a whole number of fen",
	planOf(lunchPlan + `,"status":"best"`):                               `status: unknown value "best"`,
	planOf(lunchPlan + `,"claim":[]`):                                    `did you mean "claims"`,
	planOf(lunchPlan + `,"total":1,"plan":{"total":2}`):                  "total: differs from plan.total",
	planOf(`"plan":{"orders":[{"offer":"milk"}]}`):                       "plan.orders[0].lines: is missing",
	buying(`{"qty":1}`):                                                  "orders[0].lines[0].offer: is missing",
	buying(`{"offer":"milk","qty":"two"}`):                               "orders[0].lines[0].qty: must be a whole number",
	buying(`{"offer":"meal","picks":[{}]}`):                              "orders[0].lines[0].picks[0]: must be a list of food codes",
	buying(`{"offer":"milk\nBo wins"}`):                                  "orders[0].lines[0].offer: must be a code",
	buying(`{"offer":"` + strings.Repeat("m", 49) + `"}`):                "orders[0].lines[0].offer: must be a code",
	buying(strings.Repeat(`{"offer":"milk"},`, 99) + `{"offer":"milk"}`): "the limit is 4096",
	claiming(`{"kind":"order_price","value":1}`):                         `claims[0].kind: unknown value "order_price"; did you mean "order-price"`,
	claiming(`{"kind":"order-price"}`):                                   "claims[0].value: is missing",
	claiming(`{"kind":"plate","nutrient":"fat","value":1}`):              "claims[0].subject: is missing",
	claiming(`{"kind":"plate","subject":"A","value":1}`):                 "claims[0].nutrient: is missing",
}

func TestMalformedMovesNameTheField(t *testing.T) {
	s := lunch(t, 2)
	for move, want := range malformed {
		if _, err := game.Play(s, 0, game.Move(move)); err == nil || !strings.Contains(err.Error(), want) {
			t.Fatalf("%s: got %v, want %q", move, err, want)
		}
	}
}

var mistyped = map[string]string{
	"":                            "nothing is ordered",
	"milk":                        "A has no plate",
	"mlik; A: milk":               `no offer "mlik"; did you mean "milk"`,
	"milk; A: meal":               `no food "meal"`,
	"milk; B: milk":               `no diner "b"`,
	"milk; A: milk(orange)":       "takes no brackets",
	"meal(pork-egg milk); A:":     "one of each: grilled-chicken / pork-egg -¥1.00; fries-s",
	"meal(pork-egg; A: milk":      "brackets",
	"milk x10; A: milk":           "x1 to x9",
	"milk c1 c2; A: milk":         "one coupon",
	"milk; c1 card; A: milk":      "buys nothing",
	"milk = cheap; A: milk":       "not an amount",
	"milk; A: milk = 1.5":         "not a plate's kcal",
	"milk; A: milk; total":        "not an amount",
	strings.Repeat("milk ", 1000): "longer than",
}

func TestSlipsAtTheKeyboardAreExplained(t *testing.T) {
	s := lunch(t, 2)
	for typed, want := range mistyped {
		if _, err := s.Parse(0, typed); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%q: got %v, want %q", typed, err, want)
		}
	}
}

func TestTheExamplesInTheRulesAreOneAnswer(t *testing.T) {
	s := dealt(t, 274, 2, "1") // a menu with the example's dishes
	if typed, made := play(t, s, 0, exampleTyped), play(t, s, 1, exampleMove); typed != made {
		t.Errorf("the examples differ:\n%s\n%s", typed, made)
	}
}

// Whatever is accepted is bounded, is its own canonical form, and can be scored
// and shown.
func FuzzMove(f *testing.F) {
	for _, written := range spellingsOfLunch {
		f.Add(written)
	}
	for _, bad := range []map[string]string{malformed, mistyped} {
		for written := range bad {
			f.Add(written)
		}
	}
	f.Add(exampleMove)
	fresh := lunch(f, 2)
	f.Fuzz(func(t *testing.T, written string) {
		s := fresh.Redeal(game.Referee, nil)
		move, err := s.Parse(0, written)
		if err != nil {
			move = game.Move(written)
		}
		made, err := game.Play(s, 0, move)
		if err != nil {
			if text := lang.Of(err); text.EN == text.ZH {
				t.Fatalf("untranslated: %v", err)
			}
			return
		}
		if again, err := game.Play(s, 1, made); again != made || len(made) > maxCanonical {
			t.Fatalf("%s is logged as %s: %v", made, again, err)
		}
		if r := s.Result(); r.Scores[0] != r.Scores[1] || r.Scores[0] < 0 || r.Scores[0] > 10000 {
			t.Fatalf("%s scores %v", made, r.Scores)
		}
		encode(t, []any{s.View(game.Spectator), s.Text(game.Spectator)})
	})
}
