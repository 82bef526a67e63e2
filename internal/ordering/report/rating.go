package report

import (
	"github.com/fairtable/fairtable/internal/ordering/lunch"
	"github.com/fairtable/fairtable/internal/ordering/score"
	"github.com/fairtable/fairtable/lang"
	"github.com/fairtable/fairtable/order"
	"github.com/fairtable/fairtable/order/judge"
)

// Review reports the judge's view of one plan.
func Review(menu *order.Menu, task *order.Task, plan *order.Plan, r *lunch.Review) *Document {
	d := begin(lang.T("Fairtable judge", "Fairtable 裁判"), menu, task)
	switch {
	case !r.Valid:
		d.Headline(lang.T("The plan is INVALID.", "方案无效。"))
	case r.Total == nil:
		d.Headline(lang.T("Right: no plan fits. Score %v.", "回答正确：确实无解。得分 %v。", r.Score))
	default:
		d.Headline(lang.T("The plan is valid and costs %v. Score %v.", "方案有效，应付 %v。得分 %v。", *r.Total, r.Score))
	}
	d.Paragraph(baseline(r.Baseline))
	d.violations(r.Violations)
	d.proposal(plan, r.Card)
	d.Heading(lang.T("Scores", "评分"))
	d.formulas([]lang.Text{{}}, []*score.Card{r.Card})
	d.notes(r.Source)
	return d.Document
}

func baseline(b score.Baseline) lang.Text {
	switch {
	case b.Optimum != nil:
		return lang.T("The proven optimum is %v.", "已证明的最优价是 %v。", *b.Optimum)
	case b.OptimumStatus == order.Infeasible:
		return lang.T("It is proven that no plan fits.", "已证明此任务无解。")
	}
	bound := order.Fen(0)
	if b.LowerBound != nil {
		bound = *b.LowerBound
	}
	return lang.T("The optimum is unproven, so regret is measured against the lower bound of %v.", "最优价未能证明，多花的钱按下界 %v 计算。", bound)
}

func (d writer) proposal(plan *order.Plan, card *score.Card) {
	if len(plan.Orders) == 0 {
		return
	}
	if card.Total != nil {
		d.orders(plan.Orders, card.Bills)
	}
	d.meals(card.Meals, card.Spare)
}

func (d writer) violations(violations []judge.Violation) {
	var items []lang.Text
	for _, v := range violations {
		severity := lang.T("fatal", "致命")
		if v.Severity == judge.Warning {
			severity = lang.T("warning", "警告")
		}
		items = append(items, lang.T("[%s] %s at %s: %s", "[%s] %s（%s）：%s", severity, v.Code, v.Evidence.Path, v.Message))
	}
	d.List(lang.T("Violations:", "违规："), items)
}

// formulas gives each score's formula, then everybody's figures and points.
func (d writer) formulas(names []lang.Text, cards []*score.Card) {
	for i, part := range cards[0].Parts {
		var items []lang.Text
		for j, card := range cards {
			item := lang.T("%v: %s", "%v 分：%s", card.Parts[i].Points, card.Parts[i].Figures)
			if names[j].EN != "" {
				item = lang.T("%s, %s", "%s，%s", names[j], item)
			}
			items = append(items, item)
		}
		d.List(lang.T("%s = %s", "%s = %s", part.Name, part.Formula), items)
	}
	d.Paragraph(lang.T("The total is their sum: halved after a false claim, and 0 after a fatal violation. Rules: %s.",
		"总分是五项之和：有虚假声明则减半，有致命违规则为 0。规则版本：%s。", score.Rules))
}

// price is a card's total, or what stands in for one.
func price(plan *order.Plan, card *score.Card) lang.Text {
	switch {
	case card.Total != nil:
		return lang.Same(card.Total.String())
	case plan.Status == order.Infeasible:
		return lang.T("\"impossible\"", "“无解”")
	}
	return lang.Same("-")
}
