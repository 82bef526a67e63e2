package infer

import (
	"bytes"
	"cmp"
	"iter"
	"slices"

	"github.com/fairtable/fairtable/internal/lazy"
	"github.com/fairtable/fairtable/internal/shape"
	"github.com/fairtable/fairtable/internal/shape/scan"
)

// A table is a header and the lines under it.
type table struct {
	envelope  shape.Envelope
	header    [][]byte
	body      []byte
	separator byte
	rest      []byte // the text after it
}

var (
	toonHeader   = lazy.Regexp(`^[\w.-]*\[#?\d+([|\t]?)\]\{([^{}]+)\}:$`)
	markdownRule = lazy.Regexp(`^\|? *:?-+:? *(\| *:?-+:? *)*\|?$`)
)

// toonTable reads "[2]{name,price}:" and the indented rows under it.
func toonTable(text []byte) *table {
	if !bytes.Contains(text, []byte("}:")) {
		return nil
	}
	for line, rest := range lines(text) {
		if !bytes.HasSuffix(line, []byte("}:")) {
			continue
		}
		if found := toonHeader.FindSubmatch(line); found != nil {
			end := 0
			for row := range bytes.Lines(rest) {
				if row[0] != ' ' && end > 0 && rest[0] == ' ' || bytes.HasSuffix(trim(row), []byte("}:")) {
					break
				}
				end += len(row)
			}
			separator := cmp.Or(string(found[1]), ",")[0]
			return &table{shape.TOONTable, split(nil, found[2], separator), rest[:end], separator, rest[end:]}
		}
	}
	return nil
}

// markdownTable reads the first table in text.
func markdownTable(text []byte) *table {
	if bytes.IndexByte(text, '|') < 0 {
		return nil
	}
	var header []byte
	for line, rest := range lines(text) {
		if bytes.IndexByte(header, '|') >= 0 && bytes.IndexByte(line, '|') >= 0 && markdownRule.Match(line) {
			end := 0
			for row := range bytes.Lines(rest) {
				if bytes.IndexByte(row, '|') < 0 {
					break
				}
				end += len(row)
			}
			t := &table{envelope: shape.MarkdownTable, body: rest[:end], separator: '|', rest: rest[end:]}
			t.header = t.cells(nil, header)
			return t
		}
		header = line
	}
	return nil
}

// separatedTable reads CSV or TSV that starts the text, or follows a title or a fence.
func separatedTable(text []byte) *table {
	first, body, _ := bytes.Cut(text, []byte("\n"))
	for len(body) > 0 && introduces(trim(first)) {
		first, body, _ = bytes.Cut(body, []byte("\n"))
	}
	body, _, _ = bytes.Cut(body, []byte("\n```"))
	if bytes.Contains(first, []byte(", ")) { // as a sentence has
		return nil
	}
	return cmp.Or(headed(shape.CSVTable, first, body, ','), headed(shape.TSVTable, first, body, '\t'))
}

func introduces(line []byte) bool {
	return len(line) == 0 || bytes.HasPrefix(line, fence) || bytes.HasPrefix(line, []byte("#")) && !bytes.ContainsAny(line, ",\t") ||
		bytes.HasSuffix(line, []byte(":")) || bytes.HasSuffix(line, []byte("："))
}

// headed returns a table if first is its header. Nothing marks one, and a row taken
// for one would be stored, so some column must have a name above and figures below,
// or the names must be plainly a programmer's.
func headed(envelope shape.Envelope, first, body []byte, separator byte) *table {
	if bytes.IndexByte(first, separator) < 0 {
		return nil
	}
	t := &table{envelope: envelope, header: split(nil, first, separator), body: body, separator: separator}
	if slices.ContainsFunc(t.header, func(cell []byte) bool {
		literal, _ := literalIn(bare(cell))
		return !isHeading(bare(cell)) || literal != nil
	}) {
		return nil
	}
	if areIdentifiers(t.header) && t.isPlainGrid() {
		return t
	}
	columns := make([]shape.Format, len(t.header))
	for cells := range t.rows() {
		if len(cells) != len(columns) {
			return nil
		}
		for i, cell := range cells {
			columns[i] = withFormat(columns[i], bare(cell))
		}
	}
	if areIdentifiers(t.header) || slices.ContainsFunc(columns, func(f shape.Format) bool { return f != shape.Plain && f != shape.Empty && f != "" }) {
		return t
	}
	return nil
}

