package reply

import (
	"bytes"
	"encoding/json"
	"errors"
	"strings"

	"github.com/fairtable/fairtable/internal/lazy"
	"github.com/fairtable/fairtable/internal/strictjson"
	"github.com/fairtable/fairtable/lang"
)

// Limits, far above real use.
const (
	maxReplies = 2000 // in one text
	maxDepth   = 8    // of wrappers around a payload
)

// Where JSON starts, the surest sign first. The prose is full of other
// brackets, such as {data[].title}.
var starts = []*lazy.Pattern{
	lazy.Regexp(`\A\s*(\{\s*"|\[\s*[{\]]|\{\s*\}|"\[\d)`),
	lazy.Regexp(`(\{\s*"success"\s*:)`),
	lazy.Regexp(`(?m)^(\[\s*\{\s*")`),
	lazy.Regexp(`(\{\s*"(?:jsonrpc|result|content|structuredContent|code|data|message|datetime|traceId)"\s*:)`),
}

// Parse returns the replies in a UTF-8 text, usually one. The text may be a
// payload, its data alone, the server's prose around either, a tools/call
// result, a JSON-RPC message or an event stream. A refusal is a [Failure], not
// an error. No error quotes a coupon code.
func Parse(text []byte) ([]Reply, error) { return parseText(text, 0) }

func parseText(text []byte, depth int) ([]Reply, error) {
	var replies []Reply
	find := finder{text, map[*lazy.Pattern]bool{}}
	for at, values := 0, 0; ; values++ {
		start := find.next(at)
		if start < 0 {
			break
		}
		value, end, err := cut(text, start)
		if err != nil {
			return nil, err
		}
		found, err := unwrap(value, depth)
		if err != nil && !errors.Is(err, ErrNotReply) {
			return nil, err
		}
		if replies, at = append(replies, found...), end; max(len(replies), values+1) > maxReplies {
			return nil, lang.Errorf("holds more than the limit of %d replies", "响应超过 %d 条的上限", maxReplies)
		}
	}
	if len(replies) > 0 {
		return replies, nil
	}
	body, err := parseProse(string(text))
	if err != nil {
		return nil, err
	}
	return []Reply{{Body: withData(body, text)}}, nil
}

// A finder looks for the starts of JSON in one text, from front to back.
type finder struct {
	text []byte
	// absent marks the signs that the rest of the text lacks. To look for them again
	// after each value would take minutes on a long log.
	absent map[*lazy.Pattern]bool
}

// next returns the first place from at on with the surest sign, or -1.
func (f finder) next(at int) int {
	for i, sign := range starts {
		if f.absent[sign] {
			continue
		}
		if found := sign.FindSubmatchIndex(f.text[at:]); found != nil {
			return at + found[2]
		}
		f.absent[sign] = i > 0 // the first sign looks only at the very start
	}
	return -1
}

// cut returns the JSON value at text[start:] and where it ends. Raw line
// breaks and tabs inside its strings, which JSON forbids, are escaped.
func cut(text []byte, start int) (value []byte, end int, err error) {
	var origin []int // of each byte that was added to value
	depth, quoted, escaped := 0, false, false
	for end = start; end < len(text) && (end == start || depth > 0 || quoted); end++ {
		c := text[end]
		switch letter := strings.IndexByte("\n\r\t", c); {
		case escaped:
			escaped = false
		case quoted && letter >= 0:
			origin, value, c = append(origin, len(value)), append(value, '\\'), "nrt"[letter]
		case c == '"':
			quoted = !quoted
		case quoted:
			escaped = c == '\\'
		case c == '{' || c == '[':
			depth++
		case c == '}' || c == ']':
			depth--
		}
		value = append(value, c)
	}
	syntax, bad := errors.AsType[*json.SyntaxError](json.Unmarshal(value, new(json.RawMessage)))
	if !bad {
		return value, end, nil
	}
	if int(syntax.Offset) >= len(value) && (depth > 0 || quoted) {
		return nil, 0, lang.Errorf("the JSON is cut off before its end; save the whole reply", "JSON 没有结束就被截断了，请保存完整的响应")
	}
	at := start + int(syntax.Offset) - 1
	for _, added := range origin {
		if added < int(syntax.Offset) {
			at--
		}
	}
	return nil, 0, notJSON(text[:max(at, 0)], strictjson.Reason(syntax))
}

func notJSON(before []byte, cause lang.Text) error {
	line := bytes.Count(before, []byte("\n")) + 1
	column := len(bytes.Runes(before[bytes.LastIndexByte(before, '\n')+1:])) + 1
	return lang.Errorf("line %d, column %d: not valid JSON: %v", "第 %d 行第 %d 列：不是有效的 JSON：%v", line, column, cause)
}

// parseProse tells apart the replies that hold no JSON.
func parseProse(text string) (Body, error) {
	switch {
	case tableHeader.MatchString(text):
		return parseNutrition(text)
	case strings.Contains(text, "鉴权码"):
		return Failure{Code: "401", Message: firstLine(text)}, nil
	case strings.Contains(text, "您的优惠券列表"):
		return Other{What: lang.T("the coupon wallet as Markdown, which has no coupon ids (save its structuredContent instead)",
			"Markdown 格式的券包，里面没有券 ID（请改存它的 structuredContent）")}, nil
	case strings.Contains(text, "麦麦省优惠券列表"):
		return claimable, nil
	case strings.Contains(text, "活动列表"), strings.Contains(text, "活动日历"):
		return calendar, nil
	case strings.Contains(text, "## Original Response"), strings.Contains(text, "## Response Structure"):
		return nil, lang.Errorf("the reply is cut off before its JSON; save the whole reply", "响应在 JSON 之前就被截断了，请保存完整的响应")
	}
	return nil, ErrNotReply
}

func firstLine(text string) string {
	line, _, _ := strings.Cut(strings.TrimSpace(text), "\n")
	letters := []rune(scrub(strings.TrimSpace(line)))
	return string(letters[:min(len(letters), 120)])
}
