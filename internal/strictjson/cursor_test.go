package strictjson

import (
	"bytes"
	"encoding/json"
	"testing"
)

func FuzzCursorAgreesWithEncodingJSON(f *testing.F) {
	for _, seed := range []string{`1`, ` "a" `, `{"a\"\\":[1e3,-0.5,true,false,null,{}],"\u4e2d\ud83d":"文` + "\xff" + `"}`, "[\r\n\t1\n,[ ]]"} {
		f.Add([]byte(seed))
	}
	f.Fuzz(func(t *testing.T, data []byte) {
		if !json.Valid(data) {
			return
		}
		c, d := cursor{data: data}, json.NewDecoder(bytes.NewReader(data))
		d.UseNumber()
		for want, err := d.Token(); err == nil; want, err = d.Token() {
			if got := c.token(); got != want || int64(c.at) != d.InputOffset() {
				t.Fatalf("%v up to %d, want %v up to %d", got, c.at, want, d.InputOffset())
			}
		}
	})
}
