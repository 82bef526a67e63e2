package cli

import (
	"maps"
	"slices"
	"strings"

	"github.com/spf13/cobra"

	"github.com/fairtable/fairtable/internal/store"
	"github.com/fairtable/fairtable/internal/term"
	"github.com/fairtable/fairtable/lang"
)

const hidden = "***"

// A shownSetting is safe to print.
type shownSetting struct {
	Name     string `json:"name"`
	Variable string `json:"variable"`
	Value    string `json:"value,omitempty"`
	Source   string `json:"source"`
	Line     int    `json:"line,omitempty"`
}

type shownConfig struct {
	File     string         `json:"file"`
	Found    bool           `json:"found"`
	Settings []shownSetting `json:"settings"`
	Players  []string       `json:"players"`
}

func (a *app) configCommand() *cobra.Command {
	return &cobra.Command{
		Use:   "config",
		Short: a.tr("Show the settings in effect, and where each came from", "显示当前生效的设置，以及每一项的来源"),
		Long: a.tr("Show the settings in effect, and where each came from. Secrets are hidden.\n"+
			"A flag wins over its variable, FAIRTABLE_ and its name, which wins over the configuration file:",
			"显示当前生效的设置，以及每一项的来源。密钥不会显示。\n命令行选项优先，其次是环境变量（FAIRTABLE_ 加选项名），最后是配置文件：") + `

  {"format": "` + configFormat + `", "lang": "zh", "menu": "~/store.json", "max-tokens": "500k",
   "players": {"local": {"model": "qwen3:8b", "url": "http://127.0.0.1:11434/v1"}}}`,
		Example: "  fairtable config\n  fairtable config --config server.json --json",
		Args:    arguments(0, 0),
		RunE: func(cmd *cobra.Command, _ []string) error {
			if err := a.checkSettings(); err != nil {
				return err
			}
			shown := a.showConfig(cmd)
			return a.answer(shown, shown.print)
		},
	}
}

// checkSettings tries every setting, on commands that are then thrown away.
func (a *app) checkSettings() (err error) {
	trial := *a
	root := trial.rootCommand()
	err = trial.checkConfig(root)
	for _, f := range settingFlags(root) {
		if values, r := trial.settingOf(f); r != fromDefault && err == nil {
			err = trial.supply(f, values, r)
		}
	}
	return err
}

func (a *app) showConfig(cmd *cobra.Command) shownConfig {
	c := shownConfig{File: a.config.path, Found: a.config.found, Players: append([]string{}, slices.Sorted(maps.Keys(a.config.players.Players))...)}
	add := func(name, variable string, values []string, r rank) {
		s := shownSetting{Name: name, Variable: variable, Value: hideSecrets(name, strings.Join(values, ",")), Source: [...]string{"default", "file", "environment", "flag"}[r]}
		if written, _ := a.config.find(name); r == fromFile {
			s.Line = written.Line
		}
		c.Settings = append(c.Settings, s)
	}
	for _, f := range settingFlags(cmd.Root()) {
		values, r := a.settingOf(f)
		if f.Name == "lang" && a.typed(cmd, f.Name) {
			values, r = []string{string(a.lang)}, fromFlag
		}
		add(f.Name, variableOf(f.Name), values, r)
	}
	for _, name := range slices.Concat(serviceVariables, secretVariables) {
		values, r := a.lookUpSetting(name, name)
		add(name, name, values, r)
	}
	return c
}

// hideSecrets knows a secret by its name, and takes from an address the parts that may hold one.
func hideSecrets(name, value string) string {
	key := keyOf(name)
	switch kind := key[strings.LastIndex(key, "-")+1:]; {
	case value == "":
		return ""
	case slices.Contains([]string{"key", "token", "secret", "password"}, kind):
		return hidden
	case strings.Contains(value, "://"):
		return store.Describe(value)
	case kind == "url" && strings.ContainsAny(value, "@?"), strings.Contains(strings.ToLower(value), "password="):
		return hidden
	}
	return value
}

func (c shownConfig) print(p *term.Printer) {
	switch {
	case c.Found:
		p.Linef("File: %s", "配置文件：%s", c.File)
	case c.File != "":
		p.Linef("File: none yet; it would be %s", "配置文件：还没有，可以建在 %s", c.File)
	default:
		p.Linef("File: none", "配置文件：无")
	}
	rows := [][]any{{lang.T("Setting", "设置项"), lang.T("Value", "值"), lang.T("From", "来源")}}
	var unset []string
	for _, s := range c.Settings {
		switch s.Source {
		case "default":
			unset = append(unset, s.Name)
		case "file":
			rows = append(rows, []any{s.Name, s.Value, lang.T("the file, line %d", "配置文件第 %d 行", s.Line)})
		case "environment":
			rows = append(rows, []any{s.Name, s.Value, "$" + s.Variable})
		default:
			rows = append(rows, []any{s.Name, s.Value, "--" + s.Name})
		}
	}
	if len(rows) > 1 {
		p.Blank()
		p.Table("lll", rows)
	}
	if len(c.Players) > 0 {
		p.Heading(lang.T("Players", "玩家"))
		p.Wrap("  ", lang.Same(strings.Join(c.Players, ", ")))
	}
	p.Heading(lang.T("Not set; a command's --help gives its defaults", "未设置；默认值见各命令的 --help"))
	p.Wrap("  ", lang.Same(strings.Join(unset, ", ")))
}
