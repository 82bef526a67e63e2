package phh

import (
	"bytes"
	"errors"
	"strings"
	"unicode/utf8"

	"github.com/pelletier/go-toml/v2/unstable"

	"github.com/fairtable/fairtable/lang"
)

// Parse reads a .phh file, which is one hand, or a .phhs file, which has a
// table for each. It checks the form of every field, and leaves the actions to
// [Hand.Replay]. Its errors name the line, and the hand where there is one.
func Parse(text []byte) ([]Hand, error) {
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
	if err := r.finishTable(); err != nil {
		return nil, err
	}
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
	named    bool // the table has a header
	skipping bool // inside a table of the user's own
}

func (r *reader) read(expr *unstable.Node) error {
	keys := expr.Key()
	keys.Next()
	key, dotted := keys.Node(), !keys.IsLast()
	offset := int(key.Raw.Offset)
	own := dotted || bytes.HasPrefix(key.Data, []byte("_"))
	switch {
	case expr.Kind == unstable.KeyValue:
		if r.skipping || own {
			return nil
		}
		return r.place(offset, r.table.set(strings.ToLower(string(key.Data)), expr.Value(), offset))
	case own:
		r.skipping = true
		return nil
	case expr.Kind == unstable.ArrayTable:
		return r.at(offset, lang.Errorf("each hand needs a table of its own, such as [1], not [[%.40s]]",
			"每手牌应是一个单独的表，例如 [1]，而不是 [[%.40s]]", key.Data))
	}
	return r.startTable(string(key.Data), offset)
}

func (r *reader) startTable(name string, offset int) error {
	if err := r.finishTable(); err != nil {
		return err
	}
	if r.names[name] {
		return r.at(offset, lang.Errorf("there are two hands called %.40q", "有两手牌都叫 %.40q", name))
	}
	r.table, r.named, r.skipping = table{Hand: Hand{ID: name}, start: offset}, true, false
	return nil
}

func (r *reader) finishTable() error {
	if !r.named && r.table.offsets == [fieldCount]int{} {
		return nil // nothing of a hand stands above the first header
	}
	if offset, err := r.table.check(); err != nil {
		return r.place(offset, err)
	}
	r.names[r.table.ID] = true
	r.hands = append(r.hands, r.table.Hand)
	return nil
}

// place adds the line and the current hand to an error. It returns nil for nil.
func (r *reader) place(offset int, err error) error {
	if err == nil {
		return nil
	}
	return r.at(offset, lang.Errorf("hand %.40s: %v", "第 %.40s 手：%v", r.table.ID, err))
}

func (r *reader) at(offset int, err error) error {
	line := 1 + bytes.Count(r.text[:min(offset, len(r.text))], []byte("\n"))
	return lang.Errorf("line %d: %v", "第 %d 行：%v", line, err)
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
