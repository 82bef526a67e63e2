package report

import (
	"strings"

	"github.com/fairtable/fairtable/internal/ordering/duel"
	"github.com/fairtable/fairtable/internal/ordering/source"
	"github.com/fairtable/fairtable/lang"
	"github.com/fairtable/fairtable/order"
)

// Bench reports the bench's scenarios in one table.
func Bench(scenarios []duel.Scenario) *Document {
	d := &Document{Title: lang.T("Fairtable bench", "Fairtable 基准场景"), Badge: source.Badge(scenarios[0].Origin, false)}
	head := []any{lang.T("Scenario", "场景"), lang.T("Optimum", "最优价")}
	for _, e := range scenarios[0].Entries {
		head = append(head, e.Label, lang.T("score", "得分"))
	}
	rows := [][]any{append(head, lang.T("Winner", "胜者"))}
	for _, s := range scenarios {
		row, winner := []any{s.Title, optimum(s.Record)}, lang.T("tie", "平局")
		for _, e := range s.Entries {
			answer := price(e.Plan, e.Card)
			if !e.Eligible {
				answer = lang.T("%s x", "%s x", answer)
			}
			if row = append(row, answer, e.Score); s.Winner != nil && *s.Winner == e.Agent {
				winner = e.Label
			}
		}
		rows = append(rows, append(row, winner))
	}
	d.Table("lr"+strings.Repeat("rr", len(scenarios[0].Entries))+"l", rows)
	var kinds []lang.Text
	for _, e := range scenarios[0].Entries {
		kinds = append(kinds, kindOf(e.Label, e.Kind))
	}
	d.Paragraph(lang.T("x marks an answer with a fatal violation. %s. Prices are NOT_VERIFIED.", "x 表示有致命违规。%s。价格未经核验（NOT_VERIFIED）。", lang.Join(kinds, semicolon)))
	return d
}

func optimum(r *duel.Record) any {
	switch {
	case r.Optimum != nil:
		return *r.Optimum
	case r.OptimumStatus == order.Infeasible:
		return lang.T("impossible", "无解")
	}
	return lang.T("unproven", "未证明")
}
