// Package explain reports a group's decision or a diner's picks, with a model's
// opinions beside them where there are any.
package explain

import (
	"fmt"
	"slices"
	"strings"

	"github.com/fairtable/fairtable/internal/butler/advisor"
	"github.com/fairtable/fairtable/internal/butler/audit"
	"github.com/fairtable/fairtable/internal/butler/eat"
	"github.com/fairtable/fairtable/internal/butler/group"
	"github.com/fairtable/fairtable/internal/document"
	"github.com/fairtable/fairtable/internal/term"
	"github.com/fairtable/fairtable/lang"
)

// Extras are the optional parts of a report.
type Extras struct {
	Advice advisor.Advice
	// Trace adds the loop's steps, and every option's audit in full.
	Trace bool
}

// Meet reports a group's decision.
func Meet(d *group.Decision, x Extras) *document.Document {
	doc := &document.Document{Title: lang.T("Where to meet", "约在哪里"), Badge: d.Source}
	doc.Headline(d.Headline)
	clash(doc, d.Clash)
	var conflicts []lang.Text
	for _, c := range d.Conflicts {
		conflicts = append(conflicts, c.Text)
	}
	doc.List(lang.T("Conflicts:", "分歧："), conflicts)
	if len(d.Options) > 0 {
		scores(doc, d)
	}
	for i := range d.Options {
		option(doc, i, &d.Options[i], x)
	}
	var understood []lang.Text
	for _, m := range d.Members {
		if needs := needs(m); needs.EN != "" {
			understood = append(understood, audit.Of(m.Name, needs))
		}
	}
	if understood != nil {
		doc.Heading(lang.T("What was understood, private needs aside", "读到的条件（不含不公开的）"))
		doc.List(lang.Text{}, understood)
	}
	closing(doc, d.Status, d.Question, d.Trace, d.Notes, x)
	return doc
}

// Eat reports a diner's picks.
func Eat(r *eat.Result, x Extras) *document.Document {
	doc := &document.Document{Title: lang.T("What to eat", "吃什么"), Badge: r.Source}
	doc.Headline(r.Headline)
	clash(doc, r.Clash)
	if needs := needs(r.Understood); needs.EN != "" {
		doc.Paragraph(needs)
	}
	notes := slices.Clone(r.Notes)
	for _, clause := range r.Reading.Unread {
		notes = append(notes, lang.T("Not understood, so not taken into account: %s", "没读懂，因此没有计入：%s", clause))
	}
	for i := range r.Picks {
		option(doc, i, &r.Picks[i], x)
	}
	closing(doc, r.Status, r.Question, r.Trace, notes, x)
	return doc
}

func needs(m group.Understood) lang.Text {
	var parts []lang.Text
	if len(m.Musts) > 0 {
		parts = append(parts, lang.T("Must: %s.", "必须：%s。", audit.Clauses(m.Musts)))
	}
	if len(m.Wishes) > 0 {
		parts = append(parts, lang.T("Wish: %s.", "希望：%s。", audit.Clauses(m.Wishes)))
	}
	if m.Weight > 1 {
		parts = append(parts, lang.T("Counts %.3g times as much.", "权重 %.3g 倍。", m.Weight))
	}
	return lang.Join(parts, lang.Text{EN: " "})
}

func clash(doc *document.Document, c *group.Clash) {
	if c != nil {
		doc.Paragraph(c.Advice)
	}
}

