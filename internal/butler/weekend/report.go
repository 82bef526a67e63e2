package weekend

import (
	"github.com/fairtable/fairtable/internal/butler/advisor"
	"github.com/fairtable/fairtable/internal/butler/audit"
	"github.com/fairtable/fairtable/internal/butler/group"
	"github.com/fairtable/fairtable/internal/document"
	"github.com/fairtable/fairtable/lang"
)

// Report shows a result, and any advice beside it. With details, it has every check and the trace as well.
func (r *Result) Report(advice advisor.Advice, details bool) *document.Document {
	d := &document.Document{Title: lang.T("A day out", "周末出行"), Badge: r.Source}
	d.Headline(r.Headline)
	if r.Clash != nil {
		d.Paragraph(r.Clash.Advice)
	}
	if w := r.Weather; w != nil && w.Credit != "" {
		d.Paragraph(lang.T("%s (%s)", "%s（%s）", w.Text, w.Credit))
	} else if w != nil {
		d.Paragraph(w.Text)
	}
	var asked []lang.Text
	for _, c := range r.Constraints {
		asked = append(asked, lang.T("%s (%s)", "%s（%s）", wording(c), c.Strength.Text()))
	}
	if asked != nil {
		d.Paragraph(lang.T("Asked for: %s.", "条件：%s。", audit.Clauses(asked)))
	}
	for i := range r.Routes {
		r.Routes[i].describe(d, i+1, r.Start, details)
		if i < len(advice.Opinions) {
			d.Paragraph(advice.Opinions[i].Text())
		}
	}
	d.List(lang.T("Notes:", "说明："), advice.After(r.Notes))
	if details {
		var steps []lang.Text
		for _, s := range r.Trace {
			steps = append(steps, lang.T("[%s] %s", "[%s] %s", actions[s.Action], s.Text))
		}
		d.Steps(lang.T("How it was planned:", "规划过程："), steps)
	}
	if r.Question != nil && r.Status == group.OK {
		d.Headline(r.Question.Text)
	}
	return d
}

var actions = map[group.Action]lang.Text{
	group.Generate: {EN: "generate", ZH: "生成"}, group.Audit: {EN: "audit", ZH: "自检"}, group.Repair: {EN: "repair", ZH: "修正"}, group.Conclude: {EN: "result", ZH: "结论"},
}

func (r *Route) describe(d *document.Document, number int, start *Start, details bool) {
	d.Heading(lang.T("%d. %s", "%d. %s", number, r.Title))
	d.Paragraph(lang.T("%s.", "%s。", audit.Clauses(append([]lang.Text{r.Summary}, r.Reasons...))))
	rows := [][]any{
		{lang.T("Time", "时间"), lang.T("What", "安排"), lang.T("Where", "地点"), lang.T("A head", "人均"), lang.T("Getting there", "怎么去")},
		{audit.Clock(r.When.Start), lang.T("Set off", "出发"), start.Name, "", ""},
	}
	for _, s := range r.Stops {
		way := s.Leg.Text
		if s.FreeMinutes >= 15 {
			way = lang.T("%s; %d min to spare", "%s；空余 %d 分钟", way, s.FreeMinutes)
		}
		rows = append(rows, []any{clocks(s.Stay), s.Label, s.Title, s.Price, way})
	}
	d.Table("lllrl", append(rows, []any{audit.Clock(r.When.End), lang.T("Back", "返回"), start.Name, "", r.Back.Text}))
	if details {
		rows = [][]any{{lang.T("Check", "检查"), lang.T("Verdict", "结论"), lang.T("Finding", "说明")}}
		for _, f := range r.Audit {
			rows = append(rows, []any{f.Label, f.Verdict.Text(), f.Text})
		}
		d.Table("lll", rows)
		return
	}
	var verdicts, risks []lang.Text
	for _, verdict := range []audit.Verdict{audit.Pass, audit.Unknown, audit.Risk} {
		var checks []lang.Text
		for _, f := range r.Audit {
			if f.Verdict == verdict {
				checks = append(checks, f.Label)
			}
		}
		if checks != nil {
			verdicts = append(verdicts, lang.T("%s: %s", "%s：%s", verdict.Text(), lang.List(checks...)))
		}
	}
	d.Paragraph(lang.T("Audit — %s.", "自检 — %s。", audit.Clauses(verdicts)))
	for _, risk := range r.Risks {
		risks = append(risks, lang.T("[%s] %s", "[%s] %s", risk.Verdict.Text(), risk.Text))
	}
	d.List(lang.Text{}, risks)
}
