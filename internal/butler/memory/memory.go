// Package memory is what the butler keeps of one person: their standing needs,
// and their meals with what they thought of each. A memory holds nothing of
// anybody else. A group's memory is the meals that its members' have in common.
package memory

import (
	"crypto/rand"
	"slices"
	"strings"
	"time"

	"golang.org/x/text/unicode/norm"

	"github.com/fairtable/fairtable/internal/butler/constraint"
	"github.com/fairtable/fairtable/internal/fault"
)

// Format is the version of a stored memory.
const Format = "memory/1"

// Limits. Past MaxMeals the oldest meal is forgotten; a need never is.
const (
	MaxNeeds = 60
	MaxMeals = 200
	MaxName  = 200 // characters, of a place
)

// A Memory is one person's. A nil Memory is like a paused one.
type Memory struct {
	Format string `json:"format" required:"true"`
	// A paused memory is neither used nor added to.
	Paused bool                    `json:"paused"`
	Needs  []constraint.Constraint `json:"needs"`
	Meals  []Meal                  `json:"meals"` // the latest first
}

// A Meal is one visit to a place.
type Meal struct {
	ID       string    `json:"id" required:"true"` // the same for everybody who shared it
	At       time.Time `json:"at" required:"true"`
	Place    string    `json:"place" required:"true"`
	Cuisines []string  `json:"cuisines,omitempty"`
	Rating   int       `json:"rating,omitempty" doc:"From 1 to 5, once given."`
	People   int       `json:"people,omitempty" doc:"How many met. A meal alone has none."`
	GaveWay  float64   `json:"gave_way,omitempty" doc:"How many points of satisfaction this person was below the group's mean."`
}

// New returns an empty memory.
func New() *Memory {
	return &Memory{Format: Format, Needs: []constraint.Constraint{}, Meals: []Meal{}}
}

// Active reports whether m is used and added to.
func (m *Memory) Active() bool { return m != nil && !m.Paused }

var errPaused = fault.New(fault.Conflict, "memory-paused", "this memory is paused, so nothing was kept; resume it first", "记忆已暂停，因此没有保存；请先恢复")

// Check refuses a memory that was read from outside, unless it could have been made here.
func (m *Memory) Check() error {
	if m.Format != Format {
		return fault.New(fault.Invalid, "bad-format", "format: %.40q is not %s; a newer Fairtable may have written it", "format：%.40q 不是 %s；它可能由更新版本的 Fairtable 写入", m.Format, Format)
	}
	if len(m.Needs) > MaxNeeds {
		return errTooManyNeeds
	}
	for _, meal := range m.Meals {
		if err := meal.check(); err != nil {
			return err
		}
	}
	m.Needs, m.Meals = append([]constraint.Constraint{}, m.Needs...), append([]Meal{}, m.Meals...)
	for i, c := range m.Needs {
		if c.Strength == "" || c.Kind == constraint.Allergy && !c.IsMust() { // written in by hand
			m.Needs[i] = c.As(constraint.Must)
		}
	}
	m.sort()
	return nil
}

func (meal Meal) check() error {
	if name := []rune(strings.TrimSpace(meal.Place)); len(name) == 0 || len(name) > MaxName {
		return fault.New(fault.Invalid, "bad-place", "place: give its name, in up to %d characters", "place：请给出店名，最多 %d 个字符", MaxName)
	}
	if meal.Rating != 0 {
		return CheckRating(meal.Rating)
	}
	return nil
}

// CheckRating refuses all but 1 to 5.
func CheckRating(rating int) error {
	if rating < 1 || rating > 5 {
		return fault.New(fault.Invalid, "bad-rating", "a rating is from 1 (never again) to 5 (loved it), not %d", "评分应为 1（不想再去）到 5（很喜欢），而不是 %d", rating)
	}
	return nil
}

// Record adds a meal, in place of any with its id.
func (m *Memory) Record(meal Meal) error {
	if !m.Active() {
		return errPaused
	}
	if err := meal.check(); err != nil {
		return err
	}
	m.Meals = slices.Insert(slices.DeleteFunc(m.Meals, func(old Meal) bool { return old.ID == meal.ID }), 0, meal)
	m.sort()
	return nil
}

func (m *Memory) sort() {
	slices.SortStableFunc(m.Meals, func(a, b Meal) int { return b.At.Compare(a.At) })
	m.Meals = m.Meals[:min(len(m.Meals), MaxMeals)]
}

// Find returns the meal with an id, or else the latest at a place of that name, or nil.
func (m *Memory) Find(idOrPlace string) *Meal {
	i := slices.IndexFunc(m.Meals, func(meal Meal) bool { return meal.ID == idOrPlace })
	if i < 0 {
		i = slices.IndexFunc(m.Meals, func(meal Meal) bool { return Fold(meal.Place) == Fold(idOrPlace) })
	}
	if i < 0 {
		return nil
	}
	return &m.Meals[i]
}

func notRemembered(what string) error {
	return fault.New(fault.NotFound, "not-remembered", "nothing is remembered as %.60q", "记忆里没有 %.60q", what)
}

// Rate says what the person thought of a meal, which is named as for [Memory.Find].
func (m *Memory) Rate(idOrPlace string, rating int) error {
	if !m.Active() {
		return errPaused
	}
	meal := m.Find(idOrPlace)
	if meal == nil {
		return notRemembered(idOrPlace)
	}
	err := CheckRating(rating)
	if err == nil {
		meal.Rating = rating
	}
	return err
}

// Forget drops a meal, or a need named as kind:value. It works while paused.
func (m *Memory) Forget(what string) error {
	before := len(m.Meals) + len(m.Needs)
	if meal := m.Find(what); meal != nil {
		id := meal.ID
		m.Meals = slices.DeleteFunc(m.Meals, func(meal Meal) bool { return meal.ID == id })
	} else if retract, err := constraint.New(constraint.Retract, what); err == nil {
		m.Needs = slices.DeleteFunc(m.Needs, retract.Retracts)
	}
	if len(m.Meals)+len(m.Needs) == before {
		return notRemembered(what)
	}
	return nil
}

// Fold makes names equal that differ only in case, width or spacing.
func Fold(name string) string {
	return strings.ToLower(strings.Join(strings.Fields(norm.NFKC.String(name)), " "))
}

// NewID is for a meal that nobody shared.
func NewID() string { return strings.ToLower(rand.Text()[:8]) }
