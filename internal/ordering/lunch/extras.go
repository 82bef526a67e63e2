package lunch

import (
	"context"

	"github.com/fairtable/fairtable/internal/ordering/advice"
	"github.com/fairtable/fairtable/internal/ordering/split"
	"github.com/fairtable/fairtable/lang"
	"github.com/fairtable/fairtable/order"
	"github.com/fairtable/fairtable/order/solve"
)

// Extras are what can be asked for beside the plan.
type Extras struct {
	Alternatives int         `json:"alternatives,omitempty" minimum:"0" maximum:"3" doc:"How many really different meals to add."`
	TradeOff     advice.Axis `json:"trade_off,omitempty" enum:"protein,kcal,more-kcal,sodium" doc:"What to chart the price against."`
	Split        bool        `json:"split,omitempty" doc:"Add who pays what."`
	Steps        bool        `json:"steps,omitempty" doc:"Add what to tap in the app."`
}

// Check refuses extras that cannot be given, before any work is done.
func (e Extras) Check() error {
	if e.Alternatives < 0 || e.Alternatives > advice.MaxAlternatives {
		return lang.Errorf("alternatives: %d is not from 0 to %d", "alternatives：%d 不在 0 到 %d 之间", e.Alternatives, advice.MaxAlternatives)
	}
	if _, err := advice.ParseAxis(string(e.TradeOff)); err != nil && e.TradeOff != "" {
		return lang.Errorf("trade-off: %v", "trade-off：%v", err)
	}
	return nil
}

// Extend adds extras to an answer, given the menu and options that it was found
// with. With no plan there can still be a trade-off, since that looks past the
// budget. The extras have fixed shares of the work, so none depends on another.
func (a *Answer) Extend(ctx context.Context, menu *order.Menu, extras Extras, options solve.Options) (err error) {
	if err := extras.Check(); err != nil {
		return err
	}
	work := a.workLeft(options)
	if extras.TradeOff != "" {
		axis, _ := advice.ParseAxis(string(extras.TradeOff)) // checked above
		if a.TradeOff, err = advice.Trade(ctx, menu, a.Task, axis, a.Total, work/3); err != nil {
			return err
		}
	}
	if a.Total != nil && extras.Alternatives > 0 {
		if a.Alternatives, err = advice.Others(ctx, menu, a.Task, a.Plan, extras.Alternatives, work/2); err != nil {
			return err
		}
	}
	if a.Total != nil && extras.Split {
		if a.Split, err = split.Of(ctx, menu, a.Task, a.Plan, a.Bills, work/6); err != nil {
			return err
		}
	}
	if extras.Steps {
		a.Steps = a.walkthroughs(menu)
	}
	a.Names = a.names(menu)
	return nil
}
