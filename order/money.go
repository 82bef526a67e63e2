package order

import (
	"fmt"
	"strconv"
	"strings"

	"golang.org/x/text/width"

	"github.com/fairtable/fairtable/internal/lazy"
	"github.com/fairtable/fairtable/lang"
)

// Fen is money in hundredths of a yuan.
type Fen int64

// String gives the amount in yuan, as "¥41.80" or "-¥1.00".
func (f Fen) String() string {
	sign, size := "", uint64(f)
	if f < 0 {
		sign, size = "-", -size
	}
	return fmt.Sprintf("%s¥%d.%02d", sign, size/100, size%100)
}

var yuanPattern = lazy.Regexp(`^([+-]?) ?¥? ?(\d{1,9})(?:\.(\d{1,2})0*)? ?[元块]?$`)

// ParseYuan reads an amount in yuan exactly: "60", "34.5", "¥17.94", "- ¥1"
// or "６０元". It refuses fractions of a fen.
func ParseYuan(s string) (Fen, error) {
	parts := yuanPattern.FindStringSubmatch(strings.TrimSpace(width.Narrow.String(s)))
	if parts == nil {
		return 0, lang.Errorf("%.40q is not an amount in yuan, such as 60 or 34.5", "%.40q 不是金额，应写作 60 或 34.5 这样的元数", s)
	}
	fen, err := strconv.ParseInt(parts[1]+parts[2]+(parts[3] + "00")[:2], 10, 64)
	return Fen(fen), err
}
