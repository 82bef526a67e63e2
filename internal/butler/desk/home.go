package desk

import (
	"context"

	"github.com/fairtable/fairtable/internal/access"
	"github.com/fairtable/fairtable/internal/butler/catalogue"
	"github.com/fairtable/fairtable/internal/butler/group"
	"github.com/fairtable/fairtable/internal/butler/memory"
	"github.com/fairtable/fairtable/internal/butler/place"
	"github.com/fairtable/fairtable/internal/fault"
	"github.com/fairtable/fairtable/lang"
)

// A Home is the files that a desk's only caller also uses through the commands.
// They are read for each request, since a command may have changed them.
type Home struct {
	Places catalogue.Catalogue
	Read   func() (*memory.Notebook, error)
	Change func(func(*memory.Notebook) error) error
}

// ownMemory is the id of the memory that takes no token. Only a [Home] has one.
var ownMemory = access.Hash("")

// memories are in the store, but for the one at home.
type memories struct {
	shelf[memory.Memory]
	home *Home
}

func (s memories) atHome(id string) bool { return s.home != nil && id == ownMemory }

func (s memories) get(ctx context.Context, id string) (*memory.Memory, error) {
	if !s.atHome(id) {
		m, _, err := s.shelf.get(ctx, id)
		return m, err
	}
	n, err := s.home.Read()
	if err != nil {
		return nil, invalid(err)
	}
	return n.Own, nil
}

func (s memories) update(ctx context.Context, id string, change func(*memory.Memory) error) (m *memory.Memory, err error) {
	if !s.atHome(id) {
		m, _, err = s.shelf.update(ctx, id, change)
		return m, err
	}
	err = s.home.Change(func(n *memory.Notebook) error {
		m = n.Own
		return change(m)
	})
	return m, invalid(err)
}

func (s memories) delete(id string) error {
	if !s.atHome(id) {
		return s.shelf.delete(id)
	}
	return invalid(s.home.Change(func(n *memory.Notebook) error {
		n.Delete("")
		return nil
	}))
}

// recall gives a group's members what is remembered of those who agreed to it.
func (h *Home) recall(g group.Group, set *place.Set) ([]lang.Text, error) {
	if h == nil {
		return nil, nil
	}
	n, err := h.Read()
	if err != nil {
		return nil, err
	}
	return n.ForGroup(g, set)
}

// sets names the imported sets, the latest first, without reading them.
func (h *Home) sets() (all []PlaceSet, err error) {
	if h == nil {
		return nil, nil
	}
	names, err := h.Places.Imported()
	for _, name := range names {
		all = append(all, PlaceSet{ID: name, Name: name})
	}
	return all, invalid(err)
}

func (h *Home) keep(set *place.Set) error {
	if h.Places.Has(set.Name) {
		return fault.New(fault.Conflict, "name-taken", "there is a set called %s already; choose another name", "已有名为 %s 的地点集；请另取一个名称", set.Name)
	}
	return invalid(h.Places.Save(set))
}
