package wire

import (
	"bytes"
	"context"
	"io"
	"strings"

	"github.com/fairtable/fairtable/internal/shape"
)

// Lines is a writer that hands over each line, or [shape.ErrTooLarge] as soon as
// one passes the limit. A line is the receiver's to keep.
type Lines struct {
	Receive  func(line []byte, err error)
	parts    [][]byte // of the line in hand; joined once, since growing it would leave several copies
	size     int
	skipping bool
}

func (l *Lines) Write(data []byte) (int, error) {
	for part := range bytes.Lines(data) {
		if !l.skipping && l.size+len(part) > shape.MaxBytes {
			l.parts, l.skipping = nil, true
			l.Receive(nil, shape.ErrTooLarge)
		}
		if !l.skipping {
			l.add(part)
		}
		if part[len(part)-1] == '\n' {
			_ = l.Close() // never fails
		}
	}
	return len(data), nil
}

func (l *Lines) add(part []byte) {
	const shortPart = 4096
	if last := len(l.parts) - 1; last >= 0 && len(l.parts[last]) < shortPart {
		l.parts[last] = append(l.parts[last], part...)
	} else {
		l.parts = append(l.parts, bytes.Clone(part))
	}
	l.size += len(part)
}

// Close ends the line in hand.
func (l *Lines) Close() error {
	parts := l.parts
	if l.parts, l.size, l.skipping = nil, 0, false; len(parts) > 1 {
		parts = [][]byte{bytes.Join(parts, nil)}
	}
	if len(parts) > 0 {
		l.Receive(bytes.TrimRight(parts[0], "\r\n"), nil)
	}
	return nil
}

// A Line is one line of a stream, or the reason that it was skipped.
type Line struct {
	Text []byte
	Err  error
}

// readLines sends the lines that are not blank, and closes the channel at the end
// of the stream. A read cannot be interrupted, so receivers watch ctx too.
func readLines(ctx context.Context, r io.Reader) <-chan Line {
	out := make(chan Line)
	lines := &Lines{Receive: func(text []byte, err error) {
		if err != nil || len(bytes.TrimSpace(text)) > 0 {
			select {
			case out <- Line{text, err}:
			case <-ctx.Done():
			}
		}
	}}
	go func() {
		defer close(out)
		defer lines.Close()
		_, _ = io.Copy(lines, r) // a broken stream has ended
	}()
	return out
}

// Body returns a writer for the body of an HTTP response, which hands over each
// event of a stream, or any other body when it is closed.
func Body(contentType string, receive func(data []byte, err error)) io.WriteCloser {
	b := &body{receive: receive, events: strings.HasPrefix(contentType, "text/event-stream")}
	b.lines.Receive = b.add
	return b
}

type body struct {
	receive func([]byte, error)
	events  bool
	lines   Lines
	data    []byte
	failed  bool
}

func (b *body) Write(data []byte) (int, error) { return b.lines.Write(data) }

func (b *body) Close() error {
	err := b.lines.Close()
	b.flush()
	return err
}

func (b *body) add(line []byte, err error) {
	data, isData := bytes.CutPrefix(line, []byte("data:"))
	switch {
	case b.failed:
	case err != nil || len(b.data)+len(line) > shape.MaxBytes:
		b.data, b.failed = nil, true
		b.receive(nil, shape.ErrTooLarge)
	case b.events && len(line) == 0:
		b.flush()
	case b.events && !isData:
	case b.data == nil:
		b.data = data
	default:
		b.data = append(append(b.data, '\n'), data...)
	}
}

func (b *body) flush() {
	if len(bytes.TrimSpace(b.data)) > 0 {
		b.receive(b.data, nil)
	}
	b.data = nil
}
