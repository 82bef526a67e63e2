package strictjson

import (
	"bytes"
	"encoding/json"
	"strings"

	"github.com/fairtable/fairtable/lang"
)

// maxDepth is encoding/json's own limit, which its error does not name.
const maxDepth = 10_000

// Reason words an error of encoding/json for a reader that gives the place itself.
func Reason(err *json.SyntaxError) lang.Text {
	if strings.Contains(err.Error(), "max depth") {
		return lang.T("it nests deeper than the limit of %d levels", "嵌套超过 %d 层的上限", maxDepth)
	}
	return lang.Same(err.Error())
}

// CheckValues refuses JSON with more than limit items and members in all. It goes before
// encoding/json, which would make a whole struct or map of every three bytes in "[{},{},…]".
func CheckValues(data []byte, limit int) error {
	if len(data) <= 2*limit { // each takes a byte, and a comma or a bracket
		return nil
	}
	values := 0
	for at := 0; at < len(data) && values <= limit; at++ {
		switch data[at] {
		case '"':
			at += stringSize(data[at:]) - 1
		case ',':
			values++
		case '[', '{':
			if rest := bytes.TrimLeft(data[at+1:], " \t\r\n"); len(rest) > 0 && rest[0] != ']' && rest[0] != '}' {
				values++
			}
		}
	}
	if values > limit {
		return lang.Errorf("holds more than the limit of %d JSON values", "JSON 值超过 %d 个的上限", limit)
	}
	return nil
}
