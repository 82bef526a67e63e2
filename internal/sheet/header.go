package sheet

import (
	"slices"
	"strings"
	"unicode"

	"golang.org/x/text/unicode/norm"

	"github.com/fairtable/fairtable/internal/lazy"
	"github.com/fairtable/fairtable/lang"
)

// Where a header is looked for: how many rows down, how many cells across, and
// in cells of how many bytes.
const headerSearch, headerWidth, headerLength = 50, 500, 300

type header struct {
	record
	names []string        // the Column.Name of each cell, or "" for one that is not wanted
	many  map[string]bool // the columns that may be there more than once
	fit   int             // two for each exact header, and one for each guess
}

func findHeader(records []record, columns []Column) (best header, found bool) {
	known, many := map[string]string{}, map[string]bool{}
	for _, c := range columns {
		many[c.Name] = c.Many
		for _, title := range append([]string{c.Name}, c.Headers...) {
			known[fold(title)] = c.Name
		}
	}
	for _, r := range records[:min(len(records), headerSearch)] {
		h := header{record: r, many: many, names: make([]string, len(r.cells))}
		for i, cell := range r.cells[:min(len(r.cells), headerWidth)] {
			if len(cell) <= headerLength {
				h.names[i] = known[fold(cell)]
			}
			if h.names[i] != "" {
				h.fit += 2
			}
		}
		h.guess(columns, known)
		if h.fit > best.fit && !slices.ContainsFunc(columns, func(c Column) bool { return !c.Optional && !slices.Contains(h.names, c.Name) }) {
			best, found = h, true
		}
	}
	return best, found
}

// asides are a question's number, and a unit or a remark in brackets.
var asides = lazy.Regexp(`^\d+[.、)]|[(\[【][^)\]】]*[)\]】]`)

// guess names the cells that are no column's exact header, where that column is still free.
func (h *header) guess(columns []Column, known map[string]string) {
	for i, cell := range h.cells[:min(len(h.cells), headerWidth)] {
		if h.names[i] != "" || len(cell) > headerLength {
			continue
		}
		title := fold(asides.ReplaceAllString(norm.NFKC.String(cell), ""))
		name := known[title]
		for _, c := range columns {
			// A row of one cell is a title, or is split at the wrong separator.
			if name == "" && len(h.cells) > 1 && slices.ContainsFunc(c.Hints, func(hint string) bool { return strings.Contains(title, fold(hint)) }) {
				name = c.Name
			}
		}
		if h.many[name] || !slices.Contains(h.names, name) {
			h.names[i], h.fit = name, h.fit+1
		}
	}
}

func (h header) rows(records []record) ([]Row, error) {
	if err := h.checkUnique(); err != nil {
		return nil, err
	}
	rows := []Row{}
	for _, r := range records {
		if r.line <= h.line || slices.Equal(r.cells, h.cells) {
			continue
		}
		row, err := h.row(r)
		if err != nil {
			return nil, err
		}
		rows = append(rows, row)
	}
	return rows, nil
}

// fold makes "Opening Hours", "opening_hours" and "ＯＰＥＮＩＮＧ-ＨＯＵＲＳ*" equal.
func fold(title string) string {
	return strings.Map(func(r rune) rune {
		if unicode.IsLetter(r) || unicode.IsDigit(r) {
			return unicode.ToLower(r)
		}
		return -1
	}, norm.NFKC.String(title))
}

func (h header) checkUnique() error {
	for i, name := range h.names {
		if name == "" || h.many[name] {
			continue
		}
		if first := slices.Index(h.names, name); first < i {
			return lang.Errorf("line %d: the columns %.40q and %.40q mean the same; keep one",
				"第 %d 行：%.40q 和 %.40q 两列含义相同，请只保留一列", h.line, h.cells[first], h.cells[i])
		}
	}
	return nil
}

func (h header) row(r record) (Row, error) {
	if len(r.cells) > len(h.cells) {
		return Row{}, lang.Errorf("line %d: has %d cells, but the header has %d; put quotes around a cell that holds the separator",
			"第 %d 行：有 %d 格，而表头只有 %d 格；含有分隔符的内容请加上引号", r.line, len(r.cells), len(h.cells))
	}
	row := Row{Line: r.line, Cells: map[string]string{}}
	for i, cell := range r.cells {
		if name := h.names[i]; name != "" {
			row.Cells[name] = strings.Trim(row.Cells[name]+"\n"+cell, "\n")
		} else if cell != "" {
			row.Rest = append(row.Rest, Cell{h.cells[i], cell})
		}
	}
	return row, nil
}

func noHeader(columns []Column) error {
	var en, zh []string
	for _, c := range columns {
		if !c.Optional {
			en, zh = append(en, c.Name), append(zh, append(slices.Clone(c.Headers), c.Name)[0])
		}
	}
	return lang.Errorf("no header row found; the first row should be %q or %q",
		"没有找到表头；第一行应为 %[2]q 或 %[1]q", strings.Join(en, ","), strings.Join(zh, ","))
}
