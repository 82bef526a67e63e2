package sheet

import (
	"bytes"
	"encoding/csv"
	"errors"
	"io"
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/fairtable/fairtable/internal/textfile"
	"github.com/fairtable/fairtable/lang"
)

const separators = ",;\t|，；"

func readText(data []byte, wanted *layout) ([]Row, error) {
	text, err := textfile.DecodeFile(data)
	if err != nil {
		return nil, err
	} else if len(bytes.TrimSpace(text)) == 0 {
		return nil, lang.Errorf("it is empty: %v", "内容为空：%v", wanted.noHeader())
	}
	text = []byte(strings.NewReplacer("\r\n", "\n", "\r", "\n", "\x1a", "").Replace(string(text)))
	if err := checkWidth(text); err != nil {
		return nil, err
	}
	var best header
	var chosen rune
	for _, separator := range separators {
		top, _ := split(text, separator, true, headerSearch) // lazy quotes never fail, and so few rows pass no limit
		if head, found := wanted.findHeader(top); found && head.fit > best.fit {
			best, chosen = head, separator
		}
	}
	if chosen == 0 && bytes.HasPrefix(bytes.TrimSpace(text), []byte("<")) {
		return nil, lang.Errorf("this is a web page or XML, as some exports named .xls are; open it in a spreadsheet and save it as .xlsx or CSV",
			"这是网页或 XML（有些导出的 .xls 文件实为此格式）；请用表格软件打开，另存为 .xlsx 或 CSV")
	} else if chosen == 0 {
		top, _ := split(text, ',', true, headerSearch)
		return nil, wanted.whyNoHeader(top)
	}
	records, err := split(text, chosen, false, MaxRows+1)
	if err != nil {
		return nil, err
	} else if len(records) > MaxRows {
		return nil, lang.Errorf("more than the limit of %d rows", "超过 %d 行的上限", MaxRows)
	}
	return best.rows(records, chosen)
}

func newCSV(text []byte, separator rune, lazyQuotes bool) *csv.Reader {
	reader := csv.NewReader(bytes.NewReader(text))
	reader.Comma, reader.FieldsPerRecord, reader.LazyQuotes = separator, -1, lazyQuotes
	reader.TrimLeadingSpace = separator != '\t' // it would swallow empty cells between tabs
	return reader
}

// split returns up to limit records that hold something.
func split(text []byte, separator rune, lazyQuotes bool, limit int) (records []record, err error) {
	kept := 0
	for reader := newCSV(text, separator, lazyQuotes); len(records) < limit; {
		start := reader.InputOffset()
		cells, err := reader.Read()
		if errors.Is(err, io.EOF) {
			break
		}
		written := text[start:reader.InputOffset()]
		r := record{quoted: bytes.ContainsRune(written, '"')}
		if failure, failed := errors.AsType[*csv.ParseError](err); !failed {
			r.line, _ = reader.FieldPos(0)
		} else if r.line, cells = failure.StartLine, withBareQuotes(written, separator); cells == nil || !errors.Is(err, csv.ErrBareQuote) {
			return nil, lang.Errorf("line %d: a quotation mark is not closed, or text follows it",
				"第 %d 行：引号没有闭合，或者引号后面还有文字", r.line)
		}
		if !r.quoted {
			cells = joinTypedQuotes(cells, separator)
		}
		for i, cell := range cells {
			cells[i] = unguard(cell)
		}
		for r.width = len(cells); len(cells) > 0 && cells[len(cells)-1] == ""; {
			cells = cells[:len(cells)-1]
		}
		if len(cells) > 0 && !isRemark(cells) {
			r.cells = slices.Clone(cells) // so that the empty ones can be freed
			records, kept = append(records, r), kept+len(cells)
		}
		if kept > maxCells {
			return nil, errTooManyCells
		}
	}
	return records, nil
}

// withBareQuotes reads one record in which a quote inside a cell is just text.
// It returns nil if a quoted cell is left open, and would swallow the next row.
func withBareQuotes(written []byte, separator rune) []string {
	rows, _ := newCSV(slices.Concat(written, []byte("\nnext")), separator, true).ReadAll() // lazy quotes never fail
	if len(rows) != 2 {
		return nil
	}
	return rows[0]
}

var closingQuote = map[rune]string{'“': "”", '‘': "’", '„': "“", '「': "」", '\'': "'", '＂': "＂"}

// joinTypedQuotes makes one cell of “beef, pork”, whose quotes an editor or an input method has changed.
func joinTypedQuotes(cells []string, separator rune) []string {
	joined := cells[:0]
	for i, end := 0, 0; i < len(cells); i = end + 1 {
		cell := cells[i]
		opening, size := utf8.DecodeRuneInString(cell)
		next, _ := utf8.DecodeRuneInString(cell[size:])
		if end = i; closingQuote[opening] != "" && unicode.IsLetter(next) && !strings.Contains(cell[size:], closingQuote[opening]) {
			closes := func(cell string) bool { return strings.HasSuffix(trim(cell), closingQuote[opening]) }
			if n := slices.IndexFunc(cells[i:min(i+maxJoined, len(cells))], closes); n > 0 {
				end = i + n
				cell = strings.TrimSuffix(trim(strings.Join(cells[i:end+1], string(separator)+" "))[size:], closingQuote[opening])
			}
		}
		joined = append(joined, cell)
	}
	return joined
}

const maxJoined = 20

// checkCells refuses a line of text whose cells may have slipped out of their columns.
// Padded says that every row runs past the header, as some exports' do.
func (h header) checkCells(r record, separator rune, padded bool) error {
	if len(r.cells) > len(h.cells) || r.width > h.width && !padded && hasNeighbours(r.cells[1:]) {
		return lang.Errorf("line %d: has %d cells, but the header has %d; put quotes around a cell that holds the separator",
			"第 %d 行：有 %d 格，而表头只有 %d 格；含有分隔符的内容请加上引号", r.line, r.width, len(h.cells))
	}
	if at := strings.IndexAny(r.cells[0], ",;\t，；"); at >= 0 && r.width < len(h.cells) && !r.quoted {
		other, _ := utf8.DecodeRuneInString(r.cells[0][at:])
		return lang.Errorf("line %d: has %q where the header has %q; use the same between all cells, or put quotes around a cell that holds it",
			"第 %d 行：用了 %q，而表头用的是 %q；各格之间请用同一种分隔符，含有它的内容请加上引号", r.line, other, separator)
	}
	return nil
}

// hasNeighbours reports whether two cells side by side hold something, and so may be halves of one.
func hasNeighbours(cells []string) bool {
	for i := 1; i < len(cells); i++ {
		if cells[i-1] != "" && cells[i] != "" {
			return true
		}
	}
	return false
}
