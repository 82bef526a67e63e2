package strictjson

import (
	"bytes"
	"encoding/json"
	"unicode/utf8"
)

// A cursor gives the tokens of a document whose syntax is known to be right.
// A [json.Decoder] would check each again, which takes most of the time that
// it takes to order lunch.
type cursor struct {
	data []byte
	at   int // just past the last token
}

// peek returns where the next token starts.
func (c *cursor) peek() int {
	at := c.at
	for c.data[at] <= ' ' || c.data[at] == ',' || c.data[at] == ':' {
		at++
	}
	return at
}

// more reports whether the current list or object has another item.
func (c *cursor) more() bool {
	next := c.data[c.peek()]
	return next != ']' && next != '}'
}

func (c *cursor) atNull() bool { return c.data[c.peek()] == 'n' }

// skip passes the next token, and returns it as it is written.
func (c *cursor) skip() []byte {
	start := c.peek()
	switch c.at = start + 1; c.data[start] {
	case '{', '}', '[', ']':
	case '"':
		for ; c.data[c.at] != '"'; c.at++ {
			if c.data[c.at] == '\\' {
				c.at++
			}
		}
		c.at++
	default:
		for c.at < len(c.data) && c.data[c.at] > ' ' && c.data[c.at] != ',' && c.data[c.at] != ']' && c.data[c.at] != '}' {
			c.at++
		}
	}
	return c.data[start:c.at]
}

// token returns the next token, as a [json.Decoder] that keeps numbers would.
func (c *cursor) token() json.Token { return tokenOf(c.skip()) }

func tokenOf(written []byte) json.Token {
	switch written[0] {
	case '{', '}', '[', ']':
		return json.Delim(written[0])
	case '"':
		return string(unquote(written))
	case 't', 'f':
		return written[0] == 't'
	case 'n':
		return nil
	default:
		return json.Number(written)
	}
}

// unquote gives part of written, unless that has escapes.
func unquote(written []byte) []byte {
	if bytes.IndexByte(written, '\\') < 0 && utf8.Valid(written) {
		return written[1 : len(written)-1]
	}
	var text string
	_ = json.Unmarshal(written, &text) // it is known to be a string
	return []byte(text)
}

// decode has encoding/json read the whole of the next value.
func (c *cursor) decode(v any) error {
	start := c.peek()
	d := json.NewDecoder(bytes.NewReader(c.data[start:]))
	d.UseNumber()
	err := d.Decode(v)
	c.at = start + int(d.InputOffset())
	return err
}
