package judge

import (
	"fmt"
	"slices"

	"github.com/fairtable/fairtable/lang"
	"github.com/fairtable/fairtable/order"
)

// A Bill is the price of one order. Total is the sum of Lines and the fees,
// less the savings.
type Bill struct {
	Lines        []order.Fen `json:"lines"` // at list prices, extras included; 0 for one that cannot be priced
	CouponSaving order.Fen   `json:"coupon_saving"`
	CardSaving   order.Fen   `json:"card_saving"`
	CardFee      order.Fen   `json:"card_fee"`
	OrderFee     order.Fen   `json:"order_fee"` // the scene's fee included
	Total        order.Fen   `json:"total"`
}

// goods is what the lines cost at the prices paid so far.
func (b *Bill) goods() order.Fen {
	sum := -b.CouponSaving - b.CardSaving
	for _, line := range b.Lines {
		sum += line
	}
	return sum
}

func (h *hearing) checkOrders(plan *order.Plan) {
	var total order.Fen
	for i, o := range plan.Orders {
		bill := h.bill(fmt.Sprintf("orders[%d]", i), o)
		h.verdict.Bills, total = append(h.verdict.Bills, bill), total+bill.Total
	}
	if n, limit := len(plan.Orders), h.task.OrderLimit(); !h.asked(n <= limit) {
		h.report(TooManyOrders, figures("orders", "", n, limit), lang.T("%d orders, where the limit is %d", "下了 %d 单，上限是 %d 单", n, limit))
	}
	if n, limit := len(h.items), h.task.MaxItems; limit != nil && !h.asked(n <= *limit) {
		h.report(TooManyItems, figures("orders", "", n, *limit), lang.T("%d different items, where the limit is %d", "买了 %d 种商品，上限是 %d 种", n, *limit))
	}
	if !h.priced {
		return
	}
	h.verdict.Total = &total
	if budget := h.task.Budget; budget != nil && !h.asked(total <= *budget) {
		h.report(OverBudget, figures("orders", "", total, *budget), lang.T("the total of %v is over the budget of %v", "总价 %v 超出预算 %v", total, *budget))
	}
	if claimed := plan.Total; claimed != nil && *claimed != total {
		h.report(TotalMismatch, figures("total", "", *claimed, total), lang.T("the plan says %v, but it costs %v", "方案自称 %v，实际是 %v", *claimed, total))
	}
}

func (h *hearing) bill(path string, o order.Order) Bill {
	bill := Bill{Lines: []order.Fen{}, OrderFee: h.menu.Terms.OrderFee + h.menu.Terms.SceneFees[h.scene], CardFee: h.cardFee(path, o)}
	if len(o.Lines) == 0 {
		h.report(EmptyOrder, Evidence{Path: path}, lang.T("the order has no lines", "这一单没有任何商品"))
	}
	coupon := h.admitCoupon(path, o.Coupon)
	unspent := coupon.Kind == order.PriceCoupon // until a line has its offer
	for i, line := range o.Lines {
		path := fmt.Sprintf("%s.lines[%d]", path, i)
		offer, listed, known := h.listPrice(path, line)
		if bill.Lines = append(bill.Lines, listed); !known {
			h.priced = false
			continue
		}
		ordinary := line.Qty // units that the coupon does not price
		if unspent && coupon.Offer == offer.Code {
			unspent, ordinary, bill.CouponSaving = false, ordinary-1, offer.Price-*coupon.Price
		}
		if offer.CouponOnly && ordinary > 0 {
			h.report(CouponRequired, figures(path, offer.Code, line.Qty, line.Qty-ordinary),
				lang.T("%s is sold only with its coupon, one unit for each", "%s只能凭券购买，一张券一份", offer.Label()))
		}
		if o.Card && offer.CardPrice != nil && offer.CardID == o.CardID {
			bill.CardSaving += order.Fen(ordinary) * (offer.Price - *offer.CardPrice)
		}
	}
	if unspent {
		h.report(CouponOfferMissing, Evidence{Path: path + ".coupon", Subject: coupon.ID},
			lang.T("the coupon %s is for %s, which is not in this order", "优惠券“%s”只能用于%s，这一单里没有", coupon.Label(), h.offers[coupon.Offer].Label()))
	}
	if coupon.Kind != "" && coupon.Kind != order.PriceCoupon {
		bill.CouponSaving = h.orderSaving(path, coupon, bill.goods())
	}
	if bill.CardSaving < bill.CardFee {
		h.report(CardWasted, figures(path+".card", o.CardID, bill.CardSaving, bill.CardFee),
			lang.T("the card costs %v and saves only %v", "随单购卡花了 %v，只省下 %v", bill.CardFee, bill.CardSaving))
	}
	bill.Total = bill.goods() + bill.CardFee + bill.OrderFee
	return bill
}

func (h *hearing) cardFee(path string, o order.Order) order.Fen {
	cards := h.menu.Terms.Cards
	switch i := slices.IndexFunc(cards, func(c order.Card) bool { return c.ID == o.CardID }); {
	case !o.Card, h.task.HasCard && (o.CardID == "" || i >= 0):
		return 0
	case o.CardID == "":
		return h.menu.Terms.CardFee
	case i >= 0:
		return cards[i].Fee
	}
	h.priced = false
	h.report(UnknownCard, Evidence{Path: path + ".card_id", Subject: o.CardID}, lang.T("the menu has no card %.60q", "菜单上没有 %.60q 这张卡", o.CardID))
	return 0
}
