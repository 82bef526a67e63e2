package textfile

import (
	"bytes"
	"iter"
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"

	"golang.org/x/text/encoding/charmap"
	"golang.org/x/text/encoding/simplifiedchinese"
)

// The same bytes can be valid in two encodings. The functions here ask which
// reading is text that somebody would write. Detectors that go by the frequency
// of letters need far more text than the two or three names in a team's file.

func isWide(r rune) bool { return r >= utf8.RuneSelf }

func isPlainLetter(r rune) bool { return !isWide(r) && unicode.IsLetter(r) }

// A run is some characters beyond ASCII, with the ASCII one on either side, or 0 at an end of the text.
type run struct {
	before, after rune
	chars         []rune
}

// runs finds them in UTF-8, and keeps only the first few characters of each.
func runs(text []byte) iter.Seq[run] {
	const kept = 8
	return func(yield func(run) bool) {
		var current run
		for _, r := range string(text) {
			switch {
			case isWide(r) && len(current.chars) < kept:
				current.chars = append(current.chars, r)
			case !isWide(r):
				if current.after = r; len(current.chars) > 0 && !yield(current) {
					return
				}
				current = run{before: r, chars: current.chars[:0]}
			}
		}
		if len(current.chars) > 0 {
			yield(current)
		}
	}
}

func (r run) all(is func(rune) bool) bool {
	return !slices.ContainsFunc(r.chars, func(c rune) bool { return !is(c) })
}

func (r run) inWord() bool { return isPlainLetter(r.before) || isPlainLetter(r.after) }

// A chance says how likely it is that valid UTF-8 was meant as GBK.
type chance int

const (
	unlikely chance = iota
	possible
	likely
)

// chanceOfGBK looks for files such as one whose only Chinese is 小强, which reads
// as "Сǿ" in UTF-8. One word that looks right in UTF-8 settles it the other way.
func chanceOfGBK(data []byte) chance {
	// Only those sequences of UTF-8 that are also a character of GB 2312 leave any doubt.
	isSurelyUTF8 := func(r rune) bool { return isWide(r) && (utf8.RuneLen(r) != 2 || r&0x3F < 0x21) }
	first := bytes.IndexFunc(data, isWide)
	if first < 0 || bytes.ContainsFunc(data[first:], isSurelyUTF8) || bytes.IndexByte(data, 0) >= 0 {
		return unlikely
	}
	best := unlikely
	for r := range runs(data) {
		switch {
		case r.isUsual():
			return unlikely
		case r.startsChineseName() && len(r.chars) == 1 && r.before != ' ':
			best = max(best, possible)
		case r.startsChineseName() && len(r.chars) > 1, !r.isConceivable():
			best = likely
		}
	}
	return best
}

// The letters in everyday use. Package unicode's scripts have many others, which GBK often hits.
var (
	greek = &unicode.RangeTable{R16: []unicode.Range16{{Lo: 'Ά', Hi: 'Ρ', Stride: 1}, {Lo: 'Σ', Hi: 'ώ', Stride: 1}}}

	alphabets = []*unicode.RangeTable{
		greek,
		{R16: []unicode.Range16{{Lo: 0x400, Hi: 0x45F, Stride: 1}}}, // Cyrillic
		{R16: []unicode.Range16{{Lo: 0x531, Hi: 0x587, Stride: 1}}}, // Armenian
		{R16: []unicode.Range16{{Lo: 0x5D0, Hi: 0x5EA, Stride: 1}}}, // Hebrew
		{R16: []unicode.Range16{{Lo: 0x621, Hi: 0x669, Stride: 1}}}, // Arabic
	}
)

func (r run) inOneAlphabet() bool {
	return !r.inWord() && slices.ContainsFunc(alphabets, func(a *unicode.RangeTable) bool {
		return r.all(func(c rune) bool { return unicode.Is(a, c) })
	})
}

// isUsual is true of José, OʼBrien, ¥30, 25°C and a word of some length in another
// alphabet. So it is of one character in the middle of a word, where no Chinese is put.
func (r run) isUsual() bool {
	isLatin := func(c rune) bool { return unicode.In(c, unicode.Latin, unicode.Inherited) || c == 'ʻ' || c == 'ʼ' }
	isSign := len(r.chars) == 1 && r.chars[0] <= '¿'
	return r.inWord() && (r.all(isLatin) || isSign) ||
		len(r.chars) == 1 && isPlainLetter(r.before) && unicode.IsLower(r.after) ||
		isSign && (unicode.IsDigit(r.before) || unicode.IsDigit(r.after)) ||
		len(r.chars) > 2 && r.inOneAlphabet()
}

