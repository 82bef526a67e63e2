package cli

import (
	"math/big"
	"strconv"
	"strings"
	"time"

	"github.com/spf13/cobra"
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

// spanFlag is a length of time. A bare number is seconds.
func spanFlag(to *time.Duration, least, most time.Duration) pflag.Value {
	return valueFlag(to, "time", func(s string) (time.Duration, error) {
		s = strings.ToLower(strings.TrimSpace(width.Narrow.String(s)))
		d, err := time.ParseDuration(s)
		if err != nil {
			d, err = time.ParseDuration(s + "s")
		}
		if err != nil || d < least || d > most {
			return 0, lang.Errorf("%.40q is not a time from %v to %gh, such as 30s or 2m", "%.40q 不是 %v 到 %gh 之间的时长，如 30s 或 2m", s, least, most.Hours())
		}
		return d, nil
	})
}

// timeoutFlag is a limit on a wait, which stays as it is unless it is given.
func timeoutFlag(to *time.Duration) pflag.Value { return spanFlag(to, time.Millisecond, 24*time.Hour) }

// argumentFor lets a command's one argument stand for a flag.
func argumentFor(name string) cobra.PositionalArgs {
	return func(cmd *cobra.Command, args []string) error {
		if err := arguments(0, 1)(cmd, args); err != nil || len(args) == 0 {
			return err
		}
		if flag := cmd.Flag(name); flag.Changed && flag.Value.String() != args[0] {
			return lang.Errorf("name the %s once: as an argument or with --%[1]s", "参数和 --%s 只能用一个", name)
		}
		return cmd.Flags().Set(name, args[0])
	}
}

// A decimal is one of pflag's integers, read as people write it. pflag alone takes 010 for 8.
type decimal struct{ pflag.Value }

func (d decimal) Set(s string) error {
	s = strings.TrimSpace(width.Narrow.String(s))
	n, ok := new(big.Int).SetString(s, 10)
	if !ok {
		return lang.Errorf("%.40q is not a whole number", "%.40q 不是整数", s)
	}
	if d.Value.Set(n.String()) != nil {
		return lang.Errorf("%.40q is out of range", "%.40q 超出了范围", s)
	}
	return nil
}

func readDecimals(cmd *cobra.Command) {
	cmd.Flags().VisitAll(func(f *pflag.Flag) {
		if strings.HasPrefix(strings.TrimPrefix(f.Value.Type(), "u"), "int") {
			f.Value = decimal{f.Value}
		}
	})
}
