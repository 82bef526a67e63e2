package players

import (
	"cmp"
	"maps"
	"reflect"
	"slices"
	"strings"
	"unicode/utf8"

	"github.com/fairtable/fairtable/internal/lazy"
	"github.com/fairtable/fairtable/internal/llm"
	"github.com/fairtable/fairtable/lang"
)

// MaxTries bounds the answers that a model may give for one move.
const MaxTries = 20

// A Config is the players that the configuration file names. The zero value names nobody.
type Config struct {
	Players map[string]Entry

	dir string // where relative commands start from
}

// An Entry is an engine if it has a Command, and otherwise a model. The model's
// name is the entry's, unless it says otherwise.
type Entry struct {
	llm.Settings
	Prompt string    `json:"prompt,omitempty"` // added to the system prompt
	Lang   lang.Lang `json:"lang,omitempty"`   // of the prompts
	Tries  *int      `json:"tries,omitempty"`

	Command  string       `json:"command,omitempty"`
	Args     []string     `json:"args,omitempty"`
	MoveTime llm.Duration `json:"move_time,omitempty"`
}

var entryName = lazy.Regexp(`^[\pL\pN][\pL\pN_.:/@+-]*$`)

// NewConfig checks the entries of a file in dir.
func NewConfig(entries map[string]Entry, dir string) (Config, error) {
	c := Config{Players: map[string]Entry{}, dir: dir}
	for _, written := range slices.Sorted(maps.Keys(entries)) {
		if err := c.add(written, entries[written]); err != nil {
			return Config{}, lang.Errorf("players.%.60s: %v", "players.%.60s：%v", written, err)
		}
	}
	return c, nil
}

func (c Config) add(written string, e Entry) error {
	prefix, name := splitName(written)
	_, _, taken := c.find(name)
	switch {
	case !entryName.MatchString(name) || utf8.RuneCountInString(name) > maxName:
		return lang.Errorf("a name is up to %d letters, digits and _.:/@+-", "名字最多 %d 个字符，只能用文字、数字和 _.:/@+-", maxName)
	case prefix != "" && prefix != string(e.kind()), strings.EqualFold(name, "human"):
		return lang.Errorf("that name belongs to another kind of player", "这个名字属于另一类玩家")
	case taken:
		return lang.Errorf("is given twice", "出现了两次")
	}
	if e.kind() == KindModel {
		e.Model, e.Lang = cmp.Or(e.Model, name), lang.Lang(strings.ToLower(strings.TrimSpace(string(e.Lang))))
	}
	c.Players[name] = e
	return e.check()
}

// find looks a name up in any case, and returns it as the file spells it.
func (c Config) find(name string) (string, Entry, bool) {
	for spelt, e := range c.Players {
		if strings.EqualFold(spelt, name) {
			return spelt, e, true
		}
	}
	return "", Entry{}, false
}

func (e Entry) kind() Kind {
	if e.Command != "" {
		return KindEngine
	}
	return KindModel
}

func (e Entry) check() error {
	switch engineOnly := (Entry{Command: e.Command, Args: e.Args, MoveTime: e.MoveTime}); {
	case e.kind() == KindEngine && !reflect.DeepEqual(e, engineOnly):
		return lang.Errorf("an engine takes only command, args and move_time", "引擎只能有 command、args 和 move_time")
	case e.kind() == KindEngine:
		return nil
	case e.Args != nil || e.MoveTime != 0:
		return lang.Errorf("args and move_time are for an engine, which needs a command", "args 和 move_time 只用于引擎，而引擎必须有 command")
	case !slices.Contains([]lang.Lang{"", lang.EN, lang.ZH}, e.Lang):
		return lang.Errorf("lang: must be en or zh", "lang：应为 en 或 zh")
	case e.Tries != nil && (*e.Tries < 1 || *e.Tries > MaxTries):
		return lang.Errorf("tries: must be from 1 to %d", "tries：应在 1 到 %d 之间", MaxTries)
	}
	return e.Check()
}
