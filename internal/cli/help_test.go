package cli

import (
	"io"
	"maps"
	"regexp"
	"slices"
	"strings"
	"syscall"
	"testing"
	"unicode"

	"github.com/spf13/cobra"
	"github.com/spf13/pflag"

	"github.com/fairtable/fairtable/internal/games"
	"github.com/fairtable/fairtable/lang"
)

func commandsIn(l lang.Lang) *cobra.Command {
	a := &app{lang: l}
	a.games, _ = games.With()
	return a.rootCommand()
}

var (
	invocation = regexp.MustCompile(`\bfairtable (?:"[^"]*"|'[^']*'|[^"'|>)&#])*`)
	shellWord  = regexp.MustCompile(`(?:"[^"]*"|'[^']*'|[^\s"'])+`)
	quotedPart = regexp.MustCompile(`"([^"]*)"|'([^']*)'`)
)

// parseExample parses a line of shell as far as a command would before it runs.
func parseExample(line string) (*cobra.Command, error) {
	var args []string
	for _, word := range shellWord.FindAllString(invocation.FindString(line), -1) {
		args = append(args, quotedPart.ReplaceAllString(word, "$1$2"))
	}
	if len(args) == 0 {
		return nil, lang.Errorf("it does not run fairtable", "没有运行 fairtable")
	}
	cmd, rest, err := commandsIn(lang.EN).Find(args[1:])
	if err == nil {
		err = cmd.ParseFlags(rest)
	}
	if _, bare := cmd.Annotations[onlyAGroup]; err == nil && bare {
		err = lang.Errorf("it names no command", "没有指定命令")
	}
	if err == nil {
		err = cmd.ValidateArgs(cmd.Flags().Args())
	}
	return cmd, err
}

func TestEveryCommandHasExamplesThatParse(t *testing.T) {
	walkCommands(commandsIn(lang.EN), func(cmd *cobra.Command) {
		if _, bare := cmd.Annotations[onlyAGroup]; !bare && cmd.Example == "" {
			t.Errorf("%s has no example", cmd.CommandPath())
		}
		for line := range strings.Lines(cmd.Example) {
			if ran, err := parseExample(line); err != nil {
				t.Errorf("%s: %v", line, err)
			} else if !strings.HasPrefix(ran.CommandPath(), cmd.CommandPath()) {
				t.Errorf("%s is no example of %s", line, cmd.CommandPath())
			}
		}
	})
}

func TestAllHelpIsInChineseToo(t *testing.T) {
	isChinese := func(s string) bool {
		return strings.ContainsFunc(s, func(r rune) bool { return unicode.Is(unicode.Han, r) })
	}
	walkCommands(commandsIn(lang.ZH), func(cmd *cobra.Command) {
		if !isChinese(cmd.Short) || cmd.Long != "" && !isChinese(cmd.Long) {
			t.Errorf("%s: %s", cmd.CommandPath(), cmd.Short)
		}
		cmd.LocalFlags().VisitAll(func(f *pflag.Flag) {
			if !f.Hidden && !isChinese(f.Usage) {
				t.Errorf("%s --%s: %s", cmd.CommandPath(), f.Name, f.Usage)
			}
		})
	})
}

// A path in the configuration file is found by its flag's help, so the language must not matter.
func TestWhatAFlagTakesIsInLowerCase(t *testing.T) {
	for _, l := range []lang.Lang{lang.EN, lang.ZH} {
		walkCommands(commandsIn(l), func(cmd *cobra.Command) {
			cmd.LocalFlags().VisitAll(func(f *pflag.Flag) {
				if value, _ := pflag.UnquoteUsage(f); value != strings.ToLower(value) {
					t.Errorf("%s --%s %s", cmd.CommandPath(), f.Name, value)
				}
			})
		})
	}
}

func TestAFlagTakesAPathInBothLanguagesOrNeither(t *testing.T) {
	chinese := commandsIn(lang.ZH)
	walkCommands(commandsIn(lang.EN), func(cmd *cobra.Command) {
		twin, _, _ := chinese.Find(strings.Fields(cmd.CommandPath())[1:])
		cmd.LocalFlags().VisitAll(func(f *pflag.Flag) {
			if g := twin.Flag(f.Name); takesFile(f) != takesFile(g) || takesFolder(f) != takesFolder(g) {
				t.Errorf("%s --%s: %q, but %q", cmd.CommandPath(), f.Name, f.Usage, g.Usage)
			}
		})
	})
}

func TestTablesNameOnlyFlagsAndCommands(t *testing.T) {
	a := &app{}
	a.games, _ = games.With()
	known := map[string]bool{}
	walkCommands(a.rootCommand(), func(cmd *cobra.Command) {
		known[strings.TrimPrefix(cmd.CommandPath(), "fairtable ")] = true
		cmd.LocalFlags().VisitAll(func(f *pflag.Flag) { known["--"+f.Name] = true })
	})
	for prefix, names := range map[string][]string{
		"--": slices.AppendSeq(slices.Clone(sharedSettings), maps.Keys(a.flagCompletions())),
		"":   slices.Collect(maps.Keys(a.argumentCompletions())),
	} {
		for _, name := range names {
			if !known[prefix+name] {
				t.Errorf("there is no %s%s", prefix, name)
			}
		}
	}
}

func TestChineseHelpNamesWhatAFlagTakesInChinese(t *testing.T) {
	a, english := &app{lang: lang.ZH}, regexp.MustCompile(`^(-\w, )?--\S+ [a-z]{3,}$`)
	walkCommands(commandsIn(lang.ZH), func(cmd *cobra.Command) {
		for _, row := range a.flagRows(cmd.LocalFlags()) {
			if english.MatchString(row[0]) {
				t.Errorf("%s %s", cmd.CommandPath(), row[0])
			}
		}
	})
}

type fullDisk struct{}

func (fullDisk) Write([]byte) (int, error) { return 0, syscall.ENOSPC }

func TestHelpThatCannotBeWrittenIsAFailure(t *testing.T) {
	env := Env{Stdout: fullDisk{}, Stderr: io.Discard, Getenv: func(string) string { return "" }}
	if code := Run(t.Context(), []string{"order", "--help"}, env); code != exitFailed {
		t.Errorf("exit code %d", code)
	}
}
