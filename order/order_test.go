package order_test

import (
	"encoding/json"
	"fmt"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"
	"golang.org/x/text/encoding/simplifiedchinese"

	"github.com/fairtable/fairtable/order"
)

const (
	menuJSON = `{"format":"menu/1","origin":"mock","terms":{"order_fee":0},
"foods":[{"code":"f1","name":"鱼堡","tags":["main","fish"],"nutrition":{"kcal":325}},{"code":"f2","name":"茶","tags":["hot"]}],
"offers":[{"code":"o1","price":2200,"rounds":[{"pick":1,"choices":[{"food":"f1"}]}]}],
"coupons":[{"id":"c1","kind":"price","offer":"o1","price":1190,"window":{"weekdays":["mon"],"hours":["10:30-14:00"]}}]}`
	taskJSON = `{"budget":6000,"diners":[{"name":"甲","needs":["main"],"avoid":["beef"],"at_most":{"drink":1},"kcal_min":500}]}`
)

func menu(t testing.TB) *order.Menu {
	m, err := order.ParseMenu([]byte(menuJSON))
	if err != nil {
		t.Fatal(err)
	}
	return m
}

func TestAMalformedMenuNamesTheField(t *testing.T) {
	for _, c := range [][3]string{
		{`menu/1`, `menu/2`, `format: is "menu/2"`},
		{`"mock"`, `"real"`, `origin: unknown value "real"`},
		{`"order_fee"`, `"order_fees"`, `terms.order_fees: unknown field; did you mean "order_fee"`},
		{`"order_fee":0`, `"scene_fees":{"delivry":1}`, `terms.scene_fees: unknown value "delivry"; did you mean "delivery"`},
		{`"fish"`, `"fsih"`, `foods[0].tags[1]: "fsih" looks like a misspelling of "fish"`},
		{`"kcal":325`, `"kcal":-1`, `foods[0].nutrition.kcal: is -1`},
		{`"code":"f2"`, `"code":"f1"`, `foods[1].code: "f1" is used twice`},
		{`"price":2200,`, ``, `line 3: offers[0].price: is missing`},
		{`2200`, `22.5`, `offers[0].price: must be a whole number of fen`},
		{`2200,"rounds":[{"pick":1,"choices":[{"food":"f1"`, `2200,"card_price":1,"rounds":[{"pick":1,"choices":[{"food":"f1","extra":-2`, `offers[0].card_price: its extras can bring it to -¥0.01`},
		{`2200`, `2200,"card_price":2201`, `offers[0].card_price: is ¥22.01`},
		{`2200`, `2200,"card_price":1,"card_id":"x"`, `offers[0].card_id: "x" is not in terms.cards`},
		{`"pick":1`, `"pick":0`, `offers[0].rounds[0].pick: is 0`},
		{`"pick":1,"choices":[{`, `"pick":2,"choices":[{"max":1,`, `offers[0].rounds[0].choices: their limits allow 1`},
		{`"food":"f1"`, `"food":"f9"`, `offers[0].rounds[0].choices[0].food: no food has the code "f9"`},
		{`"food":"f1"`, `"food":"f1","extra":-2201`, `offers[0].price: its extras can bring it to -¥0.01`},
		{`"offer":"o1"`, `"offer":"o2"`, `coupons[0].offer: no offer`},
		{`"price":1190,`, ``, `coupons[0].price: is missing`},
		{`"price":1190`, `"price":1190,"off":5`, `coupons[0].off: does not belong`},
		{`"price":1190`, `"price":1190,"max_off":5`, `coupons[0].max_off: does not belong`},
		{`"price","offer":"o1","price":1190`, `"percent"`, `coupons[0].percent: is missing`},
		{`"price","offer":"o1","price":1190`, `"percent","percent":100`, `coupons[0].percent: is 100`},
		{`"price","offer":"o1","price":1190`, `"delivery-fee","off":300`, `coupons[0].off: does not belong`},
		{`"mon"`, `"1"`, `coupons[0].window.weekdays[0]: "1" is not a weekday`},
		{`14:00`, `25:00`, `coupons[0].window.hours[0]: "10:30-25:00" is not a span`},
	} {
		if _, err := order.ParseMenu([]byte(strings.Replace(menuJSON, c[0], c[1], 1))); err == nil || !strings.Contains(err.Error(), c[2]) {
			t.Errorf("with %s: got %v, want %s", c[1], err, c[2])
		}
	}
}

