package strictjson

import (
	"bytes"
	"encoding/json"
	"fmt"
	"unicode/utf8"

	"github.com/fairtable/fairtable/internal/textfile"
)

// Encode writes v as Fairtable stores and prints JSON: indented, with a final
// line break, and never to be mistaken for GBK when it is read again.
func Encode(v any) ([]byte, error) {
	var out bytes.Buffer
	enc := json.NewEncoder(&out)
	enc.SetEscapeHTML(false)
	enc.SetIndent("", "  ")
	err := enc.Encode(v)
	if textfile.Doubted(out.Bytes()) {
		return escaped(out.String()), err
	}
	return out.Bytes(), err
}

// escaped spells JSON in ASCII. Text that is doubted has nothing above U+07FF, so it needs no surrogates.
func escaped(text string) (ascii []byte) {
	for _, r := range text {
		if r < utf8.RuneSelf {
			ascii = append(ascii, byte(r))
		} else {
			ascii = fmt.Appendf(ascii, `\u%04x`, r)
		}
	}
	return ascii
}
