package cli

import (
	"maps"
	"slices"
	"strconv"
	"strings"

	"github.com/fairtable/fairtable/internal/mcd/mapping"
	"github.com/fairtable/fairtable/internal/ordering/phrase"
	"github.com/fairtable/fairtable/internal/ordering/source"
	"github.com/fairtable/fairtable/internal/term"
	"github.com/fairtable/fairtable/lang"
	"github.com/fairtable/fairtable/order"
)

// A menuReport prints the sections of menu show and menu import.
type menuReport struct {
	*term.Printer
	menu *order.Menu
}

func (r menuReport) title() {
	r.Linef("%s  %s", "%s  %s", r.menu.Label(), source.Badge(r.menu.Origin, r.menu.Unofficial))
	if !r.menu.AsOf.IsZero() {
		r.Linef("As of %s", "菜单时间：%s", r.menu.AsOf)
	}
}

func (r menuReport) offers() {
	r.Heading(lang.T("Offers (%d)", "商品（%d）", len(r.menu.Offers)))
	rows := [][]any{{lang.T("Code", "编码"), lang.T("Offer", "商品"), lang.T("Price", "价格"), lang.T("With card", "卡价"), lang.T("Contents", "内容")}}
	for _, o := range r.menu.Offers {
		var price, cardPrice any = o.Price, ""
		if o.CouponOnly {
			price = lang.T("coupon", "凭券")
		}
		if o.CardID != "" {
			cardPrice = lang.T("%v (%s)", "%v（%s）", *o.CardPrice, o.CardID)
		} else if o.CardPrice != nil {
			cardPrice = *o.CardPrice
		}
		rows = append(rows, []any{o.Code, o.Label(), price, cardPrice, r.contents(o)})
	}
	r.Table("llrrl", rows)
	r.fees()
}

// contents names a single's food if the offer's name does not, and a set's rounds.
func (r menuReport) contents(o order.Offer) lang.Text {
	var rounds []lang.Text
	for _, round := range o.Rounds {
		picks := strconv.Itoa(round.Pick)
		if round.Fewest() != round.Pick {
			picks = strconv.Itoa(round.Fewest()) + "-" + picks
		}
		switch first := r.menu.WordLabel(round.Choices[0].Food); {
		case len(round.Choices) > 1:
			rounds = append(rounds, lang.T("%s of %d", "%[2]d选%[1]s", picks, len(round.Choices)))
		case picks != "1":
			rounds = append(rounds, lang.T("%s×%s", "%s×%s", first, picks))
		case !mapping.IsSingle(o) || first != o.Label():
			rounds = append(rounds, first)
		}
	}
	return lang.Join(rounds, lang.Same(" + "))
}

func (r menuReport) fees() {
	t := r.menu.Terms
	fees := []lang.Text{lang.T("each order %v", "每单 %v", t.OrderFee)}
	for _, scene := range slices.Sorted(maps.Keys(t.SceneFees)) {
		fees = append(fees, lang.T("%s %v more", "%s另加 %v", scene.Label(), t.SceneFees[scene]))
	}
	fees = append(fees, lang.T("card %v", "卡费 %v", t.CardFee))
	for _, card := range t.Cards {
		fees = append(fees, lang.T("%s (%s) %v", "%s（%s）%v", card.Label(), card.ID, card.Fee))
	}
	r.Wrap("  ", lang.T("Fees: %s. A card price holds only in an order that buys the card.", "费用：%s。卡价只在随单购卡的那一单有效。", lang.List(fees...)))
}

func (r menuReport) foods() {
	r.Heading(lang.T("Foods (%d)", "食物（%d）", len(r.menu.Foods)))
	head, units := []any{lang.T("Code", "编码"), lang.T("Food", "食物")}, []any{"", ""}
	for _, n := range order.Nutrients() {
		head, units = append(head, n.Label()), append(units, n.Unit())
	}
	rows := [][]any{append(head, lang.T("Tags (may contain)", "标签（可能含有）")), units}
	for _, f := range r.menu.Foods {
		row := []any{f.Code, f.Label()}
		for _, n := range order.Nutrients() {
			if amount, known := f.Amount(n); known {
				row = append(row, amount)
			} else {
				row = append(row, "?")
			}
		}
		rows = append(rows, append(row, r.tags(f)))
	}
	r.Table("ll"+strings.Repeat("r", len(order.Nutrients()))+"l", rows)
}

func (r menuReport) tags(f order.Food) lang.Text {
	list := func(words []string) lang.Text {
		var labels []lang.Text
		for _, word := range words {
			labels = append(labels, r.menu.WordLabel(word))
		}
		return lang.Join(labels, lang.Same(" "))
	}
	switch {
	case f.NotMeal:
		return lang.T("not a meal", "不算餐食")
	case len(f.MayContain) == 0:
		return list(f.Tags)
	}
	return lang.T("%s (%s)", "%s（%s）", list(f.Tags), list(f.MayContain))
}

func (r menuReport) coupons() {
	if len(r.menu.Coupons) == 0 {
		return
	}
	r.Heading(lang.T("Coupons (%d)", "优惠券（%d）", len(r.menu.Coupons)))
	rows := [][]any{{lang.T("Coupon", "优惠券"), lang.T("Gives", "优惠"), lang.T("Valid", "使用条件")}}
	for _, c := range r.menu.Coupons {
		rows = append(rows, []any{c.Label(), phrase.Benefit(r.menu, c), menuCouponLimits(c)})
	}
	r.Table("lll", rows)
}

func menuCouponLimits(c order.Coupon) lang.Text {
	var limits []lang.Text
	if w := c.Window; w != nil {
		if !w.From.IsZero() {
			limits = append(limits, lang.T("from %s", "%s 起", w.From))
		}
		if !w.Until.IsZero() {
			limits = append(limits, lang.T("until %s", "%s 止", w.Until))
		}
		var days []lang.Text
		for _, day := range w.Weekdays {
			name, _ := day.MarshalText()
			days = append(days, lang.Text{EN: string(name), ZH: "周" + string([]rune("日一二三四五六")[day])})
		}
		if len(days) > 0 {
			limits = append(limits, lang.Join(days, lang.Same(" ")))
		}
		for _, hours := range w.Hours {
			span, _ := hours.MarshalText()
			limits = append(limits, lang.Same(string(span)))
		}
	}
	for _, scene := range c.Scenes {
		limits = append(limits, scene.Label())
	}
	if len(limits) == 0 {
		return lang.T("always", "不限")
	}
	return lang.Join(limits, lang.Text{EN: ", ", ZH: "，"})
}
