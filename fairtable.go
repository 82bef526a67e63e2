// Package fairtable is the whole Fairtable program, as a function.
package fairtable

import (
	"context"
	"os"
	"os/signal"
	"syscall"

	"github.com/fairtable/fairtable/game"
	"github.com/fairtable/fairtable/internal/cli"
)

// Main runs the command line and exits. The games given are hosted beside the
// built-in ones. The first interrupt cancels the work in hand; a second ends the
// process at once.
func Main(games ...game.Game) {
	ctx, stop := signal.NotifyContext(context.Background(), os.Interrupt, syscall.SIGTERM)
	context.AfterFunc(ctx, stop)
	os.Exit(cli.Run(ctx, os.Args[1:], cli.Env{Stdin: os.Stdin, Stdout: os.Stdout, Stderr: os.Stderr, Getenv: os.Getenv}, games...))
}
