// Package sheet reads a table as spreadsheets save it and as people type it:
// in any common encoding, with any common separator, under a title, and with
// its columns in any order and named in Chinese or English.
package sheet

import (
	"bytes"
	"encoding/csv"
	"errors"
	"io"
	"slices"
	"strings"
	"unicode"

	"github.com/fairtable/fairtable/internal/textfile"
	"github.com/fairtable/fairtable/lang"
)

// MaxRows is the most rows that a table may have, empty ones aside.
const MaxRows = 100_000

// A Column is one that the caller wants. Others in the file are passed over.
type Column struct {
	// Name is the column's key in [Row.Cells], and its English header.
	Name string
	// Headers are its other names, the usual Chinese one first.
	Headers  []string
	Optional bool
}

// A Row is one line below the header.
type Row struct {
	Line  int               // in the file, from 1
	Cells map[string]string // by Column.Name, trimmed
}

// Read returns the rows of a CSV or TSV file. The header is the first row that
// names every required column. Rows above it, empty rows, repeats of the header
// and comments starting with # are passed over. An error names its line.
func Read(data []byte, columns []Column) ([]Row, error) {
	text, err := textfile.Decode(data)
	if err != nil {
		return nil, err
	}
	text = []byte(strings.NewReplacer("\r\n", "\n", "\r", "\n", "\x1a", "").Replace(string(text)))
	for _, separator := range ",;\t|，；" {
		if _, found := findHeader(text, separator, columns); found {
			return readRows(text, separator, columns)
		}
	}
	return nil, noHeader(columns)
}

func readRows(text []byte, separator rune, columns []Column) ([]Row, error) {
	records, err := split(text, separator, false, MaxRows+1)
	if errors.Is(err, csv.ErrBareQuote) {
		records, err = split(text, separator, true, MaxRows+1) // a quote inside a cell is just text
	}
	if failure, ok := errors.AsType[*csv.ParseError](err); ok {
		return nil, lang.Errorf("line %d: a quotation mark is not closed, or text follows it",
			"第 %d 行：引号没有闭合，或者引号后面还有文字", failure.StartLine)
	}
	if len(records) > MaxRows {
		return nil, lang.Errorf("more than the limit of %d rows", "超过 %d 行的上限", MaxRows)
	}
	head, _ := findHeader(text, separator, columns)
	if err := head.checkUnique(); err != nil {
		return nil, err
	}
	rows := []Row{}
	for _, r := range records {
		if r.line <= head.line || slices.Equal(r.cells, head.cells) {
			continue
		}
		row, err := head.row(r)
		if err != nil {
			return nil, err
		}
		rows = append(rows, row)
	}
	return rows, nil
}

// A record is a row's trimmed cells, up to the last that is not empty.
type record struct {
	line  int
	cells []string
}

// split returns up to limit records that hold something.
func split(text []byte, separator rune, lazyQuotes bool, limit int) ([]record, error) {
	reader := csv.NewReader(bytes.NewReader(text))
	reader.Comma, reader.FieldsPerRecord, reader.LazyQuotes = separator, -1, lazyQuotes
	reader.TrimLeadingSpace = separator != '\t' // it would swallow empty cells between tabs
	var records []record
	for len(records) < limit {
		cells, err := reader.Read()
		if errors.Is(err, io.EOF) {
			break
		} else if err != nil {
			return nil, err
		}
		line, _ := reader.FieldPos(0)
		for i, cell := range cells {
			cells[i] = trim(cell)
		}
		for len(cells) > 0 && cells[len(cells)-1] == "" {
			cells = cells[:len(cells)-1]
		}
		if len(cells) > 0 && !isRemark(cells) {
			records = append(records, record{line, cells})
		}
	}
	return records, nil
}

// isRemark is true of a comment, and of the fence around a table pasted from a chat.
func isRemark(cells []string) bool {
	return len(cells) == 1 && (strings.HasPrefix(cells[0], "#") || strings.HasPrefix(cells[0], "```"))
}

// trim removes blanks, invisible ones included, and the ="..." with which
// exports keep a number as text.
func trim(cell string) string {
	cell = strings.TrimFunc(cell, func(r rune) bool { return unicode.IsSpace(r) || unicode.Is(unicode.Cf, r) })
	if len(cell) > 2 && strings.HasPrefix(cell, `="`) && strings.HasSuffix(cell, `"`) {
		return cell[2 : len(cell)-1]
	}
	return cell
}
