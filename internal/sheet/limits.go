package sheet

import (
	"bytes"
	"unicode/utf8"

	"github.com/fairtable/fairtable/lang"
)

// Limits on a table of either kind. The first two are Excel's own.
const (
	maxColumns = 16_384
	maxLength  = 32_767    // characters in a cell
	maxCells   = 2_000_000 // with the empty ones before the last of a row
)

var errTooManyCells = lang.Errorf("more than the limit of %d cells", "超过 %d 个单元格的上限", maxCells)

// checkWidth comes before the CSV reader, which takes some 80 bytes for each separator in a row.
func checkWidth(text []byte) error {
	number, quoted := 0, 0
	for line := range bytes.Lines(text) {
		number++
		width := 0
		for _, separator := range separators {
			width = max(width, bytes.Count(line, []byte(string(separator)))+1)
		}
		if bytes.ContainsRune(line, '"') {
			quoted += width // such lines may all be one row
		}
		switch {
		case width > maxColumns:
			return lang.Errorf("line %d: more than the limit of %d columns", "第 %d 行：超过 %d 列的上限", number, maxColumns)
		case quoted > maxCells:
			return errTooManyCells
		}
	}
	return nil
}

func (r record) checkLengths() error {
	for _, cell := range r.cells {
		if n := utf8.RuneCountInString(cell); n > maxLength {
			return lang.Errorf("line %d: a cell has %d characters, over the limit of %d", "第 %d 行：有一格写了 %d 个字符，超过了 %d 的上限", r.line, n, maxLength)
		}
	}
	return nil
}
