// Package strictjson reads JSON that people write. Unlike encoding/json it
// refuses misspelt, repeated and missing fields, and every error gives the
// line and the path of the field, in both languages.
//
// Field names match in any case. A field tagged required:"true" must be
// present and not null; for any other, null is the same as leaving it out.
package strictjson

import (
	"bytes"
	"encoding/json"
	"errors"
	"reflect"

	"github.com/fairtable/fairtable/internal/textfile"
	"github.com/fairtable/fairtable/lang"
)

// Decode reads one JSON document into the value that v points to.
func Decode(data []byte, v any) error { return decode(data, v, false) }

// DecodeOpen is [Decode] for documents that may carry fields of their own.
// Those are skipped, unless they look like a misspelling of a known one.
func DecodeOpen(data []byte, v any) error { return decode(data, v, true) }

// Encode writes v as Fairtable stores and prints JSON: indented, with a final
// line break.
func Encode(v any) ([]byte, error) {
	var out bytes.Buffer
	enc := json.NewEncoder(&out)
	enc.SetEscapeHTML(false)
	enc.SetIndent("", "  ")
	err := enc.Encode(v)
	return out.Bytes(), err
}

func decode(data []byte, v any, open bool) error {
	r, err := newReader(data)
	if err != nil {
		return err
	}
	r.open = open
	return r.present(reflect.ValueOf(v).Elem(), "")
}

func newReader(data []byte) (*reader, error) {
	data, err := textfile.Decode(data)
	if err != nil {
		return nil, err
	}
	return &reader{cursor: cursor{data: data}, layouts: map[reflect.Type]*layout{}}, checkSyntax(data)
}

func checkSyntax(data []byte) error {
	if len(bytes.TrimSpace(data)) == 0 {
		return lang.Errorf("it is empty, where JSON was expected", "内容为空，应为 JSON")
	}
	if json.Valid(data) {
		return nil
	}
	err := json.Unmarshal(data, new(json.RawMessage))
	syntax, ok := errors.AsType[*json.SyntaxError](err)
	if !ok {
		return err
	}
	at := max(syntax.Offset-1, 0)
	line, column := position(data, at)
	cause := lang.Of(syntax)
	if found := bytes.Runes(data[at:min(int(at)+4, len(data))])[0]; found > 0x7F && found != '\uFFFD' {
		cause = lang.T("unexpected %q; JSON takes only ASCII quotes, commas, colons and spaces",
			"出现了 %q；JSON 只能用半角的引号、逗号、冒号和空格", found)
	} else if at > 0 && data[at-1] == '\\' {
		cause = lang.T(`write a backslash twice, as in "C:\\Users", or use /`, `反斜杠要写两次，如 "C:\\Users"，或改用 /`)
	}
	return lang.Errorf("line %d, column %d: not valid JSON: %s", "第 %d 行第 %d 列：不是有效的 JSON：%s", line, column, cause)
}

func position(data []byte, offset int64) (line, column int) {
	before := data[:offset]
	start := bytes.LastIndexByte(before, '\n') + 1
	return bytes.Count(before, []byte("\n")) + 1, len(bytes.Runes(before[start:])) + 1
}
