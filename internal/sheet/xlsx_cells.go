package sheet

import (
	"cmp"
	"encoding/xml"
	"errors"
	"slices"
	"strconv"
	"strings"

	"github.com/fairtable/fairtable/internal/lazy"
)

// A grid gathers the cells of one sheet.
type grid struct {
	book    *workbook
	records []record // by rising line
	line    int
	column  int    // of the cell being read, from 1
	kind    string // of that cell
	style   int
	formula bool
}

func (b *workbook) records(part string) ([]record, error) {
	g := &grid{book: b}
	if err := b.walk(part, visitor{start: g.start, end: g.end}); err != nil {
		return nil, err
	}
	return slices.DeleteFunc(g.records, func(r record) bool { return isRemark(r.cells) }), nil
}

// start follows the place in the sheet. Rows and cells need not give theirs.
func (g *grid) start(e xml.StartElement) error {
	switch e.Name.Local {
	case "row":
		line, _ := strconv.ParseInt(attr(e, "r"), 10, 31)
		g.line, g.column = max(int(line), g.line+1), 0
	case "c":
		column, _ := place(attr(e, "r"))
		g.column, g.kind = cmp.Or(column, g.column+1), attr(e, "t")
		g.style, _ = strconv.Atoi(attr(e, "s"))
		g.formula = false
	case "f":
		g.formula = true
	case "mergeCell":
		return g.fillDown(attr(e, "ref"))
	}
	return nil
}

func (g *grid) end(_, text string) error {
	text, err := g.value(text)
	if text = trim(text); err != nil || text == "" || g.line == 0 || g.column == 0 {
		return err
	}
	if len(g.records) == 0 || g.records[len(g.records)-1].line != g.line {
		if g.records = append(g.records, record{line: g.line}); len(g.records) > MaxRows {
			return errTooLarge
		}
	}
	return g.set(&g.records[len(g.records)-1], g.column, text)
}

// set charges for the text too, since a short cell can stand for a long shared string.
func (g *grid) set(r *record, column int, text string) error {
	more := max(column-len(r.cells), 0)
	g.book.cells, g.book.text = g.book.cells+more+1, g.book.text+len(text)
	if g.book.cells > maxCells || g.book.text > maxUnpacked {
		return errTooLarge
	}
	r.cells = append(r.cells, make([]string, more)...)
	r.cells[column-1] = text
	return nil
}

var escaped = lazy.Regexp(`_x[0-9A-Fa-f]{4}_`)

func (g *grid) value(text string) (string, error) {
	switch g.kind {
	case "s":
		i, err := strconv.Atoi(strings.TrimSpace(text))
		if text == "" {
			return "", nil
		} else if err != nil || i < 0 || i >= len(g.book.strings) {
			return "", errors.New("a cell names a string that is missing")
		}
		text = g.book.strings[i]
	case "b":
		return map[string]string{"0": "FALSE", "1": "TRUE"}[text], nil
	case "", "n":
		if n, err := strconv.ParseFloat(text, 64); err == nil {
			return g.book.show(n, g.style), nil
		} else if text == "" && g.formula {
			return "#UNCALCULATED!", nil // a program wrote it, and it must not pass for empty
		}
	}
	return escaped.ReplaceAllStringFunc(text, func(code string) string {
		r, _ := strconv.ParseUint(code[2:6], 16, 16)
		return string(rune(r))
	}), nil
}

// fillDown gives the value of merged cells, such as B2:B4, to each of their rows.
func (g *grid) fillDown(area string) error {
	from, to, _ := strings.Cut(area, ":")
	column, top := place(from)
	_, bottom := place(to)
	i, found := slices.BinarySearchFunc(g.records, top, func(r record, line int) int { return cmp.Compare(r.line, line) })
	if !found || column == 0 || column > len(g.records[i].cells) || g.records[i].cells[column-1] == "" {
		return nil
	}
	for j := i + 1; j < len(g.records) && g.records[j].line <= bottom; j++ {
		if err := g.set(&g.records[j], column, g.records[i].cells[column-1]); err != nil {
			return err
		}
	}
	return nil
}

// place reads a reference such as AB12. What it lacks is 0.
func place(reference string) (column, line int) {
	digits := strings.TrimLeft(reference, "ABCDEFGHIJKLMNOPQRSTUVWXYZ")
	for _, letter := range reference[:len(reference)-len(digits)] {
		column = min(column*26+int(letter-'A')+1, maxColumns)
	}
	line, _ = strconv.Atoi(digits)
	return column, line
}
