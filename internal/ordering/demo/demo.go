// Package demo is the built-in mock menu. The dishes have familiar names and
// plausible figures, but every price, deal and coupon is invented.
package demo

import (
	"strings"

	"github.com/fairtable/fairtable/order"
)

// Menu returns a fresh copy of the mock menu.
func Menu() *order.Menu {
	m := &order.Menu{
		Format: order.MenuFormat,
		Name:   "演示菜单（模拟数据）",
		NameEN: "Demo menu (mock data)",
		Origin: order.Mock,
		Terms: order.Terms{
			CardFee:   990,
			SceneFees: map[order.Scene]order.Fen{order.TakeAway: 100, order.Delivery: 900},
		},
		Coupons: coupons(),
	}
	for _, d := range dishes() {
		m.Foods = append(m.Foods, d.food())
		if d.price > 0 {
			m.Offers = append(m.Offers, offer(d.code, d.zh, d.en, d.price, only(d.code)))
		}
	}
	m.Offers = append(append(m.Offers, meals(m)...), deals()...)
	return m
}

// A dish is a food, with its price alone: 0 if it only comes in sets.
type dish struct {
	code, zh, en string
	price        order.Fen
	tags         string // a tag that ends in ? cannot be ruled out
	figures      []int  // kcal, protein, fat, carbs, sodium; nil if unknown
}

func (d dish) food() order.Food {
	f := order.Food{Code: d.code, Name: d.zh, NameEN: d.en}
	for word := range strings.FieldsSeq(d.tags) {
		if tag, unsure := strings.CutSuffix(word, "?"); unsure {
			f.MayContain = append(f.MayContain, tag)
		} else {
			f.Tags = append(f.Tags, tag)
		}
	}
	if n := d.figures; n != nil {
		f.Nutrition = &order.Nutrition{Kcal: &n[0], Protein: &n[1], Fat: &n[2], Carbs: &n[3], Sodium: &n[4]}
	}
	return f
}
