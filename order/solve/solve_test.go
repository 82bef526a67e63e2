package solve_test

import (
	"context"
	"errors"
	"flag"
	"fmt"
	"slices"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"

	"github.com/fairtable/fairtable/internal/ordering/demo"
	"github.com/fairtable/fairtable/internal/ordering/generate"
	"github.com/fairtable/fairtable/internal/ordering/ordertest"
	"github.com/fairtable/fairtable/order"
	"github.com/fairtable/fairtable/order/judge"
	"github.com/fairtable/fairtable/order/solve"
)

var (
	menus = flag.Uint64("menus", 400, "random menus to hold against brute force")
	units = flag.Int("units", 5, "most ways to fill the offers of such a menu; the long form is 10")
)

// cheapest solves, and has the judge confirm any plan and its total.
func cheapest(t testing.TB, m *order.Menu, task *order.Task, work int64) *order.Plan {
	t.Helper()
	plan, err := solve.Cheapest(t.Context(), m, task, solve.Options{Work: work})
	if err != nil {
		t.Fatal(err)
	}
	j, _ := judge.New(m, task)
	if v := j.Check(plan); plan.Total != nil && (!v.Valid || *v.Total != *plan.Total) {
		t.Fatalf("the judge finds %v in %+v", v.Violations, plan)
	}
	return plan
}

// outcomeOf is the judge's view of a solver's answer; nil if that has no plan.
func outcomeOf(m *order.Menu, task *order.Task, plan *order.Plan) *outcome {
	if plan.Total == nil {
		return nil
	}
	j, _ := judge.New(m, task)
	o := &outcome{Total: *plan.Total}
	for _, meal := range j.Check(plan).Meals {
		o.Likes = append(o.Likes, len(meal.LikesMet))
	}
	slices.Sort(o.Likes)
	return o
}

// holdToBruteForce also wants each of some kinds of answer to come up.
func holdToBruteForce(t *testing.T, draw func(uint64) (*order.Menu, *order.Task), kinds ...string) {
	seen := map[string]int{}
	for seed := range *menus {
		m, task := draw(seed)
		if len(everyUnit(m, task)) > *units {
			continue // too slow to try everything
		}
		plan, want := cheapest(t, m, task, 0), tryEverything(m, task)
		if got := outcomeOf(m, task, plan); !cmp.Equal(got, want) || plan.Status != order.Optimal && plan.Status != order.Infeasible {
			t.Fatalf("seed %d: %s at %v, but brute force gives %v", seed, plan.Status, got, want)
		}
		seen[string(plan.Status)]++
		seen[fmt.Sprint(len(plan.Orders), " orders")]++
		for _, o := range plan.Orders {
			seen[fmt.Sprint("card ", o.Card)]++
			seen[fmt.Sprint("held card ", o.Card && task.HasCard)]++
			seen[fmt.Sprint("no spare ", task.NoSpare)]++
			seen[string(task.Objective)]++
			if coupon, used := m.Coupon(o.Coupon); used {
				seen[string(coupon.Kind)]++
			}
		}
	}
	for _, kind := range kinds {
		if seen[kind] == 0 || *units >= 10 && seen[kind] < 5 {
			t.Errorf("the random menus gave %s only %d times", kind, seen[kind])
		}
	}
}

func TestEqualsBruteForce(t *testing.T) {
	t.Parallel()
	holdToBruteForce(t, ordertest.Tiny, "optimal", "infeasible", "3 orders", "card true")
}

func TestEqualsBruteForceUnderFussyRules(t *testing.T) {
	t.Parallel()
	holdToBruteForce(t, ordertest.Fussy, "infeasible", "percent", "delivery-fee", "held card true", "no spare true", "best-within-budget")
}

func TestProvesTheReferenceCases(t *testing.T) {
	t.Parallel()
	for _, c := range ordertest.Cases(t) {
		if plan := cheapest(t, c.Menu, c.Task, 0); plan.Status != c.Status || c.Status == order.Optimal && *plan.Total != c.Total {
			t.Errorf("%s: %s at %v, want %s at %v", c.Name, plan.Status, plan.Total, c.Status, c.Total)
		}
	}
}

