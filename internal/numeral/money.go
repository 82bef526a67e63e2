package numeral

import (
	"math"
	"strings"
	"unicode"
)

// OtherCurrencies is a regular expression for the signs and names, in lower case, of money that is not yuan.
const OtherCurrencies = `(?:us|hk|nt|au|s|a|c)?[$€£₩]|usd|eur|gbp|hkd|mop|twd|ntd|jpy|krw|sgd|aud|cad|dollars?|euros?|pounds?|yen|美元|美金|欧元|英镑|港币|港元|新?台币|日元|韩元|澳元|加元`

var (
	yuanSigns = []string{"¥", "￥", "cn¥", "rmb", "cny", "人民币"}
	yuanUnits = []string{"块钱", "塊錢", "元钱", "块", "塊", "元", "圆", "yuan", "kuai", "rmb", "cny", "人民币", "¥", "￥"}
)

// Yuan reads the amount of money that s starts with, and returns it in fen with
// how many bytes it takes. That is 0 for a number with no sign or unit of yuan.
//
//	¥55  RMB 60  60 yuan  六十块钱  9块9  三十五块五毛  12元5角8分
func Yuan(s string) (fen int64, size int) {
	start := wordOf(s, yuanSigns)
	start += spaces(s[start:], start > 0)
	value, n := Scan(s[start:])
	if n == 0 {
		return 0, 0
	}
	fen, size = int64(math.Round(value*100)), start+n
	gap := spaces(s[size:], true)
	unit := wordOf(s[size+gap:], yuanUnits)
	// In "for 3 ¥90" the sign belongs to the number after it.
	if _, next := Scan(strings.TrimLeft(s[size+gap+unit:], " ")); next > 0 && wordOf(s[size+gap:], yuanSigns) > 0 && (gap > 0 || start > 0) {
		unit = 0
	}
	switch {
	case unit > 0:
		size += gap + unit
		small, n := change(s[size:])
		return fen + small, size + n
	case start > 0:
		return fen, size
	}
	return 0, 0
}

// change reads the jiao and fen after a unit of yuan.
func change(s string) (fen int64, size int) {
	jiao, size := Scan(s)
	if size == 0 || jiao > 9 || jiao != math.Trunc(jiao) || startsWithLatin(s) {
		return 0, 0
	}
	if !startsWithAny(s[size:], "毛", "角") {
		// The unit may go unsaid, but in 60块3个人 the digit starts something else.
		rest := strings.TrimLeft(s[size:], " ")
		if r, _ := first(rest); unicode.IsLetter(r) && !startsWithAny(rest, "以", "之", "左右", "的", "钱", "吧", "内", "预算", "封顶", "够", "能") {
			return 0, 0
		}
		return int64(jiao) * 10, size
	}
	fen, size = int64(jiao)*10, size+len("毛")
	if last, n := Scan(s[size:]); n > 0 && last <= 9 && strings.HasPrefix(s[size+n:], "分") {
		fen, size = fen+int64(last), size+n+len("分")
	}
	return fen, size
}

// wordOf returns the size of the first of words that s starts with, in any case.
func wordOf(s string, words []string) int {
	for _, word := range words {
		if len(s) >= len(word) && strings.EqualFold(s[:len(word)], word) && (!startsWithLatin(word) || !startsWithLatin(s[len(word):])) {
			return len(word)
		}
	}
	return 0
}

func spaces(s string, wanted bool) int {
	if !wanted {
		return 0
	}
	return len(s) - len(strings.TrimLeft(s, " \u3000"))
}
