package numeral

import (
	"math"
	"strings"
)

var chineseDigits = [...]string{"零〇", "一壹", "二两贰兩貳", "三叁參", "四肆", "五伍", "六陆陸", "七柒", "八捌", "九玖"}

func digitAt(s string) (digit float64, size int) {
	r, size := first(s)
	for value, forms := range chineseDigits {
		if strings.ContainsRune(forms, r) {
			return float64(value), size
		}
	}
	return 0, 0
}

// unitAt returns 0 for the 千 of a kilocalorie, kilojoule, kilogram or kilometre.
func unitAt(s string) (unit float64, size int) {
	if startsWithAny(s, "千卡", "千焦", "千克", "千米") {
		return 0, 0
	}
	switch r, size := first(s); r {
	case '十', '拾':
		return 10, size
	case '百', '佰':
		return 100, size
	case '千', '仟':
		return 1000, size
	case '万', '萬':
		return 10000, size
	}
	return 0, 0
}

// counts reports whether s starts with a word that follows a count of people or things.
func counts(s string) bool {
	return startsWithAny(s, "个", "個", "人", "位", "名", "杯", "份", "种", "单")
}

// shortTail reads the last digit of 一百五 or 2千5, which is one place below unit.
func shortTail(s string, unit float64) (value float64, size int) {
	digit, size := digitAt(s)
	if size == 0 {
		var digits int
		if digit, digits, size = digitRun(s, 0); digits != 1 {
			return 0, 0
		}
	}
	if next, _ := unitAt(s[size:]); digit == 0 || next > 0 || counts(s[size:]) {
		return 0, 0
	}
	return digit * unit / 10, size
}

func scanChinese(s string) (value float64, size int) {
	switch r, n := first(s); r {
	case '俩', '倆':
		return 2, n
	case '仨':
		return 3, n
	case '百': // 百五 is 一百五, though 百 alone is part of many words
		if value, size = chineseWhole("一" + s); size > len("一百") && value < 200 {
			return value, size - len("一")
		}
	case '廿':
		digit, m := digitAt(s[n:])
		return 20 + digit, n + m
	}
	if value, size = chineseWhole(s); size == 0 || !strings.HasPrefix(s[size:], "点") {
		return value, size
	}
	longer, places, end := value, 0, size+len("点")
	for digit, n := digitAt(s[end:]); n > 0 && places < 6; digit, n = digitAt(s[end:]) {
		longer, places, end = longer*10+digit, places+1, end+n
	}
	// In 十二点三十 and 一点一刻 it is the hour, and in 两点三个人 too.
	if unit, _ := unitAt(s[end:]); places == 0 || unit > 0 || counts(s[end:]) || startsWithAny(s[end:], "刻", "分") {
		return value, size
	}
	return longer / math.Pow10(places), end
}

// chineseWhole reads terms of a digit and a unit, as long as the units fall.
func chineseWhole(s string) (value float64, size int) {
	var myriads float64
	for last := math.Inf(1); ; {
		at, skipped := size, false
		if digit, n := digitAt(s[at:]); n > 0 && digit == 0 && size > 0 {
			at, skipped = at+n, true
		}
		digit, n := digitAt(s[at:])
		unit, m := unitAt(s[at+n:])
		switch {
		case unit == 10000 && myriads == 0 && value+digit > 0:
			myriads, value, last = (value+digit)*unit, 0, unit
		case unit > 0 && unit < min(last, 10000) && (digit > 0 || n == 0 && unit == 10):
			value, last = value+max(digit, 1)*unit, unit
		case size == 0:
			return digit, n
		case unit > 0 || digit == 0, last == 10 && startsWithAny(s[at:], "两", "兩"):
			return myriads + value, size
		case last == 10 || skipped:
			return myriads + value + digit, at + n
		default:
			tail, n := shortTail(s[size:], last)
			return myriads + value + tail, size + n
		}
		size = at + n + m
	}
}
