package strictjson

import (
	"bytes"
	"encoding/json"

	"github.com/fairtable/fairtable/internal/textfile"
)

// Tidy blanks what editors and chats add to a JSON file that people write:
// comments, final commas and a Markdown fence. Lines keep their places, and a
// broken file is tidied too, so that its reader reports the real fault.
func Tidy(data []byte) []byte {
	text, err := textfile.Decode(data)
	if err != nil {
		return data // its reader says so
	} else if json.Valid(text) {
		return text
	}
	text = bytes.Clone(text)
	comma, last := -1, byte('[') // a comma after a value, if nothing has followed it; the last byte that counts
	for at := 0; at < len(text); at++ {
		if size := remarkSize(text[at:]); size > 0 {
			blank(text[at : at+size])
			at += size - 1
			continue
		}
		c := text[at]
		switch {
		case c <= ' ':
			continue
		case c == '"':
			at += stringSize(text[at:]) - 1
		case (c == ']' || c == '}') && comma >= 0:
			text[comma] = ' '
		}
		if comma = -1; c == ',' && last != '[' && last != '{' && last != ',' && last != ':' {
			comma = at
		}
		last = c
	}
	return text
}

// remarkSize is that of the comment or fence that text starts with, or 0.
func remarkSize(text []byte) int {
	switch {
	case bytes.HasPrefix(text, []byte("//")), bytes.HasPrefix(text, []byte("```")):
		if end := bytes.IndexAny(text, "\r\n"); end >= 0 {
			return end
		}
		return len(text)
	case bytes.HasPrefix(text, []byte("/*")):
		if end := bytes.Index(text[2:], []byte("*/")); end >= 0 {
			return end + len("/**/")
		}
		blank(text[2:]) // what is left is refused at the comment that is never closed
	}
	return 0
}

func stringSize(text []byte) int {
	for at := 1; at < len(text); at++ {
		switch text[at] {
		case '\\':
			at++
		case '"':
			return at + 1
		}
	}
	return len(text)
}

func blank(text []byte) {
	for i, c := range text {
		if c != '\n' {
			text[i] = ' '
		}
	}
}
