// Package lunch answers the two everyday questions, for any edge: what is the
// cheapest order, and is this plan any good.
package lunch

import (
	"context"

	"github.com/fairtable/fairtable/internal/ordering/score"
	"github.com/fairtable/fairtable/internal/ordering/source"
	"github.com/fairtable/fairtable/order"
	"github.com/fairtable/fairtable/order/judge"
	"github.com/fairtable/fairtable/order/solve"
)

// An Answer is the solver's plan, with the judge's working. Its JSON reads as a plan.
type Answer struct {
	*order.Plan
	source.Source
	PriceStatus judge.PriceStatus `json:"price_status"`
	Bills       []judge.Bill      `json:"bills,omitempty"`
	Meals       []judge.Meal      `json:"meals,omitempty"`
	Spare       []judge.Portion   `json:"spare,omitempty"`
	Task        *order.Task       `json:"task"`
	// Where no plan fits: what one would cost if it were not for the budget, or
	// else the diners who cannot be fed even alone.
	WithoutBudget *order.Fen `json:"total_without_budget,omitempty"`
	Unfed         []string   `json:"cannot_be_fed,omitempty"`
}

// Order finds the cheapest plan, and has the judge check it.
func Order(ctx context.Context, menu *order.Menu, task *order.Task, options solve.Options) (*Answer, error) {
	plan, err := solve.Cheapest(ctx, menu, task, options)
	if err != nil {
		return nil, err
	}
	a := &Answer{Plan: plan, Source: source.Of(menu, task), PriceStatus: judge.NotVerified, Task: task}
	switch plan.Status {
	case order.Infeasible:
		return a, a.explain(ctx, menu)
	case order.Unknown:
		return a, nil
	}
	j, err := judge.New(menu, task)
	if err != nil {
		return nil, err
	}
	verdict, err := score.Confirm(j, plan)
	if err != nil {
		return nil, err
	}
	a.Bills, a.Meals, a.Spare = verdict.Bills, verdict.Meals, verdict.Spare
	return a, nil
}

// explain is a courtesy, so its searches get little work.
func (a *Answer) explain(ctx context.Context, menu *order.Menu) error {
	const work = solve.DefaultWork / 10
	loose := *a.Task
	if loose.Budget = nil; a.Task.Budget != nil {
		plan, err := solve.Cheapest(ctx, menu, &loose, solve.Options{Work: work})
		if err != nil {
			return err
		}
		if a.WithoutBudget = plan.Total; plan.Total != nil {
			return nil
		}
	}
	for _, d := range a.Task.Diners {
		loose.Diners = []order.Diner{d}
		plan, err := solve.Cheapest(ctx, menu, &loose, solve.Options{Work: work / int64(len(a.Task.Diners))})
		if err != nil {
			return err
		}
		if plan.Status == order.Infeasible {
			a.Unfed = append(a.Unfed, d.Name)
		}
	}
	return nil
}

// A Review is the judge's rating of one plan.
type Review struct {
	*score.Card
	Rules string `json:"rules"`
	score.Baseline
	source.Source
}

// Judge checks a plan, and rates it against the cheapest.
func Judge(ctx context.Context, menu *order.Menu, task *order.Task, plan *order.Plan, options solve.Options) (*Review, error) {
	baseline, err := solve.Cheapest(ctx, menu, task, options)
	if ctx.Err() != nil {
		return nil, ctx.Err()
	}
	if err != nil {
		// A menu too large to solve can still be judged. The scorer reports any other fault.
		baseline = order.NoPlan(order.Unknown)
	}
	scorer, err := score.New(menu, task, baseline)
	if err != nil {
		return nil, err
	}
	return &Review{scorer.Rate(plan, nil), score.Rules, score.BaselineOf(baseline), source.Of(menu, task)}, nil
}
