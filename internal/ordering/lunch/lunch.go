// Package lunch answers the two everyday questions, for any edge: what is the
// cheapest order ([Order], then [Answer.Extend]), and is this plan any good ([Judge]).
package lunch

import (
	"cmp"
	"context"
	"slices"

	"github.com/fairtable/fairtable/internal/ordering/advice"
	"github.com/fairtable/fairtable/internal/ordering/score"
	"github.com/fairtable/fairtable/internal/ordering/solver"
	"github.com/fairtable/fairtable/internal/ordering/source"
	"github.com/fairtable/fairtable/internal/ordering/split"
	"github.com/fairtable/fairtable/lang"
	"github.com/fairtable/fairtable/order"
	"github.com/fairtable/fairtable/order/judge"
	"github.com/fairtable/fairtable/order/solve"
)

// An Answer is the solver's plan, with the judge's working. Its JSON reads as a plan.
type Answer struct {
	*order.Plan
	source.Source
	Summary          lang.Text         `json:"summary"`
	PriceStatus      judge.PriceStatus `json:"price_status"`
	Bills            []judge.Bill      `json:"bills,omitempty"`
	Meals            []judge.Meal      `json:"meals,omitempty"`
	Spare            []judge.Portion   `json:"spare,omitempty"`
	Task             *order.Task       `json:"task"`
	advice.Diagnosis                   // where no plan fits
	// What [Answer.Extend] adds.
	Alternatives *advice.Alternatives `json:"alternatives,omitempty"`
	TradeOff     *advice.TradeOff     `json:"trade_off,omitempty"`
	Split        *split.Split         `json:"split,omitempty"`
	Steps        []Walkthrough        `json:"steps,omitempty"`

	Names Names `json:"names"`

	spent int64 // steps of work
}

// Order finds the best plan by the task's objective, and has the judge check it.
func Order(ctx context.Context, menu *order.Menu, task *order.Task, options solve.Options) (*Answer, error) {
	var spent int64
	plan, err := solver.Cheapest(ctx, menu, task, solver.Options{Work: options.Work, Spent: &spent})
	if err != nil {
		return nil, err
	}
	a := &Answer{Plan: plan, Source: source.Of(menu, task), PriceStatus: judge.NotVerified, Task: task, spent: spent}
	if plan.Total != nil {
		err = a.confirm(menu)
	} else if plan.Status == order.Infeasible {
		work := a.workLeft(options) * 2 / 3 // the rest is for a trade-off
		a.Diagnosis, err = advice.Explain(ctx, menu, task, work)
	}
	if err != nil {
		return nil, err
	}
	a.Summary, a.Names = a.summary(), a.names(menu)
	return a, nil
}

func (a *Answer) confirm(menu *order.Menu) error {
	j, err := judge.New(menu, a.Task)
	if err != nil {
		return err
	}
	verdict, err := score.Confirm(j, a.Plan)
	if err != nil {
		return err
	}
	a.Bills, a.Meals, a.Spare = verdict.Bills, verdict.Meals, verdict.Spare
	switch byLikes := a.Task.Objective == order.BestWithinBudget; {
	case byLikes && !slices.ContainsFunc(a.Task.Diners, func(d order.Diner) bool { return len(d.Likes) > 0 }):
		a.Notes = append(a.Notes, lang.T("Nobody has likes for the budget to be spent on, so the best plan is the cheapest.", "没有人写下喜好，预算无处可花，因此最好的方案就是最便宜的。"))
	case !byLikes && slices.ContainsFunc(a.Meals, func(m judge.Meal) bool { return len(m.LikesMissed) > 0 }):
		a.Notes = append(a.Notes, lang.T("Likes were met only where they cost nothing. The objective best-within-budget spends the budget on them.",
			"喜好只在不多花钱时才照顾。把目标设为 best-within-budget，就会用预算来满足喜好。"))
	}
	return nil
}

// workLeft is the work that is left for advice: what the search did not use, and half as much again.
func (a *Answer) workLeft(options solve.Options) int64 {
	work := cmp.Or(options.Work, solve.DefaultWork)
	return max(work-a.spent, 0) + work/2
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
