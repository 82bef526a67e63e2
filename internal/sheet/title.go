package sheet

import (
	"cmp"
	"slices"
	"strconv"
	"strings"

	"github.com/fairtable/fairtable/internal/lazy"
	"github.com/fairtable/fairtable/internal/numeral"
)

// unusualUnits are those that no bare figure is taken to be in, in some column or other.
const unusualUnits = `(kj|千焦|g|克|小时|h|hrs?|hours?|秒|分|fen|角|万元?|千元|for two|for 2|[两双2]人|` + numeral.OtherCurrencies + `)`

// usualUnits add nothing to a figure. "min" is not among them, since fat_min is a minimum.
const usualUnits = `分钟|mins|minutes|元|yuan|rmb|cny|kcal|千卡|大卡|mg|毫克`

var (
	// asides are a question's number, and a unit or a remark in brackets.
	asides = lazy.Regexp(`^\d+[.、)]|[(\[【][^)\]】]*[)\]】]`)
	// A unit stands in brackets, as in "energy (kJ/day)", or ends the title, as in 热量/kJ and "budget in USD".
	unitInBrackets = lazy.Regexp(`(?i)[(\[【] ?(?:单位: ?|in )?` + unusualUnits + ` ?(?:(?:/|per |a )[^)\]】]*)?[)\]】]`)
	unitAtEnd      = lazy.Regexp(`(?i)[ /_,]+(?:in )?(?:` + unusualUnits + `|` + usualUnits + `) *$|(?: ?/ ?| in )min *$`)
	// scale matches "out of 10", "/10", "1-10", "10-point", 满分10, 10分制, 十分制, 百分制 and %.
	scale = lazy.Regexp(`(?i)(?:out of|max\.?|/|满分[:为]?|\b[01] ?(?:[-–~到至]|to)) ?(\d+|十|一?百)[分星]?|(\d+|[五十百]) ?(?:[分星]制|-?points?)|%`)
	// date is such as 2026/10, which is no scale.
	date = lazy.Regexp(`\b20\d\d(?:/\d\d?)+`)

	bareFigure = lazy.Regexp(`^[\d０-９][\d０-９.,．~～ -]*$`)
	bareScore  = lazy.Regexp(`^[\d０-９][\d０-９.,．]* ?[分星]?$`)
)

// outOf stands between a score and the top of its scale.
const outOf = " out of "

// readTitle returns the column that a cell of a header names, if any, and what is to
// follow the bare figures below it.
func (l *layout) readTitle(cell string) (name, unit string) {
	title := asides.ReplaceAllString(cell, "")
	if top, scaled := topOfScale(cell); scaled {
		name := l.known[fold(scale.ReplaceAllString(title, ""))]
		if slices.ContainsFunc(l.columns, func(c Column) bool { return c.Name == name && c.Scale > 0 && strconv.Itoa(c.Scale) != top }) {
			return name, outOf + top
		}
		title = cmp.Or(name, title) // without a scale that changes nothing
	}
	name = l.known[fold(title)]
	if found := unitInBrackets.FindStringSubmatch(cell); found != nil {
		unit = found[1]
	} else if found := unitAtEnd.FindStringSubmatch(title); found != nil && name == "" {
		name, unit = l.known[fold(strings.TrimSuffix(title, found[0]))], found[1]
	}
	return name, unit
}

// topOfScale reads the first scale in a cell. A legend such as 1/2/3/4/5 has its top last.
func topOfScale(cell string) (top string, scaled bool) {
	for _, found := range scale.FindAllStringSubmatch(date.ReplaceAllString(cell, ""), -1) {
		if scaled && found[0][0] != '/' {
			break
		}
		top, scaled = cmp.Or(inFigures[found[1]+found[2]], found[1]+found[2]), true
		if found[0][0] != '/' {
			break
		}
	}
	return top, scaled
}

// inFigures gives the top of a scale that has no digits. That of % has no words either.
var inFigures = map[string]string{"五": "5", "十": "10", "百": "100", "一百": "100", "": "100"}

// hinted returns the first column that has a hint in a cell of a header, or "".
func (l *layout) hinted(cell string) string {
	title := fold(asides.ReplaceAllString(cell, ""))
	for _, c := range l.columns {
		if slices.ContainsFunc(c.Hints, func(hint string) bool { return strings.Contains(title, fold(hint)) }) {
			return c.Name
		}
	}
	return ""
}

// withUnit writes a header's unit or scale after a figure that has none of its own.
func withUnit(cell, unit string) string {
	if unit != "" && (bareFigure.MatchString(cell) || strings.HasPrefix(unit, outOf) && bareScore.MatchString(cell)) {
		return cell + unit
	}
	return cell
}
