package sheet

import (
	"encoding/xml"
	"fmt"
	"math"
	"strconv"
	"strings"
	"time"

	"github.com/fairtable/fairtable/internal/lazy"
)

// A look is how a cell shows its number. A spreadsheet stores a date as a count
// of days, and makes a date of a range such as 10-20, which must not pass for 46315.
// Any look but those named here is the sign of a currency that is not yuan.
type look string

const (
	asNumber  look = ""
	asPercent look = "%"
	asTime    look = "time"
	asDate    look = "date"
)

// readLooks reads the look of each of the workbook's cell styles.
func (b *workbook) readLooks(part string) error {
	custom, inCells := map[string]look{}, false
	return b.walk(part, visitor{start: func(e xml.StartElement) error {
		switch id := attr(e, "numFmtId"); e.Name.Local {
		case "numFmt":
			custom[id] = lookOfCode(attr(e, "formatCode"))
		case "cellXfs":
			inCells = true
		case "xf":
			l, isCustom := custom[id]
			if !isCustom {
				l = builtInLook(id)
			}
			if inCells {
				b.looks = append(b.looks, l)
			}
		}
		return nil
	}})
}

// builtInLook knows the formats of ECMA-376, the Chinese ones included.
func builtInLook(id string) look {
	switch n, _ := strconv.Atoi(id); {
	case n == 9, n == 10:
		return asPercent
	case 18 <= n && n <= 21, 32 <= n && n <= 35, 45 <= n && n <= 47, n == 55, n == 56:
		return asTime
	case 14 <= n && n <= 22, 27 <= n && n <= 36, 50 <= n && n <= 58:
		return asDate
	}
	return asNumber
}

// literals are the parts of a format that stand for themselves, or for a colour or a locale.
var literals = lazy.Regexp(`"[^"]*"|[\\_*].|\[[^\]]*\]|general|通用格式`)

// currency matches the sign in "$"0.00 and in [$€-407], but not the $ that opens a locale, as in [$-804].
var currency = lazy.Regexp(`(?:^|[^\[_])([$€£₩])`)

func lookOfCode(code string) look {
	if sign := currency.FindStringSubmatch(code); sign != nil {
		return look(sign[1])
	}
	switch code = literals.ReplaceAllString(strings.ToLower(code), ""); {
	case strings.Contains(code, "%"):
		return asPercent
	case strings.ContainsAny(code, "#?") || strings.Contains(code, "0") && !strings.Contains(code, "s.0"):
	case strings.ContainsAny(code, "yd"):
		return asDate
	case strings.ContainsAny(code, "hms"):
		return asTime
	}
	return asNumber
}

// show writes a cell's number as 34.3, 12$, 85%, 09:30 or 2026-10-20.
func (b *workbook) show(n float64, style int) string {
	const day, lastDay = 24 * 60, 2958465 // in minutes; 31 December 9999
	l := asNumber
	if 0 <= style && style < len(b.looks) {
		l = b.looks[style]
	}
	switch {
	case l == asPercent:
		return shortened(100*n) + string(l)
	case l != asTime && l != asDate:
		return shortened(n) + string(l)
	case !(0 <= n && n <= lastDay):
		return shortened(n)
	}
	minutes := int64(math.Round(n * day))
	clock := fmt.Sprintf("%02d:%02d", minutes%day/60, minutes%60)
	switch date := b.epoch.AddDate(0, 0, int(minutes/day)).Format(time.DateOnly); {
	case minutes == day:
		return "24:00"
	case l == asTime || minutes < 2*day:
		return clock
	case minutes%day == 0:
		return date
	default:
		return date + " " + clock
	}
}

// shortened keeps the 15 digits that a spreadsheet shows, of the 17 that it stores.
func shortened(n float64) string {
	n, _ = strconv.ParseFloat(strconv.FormatFloat(n, 'g', 15, 64), 64)
	return strconv.FormatFloat(n, 'f', -1, 64)
}