// JSON cannot say these, or is tidied first, so only Validate stands in their way.
func TestAMenuBuiltByHandIsCheckedAsStrictly(t *testing.T) {
	for want, spoil := range map[string]func(*order.Menu){
		`foods[0].tags[0]: write "beef" for "牛肉"`:   func(m *order.Menu) { m.Foods[0].Tags[0] = "牛肉" },
		`foods[0].may_contain[0]: write "pork"`:     func(m *order.Menu) { m.Foods[0].MayContain, m.CustomTags = []string{"PORK"}, []string{"PORK"} },
		`coupons[0].window.weekdays[0]: is 7`:       func(m *order.Menu) { m.Coupons[0].Window.Weekdays[0] = 7 },
		`coupons[0].window.hours[0].from: is -1`:    func(m *order.Menu) { m.Coupons[0].Window.Hours[0].From = -1 },
		`coupons[0].window.hours[0].until: is 1440`: func(m *order.Menu) { m.Coupons[0].Window.Hours[0] = order.Hours{Until: 24 * 60} },
	} {
		m := menu(t)
		spoil(m)
		if err := m.Validate(); err == nil || !strings.HasPrefix(err.Error(), want) {
			t.Errorf("got %v, want %s", err, want)
		}
	}
}

func TestATaskNeedsAMenu(t *testing.T) {
	if _, err := order.ParseTask([]byte(taskJSON), nil); err == nil || err.Error() != "the menu is nil" {
		t.Errorf("got %v", err)
	}
}

func TestAScenesFeeInAnyCase(t *testing.T) {
	parse := func(fees string) (*order.Menu, error) {
		return order.ParseMenu([]byte(strings.Replace(menuJSON, `"order_fee":0`, `"scene_fees":{`+fees+`}`, 1)))
	}
	if m, err := parse(`"Delivery":900`); err != nil || !cmp.Equal(m.Terms.SceneFees, map[order.Scene]order.Fen{order.Delivery: 900}) {
		t.Errorf("got %+v, %v", m, err)
	}
	if _, err := parse(`"Delivery":900,"DELIVERY":100`); err == nil {
		t.Error("one of two fees for a scene was dropped")
	}
}

func TestEachNutrientHasItsOwnLimits(t *testing.T) {
	for _, n := range order.Nutrients() {
		var d order.Diner
		d.SetLimits(n, new(1), new(2))
		d.SetLimits("fibre", new(3), new(4))
		floor, ceiling := d.Limits(n)
		if got, _ := json.Marshal(d); string(got) != fmt.Sprintf(`{"name":"","%s_min":1,"%[1]s_max":2}`, n) || *floor != 1 || *ceiling != 2 {
			t.Errorf("%s: %s reads as %d to %d", n, got, *floor, *ceiling)
		}
	}
}

func TestAMalformedTaskNamesTheField(t *testing.T) {
	for _, c := range [][3]string{
		{`kcal_min`, `kcal_mni`, `diners[0].kcal_mni: unknown field; did you mean "kcal_min"`},
		{`"beef"`, `"beaf"`, `diners[0].avoid[0]: "beaf" is neither a tag nor a food on this menu; did you mean "beef"`},
		{`"main"`, `"f3"`, `diners[0].needs[0]: "f3" is neither`},
		{`"drink":1`, `"drinks":1`, `diners[0].at_most: "drinks" is neither`},
		{`"drink":1`, `"drink":1,"饮料":2`, `diners[0].at_most: "drink" is given twice`},
		{`"name":"甲",`, ``, `diners[0].name: is missing`},
		{`[{`, `[{"name":"甲"},{`, `diners[1].name: "甲" is used twice`},
		{`"kcal_min":500`, `"max_pieces":0`, `diners[0].max_pieces: is 0`},
		{`6000`, `-1`, `budget: is -¥0.01`},
		{`"budget":6000`, `"max_orders":0`, `max_orders: is 0`},
		{`"budget":6000`, `"at":"noon"`, `at: "noon" is not a local time`},
		{taskJSON, `{"diners":[]}`, `diners: has 0 items`},
	} {
		if _, err := order.ParseTask([]byte(strings.Replace(taskJSON, c[0], c[1], 1)), menu(t)); err == nil || !strings.Contains(err.Error(), c[2]) {
			t.Errorf("with %s: got %v, want %s", c[1], err, c[2])
		}
	}
}

func TestATaskAsPeopleSaveIt(t *testing.T) {
	want, _ := order.ParseTask([]byte(taskJSON), menu(t))
	gbk, _ := simplifiedchinese.GBK.NewEncoder().String(taskJSON)
	for _, text := range []string{
		"\uFEFF" + taskJSON + "\r\n", gbk,
		strings.NewReplacer("budget", "Budget", "6000", "6000.0", "main", "主食", "beef", " Beef", "drink", "DRINK").Replace(taskJSON),
	} {
		got, err := order.ParseTask([]byte(text), menu(t))
		if diff := cmp.Diff(want, got); err != nil || diff != "" {
			t.Errorf("%q: %v %s", text, err, diff)
		}
	}
}

func TestWord(t *testing.T) {
	for written, want := range map[string]string{"f1": "f1", "F1": "f1", "鱼堡": "f1", "Hot": "hot", "Ｂｅｅｆ": "beef", "猪肉": "pork", "": "", "鱼堡堡": ""} {
		if got, err := menu(t).Word(written); got != want || (err == nil) != (want != "") {
			t.Errorf("Word(%q) = %q, %v", written, got, err)
		}
	}
}

