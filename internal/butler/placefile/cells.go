package placefile

import (
	"fmt"
	"math"
	"slices"
	"strconv"
	"strings"

	"golang.org/x/text/unicode/norm"

	"github.com/fairtable/fairtable/internal/butler/place"
	"github.com/fairtable/fairtable/internal/lazy"
	"github.com/fairtable/fairtable/internal/numeral"
	"github.com/fairtable/fairtable/lang"
)

const maxYuan, maxMinutes = 1_000_000, 24 * 60

var plainMarks = strings.NewReplacer("−", "-", "–", "-", "—", "-", "~", "-", "至", "-", "到", "-", "’", "'", "′′", `"`, "′", "'")

// plain evens out width, case and dashes, and drops the apostrophe that keeps a cell as text.
func plain(text string) string {
	return strings.TrimPrefix(plainMarks.Replace(strings.ToLower(norm.NFKC.String(text))), "'")
}

// readNumber takes a number that is not negative, with a point or a decimal comma.
func readNumber(text string) (float64, bool) {
	n, err := strconv.ParseFloat(strings.Replace(strings.TrimSpace(text), ",", ".", 1), 64)
	return n, err == nil && n >= 0 && !math.IsInf(n, 0) && !strings.ContainsAny(text, "x_")
}

// upperEnd takes a range at its worst.
func upperEnd(text string, read func(string) (float64, bool)) (float64, bool) {
	low, high, isRange := strings.Cut(text, "-")
	n, ok := read(low)
	if isRange {
		m, alsoOK := read(high)
		return m, ok && alsoOK && n <= m
	}
	return n, ok
}

var priceWords = strings.NewReplacer("人均", "", "/人", "", "/位", "", "每人", "", "元", "", "块", "", "¥", "", "rmb", "", "cny", "", "cn¥", "", "yuan", "",
	"per person", "", "/person", "", "pp", "", ":", "", " ", "", "'", "")

func readPrice(text string) (place.Fen, bool) {
	if text = priceWords.Replace(plain(text)); text == "免费" || text == "free" {
		return 0, true
	}
	text, sure := numeral.InCell(text)
	yuan, ok := upperEnd(text, readNumber)
	return place.Fen(math.Round(yuan * 100)), sure && ok && yuan <= maxYuan
}

func readFen(text string) (place.Fen, bool) {
	n, err := strconv.Atoi(plain(text))
	return place.Fen(n), err == nil && 0 <= n && n <= maxYuan*100
}

// The tops of the two scales.
const topRating, topSpice = 5, 3

// readRating brings one on another scale, such as 8.6/10 or 86%, to that of [topRating].
func readRating(text string) (float64, bool) {
	score, scale, scaled := strings.Cut(ratingWords.Replace(plain(text)), "/")
	n, ok := readNumber(score)
	if !scaled {
		return n, ok && n <= topRating
	}
	top, known := readNumber(scale)
	if top == topRating {
		return n, ok && n <= top
	}
	return math.Round(n/top*topRating*100) / 100, ok && known && top > 0 && n <= top
}

var ratingWords = strings.NewReplacer("分", "", "星", "", "stars", "", "star", "", "out of", "/", "%", "/100")

func readCount(text string) (int, bool) {
	n, ok := readNumber(strings.TrimSuffix(plain(text), "人"))
	return int(n), ok && 1 <= n && n <= 100_000
}

// hoursAndMinutes stops short of 10:00, which may be minutes and seconds.
var hoursAndMinutes = lazy.Regexp(`^0?(\d):([0-5]\d)(?::00)?$`)

func readMinutes(text string) (int, bool) {
	text = plain(text)
	if m := hoursAndMinutes.FindStringSubmatch(text); m != nil {
		hours, _ := strconv.Atoi(m[1])
		minutes, _ := strconv.Atoi(m[2])
		return hours*60 + minutes, true
	}
	figure := strings.TrimRight(text, "abcdefghijklmnopqrstuvwxyz 分钟个小时")
	n, ok := upperEnd(figure, readNumber)
	switch strings.TrimSpace(text[len(figure):]) {
	case "", "分", "分钟", "m", "min", "mins", "minutes":
	case "小时", "个小时", "h", "hr", "hrs", "hour", "hours":
		n *= 60
	default:
		ok = false
	}
	return int(math.Round(n)), ok && n <= maxMinutes
}

var spiceWords = [][]string{{"0", "不辣", "none"}, {"1", "微辣", "mild"}, {"2", "中辣", "medium"}, {"3", "重辣", "特辣", "hot"}}

