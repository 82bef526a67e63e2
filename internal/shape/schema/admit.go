package schema

import (
	"math/big"
	"regexp"
	"slices"
	"unicode/utf8"

	"github.com/fairtable/fairtable/internal/shape/scan"
)

// Admits reports whether the alternative allows a value from an enum of its own type.
func (a Alternative) Admits(value string) bool {
	if a.Enum != nil {
		return a.listed[value]
	}
	return a.bounds(value)
}

// bounds holds a string or a number to the limits and rules. A format is only a hint.
func (a Alternative) bounds(value string) bool {
	text, size := scan.Value(value).Text(), Exact(value)
	if a.Type == "string" {
		size = big.NewRat(int64(utf8.RuneCountInString(text)), 1)
	}
	if size == nil {
		return true
	}
	for keyword, limit := range a.Limits {
		if limit.Tighter(keyword, Limit{Value: size}) {
			return false
		}
	}
	return !slices.ContainsFunc(a.Rules["pattern"], func(pattern string) bool {
		matched, err := regexp.MatchString(scan.Value(pattern).Text(), text)
		return err == nil && !matched
	}) && !slices.ContainsFunc(a.Rules["multipleOf"], func(literal string) bool {
		unit := Exact(literal)
		return unit != nil && unit.Sign() != 0 && !unit.Quo(size, unit).IsInt()
	})
}
