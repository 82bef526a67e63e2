package reply

import (
	"strings"

	"golang.org/x/text/unicode/norm"

	"github.com/fairtable/fairtable/internal/lazy"
	"github.com/fairtable/fairtable/order"
)

var (
	// amount matches a sum in yuan, and the characters before it that would make
	// it part of something else.
	amount = lazy.Regexp(`([\d.,+~-]*?)(?:¥ ?(\d+(?:\.\d+)?)元?|(\d+(?:\.\d+)?) ?元)`)
	// notAPrice matches the words that make a sum a saving, a threshold, a
	// surcharge, a lower limit or the price of only a part.
	notAPrice = lazy.Regexp(`(?i)[减省折抵返送赠免换]|代金|现金|红包|满 ?[¥\d]|[加+] ?[¥\d]|加[购价]|第[二三2-9]|半价|原价|价值|面[值额]|` +
		`优惠 ?[¥\d]|[降惠] ?[¥\d]|便宜|补贴|配送|运费|门槛|积分|低至|最[低高]|每[份件个杯]|人均|封顶|\boff\b|` +
		`[\d元] ?(?:起|以[上下内]|/|券|优惠|通用|礼|任意消费|一[份件个杯])`)
)

// TitlePrice returns the price paid, if the coupon's title plainly states it:
// "11.9元麦辣鸡腿堡" costs 11.90, and is not 11.90 off.
func (c Coupon) TitlePrice() (order.Fen, bool) {
	title := norm.NFKC.String(c.Title)
	sums := amount.FindAllStringSubmatch(title, 2)
	if len(sums) != 1 || sums[0][0] == title || notAPrice.MatchString(title) {
		return 0, false
	}
	// A hyphen alone is a separator after a word, and a minus sign at the start.
	if lead := sums[0][1]; lead != "" && (lead != "-" || title[0] == '-' || len(title) == amount.FindStringIndex(title)[1]) {
		return 0, false
	}
	price, err := order.ParseYuan(sums[0][2] + sums[0][3])
	return price, err == nil
}

// Whole titles of coupons on an order. Any other word may be a condition.
const (
	sum        = `¥?(\d+(?:\.\d+)?)元?`
	titleStart = `^(?:全场|整单|订单|麦乐送|外送)*(?:满` + sum + `)?,?`
	titleEnd   = `(?:优惠)?券?$`
)

var (
	thresholdTitle = lazy.Regexp(titleStart + `立?减` + sum + titleEnd)
	percentTitle   = lazy.Regexp(titleStart + `[享打]?([1-9])\.?(\d)?折` + titleEnd)
	deliveryTitle  = lazy.Regexp(titleStart + `(?:免(?:配送|外送|运)费|(?:配送|外送|运)费立?减` + sum + `)` + titleEnd)
)

// OnOrder returns a coupon on the whole order, without an id, if this one names
// no product and its title says nothing else: 满39减6, 全场8折 or 免配送费.
func (c Coupon) OnOrder() (coupon order.Coupon, plain bool) {
	if len(c.Products) > 0 {
		return coupon, false
	}
	yuan := func(text string) *order.Fen {
		if amount, err := order.ParseYuan(text); err == nil && amount < 1e6 {
			return &amount
		}
		plain = plain && text == ""
		return nil
	}
	title := strings.ReplaceAll(norm.NFKC.String(c.Title), " ", "")
	coupon.Name, plain = c.Title, true
	if m := thresholdTitle.FindStringSubmatch(title); m != nil && m[1] != "" {
		coupon.Kind, coupon.Min, coupon.Off = order.ThresholdCoupon, yuan(m[1]), yuan(m[2])
		return coupon, plain && *coupon.Off > 0 && *coupon.Off <= *coupon.Min
	}
	if m := percentTitle.FindStringSubmatch(title); m != nil {
		paid := 10*int(m[2][0]-'0') + int((m[3] + "0")[0]-'0')
		coupon.Kind, coupon.Min, coupon.Percent = order.PercentCoupon, yuan(m[1]), new(100-paid)
	} else if m := deliveryTitle.FindStringSubmatch(title); m != nil {
		coupon.Kind, coupon.Min, coupon.MaxOff = order.DeliveryFeeCoupon, yuan(m[1]), yuan(m[2])
	}
	return coupon, plain && coupon.Kind != ""
}
