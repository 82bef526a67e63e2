package lunch

import (
	"slices"

	"github.com/fairtable/fairtable/internal/ordering/phrase"
	"github.com/fairtable/fairtable/lang"
	"github.com/fairtable/fairtable/order"
	"github.com/fairtable/fairtable/order/judge"
)

// A Walkthrough is what to tap in the app to place one order.
type Walkthrough struct {
	Title lang.Text   `json:"title"`
	Steps []lang.Text `json:"steps"`
}

func (a *Answer) walkthroughs(menu *order.Menu) (all []Walkthrough) {
	for i, o := range a.Orders {
		title := lang.T("Order %d of %d: %v", "第 %d 单（共 %d 单）：%v", i+1, len(a.Orders), a.Bills[i].Total)
		all = append(all, Walkthrough{title, a.steps(menu, o, a.Bills[i], a.Orders[i+1:])})
	}
	return all
}

func (a *Answer) steps(menu *order.Menu, o order.Order, bill judge.Bill, later []order.Order) []lang.Text {
	steps := []lang.Text{lang.T("Start a new order, and choose %s.", "新开一单，选择%s。", a.Task.Scene.Label())}
	if o.Card {
		steps = append(steps, cardStep(menu, o, bill, a.Task.HasCard))
	}
	coupon, _ := menu.Coupon(o.Coupon)
	unspent := coupon.Kind == order.PriceCoupon
	for _, line := range o.Lines {
		offer, _ := menu.Offer(line.Offer)
		choices := choicesOf(menu, offer, line.Picks)
		if unspent && coupon.Offer == line.Offer {
			steps = append(steps, lang.T("Open the coupon \"%s\", and add %s with it%s.", "打开优惠券“%s”，用券加入%s%s。", coupon.Label(), offer.Label(), choices))
			unspent, line.Qty = false, line.Qty-1
		}
		name := phrase.Multiple(offer.Label(), line.Qty)
		switch {
		case line.Qty == 0:
		case o.Card && offer.CardPrice != nil && offer.CardID == o.CardID:
			steps = append(steps, lang.T("Add %s at the card's price%s.", "按卡价加入%s%s。", name, choices))
		default:
			steps = append(steps, lang.T("Add %s%s.", "加入%s%s。", name, choices))
		}
	}
	switch {
	case o.Coupon != "" && coupon.Kind != order.PriceCoupon:
		steps = append(steps, lang.T("At checkout, select the coupon \"%s\".", "结算时勾选优惠券“%s”。", coupon.Label()))
	case o.Coupon == "" && slices.ContainsFunc(later, func(o order.Order) bool { return o.Coupon != "" }):
		steps = append(steps, lang.T("Use no coupon here: a later order needs it.", "这一单不要用券，券留给后面的订单。"))
	}
	return append(steps, lang.T("Check that it comes to %v, then pay.", "核对应付金额是 %v，再付款。", bill.Total))
}

func cardStep(menu *order.Menu, o order.Order, bill judge.Bill, held bool) lang.Text {
	card := lang.T("the card", "会员卡")
	if o.CardID != "" {
		card = lang.T("the card \"%s\"", "“%s”", phrase.Card(menu, o.CardID))
	}
	if held {
		return lang.T("Use %s that you already hold; do not buy it again.", "使用已有的%s，不要再买。", card)
	}
	return lang.T("Buy %s with this order, for %v.", "随单购买%s，%v。", card, bill.CardFee)
}

// choicesOf says how to fill the rounds that leave a choice; it is empty if none does.
func choicesOf(menu *order.Menu, offer order.Offer, picks [][]string) lang.Text {
	var chosen []lang.Text
	var skipped bool
	for r, round := range offer.Rounds {
		if round.Fixed() {
			continue
		}
		skipped = skipped || len(picks[r]) < round.Pick
		for _, choice := range round.Choices {
			n := len(slices.DeleteFunc(slices.Clone(picks[r]), func(food string) bool { return food != choice.Food }))
			name := phrase.Multiple(menu.WordLabel(choice.Food), n)
			switch extra := choice.Extra * order.Fen(n); {
			case extra > 0:
				chosen = append(chosen, lang.T("%s (+%v)", "%s（+%v）", name, extra))
			case extra < 0:
				chosen = append(chosen, lang.T("%s (%v)", "%s（%v）", name, extra))
			case n > 0:
				chosen = append(chosen, name)
			}
		}
	}
	var text lang.Text
	if len(chosen) > 0 {
		text = lang.T(": choose %s", "：选%s", lang.List(chosen...))
	}
	if skipped {
		text = lang.T("%s; add no other extras", "%s；其他加购项不选", text)
	}
	return text
}
