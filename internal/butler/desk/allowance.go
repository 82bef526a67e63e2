package desk

import (
	"context"
	"errors"

	"github.com/fairtable/fairtable/internal/access"
	"github.com/fairtable/fairtable/internal/butler/advisor"
	"github.com/fairtable/fairtable/internal/fault"
	"github.com/fairtable/fairtable/internal/store"
	"github.com/fairtable/fairtable/lang"
)

// An allowance is how often callers may do something in a day: each, and all together.
type allowance struct {
	name      string
	what      lang.Text
	each, all int
}

var (
	newGroups   = allowance{"groups", lang.T("new groups", "新建约饭"), 100, 5000}
	newMemories = allowance{"memories", lang.T("new memories", "新建记忆"), 100, 5000}
	forecasts   = allowance{"forecasts", lang.T("forecasts", "天气预报"), 200, 5000}
)

// shared lets no one caller use more than a quarter.
func shared(name string, what lang.Text, all int) allowance {
	return allowance{name, what, (all + 3) / 4, all}
}

// spend counts one use, or refuses it. The operator's are not counted.
func (d *Desk) spend(ctx context.Context, a allowance) error {
	caller := access.From(ctx)
	if d.Personal || caller.Role == access.Operator {
		return nil
	}
	err := d.Store.Spend(d.Now(), store.Allowance{Name: a.name, Limit: a.all}, store.Allowance{Name: a.name + ":" + access.Hash(caller.Client), Limit: a.each})
	if errors.Is(err, store.ErrSpent) {
		return fault.New(fault.Busy, "allowance-spent", "today's allowance of %s is used up (%d for each caller, %d in all); it starts again at 00:00 UTC",
			"今天的%s额度已用完（每人 %d 次，总共 %d 次）；北京时间 8:00 重置", a.what, a.each, a.all)
	}
	return err
}

// model returns the advisor for one question. If there is one but the caller
// may not ask it, it returns nil, and a note that says so.
func (d *Desk) model(ctx context.Context) (*advisor.Advisor, []lang.Text) {
	if d.Advisor == nil {
		return nil, nil
	}
	if err := d.spend(ctx, shared("model", lang.T("model calls", "模型调用"), d.ModelCalls)); err != nil {
		return nil, []lang.Text{lang.T("The model was not asked, so this is by the rules alone: %v", "没有询问模型，以下结果只来自规则：%v", fault.Of(err))}
	}
	return d.Advisor, nil
}
