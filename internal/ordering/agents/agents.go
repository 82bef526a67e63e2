// Package agents says what an ordering agent is, and holds the built-in ones,
// which are algorithms, not models. Each sees the menu only through a [Desk],
// which counts its calls and keeps its trace.
//
// greedy.go, beam_agent.go and exact.go have one agent each. The first two fill
// a cart (cart.go) pick by pick (serve.go), and lay it out in orders (checkout.go).
package agents

import (
	"context"
	"slices"
	"strings"

	"github.com/fairtable/fairtable/internal/spell"
	"github.com/fairtable/fairtable/lang"
	"github.com/fairtable/fairtable/order"
)

// An Agent proposes a plan for the task at a desk.
type Agent struct {
	Name  string
	Kind  string // Algorithm or Model
	Label lang.Text
	// Setup identifies a model's prompt and limits: answers are comparable while it stays the same.
	Setup string
	// Propose returns a plan, right or wrong. It fails only if it could not work:
	// ctx ended, or a model was out of reach.
	Propose func(ctx context.Context, d *Desk) (*order.Plan, error)
}

// The kinds of agent.
const (
	Algorithm = "algorithm" // involves no model
	Model     = "model"
)

// Alpha makes one greedy pass, and never takes anything back.
func Alpha() Agent { return algorithm("alpha", lang.T("α greedy", "α 贪心"), greedy) }

// Beta keeps a beam of carts, and repairs the best.
func Beta() Agent { return algorithm("beta", lang.T("β beam search", "β 束搜索"), beam) }

// Exact hands the whole menu to the solver.
func Exact() Agent { return algorithm("exact", lang.T("exact solver", "精确求解器"), exact) }

func algorithm(name string, label lang.Text, propose func(context.Context, *Desk) (*order.Plan, error)) Agent {
	return Agent{Name: name, Kind: Algorithm, Label: label, Propose: propose}
}

// Named finds agents by their names or their Greek letters.
func Named(names ...string) ([]Agent, error) {
	all := []Agent{Alpha(), Beta(), Exact()}
	var known []string
	for _, a := range all {
		known = append(known, a.Name)
	}
	var found []Agent
	for _, name := range names {
		i := slices.Index(known, strings.NewReplacer("α", "alpha", "β", "beta").Replace(strings.ToLower(strings.TrimSpace(name))))
		if i < 0 {
			return nil, lang.Errorf("unknown agent %.40q%s", "未知的智能体 %.40q%s", name, spell.Hint(name, known))
		}
		found = append(found, all[i])
	}
	return found, nil
}
