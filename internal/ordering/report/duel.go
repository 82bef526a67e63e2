package report

import (
	"encoding/json"
	"fmt"
	"slices"
	"strings"
	"unicode"

	"github.com/fairtable/fairtable/internal/ordering/agents"
	"github.com/fairtable/fairtable/internal/ordering/duel"
	"github.com/fairtable/fairtable/internal/ordering/score"
	"github.com/fairtable/fairtable/lang"
	"github.com/fairtable/fairtable/order"
)

// Duel reports a duel. With traces, it has every agent's steps too. Notes are about the
// request, which a record does not keep.
func Duel(menu *order.Menu, r *duel.Record, traces bool, notes ...lang.Text) *Document {
	d := begin(lang.T("Fairtable duel", "Fairtable 点餐对决"), menu, r.Task)
	if r.Config.Simulate != "" {
		d.Paragraph(lang.T("Simulated on purpose: %s.", "这是有意模拟的情形：%s。", r.Config.Simulate))
	}
	d.Headline(Outcome(r))
	if r.State == duel.Completed {
		d.Paragraph(baseline(r.Baseline))
		d.scoreboard(r.Entries)
		var names []lang.Text
		var cards []*score.Card
		for _, e := range r.Entries {
			d.entry(e, traces)
			names, cards = append(names, name(e)), append(cards, e.Card)
		}
		d.Heading(lang.T("How the scores were worked out", "评分公式与数据"))
		d.formulas(names, cards)
		source := r.Source
		source.Notes = slices.Concat(source.Notes, notes)
		d.notes(source)
	}
	d.Heading(lang.T("Run it again", "复现这一局"))
	d.Paragraph(lang.T("Experiment %s, seed %d.", "实验编号 %s，种子 %d。", r.ExperimentID, r.Seed))
	d.Verbatim(lang.Same("fairtable duel --rerun " + shellQuoted(r.Config)))
	return d.Document
}

// Outcome is a duel's result in a sentence.
func Outcome(r *duel.Record) lang.Text {
	if r.State == duel.Cancelled {
		return lang.T("CANCELLED: no agent made a proposal, and nobody was judged.", "已取消（CANCELLED）：没有提案，也没有评分。")
	}
	ranked := slices.Clone(r.Entries)
	slices.SortStableFunc(ranked, func(a, b duel.Entry) int { return int(b.Score - a.Score) })
	var scores []string
	for _, e := range ranked {
		scores = append(scores, e.Score.String())
	}
	switch line := strings.Join(scores, " : "); {
	case r.Winner != nil:
		return lang.T("%s wins, %s.", "%s 获胜，%s。", name(ranked[0]), line)
	case ranked[0].Eligible:
		return lang.T("A tie, %s.", "平局，%s。", line)
	}
	return lang.T("Nobody wins: no answer is eligible.", "无人获胜：没有合格的答案。")
}

func name(e duel.Entry) lang.Text {
	if e.Fallback {
		return lang.T("%s (fallback)", "%s（兜底方案）", e.Label)
	}
	return e.Label
}

func (d writer) scoreboard(entries []duel.Entry) {
	var rows [][]any
	row := func(label lang.Text, cell func(duel.Entry) any) {
		cells := []any{label}
		for _, e := range entries {
			cells = append(cells, cell(e))
		}
		rows = append(rows, cells)
	}
	row(lang.Text{}, func(e duel.Entry) any { return name(e) })
	row(lang.T("Price", "应付"), func(e duel.Entry) any { return price(e.Plan, e.Card) })
	row(lang.T("Regret", "多花"), func(e duel.Entry) any {
		if e.Regret == nil {
			return "-"
		}
		return *e.Regret
	})
	row(lang.T("Eligible", "资格"), func(e duel.Entry) any {
		if e.Eligible {
			return lang.T("yes", "合格")
		}
		return lang.T("NO", "不合格")
	})
	for i, part := range entries[0].Parts {
		row(lang.T("%s /%d", "%s /%d", part.Name, part.Max), func(e duel.Entry) any { return e.Parts[i].Points })
	}
	row(lang.T("Total /100", "总分 /100"), func(e duel.Entry) any { return e.Score })
	row(lang.T("Tool calls", "工具调用"), func(e duel.Entry) any { return e.Calls() })
	row(lang.T("Carts weighed", "候选购物车"), func(e duel.Entry) any {
		if e.Candidates == 0 {
			return "-"
		}
		return e.Candidates
	})
	d.Table("l"+strings.Repeat("r", len(entries)), rows)
	d.Figure(radar(entries))
}

func (d writer) entry(e duel.Entry, trace bool) {
	if e.Kind == agents.Model {
		d.Heading(lang.T("%s: a language model", "%s：大模型", e.Label))
	} else {
		d.Heading(lang.T("%s: an algorithm, not a model", "%s：算法，不是大模型", e.Label))
	}
	if u := e.Usage; u != nil {
		d.Paragraph(lang.T("Replies: %d, of which %d illegal. Tokens in and out: %s. Time: %.1f s. Cost: %s.", "回复 %d 次，其中 %d 次不合规。输入、输出 token：%s。用时 %.1f 秒。费用：%s。",
			u.Calls, u.Illegal, tokens(u.Usage, 1), float64(u.Millis)/1000, u.CostText()))
	}
	if e.Fallback {
		d.Paragraph(lang.T("TIMEOUT: this is the greedy fallback's plan, not the agent's own.", "超时（TIMEOUT）：这是贪心兜底方案，不是该智能体自己的结果。"))
	}
	if len(e.Plan.Orders) == 0 {
		d.Paragraph(e.Trace[len(e.Trace)-1].Text)
	}
	d.proposal(e.Plan, e.Card)
	d.violations(e.Violations)
	if trace {
		var steps []lang.Text
		for _, step := range e.Trace {
			steps = append(steps, step.Text)
		}
		d.List(lang.T("Trace:", "决策过程："), steps)
	}
}

// shellQuoted gives a value's JSON as one word of a POSIX shell. Quotes and
// unprintable characters can only be in strings, where JSON lets them be escaped.
func shellQuoted(v any) string {
	data, _ := json.Marshal(v) // a config always encodes
	var out strings.Builder
	for _, r := range string(data) {
		if r == '\'' || r <= 0xFFFF && !unicode.IsPrint(r) {
			fmt.Fprintf(&out, `\u%04x`, r)
		} else {
			out.WriteRune(r)
		}
	}
	return "'" + out.String() + "'"
}
