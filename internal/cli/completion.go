package cli

import (
	"io"
	"maps"
	"slices"
	"strings"

	"github.com/spf13/cobra"
	"github.com/spf13/pflag"

	"github.com/fairtable/fairtable/game"
	"github.com/fairtable/fairtable/internal/butler/catalogue"
	"github.com/fairtable/fairtable/internal/butler/weekend"
	"github.com/fairtable/fairtable/internal/mcpserver"
	"github.com/fairtable/fairtable/internal/ordering/generate"
	"github.com/fairtable/fairtable/internal/players"
	"github.com/fairtable/fairtable/internal/skill"
	"github.com/fairtable/fairtable/internal/spell"
	"github.com/fairtable/fairtable/lang"
)

var shells = []string{"bash", "zsh", "fish", "powershell"}

// Cobra's script for bash escapes commas, and then cannot take what was typed off the front
// of a word with a colon in it, so bot:strong,bot:r would grow a second bot:strong.
const (
	bashColons = `__fairtable_handle_special_char "$cur" :`
	bashCommas = `COMPREPLY=("${COMPREPLY[@]//\\,/,}")` + "\n    "
)

func (a *app) completionCommand() *cobra.Command {
	return &cobra.Command{
		Use:   "completion SHELL",
		Short: a.tr("Print a completion script for bash, zsh, fish or powershell", "输出 bash、zsh、fish 或 powershell 的补全脚本"),
		Long: a.tr("Print a script that completes commands, flags, games, players and files.\nPut one of these lines in your shell's start-up file. Bash needs its bash-completion package.",
			"输出补全脚本，可补全命令、选项、游戏、玩家和文件。\n把下面对应的一行放进 shell 的启动文件。bash 需要安装 bash-completion。"),
		Example: "  source <(fairtable completion bash)\n  source <(fairtable completion zsh)\n  fairtable completion fish | source\n" +
			"  fairtable completion powershell | Out-String | Invoke-Expression",
		Args:              arguments(1, 1),
		PersistentPreRunE: withoutSettings,
		RunE: func(cmd *cobra.Command, args []string) (err error) {
			var script strings.Builder
			switch root := cmd.Root(); strings.ToLower(args[0]) {
			case "bash":
				err = root.GenBashCompletionV2(&script, true)
			case "zsh":
				err = root.GenZshCompletion(&script)
			case "fish":
				err = root.GenFishCompletion(&script, true)
			case "powershell":
				err = root.GenPowerShellCompletionWithDesc(&script)
			default:
				err = lang.Errorf("unknown shell %.40q%s", "未知的 shell %.40q%s", args[0], spell.Hint(args[0], shells))
			}
			if err != nil {
				return err
			}
			text := strings.Replace(script.String(), bashColons, bashCommas+bashColons, 1)
			if a.json {
				return a.printJSON(map[string]string{"script": text})
			}
			_, err = io.WriteString(a.Stdout, text)
			return err
		},
	}
}

// isCompleting reports whether a shell is asking what may come next.
func isCompleting(args []string) bool {
	return len(args) > 0 && (args[0] == cobra.ShellCompRequestCmd || args[0] == cobra.ShellCompNoDescRequestCmd)
}

// offerCompletions is left undone for any other run, to keep start-up short.
func (a *app) offerCompletions(root *cobra.Command) {
	root.PersistentPreRunE = withoutSettings
	byFlag, byArgument := a.flagCompletions(), a.argumentCompletions()
	walkCommands(root, func(cmd *cobra.Command) {
		path := strings.TrimPrefix(cmd.CommandPath(), root.Name()+" ")
		if cmd.ValidArgsFunction = byArgument[path]; cmd.ValidArgsFunction == nil {
			cmd.ValidArgsFunction = cobra.NoFileCompletions
		}
		cmd.LocalFlags().VisitAll(func(f *pflag.Flag) {
			complete, listed := byFlag[f.Name]
			switch {
			case listed:
			case takesFolder(f):
				complete = cobra.FixedCompletions(nil, cobra.ShellCompDirectiveFilterDirs)
			case takesFile(f):
				complete = filesOf()
			default:
				complete = cobra.NoFileCompletions
			}
			_ = cmd.RegisterFlagCompletionFunc(f.Name, complete) // each flag is visited once
		})
	})
}

func (a *app) flagCompletions() map[string]cobra.CompletionFunc {
	jsonFiles, datums := filesOf("json"), oneOf("wgs84", "gcj02", "bd09")
	return map[string]cobra.CompletionFunc{
		"lang": oneOf(string(lang.ZH), string(lang.EN)), "game": oneOf(a.games.IDs()...), "option": a.completeOption,
		"players": a.completePlayers, "anchor": a.completePlayers, "agents": listOf(append(a.namedModels(), "alpha", "beta", "exact")...),
		"model": oneOf(append(a.namedModels(), "openclaw", "none")...), "toolsets": listOf(mcpserver.Toolsets...),
		"goal": listOf(generate.GoalNames()...), "tiers": listOf(namesOf(generate.Tiers(), func(t generate.Tier) string { return t.Name })...),
		"client": listOf(namesOf(skill.Clients, func(c skill.Client) string { return c.ID })...), "scope": oneOf("user", "project"),
		"scene": oneOf("dine-in", "take-away", "delivery"), "objective": oneOf("cheapest", "best-within-budget"),
		"mode": oneOf("auto", "mock", "replay", "live"), "channel": oneOf("pickup", "drive-through", "delivery"),
		"trade-off": oneOf("protein", "kcal", "more-kcal", "sodium"), "simulate": oneOf("timeout", "cancel"),
		"fail-on": oneOf("breaking", "review", "info", "never"), "log-level": oneOf("debug", "info", "warn", "error"),
		"mood": oneOf(weekend.Moods...), "energy": oneOf(weekend.Energies...), "with": oneOf(weekend.Companions...), "meal": oneOf(butlerMeals...),
		"travel": oneOf("walk", "bike", "transit", "drive"), "datum": datums, "places-datum": datums, "places": a.completePlaces,

		"config": jsonFiles, "mcp-config": jsonFiles, "menu": jsonFiles, "task": jsonFiles, "rerun": jsonFiles, "baseline": jsonFiles, "memory": jsonFiles,
		"team": filesOf("csv", "tsv", "xlsx"), "aliases": filesOf("csv"), "csv": filesOf("csv"), "html": filesOf("html"), "calendar": filesOf("ics"),
		"run": filesOf("jsonl"), "jsonl": filesOf("jsonl"), "transcript": filesOf("jsonl"), "db": filesOf("db", "sqlite"),
	}
}

