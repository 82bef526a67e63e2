package cli

import (
	"cmp"
	"slices"
	"strings"

	"github.com/spf13/cobra"
	"github.com/spf13/pflag"

	"github.com/fairtable/fairtable/internal/term"
	"github.com/fairtable/fairtable/lang"
)

// A section is a part of the list of commands.
type section struct {
	title lang.Text
	names []string
}

// The last section takes any command that the others do not name.
func sections() []section {
	return []section{
		{lang.T("Order at McDonald's", "麦当劳点餐"), []string{"order", "task", "judge", "menu", "duel", "bench", "benchmark"}},
		{lang.T("Arena", "竞技场"), []string{"games", "play", "verify", "tournament", "player"}},
		{lang.T("Guard an MCP server", "守护 MCP 服务"), []string{"shape"}},
		{lang.T("Butler", "管家"), []string{"eat", "meet", "weekend", "places", "memory"}},
		{lang.T("Serve and set up", "服务与设置"), []string{"serve", "mcp", "worker", "db", "skill", "doctor", "config"}},
	}
}

func (a *app) helpCommand() *cobra.Command {
	return &cobra.Command{
		Use:     "help [COMMAND]",
		Short:   a.tr("Show help for a command", "显示命令的帮助"),
		Example: "  fairtable help order\n  fairtable help shape check",
		Args:    cobra.ArbitraryArgs,
		RunE: func(cmd *cobra.Command, args []string) error {
			found, rest, _ := cmd.Root().Find(args)
			if len(rest) > 0 && found.HasSubCommands() {
				return unknownCommand(found, rest[0])
			}
			return found.Help()
		},
		PersistentPreRunE: withoutSettings,
	}
}

// withoutSettings lets a command run whatever is wrong with the configuration.
func withoutSettings(*cobra.Command, []string) error { return nil }

// printHelp replaces cobra's, which speaks English, wraps nothing and counts bytes for columns.
func (a *app) printHelp(cmd *cobra.Command, _ []string) {
	p := term.NewPrinter(cmd.OutOrStdout(), a.lang)
	heading := func(title lang.Text) {
		p.Blank()
		p.Linef("%s:", "%s：", title)
	}
	printDrawing(p, lang.Same(cmp.Or(cmd.Long, cmd.Short)))
	heading(lang.T("Usage", "用法"))
	if cmd.HasSubCommands() {
		p.Linef("  %s COMMAND [flags]", "  %s 命令 [选项]", cmd.CommandPath())
	}
	if _, bare := cmd.Annotations[onlyAGroup]; !bare {
		p.Linef("  %s [flags]", "  %s [选项]", usageLine(cmd))
	}
	heading(lang.T("Examples", "示例"))
	printDrawing(p, lang.Same(examplesOf(cmd)))
	for _, s := range commandSections(cmd) {
		heading(s.title)
		printColumns(p, commandRows(cmd, s.names))
	}
	own := cmd.LocalFlags()
	own.SortFlags = cmd.Flags().SortFlags
	if rows := a.flagRows(own); len(rows) > 0 {
		heading(lang.T("Flags", "选项"))
		printColumns(p, rows)
	}
	if cmd.HasParent() {
		heading(lang.T("Common flags", "通用选项"))
		printColumns(p, a.flagRows(cmd.InheritedFlags()))
	}
	printHelpFooter(p, cmd)
	a.helpErr = p.Err()
}

func printHelpFooter(p *term.Printer, cmd *cobra.Command) {
	p.Blank()
	if cmd.HasSubCommands() {
		p.Linef(`"%s COMMAND --help" says more about a command.`, `用 "%s 命令 --help" 查看某个命令的说明。`, cmd.CommandPath())
	}
	var names []string
	visitSettings(cmd, func(f *pflag.Flag) { names = append(names, "--"+f.Name) })
	which := lang.Same(strings.Join(names, ", "))
	if slices.Contains(unattendedCommands, cmd.CommandPath()) {
		which = lang.T("the flags of this command", "本命令的各个选项")
	}
	p.Wrap("", lang.T(`The environment or the configuration file can set %s; see "fairtable config --help".`, `%s 也可以用环境变量或配置文件设置，参见 "fairtable config --help"。`, which))
}

