package cli

import (
	"cmp"
	"errors"
	"slices"
	"strings"
	"unicode"

	"github.com/spf13/cobra"
	"github.com/spf13/pflag"

	"github.com/fairtable/fairtable/internal/spell"
	"github.com/fairtable/fairtable/internal/store"
	"github.com/fairtable/fairtable/lang"
)

// synonyms are what people type for a command or flag that has another name here.
var synonyms = [][]string{
	{"at", "when", "time", "date"}, {"players", "agents"}, {"exclude", "avoid", "not", "without"}, {"force", "replace", "overwrite", "yes"},
	{"parallel", "concurrency", "jobs"}, {"out", "output"}, {"addr", "port", "host", "listen"}, {"db", "database"}, {"budget", "total"},
	{"remove", "delete", "rm", "revoke"}, {"list", "ls", "show"}, {"compare", "diff"}, {"config", "settings"}, {"serve", "server", "start"},
	{"version", "v"},
}

// nearest returns the known word that was probably meant, or "".
func nearest(word string, known []string) string {
	key := keyOf(word)
	for _, group := range synonyms {
		if i := slices.IndexFunc(known, func(k string) bool { return slices.Contains(group, key) && slices.Contains(group, k) }); i >= 0 {
			return known[i]
		}
	}
	if best := spell.Nearest(word, known); best != "" {
		return best
	}
	if i := slices.IndexFunc(known, func(k string) bool { return extends(keyOf(k), key) }); i >= 0 {
		return known[i]
	}
	return ""
}

func extends(x, y string) bool {
	return min(len(x), len(y)) >= 3 && (strings.HasPrefix(x, y) || strings.HasPrefix(y, x))
}

func seeHelp(cmd *cobra.Command) lang.Text {
	return lang.T(`; see "%s --help"`, `；参见 "%s --help"`, cmd.CommandPath())
}

// onlyAGroup annotates a command that does nothing of its own.
const onlyAGroup = "only-a-group"

// choices annotates a flag with the values that it takes.
const choices = "choices"

// requireSubcommand makes a missing or mistyped subcommand an error.
func requireSubcommand(group *cobra.Command) {
	if group.Runnable() {
		return
	}
	group.Args, group.Annotations = cobra.ArbitraryArgs, map[string]string{onlyAGroup: ""}
	group.RunE = func(cmd *cobra.Command, args []string) error {
		if len(args) > 0 {
			return helpOrUnknown(cmd, args[0])
		}
		cmd.SetOut(cmd.ErrOrStderr())
		return errors.Join(cmd.Help(), lang.Errorf("name a command", "请指定一个命令"))
	}
}

// helpOrUnknown takes "shape help" as cobra takes "shape --help".
func helpOrUnknown(group *cobra.Command, word string) error {
	if word == "help" {
		return pflag.ErrHelp
	}
	return unknownCommand(group, word)
}

func unknownCommand(group *cobra.Command, word string) error {
	var names, elsewhere []string
	for _, cmd := range group.Commands() {
		names = append(names, cmd.Name())
		for _, below := range cmd.Commands() {
			if below.Name() == word {
				elsewhere = append(elsewhere, cmd.Name()+" "+word)
			}
		}
	}
	if word == "version" && !group.HasParent() {
		elsewhere = []string{"--version"}
	}
	if f := group.Flags().Lookup("game"); f != nil && slices.Contains(f.Annotations[choices], word) {
		elsewhere = []string{"--game " + word}
	}
	if slices.Contains(names, "decide") && !isMissing(word) {
		elsewhere = []string{"decide " + word}
	}
	hint := cmp.Or(spell.Suggest(nearest(word, names)), spell.Hint(word, names), seeHelp(group))
	if opposite, undoes := strings.CutPrefix(word, "un"); undoes && slices.Contains(names, opposite) {
		hint = seeHelp(group) // install is near to uninstall, and is not what was meant
	}
	if len(elsewhere) > 0 {
		hint = lang.T(`; did you mean "%s"?`, `；是不是想写 "%s"？`, strings.Join(elsewhere, `" / "`))
	}
	return lang.Errorf("unknown command %.40q%s", "未知命令 %.40q%s", store.Describe(word), hint)
}

