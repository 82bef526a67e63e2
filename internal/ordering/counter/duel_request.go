package counter

import (
	"bytes"
	"cmp"
	"context"

	"github.com/fairtable/fairtable/internal/fault"
	"github.com/fairtable/fairtable/internal/ordering/agents"
	"github.com/fairtable/fairtable/internal/ordering/duel"
	"github.com/fairtable/fairtable/lang"
)

// A DuelRequest is a problem and who is to compete on it, or else a config.
type DuelRequest struct {
	Problem
	Sourcing
	Agents   []string        `json:"agents,omitempty"` // alpha and beta by default
	Simulate duel.Simulation `json:"simulate,omitempty"`
	// Config is a duel's config or record, or the command that its report prints.
	// It can go with a menu, which must be the one that it names.
	Config Document `json:"config,omitempty"`
}

// A fixture is a duel that is ready to run.
type fixture struct {
	duel.Duel
	call     call
	notes    []lang.Text
	document string // the menu, if it came with the request
	expected string // the experiment that a config says it repeats
}

func (c *Counter) setUp(ctx context.Context, r DuelRequest, call call) (f *fixture, err error) {
	if len(r.Config) > 0 {
		f, err = c.fromConfig(ctx, r)
	} else {
		f, err = c.fromProblem(ctx, r)
	}
	if err == nil {
		f.call, err = call, call.enter(r.Problem, f.Menu, f.Task)
	}
	if err != nil {
		return nil, err
	}
	if len(r.Menu) > 0 {
		f.document, err = storable(f.Menu)
	}
	return f, cmp.Or(err, fault.From(fault.Invalid, "bad-request", f.Validate()))
}

func (c *Counter) fromProblem(ctx context.Context, r DuelRequest) (*fixture, error) {
	const defaultSeed uint64 = 1
	if !r.givesTask() {
		r.Seed = new(defaultSeed)
	}
	r.idleSeed = cmp.Or(r.Seed, new(defaultSeed))
	if len(r.Agents) == 0 {
		r.Agents = []string{"alpha", "beta"}
	}
	players, err := agents.Named(r.Agents...)
	if err != nil {
		return nil, invalid("agents", err)
	}
	s, err := c.read(ctx, r.Problem)
	return &fixture{Duel: duel.Duel{Menu: s.menu, Task: s.task, Seed: *cmp.Or(r.Seed, s.seed, new(defaultSeed)), Agents: players, Simulate: r.Simulate}, notes: s.notes}, err
}

// fromConfig never opens the path that a config gives for its menu. That is
// only repeated in the record, as the command line would.
func (c *Counter) fromConfig(ctx context.Context, r DuelRequest) (*fixture, error) {
	if r.givesTask() || len(r.Agents) > 0 || r.Simulate != "" {
		return nil, fault.New(fault.Invalid, "bad-request", "config gives the task, seed and agents, so other fields cannot", "config 已给出任务、种子和参赛者，不能再用其他字段指定")
	}
	config, err := duel.ParseConfig(unwrap(r.Config))
	if err == nil {
		err = checkTaskSize(config.Task)
	}
	if err != nil {
		return nil, invalid("config", err)
	}
	s, err := c.menuOf(ctx, config, r.Problem)
	if err != nil {
		return nil, err
	}
	d, err := config.Duel(s.menu)
	return &fixture{Duel: d, notes: s.notes, expected: config.ExperimentID}, invalid("config", err)
}

func (c *Counter) menuOf(ctx context.Context, config duel.Config, p Problem) (setting, error) {
	if p.givesMenu() || config.MenuHash == "" && config.Menu == "" {
		return c.readMenu(ctx, p)
	}
	menu, err := c.menu(ctx, idOf(config.MenuHash))
	if err != nil && fault.Of(err).Kind == fault.NotFound {
		err = fault.New(fault.NotFound, "no-such-menu", "config: this server has no menu whose menu_sha256 is %.16q, and it opens no files; send the menu too, or have the operator import it",
			"config：服务器上没有 menu_sha256 为 %.16q 的菜单，也不会去打开文件；请把菜单一并发来，或请管理员导入", config.MenuHash)
	}
	return setting{menu: menu}, err
}

// unwrap takes a config out of the command, or the quotes, that it was copied with.
func unwrap(pasted []byte) []byte {
	const space = " \t\r\n"
	return bytes.Trim(bytes.TrimPrefix(bytes.TrimLeft(pasted, space+"$"), []byte("fairtable duel --rerun")), space+"'")
}
