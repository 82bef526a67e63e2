package bench

import (
	"bytes"
	"fmt"
	"io"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"github.com/fairtable/fairtable/internal/e2e"
)

// tool returns the path of a program in testdata, which is built once and as ours is.
func tool(b *testing.B, name string) string {
	b.Helper()
	path := filepath.Join(scratch, name+".exe")
	if _, err := os.Stat(path); err == nil {
		return path
	}
	compile := exec.Command("go", "build", "-race=false", "-o", path, "./testdata/"+name)
	compile.Env = append(os.Environ(), "CGO_ENABLED=0")
	if out, err := compile.CombinedOutput(); err != nil {
		b.Fatalf("building %s: %v\n%s", name, err, out)
	}
	return path
}

// A footprint is what a whole process took, with any that it waited for.
type footprint struct {
	cpu  time.Duration
	peak int64 // resident bytes
}

// least keeps the better of each figure, since other work on the machine only adds.
func (f footprint) least(other footprint) footprint {
	if f == (footprint{}) {
		return other
	}
	return footprint{min(f.cpu, other.cpu), min(f.peak, other.peak)}
}

// metered runs a command to its end, and returns its standard output. Exit code 1 fails the benchmark.
func metered(b *testing.B, stdin io.Reader, command ...string) (f footprint, stdout []byte) {
	b.Helper()
	cmd, stderr := exec.Command(tool(b, "meter"), command...), &bytes.Buffer{}
	cmd.Stdin, cmd.Stderr, cmd.Env = stdin, stderr, e2e.Environment()
	stdout, _ = cmd.Output() // a higher code is an answer
	log := stderr.String()
	if _, err := fmt.Sscan(log[strings.LastIndexByte(log, '\n')+1:], &f.cpu, &f.peak); err != nil || cmd.ProcessState.ExitCode() == 1 {
		b.Fatalf("%.200q: %v\n%.2000s", command, cmd.ProcessState, log)
	}
	return f, stdout
}

// save writes a file, and returns its path.
func save(b *testing.B, dir, name, text string) string {
	b.Helper()
	path := filepath.Join(dir, name)
	if err := os.WriteFile(path, []byte(text), 0o600); err != nil {
		b.Fatal(err)
	}
	return path
}

// reportGrowth runs a job at its usual size and at ten times that. It reports how many
// times more the larger took; growth no faster than the job is 10 or less.
func reportGrowth(b *testing.B, prepare func(times int) (run func() footprint)) {
	b.Helper()
	runUsual, runTenfold := prepare(1), prepare(10)
	var usual, tenfold footprint
	for b.Loop() {
		usual, tenfold = usual.least(runUsual()), tenfold.least(runTenfold())
	}
	b.ReportMetric(0, "ns/op")
	b.ReportMetric(tenfold.cpu.Seconds()*1e3, "tenfold-ms")
	b.ReportMetric(float64(tenfold.peak)/1e6, "tenfold-MB")
	b.ReportMetric(float64(tenfold.cpu)/float64(usual.cpu), "×time")
	b.ReportMetric(float64(tenfold.peak)/float64(usual.peak), "×memory")
}
