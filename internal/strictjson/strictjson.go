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
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/fairtable/fairtable/internal/textfile"
	"github.com/fairtable/fairtable/lang"
)

// Decode reads one JSON document into the value that v points to.
func Decode(data []byte, v any) error { return decode(data, v, false) }

// DecodeOpen is [Decode] for documents that may carry fields of their own.
// Those are skipped, unless they look like a misspelling of a known one.
func DecodeOpen(data []byte, v any) error { return decode(data, v, true) }

// OtherFormat is what is wrong with a format field that names another than the known one.
func OtherFormat(found, known string) lang.Text {
	return lang.T("is %.40q, but this version of Fairtable reads %q", "是 %.40q，而此版本的 Fairtable 只能读取 %q", found, known)
}

func decode(data []byte, v any, open bool) error {
	r, err := newReader(data)
	if err != nil {
		return err
	}
	r.open = open
	return r.present(reflect.ValueOf(v).Elem())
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
	return lang.Errorf("line %d, column %d: not valid JSON: %s", "第 %d 行第 %d 列：不是有效的 JSON：%s", line, column, causeOf(syntax, data[:at], data[at:]))
}

// causeOf says what is wrong where a document stops being JSON, between before and rest.
func causeOf(syntax *json.SyntaxError, before, rest []byte) lang.Text {
	found, _ := utf8.DecodeRune(rest)
	last, _ := utf8.DecodeLastRune(bytes.TrimSpace(before))
	said := func(words string) bool { return strings.Contains(syntax.Error(), words) }
	switch {
	case said("unexpected end"):
		return lang.T("it is cut short, or a bracket or a quote is not closed", "内容不完整，或者有括号、引号没有闭合")
	case said("max depth"):
		return Reason(syntax)
	case bytes.HasSuffix(before, []byte(`\`)), said("escape"):
		return lang.T(`write a backslash twice, as in "C:\\Users", or use /`, `反斜杠要写两次，如 "C:\\Users"，或改用 /`)
	case found > 0x7F && !unicode.IsLetter(found) && !unicode.Is(unicode.Sc, found):
		return lang.T("unexpected %q; JSON takes only ASCII quotes, commas, colons and spaces",
			"出现了 %q；JSON 只能用半角的引号、逗号、冒号和空格", found)
	case found == '/' || found == '#':
		return lang.T("a comment that cannot be read; remove it", "这里的注释无法读取，请删去")
	case !bytes.ContainsAny(before, `{["`):
		return lang.T("it should start with {; is this another kind of file?", "应以 { 开头；这是不是别的格式的文件？")
	case said("in string"):
		return lang.T(`a quote is not closed; within text, write a line break as \n and a tab as \t`, `引号没有闭合；文本中的换行要写成 \n，制表符要写成 \t`)
	case last == ',' && (found == '}' || found == ']'):
		return lang.T("remove the comma before %q", "请删去 %q 前面的逗号", found)
	case found == '\'' || unicode.In(found, unicode.L, unicode.Sc):
		return lang.T("unexpected %q; text goes in double quotes, and a number has no unit", "出现了 %q；文本要放在双引号里，数字不能带单位", found)
	case last == ',' && unicode.IsDigit(found):
		return lang.T("a number has a decimal point and no commas", "数字的小数点要用 .，且不能含逗号")
	}
	return lang.T("unexpected %q; is a comma, a colon or a bracket missing?", "出现了 %q；是不是少了逗号、冒号或括号？", found)
}

func position(data []byte, offset int64) (line, column int) {
	before := data[:offset]
	start := bytes.LastIndexByte(before, '\n') + 1
	return bytes.Count(before, []byte("\n")) + 1, len(bytes.Runes(before[start:])) + 1
}