// isPlainGrid tells that every row is as wide as the header, where that needs no splitting.
func (t *table) isPlainGrid() bool {
	for line := range bytes.Lines(t.body) {
		if bytes.Count(line, []byte{t.separator}) != len(t.header)-1 {
			return false
		}
	}
	return bytes.IndexByte(t.body, '"') < 0 && bytes.IndexByte(t.body, '\\') < 0
}

// areIdentifiers accepts a header such as "name,kcal", which no sentence or row looks like.
func areIdentifiers(header [][]byte) bool {
	return endsInFieldWord(string(bare(header[0]))) && !slices.ContainsFunc(header, func(cell []byte) bool {
		return !startsSmall(string(bare(cell))) || bytes.ContainsAny(cell, " .")
	})
}

// lines yields each line, trimmed, and the text after it.
func lines(text []byte) iter.Seq2[[]byte, []byte] {
	return func(yield func(line, rest []byte) bool) {
		for line := range bytes.Lines(text) {
			if text = text[len(line):]; !yield(trim(line), text) {
				return
			}
		}
	}
}

// rows yields the cells of each row, in a slice that it uses again.
func (t *table) rows() iter.Seq[[][]byte] {
	return func(yield func([][]byte) bool) {
		var cells [][]byte
		for line := range bytes.Lines(t.body) {
			if cells = t.cells(cells[:0], line); (len(cells) > 1 || len(cells[0]) > 0) && !yield(cells) {
				return
			}
		}
	}
}

func (t *table) cells(into [][]byte, line []byte) [][]byte {
	if t.envelope == shape.MarkdownTable {
		line = bytes.TrimSuffix(bytes.TrimPrefix(trim(line), []byte("|")), []byte("|"))
	}
	return split(into, line, t.separator)
}

// split cuts a line at the separators that are neither quoted nor escaped.
func split(cells [][]byte, line []byte, separator byte) [][]byte {
	start, quoted := 0, false
	for i := 0; i < len(line); i++ {
		switch c := line[i]; {
		case !mayDivide[c]:
		case c == '\\':
			i++
		case c == '"' && separator != '|' && (quoted || i == start || line[i-1] == '"' || line[i-1] == ' '):
			quoted = !quoted
		case c == separator && !quoted:
			cells, start = append(cells, trim(line[start:i])), i+1
		}
	}
	return append(cells, trim(line[start:]))
}

var mayDivide = [256]bool{'\\': true, '"': true, ',': true, '\t': true, '|': true}

// literalIn returns the JSON number, boolean or null that a cell is, or nil.
func literalIn(cell []byte) (literal []byte, whole bool) {
	s := scan.New(cell)
	if c := s.Peek(); !isDigit(c) && c != '-' && c != 't' && c != 'f' && c != 'n' {
		return nil, false
	}
	if literal, whole = s.Literal(); !s.Done() {
		return nil, false
	}
	return literal, whole
}

// tables reads the tables of a text into n, as one array of objects with the
// columns of them all. It reports whether there were any.
func (w *walker) tables(n *node, text []byte, find func([]byte) *table) bool {
	t := find(text)
	if t == nil {
		return false
	}
	row := w.itemsOf(w.heldBy(n, t.envelope))
	for w.open(row); t != nil; t = find(t.rest) {
		w.table(row, t)
	}
	return true
}

func (w *walker) table(row *node, t *table) {
	columns := make([]*node, len(t.header))
	for i, heading := range t.header {
		if f := w.field(row, bare(heading), isHeading); f != nil {
			columns[i] = f.node
		} else {
			columns[i] = w.entry(row, bare(heading))
		}
	}
	for cells := range t.rows() {
		for i, cell := range cells[:min(len(cells), len(columns))] {
			literal, whole := literalIn(cell)
			switch column := columns[i]; {
			case len(cell) == 0 || string(cell) == "-":
				column.scalars.Null = true
			case literal != nil:
				column.scalar(literal, whole)
			default:
				column.scalars.String = withFormat(column.scalars.String, bare(cell))
			}
		}
	}
}
