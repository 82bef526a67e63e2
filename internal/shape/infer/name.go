package infer

import (
	"bytes"
	"slices"
	"strings"
	"sync"
	"unicode"
	"unicode/utf8"

	"github.com/fairtable/fairtable/internal/lazy"
)

const (
	maxName     = 64 // bytes
	maxWideName = 12 // characters, in scripts such as Chinese
	maxWord     = 24 // letters with no break
)

func set(words string) func() map[string]bool {
	return sync.OnceValue(func() map[string]bool {
		members := map[string]bool{}
		for word := range strings.FieldsSeq(words) {
			members[word] = true
		}
		return members
	})
}

var (
	// Numbers that are part of a standard's name.
	standards = set("32 64 128 256 384 512 509 264 265 999 639 822 1024 3166 3339 4217 8601 25519")
	// Standards that come in several numbers, and are written in capitals.
	numberedStandards = set("ISBN GTIN ASCII")
	// Words that a number turns into an id or a date, as in user7.
	counted = set(`id uid u usr user member customer cust account acct order sku store room session player employee emp device ticket
		vip coupon promo jan feb mar apr may jun jul aug sep oct nov dec`)
	// Words that make a phrase a name, as in "First Name" or "http.status".
	fieldWords = set(`name title id code type kind status state date time timestamp price amount total count number size length version url uri
		address city country email phone description message level value unit rate method score context graph error data list items active link image weight`)
	shortWords = set("HTTP HTTPS HTML ID Id id Is is To to In in On on At at By by Of of Ms No no Up As If Or Ip ip Db db")
	// Fields that hold an object's own key.
	idFields = set("id key name slug code login handle username userName user_name")

	inBrackets = lazy.Regexp(`^(.+?) ?[(（][\pL/%°¥$]{1,8}[)）]$`) // a unit
	quantity   = lazy.Regexp(`(?i:(per|top|每)[ _]?10+|pm ?2\.5)(\D|$)`)
	issued     = lazy.Regexp(`^(?i:sk|pk|gh[opsu]|xox[abp]|wxid|usr|ord|cus|tok|cpn)[_-]`)
	couponCode = lazy.Regexp(`^[A-Z]{4,}\d\d$`)
	inGroups   = lazy.Regexp(`^[A-Z0-9]+(-[A-Z0-9]{4,5}){2,}$`)
	whenWhere  = lazy.Regexp(`^[\d一二三四五六七八九十]+月(.+[日号])?$|\d[号室楼]$|..[市区县路街].*[路街店]$`)
)

// fieldEndings do for Chinese what fieldWords do for English: 原价, 余额, 门店编号.
const fieldEndings = "价额量数率度号码名称间期型态分级值址话类别式列述力色重费"

// isName reports whether a key is one that a programmer chose, such as sha256 or
// 价格, and not one that came from data, such as an id, an e-mail or a date.
func isName(key []byte) bool {
	if len(key) == 0 || len(key) > maxName || countDigits(key) > 2 {
		return false
	}
	if isData(string(key)) {
		return false
	}
	if bytes.ContainsAny(key, "(（") {
		parts := inBrackets.FindSubmatch(key)
		return parts != nil && isHeading(parts[1])
	}
	phrase := bytes.ContainsAny(key, " .:@") && !quantity.Match(key)
	if bytes.LastIndexByte(key, '@') > 0 || phrase && !endsInFieldWord(string(key)) {
		return false
	}
	return spelledWith(key, "_-$ .:@")
}

// isHeading is [isName] for a column, where people write phrases and units.
func isHeading(cell []byte) bool {
	return len(cell) > 0 && len(cell) <= maxName && cell[0] != '(' && spelledWith(cell, "_-$ ./%#()（）[]&+¥°") && !isData(string(cell))
}

// isNamespaced accepts the keys of a _meta.
func isNamespaced(key []byte) bool {
	return len(key) > 0 && len(key) <= 2*maxName && spelledWith(key, "_-./") && !isData(string(key))
}

func spelledWith(key []byte, signs string) bool {
	wide := 0
	for _, r := range string(key) {
		if r >= 0x2E80 {
			wide++
		}
		if r == utf8.RuneError || !unicode.In(r, unicode.Letter, unicode.Mark, unicode.Digit) && !strings.ContainsRune(signs, r) {
			return false
		}
	}
	return wide <= maxWideName
}

// wordsOf splits a phrase, or a name such as firstName, into words in small letters.
func wordsOf(text string) []string {
	var spaced strings.Builder
	previous := ' '
	for _, r := range text {
		if unicode.IsUpper(r) && unicode.IsLower(previous) {
			spaced.WriteByte(' ')
		}
		spaced.WriteRune(unicode.ToLower(r))
		previous = r
	}
	return strings.FieldsFunc(spaced.String(), func(r rune) bool { return !unicode.IsLetter(r) })
}

func endsInFieldWord(phrase string) bool {
	words := wordsOf(phrase)
	if len(words) == 0 {
		return false
	}
	last := words[len(words)-1]
	ending, _ := utf8.DecodeLastRuneInString(last)
	return fieldWords()[last] || strings.ContainsRune(fieldEndings, ending)
}

// isData reports whether text looks like a number, a date, an address, a person, a
// serial such as sku-001, a coupon code or a random string.
func isData(text string) bool {
	if strings.Contains(text, "100") { // spares the other keys of a large map the search
		text = quantity.ReplaceAllString(text, "$1$2")
	}
	numbers := 0
	for number := range strings.FieldsFuncSeq(text, func(r rune) bool { return !unicode.IsDigit(r) }) {
		if numbers++; numbers > 2 || len(number) > 2 && !standards()[number] {
			return true
		}
	}
	stem := strings.TrimRightFunc(text, unicode.IsDigit)
	suffix, word := text[len(stem):], strings.TrimRight(stem, "_-:")
	switch {
	case numbers > 0 && !strings.ContainsFunc(text, unicode.IsLetter):
		return true
	case suffix != "" && (counted()[strings.ToLower(word)] || word != stem && len(suffix) > 1 && !standards()[suffix]):
		return true
	case numbers == 2 && strings.ContainsAny(text, "年月"), whenWhere.MatchString(text), inGroups.MatchString(text):
		return true
	case couponCode.MatchString(text) && !standards()[suffix] && !numberedStandards()[stem], issued.MatchString(text) && !endsInFieldWord(text), isPerson(text):
		return true
	}
	return slices.ContainsFunc(strings.FieldsFunc(text, func(r rune) bool { return r > unicode.MaxASCII || !isLetter(byte(r)) && !isDigit(byte(r)) }), looksRandom)
}
