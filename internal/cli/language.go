package cli

import (
	"cmp"
	"errors"
	"strings"

	"github.com/spf13/cobra"
	"github.com/spf13/pflag"

	"github.com/fairtable/fairtable/internal/spell"
	"github.com/fairtable/fairtable/internal/store"
	"github.com/fairtable/fairtable/lang"
)

// chooseLang looks for --lang before the flags are parsed, because help texts
// and flag errors need the language too.
func chooseLang(args []string, getenv func(string) string) lang.Lang {
	chosen := lang.EN
	if strings.HasPrefix(strings.ToLower(cmp.Or(getenv("LC_ALL"), getenv("LC_MESSAGES"), getenv("LANG"))), "zh") {
		chosen = lang.ZH
	}
	for i, arg := range args {
		value, given := strings.CutPrefix(arg, "--lang=")
		if arg == "--lang" && i+1 < len(args) {
			value, given = args[i+1], true
		}
		if given {
			_ = langFlag{&chosen}.Set(value) // the flag parser reports a bad value
		}
	}
	return chosen
}

type langFlag struct{ to *lang.Lang }

func (langFlag) String() string { return "" }
func (langFlag) Type() string   { return "zh|en" }

func (f langFlag) Set(value string) error {
	l := lang.Lang(strings.ToLower(value))
	if l != lang.EN && l != lang.ZH {
		return lang.Errorf("use zh or en", "只能是 zh 或 en")
	}
	*f.to = l
	return nil
}

// localise puts cobra's own words in the reader's language, and makes a
// mistyped subcommand an error at every level.
func (a *app) localise(root *cobra.Command) {
	root.PersistentFlags().BoolP("help", "h", false, a.tr("show help", "显示帮助"))
	root.SetFlagErrorFunc(flagError)
	root.InitDefaultHelpCmd()
	root.InitDefaultCompletionCmd()
	for _, cmd := range root.Commands() {
		switch cmd.Name() {
		case "help":
			cmd.Short = a.tr("Show help for a command", "显示命令的帮助")
		case "completion":
			cmd.Short = a.tr("Print a shell completion script", "输出 shell 补全脚本")
		}
	}
	if a.lang == lang.ZH {
		root.SetUsageTemplate(strings.NewReplacer(
			"Usage:", "用法：", "Examples:", "示例：", "Available Commands:", "命令：", "Global Flags:", "通用选项：", "Flags:", "选项：",
			`Use "{{.CommandPath}} [command] --help" for more information about a command.`,
			`用 "{{.CommandPath}} [command] --help" 查看某个命令的说明。`,
		).Replace(root.UsageTemplate()))
	}
	requireSubcommands(root)
}

func requireSubcommands(group *cobra.Command) {
	var names []string
	for _, cmd := range group.Commands() {
		names = append(names, cmd.Name())
		requireSubcommands(cmd)
	}
	if group.Runnable() {
		return
	}
	group.Args = cobra.ArbitraryArgs
	group.FParseErrWhitelist.UnknownFlags = true // the mistyped command is the better clue
	group.RunE = func(cmd *cobra.Command, args []string) error {
		if len(args) > 0 {
			return lang.Errorf("unknown command %.40q%s", "未知命令 %.40q%s", store.Describe(args[0]), spell.Hint(args[0], names))
		}
		cmd.SetOut(cmd.ErrOrStderr())
		return errors.Join(cmd.Help(), lang.Errorf("name a command", "请指定一个命令"))
	}
}

func flagError(cmd *cobra.Command, err error) error {
	if unknown, ok := errors.AsType[*pflag.NotExistError](err); ok && unknown.GetSpecifiedShortnames() == "" {
		var names []string
		cmd.Flags().VisitAll(func(f *pflag.Flag) { names = append(names, "--"+f.Name) })
		name := "--" + unknown.GetSpecifiedName()
		return lang.Errorf("unknown flag %.40s%s", "未知选项 %.40s%s", name, spell.Hint(name, names))
	}
	if missing, ok := errors.AsType[*pflag.ValueRequiredError](err); ok {
		return lang.Errorf("--%s needs a value", "--%s 需要一个值", missing.GetFlag().Name)
	}
	if invalid, ok := errors.AsType[*pflag.InvalidValueError](err); ok {
		cause := lang.Of(invalid.Unwrap())
		if strings.Contains(invalid.GetFlag().Value.Type(), "int") {
			cause = lang.T("%.40q is not a whole number in range", "%.40q 不是有效的整数", invalid.GetValue())
		}
		return lang.Errorf("--%s: %s", "--%s：%s", invalid.GetFlag().Name, cause)
	}
	return err
}

// arguments accepts from least to most arguments; a negative most is no limit.
func arguments(least, most int) cobra.PositionalArgs {
	return func(cmd *cobra.Command, args []string) error {
		switch {
		case len(args) < least:
			return lang.Errorf("an argument is missing; usage: %s", "缺少参数；用法：%s", cmd.UseLine())
		case most >= 0 && len(args) > most:
			return lang.Errorf("unexpected argument %.40q; usage: %s", "多余的参数 %.40q；用法：%s", store.Describe(args[most]), cmd.UseLine())
		}
		return nil
	}
}
