// Package split shares a bill among the diners, exactly to the fen.
//
// Fees are shared equally. The rest is shared in proportion to what each plate
// would cost if it were bought by itself, so everybody gets the same discount
// from eating together, whoever's burger a coupon happened to go on. Somebody
// who would pass their own budget pays that, and the others share the rest.
package split

import (
	"cmp"
	"context"
	"math/bits"
	"slices"
	"strings"

	"github.com/fairtable/fairtable/internal/ordering/phrase"
	"github.com/fairtable/fairtable/internal/ordering/source"
	"github.com/fairtable/fairtable/lang"
	"github.com/fairtable/fairtable/order"
	"github.com/fairtable/fairtable/order/judge"
	"github.com/fairtable/fairtable/order/solve"
)

// A Split is who pays what. Its shares add up to Total.
type Split struct {
	Total  order.Fen `json:"total"`
	Fees   order.Fen `json:"fees"` // the part that is shared equally
	Shares []Share   `json:"shares"`
	Method lang.Text `json:"method"`
	// Chat is the whole as plain lines, to paste into a group chat.
	Chat lang.Text `json:"chat"`
}

// A Share is one diner's part.
type Share struct {
	Diner string    `json:"diner"`
	Pays  order.Fen `json:"pays"`
	// Alone is the plate's price by itself, with no coupon or order fee; nil if the work ran out.
	Alone *order.Fen `json:"alone"`
	Plate lang.Text  `json:"plate"`
}

// Of splits the bills of a valid plan, as the judge worked them out.
func Of(ctx context.Context, menu *order.Menu, task *order.Task, plan *order.Plan, bills []judge.Bill, work int64) (*Split, error) {
	s := &Split{}
	for i, bill := range bills {
		s.Total, s.Fees = s.Total+bill.Total, s.Fees+bill.OrderFee
		if coupon, _ := menu.Coupon(plan.Orders[i].Coupon); coupon.Kind == order.DeliveryFeeCoupon {
			s.Fees -= bill.CouponSaving
		}
	}
	s.Fees = max(min(s.Fees, s.Total), 0)
	prices := map[string]*order.Fen{} // by plate
	for _, plate := range plan.Plates {
		key := strings.Join(slices.Sorted(slices.Values(plate.Foods)), "\x00")
		if _, priced := prices[key]; !priced {
			own, err := solve.Cheapest(ctx, stall(menu, plate.Foods), exactly(task, plate.Foods), solve.Options{Work: work/int64(len(plan.Plates)) + 1})
			if err != nil {
				return nil, err
			}
			prices[key] = own.Total
		}
		s.Shares = append(s.Shares, Share{Diner: plate.Diner, Alone: prices[key], Plate: phrase.Words(menu, plate.Foods)})
	}
	s.keepToBudgets(task, s.share())
	s.Chat = s.chat(menu)
	return s, nil
}

// stall is the part of a menu that sells some foods, with no coupons or order
// fees. What is sold only by coupon has its list price, so every plate has one.
func stall(menu *order.Menu, foods []string) *order.Menu {
	m := &order.Menu{Format: menu.Format, Origin: menu.Origin, Terms: order.Terms{CardFee: menu.Terms.CardFee, Cards: menu.Terms.Cards}}
	for _, f := range menu.Foods {
		m.Foods = append(m.Foods, order.Food{Code: f.Code, NotMeal: f.NotMeal})
	}
	for _, o := range menu.Offers {
		sells, discounts := false, order.Fen(0)
		for _, r := range o.Rounds {
			lowest := order.Fen(0)
			for _, c := range r.Choices {
				sells, lowest = sells || slices.Contains(foods, c.Food), min(lowest, c.Extra)
			}
			discounts -= order.Fen(r.Pick) * lowest
		}
		if o.CouponOnly {
			// Its list price may be a placeholder, which extras must not take below zero.
			o.CouponOnly, o.Price, o.CardPrice, o.CardID = false, max(o.Price, discounts), nil, ""
		}
		if sells {
			m.Offers = append(m.Offers, o)
		}
	}
	return m
}

