package bench

import (
	"path/filepath"
	"slices"
	"testing"

	"github.com/fairtable/fairtable/internal/e2e"
	"github.com/fairtable/fairtable/internal/store/storetest"
)

// BenchmarkNodes counts durable Gomoku moves at 100 tables. Nodes, database and
// players all share this machine, so three nodes show what it costs to agree,
// and not what three machines would gain.
func BenchmarkNodes(b *testing.B) {
	sqlite := func(b *testing.B) string { return filepath.Join(b.TempDir(), "arena.db") }
	postgres := func(b *testing.B) string { return storetest.StartPostgres(b, "fsync=on").Database(b) }
	b.Run("sqlite", func(b *testing.B) { playOnNodes(b, sqlite(b), 1) })
	b.Run("postgres/nodes=1", func(b *testing.B) { playOnNodes(b, postgres(b), 1) })
	b.Run("postgres/nodes=3", func(b *testing.B) { playOnNodes(b, postgres(b), 3) })
}

func playOnNodes(b *testing.B, db string, count int) {
	var nodes []*e2e.Server
	var urls []string
	for i := range count {
		nodes = append(nodes, e2e.Serve(b, program(b), db, "--rate", "1000000"))
		urls = append(urls, nodes[i].URL())
	}
	h := &hall{}
	h.open(b, 100, urls...)
	defer h.close()
	for b.Loop() {
		first := watch(nodes[0], &h.moves, func() { h.takeWakes() })
		wakes := slices.Sorted(slices.Values(h.takeWakes()))
		if len(wakes) == 0 {
			b.Fatal("nobody moved")
		}
		b.ReportMetric(first.perSecond, "moves/s")
		b.ReportMetric(float64(first.cpu.Microseconds()), "µs/move/node")
		b.ReportMetric(milliseconds(wakes, 50), "p50-ms")
		b.ReportMetric(milliseconds(wakes, 99), "p99-ms")
	}
	b.ReportMetric(0, "ns/op")
}
