package e2e

import (
	"bufio"
	"context"
	"fmt"
	"io"
	"os"
	"os/exec"
	"regexp"
	"strconv"
	"sync/atomic"
	"testing"
)

// A Server is a process of "fairtable serve". Each start picks a new port, since
// anybody may take the old one in between.
type Server struct {
	t       testing.TB
	program string
	args    []string
	cmd     *exec.Cmd
	url     atomic.Pointer[string] // nil while it is down
}

// Serve starts the program on a database, a file or a URL, until the test ends.
func Serve(t testing.TB, program, db string, flags ...string) *Server {
	s := &Server{t: t, program: program, args: append([]string{"serve", "--addr", "127.0.0.1:0", "--db", db}, flags...)}
	s.Start()
	t.Cleanup(s.Kill)
	return s
}

// Start starts the server after [Server.Kill], and returns once it listens.
func (s *Server) Start() {
	s.cmd = exec.Command(s.program, s.args...)
	out, err := s.cmd.StdoutPipe()
	if err == nil {
		err = s.cmd.Start()
	}
	if err != nil {
		s.t.Fatal(err)
	}
	for lines := bufio.NewScanner(out); lines.Scan(); {
		if url := regexp.MustCompile(`http://127\.0\.0\.1:\d+`).FindString(lines.Text()); url != "" {
			s.url.Store(&url)
			go func() { _, _ = io.Copy(io.Discard, out) }()
			return
		}
	}
	s.t.Fatal("the server did not start")
}

// Kill is kill -9.
func (s *Server) Kill() {
	s.url.Store(nil)
	_, _ = s.cmd.Process.Kill(), s.cmd.Wait() // it may have ended already
}

// URL is the server's root, or empty while it is down.
func (s *Server) URL() string {
	if url := s.url.Load(); url != nil {
		return *url
	}
	return ""
}

// Client returns a guest's client, which follows the server across restarts.
func (s *Server) Client(ctx context.Context) Client { return Client{ctx: ctx, url: s.URL} }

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
