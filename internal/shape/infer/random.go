package infer

import (
	"strings"
	"unicode"

	"github.com/fairtable/fairtable/internal/lazy"
)

var (
	pronounceable = lazy.Regexp(`HTTPS?|UUID|JSON|HTML|UR[LI]|API|ID|[A-Z]?[a-z]{2,}|[A-Z][a-z]`)
	interleaved   = lazy.Regexp(`\d[A-Za-z]{1,2}\d`)
	twoNumbers    = lazy.Regexp(`\d[a-z]+\d`)
	consonants    = lazy.Regexp(`[^aeiouy]{4}`)
	hexadecimal   = lazy.Regexp(`^(?:[0-9a-f]{6,}|[0-9A-F]{6,})$`)
)

// looksRandom judges a run of ASCII letters and digits by how little of it is words.
func looksRandom(run string) bool {
	hasDigit, small, capital := strings.ContainsAny(run, "0123456789"), strings.ToLower(run), strings.ToUpper(run)
	innerDigit := strings.ContainsAny(stemOf(run), "0123456789")
	oneCase, odd := run == small || run == capital, oddPairs(run)
	switch {
	case len(run) >= 8 && 5*odd >= len(run) && (odd >= 5 || odd >= 3 && oneCase && (hasDigit || consonants.MatchString(small))), len(run) > maxWord && oneCase:
		return true
	case interleaved.MatchString(run), hexadecimal.MatchString(run) && (innerDigit || len(run) >= 8):
		return true
	case run == capital:
		return innerDigit && len(run) >= 6 || hasDigit && len(run) >= 12
	case run == small:
		return innerDigit && (len(run) >= 14 || twoNumbers.MatchString(run))
	case len(run) < 8, len(run) < 12 && !innerDigit:
		return false
	}
	inWords := 0
	for _, word := range pronounceable.FindAllString(run, -1) {
		if len(word) > 2 && strings.ContainsAny(word, "aeiouyAEIOU") || shortWords()[word] {
			inWords += len(word)
		}
	}
	if innerDigit {
		return 100*inWords < 70*len(strings.Join(strings.FieldsFunc(run, unicode.IsDigit), ""))
	}
	return 100*inWords < 45*len(run)
}

// followers gives the letters that often come after each letter in English words.
var followers = [26]string{
	"bcdgiklmnprstuvwxy", "aeilorsuy", "acehiklorstuy", "adeilorsuy", "abcdefghilmnopqrstuvwxy", "adefilorstu", "aceghilnorsu",
	"aeiortu", "abcdefglmnoprstvz", "aeiou", "eis", "adeilopstuy", "abeimopsu", "abcdefgiklmnopqrstuvw", "abcdfgiklmnoprstuvw",
	"acehiloprstu", "u", "abcdefgiklmnoprstuvy", "acehiklmopstuwy", "acefhilmoprstuwxy", "abcdefgilmnprst", "aeio", "aehinors",
	"ceipt", "einpst", "e",
}

// oddPairs counts the neighbours in a run that a word would not have. A capital may start a new word.
func oddPairs(run string) (n int) {
	for i := 1; i < len(run); i++ {
		switch a, b := run[i-1], run[i]; {
		case isDigit(b), a >= 'a' && b < 'a':
		case isDigit(a), strings.IndexByte(followers[(a|0x20)-'a'], b|0x20) < 0:
			n++
		}
	}
	return n
}
