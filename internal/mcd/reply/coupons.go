package reply

import (
	"encoding/json"
	"fmt"
	"strings"

	"github.com/fairtable/fairtable/internal/lazy"
	"github.com/fairtable/fairtable/lang"
	"github.com/fairtable/fairtable/order"
)

// Coupons answers query-store-coupons: the user's coupons that work at one store.
type Coupons []Coupon

// A Coupon names its products, but not its price.
type Coupon struct {
	// ID is the same for all users. One ID can have several codes, each good once.
	ID          string
	Code        Secret
	Title       string
	From, Until order.Moment // zero if the reply does not say
	Products    []Item
}

// A Wallet answers query-my-coupons: all the user's coupons, for any store.
type Wallet []WalletCoupon

// A WalletCoupon has a price and times, but names no product.
type WalletCoupon struct {
	ID    string
	Code  Secret
	Title string
	// Price is the price paid; nil if the coupon's figure is a saving or a rate.
	Price  *order.Fen
	Window order.Window
	Scenes []order.Scene // empty for everywhere
}

// span matches two times joined by a hyphen, with or without spaces.
var span = lazy.Regexp(`^(.+:\d\d) *[-~至] *(\d{4}[-/].+)$`)

func parseCoupons(data json.RawMessage) (Body, error) {
	var wire []struct {
		CouponID, CouponCode, Title, TradeDateTime scalar
		Products                                   []struct{ ProductCode, ProductName scalar }
	}
	var f fields
	f.decode("data", data, &wire)
	var coupons Coupons
	for i, w := range wire {
		path := fmt.Sprintf("data[%d]", i)
		c := Coupon{ID: f.required(path+".couponId", w.CouponID), Code: Secret(w.CouponCode), Title: w.Title.without(w.CouponCode)}
		if ends := span.FindStringSubmatch(string(w.TradeDateTime)); ends != nil {
			c.From, c.Until = f.moment(path+".tradeDateTime", scalar(ends[1])), f.moment(path+".tradeDateTime", scalar(ends[2]))
		} else if w.TradeDateTime != "" {
			f.fail(path+".tradeDateTime", lang.Errorf("is not two times joined by a hyphen", "应为用连字符连接的两个时间"))
		}
		for _, p := range w.Products {
			c.Products = append(c.Products, Item{Code: f.required(path+".products[].productCode", p.ProductCode), Name: p.ProductName.without(w.CouponCode)})
		}
		coupons = append(coupons, c)
	}
	return coupons, f.err
}

// without is a name that does not repeat a coupon's code.
func (s scalar) without(code scalar) string {
	const shortest = 8 // anything shorter is no code, and may be part of a price
	if len(code) < shortest {
		return s.oneLine()
	}
	return strings.ReplaceAll(s.oneLine(), string(code), hidden)
}

func (f *fields) moment(path string, s scalar) order.Moment {
	if s == "" {
		return order.Moment{}
	}
	m, err := order.ParseMoment(scrub(string(s)))
	f.fail(path, err)
	return m
}

type wireWalletCoupon struct {
	ID, Code, Title, TradeStartDateTime, TradeEndDateTime, IsAllTradeTime scalar

	DiscountInfo         struct{ DiscountValue, DiscountDesc, DiscountTypeText scalar }
	Weekdays, OrderTypes []scalar
	TradeTimePeriods     []struct{ StartTime, EndTime scalar }
}

func parseWallet(data json.RawMessage) (Body, error) {
	var wire struct{ Coupons []wireWalletCoupon }
	var f fields
	f.decode("data", data, &wire)
	if len(wire.Coupons) == 0 {
		return empty, f.err
	}
	var wallet Wallet
	for i, w := range wire.Coupons {
		path := fmt.Sprintf("data.coupons[%d]", i)
		wallet = append(wallet, WalletCoupon{
			ID: f.required(path+".id", w.ID), Code: Secret(w.Code), Title: w.Title.without(w.Code),
			Price: w.price(), Window: f.window(path, w), Scenes: w.scenes(),
		})
	}
	return wallet, f.err
}

func (w wireWalletCoupon) price() *order.Fen {
	info := w.DiscountInfo
	inYuan := strings.Trim(string(info.DiscountTypeText), "¥￥元") == ""
	paid := strings.HasPrefix(string(info.DiscountDesc), "用券价") || info.DiscountDesc == "券后价" ||
		info.DiscountDesc == "" && !notAPrice.MatchString(string(w.Title))
	if price, err := order.ParseYuan(string(info.DiscountValue)); err == nil && price >= 0 && inYuan && paid {
		return &price
	}
	return nil
}

func (w wireWalletCoupon) scenes() []order.Scene {
	var pickup, delivery bool
	for _, kind := range w.OrderTypes {
		pickup, delivery = pickup || kind == "1", delivery || kind == "2"
	}
	switch {
	case pickup == delivery:
		return nil
	case pickup:
		return []order.Scene{order.DineIn, order.TakeAway}
	}
	return []order.Scene{order.Delivery}
}

var seconds = lazy.Regexp(`(\d:\d\d):\d\d`)

func (f *fields) window(path string, w wireWalletCoupon) order.Window {
	window := order.Window{From: f.moment(path+".tradeStartDateTime", w.TradeStartDateTime), Until: f.moment(path+".tradeEndDateTime", w.TradeEndDateTime)}
	for _, number := range w.Weekdays {
		day := f.integer(path+".weekdays", number, 0)
		if day < 1 || day > 7 {
			f.fail(path+".weekdays", lang.Errorf("%d is not a day from 1 (Sunday) to 7", "%d 不在 1（周日）到 7 之间", day))
		}
		window.Weekdays = append(window.Weekdays, order.Weekday(day-1))
	}
	if f.boolean(path+".isAllTradeTime", w.IsAllTradeTime, false) {
		return window
	}
	for _, period := range w.TradeTimePeriods {
		var hours order.Hours
		text := seconds.ReplaceAllString(scrub(string(period.StartTime+"-"+period.EndTime)), "$1")
		f.fail(path+".tradeTimePeriods", hours.UnmarshalText([]byte(text)))
		window.Hours = append(window.Hours, hours)
	}
	return window
}
