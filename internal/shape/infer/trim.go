package infer

import (
	"bytes"
	"unicode/utf8"
)

// trim is bytes.TrimSpace, which is slow on the Chinese cells of a long table.
func trim(text []byte) []byte {
	const firstHan = 0xE4 // no space starts with this byte, or a later one
	for len(text) > 0 && text[0] == ' ' {
		text = text[1:]
	}
	n := len(text)
	for n > 0 && (text[n-1] == ' ' || text[n-1] == '\n') {
		n--
	}
	if text = text[:n]; n > 0 && (isVisible(text[0]) || text[0] >= firstHan) &&
		(isVisible(text[n-1]) || n > 2 && text[n-3] >= firstHan && !utf8.RuneStart(text[n-2]) && !utf8.RuneStart(text[n-1])) {
		return text
	}
	return bytes.TrimSpace(text)
}

func isVisible(c byte) bool { return c-'!' <= '~'-'!' }

// bare takes the quotes and emphasis off a cell.
func bare(cell []byte) []byte {
	for len(cell) > 0 && isMark[cell[0]] {
		cell = cell[1:]
	}
	for len(cell) > 0 && isMark[cell[len(cell)-1]] {
		cell = cell[:len(cell)-1]
	}
	return cell
}

var isMark = [256]bool{'"': true, '*': true, '`': true}
