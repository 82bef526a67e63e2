package judge_test

import (
	"os"
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"

	"github.com/fairtable/fairtable/order"
	"github.com/fairtable/fairtable/order/judge"
)

const menuJSON = `{"format":"menu/1","origin":"mock","as_of":"2027-03-01T23:30",
"terms":{"order_fee":100,"card_fee":900,"scene_fees":{"delivery":500},"cards":[{"id":"early","fee":300}]},
"foods":[
 {"code":"b","tags":["main","beef"],"nutrition":{"kcal":500,"protein":25}},
 {"code":"odd","tags":["main"],"may_contain":["beef"]},
 {"code":"d","tags":["drink"],"nutrition":{"kcal":100,"protein":0}},
 {"code":"dip","not_meal":true}],
"offers":[
 {"code":"B","price":2000,"card_price":1400,"rounds":[{"pick":1,"choices":[{"food":"b"},{"food":"odd","extra":-100}]}]},
 {"code":"D","price":900,"card_price":500,"card_id":"early","rounds":[{"pick":2,"min_pick":1,"choices":[{"food":"d","extra":50},{"food":"dip","max":1}]}]},
 {"code":"X","price":4000,"coupon_only":true,"rounds":[{"pick":2,"choices":[{"food":"b"}]}]}],
"coupons":[
 {"id":"p","kind":"price","offer":"B","price":1000,"group":"g"},
 {"id":"twin","kind":"price","offer":"B","price":1100,"group":"g"},
 {"id":"x","kind":"price","offer":"X","price":2100},
 {"id":"t","kind":"threshold","min":2950,"off":400},
 {"id":"cut","kind":"percent","percent":15,"min":2900,"max_off":500},
 {"id":"ride","kind":"delivery-fee"},
 {"id":"lift","kind":"delivery-fee","max_off":200},
 {"id":"far","kind":"threshold","min":0,"off":100,"scenes":["delivery"]},
 {"id":"late","kind":"threshold","min":0,"off":100,"window":{"until":"2027-03-05T23:59","weekdays":["mon"],"hours":["22:00-02:00"]}}]}`

// Each case changes one thing in these.
const (
	taskJSON = `{"diners":[{"name":"A"}]}`
	planJSON = `{"orders":[{"lines":[{"offer":"B","qty":1,"picks":[["b"]]},{"offer":"D","qty":1,"picks":[["d"]]}]}],"plates":[{"diner":"A","foods":["b"]}]}`
)

type edits = []string

func coupon(id string) edits    { return edits{`{"lines"`, `{"coupon":"` + id + `","lines"`} }
func diner(fields string) edits { return edits{`"name":"A"`, `"name":"A",` + fields} }
func task(fields string) edits  { return edits{`{"diners"`, `{` + fields + `,"diners"`} }
func plate(foods string) edits  { return edits{`"foods":["b"]`, `"foods":[` + foods + `]`} }
func second(id string) edits {
	return edits{`}],"plates"`, `},{"coupon":"` + id + `","lines":[{"offer":"B","qty":1,"picks":[["b"]]}]}],"plates"`}
}

var oddBurger = edits{`[["b"]]`, `[["odd"]]`, `"foods":["b"]`, `"foods":["odd"]`}

func check(t testing.TB, changes ...edits) *judge.Verdict {
	t.Helper()
	edit := strings.NewReplacer(slices.Concat(changes...)...).Replace
	m, err := order.ParseMenu([]byte(menuJSON))
	if err != nil {
		t.Fatal(err)
	}
	task, err := order.ParseTask([]byte(edit(taskJSON)), m)
	if err != nil {
		t.Fatal(err)
	}
	plan, err := order.ParsePlan([]byte(edit(planJSON)))
	if err != nil {
		t.Fatal(err)
	}
	j, _ := judge.New(m, task)
	return j.Check(plan)
}

