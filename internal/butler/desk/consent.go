package desk

import (
	"context"
	"errors"
	"slices"

	"github.com/fairtable/fairtable/internal/access"
	"github.com/fairtable/fairtable/internal/butler/constraint"
	"github.com/fairtable/fairtable/internal/butler/memory"
	"github.com/fairtable/fairtable/internal/fault"
	"github.com/fairtable/fairtable/lang"
)

// personal is the memory of a token that may be left out.
func (d *Desk) personal(ctx context.Context, token string) (*memory.Memory, error) {
	if token == "" && d.Home == nil {
		return nil, nil
	}
	return d.ExportMemory(ctx, token)
}

// linked is a member's memory, or nil if they have none or have deleted it.
func (d *Desk) linked(ctx context.Context, id string) (*memory.Memory, error) {
	m, err := d.memories().get(ctx, id)
	if errors.Is(err, errNoMemory) {
		return nil, nil
	}
	return m, err
}

// consent finds the memory that a member agreed to: their token's, the organiser's
// at home, the one that they linked before, or a new one, whose token goes on the receipt.
func (d *Desk) consent(ctx context.Context, v visitor, token string, receipt *Receipt) (id string, m *memory.Memory, err error) {
	if token != "" || d.Home != nil && v.role == Organiser {
		m, err = d.ExportMemory(ctx, token)
		return access.Hash(token), m, err
	}
	if v.member != nil {
		if m, err = d.linked(ctx, v.Memory); m != nil || err != nil {
			return v.Memory, m, err
		}
	}
	fresh, err := d.newMemory(ctx)
	if err != nil {
		return "", nil, err
	}
	receipt.MemoryToken = fresh.Token
	return access.Hash(fresh.Token), memory.New(), nil
}

// jot changes a member's memory, if they have one, after their group has been
// changed. That stands either way, so a failure here is only a note.
func (d *Desk) jot(ctx context.Context, id string, change func(*memory.Memory) error) []lang.Text {
	if id == "" {
		return nil
	}
	_, err := d.memories().update(context.WithoutCancel(ctx), id, change)
	if err == nil {
		return nil
	}
	if fault.Of(err).Kind == fault.Internal {
		d.Log.Error("a memory was not changed", "error", err)
	}
	return []lang.Text{lang.T("Not remembered: %v", "没有记下：%v", fault.Of(err))}
}

// learn keeps the lasting needs among those said, and says which are new.
func (d *Desk) learn(ctx context.Context, id string, said []constraint.Constraint) []lang.Text {
	var learnt []lang.Text
	notes := d.jot(ctx, id, func(kept *memory.Memory) error {
		before := kept.Needs
		_, err := kept.Learn(memory.Lasting(said))
		learnt = nil
		for _, c := range kept.Needs {
			if !slices.Contains(before, c) {
				learnt = append(learnt, c.Text())
			}
		}
		return err
	})
	if notes == nil && learnt != nil {
		return []lang.Text{lang.T("Remembered for next time: %s.", "已记住，下次沿用：%s。", lang.List(learnt...))}
	}
	return notes
}
