package cli

import (
	"fmt"
	"slices"

	"github.com/spf13/cobra"
	"github.com/spf13/pflag"

	"github.com/fairtable/fairtable/internal/games"
	"github.com/fairtable/fairtable/lang"
)

// Surface lists what a script may rely on, a line each: commands, flags,
// variables and exit codes. The tests in internal/compat hold it to the releases'.
func Surface(builtIn games.Registry) []string {
	lines := []string{
		fmt.Sprint("exit code for done: ", exitDone), fmt.Sprint("exit code for could not run: ", exitFailed),
		fmt.Sprint("exit code for no: ", exitNo), fmt.Sprint("exit code for needs review: ", exitReview),
	}
	for _, name := range slices.Concat(serviceVariables, secretVariables, []string{variableOf("config")}) {
		lines = append(lines, "variable "+name)
	}
	for _, name := range serviceVariables {
		lines = append(lines, "variable "+name+" may be in the file")
	}
	a := &app{lang: lang.EN, games: builtIn}
	walkCommands(a.rootCommand(), func(cmd *cobra.Command) { lines = append(lines, surfaceOf(cmd)...) })
	return lines
}

func surfaceOf(cmd *cobra.Command) (lines []string) {
	add := func(format string, args ...any) {
		lines = append(lines, cmd.CommandPath()+fmt.Sprintf(format, args...))
	}
	add("")
	for _, alias := range cmd.Aliases {
		add(" is also called %s", alias)
	}
	for n := range 4 {
		if cmd.ValidateArgs(slices.Repeat([]string{"word"}, n)) == nil {
			add(" takes arguments: %d", n)
		}
	}
	cmd.LocalFlags().VisitAll(func(f *pflag.Flag) {
		add(" --%s takes %s", f.Name, f.Value.Type())
		if f.Shorthand != "" {
			add(" --%s is also -%s", f.Name, f.Shorthand)
		}
		if f.NoOptDefVal != "" && f.Value.Type() != "bool" {
			add(" --%s alone means %s", f.Name, f.NoOptDefVal)
		}
		if cmd.PersistentFlags().Lookup(f.Name) != nil {
			add(" --%s holds in every subcommand", f.Name)
		}
		// The steps that --work counts change with the solver.
		if !slices.Contains([]string{"", "0", "false", "[]", "0s"}, f.DefValue) && f.Name != "work" {
			add(" --%s defaults to %s", f.Name, f.DefValue)
		}
	})
	visitSettings(cmd, func(f *pflag.Flag) { add(" --%s is set by %s and the file", f.Name, variableOf(f.Name)) })
	return lines
}
