package ordering

import (
	"fmt"
	"slices"
	"strings"

	"github.com/fairtable/fairtable/game"
	"github.com/fairtable/fairtable/internal/ordering/phrase"
	"github.com/fairtable/fairtable/internal/ordering/report"
	"github.com/fairtable/fairtable/internal/term"
	"github.com/fairtable/fairtable/lang"
	"github.com/fairtable/fairtable/order"
)

// Text is drawn from the view alone, so it can show nothing that the view hides.
func (s *state) Text(viewer game.Seat) lang.Text {
	v := s.view(viewer)
	return lang.Text{EN: v.draw(lang.EN), ZH: v.draw(lang.ZH)}
}

func (v view) draw(l lang.Lang) string {
	var out strings.Builder
	p := term.NewPrinter(&out, l)
	report.Task(v.Menu, v.Task).Print(p)
	drawFoods(p, v.Menu)
	drawDeals(p, v.Menu)
	p.Blank()
	v.drawPlayers(p)
	if v.Solution != nil {
		v.drawSolution(p)
		v.drawScores(p)
	}
	return strings.TrimSuffix(out.String(), "\n")
}

func drawFoods(p *term.Printer, m *order.Menu) {
	p.Linef("Foods, each also sold singly under its code (sodium in mg, other nutrients in g):", "食物，都可按编码单点（钠的单位是 mg，其余营养素是 g）：")
	nutrients := []order.Nutrient{order.Protein, order.Fat, order.Sodium} // no task or score uses carbs
	head := []any{lang.T("code", "编码"), lang.T("price", "单价"), "kcal"}
	for _, n := range nutrients {
		head = append(head, n.Label())
	}
	rows := [][]any{append(head, lang.T("tags", "名称：标签"))}
	for _, f := range m.Foods {
		single, _ := m.Offer(f.Code)
		row := []any{f.Code, single.Price, *f.Nutrition.Kcal}
		for _, n := range nutrients {
			amount, _ := f.Amount(n)
			row = append(row, amount)
		}
		var tags []lang.Text
		for _, tag := range f.Tags {
			tags = append(tags, m.WordLabel(tag))
		}
		// The codes are English already, so only Chinese needs the name.
		rows = append(rows, append(row, lang.T("%[2]s", "%s：%s", f.Name, lang.Join(tags, lang.Same(" ")))))
	}
	p.Table("lrrrrrl", rows)
}

func drawDeals(p *term.Printer, m *order.Menu) {
	p.Linef("Sets, with one pick from each line:", "套餐，每行选一个：")
	for _, o := range m.Offers {
		if len(o.Rounds) == 1 {
			continue
		}
		price := lang.Same(o.Price.String())
		if o.CardPrice != nil {
			price = lang.T("%v, or %v with the card", "%v，购卡价 %v", o.Price, *o.CardPrice)
		}
		p.Linef("  %s (%s) %s", "  %s（%s）%s", o.Code, o.Label(), price)
		for _, round := range roundsOf(o) {
			p.Line(lang.Same("    " + round))
		}
	}
	p.Linef("Coupons, one to an order and each used once:", "优惠券，每单一张，每张一次：")
	for _, c := range m.Coupons {
		if c.Kind == order.PriceCoupon {
			p.Linef("  %s: one %s for %v", "  %s：一份 %s 按 %v 计", c.ID, c.Offer, *c.Price)
		} else {
			p.Linef("  %s: %s", "  %s：%s", c.ID, phrase.Benefit(m, c))
		}
	}
	p.Linef("Each order pays a fee of %v. The card costs %v, for that order only.", "每单另收 %v。购卡 %v，只对本单有效。", m.Terms.OrderFee, m.Terms.CardFee)
}

// roundsOf gives each round's choices with their extras.
func roundsOf(o order.Offer) (rounds []string) {
	for _, round := range o.Rounds {
		var choices []string
		for _, c := range round.Choices {
			switch {
			case c.Extra > 0:
				choices = append(choices, fmt.Sprintf("%s +%v", c.Food, c.Extra))
			case c.Extra < 0:
				choices = append(choices, fmt.Sprintf("%s %v", c.Food, c.Extra))
			default:
				choices = append(choices, c.Food)
			}
		}
		rounds = append(rounds, strings.Join(choices, " / "))
	}
	return rounds
}

// shortForm writes a plan as Parse reads it.
func shortForm(plan *order.Plan) lang.Text {
	if saysImpossible(plan) {
		return lang.T("impossible", "无解")
	}
	var parts []string
	for _, o := range plan.Orders {
		var words []string
		for _, line := range o.Lines {
			words = append(words, shortLine(line))
		}
		if o.Coupon != "" {
			words = append(words, o.Coupon)
		}
		if o.Card {
			words = append(words, "card")
		}
		parts = append(parts, strings.Join(words, " "))
	}
	for _, plate := range plan.Plates {
		parts = append(parts, plate.Diner+": "+strings.Join(plate.Foods, " "))
	}
	return lang.Same(strings.Join(parts, "; "))
}

func shortLine(line order.Line) string {
	text := line.Offer
	if picks := strings.Join(slices.Concat(line.Picks...), " "); picks != line.Offer && picks != "" {
		text += "(" + picks + ")"
	}
	if line.Qty != 1 {
		text += fmt.Sprint(" x", line.Qty)
	}
	return text
}
