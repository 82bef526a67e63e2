package reading

import (
	"strconv"
	"strings"
	"unicode"

	"github.com/fairtable/fairtable/internal/lazy"
	"github.com/fairtable/fairtable/internal/numeral"
)

// foreign is the value of money that is not yuan.
const foreign = "foreign"

// orMore is the value of an amount with a plus behind it.
const orMore = "or more"

// exact is the half of a clock that is written in 24 hours.
const exact = "exact"

func scanFigure(s string, previous token) (token, int) {
	if t, size := scanClock(s, previous); size > 0 {
		return t, size
	}
	if m := wordyLength.FindStringSubmatch(s); m != nil {
		amount := 30.0
		for i, length := range []float64{15, 90, 60} {
			if m[i+1] != "" {
				amount = length
			}
		}
		return token{word: word{class: minutes}, amount: amount}, len(m[0])
	}
	return scanAmount(s, previous)
}

var wordyLength = lazy.Regexp(`^(?:半个?(?:小时|钟头|钟)|half (?:an )?hour|(一刻钟|(?:a )?quarter of an hour)|(an hour and a half)|(an hour))`)

var units = []struct {
	pattern *lazy.Pattern
	class   class
	times   float64
	plus    float64
}{
	{unit(`个半(?:小时|钟头|钟)|and a half hours`), minutes, 60, 30},
	{unit(`个?多?(?:小时|钟头)|个钟|(?:hours?|hrs?|h)\b`), minutes, 60, 0},
	{unit(`分钟|分|(?:minutes?|mins?)\b`), minutes, 1, 0},
	{unit(`公里|千米|(?:km|kilomet(?:er|re)s?)\b`), metres, 1000, 0},
	{unit(`米|(?:m|met(?:er|re)s?)\b`), metres, 1, 0},
	{unit(`个?(?:大人|成人)|个人|口人|人|位|(?:people|persons|adults|pax|guests|of us)\b`), people, 1, 0},
	{unit(`块钱?|元|蚊|(?:yuan|rmb|kuai|cny|bucks)\b`), money, 1, 0},
	{unit(`岁|号|月|楼|次|天|年|周|度|站|道|斤|星|家店|公斤|%|(?:years?|days?|times|stars?|stops?|months?|weeks?|th|st|nd|rd)\b`), filler, 1, 0},
}

func unit(pattern string) *lazy.Pattern {
	return lazy.Regexp(`^ ?[多来几]?(?:` + pattern + `)`)
}

var (
	currencySign = lazy.Regexp(`^(?:([$€£])|¥|rmb|cny) ?`)
	foreignUnit  = unit(`美元|美金|刀|欧|港币|日元|[$€£]|(?:dollars?|usd|euros?|pounds?|quid|hkd)\b`)
	rangeMark    = lazy.Regexp(`^ ?(?:-|~|–|到|至|to|or) ?¥?`)
	headCount    = lazy.Regexp(`^([一二两三四五六七八九\d])大([一二两三四五六七八九\d])小`)
)

func scanAmount(s string, previous token) (t token, size int) {
	if m := headCount.FindStringSubmatch(s); m != nil {
		adults, _ := numeral.Scan(m[1])
		children, _ := numeral.Scan(m[2])
		return token{word: word{class: people}, amount: adults + children}, len(m[0])
	}
	t.class = number
	if m := currencySign.FindStringSubmatch(s); m != nil {
		if t.class, size = money, len(m[0]); m[1] != "" {
			t.value = foreign
		}
	}
	amount, n := numeral.Scan(s[size:])
	if strings.HasPrefix(s, "百来") || strings.HasPrefix(s, "百把") {
		amount, n = 100, len("百来")
	}
	if n == 0 && firstRune(s) == '百' && (previous.is(over) || previous.text == "不过" || strings.HasPrefix(s, "百元")) {
		amount, n = 100, len("百")
	}
	if n == 0 {
		return token{}, 0
	}
	t.amount, size = amount, size+n
	// A range is its upper end: 50-80, and 五六十.
	mark := len(rangeMark.FindString(s[size:]))
	if high, n := numeral.Scan(s[size+mark:]); n > 0 && high > amount && (mark > 0 || amount < 10 && isHan(firstRune(s[size:]))) {
		if _, isClock := scanClock(s[size+mark:], token{}); isClock == 0 {
			t.low, t.amount, size = amount, high, size+mark+n
		}
	}
	if strings.HasPrefix(s[size:], "+") && !unicode.IsDigit(firstRune(s[size+1:])) && t.amount >= 10 { // 100+ is no ceiling
		t.value, size = orMore, size+1
	}
	if m := foreignUnit.FindString(s[size:]); m != "" {
		t.class, t.value = money, foreign
		return t, size + len(m)
	}
	if fen, n := numeral.Yuan(s); n > size && fen%100 != 0 && !strings.HasPrefix(s[n:], "人") && t.amount >= 5 && !strings.HasPrefix(s[size:], "分") {
		t.class, t.amount = money, float64(fen)/100
		return t, n
	}
	for _, u := range units {
		if m := u.pattern.FindString(s[size:]); m != "" && !strings.HasPrefix(s[size:], "人均") && (t.class == number || u.class == money) {
			t.class, t.amount, t.low = u.class, t.amount*u.times+u.plus, 0
			return t, size + len(m)
		}
	}
	if strings.HasPrefix(s, "俩") || strings.HasPrefix(s, "仨") {
		t.class = people
	}
	return t, size
}

