package mapping_test

import (
	"math/rand/v2"
	"strings"
	"testing"

	"github.com/fairtable/fairtable/internal/mcd/mapping"
	"github.com/fairtable/fairtable/order"
)

func TestPricesArePayable(t *testing.T) {
	r := build(t, storeMenu, setDetail)
	equal(t, "a promotion", offer(r, "12"), order.Offer{
		Code: "12", Name: "麦辣鸡腿汉堡", Price: 1794, Rounds: []order.Round{{Pick: 1, Choices: []order.Choice{{Food: "12"}}}},
	})
	equal(t, "a set with a card price", offer(r, "9901"), order.Offer{
		Code: "9901", Name: "巨无霸套餐", Price: 5500, CardPrice: new(order.Fen(3000)),
		Rounds: []order.Round{
			{Pick: 1, Choices: []order.Choice{{Food: "11"}}},
			{Pick: 2, Choices: []order.Choice{{Food: "21"}, {Food: "22", Extra: -150, Max: 1}}},
			{Pick: 1, MinPick: new(0), Choices: []order.Choice{{Food: "52", Extra: 100}}},
		},
	})
	equal(t, "terms", r.Menu.Terms, order.Terms{CardFee: 990})
	equal(t, "origin and time", string(r.Menu.Origin)+" "+r.Menu.AsOf.String(), "imported 2027-03-02 12:00")
	equal(t, "left out", leftOut(r, false), map[string]string{"14": "no-price", "51": "not-a-meal", "52": "not-a-meal", "9902": "no-detail"})
	equal(t, "a sauce in a set", food(r, "52"), order.Food{Code: "52", Name: "蒜香蛋黄酱", Tags: []string{}, NotMeal: true})
}

func TestACardFeeIsNeverGuessed(t *testing.T) {
	r := build(t, storeMenu)
	if o := offer(r, "13"); o.Price != 1000 || o.CardPrice != nil {
		t.Errorf("without a fee: %+v", o)
	}
	wantNote(t, r, "unknown-card-fee", "")

	r, err := try(mapping.Options{CardFees: map[string]order.Fen{"breakfast": 800, "gold": 1900}}, storeMenu)
	if err != nil {
		t.Fatal(err)
	}
	if o := offer(r, "13"); o.Price != 1000 || *o.CardPrice != 600 || o.CardID != "breakfast" {
		t.Errorf("with a fee: %+v", o)
	}
	equal(t, "terms", r.Menu.Terms, order.Terms{CardFee: 1900, Cards: []order.Card{{ID: "breakfast", Name: "早餐卡", NameEN: "breakfast card", Fee: 800}}})
}

func TestAnUnusableDetailLosesThatSetOnly(t *testing.T) {
	for name, detail := range map[string]string{
		"no rounds":        detailOf("9902", "随心配"),
		"an empty round":   detailOf("9902", "随心配", round(1, 1)),
		"no surcharge":     detailOf("9902", "随心配", round(1, 1, choice("11", "巨无霸", "", -1))),
		"cannot be filled": detailOf("9902", "随心配", round(2, 2, choice("11", "巨无霸", "+ ¥0", 1))),
		"below zero":       detailOf("9902", "随心配", round(1, 1, choice("11", "巨无霸", "- ¥15", -1))),
		"two surcharges":   detailOf("9902", "随心配", round(1, 1, choice("11", "巨无霸", "+ ¥1", -1), choice("11", "巨无霸", "+ ¥2", -1))),
	} {
		r := build(t, storeMenu, setDetail, detail)
		equal(t, name, leftOut(r, false)["9902"]+" "+offer(r, "9901").Code, "bad-detail 9901")
		wantNote(t, r, "bad-detail", "file02")
	}
}

