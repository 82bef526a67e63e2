package generate

import (
	"encoding/json"
	"strconv"
	"strings"

	"github.com/fairtable/fairtable/order"
)

// Yuan is money that JSON gives in yuan, as 34.5 or "34.5", and that is held in fen.
type Yuan order.Fen

// UnmarshalJSON implements [json.Unmarshaler].
func (y *Yuan) UnmarshalJSON(data []byte) error {
	text := strings.Trim(string(data), `"`)
	if number, err := strconv.ParseFloat(string(data), 64); err == nil {
		text = strconv.FormatFloat(number, 'f', -1, 64) // JSON may write 60 as 6e1
	}
	fen, err := order.ParseYuan(text)
	*y = Yuan(fen)
	return err
}

// MarshalJSON implements [json.Marshaler].
func (y Yuan) MarshalJSON() ([]byte, error) { return json.Marshal(float64(y) / 100) }
