package report

import (
	"slices"

	"github.com/fairtable/fairtable/internal/document"
	"github.com/fairtable/fairtable/internal/ordering/phrase"
	"github.com/fairtable/fairtable/internal/ordering/source"
	"github.com/fairtable/fairtable/lang"
	"github.com/fairtable/fairtable/order/judge"
)

// official writes what a store said of the plans, and returns the notes on prices.
func (d writer) official(l *source.Live) []lang.Text {
	unquoted := lang.T("Prices are NOT_VERIFIED: they come from the menu, not from an official quote.", "价格未经核验（NOT_VERIFIED）：按菜单计算，没有官方报价。")
	if l == nil {
		return []lang.Text{unquoted}
	}
	if len(l.Checks)+len(l.Corrections) > 0 {
		d.Heading(lang.T("Official price (%s)", "官方核价（%s）", l.Label()))
	}
	var corrections []lang.Text
	for _, c := range l.Corrections {
		corrections = append(corrections, c.Message)
	}
	if len(corrections) > 0 {
		d.List(lang.T("The store disagreed with an earlier plan, so the menu was corrected and the plan made again:", "门店报价与先前的方案不符，已修正菜单并重新求解："), corrections)
	}
	for _, check := range l.Checks {
		d.priceCheck(check)
	}
	if len(l.Checks) == 0 {
		return slices.Concat([]lang.Text{unquoted}, l.Notes)
	}
	return slices.Clone(l.Notes)
}

func (d writer) priceCheck(check source.PriceCheck) {
	rows := [][]any{{lang.T("Order", "订单"), lang.T("Item", "商品"), lang.T("Menu", "菜单价"), lang.T("Store", "官方价"), lang.T("Result", "结果")}}
	var reasons []lang.Text
	for i, o := range check.Orders {
		first := len(rows)
		for _, line := range o.Lines {
			name := phrase.Multiple(line.Name, max(line.Qty, 1)) // a fee, or what was not asked for, has none
			var quoted, finding any = line.Quoted, line.Finding.Label()
			if line.Finding == source.Dropped {
				quoted = "-"
			}
			if line.Finding != source.Same {
				finding = document.Bad(finding)
			}
			rows = append(rows, []any{"", name, line.Expected, quoted, finding})
		}
		var quoted any = "-"
		if o.Quoted != nil {
			quoted = *o.Quoted
		}
		rows = append(rows, []any{"", lang.T("To pay", "应付"), o.Expected, quoted, statusCell(o.Status)})
		if rows[first][0] = i + 1; o.Reason.EN != "" {
			reasons = append(reasons, lang.T("Order %d: %s", "第 %d 单：%s", i+1, o.Reason))
		}
	}
	d.Paragraph(check.Summary())
	d.Table("rlrrl", rows)
	if len(reasons) > 0 {
		d.List(lang.Text{}, reasons)
	}
}

func statusCell(status judge.PriceStatus) document.Cell {
	switch status {
	case judge.Verified:
		return document.Good(string(status))
	case judge.Mismatch:
		return document.Bad(string(status))
	}
	return document.Warn(string(status))
}
