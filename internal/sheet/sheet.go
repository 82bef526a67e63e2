// Package sheet reads a table as spreadsheets save it and as people type it:
// as .xlsx, or as text in any common encoding with any common separator; under
// a title, and with its columns in any order and named in Chinese or English.
package sheet

import (
	"strings"
	"unicode"

	"github.com/fairtable/fairtable/internal/lazy"
	"github.com/fairtable/fairtable/internal/textfile"
	"github.com/fairtable/fairtable/lang"
)

// MaxRows is the most rows that a table may have, empty ones aside.
const MaxRows = 100_000

// A Column is one that the caller wants.
type Column struct {
	// Name is the column's key in [Row.Cells], and its English header.
	Name string
	// Headers are its other names, the usual Chinese one first.
	Headers []string
	// Hints are parts of a longer header, such as a survey's question. They
	// count where no header is exact, and an earlier column's come first.
	Hints    []string
	Optional bool
	// Many lets several of the file's columns be this one. Their cells are joined, a line each.
	Many bool
	// Scale is the top of a score. If the header gives another, such as "out of 10",
	// that is written after each bare figure, in those words.
	Scale int
}

// A Row is one line below the header.
type Row struct {
	Line  int               // in the file, from 1
	Cells map[string]string // by Column.Name, trimmed
	Rest  []Cell            // those that hold something under any other header
	Note  string            // a footnote such as 备注：…, which may matter, and is all that its row holds
}

// A Cell is some text, and the header above it.
type Cell struct{ Header, Text string }

// Read returns the rows of a CSV, TSV or .xlsx file. Of the rows that name every
// required column, the header is the first that names most; a later one takes its
// place for the rows below. Rows above it, empty rows, comments and credits are
// passed over. A unit in a header that is not the usual one, such as (kJ), is
// written after each bare figure below it. An error names its line.
//
// A workbook gives its first visible sheet that has a header. Formulas give their
// stored result, dates and times are as 2026-10-20 and 09:30, and other numbers
// lose their format, but for the sign of a percentage or of another currency.
func Read(data []byte, columns []Column) ([]Row, error) {
	switch {
	case len(data) > textfile.MaxSize:
		return nil, textfile.TooLarge(textfile.MaxSize)
	case isZip(data):
		return readWorkbook(data, newLayout(columns))
	case isCompoundFile(data):
		return nil, lang.Errorf("an old .xls file, or one with a password; save it as a plain .xlsx or CSV", "这是旧版 .xls 文件或加了密码的文件，请另存为不加密的 .xlsx 或 CSV")
	}
	return readText(data, newLayout(columns))
}

// A record is a row's trimmed cells, up to the last that is not empty.
type record struct {
	line  int
	cells []string
	// Of a line of text: its cells with the empty ones, and whether it has a straight quote.
	width  int
	quoted bool
}

var (
	remark = lazy.Regexp(`(?i)^(#($|\D)|\x60{3}|(制表人?|填表人|统计人|日期|(数据)?来源|合计|总计|source|total) ?[:：]|共计? ?\d+ ?[人位家条个项]$)`)
	note   = lazy.Regexp(`(?i)^(注|注意|备注|说明|notes?) ?[:：]`)
	rule   = lazy.Regexp(`^(:?-{2,}:?|:-:?|-:)?$`)
)

// isRemark is true of a comment, a credit or a count, and of the fence and the rule of a table pasted from a chat.
func isRemark(cells []string) bool {
	if len(cells) == 1 {
		return remark.MatchString(cells[0])
	}
	for _, cell := range cells {
		if cell != "" && (!strings.Contains(cell, "-") || !rule.MatchString(cell)) {
			return false
		}
	}
	return true
}

// trim removes blanks, invisible ones included, and the ="..." with which
// exports keep a number as text.
func trim(cell string) string {
	cell = strings.TrimFunc(cell, func(r rune) bool { return r == 0 || unicode.IsSpace(r) || unicode.Is(unicode.Cf, r) })
	if len(cell) > 2 && strings.HasPrefix(cell, `="`) && strings.HasSuffix(cell, `"`) {
		return cell[2 : len(cell)-1]
	}
	return cell
}
