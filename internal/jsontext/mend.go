package jsontext

import (
	"strconv"
	"strings"

	"github.com/fairtable/fairtable/internal/lazy"
)

var (
	wideMarks = strings.NewReplacer("“", `"`, "”", `"`, "‘", "'", "’", "'", "：", ":", "，", ",", "｛", "{", "｝", "}")
	// A piece is a string, a string in single quotes, a comment, a bare key, a
	// last comma, or one of Python's constants.
	piece     = lazy.Regexp(`"(?:[^"\\]|\\.)*"|'[^'\n]*'|//[^\n]*|[A-Za-z_]\w*\s*:|,\s*[}\]]|\b(?:True|False|None)\b`)
	constants = map[string]string{"True": "true", "False": "false", "None": "null"}
)

// Mend rewrites the slips that models make in JSON: single or Chinese quotes,
// bare keys, comments, line breaks in strings, and a comma before a bracket. It
// starts at the first brace and spoils prose, so it is for a second try.
func Mend(text string) string {
	text = wideMarks.Replace(text)
	start := strings.IndexByte(text, '{')
	if start < 0 {
		return text
	}
	return text[:start] + piece.ReplaceAllStringFunc(text[start:], mendPiece)
}

func mendPiece(s string) string {
	switch {
	case s[0] == '"':
		return strings.NewReplacer("\n", `\n`, "\r", "", "\t", `\t`).Replace(s)
	case s[0] == '\'':
		return strconv.Quote(s[1 : len(s)-1])
	case s[0] == '/':
		return ""
	case s[0] == ',':
		return s[1:]
	case strings.HasSuffix(s, ":"):
		return `"` + strings.TrimSpace(s[:len(s)-1]) + `":`
	}
	return constants[s]
}
