package memory

import (
	"crypto/sha256"
	"fmt"

	"github.com/fairtable/fairtable/internal/butler/group"
	"github.com/fairtable/fairtable/internal/butler/place"
	"github.com/fairtable/fairtable/internal/butler/reading"
	"github.com/fairtable/fairtable/lang"
)

// MealID is the same whenever one meal is decided again.
func MealID(g group.Group) string {
	key := fmt.Appendln(nil, g.When, g.OtherTimes)
	for _, m := range g.Members {
		key = fmt.Appendln(key, Fold(m.Name))
		if g.When == "" {
			key = fmt.Appendln(key, m.Free)
		}
	}
	return fmt.Sprintf("%.4x", sha256.Sum256(key))
}

// ForGroup gives the members who agreed to it what is remembered of them, and
// says so. It changes the notebook, which must not be stored afterwards.
func (n *Notebook) ForGroup(g group.Group, set *place.Set) ([]lang.Text, error) {
	memories := make([]*Memory, len(g.Members))
	var names []lang.Text
	for i := range g.Members {
		member := &g.Members[i]
		if memories[i] = n.Of(member.Name); !memories[i].Active() {
			continue
		}
		if member.Read == nil {
			read, err := reading.Read(member.Says, g.Context())
			if err != nil {
				return nil, err
			}
			member.Read = &read
		}
		_ = memories[i].Forget(MealID(g)) // so that a meal is not swayed by its own outcome
		memories[i].addNeeds(&member.Must, &member.Wish, member.Read)
		names = append(names, lang.Same(member.Name))
	}
	if names == nil {
		return nil, nil
	}
	Inform(g.Members, memories, set)
	return []lang.Text{lang.T("Memory was used for %s.", "使用了 %s 的记忆。", lang.List(names...))}, nil
}