// exactly is a task for one plate of just these foods.
func exactly(task *order.Task, foods []string) *order.Task {
	return &order.Task{HasCard: task.HasCard, Diners: []order.Diner{{Name: "alone", Needs: foods, MaxPieces: new(len(foods))}}}
}

// share sets what everybody pays, own budgets aside, and returns the weights that it went by.
func (s *Split) share() []order.Fen {
	weights, sum := make([]order.Fen, len(s.Shares)), order.Fen(0)
	for i, share := range s.Shares {
		if share.Alone == nil {
			sum = 0
			break
		}
		weights[i], sum = *share.Alone, sum+*share.Alone
	}
	switch {
	case sum == 0 || s.Total < 0:
		weights, s.Fees = slices.Repeat([]order.Fen{1}, len(s.Shares)), 0
		s.Method = lang.T("Shared equally, since the plates could not be weighed by price.", "各人的餐品无法按价格比较，因此平均分摊。")
	case s.Fees > 0:
		s.Method = lang.T("Fees of %v are shared equally, and the rest by what each plate would cost alone, without coupons.", "%v 的费用平摊，其余按各人餐品单独买（不用券）的价格比例分摊。", s.Fees)
	default:
		s.Method = lang.T("Shared by what each plate would cost alone, without coupons.", "按各人餐品单独买（不用券）的价格比例分摊。")
	}
	for i, pays := range apportion(s.Total, s.Fees, weights) {
		s.Shares[i].Pays = pays
	}
	return weights
}

// apportion shares even equally, and the rest of total by weights that are not
// all zero. Exact shares are rounded down, and the fen left over go to those
// who lost most by that, so nobody is a whole fen from their exact share.
func apportion(total, even order.Fen, weights []order.Fen) []order.Fen {
	if total < 0 {
		refunds := apportion(-total, 0, weights)
		for i := range refunds {
			refunds[i] = -refunds[i]
		}
		return refunds
	}
	n, sum := uint64(len(weights)), uint64(0)
	for _, w := range weights {
		sum += uint64(w)
	}
	parts, lost, turn, left := make([]order.Fen, n), make([]uint64, n), make([]int, n), total
	for i, w := range weights {
		// (even·sum + rest·w·n) ÷ (sum·n), in 128 bits.
		evenHigh, evenLow := bits.Mul64(uint64(even), sum)
		restHigh, restLow := bits.Mul64(uint64(total-even), uint64(w)*n)
		low, carry := bits.Add64(evenLow, restLow, 0)
		part, remainder := bits.Div64(evenHigh+restHigh+carry, low, sum*n)
		parts[i], lost[i], turn[i], left = order.Fen(part), remainder, i, left-order.Fen(part)
	}
	slices.SortStableFunc(turn, func(a, b int) int { return cmp.Compare(lost[b], lost[a]) })
	for _, i := range turn[:left] {
		parts[i]++
	}
	return parts
}

func (s *Split) chat(menu *order.Menu) lang.Text {
	lines := []lang.Text{lang.T("McDonald's: %v in all, %s", "麦当劳 AA：共 %v，%s", s.Total, phrase.Count(len(s.Shares), "diner", "人"))}
	for _, share := range s.Shares {
		lines = append(lines, lang.T("%s: %v (%s)", "%s：%v（%s）", share.Diner, share.Pays, share.Plate))
	}
	if lines = append(lines, s.Method); menu.Origin == order.Mock || menu.Unofficial {
		lines = append(lines, source.Badge(menu.Origin, menu.Unofficial))
	}
	for i, line := range lines {
		// A name must not be able to add a line of its own.
		lines[i] = lang.Text{EN: strings.Join(strings.Fields(line.EN), " "), ZH: strings.Join(strings.Fields(line.ZH), " ")}
	}
	return lang.Join(lines, lang.Same("\n"))
}
