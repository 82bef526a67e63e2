package judge

import (
	"fmt"

	"github.com/fairtable/fairtable/lang"
	"github.com/fairtable/fairtable/order"
)

// maxQty keeps every sum far from overflowing.
const maxQty = 10_000

// listPrice checks a line and counts what it brings. The price is known only
// if the line is one that the shop would take.
func (h *hearing) listPrice(path string, line order.Line) (offer order.Offer, price order.Fen, known bool) {
	offer, known = h.offers[line.Offer]
	switch {
	case !known:
		h.report(UnknownOffer, Evidence{Path: path + ".offer", Subject: line.Offer},
			lang.T("the menu has no offer %.60q", "菜单上没有 %.60q 这件商品", line.Offer))
		return offer, 0, false
	case line.Qty < 1 || line.Qty > maxQty:
		h.report(InvalidQty, figures(path+".qty", offer.Code, line.Qty, min(max(line.Qty, 1), maxQty)),
			lang.T("%s has a quantity of %d; it must be from 1 to %d", "%s的数量是 %d，应在 1 到 %d 之间", offer.Label(), line.Qty, maxQty))
		return offer, 0, false
	case len(line.Picks) != len(offer.Rounds):
		h.report(WrongRounds, figures(path+".picks", offer.Code, len(line.Picks), len(offer.Rounds)),
			lang.T("%s needs a list of picks for each round: it has %d, and %d were given", "%s的每一轮都要有一组选择：共 %d 轮，却给了 %d 组",
				offer.Label(), len(offer.Rounds), len(line.Picks)))
		return offer, 0, false
	}
	h.items[offer.Code], price = true, offer.Price
	for r, picks := range line.Picks {
		extras, filled := h.roundExtras(fmt.Sprintf("%s.picks[%d]", path, r), offer, offer.Rounds[r], picks)
		price, known = price+extras, known && filled
		for _, food := range picks {
			h.bought[food] += line.Qty
		}
	}
	if !known {
		return offer, 0, false
	}
	return offer, price * order.Fen(line.Qty), true
}

// roundExtras adds up the surcharges of one round's picks, if they fill it.
func (h *hearing) roundExtras(path string, offer order.Offer, round order.Round, picks []string) (extras order.Fen, filled bool) {
	if n := len(picks); n < round.Fewest() || n > round.Pick {
		nearest := min(max(n, round.Fewest()), round.Pick)
		h.report(WrongPicks, figures(path, offer.Code, n, nearest), lang.T("a round of %s has %d picks instead of %d", "%s有一轮选了 %d 份，应为 %d 份", offer.Label(), n, nearest))
		return 0, false
	}
	filled = true
	choices, taken := index(round.Choices, func(c order.Choice) string { return c.Food }), map[string]int{}
	for _, food := range picks {
		choice, offered := choices[food]
		taken[food]++
		switch {
		case !offered:
			filled = false
			h.report(InvalidChoice, Evidence{Path: path, Subject: food}, lang.T("%.60q is not a choice in this round of %s", "%.60q 不是%s这一轮的选项", food, offer.Label()))
		case choice.Max > 0 && taken[food] == choice.Max+1:
			h.report(ChoiceLimit, figures(path, food, timesEach(picks)[food], choice.Max),
				lang.T("%[1]s allows at most %[3]d of %[2]s", "%[1]s里的%[2]s最多选 %[3]d 份", offer.Label(), h.foods[food].Label(), choice.Max))
		}
		extras += choice.Extra
	}
	return extras, filled
}
