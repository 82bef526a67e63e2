package desk

import (
	"context"
	"slices"
	"time"

	"github.com/fairtable/fairtable/internal/access"
	"github.com/fairtable/fairtable/internal/butler/constraint"
	"github.com/fairtable/fairtable/internal/butler/memory"
	"github.com/fairtable/fairtable/internal/butler/place"
	"github.com/fairtable/fairtable/internal/butler/reading"
	"github.com/fairtable/fairtable/internal/fault"
	"github.com/fairtable/fairtable/lang"
)

// MemoryKeptFor is how long a memory outlives its last change.
const MemoryKeptFor = 730 * day

var errNoMemory = fault.New(fault.NotFound, "no-such-memory", "no memory has this token; it may have been deleted", "这个令牌没有对应的记忆；可能已被删除")

func (d *Desk) memories() memories {
	expiry := func(*memory.Memory) time.Time { return d.Now().Add(MemoryKeptFor) }
	return memories{shelf[memory.Memory]{d.Store.Memories(), memory.Format, d.Now, expiry, errNoMemory}, d.Home}
}

// A Recollection is all that a memory holds, ready to show.
type Recollection struct {
	Token  string        `json:"token,omitempty" doc:"A new memory's, shown only this once."`
	Paused bool          `json:"paused"`
	Needs  []Need        `json:"needs"`
	Meals  []memory.Meal `json:"meals" doc:"The latest first."`
	Notes  []lang.Text   `json:"notes,omitempty"`
}

func recollect(m *memory.Memory, err error) (*Recollection, error) {
	if err != nil {
		return nil, err
	}
	return &Recollection{Paused: m.Paused, Needs: worded(m.Needs), Meals: m.Meals}, nil
}

// NewMemory starts an empty memory, which belongs to whoever holds its token.
// At home there is one already.
func (d *Desk) NewMemory(ctx context.Context) (*Recollection, error) {
	if d.Home == nil {
		return d.newMemory(ctx)
	}
	r, err := d.Memory(ctx, "")
	if err == nil {
		r.Notes = []lang.Text{lang.T("This is the memory on your own machine, which needs no token.", "这是本机上的记忆，不需要令牌。")}
	}
	return r, err
}

func (d *Desk) newMemory(ctx context.Context) (*Recollection, error) {
	if err := d.spend(ctx, newMemories); err != nil {
		return nil, err
	}
	r, _ := recollect(memory.New(), nil)
	r.Token = access.NewToken()
	return r, d.memories().add(access.Hash(r.Token), memory.New())
}

// ExportMemory returns a memory exactly as it is stored.
func (d *Desk) ExportMemory(ctx context.Context, token string) (*memory.Memory, error) {
	return d.memories().get(ctx, access.Hash(token))
}

// Memory shows a memory.
func (d *Desk) Memory(ctx context.Context, token string) (*Recollection, error) {
	return recollect(d.ExportMemory(ctx, token))
}

// DeleteMemory removes a memory for good.
func (d *Desk) DeleteMemory(token string) error { return d.memories().delete(access.Hash(token)) }

// A MemoryEdit is some changes, which are made together or not at all.
type MemoryEdit struct {
	Paused *bool                   `json:"paused,omitempty"`
	Says   string                  `json:"says,omitempty" doc:"Standing needs in the owner's words."`
	Must   []constraint.Constraint `json:"must,omitempty"`
	Wish   []constraint.Constraint `json:"wish,omitempty"`
	Forget []string                `json:"forget,omitempty" doc:"The ids of meals, and the keys of needs."`
	Ate    string                  `json:"ate,omitempty" doc:"The name of a place where the owner has just eaten."`
	Places string                  `json:"places,omitempty" doc:"The set in which to look up its cuisine."`
	Meal   string                  `json:"meal,omitempty" doc:"The id of an earlier meal, or the name of its place."`
	Rating int                     `json:"rating,omitempty" doc:"From 1 to 5, for ate or meal."`
}

// EditMemory changes a memory.
func (d *Desk) EditMemory(ctx context.Context, token string, e MemoryEdit) (*Recollection, error) {
	if _, err := d.ExportMemory(ctx, token); err != nil {
		return nil, err
	}
	if (e.Ate != "" && e.Meal != "") || (e.Rating != 0 && e.Ate+e.Meal == "") || len(e.Forget) > memory.MaxMeals+memory.MaxNeeds {
		return nil, fault.New(fault.Invalid, "bad-request", "a rating needs either ate or meal, and forget no more than a memory holds", "rating 需要 ate 或 meal 之一；forget 不能多于记忆的容量")
	}
	if err := checkSize(len(e.Must)+len(e.Wish), 0); err != nil {
		return nil, err
	}
	read, err := d.read(ctx, e.Says, reading.Context{})
	if err != nil {
		return nil, err
	}
	meal, err := d.mealOf(ctx, e)
	if err != nil {
		return nil, err
	}
	var skipped []constraint.Constraint
	m, err := d.memories().update(ctx, access.Hash(token), func(m *memory.Memory) (err error) {
		skipped, err = e.apply(m, memory.Said(e.Must, e.Wish, &read), meal)
		return err
	})
	r, err := recollect(m, err)
	if err == nil {
		r.Notes = slices.Concat(read.Notes, memory.NotKept(skipped, read.Unread))
	}
	return r, err
}

func (d *Desk) mealOf(ctx context.Context, e MemoryEdit) (meal memory.Meal, err error) {
	if e.Ate == "" {
		return meal, nil
	}
	name, err := cleanName("ate", e.Ate, memory.MaxName)
	set := &place.Set{}
	if err == nil && e.Places != amapID {
		set, _, err = d.set(ctx, e.Places)
	}
	if err != nil {
		return meal, err
	}
	return work(ctx, d, func() (memory.Meal, error) {
		meal := memory.MealAt(memory.NewID(), memory.Named(name, set), d.Now().UTC().Truncate(time.Second))
		meal.Rating = e.Rating
		return meal, nil
	})
}

func (e MemoryEdit) apply(m *memory.Memory, needs []constraint.Constraint, meal memory.Meal) (skipped []constraint.Constraint, err error) {
	if e.Paused != nil {
		m.Paused = *e.Paused
	}
	for _, what := range e.Forget {
		if err := m.Forget(what); err != nil {
			return nil, err
		}
	}
	switch {
	case e.Ate != "":
		err = m.Record(meal)
	case e.Meal != "":
		err = m.Rate(e.Meal, e.Rating)
	}
	if err != nil || len(needs) == 0 {
		return nil, err
	}
	return m.Learn(needs)
}