func TestPrices(t *testing.T) {
	card, two := edits{`{"lines"`, `{"card":true,"lines"`}, edits{`"B","qty":1`, `"B","qty":2`}
	for name, c := range map[string]struct {
		changes []edits
		want    order.Fen
	}{
		"list prices, extras and the fee":        {nil, 3050},
		"a negative extra":                       {[]edits{oddBurger}, 2950},
		"a scene's fee":                          {[]edits{task(`"scene":"delivery"`)}, 3550},
		"a coupon prices one unit only":          {[]edits{coupon("p"), two}, 4050},
		"extras count beside a coupon":           {[]edits{coupon("p"), oddBurger}, 1950},
		"a threshold met exactly":                {[]edits{coupon("t")}, 2650},
		"a card, on its own offers only":         {[]edits{card, two}, 4750},
		"the other card":                         {[]edits{{`{"lines"`, `{"card":true,"card_id":"early","lines"`}}, 2950},
		"a coupon beside a card":                 {[]edits{{`{"lines"`, `{"card":true,"coupon":"p","lines"`, `"B","qty":1`, `"B","qty":3`}}, 5750},
		"a card does not reach next door":        {[]edits{card, two, second("late")}, 6750},
		"a window that runs past midnight":       {[]edits{coupon("late"), task(`"at":"2027-03-01T01:59"`)}, 2950},
		"a percentage, rounded down, fees aside": {[]edits{coupon("cut")}, 2608},
		"a percentage at its cap":                {[]edits{coupon("cut"), two}, 4550},
		"the delivery fee, and no other":         {[]edits{coupon("ride"), task(`"scene":"delivery"`)}, 3050},
		"part of the delivery fee":               {[]edits{coupon("lift"), task(`"scene":"delivery"`)}, 3350},
		"a card already held":                    {[]edits{card, task(`"has_card":true`)}, 2450},
		"a sauce is not spare food":              {[]edits{{`[["d"]]`, `[["d","dip"]]`}, plate(`"b","d"`), task(`"no_spare":true`)}, 3050},
		"a like that is missed":                  {[]edits{diner(`"likes":["drink"]`)}, 3050},
		"a budget met exactly":                   {[]edits{task(`"budget":3050`)}, 3050},
	} {
		if v := check(t, c.changes...); len(v.Violations) > 0 || *v.Total != c.want {
			t.Errorf("%s: %v with %v, want %v", name, v.Total, v.Violations, c.want)
		}
	}
}

