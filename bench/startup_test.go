package bench

import (
	"os/exec"
	"slices"
	"strings"
	"testing"
	"time"
)

// BenchmarkStartUp holds "fairtable --version" to an empty Go program. They take turns,
// and the medians of their CPU time and of the time until they end are compared.
func BenchmarkStartUp(b *testing.B) {
	ours, empty := starts{path: program(b)}, starts{path: tool(b, "empty")}
	for b.Loop() {
		if out := ours.run(b); !strings.HasPrefix(out, "fairtable ") {
			b.Fatalf("--version printed %q", out)
		}
		empty.run(b)
	}
	b.ReportMetric(0, "ns/op")
	b.ReportMetric(middle(ours.cpu), "ms")
	b.ReportMetric(middle(empty.cpu), "empty-ms")
	b.ReportMetric(middle(ours.cpu)/middle(empty.cpu), "×cpu")
	b.ReportMetric(middle(ours.wall)/middle(empty.wall), "×wall")
}

type starts struct {
	path      string
	cpu, wall []time.Duration
}

func (s *starts) run(b *testing.B) string {
	cmd, began := exec.Command(s.path, "--version"), time.Now()
	out, err := cmd.Output()
	if err != nil {
		b.Fatal(err)
	}
	s.cpu, s.wall = append(s.cpu, cmd.ProcessState.UserTime()+cmd.ProcessState.SystemTime()), append(s.wall, time.Since(began))
	return string(out)
}

// middle is the median, in milliseconds.
func middle(times []time.Duration) float64 {
	slices.Sort(times)
	return times[len(times)/2].Seconds() * 1e3
}