func TestAnUnknownWordGetsAHint(t *testing.T) {
	m := menu(t)
	m.Foods = append(m.Foods, order.Food{Code: "f3", Name: "鸡块（5块）"}, order.Food{Code: "f4", Name: "鸡块（9块）"},
		order.Food{Code: "f5", Name: "Chocolate Pie"}, order.Food{Code: "f6", Name: "Small Cola"}, order.Food{Code: "f7", Name: "Small Fries"})
	if got, err := m.Word("鸡块(9块)"); got != "f4" {
		t.Errorf("got %q, %v", got, err)
	}
	for written, want := range map[string]string{"鸡块": "such as 鸡块（5块）, 鸡块（9块）", "cola": "such as Small Cola", "fries": "such as Small Fries", "bee": `did you mean "beef"`, "轻食": "use one of: main, side"} {
		if _, err := m.Word(written); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%s: got %v, want %s", written, err, want)
		}
	}
}

func TestANearMissMayStandBesideItsStandardTag(t *testing.T) {
	if _, err := order.ParseMenu([]byte(strings.Replace(menuJSON, `"hot"`, `"fries","fried"`, 1))); err != nil {
		t.Error(err)
	}
}

func TestAPlanMayHaveExtraFieldsButNoMisspeltOnes(t *testing.T) {
	if _, err := order.ParsePlan([]byte(`{"thinking":{"a":[1]},"orders":[{"coupon":null,"note":"x"}],"plates":[]}`)); err != nil {
		t.Error(err)
	}
	for text, want := range map[string]string{`{"orders":[{"cupon":"c"}],"plates":[]}`: "orders[0].cupon", `{"orders":[]}`: "plates: is missing"} {
		if _, err := order.ParsePlan([]byte(text)); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%s: got %v", text, err)
		}
	}
}

func TestParseYuan(t *testing.T) {
	for text, want := range map[string]order.Fen{"60": 6000, "34.5": 3450, "¥17.94": 1794, "- ¥1": -100, "+ ¥0.5": 50, "￥６０元": 6000, "1.100": 110} {
		if got, err := order.ParseYuan(text); got != want || err != nil {
			t.Errorf("ParseYuan(%q) = %v, %v", text, got, err)
		}
	}
	for _, text := range []string{"", "1.234", "1,5", "1e3", "NaN", "99999999999"} {
		if got, err := order.ParseYuan(text); err == nil {
			t.Errorf("ParseYuan(%q) = %v", text, got)
		}
	}
}

func FuzzParseYuan(f *testing.F) {
	f.Add("- ¥1.5")
	f.Fuzz(func(t *testing.T, text string) {
		if fen, err := order.ParseYuan(text); err == nil {
			if again, err := order.ParseYuan(fen.String()); again != fen || err != nil {
				t.Errorf("%q is %v, which reads as %v, %v", text, fen, again, err)
			}
		}
	})
}

// roundTrip requires that whatever parses is written in a form that parses to the same.
func roundTrip[T any](f *testing.F, sample string, parse func([]byte) (T, error)) {
	f.Add([]byte(sample))
	f.Fuzz(func(t *testing.T, data []byte) {
		parsed, err := parse(data)
		if err != nil {
			return
		}
		written, _ := json.Marshal(parsed)
		again, err := parse(written)
		if rewritten, _ := json.Marshal(again); err != nil || string(rewritten) != string(written) {
			t.Errorf("%s reads back as %s, %v", written, rewritten, err)
		}
	})
}

func FuzzParseMenu(f *testing.F) { roundTrip(f, menuJSON, order.ParseMenu) }

func FuzzParseTask(f *testing.F) {
	m := menu(f)
	roundTrip(f, taskJSON, func(data []byte) (*order.Task, error) { return order.ParseTask(data, m) })
}

func TestARoundThatRepeatsAnothersChoicesIsStillChecked(t *testing.T) {
	const choices = `"choices":[{"food":"a","extra":-100,"max":1},{"food":"b","max":1}]`
	for second, want := range map[string]string{
		`"price":100,"rounds":[{"pick":3,`:              "offers[1].rounds[0].choices",
		`"price":100,"rounds":[{"pick":1,"min_pick":2,`: "offers[1].rounds[0].min_pick",
		`"price":99,"rounds":[{"pick":1,`:               "offers[1].price",
	} {
		_, err := order.ParseMenu([]byte(`{"format":"menu/1","name":"m","origin":"mock","foods":[{"code":"a","name":"a","tags":["main"]},{"code":"b","name":"b","tags":["main"]}],"offers":[
			{"code":"x","name":"x","price":100,"rounds":[{"pick":1,` + choices + `}]}, {"code":"y","name":"y",` + second + choices + `}]}]}`))
		if err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%s: got %v, want a fault in %s", second, err, want)
		}
	}
}
