package e2e

import (
	"bufio"
	"context"
	"fmt"
	"io"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"sync/atomic"
	"testing"
)

// A process is a command that can be killed and started again.
type process struct {
	t       testing.TB
	command []string
	env     []string // beside the test's own
	logFile string   // standard error, of every start
	cmd     *exec.Cmd
}

func newProcess(t testing.TB, env []string, command ...string) *process {
	p := &process{t: t, command: command, env: env, logFile: filepath.Join(t.TempDir(), "log")}
	t.Cleanup(p.kill)
	return p
}

// start returns what matches a pattern, once the process has printed it.
func (p *process) start(ready string) string {
	log, err := os.OpenFile(p.logFile, os.O_CREATE|os.O_APPEND|os.O_WRONLY, 0o600)
	if err != nil {
		p.t.Fatal(err)
	}
	defer log.Close()
	cmd := exec.Command(p.command[0], p.command[1:]...)
	cmd.Env, cmd.Stderr = append(Environment(), p.env...), log
	out, err := cmd.StdoutPipe()
	if err == nil {
		err = cmd.Start()
	}
	if err != nil {
		p.t.Fatal(err)
	}
	p.cmd = cmd
	for lines := bufio.NewScanner(out); lines.Scan(); {
		if found := regexp.MustCompile(ready).FindString(lines.Text()); found != "" {
			go func() { _, _ = io.Copy(io.Discard, out) }()
			return found
		}
	}
	p.t.Fatalf("%s did not start:\n%s", p.command[1], p.lastLogged())
	return ""
}

func (p *process) kill() {
	if p.cmd != nil {
		_, _ = p.cmd.Process.Kill(), p.cmd.Wait() // it may have ended already
	}
}

func (p *process) log() string {
	text, _ := os.ReadFile(p.logFile) // there is none before the first start
	return string(text)
}

func (p *process) lastLogged() string {
	log := p.log()
	return log[max(len(log)-2000, 0):]
}

// A Server is a process of "fairtable serve". Each start picks a new port, since
// anybody may take the old one in between.
type Server struct {
	*process
	url atomic.Pointer[string] // nil while it is down
}

// operatorToken is that of every server started here.
const operatorToken = "the-tests-own-operator"

// Serve starts the program on a database, a file or a URL, until the test ends.
func Serve(t testing.TB, program, db string, flags ...string) *Server {
	return serveWith(t, nil, program, db, flags...)
}

func serveWith(t testing.TB, env []string, program, db string, flags ...string) *Server {
	command := append([]string{program, "serve", "--addr", "127.0.0.1:0", "--db", db}, flags...)
	s := &Server{process: newProcess(t, append([]string{"FAIRTABLE_OPERATOR_TOKEN=" + operatorToken}, env...), command...)}
	s.Start()
	return s
}

// Start starts the server after [Server.Kill], and returns once it listens.
func (s *Server) Start() {
	s.url.Store(new(s.start(`http://127\.0\.0\.1:\d+`)))
}

// Environment is the test's own, without the settings of whoever runs it.
func Environment() []string {
	isSetting := func(variable string) bool { return strings.HasPrefix(variable, "FAIRTABLE_") }
	return append(slices.DeleteFunc(os.Environ(), isSetting), "FAIRTABLE_CONFIG=none")
}

// Kill is kill -9.
func (s *Server) Kill() {
	s.url.Store(nil)
	s.kill()
}

// URL is the server's root, or empty while it is down.
func (s *Server) URL() string {
	if url := s.url.Load(); url != nil {
		return *url
	}
	return ""
}

// Client returns a guest's client, which follows the server across restarts.
func (s *Server) Client(ctx context.Context) Client { return Connect(ctx, s) }

// PeakMB is the most memory that the process has held, where Linux tells it.
func (s *Server) PeakMB() (mb int, known bool) {
	status, _ := os.ReadFile(fmt.Sprintf("/proc/%d/status", s.cmd.Process.Pid))
	found := regexp.MustCompile(`VmHWM:\s+(\d+) kB`).FindSubmatch(status)
	if found == nil {
		return 0, false
	}
	kb, err := strconv.Atoi(string(found[1]))
	return kb * 1024 / 1e6, err == nil
}
