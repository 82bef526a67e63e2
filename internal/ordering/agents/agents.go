// Package agents holds the ordering agents. All are algorithms, not models.
// Each sees the menu only through a [Desk], which counts its calls and keeps
// its trace.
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
	Kind  string // Algorithm, for all of ours
	Label lang.Text
	// Propose returns a plan, right or wrong, or ctx's error once it has ended.
	Propose func(ctx context.Context, d *Desk) (*order.Plan, error)
}

// Algorithm is the kind of an agent that involves no model.
const Algorithm = "algorithm"

// Alpha makes one greedy pass, and never takes anything back.
func Alpha() Agent { return Agent{"alpha", Algorithm, lang.T("α greedy", "α 贪心"), greedy} }

// Beta keeps a beam of carts, and repairs the best.
func Beta() Agent { return Agent{"beta", Algorithm, lang.T("β beam search", "β 束搜索"), beam} }

// Exact hands the whole menu to the solver.
func Exact() Agent {
	return Agent{"exact", Algorithm, lang.T("exact solver", "精确求解器"), exact}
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
