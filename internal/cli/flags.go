package cli

import (
	"strconv"
	"strings"

	"github.com/spf13/pflag"
	"golang.org/x/text/width"

	"github.com/fairtable/fairtable/lang"
)

// A parsedFlag is a flag with no default to show, and its own way of reading.
type parsedFlag struct {
	kind string
	set  func(string) error
}

func (parsedFlag) String() string       { return "" }
func (f parsedFlag) Type() string       { return f.kind }
func (f parsedFlag) Set(s string) error { return f.set(s) }

func valueFlag[T any](to *T, kind string, parse func(string) (T, error)) pflag.Value {
	return parsedFlag{kind, func(s string) (err error) {
		*to, err = parse(s)
		return err
	}}
}

// listFlag takes items between commas, Chinese ones included, and may be repeated.
func listFlag[T any](to *[]T, kind string, parse func(string) (T, error)) pflag.Value {
	return parsedFlag{kind, func(s string) error {
		for word := range strings.FieldsFuncSeq(s, func(r rune) bool { return strings.ContainsRune(",，、", r) }) {
			item, err := parse(strings.TrimSpace(word))
			if err != nil {
				return err
			}
			*to = append(*to, item)
		}
		return nil
	}}
}

// countFlag is a whole number that stays nil unless it is given.
func countFlag(to **int) pflag.Value {
	return valueFlag(to, "n", func(s string) (*int, error) {
		n, err := strconv.ParseUint(width.Narrow.String(s), 10, 20)
		if err != nil {
			return nil, lang.Errorf("%.40q is not a whole number from 0 to a million", "%.40q 不是 0 到一百万之间的整数", s)
		}
		return new(int(n)), nil
	})
}
