package storetest

import (
	"fmt"
	"net"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strconv"
	"sync/atomic"
	"syscall"
	"testing"
	"time"

	"github.com/jackc/pgx/v5"

	"github.com/fairtable/fairtable/internal/testtool"
)

// Password is that of every test server, so that a test can see that it is never shown.
const Password = "pg-secret-4711"

// Postgres is a PostgreSQL server of a test's own, on loopback.
type Postgres struct {
	// Addr is its host and port, which a restart keeps.
	Addr string

	t         testing.TB
	bin, dir  string
	settings  []string
	cmd       *exec.Cmd
	exited    chan struct{}
	databases atomic.Int64
}

// StartPostgres starts an empty server, which is stopped when the test ends. That
// takes a second, so let subtests share one. Settings are such as "fsync=on";
// without it a crash of the server loses nothing, but one of the machine would.
func StartPostgres(t testing.TB, settings ...string) *Postgres {
	t.Helper()
	p := &Postgres{t: t, bin: findPostgres(t), settings: settings}
	dir, err := os.MkdirTemp("", "fairtable-pg") //nolint:usetesting // the test's own folder is closed to the user that the server runs as
	p.check(err)
	p.dir = dir
	t.Cleanup(func() { os.RemoveAll(dir) })
	p.check(giveAway(dir))
	p.check(os.WriteFile(filepath.Join(dir, "password"), []byte(Password), 0o644))
	if out, err := p.command("initdb", "--no-sync", "--username=fairtable", "--auth=password", "--pwfile=password", "--encoding=UTF8", "--locale=C").CombinedOutput(); err != nil {
		t.Fatalf("initdb: %v\n%s", err, out)
	}
	free, err := net.Listen("tcp", "127.0.0.1:0")
	p.check(err)
	p.Addr = free.Addr().String()
	p.check(free.Close())
	t.Cleanup(p.Crash)
	p.Start()
	return p
}

func findPostgres(t testing.TB) (bin string) {
	found, _ := filepath.Glob("/usr/lib/postgresql/*/bin/initdb") // Debian keeps it off the path
	if onPath, err := exec.LookPath("initdb"); len(found) == 0 && err == nil {
		found = []string{onPath}
	}
	if len(found) == 0 {
		testtool.Missing(t, "install PostgreSQL to run this test")
	}
	return filepath.Dir(slices.Max(found))
}

func (p *Postgres) check(err error) {
	p.t.Helper()
	if err != nil {
		p.t.Fatal(err)
	}
}

func (p *Postgres) command(program string, args ...string) *exec.Cmd {
	cmd := exec.Command(filepath.Join(p.bin, program), append([]string{"-D", "data"}, args...)...)
	cmd.Dir = p.dir
	confine(cmd)
	return cmd
}

// Start starts the server after a crash, and returns once it answers.
func (p *Postgres) Start() {
	p.t.Helper()
	host, port, _ := net.SplitHostPort(p.Addr)
	args := []string{"-h", host, "-p", port, "-k", "", "-c", "fsync=off", "-c", "max_connections=200", "-c", "logging_collector=on", "-c", "log_filename=log"}
	for _, setting := range p.settings {
		args = append(args, "-c", setting)
	}
	for until := time.Now().Add(time.Minute); ; time.Sleep(20 * time.Millisecond) {
		// A start fails while the port is somebody's source port, or the last run's children linger.
		if !p.running() {
			cmd, exited := p.command("postgres", args...), make(chan struct{})
			p.check(cmd.Start())
			p.cmd, p.exited = cmd, exited
			go func() {
				_ = cmd.Wait()
				close(exited)
			}()
		}
		if err := p.exec(p.url("postgres"), "select 1"); err == nil {
			return
		} else if time.Now().After(until) {
			log, _ := os.ReadFile(filepath.Join(p.dir, "data", "log", "log"))
			p.t.Fatalf("PostgreSQL did not start: %v\n%s", err, log)
		}
	}
}

func (p *Postgres) running() bool {
	select {
	case <-p.exited:
		return false
	default:
		return p.cmd != nil
	}
}

// Crash stops the server with no checkpoint, so that its next start is a recovery.
func (p *Postgres) Crash() {
	if p.running() {
		if p.cmd.Process.Signal(syscall.SIGQUIT) != nil {
			_ = p.cmd.Process.Kill() // Windows has no such signal
		}
		<-p.exited
	}
}

// Database creates an empty database, and returns its URL.
func (p *Postgres) Database(t testing.TB) string {
	t.Helper()
	name := "test" + strconv.FormatInt(p.databases.Add(1), 10)
	if err := p.exec(p.url("postgres"), "create database "+name); err != nil {
		t.Fatal(err)
	}
	return p.url(name)
}

func (p *Postgres) url(database string) string {
	return fmt.Sprintf("postgres://fairtable:%s@%s/%s?sslmode=disable", Password, p.Addr, database)
}

func (p *Postgres) exec(url, statements string) error {
	ctx := p.t.Context()
	conn, err := pgx.Connect(ctx, url)
	if err != nil {
		return err
	}
	defer conn.Close(ctx)
	_, err = conn.Exec(ctx, statements)
	return err
}
