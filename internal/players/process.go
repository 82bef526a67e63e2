package players

import (
	"bufio"
	"bytes"
	"io"
	"os"
	"os/exec"
	"slices"
	"strings"
	"time"

	"github.com/fairtable/fairtable/internal/lazy"
)

// A process is a program that is spoken to in lines.
type process struct {
	cmd   *exec.Cmd
	in    io.WriteCloser
	lines chan string // closed when its output ends
}

const (
	maxLine  = 4096        // a longer line is read in pieces
	exitTime = time.Second // to leave by itself
)

// secretVariable matches what an engine has no need to know: a variable that is named
// as a secret, or that holds a URL with a user or a query, as a database's address may.
var secretVariable = lazy.Regexp(`(?i)^[^=]*(KEY|TOKEN|SECRET|PASSWORD)|://\S*[@?]`)

func startProcess(path string, args []string) (*process, error) {
	cmd := exec.Command(path, args...)
	cmd.Env = slices.DeleteFunc(os.Environ(), secretVariable.MatchString)
	in, err := cmd.StdinPipe()
	if err != nil {
		return nil, err
	}
	out, err := cmd.StdoutPipe()
	if err != nil {
		return nil, err
	}
	if err := cmd.Start(); err != nil {
		return nil, err
	}
	p := &process{cmd: cmd, in: in, lines: make(chan string)}
	go p.read(out)
	return p, nil
}

func (p *process) read(out io.Reader) {
	defer close(p.lines)
	scanner := bufio.NewScanner(out)
	scanner.Split(splitLines)
	for scanner.Scan() {
		p.lines <- scanner.Text()
	}
}

// splitLines ends a line at CR or LF.
func splitLines(data []byte, atEOF bool) (int, []byte, error) {
	if end := bytes.IndexAny(data, "\r\n"); end >= 0 {
		return end + 1, data[:end], nil
	}
	if len(data) >= maxLine || atEOF && len(data) > 0 {
		return len(data), data, nil
	}
	return 0, nil, nil
}

// send writes lines. A whole match fits in the pipe's buffer, so it never waits.
func (p *process) send(lines ...string) {
	_, _ = io.WriteString(p.in, strings.Join(lines, "\r\n")+"\r\n") // a program that has gone shows by its output ending
}

// end says a last word, and kills the program if it stays.
func (p *process) end(farewell string) {
	p.send(farewell)
	_ = p.in.Close()
	go func() {
		for range p.lines { //nolint:revive // drained, so that neither side is stuck writing
		}
	}()
	kill := time.AfterFunc(exitTime, func() { _ = p.cmd.Process.Kill() })
	defer kill.Stop()
	_ = p.cmd.Wait() // how it left no longer matters
}