func scores(doc *document.Document, d *group.Decision) {
	head, total := []any{lang.T("Satisfaction", "满意度")}, []any{lang.T("Score", "总分")}
	for i, o := range d.Options {
		head, total = append(head, lang.T("%d. %s", "%d. %s", i+1, lang.Text{EN: short(o.Place.Title().EN), ZH: short(o.Place.Title().ZH)})), append(total, document.Strong(fmt.Sprintf("%.1f", o.Score)))
	}
	rows := [][]any{head}
	for _, m := range d.Members {
		row := []any{m.Name}
		for _, o := range d.Options {
			var cell any = o.Satisfaction[m.Name]
			if o.Satisfaction[m.Name] < d.Floor {
				cell = document.Warn(cell)
			}
			row = append(row, cell)
		}
		rows = append(rows, row)
	}
	doc.Table("lrrr", append(rows, total))
	doc.Paragraph(lang.T("The score is 0.7 × the mean + 0.3 × the lowest. A place ranks lower if it leaves somebody under %d.",
		"总分 = 平均满意度 × 0.7 + 最低满意度 × 0.3。有人低于 %d 的地点排在后面。", d.Floor))
}

// short cuts a name to fit the head of a column.
func short(name string) string {
	const widest = 20
	letters := []rune(fmt.Sprintf("%.*s", widest, name))
	for term.Width(string(letters)) > widest {
		letters = letters[:len(letters)-1]
	}
	if string(letters) == name {
		return name
	}
	return string(letters) + "…"
}

func option(doc *document.Document, i int, o *group.Option, x Extras) {
	doc.Heading(lang.T("%d. %s", "%d. %s", i+1, o.Place.Title()))
	doc.Paragraph(lang.T("%s · %s", "%s · %s", o.Summary, audit.Span{Start: o.Start, End: o.End}.Text()))
	var lines []lang.Text
	add := func(label lang.Text, items []lang.Text) {
		if len(items) > 0 {
			lines = append(lines, lang.T("%s: %s", "%s：%s", label, audit.Clauses(items)))
		}
	}
	add(lang.T("Why", "理由"), o.Reasons)
	for _, c := range o.GaveWay {
		lines = append(lines, c.Text)
	}
	if len(o.Members) == 1 {
		add(lang.T("Not met", "没满足"), o.Members[0].Missed)
	}
	add(lang.T("Ask first", "先问清楚"), o.Confirm)
	byVerdict := map[audit.Verdict][]lang.Text{}
	for _, f := range o.Audit {
		byVerdict[f.Verdict] = append(byVerdict[f.Verdict], f.Label)
		if f.Verdict == audit.Risk && f.Check != audit.Taste && f.Check != audit.Musts && !x.Trace {
			add(lang.T("Risk", "风险"), []lang.Text{f.Text})
		}
	}
	var verdicts []lang.Text
	for _, v := range []audit.Verdict{audit.Pass, audit.Risk, audit.Unknown} {
		if labels := lang.List(byVerdict[v]...); labels.EN != "" && !x.Trace {
			labels.EN = strings.ToLower(labels.EN)
			verdicts = append(verdicts, lang.T("%s (%s)", "%s（%s）", v.Text(), labels))
		}
	}
	add(lang.T("Audit", "自检"), verdicts)
	if i < len(x.Advice.Opinions) {
		lines = append(lines, x.Advice.Opinions[i].Text())
	}
	if doc.List(lang.Text{}, lines); x.Trace {
		var findings []lang.Text
		for _, f := range o.Audit {
			findings = append(findings, lang.T("%s, %s: %s", "%s，%s：%s", f.Label, f.Verdict.Text(), f.Text))
		}
		doc.List(lang.T("Audit:", "自检："), findings)
	}
}

func closing(doc *document.Document, status group.Status, q *group.Question, trace []group.Step, notes []lang.Text, x Extras) {
	if x.Trace {
		var steps []lang.Text
		for _, s := range trace {
			steps = append(steps, s.Text)
		}
		doc.Heading(lang.T("How it was decided", "决策过程"))
		doc.Steps(lang.Text{}, steps)
	}
	notes = x.Advice.After(notes)
	if q != nil && status == group.OK {
		notes = append(notes, lang.T("It would help to know this. %s", "还想问一句。%s", q.Text))
	}
	if len(notes) > 0 {
		doc.Heading(lang.T("Notes", "说明"))
		doc.List(lang.Text{}, notes)
	}
}
