package desk

import (
	"cmp"
	"context"

	"github.com/fairtable/fairtable/internal/butler/advisor"
	"github.com/fairtable/fairtable/internal/butler/explain"
	"github.com/fairtable/fairtable/internal/butler/follow"
	"github.com/fairtable/fairtable/internal/butler/group"
	"github.com/fairtable/fairtable/internal/butler/place"
	"github.com/fairtable/fairtable/internal/fault"
	"github.com/fairtable/fairtable/lang"
)

// A DecideRequest is a whole group, from somebody who speaks for all of it.
type DecideRequest struct {
	Group  group.Group `json:"group" required:"true"`
	Places string      `json:"places,omitempty" doc:"The id or name of a set of places."`
	Advice lang.Lang   `json:"advice,omitempty" enum:"en,zh" doc:"Ask the server's model, if it has one, for an opinion in this language."`
}

// Extras go with some options.
type Extras struct {
	Kits   []follow.Kit   `json:"kits" doc:"One for each option, in order."`
	Advice advisor.Advice `json:"advice,omitzero"`
}

// Decided is a decision that is not stored.
type Decided struct {
	group.Decision
	Extras
}

// Decide answers at once. Nothing is stored, and no memory is used but those at home.
func (d *Desk) Decide(ctx context.Context, r DecideRequest) (*Decided, error) {
	if _, err := work(ctx, d, func() (any, error) { return nil, cmp.Or(checkLang(r.Advice), r.Group.Check()) }); err != nil {
		return nil, err
	}
	set, err := d.around(ctx, r.Places, false, r.Group.Starts()...)
	if err != nil {
		return nil, err
	}
	decision, err := work(ctx, d, func() (*group.Decision, error) {
		notes, err := d.Home.recall(r.Group, set)
		if err != nil {
			return nil, err
		}
		decision, err := group.Decide(r.Group, set)
		if err == nil {
			decision.Notes = append(decision.Notes, notes...)
		}
		return decision, err
	})
	if err != nil {
		return nil, err
	}
	return &Decided{*decision, d.extras(ctx, r.Group.Title, decision.Options, set, r.Advice)}, nil
}

func (d *Desk) extras(ctx context.Context, title string, options []group.Option, set *place.Set, l lang.Lang) Extras {
	e := Extras{[]follow.Kit{}, d.advise(ctx, explain.Brief(options, l))}
	for i := range options {
		e.Kits = append(e.Kits, *follow.Option(title, &options[i], set).Kit(d.Now()))
	}
	return e
}

func checkLang(l lang.Lang) error {
	if l != "" && l != lang.EN && l != lang.ZH {
		return fault.New(fault.Invalid, "bad-request", "advice: must be en or zh", "advice：应为 en 或 zh")
	}
	return nil
}

// advise asks nothing unless a language is given.
func (d *Desk) advise(ctx context.Context, b advisor.Brief) advisor.Advice {
	switch {
	case b.Lang == "" || len(b.Options) == 0:
		return advisor.Advice{}
	case d.Advisor == nil:
		return advisor.Advice{Note: lang.T("This server has no model to ask.", "本服务器没有配置模型。")}
	}
	model, notes := d.model(ctx)
	if model == nil {
		return advisor.Advice{Note: notes[0]}
	}
	return model.Advise(ctx, b)
}

// Advise gets a model's opinion on a group's plan. It is not stored.
func (d *Desk) Advise(ctx context.Context, k Key, l lang.Lang) (advisor.Advice, error) {
	m, _, err := d.open(ctx, k, Member)
	switch {
	case err != nil:
		return advisor.Advice{}, err
	case m.Plan == nil:
		return advisor.Advice{}, fault.New(fault.Conflict, "no-plan", "there is no plan yet", "还没有方案")
	}
	return d.advise(ctx, explain.Brief(m.Plan.Decision.Options, l)), nil
}
