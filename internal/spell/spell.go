// Package spell finds the word that somebody probably meant.
package spell

import (
	"slices"
	"strings"
	"unicode/utf8"

	"github.com/agnivade/levenshtein"

	"github.com/fairtable/fairtable/lang"
)

// longest is the length past which a word is not taken for a slip of another.
const longest = 64

// Slip returns the first known word that is one slip of the hand from word: a
// letter added, lost or changed, or two neighbours swapped.
func Slip(word string, known []string) (string, bool) {
	i := slices.IndexFunc(known, func(k string) bool { return distance(word, k) <= 1 })
	if i < 0 {
		return "", false
	}
	return known[i], true
}

// Nearest returns the known word nearest to word, or "" if none is near.
func Nearest(word string, known []string) (best string) {
	limit := max(1, utf8.RuneCountInString(word)/3)
	for _, k := range known {
		if d := distance(word, k); d <= limit {
			best, limit = k, d-1
		}
	}
	return best
}

// Suggest is a clause to end an error message with. It is empty for no word.
func Suggest(meant string) lang.Text {
	if meant == "" {
		return lang.Text{}
	}
	return lang.T("; did you mean %q?", "；是不是想写 %q？", meant)
}

// Hint suggests the known word nearest to word, or else lists them when they are few.
func Hint(word string, known []string) lang.Text {
	switch best := Nearest(word, known); {
	case best != "":
		return Suggest(best)
	case len(known) > 0 && len(known) <= 24:
		return lang.T("; use one of: %s", "；可用的有：%s", strings.Join(known, ", "))
	}
	// Among many names, one may be word with a unit or a bound after it.
	if i := slices.IndexFunc(known, func(k string) bool { return strings.HasPrefix(k, word+"_") }); i >= 0 {
		return Suggest(known[i])
	}
	return lang.Text{}
}

func distance(a, b string) int {
	if len(a) > longest {
		return longest
	}
	a, b = strings.ToLower(a), strings.ToLower(b)
	d := levenshtein.ComputeDistance(a, b)
	if d == 2 && swapped([]rune(a), b) {
		return 1
	}
	return d
}

func swapped(a []rune, b string) bool {
	for i := 1; i < len(a); i++ {
		a[i-1], a[i] = a[i], a[i-1]
		if string(a) == b {
			return true
		}
		a[i-1], a[i] = a[i], a[i-1]
	}
	return false
}
