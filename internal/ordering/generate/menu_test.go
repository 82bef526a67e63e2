package generate_test

import (
	"flag"
	"slices"
	"testing"

	"github.com/fairtable/fairtable/internal/ordering/generate"
	"github.com/fairtable/fairtable/internal/ordering/source"
	"github.com/fairtable/fairtable/order"
	"github.com/fairtable/fairtable/order/judge"
	"github.com/fairtable/fairtable/order/solve"
)

var puzzles = flag.Uint64("puzzles", 120, "how many puzzles are checked and counted")

// Stored matches of the ordering game replay from their seeds. If this fails,
// undo the change or raise that game's Version.
func TestPuzzlesArePinned(t *testing.T) {
	const want = "d50e9fc3e22ff10409bb0f181b50999c58db7726703cecc016de4b0e5814268d"
	var drawn []any
	for seed := range uint64(160) {
		p := generate.DrawPuzzle(seed, int(seed%4))
		drawn = append(drawn, p.Menu, p.Task, p.Baseline.Status, p.Baseline.Total)
	}
	if got := source.Hash(drawn); got != want {
		t.Errorf("the seeds now give %s, not %s", got, want)
	}
}

func solved(t *testing.T, m *order.Menu, task order.Task) *order.Plan {
	t.Helper()
	plan, err := solve.Cheapest(t.Context(), m, &task, solve.Options{})
	if err != nil {
		t.Fatal(err)
	}
	return plan
}

func TestPuzzlesAreProvenAndVaried(t *testing.T) {
	menus, count := map[string]bool{}, map[string]uint64{}
	for seed := range *puzzles {
		p := generate.DrawPuzzle(seed, 0)
		menus[source.Hash(p.Menu)] = true
		if again := solved(t, p.Menu, *p.Task); again.Status != p.Baseline.Status || source.Hash(again.Total) != source.Hash(p.Baseline.Total) {
			t.Fatalf("seed %d: the baseline is %+v, and the solver says %+v", seed, p.Baseline, again)
		}
		if p.Menu.Origin != order.Mock {
			t.Fatalf("seed %d: the origin is %s", seed, p.Menu.Origin)
		}
		for _, trait := range traitsOf(t, p) {
			count[trait]++
		}
	}
	t.Logf("of %d puzzles: %v", *puzzles, count)
	if uint64(len(menus)) != *puzzles {
		t.Errorf("%d seeds give %d menus", *puzzles, len(menus))
	}
	for _, trait := range []string{"too poor", "too strict", "card", "split", "c1", "c2", "c3", "meal", "mix"} {
		if share := 100 * count[trait] / *puzzles; share < 4 || share > 60 {
			t.Errorf("%s: %d%% of puzzles", trait, share)
		}
	}
}

// traitsOf checks a puzzle's answer, and says what it turns on.
func traitsOf(t *testing.T, p generate.Puzzle) []string {
	t.Helper()
	eased := *p.Task
	switch {
	case p.LeastBudget != nil:
		eased.Budget = p.LeastBudget
		if short := *p.LeastBudget - *p.Task.Budget; short > *p.LeastBudget*6/100+110 || solved(t, p.Menu, eased).Status != order.Optimal {
			t.Errorf("a budget of %v is not just short of %v", *p.Task.Budget, *p.LeastBudget)
		}
		return []string{"too poor"}
	case p.Unfed != "":
		diner := eased.Diners[slices.IndexFunc(eased.Diners, func(d order.Diner) bool { return d.Name == p.Unfed })]
		before := solved(t, p.Menu, order.Task{Diners: []order.Diner{diner}})
		needs := order.Diner{Name: diner.Name, Needs: diner.Needs, Avoid: diner.Avoid, SodiumMax: diner.SodiumMax}
		if solved(t, p.Menu, order.Task{Diners: []order.Diner{needs}}).Status != order.Optimal {
			t.Errorf("the needs of %s alone show that nothing fits", p.Unfed)
		}
		diner.SodiumMax = new(*diner.SodiumMax + 50)
		if before.Status != order.Infeasible || solved(t, p.Menu, order.Task{Diners: []order.Diner{diner}}).Status != order.Optimal {
			t.Errorf("%s is not within 50 mg of a plate", p.Unfed)
		}
		return []string{"too strict"}
	}
	j, err := judge.New(p.Menu, p.Task)
	if err != nil || !j.Check(p.Baseline).Valid {
		t.Fatalf("the judge rejects %+v: %v", p.Baseline, err)
	}
	return dealsIn(p.Baseline)
}

func dealsIn(plan *order.Plan) (deals []string) {
	if len(plan.Orders) > 1 {
		deals = append(deals, "split")
	}
	for _, o := range plan.Orders {
		if o.Card {
			deals = append(deals, "card")
		}
		if o.Coupon != "" {
			deals = append(deals, o.Coupon)
		}
		for _, line := range o.Lines {
			if len(line.Picks) > 1 {
				deals = append(deals, line.Offer)
			}
		}
	}
	slices.Sort(deals)
	return slices.Compact(deals)
}

func BenchmarkDrawPuzzle(b *testing.B) {
	for seed := uint64(0); b.Loop(); seed++ {
		generate.DrawPuzzle(seed, 0)
	}
}
