package textfile

import "bytes"

// Unfence takes off the Markdown fence around text that was copied from a chat.
// Lines keep their numbers. Text that does not start with a fence is left as it is.
func Unfence(text []byte) []byte {
	const fence, blanks = "```", " \t\r\n"
	body := bytes.TrimLeft(text, blanks)
	end := bytes.IndexAny(body, "\r\n")
	if !bytes.HasPrefix(body, []byte(fence)) || end < 0 {
		return text
	}
	above, body := text[:len(text)-len(body)], body[end:]
	if trimmed := bytes.TrimRight(body, blanks); bytes.HasSuffix(trimmed, []byte(fence)) {
		body = bytes.TrimRight(trimmed, "`")
	}
	return append(bytes.Clone(above), body...)
}
