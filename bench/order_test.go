package bench

import (
	"encoding/json"
	"flag"
	"fmt"
	"math"
	"slices"
	"testing"
	"time"

	"github.com/fairtable/fairtable/internal/ordering/ordertest"
	"github.com/fairtable/fairtable/internal/reference"
	"github.com/fairtable/fairtable/order"
)

var (
	orderCases = flag.Int("order-cases", 4, "ordering tasks in each set; 28 is all of the reference set")
	orderSeed  = flag.Uint64("order-seed", 1000, "seed of the first drawn ordering task")
	highsLimit = flag.Duration("highs-limit", 30*time.Second, "wall time after which HiGHS is stopped, and counted as having finished")
)

// An orderCase is a menu and a task, as files.
type orderCase struct{ name, menu, task string }

func newOrderCase(b *testing.B, name string, menu *order.Menu, task *order.Task) orderCase {
	b.Helper()
	dir := b.TempDir()
	write := func(name string, v any) string {
		data, err := json.Marshal(v)
		if err != nil {
			b.Fatal(err)
		}
		return save(b, dir, name, string(data))
	}
	return orderCase{name, write("menu.json", menu), write("task.json", task)}
}

// An orderResult is what either solver says, and what its process took.
type orderResult struct {
	Status     order.Status
	Total      *order.Fen
	LowerBound *order.Fen `json:"lower_bound"`
	Solving    float64    `json:"highs_cpu_s"` // without starting Python and building the model
	footprint
}

func (r orderResult) proven() bool { return r.Status == order.Optimal || r.Status == order.Infeasible }

// span gives the bound and the total, as infinities where there is none.
func (r orderResult) span() (bound, total float64) {
	bound, total = math.Inf(-1), math.Inf(1)
	if r.Status == order.Infeasible {
		bound = total
	}
	if r.LowerBound != nil {
		bound = float64(*r.LowerBound)
	}
	if r.Total != nil {
		total = float64(*r.Total)
	}
	return bound, total
}

func solved(b *testing.B, command ...string) (r orderResult) {
	b.Helper()
	f, out := metered(b, nil, command...)
	if err := json.Unmarshal(out, &r); err != nil {
		b.Fatal(err)
	}
	r.footprint = f
	return r
}

func (c orderCase) byUs(b *testing.B) orderResult {
	b.Helper()
	return solved(b, program(b), "order", "--menu", c.menu, "--task", c.task, "--json")
}

// askOracle calls the reference data's model for HiGHS, which has no flag for its time limit.
const askOracle = `import json, sys
sys.path.insert(0, sys.argv[1])
import oracle
menu, task = (json.load(open(path, encoding="utf-8")) for path in sys.argv[2:4])
try:
    print(json.dumps(oracle.solve(menu, task, sys.argv[4])))
except OverflowError:  # it was stopped before it had a bound
    print('{"status": "unknown"}')`

func (c orderCase) byHiGHS(b *testing.B, limit time.Duration) orderResult {
	b.Helper()
	tools := reference.Path(b, "ordering/tools")
	return solved(b, python(b, "highspy==1.15.1"), "-B", "-c", askOracle, tools, c.menu, c.task, fmt.Sprint(limit.Seconds()))
}

// wantNoWorse fails unless our plan and bound lie within those of HiGHS. Where
// HiGHS has a proof, that means the same status and total.
func (c orderCase) wantNoWorse(b *testing.B, ours, theirs orderResult) {
	b.Helper()
	ourBound, ourTotal := ours.span()
	if bound, total := theirs.span(); ourTotal > total || ourBound < bound {
		b.Errorf("%s: we have %s from %v to %v, and HiGHS %s from %v to %v", c.name, ours.Status, ourBound, ourTotal, theirs.Status, bound, total)
	}
}

// referenceOrders spreads its choice over the reference cases of two diners or more.
func referenceOrders(b *testing.B) (cases []orderCase) {
	all := slices.DeleteFunc(ordertest.Cases(b), func(c ordertest.Case) bool { return len(c.Task.Diners) < 2 })
	n := min(*orderCases, len(all))
	for i := range n {
		c := all[(2*i+1)*len(all)/(2*n)]
		cases = append(cases, newOrderCase(b, c.Name, c.Menu, c.Task))
	}
	return cases
}

// freshOrders draws menus and tasks in the mix of the reference cases: groups of 2
// to 10, twelve alike, and two diners whose budget is a fen short.
func freshOrders(b *testing.B) (cases []orderCase) {
	for i := range *orderCases {
		seed, size := *orderSeed+uint64(i), [][2]int{{3, 3}, {10, 10}, {2, 2}, {12, 1}, {4, 4}, {6, 6}, {2, 2}}[i%7]
		menu := ordertest.Store(seed, 60, 90)
		task := ordertest.Party(seed, menu, size[0], size[1])
		c := newOrderCase(b, fmt.Sprintf("seed %d, %d diners", seed, size[0]), menu, task)
		if i%7 == 2 {
			task.Budget = new(*c.byUs(b).Total - 1)
			c = newOrderCase(b, c.name+", short", menu, task)
		}
		cases = append(cases, c)
	}
	return cases
}

// BenchmarkOrderProofs holds the CPU time of the whole "fairtable order" to that
// of HiGHS's search alone, on one thread. With -v it shows every case.
func BenchmarkOrderProofs(b *testing.B) {
	b.Run("reference", func(b *testing.B) { proveOrders(b, referenceOrders(b)) })
	b.Run("fresh", func(b *testing.B) { proveOrders(b, freshOrders(b)) })
}

func proveOrders(b *testing.B, cases []orderCase) {
	var times, ratios, processRatios []float64
	var peak, theirPeak int64
	for b.Loop() {
		for _, c := range cases {
			ours, theirs := c.byUs(b), c.byHiGHS(b, *highsLimit)
			if c.wantNoWorse(b, ours, theirs); !ours.proven() {
				b.Errorf("%s: no proof", c.name)
			}
			ratio := max(theirs.Solving, 0.01) / ours.cpu.Seconds() // it reports hundredths
			times, ratios = append(times, ours.cpu.Seconds()*1e3), append(ratios, ratio)
			processRatios = append(processRatios, float64(theirs.cpu)/float64(ours.cpu))
			peak, theirPeak = max(peak, ours.peak), max(theirPeak, theirs.peak)
			b.Logf("%s: %v; HiGHS %s in %.2fs, %.1f×", c.name, ours.cpu, theirs.Status, theirs.Solving, ratio)
		}
	}
	b.ReportMetric(0, "ns/op")
	b.ReportMetric(geometricMean(times), "ms")
	b.ReportMetric(geometricMean(ratios), "×faster")
	b.ReportMetric(slices.Min(ratios), "×faster-at-least")
	b.ReportMetric(geometricMean(processRatios), "×faster-than-process")
	b.ReportMetric(slices.Min(processRatios), "×faster-than-process-at-least")
	b.ReportMetric(float64(peak)/1e6, "MB")
	b.ReportMetric(float64(theirPeak)/1e6, "highs-MB")
}

func geometricMean(values []float64) float64 {
	sum := 0.0
	for _, v := range values {
		sum += math.Log(v)
	}
	return math.Exp(sum / float64(len(values)))
}
