// Package jsontext finds JSON in text that was written for people: amid prose,
// in code fences, or after a model's thinking.
package jsontext

import (
	"encoding/json"
	"errors"
	"io"
	"strings"

	"github.com/fairtable/fairtable/internal/lazy"
)

// A Span is a JSON object or array, and its place in bytes: JSON is text[Start:End].
type Span struct {
	Start, End int
	JSON       string
}

// Bounds on the search. Only text made of thousands of brackets comes near them.
const (
	maxRereading = 16 << 20 // bytes, beyond one reading of the text
	maxStarts    = 100_000  // brackets that are tried
)

// Find returns the outermost JSON objects and arrays in text, in order. Whole
// values inside a broken one are found too.
func Find(text string) []Span {
	var spans []Span
	work := len(text) + maxRereading
	for at, starts := 0, 0; work > 0 && starts < maxStarts; starts++ {
		next := strings.IndexAny(text[at:], "{[")
		if next < 0 {
			break
		}
		at += next
		length, whole := measure(text[at:])
		work -= length
		if !whole {
			at++
			continue
		}
		spans = append(spans, Span{Start: at, End: at + length, JSON: text[at : at+length]})
		at += length
	}
	return spans
}

// measure returns how much of text reads as JSON, and whether that is a whole value.
func measure(text string) (length int, whole bool) {
	var value json.RawMessage
	err := json.NewDecoder(strings.NewReader(text)).Decode(&value)
	if syntax, broken := errors.AsType[*json.SyntaxError](err); broken {
		return int(syntax.Offset), false
	}
	if errors.Is(err, io.ErrUnexpectedEOF) {
		return len(text), false
	}
	return len(value), err == nil
}

// Objects returns the outermost JSON objects in text, those in arrays included.
func Objects(text string) []string {
	var objects []string
	for _, span := range Find(text) {
		if span.JSON[0] == '{' {
			objects = append(objects, span.JSON)
			continue
		}
		items := json.NewDecoder(strings.NewReader(span.JSON))
		for _, err := items.Token(); err == nil && items.More() && len(objects) < maxStarts; {
			var item json.RawMessage
			if err = items.Decode(&item); err == nil && item[0] == '{' {
				objects = append(objects, string(item))
			}
		}
	}
	return objects
}

var thinkTag = lazy.Regexp(`(?i)<(/?)(?:think|thinking|thought|reasoning)>`)

// SplitThinking takes blocks such as <think>…</think> out of a model's reply. A
// block may lack its start, which some chat templates write into the prompt, or
// its end, if the reply was cut off. A tag inside JSON is that JSON's own text.
func SplitThinking(reply string) (answer, thinking string) {
	tags := thinkTag.FindAllStringSubmatchIndex(reply, -1)
	if len(tags) == 0 {
		return strings.TrimSpace(reply), ""
	}
	var said, thought strings.Builder
	spans, from, inside := Find(reply), 0, false
	for _, tag := range tags {
		for len(spans) > 0 && spans[0].End <= tag[0] {
			spans = spans[1:]
		}
		if len(spans) > 0 && spans[0].Start < tag[0] {
			continue
		}
		closing := tag[3] > tag[2]
		if inside || closing && from == 0 {
			thought.WriteString(reply[from:tag[0]])
		} else {
			said.WriteString(reply[from:tag[0]])
		}
		from, inside = tag[1], !closing
	}
	if inside {
		thought.WriteString(reply[from:])
	} else {
		said.WriteString(reply[from:])
	}
	return strings.TrimSpace(said.String()), strings.TrimSpace(thought.String())
}