func TestTricksOfTheTill(t *testing.T) {
	const foods = `"format":"menu/1","origin":"mock","foods":[{"code":"b","tags":["main"]},{"code":"d","tags":["drink"]}]`
	const burger = `{"code":"b","price":2000,"card_price":1400,"rounds":[{"pick":1,"choices":[{"food":"b"}]}]}`
	const drink = `{"code":"d","price":300,"rounds":[{"pick":1,"choices":[{"food":"d"}]}]}`
	const set = `{"code":"set","price":1500,"rounds":[{"pick":1,"choices":[{"food":"b"}]},{"pick":1,"choices":[{"food":"d"}]}]}`
	for name, c := range map[string]struct {
		menu   string
		total  order.Fen
		orders int
	}{
		"buys the card":        {`"terms":{"card_fee":990},"offers":[` + burger + `]`, 3790, 1},
		"leaves the card":      {`"terms":{"card_fee":1300},"offers":[` + burger + `]`, 4000, 1},
		"leaves a spare drink": {`"terms":{"card_fee":990},"offers":[` + burger + `,` + set + `]`, 3000, 1},
		"tops up": {`"terms":{"card_fee":9000},"offers":[` + burger + `,` + drink + `],
			"coupons":[{"id":"t","kind":"threshold","min":4500,"off":900}]`, 3700, 1},
		"splits": {`"terms":{"card_fee":9000,"order_fee":100},"offers":[` + burger + `],
			"coupons":[{"id":"x","kind":"price","offer":"b","price":900},{"id":"y","kind":"price","offer":"b","price":1000}]`, 2100, 2},
	} {
		t.Run(name, func(t *testing.T) {
			m, err := order.ParseMenu([]byte("{" + foods + "," + c.menu + "}"))
			if err != nil {
				t.Fatal(err)
			}
			task := &order.Task{Diners: []order.Diner{{Name: "A", Needs: []string{"main", "main"}, Avoid: []string{"drink"}}}}
			if plan := cheapest(t, m, task, 0); *plan.Total != c.total || len(plan.Orders) != c.orders {
				t.Errorf("%v in %d orders, want %v in %d", *plan.Total, len(plan.Orders), c.total, c.orders)
			}
		})
	}
}

// crowd is n diners drawn from many seeds, with no budget.
func crowd(m *order.Menu, n int) *order.Task {
	task := &order.Task{}
	for i := range n {
		d := generate.Draw(m, uint64(i)).Diners[0]
		d.Name, d.KcalMin = fmt.Sprint("d", i), new(*d.KcalMin+i)
		task.Diners = append(task.Diners, d)
	}
	return task
}

func TestFiftyDiners(t *testing.T) {
	t.Parallel()
	m := demo.Menu()
	if plan := cheapest(t, m, crowd(m, 50), 0); plan.Status != order.Optimal {
		t.Errorf("status %s", plan.Status)
	}
}

func TestAnHonestGap(t *testing.T) {
	t.Parallel()
	m := demo.Menu()
	task := ordertest.Party(4, m, 10, 10)
	best := cheapest(t, m, task, 0)
	seen := map[order.Status]bool{}
	for work := int64(1); !seen[order.Optimal]; work = work*3/2 + 500_000 {
		plan := cheapest(t, m, task, work)
		seen[plan.Status] = true
		if plan.LowerBound != nil && *plan.LowerBound > *best.Total || plan.Status == order.Optimal && *plan.Total != *best.Total {
			t.Fatalf("with work %d: %s at %v over %v, but the optimum is %v", work, plan.Status, plan.Total, plan.LowerBound, best.Total)
		}
		if plan.Status == order.Feasible && (plan.LowerBound == nil || *plan.LowerBound >= *plan.Total) {
			t.Fatalf("with work %d: feasible at %v, with bound %v", work, plan.Total, plan.LowerBound)
		}
	}
	if !seen[order.Unknown] || !seen[order.Feasible] || seen[order.Infeasible] {
		t.Errorf("statuses on the way: %v", seen)
	}
}