func flagError(cmd *cobra.Command, err error) error {
	if words := cmd.Flags().Args(); cmd.HasSubCommands() && len(words) > 0 {
		return unknownCommand(cmd, words[0]) // the better clue
	}
	if unknown, ok := errors.AsType[*pflag.NotExistError](err); ok {
		return unknownFlag(cmd, unknown)
	}
	if missing, ok := errors.AsType[*pflag.ValueRequiredError](err); ok {
		_, usage := pflag.UnquoteUsage(missing.GetFlag())
		return lang.Errorf("--%s needs a value: %s", "--%s 需要一个值：%s", missing.GetFlag().Name, usage)
	}
	if invalid, ok := errors.AsType[*pflag.InvalidValueError](err); ok {
		return lang.Errorf("--%s: %s", "--%s：%s", invalid.GetFlag().Name, badValue(invalid.GetFlag(), invalid.GetValue(), invalid.Unwrap()))
	}
	return lang.Errorf("write a flag as --name or --name=value%s", "选项应写成 --名称 或 --名称=值%s", seeHelp(cmd))
}

func unknownFlag(cmd *cobra.Command, unknown *pflag.NotExistError) error {
	var names []string
	cmd.Flags().VisitAll(func(f *pflag.Flag) {
		if !f.Hidden {
			names = append(names, f.Name)
		}
	})
	dashes, name := "--", unknown.GetSpecifiedName()
	if letters := unknown.GetSpecifiedShortnames(); letters != "" {
		dashes = "-"
		name, _, _ = strings.Cut(letters, "=")
	}
	hint := seeHelp(cmd)
	if slices.Contains(strings.FieldsFunc(cmd.Use, func(r rune) bool { return !unicode.IsLetter(r) }), strings.ToUpper(name)) {
		hint = lang.T("; it is an argument here: %s", "；在这里它是参数：%s", usageLine(cmd))
	} else if meant := nearest(name, names); meant != "" {
		hint = spell.Suggest("--" + meant)
	}
	return lang.Errorf("unknown flag %.40s%s", "未知选项 %.40s%s", dashes+name, hint)
}

// badValue words the error of pflag's own bool, which is strconv's.
func badValue(f *pflag.Flag, value string, err error) lang.Text {
	if f.Value.Type() == "bool" {
		return lang.T("%.40q is neither true nor false", "%.40q 既不是 true 也不是 false", value)
	}
	return lang.Of(err)
}

// flagOfField has the fields of a service's request whose flag has another name.
var flagOfField = map[string]string{"when": "at", "companions": "with"}

// inUsersTerms rewords a service's error, which starts with a field or a path, by
// what the user wrote: the flag for that field, or the setting that gave that path.
func (a *app) inUsersTerms(cmd *cobra.Command, err error) error {
	text := lang.Of(err)
	subject, english, _ := strings.Cut(text.EN, ": ")
	_, chinese, hasSubject := strings.Cut(text.ZH, "：")
	if f := cmd.Flags().Lookup(cmp.Or(flagOfField[subject], subject)); f != nil && f.Changed && !takesFile(f) && hasSubject {
		return lang.Errorf("--%s: %s", "--%s：%s", f.Name, lang.Text{EN: english, ZH: chinese})
	}
	for _, name := range a.supplied {
		if f := cmd.Flag(name); takesFile(f) && f.Value.String() == subject {
			where := a.config.path
			if _, r := a.settingOf(f); r == fromEnvironment {
				where = variableOf(name)
			}
			return lang.Errorf("%s (--%s is set by %s)", "%s（--%s 来自 %s）", text, name, where)
		}
	}
	return err
}

// arguments accepts from least to most arguments; a negative most is no limit.
func arguments(least, most int) cobra.PositionalArgs {
	return func(cmd *cobra.Command, args []string) error {
		switch {
		case len(args) < least:
			return lang.Errorf("an argument is missing; usage: %s%s", "缺少参数；用法：%s%s", usageLine(cmd), seeHelp(cmd))
		case len(args) > 0 && cmd.HasSubCommands():
			return helpOrUnknown(cmd, args[0])
		case most < 0 && cmd.Flags().NFlag() == 0 && slices.Equal(args, []string{"help"}): // which is no sentence
			return pflag.ErrHelp
		case most >= 0 && len(args) > most:
			return lang.Errorf("unexpected argument %.40q; usage: %s%s", "多余的参数 %.40q；用法：%s%s", store.Describe(args[most]), usageLine(cmd), seeHelp(cmd))
		}
		return nil
	}
}

func usageLine(cmd *cobra.Command) string {
	return cmd.CommandPath() + strings.TrimPrefix(cmd.Use, cmd.Name())
}