var broken = []struct {
	code    judge.Code
	changes []edits
}{
	{judge.EmptyPlan, []edits{{planJSON, `{"orders":[],"plates":[]}`}}},
	{judge.TooManyOrders, []edits{second("p"), task(`"max_orders":1`)}},
	{judge.TooManyItems, []edits{task(`"max_items":1`)}},
	{judge.OverBudget, []edits{task(`"budget":3049`)}},
	{judge.SpareFood, []edits{task(`"no_spare":true`)}},
	{judge.CouponWrongScene, []edits{coupon("ride")}},
	{judge.ThresholdNotMet, []edits{coupon("cut"), oddBurger}},
	{judge.UnknownCard, []edits{{`{"lines"`, `{"card":true,"card_id":"no","lines"`}, task(`"has_card":true`)}},
	{judge.EmptyOrder, []edits{{`}],"plates"`, `},{"lines":[]}],"plates"`}}},
	{judge.UnknownCard, []edits{{`{"lines"`, `{"card":true,"card_id":"no","lines"`}}},
	{judge.UnknownOffer, []edits{{`"offer":"D"`, `"offer":"d"`}}},
	{judge.InvalidQty, []edits{{`"D","qty":1`, `"D","qty":-1`}}},
	{judge.InvalidQty, []edits{{`"D","qty":1`, `"D","qty":4611686018427387904`}}},
	{judge.WrongRounds, []edits{{`[["d"]]`, `[["d"],["d"]]`}}},
	{judge.WrongPicks, []edits{{`[["d"]]`, `[[]]`}}},
	{judge.WrongPicks, []edits{{`[["d"]]`, `[["d","d","d"]]`}}},
	{judge.InvalidChoice, []edits{{`[["d"]]`, `[["b"]]`}}},
	{judge.ChoiceLimit, []edits{{`[["d"]]`, `[["dip","dip"]]`}}},
	{judge.UnknownCoupon, []edits{coupon("free")}},
	{judge.CouponReused, []edits{coupon("late"), second("late")}},
	{judge.CouponReused, []edits{coupon("p"), second("twin")}},
	{judge.CouponNotAllowed, []edits{coupon("p"), task(`"no_coupons":true`)}},
	{judge.CouponWrongScene, []edits{coupon("far")}},
	{judge.CouponWrongTime, []edits{coupon("late"), task(`"at":"2027-03-01T12:00"`)}},
	{judge.CouponWrongTime, []edits{coupon("late"), task(`"at":"2027-03-02T23:00"`)}},
	{judge.CouponWrongTime, []edits{coupon("late"), task(`"at":"2027-03-08T23:00"`)}},
	{judge.CouponOfferMissing, []edits{coupon("x")}},
	{judge.CouponRequired, []edits{coupon("x"), {`"B","qty":1,"picks":[["b"]]`, `"X","qty":2,"picks":[["b","b"]]`}}},
	{judge.ThresholdNotMet, []edits{coupon("t"), oddBurger}},
	{judge.ThresholdNotMet, []edits{{`{"lines"`, `{"card":true,"card_id":"early","coupon":"t","lines"`}}},
	{judge.UnknownDiner, []edits{{`"plates":[`, `"plates":[{"diner":"Z","foods":["d"]},`}}},
	{judge.DuplicatePlate, []edits{{`"plates":[`, `"plates":[{"diner":"A","foods":["d"]},`}}},
	{judge.EmptyPlate, []edits{plate(``)}},
	{judge.TooManyPieces, []edits{plate(`"b","d"`), diner(`"max_pieces":1`)}},
	{judge.UnknownFood, []edits{plate(`"b","B"`)}},
	{judge.NotAMeal, []edits{plate(`"dip"`), {`[["d"]]`, `[["dip"]]`}}},
	{judge.NotBought, []edits{plate(`"b","b"`)}},
	{judge.RepeatedFood, []edits{plate(`"d","d"`), {`[["d"]]`, `[["d","d"]]`}, diner(`"no_repeats":true`)}},
	{judge.NeedNotMet, []edits{diner(`"needs":["main","beef","main"]`)}},
	{judge.NeedNotMet, []edits{diner(`"needs":["beef"]`), oddBurger}},
	{judge.AvoidedFood, []edits{diner(`"avoid":["b"]`)}},
	{judge.AvoidedFood, []edits{diner(`"avoid":["beef"]`), oddBurger}},
	{judge.OverAtMost, []edits{diner(`"at_most":{"main":0}`)}},
	{judge.NutrientTooLow, []edits{diner(`"kcal_min":1`), oddBurger}},
	{judge.NutrientTooHigh, []edits{diner(`"protein_max":24`)}},
	{judge.NutritionUnknown, []edits{diner(`"kcal_max":9999`), oddBurger}},
	{judge.NutritionUnknown, []edits{diner(`"sodium_max":9999`)}},
	{judge.TotalMismatch, []edits{{`{"orders"`, `{"total":1,"orders"`}}},
	{judge.CardWasted, []edits{{`{"lines"`, `{"card":true,"lines"`}}},
}

func TestEachRuleCanBeBrokenAlone(t *testing.T) {
	for _, c := range broken {
		v := check(t, c.changes...)
		if len(v.Violations) == 0 || v.Violations[0].Code != c.code || len(v.Violations) > 1 && c.code != judge.EmptyPlan {
			t.Errorf("%v: got %v, want only %s", c.changes, v.Violations, c.code)
			continue
		}
		warning := c.code == judge.TotalMismatch || c.code == judge.CardWasted
		if got := v.Violations[0]; v.Valid != warning || (got.Severity == judge.Warning) != warning || got.Evidence.Path == "" {
			t.Errorf("%s: valid is %v, with %+v", c.code, v.Valid, got)
		}
	}
}

func TestEveryCodeIsTestedAndDocumented(t *testing.T) {
	source, _ := os.ReadFile("violation.go")
	manual, _ := os.ReadFile("../../docs/duels.md")
	codes := regexp.MustCompile(`Code = "(.+)"`).FindAllStringSubmatch(string(source), -1)
	tested := map[string]bool{}
	for _, c := range broken {
		tested[string(c.code)] = true
	}
	for _, code := range codes {
		if !tested[code[1]] || !strings.Contains(string(manual), "`"+code[1]+"`") {
			t.Errorf("%s lacks a test or a place in docs/duels.md", code[1])
		}
	}
	if len(codes) != len(tested) {
		t.Errorf("%d codes, %d tested", len(codes), len(tested))
	}
}

