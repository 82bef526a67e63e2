package reply_test

import (
	"fmt"
	"testing"

	"github.com/fairtable/fairtable/internal/mcd/reply"
	"github.com/fairtable/fairtable/internal/ordering/phrase"
	"github.com/fairtable/fairtable/internal/reference"
	"github.com/fairtable/fairtable/order"
)

func recordedOther(t *testing.T, name string) reply.Other {
	t.Helper()
	replies, err := reply.Parse(reference.Read(t, "mcd/data/"+name))
	if err != nil {
		t.Fatal(err)
	}
	return replies[0].Body.(reply.Other)
}

func TestRecordedStoresAndCampaigns(t *testing.T) {
	for name, want := range map[string]string{"pickup-zhengzhou.json": "3560082/203", "pickup-zhengzhou.content.txt": "3560082/203", "drive-through.content.txt": "9900000990000041/6720"} {
		stores, err := recordedOther(t, "query-nearby-stores/"+name).Stores()
		if err != nil || len(stores) != 5 || fmt.Sprint(stores[0].Code, stores[0].BeCode, "/", stores[0].Metres) != want {
			t.Errorf("%s: %v, %v", name, stores, err)
		}
	}
	campaigns, err := recordedOther(t, "campaign-calendar/structured.abridged.json").Campaigns()
	if err != nil || len(campaigns) != 2 || campaigns[0].Date != "2026-10-18" || campaigns[1].Title == "" || campaigns[1].Text == "" {
		t.Errorf("%v, %v", campaigns, err)
	}
}

func TestACouponOnTheOrderNeedsAPlainTitle(t *testing.T) {
	for title, want := range map[string]string{
		"满39减6": "¥6.00 off ¥39.00 or more", "麦乐送满６０元立减８元券": "¥8.00 off ¥60.00 or more",
		"全场8折": "20% off the goods", "满50元享8.5折": "15% off the goods, from ¥50.00", "整单75折券": "25% off the goods",
		"免配送费": "the delivery fee off", "满30 配送费立减3元": "the delivery fee off, from ¥30.00, at most ¥3.00",
		"汉堡8折": "", "早餐满20减5": "", "立减5元": "", "满5减50": "", "满39减6.001": "", "全场8折起": "", "": "",
	} {
		got := ""
		if coupon, plain := (reply.Coupon{Title: title}).OnOrder(); plain {
			got = phrase.Benefit(new(order.Menu), coupon).EN
		}
		if got != want {
			t.Errorf("%q: got %q, want %q", title, got, want)
		}
	}
	if _, plain := (reply.Coupon{Title: "全场8折", Products: []reply.Item{{Code: "1"}}}).OnOrder(); plain {
		t.Error("a coupon that names a product was put on the whole order")
	}
}

func FuzzLookUps(f *testing.F) {
	for _, seed := range []string{`[{"storeCode":1,"addressId":2}]`, `{"dailyList":[{"events":[{"activityTitle":"a"}]}]}`, "# d\n- **活动标题**：a\n**活动内容**：b", "满9减1", "9.5折"} {
		f.Add(seed)
	}
	f.Fuzz(func(t *testing.T, text string) {
		other := reply.Other{Data: reply.Secret(text)}
		stores, storesErr := other.Stores()
		addresses, addressesErr := other.Addresses()
		campaigns, _ := other.Campaigns()
		if campaigns == nil || storesErr == nil && len(stores) > 0 && stores[0].Code == "" || addressesErr == nil && len(addresses) > 0 && addresses[0].ID == "" {
			t.Errorf("%v, %v, %v", stores, addresses, campaigns)
		}
		if coupon, plain := (reply.Coupon{Title: text}).OnOrder(); plain {
			coupon.ID, coupon.Name = "a", ""
			if err := (&order.Menu{Format: order.MenuFormat, Origin: order.Mock, Coupons: []order.Coupon{coupon}}).Validate(); err != nil {
				t.Error(err)
			}
		}
	})
}
