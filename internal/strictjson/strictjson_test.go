package strictjson_test

import (
	"encoding/json"
	"strings"
	"testing"
	"unicode/utf8"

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
	Level level          `json:"level,omitzero"`
}

// A level is a number that is written as text.
type level int

func (l *level) UnmarshalText(text []byte) error {
	*l = level(len(text))
	return nil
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
		"{\n\"name\": \"a\",\n}":    "line 3, column 1: not valid JSON: remove the comma before '}'",
		`{'name':1}`:                "text goes in double quotes",
		`{"count":￥30}`:             "a number has no unit",
		`{"count":30,5}`:            "a decimal point",
		`{"count":1 "seed":2}`:      "is a comma",
		`{"name":"C:\users"}`:       "a backslash twice",
		`{"name":"a"`:               "cut short",
		"{# hm\n}":                  "a comment",
		"name,avoid\n":              "another kind of file",
		"PK\x03\x04":                "a workbook",
		`{"name"："a"}`:              "column 8: not valid JSON: unexpected '：'",
		`{"name":"a"} {}`:           "column 14",
		`{"name":null}`:             "name: is missing",
		`{"name":"a","Name":"b"}`:   "Name: is given twice",
		"{\n\"naem\":1}":            `line 2: naem: unknown field; did you mean "name"?`,
		`{"count":"2"}`:             `count: must be a whole number, not the text "2"`,
		`{"count":1e30}`:            "count: must be a whole number, not 1e30",
		`{"level":30}`:              "level: must be text in quotes, not 30",
		`{"seed":-1}`:               "seed: must be a whole number from 0",
		`{"flags":[true,null]}`:     "flags[1]: must be true or false, not null",
		`{"sizes":{"a":1,"a":2}}`:   "sizes.a: is given twice",
		strings.Repeat("[", 20_000): "line 1, column 10001: not valid JSON: it nests deeper than the limit of 10000 levels",
		`{"flags":[` + strings.Repeat("true,", 100_000) + `true]}`: "flags: has more than 100000 items",
	} {
		err := strictjson.Decode([]byte(text), new(document))
		if err == nil || !strings.Contains(err.Error(), want) || lang.Of(err).ZH == err.Error() {
			t.Errorf("%.40s: got %v, want %s", text, err, want)
		}
	}
}

func TestTidy(t *testing.T) {
	var got document
	err := strictjson.Decode(strictjson.Tidy([]byte("\uFEFF```json\r\n// 午餐\r\n{\"name\": \"a//\\\",]\", /* b */ \"flags\": [true, // c\n],}\n```")), &got)
	if err != nil || got.Name != `a//",]` || len(got.Flags) != 1 {
		t.Errorf("%+v, %v", got, err)
	}
	for text, want := range map[string]string{
		"/* a\nb */\n{\"name\" \"a\",}": "line 3, column 9",
		`{"flags":[,]}`:                 "column 11",
		`{"name":"a"} /* b`:             "a comment",
	} {
		if err := strictjson.Decode(strictjson.Tidy([]byte(text)), &got); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%s: got %v, want %s", text, err, want)
		}
	}
}

func FuzzDecode(f *testing.F) {
	f.Add(`{"name":"a","count":2,"flags":[true],"sizes":{"a":1},"free":{},"extra":[]}`)
	f.Fuzz(func(t *testing.T, text string) {
		if tidy := strictjson.Tidy([]byte(text)); utf8.ValidString(text) && json.Valid([]byte(text)) && string(tidy) != text {
			t.Errorf("valid JSON was tidied to %q", tidy)
		}
		var strict, open document
		if openErr := strictjson.DecodeOpen([]byte(text), &open); strictjson.Decode([]byte(text), &strict) == nil && (openErr != nil || open.Name != strict.Name) {
			t.Errorf("strictly read but not openly: %v", openErr)
		}
	})
}
