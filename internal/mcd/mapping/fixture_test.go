package mapping_test

import (
	"fmt"
	"slices"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"

	"github.com/fairtable/fairtable/internal/mcd/mapping"
	"github.com/fairtable/fairtable/internal/mcd/reply"
	"github.com/fairtable/fairtable/internal/strictjson"
	"github.com/fairtable/fairtable/order"
)

// An invented store, in the server's layouts.
var (
	storeMenu = payload(`{"categories":[{"name":"汉堡\n/卷","meals":[{"code":"11","tags":["单品"]}]}],"meals":{
		"11":{"name":"巨无霸","currentPrice":"25.5","originalPrice":"25.5","canWithOrder":false},
		"12":{"name":"麦辣鸡腿汉堡","currentPrice":"17.94","originalPrice":"23","discountType":"促销优惠","canWithOrder":false},
		"13":{"name":"猪柳麦满分","currentPrice":"6","originalPrice":"10","discountType":"随单购早餐卡优惠","canWithOrder":true,"withOrder":{"cardId":"7","cardType":2}},
		"14":{"name":"麦香鱼"},
		"21":{"name":"薯条","currentPrice":"13","originalPrice":"13"},
		"31":{"name":"美式（冰/热）","currentPrice":"15","originalPrice":"15"},
		"51":{"name":"联名渔夫帽","currentPrice":"30","originalPrice":"30"},
		"52":{"name":"蒜香蛋黄酱","currentPrice":"2","originalPrice":"2"},
		"9901":{"name":"巨无霸套餐","currentPrice":"30","originalPrice":"55","discountType":"随单购麦金卡优惠","canWithOrder":true,"withOrder":{"membershipCode":"1","specId":"2"}},
		"9902":{"name":"随心配","currentPrice":"14.9","originalPrice":"30"}}}`)
	setDetail = detailOf("9901", "巨无霸套餐",
		round(1, 1, choice("11", "巨无霸", "+ ¥0", -1)),
		round(2, 2, choice("21", "中薯条", "+ ¥0", -1), choice("22", "小薯条", "- ¥1.5", 1), choice("23", "大薯条", "+ ¥2", 0)),
		round(0, 1, choice("52", "蒜香蛋黄酱", "+ ¥1", -1)))
	nutritionTable = payload(`"[4]{productName,energyKcal,protein,fat,carbohydrate,sodium}:\n  巨无霸,500,25,25,40,900\n  中薯条,300,4,12,38,160\n` +
		`  冰美式,10,1,0,1,0\n  热美式,12,1,0,1,0"`)
)

func payload(data string) string {
	return `{"success":true,"code":200,"datetime":"2027-03-02 12:00:05","data":` + data + `}`
}

func detailOf(code, name string, rounds ...string) string {
	return payload(fmt.Sprintf(`{"code":%q,"name":%q,"rounds":[%s]}`, code, name, strings.Join(rounds, ",")))
}

func round(least, most int, choices ...string) string {
	return fmt.Sprintf(`{"id":1,"name":"选择","quantity":%d,"minQuantity":%[1]d,"maxQuantity":%d,"choices":[%s]}`, least, most, strings.Join(choices, ","))
}

func choice(code, name, diff string, most int) string {
	return fmt.Sprintf(`{"code":%q,"name":%q,"quantity":0,"maxQuantity":%d,"diffPrice":%q}`, code, name, most, diff)
}

const secretPrefix = "MCD7INVENTED00000000"

// coupon is a reply with one coupon, whose code ends in the digit given.
func coupon(id string, digit int, title string, products ...string) string {
	var items []string
	for _, code := range products {
		items = append(items, fmt.Sprintf(`{"productCode":%q,"productName":"商品%[1]s"}`, code))
	}
	return payload(fmt.Sprintf(`[{"title":%q,"couponId":%q,"couponCode":"%s%d","tradeDateTime":"2027-03-01 10:30:00-2027-03-05 23:59:59","products":[%s]}]`,
		title, id, secretPrefix, digit, strings.Join(items, ",")))
}

func wallet(id, value, description, unit string) string {
	return payload(fmt.Sprintf(`{"coupons":[{"id":%q,"code":"%s9","title":"券","discountInfo":{"discountValue":%q,"discountDesc":%q,"discountTypeText":%q},
		"weekdays":[1,2,7],"isAllTradeTime":0,"tradeTimePeriods":[{"startTime":"05:00:00","endTime":"10:29:59"}],"orderTypes":[1]}]}`,
		id, secretPrefix, value, description, unit))
}

func try(options mapping.Options, texts ...string) (mapping.Result, error) {
	var inputs []mapping.Input
	for i, text := range texts {
		replies, err := reply.Parse([]byte(text))
		if err != nil {
			return mapping.Result{}, err
		}
		for _, r := range replies {
			inputs = append(inputs, mapping.Input{Reply: r, Source: fmt.Sprintf("file%02d", i)})
		}
	}
	return mapping.Build(inputs, options)
}

func build(t *testing.T, texts ...string) mapping.Result {
	t.Helper()
	result, err := try(mapping.Options{}, texts...)
	if err != nil {
		t.Fatal(err)
	}
	return result
}

func encode(t *testing.T, v any) string {
	t.Helper()
	data, err := strictjson.Encode(v)
	if err != nil {
		t.Fatal(err)
	}
	return string(data)
}

func equal[T any](t *testing.T, what string, got, want T) {
	t.Helper()
	if diff := cmp.Diff(want, got); diff != "" {
		t.Errorf("%s (-want +got):\n%s", what, diff)
	}
}

func offer(r mapping.Result, code string) order.Offer {
	if i := slices.IndexFunc(r.Menu.Offers, func(o order.Offer) bool { return o.Code == code }); i >= 0 {
		return r.Menu.Offers[i]
	}
	return order.Offer{}
}

func food(r mapping.Result, code string) order.Food {
	if i := slices.IndexFunc(r.Menu.Foods, func(f order.Food) bool { return f.Code == code }); i >= 0 {
		return r.Menu.Foods[i]
	}
	return order.Food{}
}

func leftOut(r mapping.Result, coupons bool) map[string]string {
	reasons := map[string]string{}
	for _, o := range r.Menu.LeftOut {
		if o.Coupon == coupons {
			reasons[o.Code] = o.Reason
		}
	}
	return reasons
}

func wantNote(t *testing.T, r mapping.Result, code, source string) {
	t.Helper()
	if !slices.ContainsFunc(r.Notes, func(n mapping.Note) bool { return n.Code == code && n.Source == source }) {
		t.Errorf("no note %s about %q in %v", code, source, r.Notes)
	}
}