func TestWhatIsUnknownIsNotZero(t *testing.T) {
	if v := check(t, edits{`"offer":"D"`, `"offer":"?"`}); v.Total != nil {
		t.Errorf("an unknown offer is priced: %v", v.Total)
	}
	v := check(t)
	if diff := cmp.Diff([]order.Nutrient{order.Fat, order.Carbs, order.Sodium}, v.Meals[0].Unknown); diff != "" {
		t.Error(diff)
	}
	if diff := cmp.Diff([]judge.Portion{{Food: "d", Count: 1}}, v.Spare); diff != "" {
		t.Error(diff)
	}
}

func FuzzCheck(f *testing.F) {
	m, _ := order.ParseMenu([]byte(menuJSON))
	j, _ := judge.New(m, &order.Task{Diners: []order.Diner{{Name: "A"}}})
	for _, c := range broken {
		f.Add(strings.NewReplacer(slices.Concat(c.changes...)...).Replace(planJSON))
	}
	f.Fuzz(func(t *testing.T, text string) {
		plan, err := order.ParsePlan([]byte(text))
		if err != nil {
			return
		}
		if v := j.Check(plan); v.Valid && *v.Total <= 0 || !v.Valid && len(v.Violations) == 0 {
			t.Errorf("%+v", v)
		}
	})
}

func TestLikesAreMatchedAsNeedsAre(t *testing.T) {
	meal := check(t, oddBurger, diner(`"likes":["main","beef","odd","main"]`)).Meals[0]
	if !slices.Equal(meal.LikesMet, []string{"main", "odd"}) || !slices.Equal(meal.LikesMissed, []string{"beef", "main"}) {
		t.Errorf("met %v, missed %v", meal.LikesMet, meal.LikesMissed)
	}
}

func TestANilPlanIsEmpty(t *testing.T) {
	m, _ := order.ParseMenu([]byte(menuJSON))
	j, _ := judge.New(m, &order.Task{Diners: []order.Diner{{Name: "A"}}})
	if v := j.Check(nil); v.Valid || v.Violations[0].Code != judge.EmptyPlan {
		t.Errorf("%+v", v)
	}
}

func TestWarningsNeverHideWhyAPlanIsInvalid(t *testing.T) {
	wasteful := strings.Repeat(`{"card":true,"lines":[{"offer":"B","qty":1,"picks":[["b"]]}]},`, 120)
	v := check(t, edits{`{"orders":[`, `{"orders":[` + wasteful})
	if last := v.Violations[len(v.Violations)-1]; v.Valid || len(v.Violations) != 100 || last.Code != judge.TooManyOrders {
		t.Errorf("valid is %v, with %d violations that end in %+v", v.Valid, len(v.Violations), last)
	}
}

func TestEvidenceCountsEveryPiece(t *testing.T) {
	m, _ := order.ParseMenu([]byte(menuJSON))
	m.Offers[2].CouponOnly, m.Offers[2].Rounds = false, []order.Round{{Pick: 3, Choices: []order.Choice{{Food: "b", Max: 1}, {Food: "d"}}}}
	j, _ := judge.New(m, &order.Task{Diners: []order.Diner{{Name: "A", NoRepeats: true}}})
	three := []string{"b", "b", "b"}
	v := j.Check(&order.Plan{Orders: []order.Order{{Lines: []order.Line{{Offer: "X", Qty: 1, Picks: [][]string{three}}}}}, Plates: []order.Plate{{Diner: "A", Foods: three}}})
	found := map[judge.Code]int64{}
	for _, violation := range v.Violations {
		found[violation.Code] = *violation.Evidence.Found
	}
	if diff := cmp.Diff(map[judge.Code]int64{judge.ChoiceLimit: 3, judge.RepeatedFood: 3}, found); diff != "" {
		t.Error(diff)
	}
}
