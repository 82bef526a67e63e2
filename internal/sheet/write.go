package sheet

import (
	"bytes"
	"encoding/csv"
	"io"
	"strings"
	"unicode"
	"unicode/utf8"

	"golang.org/x/text/unicode/norm"

	"github.com/fairtable/fairtable/internal/lazy"
)

// Write writes rows as a CSV file that a spreadsheet opens as it is: UTF-8
// with a byte order mark, without which Excel garbles Chinese. A cell that
// would be run as a formula gets an apostrophe in front. Numbers stay numbers,
// negative ones included, and [Read] takes the apostrophes off again.
func Write(w io.Writer, rows [][]string) error {
	if _, err := io.WriteString(w, "\uFEFF"); err != nil {
		return err
	}
	out := csv.NewWriter(w)
	for _, row := range rows {
		cells := make([]string, len(row))
		for i, cell := range row {
			cells[i] = inert(cell)
		}
		if err := out.Write(cells); err != nil {
			return err
		}
	}
	out.Flush()
	return out.Error()
}

// inert also guards what follows a semicolon, a tab or a line break, where a
// spreadsheet set to another separator would start a new cell.
func inert(cell string) string {
	if number.MatchString(cell) {
		return cell
	}
	guarded := atFormulas(cell, func(before []byte) []byte { return append(before, '\'') })
	if startsWithBreak(cell) {
		return "'" + guarded
	}
	return guarded
}

// unguard undoes [inert], and trims the cell.
func unguard(cell string) string {
	if !strings.Contains(cell, "'") {
		return trim(cell)
	} else if startsWithBreak(cell) {
		cell = strings.TrimPrefix(cell, "'")
	}
	return atFormulas(trim(cell), func(before []byte) []byte { return bytes.TrimSuffix(before, []byte("'")) })
}

var number = lazy.Regexp(`^[-+]?(\d+\.?\d*|\.\d+)([eE][-+]?\d+)?$`)

func startsWithBreak(cell string) bool {
	return strings.IndexAny(strings.TrimLeft(cell, "'"), "\t\r\n") == 0
}

// atFormulas copies a cell, and lets edit change what is before each sign that could start a formula.
func atFormulas(cell string, edit func(before []byte) []byte) string {
	var out []byte
	atStart := true
	for _, r := range cell {
		if atStart && strings.ContainsAny(norm.NFKC.String(string(r)), "=+-@") {
			out = edit(out)
		}
		out = utf8.AppendRune(out, r)
		unseen := r == '"' || r == '\'' || unicode.IsSpace(r) || unicode.IsControl(r) || unicode.Is(unicode.Cf, r)
		atStart = atStart && unseen || strings.ContainsRune(";\t\r\n", r)
	}
	return string(out)
}
