package sheet

import (
	"slices"
	"strings"
	"unicode"

	"golang.org/x/text/unicode/norm"

	"github.com/fairtable/fairtable/lang"
)

// Where a header is looked for: how many rows down, how many cells across, and
// in cells of how many bytes.
const headerSearch, headerWidth, headerLength = 50, 500, 300

// A layout is the columns that the caller wants.
type layout struct {
	columns []Column
	known   map[string]string // the Column.Name of each folded header
	many    map[string]bool   // the columns that may be there more than once
}

func newLayout(columns []Column) *layout {
	l := &layout{columns, map[string]string{}, map[string]bool{}}
	for _, c := range columns {
		l.many[c.Name] = c.Many
		for _, title := range append([]string{c.Name}, c.Headers...) {
			l.known[fold(title)] = c.Name
		}
	}
	return l
}

type header struct {
	record
	*layout
	names []string // the Column.Name of each cell, or "" for one that is not wanted
	units []string // of each cell, if it gives an unusual one or a scale
	exact int      // how many cells are a column's exact header
	fit   int      // two for each of those, and one for each guess
}

func (l *layout) findHeader(records []record) (best header, found bool) {
	for _, r := range records[:min(len(records), headerSearch)] {
		if h, complete := l.asHeader(r); complete && h.fit > best.fit {
			best, found = h, true
		}
	}
	return best, found
}

// asHeader reports whether r names every required column.
func (l *layout) asHeader(r record) (h header, complete bool) {
	h = header{record: r, layout: l, names: make([]string, len(r.cells)), units: make([]string, len(r.cells))}
	for i, cell := range r.cells[:min(len(r.cells), headerWidth)] {
		if len(cell) <= headerLength {
			h.names[i] = l.known[fold(cell)]
		}
		if h.names[i] != "" {
			h.exact, h.fit = h.exact+1, h.fit+2
		}
	}
	h.guess()
	return h, !slices.ContainsFunc(l.columns, func(c Column) bool { return !c.Optional && !slices.Contains(h.names, c.Name) })
}

// guess names the cells that are no column's exact header, where that column is still free, and finds the units.
// Of "price (USD)" and "price (a head)", the one with no unusual unit is taken, whichever comes first.
func (h *header) guess() {
	type guess struct {
		at         int
		name, unit string
	}
	var plain, others []guess
	for i, cell := range h.cells[:min(len(h.cells), headerWidth)] {
		if len(cell) > headerLength {
			continue
		}
		cell = norm.NFKC.String(cell)
		name, unit := h.readTitle(cell)
		if name != "" && unit == "" {
			plain = append(plain, guess{i, name, unit})
			continue
		}
		if name == "" && len(h.cells) > 1 { // a row of one cell is a title, or is split at the wrong separator
			name = h.hinted(cell)
		}
		others = append(others, guess{i, name, unit})
	}
	for _, g := range append(plain, others...) {
		if h.names[g.at] == "" && (h.many[g.name] || !slices.Contains(h.names, g.name)) {
			h.names[g.at], h.fit = g.name, h.fit+1
		}
		if h.names[g.at] == g.name {
			h.units[g.at] = g.unit
		}
	}
}

// rows reads the records below the header. A workbook's have no separator.
func (h header) rows(records []record, separator rune) ([]Row, error) {
	if err := h.checkUnique(); err != nil {
		return nil, err
	}
	records = slices.DeleteFunc(records, func(r record) bool {
		return r.line <= h.line || separator != 0 && !r.quoted && strings.HasPrefix(r.cells[0], "# ") && !slices.Equal(r.cells, h.cells)
	})
	padded := !slices.ContainsFunc(records, func(r record) bool { return r.width <= h.width && len(r.cells) > 1 })
	rows := []Row{}
	for _, r := range records {
		err := r.checkLengths()
		if err != nil {
			return nil, err
		}
		if next, isHeader := h.another(r); isHeader {
			h, err = next, next.checkUnique()
		} else if len(r.cells) == 1 && note.MatchString(r.cells[0]) {
			rows = append(rows, Row{Line: r.line, Note: r.cells[0]})
		} else if separator == 0 { // a cell beside the table is no sign of a stray separator
			rows = append(rows, h.row(r.line, r.cells[:min(len(r.cells), len(h.cells))]))
		} else if err = h.checkCells(r, separator, padded); err == nil {
			rows = append(rows, h.row(r.line, r.cells))
		}
		if err != nil {
			return nil, err
		}
	}
	return rows, nil
}

// another reports whether r is a header too, as where two lists are pasted into one.
func (h header) another(r record) (header, bool) {
	if slices.Equal(r.cells, h.cells) {
		return h, true
	}
	likely := false
	for _, cell := range r.cells[:min(len(r.cells), 3)] { // looking at every cell would double the time to read
		likely = likely || cell != "" && cell[0] > '9' && len(cell) <= headerLength && h.known[fold(cell)] != ""
	}
	if !likely {
		return h, false
	}
	next, complete := h.asHeader(r)
	return next, complete && next.exact > 1 && next.exact*2 > h.exact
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

func (h header) row(line int, cells []string) Row {
	row := Row{Line: line, Cells: map[string]string{}}
	for i, cell := range cells {
		if name := h.names[i]; name != "" {
			row.Cells[name] = strings.Trim(row.Cells[name]+"\n"+withUnit(cell, h.units[i]), "\n")
		} else if cell != "" {
			row.Rest = append(row.Rest, Cell{h.cells[i], cell})
		}
	}
	return row
}

// whyNoHeader is [layout.noHeader], unless one of the records is a header that was never cut into cells.
func (l *layout) whyNoHeader(records []record) error {
	for _, r := range records[:min(len(records), headerSearch)] {
		if len(r.cells) > 1 || len(r.cells[0]) > headerLength {
			continue
		}
		r.cells = strings.FieldsFunc(r.cells[0], func(c rune) bool { return unicode.IsSpace(c) || strings.ContainsRune(separators+"、", c) })
		if h, complete := l.asHeader(r); complete && h.exact > 1 {
			return lang.Errorf("line %d: the whole header is in one cell; part the columns with commas or tabs, or use a spreadsheet's Text to Columns",
				"第 %d 行：整个表头都挤在一格里；请用逗号或制表符分隔各列，或使用表格软件的“分列”功能", r.line)
		}
	}
	return l.noHeader()
}

func (l *layout) noHeader() error {
	var en, zh []string
	for _, c := range l.columns {
		if !c.Optional {
			en, zh = append(en, c.Name), append(zh, append(slices.Clone(c.Headers), c.Name)[0])
		}
	}
	return NoHeaderError{lang.Errorf("no header row found; the first row should be %q or %q",
		"没有找到表头；第一行应为 %[2]q 或 %[1]q", strings.Join(en, ","), strings.Join(zh, ","))}
}

// A NoHeaderError says that no row names the required columns.
type NoHeaderError struct{ error }

// Unwrap returns the message.
func (e NoHeaderError) Unwrap() error { return e.error }
