// Package cli is Fairtable's command line: it reads flags and files, calls a
// service and prints the answer. It holds no rules of its own.
package cli

import (
	"context"
	"errors"
	"io"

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
}

// Run executes one command line, without the program's name, and returns its
// exit code. The extra games join the built-in ones.
func Run(ctx context.Context, args []string, env Env, extra ...game.Game) int {
	a := &app{Env: env, lang: chooseLang(args, env.Getenv)}
	var err error
	if a.games, err = games.With(extra...); err != nil {
		a.warn(lang.Of(err))
		return exitFailed
	}
	root := a.rootCommand()
	root.SetArgs(args)
	switch err := root.ExecuteContext(ctx); {
	case err == nil:
		return exitDone
	case errors.Is(err, errNo):
		return exitNo
	case errors.Is(err, errReview):
		return exitReview
	case errors.Is(err, context.Canceled):
		a.warn(lang.T("cancelled", "已取消"))
	default:
		a.warn(lang.Of(err))
	}
	return exitFailed
}

// app is what all commands share.
type app struct {
	Env
	lang  lang.Lang
	json  bool
	games games.Registry
}

func (a *app) rootCommand() *cobra.Command {
	root := &cobra.Command{
		Use:           "fairtable",
		Short:         a.tr("Agents decide; a referee that trusts nothing checks them", "智能体做决定，什么都不轻信的裁判来核对"),
		SilenceErrors: true,
		SilenceUsage:  true,
	}
	root.SetIn(a.Stdin)
	root.SetOut(a.Stdout)
	root.SetErr(a.Stderr)
	flags := root.PersistentFlags()
	flags.BoolVar(&a.json, "json", false, a.tr("print one JSON document instead of a report", "输出一个 JSON 文档，而不是报告"))
	flags.Var(langFlag{&a.lang}, "lang", a.tr("language: zh or en (default: the locale's)", "语言：zh 或 en（默认跟随系统区域设置）"))
	root.AddCommand(a.orderingCommands()...)
	root.AddCommand(a.gamesCommand(), a.playCommand(), a.verifyCommand(), a.serveCommand(), a.mcpCommand(), a.playerCommand())
	root.AddCommand(a.tournamentCommands()...)
	root.AddCommand(a.benchmarkCommands()...)
	root.AddCommand(a.shapeCommands()...)
	root.AddCommand(a.placesCommand())
	root.AddCommand(a.eatCommand(), a.meetCommand(), a.memoryCommand(), a.weekendCommand())
	root.AddCommand(a.dbCommand(), a.skillCommand())
	a.localise(root)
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
	data, err := strictjson.Encode(doc)
	if err == nil {
		_, err = a.Stdout.Write(data)
	}
	return err
}

// warn prints one line on standard error.
func (a *app) warn(t lang.Text) {
	term.NewPrinter(a.Stderr, a.lang).Linef("fairtable: %s", "fairtable：%s", t)
}

// read returns the text of a file, or of standard input for "-".
func (a *app) read(path string) ([]byte, error) {
	if path == "-" {
		text, err := textfile.ReadAll(a.Stdin)
		return text, textfile.In(path, err)
	}
	return textfile.Read(path)
}

// load reads a file and parses it. Its errors name the file.
func load[T any](a *app, path string, parse func([]byte) (T, error)) (T, error) {
	text, err := a.read(path)
	if err != nil {
		var none T
		return none, err
	}
	parsed, err := parse(text)
	return parsed, textfile.In(path, err)
}

// writeJSON stores doc at path, whole or not at all.
func writeJSON(path string, doc any) error {
	data, err := strictjson.Encode(doc)
	if err != nil {
		return err
	}
	return textfile.Write(path, data)
}
