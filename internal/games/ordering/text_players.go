package ordering

import (
	"github.com/fairtable/fairtable/internal/ordering/score"
	"github.com/fairtable/fairtable/internal/term"
	"github.com/fairtable/fairtable/lang"
)

// maxViolationsShown keeps a hopeless plan from filling the screen. The JSON
// view has them all.
const maxViolationsShown = 4

var standingLabels = map[standing]lang.Text{
	thinking: lang.T("thinking", "思考中"),
	sealed:   lang.T("sealed", "已密封提交"),
	resigned: lang.T("resigned or forfeited", "认输或被判负"),
}

func (v view) drawPlayers(p *term.Printer) {
	for seat, player := range v.Players {
		name, what := lang.Same(player.ID), standingLabels[player.Status]
		if v.YourSeat != nil && int(*v.YourSeat) == seat {
			name = lang.T("%s (you)", "%s（你）", name)
		}
		if player.Plan != nil {
			what = shortForm(player.Plan)
		}
		p.Linef("%s: %s", "%s：%s", name, what)
		if player.Verdict != nil {
			drawVerdict(p, player.Verdict)
		}
	}
	if v.YourSeat != nil && v.Players[*v.YourSeat].Status == thinking {
		p.Wrap("", lang.T("At a keyboard, %s", "用键盘时，%s", shortFormHint))
	}
}

func drawVerdict(p *term.Printer, card *score.Card) {
	switch {
	case !card.Valid:
		p.Linef("  Not valid, so it scores 0.", "  无效，得 0 分。")
	case card.Total == nil:
		p.Linef("  Right.", "  回答正确。")
	case *card.Regret == 0:
		p.Linef("  Valid: %v, the optimum.", "  有效：%v，达到最优价。", *card.Total)
	default:
		p.Linef("  Valid: %v, which is %v over the optimum.", "  有效：%v，比最优价多 %v。", *card.Total, *card.Regret)
	}
	for _, violation := range card.Violations[:min(len(card.Violations), maxViolationsShown)] {
		p.Wrap("  - ", violation.Message)
	}
	if more := len(card.Violations) - maxViolationsShown; more > 0 {
		p.Linef("  - and %d more", "  - 另有 %d 条", more)
	}
}

func (v view) drawSolution(p *term.Printer) {
	switch s := v.Solution; {
	case s.Optimum != nil:
		p.Linef("Proven optimum, %v: %s", "已证明的最优价 %v：%s", *s.Optimum, shortForm(s.Plan))
	case s.LeastBudget != nil:
		p.Linef("Proven impossible: the cheapest plan costs %v, over the budget.", "已证明无解：最便宜的方案也要 %v，超出预算。", *s.LeastBudget)
	default:
		p.Linef("Proven impossible: no plate keeps the limits of %s, at any price.", "已证明无解：无论花多少钱，都配不出符合 %s 要求的餐盘。", s.Unfed)
	}
}

// drawScores has a row for each answer. A false claim or a broken rule makes the
// score less than the sum of its parts.
func (v view) drawScores(p *term.Printer) {
	var rows [][]any
	for _, player := range v.Players {
		if player.Verdict == nil {
			continue
		}
		head, row := []any{""}, []any{player.ID}
		for _, part := range player.Verdict.Parts {
			head, row = append(head, lang.T("%s/%d", "%s/%d", part.Name, part.Max)), append(row, part.Points)
		}
		if rows == nil {
			rows = append(rows, append(head, lang.T("Score", "得分")))
		}
		rows = append(rows, append(row, player.Verdict.Score))
	}
	if rows != nil {
		p.Blank()
		p.Table("lrrrrrr", rows)
	}
}
