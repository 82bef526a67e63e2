package mcpserver

import (
	"bufio"
	"bytes"
	"context"
	"errors"
	"io"
	"sync"

	"github.com/modelcontextprotocol/go-sdk/jsonrpc"

	"github.com/fairtable/fairtable/lang"
)

// maxInFlight bounds the calls in hand. Past it, a call is refused at once.
const maxInFlight = 4096

// maxSkipped is how long a line may go on before the input is taken for something other than MCP.
const maxSkipped = 64 << 20

// A pump carries lines to a relay, and their answers back as they come.
type pump struct {
	*Relay
	stop context.CancelCauseFunc

	writing sync.Mutex
	out     io.Writer

	mu    sync.Mutex
	calls map[*pending]struct{}
	done  sync.WaitGroup
}

type pending struct {
	id     string
	cancel context.CancelCauseFunc
}

var errWithdrawn = errors.New("the client cancelled the call")

// Serve speaks MCP on a pair of streams, one message a line, several calls at
// once and no handshake needed. At the end of the input it answers the calls in
// hand, and returns nil; so it does when ctx ends, without waiting for them.
func (r *Relay) Serve(ctx context.Context, in io.Reader, out io.Writer) error {
	running, stop := context.WithCancelCause(ctx)
	defer stop(nil)
	p := &pump{Relay: r, stop: stop, out: out, calls: map[*pending]struct{}{}}
	lines := make(chan []byte)
	go p.read(running, in, lines) // a read of standard input cannot be interrupted
	for open := true; open; {
		var line []byte
		select {
		case line, open = <-lines:
			p.take(running, line)
		case <-running.Done():
			open = false
		}
	}
	p.done.Wait()
	if ctx.Err() == nil {
		return context.Cause(running)
	}
	return nil
}

// read sends each line. One that is too long is sent as soon as it passes the limit,
// to be refused, and the rest of it is skipped.
func (p *pump) read(ctx context.Context, in io.Reader, lines chan<- []byte) {
	defer close(lines)
	reader := bufio.NewReader(in)
	for {
		line, err := readLine(reader)
		select {
		case lines <- line:
		case <-ctx.Done():
			return
		}
		if errors.Is(err, bufio.ErrBufferFull) {
			err = skipLine(reader, len(line))
		}
		if err != nil {
			if !errors.Is(err, io.EOF) {
				p.stop(err)
			}
			return
		}
	}
}

// readLine gives up with [bufio.ErrBufferFull] just past the limit.
func readLine(reader *bufio.Reader) (line []byte, err error) {
	for {
		part, err := reader.ReadSlice('\n')
		if line = append(line, part...); !errors.Is(err, bufio.ErrBufferFull) || len(line) > maxMessage {
			return line, err
		}
	}
}

func skipLine(reader *bufio.Reader, size int) error {
	for size <= maxSkipped {
		part, err := reader.ReadSlice('\n')
		if size += len(part); !errors.Is(err, bufio.ErrBufferFull) {
			return err
		}
	}
	return lang.Errorf("a line of input has not ended after %d MiB; MCP takes one message a line, of at most %d MiB",
		"输入中有一行超过 %d MiB 仍未结束；MCP 每行一条消息，每条最多 %d MiB", maxSkipped>>20, maxMessage>>20)
}

func (p *pump) take(ctx context.Context, line []byte) {
	if len(line) > maxMessage {
		p.write(message{}.refuse(errTooLarge(maxMessage)))
		return
	}
	switch m, refusal := readMessage(line); {
	case len(m.body) == 0:
	case refusal != nil:
		p.write(m.refuse(refusal))
	case m.Method == "notifications/cancelled" && m.Params != nil:
		p.withdraw(string(m.Params.RequestID))
	case m.notifies(): // a server with no sessions has no use for the others
	default:
		p.start(ctx, m)
	}
}

func (p *pump) start(ctx context.Context, m message) {
	ctx, cancel := context.WithCancelCause(ctx)
	call := &pending{string(m.ID), cancel}
	p.mu.Lock()
	defer p.mu.Unlock()
	if len(p.calls) >= maxInFlight {
		cancel(nil)
		p.write(m.refuse(&jsonrpc.Error{Code: codeBusy, Message: "Too many calls at once"}))
		return
	}
	p.calls[call] = struct{}{}
	p.done.Go(func() {
		defer cancel(nil)
		for _, answer := range p.exchange(ctx, m) {
			if !errors.Is(context.Cause(ctx), errWithdrawn) {
				p.write(answer)
			}
		}
		p.mu.Lock()
		defer p.mu.Unlock()
		delete(p.calls, call)
	})
}

func (p *pump) withdraw(id string) {
	p.mu.Lock()
	defer p.mu.Unlock()
	for call := range p.calls {
		if call.id == id && id != "" {
			call.cancel(errWithdrawn)
		}
	}
}

func (p *pump) write(answer []byte) {
	p.writing.Lock()
	defer p.writing.Unlock()
	if _, err := p.out.Write(append(bytes.Clone(answer), '\n')); err != nil {
		p.stop(err)
	}
}
