package phh

import (
	"bytes"
	"errors"
	"slices"
	"strings"
	"unicode/utf8"

	"github.com/pelletier/go-toml/v2/unstable"

	"github.com/fairtable/fairtable/internal/lazy"
	"github.com/fairtable/fairtable/lang"
)

// Limits on a file, which a real one of the largest size stays under.
const (
	maxHands = 100_000
	maxParts = 2_500_000 // of lists or of dotted names; the TOML parser builds a node for each
)

var variantLine = lazy.Regexp(`(?mi)^[ \t]*variant[ \t]*=`)

// Resembles reports whether text is meant as a hand history, for when no file
// name says so.
func Resembles(text []byte) bool {
	return !bytes.HasPrefix(text, []byte("{")) && variantLine.Match(text)
}

// Parse reads a .phh file, which is one hand, or a .phhs file, which has a
// table for each. It fails only if the text cannot be divided into hands; what
// is wrong within a hand is left for [Hand.Replay] to tell. Errors name the
// line, and the hand where there is one.
func Parse(text []byte) ([]Hand, error) {
	if max(bytes.Count(text, []byte(",")), bytes.Count(text, []byte("."))) > maxParts {
		return nil, lang.Errorf("more than the limit of %d commas or dots; split the file", "逗号或句点超过 %d 个的上限，请拆分文件", maxParts)
	}
	r := reader{text: text, names: map[string]bool{}, table: table{Hand: Hand{ID: "1"}}}
	r.toml.Reset(text)
	for r.toml.NextExpression() {
		if err := r.read(r.toml.Expression()); err != nil {
			return nil, err
		}
	}
	if err := r.toml.Error(); err != nil {
		return nil, r.syntaxError(err)
	}
	r.finishTable()
	if len(r.hands) == 0 {
		return nil, lang.Errorf("the file holds no hand", "文件里没有任何一手牌")
	}
	return r.hands, nil
}

// A reader takes expressions straight from the TOML parser. Decoding into maps
// would lose the order of the hands and their lines, and take ten times as long.
type reader struct {
	text     []byte
	toml     unstable.Parser
	hands    []Hand
	names    map[string]bool
	table    table
	named    bool     // the table has a header
	skipping []string // the dotted name of the user's own table, while inside it
	counted  int      // the offset up to which lines have been counted
	breaks   int      // line ends before that offset
}

func (r *reader) read(expr *unstable.Node) error {
	keys := expr.Key()
	keys.Next()
	key, dotted := keys.Node(), !keys.IsLast()
	offset := int(key.Raw.Offset)
	own := dotted || bytes.HasPrefix(key.Data, []byte("_"))
	switch {
	case expr.Kind == unstable.KeyValue:
		if own {
			return nil
		}
		return r.readField(strings.ToLower(string(key.Data)), expr.Value(), offset)
	case own:
		r.skipping = append(r.skipping[:0], string(key.Data))
		for keys.Next() {
			r.skipping = append(r.skipping, string(keys.Node().Data))
		}
		return nil
	case expr.Kind == unstable.ArrayTable:
		return r.at(offset, lang.Errorf("each hand needs a table of its own, such as [1], not [[%.40s]]",
			"每手牌应是一个单独的表，例如 [1]，而不是 [[%.40s]]", key.Data))
	}
	return r.startTable(string(key.Data), offset)
}

func (r *reader) readField(name string, value *unstable.Node, offset int) error {
	if r.skipping != nil {
		return r.checkSkipped(name, offset)
	}
	t := &r.table
	if t.otherVariant {
		return nil // its fields follow other rules
	}
	if err := t.set(name, value, offset); err != nil && (t.fault == nil || t.otherVariant) {
		t.fault = r.place(offset, err)
	}
	return nil
}

// checkSkipped keeps a hand with a dot in its name from passing unchecked.
func (r *reader) checkSkipped(field string, offset int) error {
	if field != fieldNames[fieldActions] || slices.ContainsFunc(r.skipping, func(part string) bool { return strings.HasPrefix(part, "_") }) {
		return nil
	}
	return r.at(offset, lang.Errorf("a hand's name needs quotes if it has a dot: write [%.40q]", "手牌的名称带点时要加引号：应写成 [%.40q]",
		strings.Join(r.skipping, ".")))
}

func (r *reader) startTable(name string, offset int) error {
	if r.finishTable(); !r.named && r.table.fault != nil {
		return r.table.fault // stray fields above the first header belong to no hand
	}
	if len(r.hands) == maxHands {
		return lang.Errorf("more than the limit of %d hands; split the file", "超过 %d 手牌的上限，请拆分文件", maxHands)
	}
	if r.names[name] {
		return r.at(offset, lang.Errorf("there are two hands called %.40q", "有两手牌都叫 %.40q", name))
	}
	r.table, r.named, r.skipping = table{Hand: Hand{ID: name}, start: offset}, true, nil
	return nil
}

func (r *reader) finishTable() {
	if !r.named && r.table.empty() {
		return // nothing of a hand stands above the first header
	}
	if r.table.fault == nil {
		r.table.fault = r.place(r.table.check())
	}
	r.names[r.table.ID] = true
	r.hands = append(r.hands, r.table.Hand)
}

// place adds the line and the current hand to an error. It returns nil for nil.
func (r *reader) place(offset int, err error) error {
	if err == nil {
		return nil
	}
	return r.at(offset, lang.Errorf("hand %.40s: %v", "第 %.40s 手：%v", r.table.ID, err))
}

// at adds the line to an error. It counts on from the last error, as every hand
// of a long file may have one.
func (r *reader) at(offset int, err error) error {
	if offset = min(offset, len(r.text)); offset < r.counted {
		r.counted, r.breaks = 0, 0
	}
	r.breaks += bytes.Count(r.text[r.counted:offset], []byte("\n"))
	r.counted = offset
	return lang.Errorf("line %d: %v", "第 %d 行：%v", r.breaks+1, err)
}

func (r *reader) syntaxError(err error) error {
	offset := len(r.text)
	if syntax, ok := errors.AsType[*unstable.ParserError](err); ok && cap(syntax.Highlight) > 0 {
		offset = min(max(cap(r.text)-cap(syntax.Highlight), 0), offset) // the highlight is a slice of the text
	}
	// The parser would name only the first byte of a curly quote or a wide comma.
	if letter, size := utf8.DecodeRune(r.text[offset:]); size > 1 {
		err = lang.Errorf("%q cannot stand outside quotes", "%q 不能出现在引号之外", letter)
	}
	err = lang.Errorf("this is not valid TOML: %v", "不是有效的 TOML：%v", err)
	if r.named {
		return r.place(offset, err)
	}
	return r.at(offset, err)
}
