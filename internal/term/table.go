package term

import (
	"strings"

	"github.com/fairtable/fairtable/lang"
)

// Table prints rows in columns, indented by two cells. align has a letter for
// each column: l for left, r for right. A cell is printed as %v by [lang.T].
func (p *Printer) Table(align string, rows [][]any) {
	cells, widths := make([][]string, len(rows)), make([]int, len(align))
	for i, row := range rows {
		for j, cell := range row {
			text := Clean(lang.T("%v", "%v", cell).In(p.Lang))
			cells[i] = append(cells[i], text)
			widths[j] = max(widths[j], Width(text))
		}
	}
	for _, row := range cells {
		var line strings.Builder
		for j, text := range row {
			padding := strings.Repeat(" ", widths[j]-Width(text))
			if align[j] == 'r' {
				line.WriteString("  " + padding + text)
			} else {
				line.WriteString("  " + text + padding)
			}
		}
		p.write(line.String())
	}
}
