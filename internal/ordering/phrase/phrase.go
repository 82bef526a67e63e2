// Package phrase has the turns of phrase that ordering's texts share.
package phrase

import (
	"fmt"
	"slices"

	"github.com/fairtable/fairtable/lang"
	"github.com/fairtable/fairtable/order"
)

// Count gives a number with its English noun and its Chinese measure word.
func Count(n int, noun, measure string) lang.Text {
	if n != 1 {
		noun += "s"
	}
	return lang.T("%d %s", "%d %s", n, lang.Text{EN: noun, ZH: measure})
}

// Multiple adds "×2" and the like to a name.
func Multiple(name lang.Text, n int) lang.Text {
	if n == 1 {
		return name
	}
	return lang.T("%s ×%d", "%s×%d", name, n)
}

// Words names tags and foods, with "×2" for one that is there twice.
func Words(menu *order.Menu, words []string) lang.Text {
	var labels []lang.Text
	times := map[string]int{}
	for _, word := range words {
		times[word]++
	}
	for _, word := range words {
		if n := times[word]; n > 0 {
			labels, times[word] = append(labels, Multiple(menu.WordLabel(word), n)), 0
		}
	}
	return lang.List(labels...)
}

// People lists diners' names.
func People(names []string) lang.Text {
	texts := make([]lang.Text, len(names))
	for i, name := range names {
		texts[i] = lang.Same(name)
	}
	return lang.List(texts...)
}

// Offer names an offer.
func Offer(menu *order.Menu, code string) lang.Text {
	return labelOf(menu.Offers, code, func(o order.Offer) string { return o.Code })
}

// Coupon names a coupon.
func Coupon(menu *order.Menu, id string) lang.Text {
	return labelOf(menu.Coupons, id, func(c order.Coupon) string { return c.ID })
}

// Card names a card other than the default one.
func Card(menu *order.Menu, id string) lang.Text {
	return labelOf(menu.Terms.Cards, id, func(c order.Card) string { return c.ID })
}

// labelOf finds an item's name, or else gives back the key, which an invalid
// plan may have made up.
func labelOf[T interface{ Label() lang.Text }](items []T, key string, keyOf func(T) string) lang.Text {
	if i := slices.IndexFunc(items, func(item T) bool { return keyOf(item) == key }); i >= 0 {
		return items[i].Label()
	}
	return lang.Same(fmt.Sprintf("%.60s", key))
}

// Benefit says what one of the menu's coupons gives.
func Benefit(m *order.Menu, c order.Coupon) lang.Text {
	var text lang.Text
	switch c.Kind {
	case order.ThresholdCoupon:
		return lang.T("%v off %v or more", "满 %[2]v 减 %[1]v", *c.Off, *c.Min)
	case order.PercentCoupon:
		text = lang.T("%d%% off the goods", "商品金额减 %d%%", *c.Percent)
	case order.DeliveryFeeCoupon:
		text = lang.T("the delivery fee off", "减免配送费")
	default:
		return lang.T("%s for %v", "%s %v", Offer(m, c.Offer), *c.Price)
	}
	if c.Min != nil && *c.Min > 0 {
		text = lang.T("%s, from %v", "满 %[2]v %[1]s", text, *c.Min)
	}
	if c.MaxOff != nil {
		text = lang.T("%s, at most %v", "%s，最多减 %v", text, *c.MaxOff)
	}
	return text
}
