package agents_test

import (
	"context"
	"errors"
	"flag"
	"testing"

	"github.com/fairtable/fairtable/internal/ordering/agents"
	"github.com/fairtable/fairtable/internal/ordering/demo"
	"github.com/fairtable/fairtable/internal/ordering/generate"
	"github.com/fairtable/fairtable/internal/ordering/ordertest"
	"github.com/fairtable/fairtable/internal/ordering/score"
	"github.com/fairtable/fairtable/order"
	"github.com/fairtable/fairtable/order/solve"
)

var all = []agents.Agent{agents.Alpha(), agents.Beta(), agents.Exact()}

// A tally is how one agent did on the tasks that have a plan.
type tally struct {
	tasks, valid, optimal, calls int
	regret                       float64
}

// play holds every agent to honesty on one task, and adds to their tallies.
func play(t *testing.T, m *order.Menu, task *order.Task, tallies []tally) {
	t.Helper()
	best, err := solve.Cheapest(t.Context(), m, task, solve.Options{})
	if err != nil {
		t.Fatal(err)
	}
	scorer, _ := score.New(m, task, best)
	for i, agent := range all {
		desk := agents.NewDesk(m, task, 1)
		plan, err := agent.Propose(t.Context(), desk)
		if err != nil {
			t.Fatal(err)
		}
		card := scorer.Rate(plan, desk.Stated())
		for _, f := range card.Claims {
			if f.Outcome == score.False && f.Kind != score.NothingFits {
				t.Fatalf("%s makes the false claim %+v", agent.Name, f)
			}
		}
		if len(plan.Orders) > 0 && card.Valid != (plan.Status != order.Unknown) {
			t.Fatalf("%s calls its plan %s, and the judge finds %v", agent.Name, plan.Status, card.Violations)
		}
		if best.Total == nil {
			continue
		}
		tallies[i].tasks++
		if tallies[i].calls += desk.Calls(); card.Valid {
			tallies[i].valid++
			tallies[i].regret += float64(*card.Regret) / float64(max(*best.Total, 1))
			if *card.Regret == 0 {
				tallies[i].optimal++
			}
		}
	}
}

func compare(t *testing.T, tallies []tally) {
	for i, a := range tallies {
		t.Logf("%-5s valid %d of %d, optimal %d, mean regret %.1f%%, %d calls a task", all[i].Name, a.valid, a.tasks, a.optimal, 100*a.regret/float64(a.valid), a.calls/a.tasks)
	}
	alpha, beta, exact := tallies[0], tallies[1], tallies[2]
	if exact.optimal != exact.tasks || beta.valid < beta.tasks*9/10 || alpha.valid < alpha.tasks/2 || beta.optimal <= alpha.optimal || beta.calls <= alpha.calls {
		t.Error("the agents are not as different, or as good, as they should be")
	}
}

func TestOnTinyMenus(t *testing.T) {
	t.Parallel()
	tallies := make([]tally, len(all))
	for seed := range upTo(150, 400) {
		m, task := ordertest.Tiny(seed)
		play(t, m, task, tallies)
	}
	compare(t, tallies)
}

func TestUnderFussyRules(t *testing.T) {
	t.Parallel()
	tallies := make([]tally, len(all))
	for seed := range upTo(60, 150) {
		m, task := ordertest.Fussy(seed)
		play(t, m, task, tallies)
	}
	if exact := tallies[2]; exact.optimal != exact.tasks || tallies[0].valid < exact.tasks/2 || tallies[1].valid < exact.tasks*2/3 {
		t.Errorf("%+v", tallies)
	}
}

func TestOnDrawnTasks(t *testing.T) {
	t.Parallel()
	m, tallies := demo.Menu(), make([]tally, len(all))
	for seed := range upTo(5, 12) {
		play(t, m, generate.Draw(m, seed), tallies)
	}
	compare(t, tallies)
}

var allCases = flag.Bool("all-cases", false, "play every case, not a sample")

func upTo(sample, all uint64) uint64 {
	if *allCases {
		return all
	}
	return sample
}

func TestOnTheReferenceCases(t *testing.T) {
	t.Parallel()
	tallies := make([]tally, len(all))
	for i, c := range ordertest.Cases(t) {
		if *allCases || i%10 == 2 {
			play(t, c.Menu, c.Task, tallies)
		}
	}
	compare(t, tallies)
}

func TestCancelling(t *testing.T) {
	ctx, cancel := context.WithCancel(t.Context())
	cancel()
	m := demo.Menu()
	for _, agent := range all {
		if plan, err := agent.Propose(ctx, agents.NewDesk(m, generate.Draw(m, 1), 1)); plan != nil || !errors.Is(err, context.Canceled) {
			t.Errorf("%s gives %v, %v", agent.Name, plan, err)
		}
	}
}