// examplesOf a group that has none of its own are the first of each of its commands'.
func examplesOf(cmd *cobra.Command) string {
	if cmd.Example != "" {
		return cmd.Example
	}
	var lines []string
	for _, child := range cmd.Commands() {
		first, _, _ := strings.Cut(examplesOf(child), "\n")
		lines = append(lines, first)
	}
	return strings.Join(lines, "\n")
}

func commandSections(cmd *cobra.Command) []section {
	if !cmd.HasSubCommands() {
		return nil
	}
	all := []section{{title: lang.T("Commands", "命令")}}
	if !cmd.HasParent() {
		all = sections()
	}
	for _, child := range cmd.Commands() {
		if !child.Hidden && !slices.ContainsFunc(all, func(s section) bool { return slices.Contains(s.names, child.Name()) }) {
			all[len(all)-1].names = append(all[len(all)-1].names, child.Name())
		}
	}
	return all
}

func commandRows(cmd *cobra.Command, names []string) (rows [][2]string) {
	for _, name := range names {
		if child, _, _ := cmd.Find([]string{name}); child != cmd {
			rows = append(rows, [2]string{name, child.Short})
		}
	}
	return rows
}

// chineseKinds names what a flag takes, where that is its type and not a word of its help.
var chineseKinds = map[string]string{
	"address": "地址", "addresses": "地址", "age": "时长", "amount": "金额", "card=yuan": "卡=元", "day": "日期", "file": "文件",
	"goals": "目标", "in/out": "输入/输出", "key=value": "名称=值", "kind=value": "种类=值", "level": "级别", "list": "列表", "meal": "餐别",
	"name": "名称", "names": "名称", "paths": "路径", "pattern": "模式", "pattern=level": "模式=级别", "place": "地点", "revision": "版本",
	"scene": "场景", "text": "文字", "tiers": "难度", "time": "时间", "url": "地址", "words": "词", "yuan": "元",
	"tool[=json]": "工具[=json]", "[tool=]fault[@n]": "[工具=]故障[@n]", "path=value": "路径=值", "'name: value'": "'名称: 值'", "host:port": "主机:端口",
}

func (a *app) flagRows(flags *pflag.FlagSet) (rows [][2]string) {
	flags.VisitAll(func(f *pflag.Flag) {
		if f.Hidden {
			return
		}
		value, usage := pflag.UnquoteUsage(f)
		value = cmp.Or(map[string]string{"int": "n", "uint": "n", "string": "text", "strings": "names"}[value], value)
		value = a.tr(value, cmp.Or(chineseKinds[value], value))
		name := "--" + f.Name
		if f.Shorthand != "" {
			name = "-" + f.Shorthand + ", " + name
		}
		if !slices.Contains([]string{"", "0", "0s", "false", "[]"}, f.DefValue) {
			usage = lang.T("%s (default %s)", "%s（默认 %s）", usage, strings.Trim(f.DefValue, "[]")).In(a.lang)
		}
		rows = append(rows, [2]string{name + " " + value, usage})
	})
	return rows
}

func printColumns(p *term.Printer, rows [][2]string) {
	width := len("tournament")
	for _, row := range rows {
		width = max(width, term.Width(row[0]))
	}
	for _, row := range rows {
		p.Wrap("  "+term.Pad(row[0], width+2), lang.Same(row[1]))
	}
}

// A flag's help names what it takes, between backquotes.
func takesFile(f *pflag.Flag) bool { return takes(f, "file", "文件") }

func takesFolder(f *pflag.Flag) bool { return takes(f, "folder", "文件夹") }

func takes(f *pflag.Flag, kinds ...string) bool {
	kind, _ := pflag.UnquoteUsage(f)
	return slices.Contains(kinds, strings.ToLower(kind))
}