// readSpice returns the mildest and the hottest.
func readSpice(text string) ([2]int, bool) {
	var levels []int
	for _, word := range items(strings.ReplaceAll(plain(text), "-", ",")) {
		levels = append(levels, slices.IndexFunc(spiceWords, func(words []string) bool { return slices.Contains(words, word) }))
	}
	if levels == nil || slices.Contains(levels, -1) {
		return [2]int{}, false
	}
	return [2]int{slices.Min(levels), slices.Max(levels)}, true
}

// firstDay is the date that Excel puts before a time of 24:00 or later.
var firstDay = lazy.Regexp(`^(1900[-/]0?1[-/]0?1|0?1[/.]0?1[/.]1900) `)

// readClock turns a spreadsheet's fraction of a day back into a time.
func readClock(text string) string {
	text = firstDay.ReplaceAllString(text, "")
	if day, ok := readNumber(text); ok && day <= 1 && text != "1" {
		minute := int(math.Round(day * maxMinutes))
		return fmt.Sprintf("%02d:%02d", minute/60, minute%60)
	}
	return text
}

var sexagesimal = lazy.Regexp(`^(-?)([\d.,]+) ?°? ?(?:([\d.]+)' ?(?:([\d.]+)(?:"|''))?)? ?([nsew]?)$`)

func readDegrees(text string) (float64, bool) {
	if n, ok := readNumber(text); ok {
		return n, true
	}
	m := sexagesimal.FindStringSubmatch(plain(strings.TrimSpace(text)))
	if m == nil {
		return 0, false
	}
	degrees, ok := readNumber(m[2])
	minutes, minutesOK := readNumber("0" + m[3])
	seconds, secondsOK := readNumber("0" + m[4])
	if degrees += minutes/60 + seconds/3600; m[1] == "-" || m[5] == "s" || m[5] == "w" {
		degrees = -degrees
	}
	return degrees, ok && minutesOK && secondsOK && minutes < 60 && seconds < 60
}

func readPoint(latText, lonText string) (place.Point, error) {
	lat, latOK := readDegrees(latText)
	lon, lonOK := readDegrees(lonText)
	switch p := (place.Point{Lat: lat, Lon: lon}); {
	case latOK && lonOK && p.Valid():
		return p, nil
	case latOK && lonOK && (place.Point{Lat: lon, Lon: lat}).Valid():
		return p, lang.Errorf("a latitude of %.20s is off the globe; are latitude and longitude swapped?", "纬度 %.20s 超出范围；纬度和经度是否写反了？", latText)
	}
	return place.Point{}, lang.Errorf("%.20q and %.20q are not a latitude and a longitude in degrees", "%.20q 和 %.20q 不是以度为单位的纬度和经度", latText, lonText)
}

func halves(text string) (first, second string, err error) {
	parts := strings.FieldsFunc(plain(text), func(r rune) bool { return strings.ContainsRune(",; ()[]", r) })
	if len(parts) != 2 {
		return "", "", lang.Errorf("%.40q is not a position such as 23.131,113.321", "%.40q 不是形如 23.131,113.321 的坐标", text)
	}
	return parts[0], parts[1], nil
}

// ParsePoint reads "lat,lon", or "lon,lat" as Chinese maps copy it, where the first is too large for a latitude.
func ParsePoint(text string) (place.Point, error) {
	first, second, err := halves(text)
	if err != nil {
		return place.Point{}, err
	}
	if n, _ := readDegrees(first); math.Abs(n) > 90 {
		first, second = second, first
	}
	return readPoint(first, second)
}

// readPair is [ParsePoint] for a cell, which may be in either order and so must show which.
func readPair(text string) (place.Point, error) {
	p, err := ParsePoint(text)
	if err == nil && math.Abs(p.Lon) <= 90 && p != (place.Point{}) {
		err = lang.Errorf("%.40q could be in either order; give lat and lon a column each", "无法判断 %.40q 中经纬度的顺序；请把纬度和经度分成两列", text)
	}
	return p, err
}

// ParseDatum is [place.ParseDatum] with an error.
func ParseDatum(name string) (place.Datum, error) {
	if d, ok := place.ParseDatum(name); ok {
		return d, nil
	}
	return "", lang.Errorf("%.40q is not a datum; use wgs84 (GPS), gcj02 (Amap, Tencent) or bd09 (Baidu)", "%.40q 不是坐标系；可用 wgs84（GPS）、gcj02（高德、腾讯）或 bd09（百度）", name)
}
