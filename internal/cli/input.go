package cli

import (
	"context"
	"io"
	"os"
	"strings"

	"github.com/fairtable/fairtable/internal/textfile"
	"github.com/fairtable/fairtable/lang"
)

// An interruptible reader lets Ctrl-C end a wait for input.
type interruptible struct {
	ctx  context.Context
	from io.Reader
	own  []byte // since a read that is given up must not touch the caller's
}

func (r *interruptible) Read(p []byte) (int, error) {
	if err := r.ctx.Err(); err != nil {
		return 0, err // an earlier read may still be filling the buffer
	}
	if r.own == nil {
		r.own = make([]byte, 64<<10)
	}
	var n int
	own, done := r.own[:min(len(p), len(r.own))], make(chan error, 1)
	go func() {
		var err error
		n, err = r.from.Read(own)
		done <- err
	}()
	select {
	case <-r.ctx.Done():
		return 0, r.ctx.Err()
	case err := <-done:
		return copy(p, own[:n]), err
	}
}

// read returns the text of a file, or of standard input for "-".
func (a *app) read(path string) ([]byte, error) {
	if path == "-" {
		text, err := textfile.ReadAll(a.input)
		return text, textfile.In(path, err)
	}
	a.inputs = append(a.inputs, path)
	return textfile.Read(path)
}

// said joins the arguments into a sentence, which so needs no quotes. "-" reads
// it from standard input, where no shell can mistake it for syntax.
func (a *app) said(args []string) (string, error) {
	words := strings.TrimSpace(strings.Join(args, " "))
	if words != "-" {
		return words, nil
	}
	text, err := a.read(words)
	if words = strings.TrimSpace(string(text)); err == nil && words == "" {
		return "", lang.Errorf("- reads the sentence from standard input, which is empty", "- 表示从标准输入读取句子，但标准输入是空的")
	}
	return words, err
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

// readBytes is read for a file that need not be text. It leaves one that is too large for its reader to refuse.
func (a *app) readBytes(path string) ([]byte, error) {
	from := a.input
	if path != "-" {
		f, err := os.Open(path)
		if err != nil {
			return nil, err
		}
		defer f.Close()
		from = f
	}
	return io.ReadAll(io.LimitReader(from, textfile.MaxSize+1))
}
