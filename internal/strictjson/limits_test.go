package strictjson_test

import (
	"encoding/json"
	"strings"
	"testing"

	"github.com/fairtable/fairtable/internal/strictjson"
)

// FuzzCheckValues holds the count to the tokens that encoding/json finds.
func FuzzCheckValues(f *testing.F) {
	for _, seed := range []string{`[0,0,0]`, `{"a,[":[ ],"b":[{},"\",",[1]]}`, `[[[]]]`, `["`, `[`} {
		f.Add(seed)
	}
	f.Fuzz(func(t *testing.T, text string) {
		if _ = strictjson.CheckValues([]byte(text), 0); !json.Valid([]byte(text)) {
			return
		}
		tokens := json.NewDecoder(strings.NewReader(text))
		tokens.UseNumber()
		n := valuesWithin(tokens)
		if strictjson.CheckValues([]byte(text), n) != nil || n > 0 && strictjson.CheckValues([]byte(text), n-1) == nil {
			t.Errorf("%s has %d values", text, n)
		}
	})
}

func valuesWithin(tokens *json.Decoder) (n int) {
	first, _ := tokens.Token()
	if _, opens := first.(json.Delim); !opens {
		return 0
	}
	for tokens.More() {
		if first == json.Delim('{') {
			_, _ = tokens.Token() // the name
		}
		n += 1 + valuesWithin(tokens)
	}
	_, _ = tokens.Token()
	return n
}