func (a *app) argumentCompletions() map[string]cobra.CompletionFunc {
	jsonFiles := filesOf("json")
	skills, _ := skill.All() // with none, nothing is offered
	return map[string]cobra.CompletionFunc{
		"games": firstOnly(oneOf(a.games.IDs()...)), "play": firstOnly(oneOf(a.games.IDs()...)), "completion": firstOnly(oneOf(shells...)), "help": completeCommand,
		"skill install": oneOf(namesOf(skills, func(s skill.Skill) string { return s.Name })...),
		"verify":        filesOf("json", "phh", "phhs"), "judge": jsonFiles, "meet decide": jsonFiles, "benchmark score": filesOf("jsonl"),
		"menu show": jsonFiles, "menu import": filesOf(),
		"places import": filesOf("csv", "tsv", "xlsx", "json"), "places show": a.completePlaces, "places remove": a.completePlaces,
		"shape import": filesOf(), "shape compare": jsonFiles, "shape replay": jsonFiles, "shape record": filesOf(), "shape check": filesOf(), "shape proxy": filesOf(),
	}
}

func namesOf[T any](items []T, name func(T) string) (names []string) {
	for _, item := range items {
		names = append(names, name(item))
	}
	return names
}

// filesOf completes files with these endings, or any file.
func filesOf(endings ...string) cobra.CompletionFunc {
	if len(endings) == 0 {
		return cobra.FixedCompletions(nil, cobra.ShellCompDirectiveDefault)
	}
	return cobra.FixedCompletions(endings, cobra.ShellCompDirectiveFilterFileExt)
}

func oneOf(words ...string) cobra.CompletionFunc {
	return cobra.FixedCompletions(words, cobra.ShellCompDirectiveNoFileComp)
}

// listOf completes the item after the last comma.
func listOf(words ...string) cobra.CompletionFunc {
	return func(_ *cobra.Command, _ []string, typed string) ([]string, cobra.ShellCompDirective) {
		before := typed[:strings.LastIndex(typed, ",")+1]
		return namesOf(words, func(word string) string { return before + word }), cobra.ShellCompDirectiveNoFileComp | cobra.ShellCompDirectiveNoSpace
	}
}

func firstOnly(complete cobra.CompletionFunc) cobra.CompletionFunc {
	return func(cmd *cobra.Command, args []string, typed string) ([]string, cobra.ShellCompDirective) {
		if len(args) > 0 {
			return nil, cobra.ShellCompDirectiveNoFileComp
		}
		return complete(cmd, args, typed)
	}
}

func completeCommand(cmd *cobra.Command, args []string, _ string) ([]string, cobra.ShellCompDirective) {
	found, _, _ := cmd.Root().Find(args)
	shown := slices.DeleteFunc(slices.Clone(found.Commands()), func(c *cobra.Command) bool { return c.Hidden })
	return namesOf(shown, (*cobra.Command).Name), cobra.ShellCompDirectiveNoFileComp
}

func (a *app) namedModels() (names []string) {
	for _, name := range slices.Sorted(maps.Keys(a.config.players.Players)) {
		if a.config.players.Players[name].Command == "" {
			names = append(names, "llm:"+name)
		}
	}
	return names
}

// gameSoFar is the game that an unfinished command line names, or else the first.
func (a *app) gameSoFar(cmd *cobra.Command, args []string) game.Game {
	name, _ := cmd.Flags().GetString("game")
	if g, err := a.games.Find(name + strings.Join(args, "")); err == nil {
		return g
	}
	return a.games[0]
}

func (a *app) completePlayers(cmd *cobra.Command, args []string, typed string) ([]string, cobra.ShellCompDirective) {
	names := (&players.Roster{Config: a.config.players}).Names(a.gameSoFar(cmd, args))
	if cmd.Name() == "play" {
		names = append(names, "human")
	}
	return listOf(names...)(cmd, args, typed)
}

func (a *app) completeOption(cmd *cobra.Command, args []string, _ string) (pairs []string, _ cobra.ShellCompDirective) {
	for _, option := range a.gameSoFar(cmd, args).Options {
		if len(option.Choices) == 0 {
			pairs = append(pairs, option.Name+"=")
		}
		for _, choice := range option.Choices {
			pairs = append(pairs, option.Name+"="+choice)
		}
	}
	return pairs, cobra.ShellCompDirectiveNoFileComp | cobra.ShellCompDirectiveNoSpace
}

// completePlaces offers the names that fit. With none, the shell offers files.
func (a *app) completePlaces(_ *cobra.Command, _ []string, typed string) ([]string, cobra.ShellCompDirective) {
	var names []string
	if stored, err := a.catalogue(); err == nil {
		names, _ = stored.Names()
	}
	return slices.DeleteFunc(append(names, catalogue.Amap), func(name string) bool { return !strings.HasPrefix(name, typed) }), cobra.ShellCompDirectiveDefault
}