// isConceivable is true of what is rare but no nonsense: é, ©, α, Δt, or the initial İ.
func (r run) isConceivable() bool {
	const lastEuropean = 'ſ' // of Latin Extended-A
	isOneLetter := len(r.chars) == 1 && (r.chars[0] <= lastEuropean || unicode.Is(greek, r.chars[0]))
	return isOneLetter || r.inOneAlphabet() || r.all(func(c rune) bool { return c <= unicode.MaxLatin1 })
}

// startsChineseName knows the usual first characters of a name whose bytes in GBK are conceivable as UTF-8.
func (r run) startsChineseName() bool {
	first, _ := convert(simplifiedchinese.GBK, []byte(string(r.chars[0])))
	return r.isConceivable() && bytes.ContainsAny(first, "小笑卢鲁陆露毛梅莫牛魏韦肖谢")
}

// maxAccents is the most accented letters and marks that Western text has side by side.
const maxAccents = 3

// asWestern reads data as Windows-1252, and reports whether all of it is plausible so.
func asWestern(data []byte) (text []byte, plausible bool) {
	for start, end := range byteRuns(data) {
		if end-start > maxAccents { // as any two Chinese characters are, so most files stop here
			return nil, false
		}
	}
	text, plausible = convert(charmap.Windows1252, data)
	for r := range runs(text) {
		if !plausible || !r.isWestern() {
			return nil, false
		}
	}
	return text, plausible && bytes.IndexByte(data, 0) < 0
}

// isWestern is true of one sign, and of a few accented letters and quotation marks
// that are cased as in a word.
func (r run) isWestern() bool {
	isAccented := func(c rune) bool { return c >= 'À' && unicode.IsLetter(c) }
	isMark := func(c rune) bool { return strings.ContainsRune("«»‘’“”„…–—€®\u00a0", c) }
	switch {
	case len(r.chars) == 1 && !isAccented(r.chars[0]):
		return unicode.IsGraphic(r.chars[0])
	case !r.all(func(c rune) bool { return isAccented(c) || isMark(c) }):
		return false
	case len(r.chars) > 1 && !r.inWord() && !r.all(isMark):
		return false
	}
	word := slices.Concat([]rune{r.before}, r.chars, []rune{r.after})
	for i := 1; i < len(word); i++ {
		capitalTooLate := unicode.IsLower(word[i-1]) && unicode.IsUpper(word[i]) && isAccented(word[i])
		twoCapitals := i > 1 && unicode.IsUpper(word[i-2]) && unicode.IsUpper(word[i-1]) && isAccented(word[i-1]) && unicode.IsLower(word[i])
		if capitalTooLate || twoCapitals {
			return false
		}
	}
	return true
}

// byteRuns gives the start and the end of each run of bytes beyond ASCII.
func byteRuns(data []byte) iter.Seq2[int, int] {
	return func(yield func(start, end int) bool) {
		start := 0
		for end := range len(data) + 1 {
			if end < len(data) && isWide(rune(data[end])) {
				continue
			}
			if end > start && !yield(start, end) {
				return
			}
			start = end + 1
		}
	}
}

// hasAccentedWord is true of Müller, Émile and Conceição, where bytes beyond ASCII
// come before the end of a Latin word. Chinese is put beside such a word, not into it.
func hasAccentedWord(data []byte) bool {
	letterAt := func(i int) bool { return 0 <= i && i < len(data) && isPlainLetter(rune(data[i])) }
	for start, end := range byteRuns(data) {
		if letterAt(end) && (letterAt(start-1) || end-start == 1 && letterAt(end+1)) {
			return true
		}
	}
	return false
}

// swallowsLetters reports whether data, read as GBK, mostly takes its second bytes
// out of Latin words. It is then in some third encoding, such as an old Mac's.
func swallowsLetters(data []byte) bool {
	swallowed, others := 0, 0
	for i := 0; i+1 < len(data); i++ {
		if !isWide(rune(data[i])) {
			continue
		}
		if i++; isPlainLetter(rune(data[i])) && i+1 < len(data) && isPlainLetter(rune(data[i+1])) {
			swallowed++
		} else {
			others++
		}
	}
	return swallowed > others
}
