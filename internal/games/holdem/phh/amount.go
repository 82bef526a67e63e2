package phh

import (
	"fmt"
	"math"
	"strconv"
	"strings"

	"github.com/fairtable/fairtable/lang"
)

// An Amount counts millionths of a chip, so that decimals add up exactly.
type Amount int64

// Chip is one chip, or one dollar in a cash game.
const Chip Amount = 1_000_000

const (
	cent     = Chip / 100
	maxChips = 10_000_000_000
	// unknownStack stands for "inf". Whatever it wins or loses, it stays above
	// any amount that a full table of known stacks can reach.
	unknownStack = 1 << 62
)

// known reports whether a is a real amount and not what is left of an unknown stack.
func (a Amount) known() bool { return a < unknownStack-maxChips*Chip*10 }

// String writes the amount with no more decimals than it needs.
func (a Amount) String() string {
	switch {
	case !a.known():
		return "inf"
	case a < 0:
		return "-" + (-a).String()
	case a%Chip == 0:
		return strconv.FormatInt(int64(a/Chip), 10)
	}
	return strings.TrimRight(fmt.Sprintf("%d.%06d", a/Chip, a%Chip), "0")
}

// MarshalJSON writes a number, or null for an unknown stack.
func (a Amount) MarshalJSON() ([]byte, error) {
	if !a.known() {
		return []byte("null"), nil
	}
	return []byte(a.String()), nil
}

// parseAmount reads a TOML integer or float, rounded to six decimal places.
func parseAmount(text string) (Amount, error) {
	text = strings.ReplaceAll(text, "_", "")
	f, err := strconv.ParseFloat(text, 64)
	if err != nil { // hexadecimal, octal or binary
		var n int64
		n, err = strconv.ParseInt(text, 0, 64)
		f = float64(n)
	}
	switch {
	case err == nil && math.IsInf(f, 1):
		return unknownStack, nil
	case err != nil || math.IsNaN(f) || math.Abs(f) > maxChips:
		return 0, lang.Errorf("%.40q is not an amount of at most %d", "%.40q 不是有效的金额（最大 %d）", text, int64(maxChips))
	case f == math.Trunc(f):
		return Amount(f) * Chip, nil
	}
	// The shortest decimal that gives f is the one the file meant, at any size.
	whole, fraction, _ := strings.Cut(strconv.FormatFloat(math.Abs(f), 'f', -1, 64), ".")
	digits, err := strconv.ParseInt(whole+(fraction + "000000")[:7], 10, 64)
	if f < 0 {
		return -Amount(digits+5) / 10, err
	}
	return Amount(digits+5) / 10, err
}

// chipFor returns the largest of a chip, a cent and finer tenths that is at
// most chip and divides a.
func chipFor(a, chip Amount) Amount {
	for a.known() && a%chip != 0 {
		chip = min(cent, chip/10)
	}
	return chip
}
