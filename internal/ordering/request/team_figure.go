package request

import (
	"strconv"
	"strings"

	"github.com/fairtable/fairtable/internal/lazy"
	"github.com/fairtable/fairtable/internal/numeral"
	"github.com/fairtable/fairtable/lang"
)

const monthName = `(jan|feb|mar|apr|may|jun|jul|aug|sep|oct|nov|dec)`

var (
	// lostCell is a formula's error, a ditto mark, or Chinese saved in an encoding that has none.
	lostCell = lazy.Regexp(`^(#[A-Z/0]+[!?]|#{3,}|\?{2,}|\x{FFFD}+|[〃"”])$`)
	// madeDate is what a spreadsheet makes of a range such as 10-20.
	madeDate = lazy.Regexp(`(?i)^(\d+ ?[年月]|\d{1,4}[-/.]\d\d?[-/.]\d{1,4}\b|\d\d?[-. ]+` + monthName + `\b|` + monthName + `[-. ]+\d)`)
	notYuan  = lazy.Regexp(`(?i)\d ?(` + numeral.OtherCurrencies + `)($|[^a-z])|(^|[^a-z])(` + numeral.OtherCurrencies + `) ?\d|^\d+ ?(分|fen|角)$`)
)

// figureCell reads a cell under a budget or a nutrient, unless it could mean two things.
func (r *reading) figureCell(seat, line int, cell string, c teamColumn) {
	figure, sure := numeral.InCell(cell)
	if n, err := strconv.ParseFloat(figure, 64); err == nil && n < 1e12 && strings.ContainsAny(figure, "eE") {
		figure, sure = strconv.FormatFloat(n, 'f', -1, 64), true
	}
	switch {
	case madeDate.MatchString(cell):
		r.leaveOut(line, cell, lang.T("left out: the spreadsheet made a date of it; write a range as 10~20", "已略过：表格软件把它变成了日期；范围请写成 10~20"))
	case !sure:
		r.leaveOut(line, cell, lang.T("left out: the point may mark thousands; write 1200 or 1.2", "已略过：无法判断这是小数点还是千位分隔符；请写成 1200 或 1.2"))
	case notYuan.MatchString(figure):
		r.leaveOut(line, cell, lang.T("left out: write money in yuan", "已略过：金额请以元为单位"))
	default:
		r.cell(seat, line, figure, c)
	}
}
