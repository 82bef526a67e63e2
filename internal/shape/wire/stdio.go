package wire

import (
	"bytes"
	"context"
	"errors"
	"io"
	"os/exec"
	"strings"
	"time"

	"github.com/fairtable/fairtable/lang"
)

var errServerEnded = lang.Errorf("the server ended without answering; --server-log shows what it printed", "服务未应答就退出了；加上 --server-log 可查看它的输出")

// A process is a server on standard input and output. It takes one request at a time.
type process struct {
	cmd   *exec.Cmd
	stop  context.CancelFunc
	stdin io.WriteCloser
	lines <-chan Line
}

// CannotStart is the error of a server's program that did not start.
func CannotStart(err error) error {
	if lookup, ok := errors.AsType[*exec.Error](err); ok && errors.Is(err, exec.ErrNotFound) {
		var hint lang.Text
		program, _, hasArguments := strings.Cut(lookup.Name, " ")
		if hasArguments { // which may hold a secret
			program += " …"
			hint = lang.T("; give the program and its arguments as separate words", "；程序和它的参数要分开写，不要放在同一对引号里")
		}
		return lang.Errorf("cannot start the server: there is no program %.80q on the PATH%s", "无法启动服务：PATH 里找不到程序 %.80q%s", program, hint)
	}
	return lang.Errorf("cannot start the server: %v", "无法启动服务：%v", err)
}

func startProcess(ctx context.Context, t Target, stderr io.Writer) (*process, error) {
	ctx, stop := context.WithCancel(ctx)
	cmd := t.Cmd(ctx, stderr)
	stdin, inErr := cmd.StdinPipe()
	stdout, outErr := cmd.StdoutPipe()
	if err := errors.Join(inErr, outErr, cmd.Start()); err != nil {
		stop()
		return nil, CannotStart(err)
	}
	return &process{cmd, stop, stdin, readLines(ctx, stdout)}, nil
}

func (p *process) Send(ctx context.Context, m Message, receive func(Message)) error {
	written := make(chan error, 1)
	go func() { // a server that does not read must not hold us past ctx
		_, err := p.stdin.Write(m.Line())
		written <- err
	}()
	lines := p.lines
	if !m.IsRequest() {
		lines = nil
	}
	for {
		select {
		case <-ctx.Done():
			return context.Cause(ctx)
		case <-written: // a failure shows as the end of the server's output
			if lines == nil {
				return nil
			}
		case line, open := <-lines:
			if !open {
				return errServerEnded
			}
			if done, err := deliver(line, m, receive); done || err != nil {
				return err
			}
		}
	}
}

// deliver passes on the messages in a line, and reports whether one answers the request.
// A line that does not even try to be a message is a banner.
func deliver(line Line, request Message, receive func(Message)) (answered bool, err error) {
	messages, err := ParseLine(line.Text)
	switch {
	case line.Err != nil:
		return false, lang.Errorf("the server's message: %v", "服务发来的消息：%v", line.Err)
	case err != nil && !errors.Is(err, errNotRPC) && bytes.HasPrefix(line.Text, []byte(`{"`)) && bytes.Contains(line.Text, []byte(`"jsonrpc"`)):
		return false, lang.Errorf("the server's message: %v", "服务发来的消息：%v", err)
	}
	for _, m := range messages {
		receive(m)
		answered = answered || m.Answers(request)
	}
	return answered, nil
}

func (p *process) Close() {
	defer p.stop()
	defer time.AfterFunc(grace/4, p.stop).Stop()
	p.stdin.Close()
	_ = p.cmd.Wait() // how it ends no longer matters
}