const (
	hanNumber = `[零〇一二两三四五六七八九十]{1,3}|\d{1,2}`
	hourWords = `one|two|three|four|five|six|seven|eight|nine|ten|eleven|twelve|\d{1,2}`
)

var (
	hanClock    = lazy.Regexp(`^(` + hanNumber + `) ?[点时]钟?(?:(半)|([一三])刻|(` + hanNumber + `)分?|[多整])?`)
	digitClock  = lazy.Regexp(`^(` + hourWords + `)(?::(\d\d)|\.([0-5][05])\b| (thirty|fifteen|forty five))? ?(a\.?m\b|p\.?m\b|o'?clock)?`)
	wordyClock  = lazy.Regexp(`^(?:(half past|half|(?:a )?quarter past|(?:a )?quarter to) (` + hourWords + `)|(noon|midday)|(midnight))\b`)
	shortOf     = lazy.Regexp(`^(?:差(一刻|(?:` + hanNumber + `)分)钟?(` + hanNumber + `)点|(` + hanNumber + `)点差(一刻|` + hanNumber + `)分?|(twenty) to (` + hourWords + `)\b)`)
	minutesPast = lazy.Regexp(`^(five|ten|twenty|twenty five) past (` + hourWords + `)\b`)
	afterOne    = lazy.Regexp(`^一点(?:钟|半|多|[一三]刻|[二三四五]?十|\d|之?前|以[前后]|之?后|到|左右|才|[得要就]走)`)
)

// scanClock reads a time of day, as minutes after the midnight or noon before it.
func scanClock(s string, previous token) (token, int) {
	t, hour, minute, size := token{word: word{class: clock}}, 0.0, 0.0, 0
	value := func(s string) float64 {
		v, _ := numeral.Scan(strings.TrimLeft(strings.Replace(s, "一刻", "15", 1), "零〇"))
		return v
	}
	if m := shortOf.FindStringSubmatch(s); m != nil {
		hour, minute, size = value(m[2]+m[3]+m[6])-1, 60-value(m[1]+m[4]+m[5]), len(m[0])
	} else if m := minutesPast.FindStringSubmatch(s); m != nil {
		hour, minute, size = value(m[2]), value(m[1]), len(m[0])
	} else if m := wordyClock.FindStringSubmatch(s); m != nil {
		hour, size = value(m[2]), len(m[0])
		switch {
		case m[3] != "":
			hour, t.half = 12, exact
		case m[4] != "":
			hour, t.half = 24, exact
		case strings.HasPrefix(m[1], "half"):
			minute = 30
		case strings.HasSuffix(m[1], "past"):
			minute = 15
		default:
			hour, minute = hour-1, 45
		}
	} else if m := hanClock.FindStringSubmatch(s); m != nil {
		// 一点 is mostly "a little".
		if m[1] == "一" && previous.class != period && (previous.isTopic() || !afterOne.MatchString(s) && !previous.is(upTo)) {
			return token{}, 0
		}
		hour, minute, size = value(m[1]), value(m[3])*15+value(m[4]), len(m[0])
		if m[2] != "" {
			minute = 30
		}
		if m[4] != "" && minute < 10 && !strings.HasSuffix(m[0], "分") && !strings.ContainsAny(m[4], "零0") { // 七点三个人
			minute, size = 0, size-len(m[4])
		}
	} else if m := digitClock.FindStringSubmatch(s); m != nil && m[2]+m[3]+m[4]+m[5] != "" {
		digits, _ := strconv.Atoi(m[2] + m[3])
		hour, minute, size = value(m[1]), float64(digits)+value(m[4]), len(strings.TrimRight(m[0], " "))
		switch {
		case strings.HasPrefix(m[5], "a"):
			t.half = "small hours"
		case strings.HasPrefix(m[5], "p"):
			t.half = "afternoon"
		case strings.HasPrefix(m[1], "0"):
			t.half = exact
		}
		if m[3] != "" && startsWithUnit(s[size:]) { // 12.50 yuan
			return token{}, 0
		}
	}
	if size == 0 || hour > 24 || hour < 0 || minute >= 60 {
		return token{}, 0
	}
	t.amount = hour*60 + minute
	return t, size
}

func startsWithUnit(s string) bool {
	for _, u := range units {
		if u.pattern.MatchString(s) {
			return true
		}
	}
	return false
}
