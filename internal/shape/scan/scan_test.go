package scan_test

import (
	"encoding/json"
	"errors"
	"reflect"
	"strings"
	"testing"
	"unicode/utf8"

	"github.com/fairtable/fairtable/internal/shape/scan"
)

func FuzzScannerAgreesWithEncodingJSON(f *testing.F) {
	for _, seed := range []string{`{"a":[1,-0.5e+3,true,null,{}],"b":{"c":[[]]}}`, `"\ud83c\udf54 \u4e2d \ud800 \n\/"`, `[1,]`, `{"a":1,}`, `{,}`, `[,1]`, `01`, `1.`, `-`, `1e`,
		`tru`, `"\x"`, "\"a\nb\"", `{"a" 1}`, `[1 2]`, `[}`, `{"a":}`, `{} {}`, ``, "1\x00", `"\u12"`,
		`"long enough, \"to\" be read \\ by words\uABcd\uD83C\n"`, `"a long \t text \u12g4 with a fault"`} {
		f.Add([]byte(seed))
	}
	f.Fuzz(func(t *testing.T, data []byte) {
		s := scan.New(data)
		value := scan.Value(s.Skip())
		if valid := json.Valid(data); s.Done() != valid && !s.TooDeep() || s.Done() != (s.End() == nil) {
			t.Fatalf("End() = %v, and json.Valid = %t", s.End(), valid)
		}
		if !s.Done() || !utf8.Valid(data) {
			return
		}
		if text, isString := value.Decode().(string); isString && value.Text() != text {
			t.Errorf("Text() = %q, want %q", value.Text(), text)
		}
		if indented := scan.Indent(scan.Encode(value)); !reflect.DeepEqual(scan.Value(indented).Decode(), value.Decode()) {
			t.Errorf("Indent changed the value: %s", indented)
		}
	})
}

func TestErrorsGiveAPlaceAndNoText(t *testing.T) {
	for text, want := range map[string]string{
		"{\n \"密\": secret}":      "line 2, column 7: not valid JSON",
		`{"secret": "cut`:         "not valid JSON: it is empty or cut short",
		`{"secret":1,"secret":2}`: "has the same key twice",
		`["secret"]`:              "must be a JSON object",
	} {
		if _, err := scan.Value(text).Members(); err == nil || err.Error() != want {
			t.Errorf("%s: %v, want %s", text, err, want)
		}
	}
	if _, err := scan.Value(strings.Repeat("[", 1<<20)).Elements(); !errors.Is(err, scan.ErrTooDeep) {
		t.Errorf("a million brackets: %v", err)
	}
}

func TestAnIndexChangesNoAnswer(t *testing.T) {
	long := `"` + strings.Repeat(`\"麦\n`, 2000) + `"`
	index, whole := scan.Index{}, scan.Value(`{"a":{"b":[1, `+long+`],"c":`+long+`},"d":2}`)
	elements, err := index.Elements(index.Get(whole, "a", "b"))
	if err != nil || len(elements) != 2 || string(elements[1]) != long || len(index) != 4 {
		t.Fatalf("%d elements and %d long values: %v", len(elements), len(index), err)
	}
	if s := index.Scan(elements[1]); string(s.Text()) != elements[1].Decode() || !s.Done() {
		t.Error("the text differs")
	}
	if _, err := index.Members(whole[:len(whole)-20]); err == nil {
		t.Error("a value that is cut short passes for the whole one")
	}
}