func TestBigEater(t *testing.T) {
	d := order.Diner{Name: "A", Needs: []string{"main", "drink"}, MaxPieces: new(14), KcalMin: new(2400), KcalMax: new(2700), ProteinMin: new(100), SodiumMax: new(5000)}
	if plan := cheapest(t, demo.Menu(), &order.Task{Diners: []order.Diner{d}}, 0); plan.Status != order.Optimal {
		t.Errorf("status %s", plan.Status)
	}
}

// People write a large number for "no limit".
func TestCapsThatNeverBindChangeNothing(t *testing.T) {
	m := demo.Menu()
	totalWith := func(orders, pieces int) order.Fen {
		task := crowd(m, 3)
		task.MaxOrders = &orders
		for i := range task.Diners {
			task.Diners[i].MaxPieces = &pieces
		}
		plan := cheapest(t, m, task, 0)
		if plan.Status != order.Optimal {
			t.Fatalf("with %d orders and %d pieces: status %s", orders, pieces, plan.Status)
		}
		return *plan.Total
	}
	if got, want := totalWith(1000, 100), totalWith(15, 15); got != want {
		t.Errorf("got %v, want %v", got, want)
	}
}

func TestOnlyRowsThatExistCountAgainstTheSizeLimit(t *testing.T) {
	m := &order.Menu{Format: order.MenuFormat, Origin: order.Mock, Foods: []order.Food{{Code: "a"}, {Code: "b"}}}
	for i := range 1000 {
		round := order.Round{Pick: 1, Choices: []order.Choice{{Food: "a", Max: 1}, {Food: "b", Extra: order.Fen(i), Max: 1}}}
		m.Offers = append(m.Offers, order.Offer{Code: fmt.Sprint(i), Price: 1000, Rounds: []order.Round{round}})
	}
	task := &order.Task{Diners: []order.Diner{{Name: "A"}}}
	cheapest(t, m, task, 1)
	for _, id := range []string{"x", "y"} {
		m.Coupons = append(m.Coupons, order.Coupon{ID: id, Kind: order.ThresholdCoupon, Min: new(order.Fen(3000)), Off: new(order.Fen(500))})
	}
	if _, err := solve.Cheapest(t.Context(), m, task, solve.Options{Work: 1}); err == nil {
		t.Error("three pools of 1000 rows were not refused")
	}
}

func TestSameInputsSamePlan(t *testing.T) {
	m := demo.Menu()
	if diff := cmp.Diff(cheapest(t, m, crowd(m, 6), 0), cheapest(t, demo.Menu(), crowd(m, 6), 0)); diff != "" {
		t.Error(diff)
	}
}

func TestBadArgumentsAreErrors(t *testing.T) {
	m := demo.Menu()
	task := crowd(m, 1)
	for want, c := range map[string]struct {
		menu *order.Menu
		task *order.Task
		work int64
	}{"the menu is nil": {nil, task, 0}, "the task is nil": {m, nil, 0}, "format": {&order.Menu{}, task, 0}, "diners": {m, &order.Task{}, 0}, "work": {m, task, -1}} {
		if plan, err := solve.Cheapest(t.Context(), c.menu, c.task, solve.Options{Work: c.work}); plan != nil || err == nil || !strings.HasPrefix(err.Error(), want) {
			t.Errorf("got %v, %v; want an error that starts with %q", plan, err, want)
		}
	}
}

func TestCancelling(t *testing.T) {
	ctx, cancel := context.WithCancel(t.Context())
	cancel()
	m := demo.Menu()
	if plan, err := solve.Cheapest(ctx, m, crowd(m, 50), solve.Options{}); plan != nil || !errors.Is(err, context.Canceled) {
		t.Errorf("got %v, %v", plan, err)
	}
}

func BenchmarkReferenceCases(b *testing.B) {
	for _, c := range ordertest.Cases(b) {
		b.Run(c.Name, func(b *testing.B) {
			for b.Loop() {
				cheapest(b, c.Menu, c.Task, 0)
			}
		})
	}
}

func BenchmarkFiftyDiners(b *testing.B) {
	m := demo.Menu()
	task := crowd(m, 50)
	for b.Loop() {
		cheapest(b, m, task, 0)
	}
}
