package cli

import (
	"bufio"
	"context"
	"errors"
	"io"
	"strings"
	"sync"

	"golang.org/x/text/encoding/unicode"

	"github.com/fairtable/fairtable/internal/term"
	"github.com/fairtable/fairtable/internal/textfile"
	"github.com/fairtable/fairtable/lang"
)

// maxTypedLine is far above the longest move that a game takes.
const maxTypedLine = 1 << 20

// A keyboard reads lines in the background, so that a clock or an interrupt can
// end the wait for one. It reads nothing until a line is asked for.
type keyboard struct {
	live  bool // somebody is typing at a terminal
	start func()
	lines chan string
	done  chan struct{}
	err   error // why lines was closed
}

func newKeyboard(in io.Reader) *keyboard {
	k := &keyboard{live: term.IsTerminal(in), lines: make(chan string), done: make(chan struct{})}
	k.start = sync.OnceFunc(func() { go k.read(bufio.NewReader(in)) })
	return k
}

func (k *keyboard) close() { close(k.done) }

func (k *keyboard) line(ctx context.Context) (string, error) {
	k.start()
	select {
	case <-ctx.Done():
		return "", ctx.Err()
	case line, ok := <-k.lines:
		if !ok {
			return "", k.err
		}
		return line, nil
	}
}

func (k *keyboard) read(in *bufio.Reader) {
	defer close(k.lines)
	var text io.Reader = in
	if first, err := in.Peek(1); err != nil {
		text = strings.NewReader("") // a terminal reports the end of input only once
	} else if first[0] >= 0xFE {
		text = unicode.UTF16(unicode.LittleEndian, unicode.UseBOM).NewDecoder().Reader(in)
	}
	scanner := bufio.NewScanner(text)
	scanner.Buffer(nil, maxTypedLine)
	for scanner.Scan() {
		line, err := textfile.Decode(scanner.Bytes())
		if err != nil {
			line = scanner.Bytes() // the game will refuse it, and ask again
		}
		select {
		case k.lines <- strings.TrimSpace(string(line)):
		case <-k.done:
			return
		}
	}
	switch k.err = scanner.Err(); {
	case k.err == nil:
		k.err = lang.Errorf("the input ended before the match did", "对局还没结束，输入就结束了")
	case errors.Is(k.err, bufio.ErrTooLong):
		k.err = lang.Errorf("a line of input is longer than %d bytes", "有一行输入超过了 %d 字节", maxTypedLine)
	}
}
