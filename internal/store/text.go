package store

import (
	"slices"
	"strings"
	"unicode/utf8"
)

// storable replaces NUL and broken UTF-8 in a query's arguments with U+FFFD.
// PostgreSQL refuses both, and SQLite must hold only what can be copied there.
func storable(args []any) []any {
	for i, arg := range args {
		switch text := arg.(type) {
		case string:
			if unstorable(text) {
				args[i] = mend(text)
			}
		case []string:
			if slices.ContainsFunc(text, unstorable) {
				mended := make([]string, len(text))
				for j := range text {
					mended[j] = mend(text[j])
				}
				args[i] = mended
			}
		}
	}
	return args
}

func unstorable(text string) bool { return strings.Contains(text, "\x00") || !utf8.ValidString(text) }

func mend(text string) string {
	return strings.ToValidUTF8(strings.ReplaceAll(text, "\x00", "\uFFFD"), "\uFFFD")
}
