package sheet

import (
	"slices"
	"strings"
	"unicode"

	"golang.org/x/text/unicode/norm"

	"github.com/fairtable/fairtable/lang"
)

// headerSearch is how many rows may stand above the header.
const headerSearch = 50

type header struct {
	record
	names []string // the Column.Name of each cell, or "" for one that is not wanted
}

func findHeader(text []byte, separator rune, columns []Column) (header, bool) {
	known := map[string]string{}
	for _, c := range columns {
		for _, title := range append([]string{c.Name}, c.Headers...) {
			known[fold(title)] = c.Name
		}
	}
	records, _ := split(text, separator, true, headerSearch) // lazy quotes never fail
	for _, r := range records {
		h := header{record: r}
		for _, cell := range r.cells {
			h.names = append(h.names, known[fold(cell)])
		}
		if !slices.ContainsFunc(columns, func(c Column) bool { return !c.Optional && !slices.Contains(h.names, c.Name) }) {
			return h, true
		}
	}
	return header{}, false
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
		if name == "" {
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
		if h.names[i] != "" {
			row.Cells[h.names[i]] = cell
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
