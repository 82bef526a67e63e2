// Package cli is Fairtable's command line: it reads flags and files, calls a
// service and prints the answer. It holds no rules of its own.
package cli

import (
	"cmp"
	"context"
	"errors"
	"io"
	"slices"

	"github.com/spf13/cobra"

	"github.com/fairtable/fairtable/game"
	"github.com/fairtable/fairtable/internal/games"
	"github.com/fairtable/fairtable/internal/strictjson"
	"github.com/fairtable/fairtable/internal/term"
	"github.com/fairtable/fairtable/internal/textfile"
	"github.com/fairtable/fairtable/lang"
)

// Exit codes.
const (
	exitDone   = 0
	exitFailed = 1 // could not run, a usage error included
	exitNo     = 2 // ran, and the answer is no
	exitReview = 3 // ran, and a person must decide
)

// errNo is returned by a command that has printed its answer, and the answer is no.
var errNo = errors.New("the answer is no")

// errReview is [errNo] for an answer that a person must look at.
var errReview = errors.New("the answer needs review")

// Env is everything outside the program that a command may touch, files aside.
type Env struct {
	Stdin          io.Reader
	Stdout, Stderr io.Writer
	Getenv         func(string) string
	Locale         string // the system's, which holds if no variable names one
}

// Run executes one command line, without the program's name, and returns its
// exit code. The extra games join the built-in ones.
func Run(ctx context.Context, args []string, env Env, extra ...game.Game) int {
	a := &app{Env: env, input: &interruptible{ctx: ctx, from: env.Stdin}, environment: env.Getenv, config: findConfig(peekFlag(args, "config"), env.Getenv)}
	a.Getenv = a.variable
	a.chooseLang(args)
	switch err := a.execute(ctx, args, extra); {
	case err == nil:
		return exitDone
	case errors.Is(err, errNo):
		return exitNo
	case errors.Is(err, errReview):
		return exitReview
	case errors.Is(err, context.Canceled):
		a.fail(lang.T("cancelled", "已取消"))
	default:
		a.fail(lang.Of(err))
	}
	return exitFailed
}

func (a *app) execute(ctx context.Context, args []string, extra []game.Game) (err error) {
	if a.games, err = games.With(extra...); err != nil {
		return err
	}
	root := a.rootCommand()
	if isCompleting(args) {
		a.offerCompletions(root)
	}
	root.SetArgs(args)
	cmd, err := root.ExecuteContextC(ctx)
	if err = cmp.Or(err, a.helpErr); err == nil {
		return nil
	}
	if !a.json {
		a.json = slices.Contains(args[:slices.Index(append(slices.Clip(args), "--"), "--")], "--json") // the parser may not have come so far
	}
	return a.inUsersTerms(cmd, err)
}

// fail says why a command could not run. Under --json that is the one document, unless there has been one.
func (a *app) fail(why lang.Text) {
	a.warn(why)
	if a.json && !a.answered {
		_ = a.printJSON(map[string]string{"error": why.In(a.lang)}) // it has been said on standard error
	}
}

// app is what all commands share.
type app struct {
	Env
	lang     lang.Lang
	json     bool
	games    games.Registry
	answered bool  // a JSON document has been printed
	helpErr  error // from printing help, which cobra has no way to return

	input  io.Reader // Stdin, for reading it to its end
	inputs []string  // the files that have been read

	config configFile
	// environment is the process's own. Getenv adds what the file gives.
	environment func(string) string
	supplied    []string // the flags that were set and not typed
}

func (a *app) rootCommand() *cobra.Command {
	root := &cobra.Command{
		Use:           "fairtable",
		Short:         a.tr("Agents decide; a referee that trusts nothing checks them", "智能体做决定，什么都不轻信的裁判来核对"),
		SilenceErrors: true,
		SilenceUsage:  true,
		Example: "  fairtable order \"" + a.tr("lunch for three under 90, Tom eats no beef", "三个人，一共90，小王不吃牛肉") + "\"\n" +
			"  fairtable duel --people 2 --budget 60 --goal balanced --seed 42\n  fairtable play gomoku\n  fairtable serve",
		CompletionOptions: cobra.CompletionOptions{DisableDefaultCmd: true},
		PersistentPreRunE: func(cmd *cobra.Command, args []string) error {
			if _, bare := cmd.Annotations[onlyAGroup]; bare {
				return nil
			}
			if err := a.configure(cmd); err != nil {
				return err
			}
			return a.checkOutputs(cmd, args)
		},
	}
	root.SetIn(a.Stdin)
	root.SetOut(a.Stdout)
	root.SetErr(a.Stderr)
	flags := root.PersistentFlags()
	flags.BoolVar(&a.json, "json", false, a.tr("print one JSON document instead of a report", "输出一个 JSON 文档，而不是报告"))
	flags.Var(langFlag{&a.lang}, "lang", a.tr("language: zh or en (default: the locale's)", "语言：zh 或 en（默认跟随系统区域设置）"))
	flags.String("config", "", a.tr("the configuration `file`, or none (default: fairtable/config.json in your configuration folder)", "配置`文件`，或 none（默认是用户配置目录下的 fairtable/config.json）"))
	flags.BoolP("help", "h", false, a.tr("show help", "显示帮助"))
	notSettings(flags, "json", "config", "help")
	root.AddCommand(a.orderingCommands()...)
	root.AddCommand(a.gamesCommand(), a.playCommand(), a.verifyCommand(), a.serveCommand(), a.mcpCommand(), a.playerCommand())
	root.AddCommand(a.tournamentCommands()...)
	root.AddCommand(a.benchmarkCommands()...)
	root.AddCommand(a.shapeCommands()...)
	root.AddCommand(a.placesCommand())
	root.AddCommand(a.eatCommand(), a.meetCommand(), a.memoryCommand(), a.weekendCommand())
	root.AddCommand(a.dbCommand(), a.skillCommand(), a.doctorCommand(), a.configCommand(), a.completionCommand())
	root.SetHelpCommand(a.helpCommand())
	root.InitDefaultHelpCmd()
	root.SetHelpFunc(a.printHelp)
	root.SetFlagErrorFunc(flagError)
	walkCommands(root, requireSubcommand)
	walkCommands(root, readDecimals)
	a.offerVersion(root)
	return root
}

// tr picks the reader's language, for help texts.
func (a *app) tr(en, zh string) string { return lang.Text{EN: en, ZH: zh}.In(a.lang) }

// answer prints a command's result: doc under --json, otherwise the report.
func (a *app) answer(doc any, report func(*term.Printer)) error {
	if !a.json {
		p := term.NewPrinter(a.Stdout, a.lang)
		report(p)
		return p.Err()
	}
	return a.printJSON(doc)
}

func (a *app) printJSON(doc any) error {
	data, err := strictjson.Encode(doc)
	if err == nil {
		a.answered = true
		_, err = a.Stdout.Write(data)
	}
	return err
}

// warn prints one line on standard error.
func (a *app) warn(t lang.Text) {
	term.NewPrinter(a.Stderr, a.lang).Linef("fairtable: %s", "fairtable：%s", t)
}

// writeJSON stores doc at path, whole or not at all.
func writeJSON(path string, doc any) error {
	data, err := strictjson.Encode(doc)
	if err != nil {
		return err
	}
	return textfile.Write(path, data)
}
