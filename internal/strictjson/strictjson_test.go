package strictjson_test

import (
	"encoding/json"
	"strings"
	"testing"

	"github.com/fairtable/fairtable/internal/strictjson"
	"github.com/fairtable/fairtable/lang"
)

type document struct {
	Name  string         `json:"name" required:"true"`
	Count *int           `json:"count"`
	Seed  uint64         `json:"seed"`
	Flags []bool         `json:"flags"`
	Sizes map[string]int `json:"sizes"`
	Free  any            `json:"free"`
}

func TestDecode(t *testing.T) {
	var got document
	err := strictjson.Decode([]byte(`{"NAME":"a","count":2.0,"seed":18446744073709551615,"flags":null,"free":[1]}`), &got)
	if text, _ := json.Marshal(got); err != nil || string(text) != `{"name":"a","count":2,"seed":18446744073709551615,"flags":null,"sizes":null,"free":[1]}` {
		t.Errorf("%s, %v", text, err)
	}
}

func TestErrorsNameThePlace(t *testing.T) {
	for text, want := range map[string]string{
		" ":                         "it is empty",
		"[]":                        "the document must be an object, not a list",
		"null":                      "the document must be an object, not null",
		"{\n\"name\": \"a\",\n}":    "line 3, column 1: not valid JSON",
		`{"name"："a"}`:              "column 8: not valid JSON: unexpected '：'",
		`{"name":"a"} {}`:           "column 14",
		`{"name":null}`:             "name: is missing",
		`{"name":"a","Name":"b"}`:   "Name: is given twice",
		"{\n\"naem\":1}":            `line 2: naem: unknown field; did you mean "name"?`,
		`{"count":"2"}`:             `count: must be a whole number, not the text "2"`,
		`{"count":1e30}`:            "count: must be a whole number, not 1e30",
		`{"seed":-1}`:               "seed: must be a whole number from 0",
		`{"flags":[true,null]}`:     "flags[1]: must be true or false, not null",
		`{"sizes":{"a":1,"a":2}}`:   "sizes.a: is given twice",
		strings.Repeat("[", 20_000): "exceeded max depth",
		`{"flags":[` + strings.Repeat("true,", 100_000) + `true]}`: "flags: has more than 100000 items",
	} {
		err := strictjson.Decode([]byte(text), new(document))
		if err == nil || !strings.Contains(err.Error(), want) || lang.Of(err).ZH == err.Error() {
			t.Errorf("%.40s: got %v, want %s", text, err, want)
		}
	}
}

func FuzzDecode(f *testing.F) {
	f.Add(`{"name":"a","count":2,"flags":[true],"sizes":{"a":1},"free":{},"extra":[]}`)
	f.Fuzz(func(t *testing.T, text string) {
		var strict, open document
		if openErr := strictjson.DecodeOpen([]byte(text), &open); strictjson.Decode([]byte(text), &strict) == nil && (openErr != nil || open.Name != strict.Name) {
			t.Errorf("strictly read but not openly: %v", openErr)
		}
	})
}
