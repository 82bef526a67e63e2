// Package fairtable is the whole Fairtable program, as a function.
package fairtable

import (
	"context"
	"os"
	"os/signal"
	"syscall"

	"github.com/fairtable/fairtable/game"
	"github.com/fairtable/fairtable/internal/cli"
	"github.com/fairtable/fairtable/internal/term"
	"github.com/fairtable/fairtable/internal/textfile"
)

// Main runs the command line and exits. The games given are hosted beside the
// built-in ones. The first interrupt cancels the work in hand; a second ends the
// process as soon as no file is half written, and a third at once.
func Main(games ...game.Game) {
	ctx, cancel := context.WithCancel(context.Background())
	interrupts := make(chan os.Signal, 2)
	signal.Notify(interrupts, os.Interrupt, syscall.SIGTERM)
	go func() {
		<-interrupts
		cancel()
		<-interrupts
		signal.Stop(interrupts)
		textfile.WhenSettled(func() { os.Exit(1) })
	}()
	os.Exit(cli.Run(ctx, os.Args[1:], cli.Env{Stdin: os.Stdin, Stdout: os.Stdout, Stderr: os.Stderr, Getenv: os.Getenv, Locale: term.SystemLocale()}, games...))
}
