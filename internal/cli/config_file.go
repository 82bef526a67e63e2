package cli

import (
	"cmp"
	"encoding/json"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"runtime"
	"slices"
	"strings"
	"unicode"

	"github.com/fairtable/fairtable/internal/ordering/duel"
	"github.com/fairtable/fairtable/internal/players"
	"github.com/fairtable/fairtable/internal/spell"
	"github.com/fairtable/fairtable/internal/strictjson"
	"github.com/fairtable/fairtable/internal/textfile"
	"github.com/fairtable/fairtable/lang"
)

const configFormat = "config/1"

// A configFile is the user's settings and named players. The zero value is no file.
type configFile struct {
	path     string
	found    bool
	settings []fileSetting
	players  players.Config
	// duel is what --config named, if that was a duel's config and not Fairtable's.
	duel string
	// err waits for a command that needs the file, so that help and doctor still work.
	err error
}

type fileSetting struct {
	strictjson.Member
	values []string // several for a list, and none for null
}

// findConfig never searches the working folder: the file can send keys anywhere, and run programs.
func findConfig(named string, getenv func(string) string) configFile {
	c := configFile{path: cmp.Or(named, getenv(variableOf("config")))}
	switch c.path {
	case "none":
		return configFile{}
	case "":
		c.path = usualConfigPath(getenv)
		if _, err := os.Stat(c.path); errors.Is(err, fs.ErrNotExist) {
			return c
		}
	}
	text, err := textfile.Read(c.path)
	if c.err = err; err == nil {
		c.found = true
		c.err = textfile.In(c.path, c.parse(text))
	}
	if named != "" && (isInline(named) || namesADuel(text)) {
		c = findConfig("", getenv)
		c.duel = named
	}
	return c
}

// namesADuel reports whether a file is a duel's record or config.
func namesADuel(text []byte) bool {
	var head struct {
		Format string `json:"format"`
	}
	return json.Unmarshal(strictjson.Tidy(text), &head) == nil && (head.Format == duel.RecordFormat || head.Format == duel.ConfigFormat)
}

// usualConfigPath is empty if there is no home.
func usualConfigPath(getenv func(string) string) string {
	dir := getenv("XDG_CONFIG_HOME")
	switch {
	case filepath.IsAbs(dir):
	case runtime.GOOS == "windows":
		dir = getenv("APPDATA")
	default:
		dir = filepath.Join(getenv("HOME"), ".config")
	}
	if !filepath.IsAbs(dir) {
		return ""
	}
	return filepath.Join(dir, "fairtable", "config.json")
}

// keyOf is the one spelling of a setting's name: its flag's.
func keyOf(name string) string {
	return strings.ReplaceAll(strings.ToLower(strings.TrimLeft(strings.TrimSpace(name), "-")), "_", "-")
}

func (c *configFile) parse(text []byte) error {
	members, err := strictjson.Members(strictjson.Tidy(text))
	if err != nil {
		return err
	}
	if err := checkConfigFormat(members); err != nil {
		return err
	}
	seen := map[string]bool{}
	for _, m := range members {
		key := keyOf(m.Name)
		switch {
		case seen[key]:
			err = m.Fail(lang.T("is given twice", "出现了两次"))
		case key == "players":
			err = c.addPlayers(m)
		case key != "format":
			err = c.addSetting(m)
		}
		if seen[key] = true; err != nil {
			return err
		}
	}
	return nil
}

func checkConfigFormat(members []strictjson.Member) error {
	i := slices.IndexFunc(members, func(m strictjson.Member) bool { return keyOf(m.Name) == "format" })
	if i < 0 {
		return lang.Errorf(`it has no "format": %q; add that, if it is Fairtable's configuration file`, `缺少 "format": %q；如果这是 Fairtable 的配置文件，请加上这一项`, configFormat)
	}
	var format string
	if err := members[i].Decode(&format); err != nil || strings.EqualFold(strings.TrimSpace(format), configFormat) {
		return err
	}
	return members[i].Fail(strictjson.OtherFormat(format, configFormat))
}

func (c *configFile) addPlayers(m strictjson.Member) error {
	var entries map[string]players.Entry
	err := m.Decode(&entries)
	if err == nil {
		c.players, err = players.NewConfig(entries, filepath.Dir(c.path))
	}
	return err
}

func (c *configFile) addSetting(m strictjson.Member) error {
	var value any
	if err := m.Decode(&value); err != nil {
		return err
	}
	items, isList := value.([]any)
	if !isList && value != nil && value != "" {
		items = []any{value}
	}
	s := fileSetting{Member: m}
	for _, item := range items {
		switch item.(type) {
		case string, bool, json.Number:
			s.values = append(s.values, strings.Trim(fmt.Sprint(item), " \u00a0\u3000"))
		default:
			return m.Fail(lang.T("a setting is text, a number, true, false or a list of those; there are no sections", "设置项只能是文本、数字、true、false 或它们的列表，不分小节"))
		}
	}
	if strings.ContainsFunc(strings.Join(s.values, ""), unicode.IsControl) {
		return m.Fail(lang.T(`holds a control character; write a backslash twice, as in "C:\\temp", or use /`, `含有控制字符；反斜杠要写两次，如 "C:\\temp"，或改用 /`))
	}
	c.settings = append(c.settings, s)
	return nil
}

func (c *configFile) find(name string) (fileSetting, bool) {
	i := slices.IndexFunc(c.settings, func(s fileSetting) bool { return len(s.values) > 0 && keyOf(s.Name) == keyOf(name) })
	if i < 0 {
		return fileSetting{}, false
	}
	return c.settings[i], true
}

// checkNames refuses a key that is neither one of the flags nor a service's variable.
func (c *configFile) checkNames(flags []string) error {
	known := slices.Concat(flags, serviceVariables)
	for _, s := range c.settings {
		isIt := func(name string) bool { return keyOf(name) == keyOf(s.Name) }
		switch {
		case slices.ContainsFunc(secretVariables, isIt):
			return c.fail(s, lang.T("is a secret, which belongs in the environment and not in a file", "是密钥，应放在环境变量里，而不是文件里"))
		case !slices.ContainsFunc(known, isIt):
			hint := cmp.Or(spell.Suggest(nearest(s.Name, append(known, "players"))), lang.T(`; "fairtable config --config none" lists the settings`, `；"fairtable config --config none" 会列出所有设置项`))
			return c.fail(s, lang.T("unknown setting%s", "未知设置项%s", hint))
		}
	}
	return nil
}

func (c *configFile) fail(s fileSetting, problem lang.Text) error {
	return textfile.In(c.path, s.Fail(problem))
}
