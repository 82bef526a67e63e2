package e2e_test

import (
	"bufio"
	"fmt"
	"io"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"strconv"
	"sync/atomic"
	"testing"

	"github.com/fairtable/fairtable/internal/e2e"
)

var program string

func TestMain(m *testing.M) {
	dir, err := os.MkdirTemp("", "fairtable-e2e")
	if err != nil {
		panic(err)
	}
	defer os.RemoveAll(dir)
	if program, err = e2e.Build(dir); err != nil {
		panic(err)
	}
	m.Run()
}

// A server is a process on a database. Each start picks a new port, since
// anybody may take the old one in between.
type server struct {
	t    testing.TB
	db   string
	args []string
	cmd  *exec.Cmd
	url  atomic.Pointer[string] // nil while it is down
}

func serve(t testing.TB, args ...string) *server {
	s := &server{t: t, db: filepath.Join(t.TempDir(), "arena.db"), args: args}
	s.start()
	t.Cleanup(s.kill)
	return s
}

func (s *server) start() {
	s.cmd = exec.Command(program, append([]string{"serve", "--addr", "127.0.0.1:0", "--db", s.db}, s.args...)...)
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

// kill is kill -9.
func (s *server) kill() {
	s.url.Store(nil)
	_, _ = s.cmd.Process.Kill(), s.cmd.Wait() // it may have ended already
}

// peakMB is the most memory that the process has held, where Linux tells it.
func (s *server) peakMB() (mb int, known bool) {
	status, _ := os.ReadFile(fmt.Sprintf("/proc/%d/status", s.cmd.Process.Pid))
	found := regexp.MustCompile(`VmHWM:\s+(\d+) kB`).FindSubmatch(status)
	if found == nil {
		return 0, false
	}
	kb, err := strconv.Atoi(string(found[1]))
	return kb * 1024 / 1e6, err == nil
}
