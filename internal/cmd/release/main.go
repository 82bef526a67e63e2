// Release builds the archives of a release, and their checksums:
//
//	go run ./internal/cmd/release [-targets linux/amd64,windows] [-out FOLDER] v1.2.3
//
// The same source, version and Go give the same bytes.
package main

import (
	"cmp"
	"context"
	"errors"
	"flag"
	"fmt"
	"io"
	"os"
	"os/signal"
	"path/filepath"
	"regexp"
	"syscall"
)

func main() {
	ctx, stop := signal.NotifyContext(context.Background(), os.Interrupt, syscall.SIGTERM)
	err := run(ctx, os.Args[1:], os.Stderr)
	stop()
	if err != nil && !errors.Is(err, flag.ErrHelp) {
		fmt.Fprintln(os.Stderr, "release:", err)
		os.Exit(1)
	}
}

var tag = regexp.MustCompile(`^v(0|[1-9]\d*)(\.(0|[1-9]\d*)){2}(-[\dA-Za-z-]+(\.[\dA-Za-z-]+)*)?$`)

func run(ctx context.Context, args []string, log io.Writer) error {
	flags := flag.NewFlagSet("release [flags] VERSION", flag.ContinueOnError)
	flags.SetOutput(log)
	wanted := flags.String("targets", "linux,darwin,windows", "a `list` of systems, or of system/processor such as linux/arm64")
	out := flags.String("out", "", "the `folder` to write to (default dist/VERSION in the checkout)")
	if err := flags.Parse(args); err != nil {
		return err
	}
	version := flags.Arg(0)
	if flags.NArg() != 1 || !tag.MatchString(version) {
		return fmt.Errorf("give one version such as v1.2.3 or v1.2.3-rc.1, after any flags, not %q", flags.Args())
	}
	targets, err := pickTargets(*wanted)
	if err != nil {
		return err
	}
	src, err := findSource(ctx)
	if err != nil {
		return err
	}
	to := folder{cmp.Or(*out, filepath.Join(src.root, "dist", version)), version}
	if _, err := to.earlierFiles(); err != nil {
		return err
	}

	// Archives wait in memory, so that a run that is cut short writes nothing.
	var archives []file
	for i, t := range targets {
		fmt.Fprintf(log, "building %s (%d of %d)\n", t, i+1, len(targets))
		archive, err := src.archive(ctx, t, version)
		if ctx.Err() != nil {
			return errors.New("interrupted; nothing was written")
		}
		if err != nil {
			return fmt.Errorf("%s: %w", t, err)
		}
		archives = append(archives, archive)
	}
	if err := to.publish(archives); err != nil {
		return err
	}
	fmt.Fprintln(log, "the release is in", to.path)
	return nil
}
