package report

import (
	"fmt"
	"strings"

	"github.com/fairtable/fairtable/internal/ordering/duel"
	"github.com/fairtable/fairtable/internal/ordering/source"
	"github.com/fairtable/fairtable/lang"
	"github.com/fairtable/fairtable/order"
)

// Bench reports the bench's scenarios in one table, and each agent's means in another.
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
	d.Table("l"+strings.Repeat("r", len(scenarios[0].Entries)), means(scenarios))
	var kinds []lang.Text
	for _, e := range scenarios[0].Entries {
		kinds = append(kinds, kindOf(e.Label, e.Kind))
	}
	d.Paragraph(lang.T("x marks an answer with a fatal violation. %s. Prices are NOT_VERIFIED.", "x 表示有致命违规。%s。价格未经核验（NOT_VERIFIED）。", lang.Join(kinds, semicolon)))
	return d
}

// means has a column for each agent, and a row for each score and count.
func means(scenarios []duel.Scenario) [][]any {
	entries := scenarios[0].Entries
	rows := [][]any{{lang.T("Mean of the scenarios", "各场景平均")}}
	for _, e := range entries {
		rows[0] = append(rows[0], e.Label)
	}
	row := func(label lang.Text, format string, figure func(duel.Entry) float64) {
		cells := []any{label}
		for i := range entries {
			sum := 0.0
			for _, s := range scenarios {
				sum += figure(s.Entries[i])
			}
			cells = append(cells, fmt.Sprintf(format, sum/float64(len(scenarios))))
		}
		rows = append(rows, cells)
	}
	for i, part := range entries[0].Parts {
		row(lang.T("%s /%d", "%s /%d", part.Name, part.Max), "%.2f", func(e duel.Entry) float64 { return e.Parts[i].Points.Float() })
	}
	row(lang.T("Total /100", "总分 /100"), "%.2f", func(e duel.Entry) float64 { return e.Score.Float() })
	row(lang.T("Tool calls", "工具调用"), "%.0f", func(e duel.Entry) float64 { return float64(e.Calls()) })
	row(lang.T("Carts weighed", "候选购物车"), "%.0f", func(e duel.Entry) float64 { return float64(e.Candidates) })
	return rows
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