func TestNutritionGoesByTheExactName(t *testing.T) {
	equal(t, "menu names alone", build(t, storeMenu, nutritionTable).Matches, map[string]string{"11": "巨无霸"})

	r := build(t, storeMenu, nutritionTable, setDetail, detailOf("31", "麦咖啡™冰美式"))
	equal(t, "with details", r.Matches, map[string]string{"11": "巨无霸", "21": "中薯条", "31": "冰美式"})
	equal(t, "fries", food(r, "21"), order.Food{
		Code: "21", Name: "中薯条", Tags: []string{"side", "fried"}, MayContain: []string{},
		Nutrition: &order.Nutrition{Kcal: new(300), Protein: new(4), Fat: new(12), Carbs: new(38), Sodium: new(160)},
	})
	c := mapping.Measure(r.Menu)
	equal(t, "coverage", []mapping.Share{c.Offers, c.Foods, c.SetChoices}, []mapping.Share{{6, 10}, {3, 6}, {2, 3}})

	r = build(t, storeMenu, nutritionTable, detailOf("11", "双层巨无霸"), detailOf("31", "冰美式"),
		detailOf("9902", "随心配", round(1, 1, choice("31", "热美式", "+ ¥0", -1))))
	equal(t, "a vaguer name, and one code for hot and iced", r.Matches, map[string]string{})
	wantNote(t, r, "conflicting-names", "")
}

func TestRepliesThatDisagreeAreRefused(t *testing.T) {
	for want, texts := range map[string][]string{
		"file00 and file01 are different menus (items that differ: 1)": {storeMenu, strings.ReplaceAll(storeMenu, "25.5", "26")},
		"file01 and file02 give different details for 9901":            {storeMenu, setDetail, strings.Replace(setDetail, "¥1.5", "¥1", 1)},
		"no menu among the replies":                                    {setDetail, nutritionTable},
	} {
		if _, err := try(mapping.Options{}, texts...); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("got %v, want %q", err, want)
		}
	}
}

func TestNoReplyIsIgnoredInSilence(t *testing.T) {
	r := build(t, storeMenu, `{"success":false,"code":60001}`, payload(`[{"storeCode":"1"}]`), detailOf("77", "香芋派"),
		payload(`{"productList":[]}`), strings.Replace(setDetail, "03-02", "03-09", 1))
	wantNote(t, r, "failure-reply", "file01")
	wantNote(t, r, "unrelated-reply", "file02")
	wantNote(t, r, "unused-detail", "file03")
	wantNote(t, r, "unused-quote", "file04")
	wantNote(t, r, "detail-from-another-time", "file05")
}

func TestOrderAndRepeatsDoNotChangeTheMenu(t *testing.T) {
	texts := []string{
		storeMenu, strings.Replace(storeMenu, "12:00:05", "12:03:00", 1), setDetail, nutritionTable, detailOf("21", "薯条（中）"),
		coupon("A", 1, "9元汉堡", "11", "12"), strings.Replace(coupon("A", 2, "9元汉堡", "11", "12"), "03-05", "03-04", 1),
		coupon("B", 3, "小食", "21"), wallet("B", "5", "用券价格", "¥"), wallet("C", "5", "用券价格", "¥"),
	}
	want := encode(t, build(t, texts...).Menu)
	random := rand.New(rand.NewPCG(1, 2))
	for range 10 {
		texts = append(texts, texts[random.IntN(len(texts))])
		random.Shuffle(len(texts), func(i, j int) { texts[i], texts[j] = texts[j], texts[i] })
		equal(t, "menu", encode(t, build(t, texts...).Menu), want)
	}
}

func FuzzBuild(f *testing.F) {
	f.Add(storeMenu, setDetail)
	f.Add(storeMenu, coupon("A", 1, "9元汉堡", "11", "88")+wallet("A", "5", "用券价格", "¥")+detailOf("88", "香芋派"))
	f.Fuzz(func(t *testing.T, first, second string) {
		r, err := try(mapping.Options{}, first, second)
		if err != nil {
			return
		}
		if _, err := order.ParseMenu([]byte(encode(t, r.Menu))); err != nil {
			t.Fatal(err)
		}
		equal(t, "in the other order", encode(t, build(t, second, first).Menu), encode(t, r.Menu))
	})
}
