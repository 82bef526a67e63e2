package numeral

import (
	"strings"

	"golang.org/x/text/width"

	"github.com/fairtable/fairtable/internal/lazy"
)

var (
	figures     = lazy.Regexp(`[\d０-９]+([.,．，。'’ \x{a0}\x{202f}][\d０-９]+)*`)
	commaGroups = lazy.Regexp(`^[1-9]\d{0,2}(,\d{3})+(\.\d+)?$`)
	pointGroups = lazy.Regexp(`^[1-9]\d{0,2}(\.\d{3})+,\d+$`)
	blankGroups = lazy.Regexp(`^[1-9]\d?(['’ \x{a0}\x{202f}]\d{3})+([.,]\d+)?$`)
	otherPoint  = lazy.Regexp(`^\d+(,\d\d?|。\d+)$`)
	oneOrMany   = lazy.Regexp(`^[1-9]\.\d{3}$`)

	plainFigure = strings.NewReplacer(",", ".", "。", ".", "'", "", "’", "", " ", "", "\u00a0", "", "\u202f", "")
)

// InCell rewrites the figures in a cell, as any country's spreadsheet shows them,
// with a decimal point and no groups: 1.234,5 and 1 234.5 become
// 1234.5. It reports false for one such as 1.234, which may be one or many.
func InCell(cell string) (plain string, ok bool) {
	if strings.Trim(cell, "0123456789") == "" {
		return cell, true
	}
	ok = true
	return figures.ReplaceAllStringFunc(cell, func(written string) string {
		figure := width.Fold.String(written)
		switch {
		case strings.Contains(written, "，") && !otherPoint.MatchString(figure): // 500，700 is two
		case commaGroups.MatchString(figure):
			return strings.ReplaceAll(figure, ",", "")
		case pointGroups.MatchString(figure):
			return plainFigure.Replace(strings.ReplaceAll(figure, ".", ""))
		case blankGroups.MatchString(figure), otherPoint.MatchString(figure):
			return plainFigure.Replace(figure)
		}
		ok = ok && !oneOrMany.MatchString(figure)
		return written
	}), ok
}
