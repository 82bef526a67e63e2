package desk

import (
	"context"
	"time"

	"github.com/fairtable/fairtable/internal/butler/audit"
	"github.com/fairtable/fairtable/internal/butler/follow"
	"github.com/fairtable/fairtable/internal/butler/memory"
	"github.com/fairtable/fairtable/internal/butler/place"
	"github.com/fairtable/fairtable/internal/fault"
	"github.com/fairtable/fairtable/lang"
)

// A Choice is one option of one plan.
type Choice struct {
	Plan    int    `json:"plan" required:"true" doc:"The number of the plan that the organiser saw."`
	PlaceID string `json:"place_id" required:"true"`
}

// confirmed holds nothing of any member, so it can stay when one leaves.
type confirmed struct {
	Place    place.Place  `json:"place"`
	Start    time.Time    `json:"start"`
	End      time.Time    `json:"end"`
	At       time.Time    `json:"at"`
	Plan     int          `json:"plan"`
	Source   lang.Text    `json:"source"`
	Origin   place.Origin `json:"origin"`
	Unproven int          `json:"unproven"` // musts that the data could not settle
}

func (m *meeting) event(id string) follow.Event {
	c := m.Confirmed
	return follow.Event{
		ID: id, Revision: c.Plan, Title: m.Setup.Title, Place: &c.Place, Start: c.Start, End: c.End,
		Notes: audit.Unproven(c.Unproven), Source: c.Source, Fictional: c.Origin == place.Fictional,
	}
}

// Confirm settles the group on an option of its latest plan, and adds the meal
// to the memory of each member who agreed to that.
func (d *Desk) Confirm(ctx context.Context, k Key, c Choice) (*Board, error) {
	var meals map[string]memory.Meal // by memory
	board, err := d.change(ctx, k, Organiser, func(m *meeting, _ *visitor) error {
		option := m.option(c.PlaceID)
		switch {
		case m.Confirmed != nil && m.Confirmed.Plan == c.Plan && m.Confirmed.Place.ID == c.PlaceID:
			return nil // a retry
		case m.Confirmed != nil:
			return m.unsettled()
		case m.stale(d.Now()) || m.Plan.Number != c.Plan:
			return fault.New(fault.Conflict, "plan-stale", "something has changed since that plan; plan again, and choose from the new one", "那份方案之后又有了变化；请重新生成方案再选")
		case option == nil:
			return noSuchOption(c.PlaceID)
		}
		m.Confirmed = &confirmed{option.Place, option.Start, option.End, d.Now().UTC(), c.Plan, m.Plan.Decision.Source, m.Plan.Decision.Origin, len(option.Confirm)}
		if kept := option.End.Add(KeptFor); kept.After(m.Expires) {
			m.Expires = kept
		}
		meals = map[string]memory.Meal{}
		for _, p := range m.Members {
			meals[p.Memory] = m.meal(k.ID, p)
		}
		return nil
	})
	if err != nil {
		return nil, err
	}
	for id, meal := range meals {
		d.jot(ctx, id, func(kept *memory.Memory) error { return kept.Record(meal) })
	}
	return board, nil
}

// meal is the confirmed option as one member's memory holds it.
func (m *meeting) meal(id string, p *member) memory.Meal {
	c := m.Confirmed
	meal := memory.MealAt(id, &c.Place, c.Start)
	if meal.People = len(m.Members); m.option(c.Place.ID) != nil {
		meal.GaveWay = memory.GaveWay(m.Plan.Decision, m.option(c.Place.ID), p.Answer.Name)
	}
	return meal
}

// Reopen takes a confirmation back, and the meal out of the members' memories.
func (d *Desk) Reopen(ctx context.Context, k Key) (*Board, error) {
	var members []*member
	board, err := d.change(ctx, k, Organiser, func(m *meeting, _ *visitor) error {
		if members = nil; m.Confirmed != nil {
			m.Confirmed, members = nil, m.Members
			m.Changes++
		}
		for _, p := range members {
			p.Rating = 0
		}
		return nil
	})
	if err != nil {
		return nil, err
	}
	for _, p := range members {
		d.jot(ctx, p.Memory, func(kept *memory.Memory) error { return kept.Forget(k.ID) })
	}
	return board, nil
}

var errUnconfirmed = fault.New(fault.Conflict, "group-unconfirmed", "the organiser has not confirmed a place yet", "发起人还没有确定地点")

// Calendar is the confirmed meal as an .ics file.
func (d *Desk) Calendar(ctx context.Context, k Key, l lang.Lang) (string, error) {
	board, err := d.Board(ctx, k)
	switch {
	case err != nil:
		return "", err
	case board.Confirmed == nil:
		return "", errUnconfirmed
	}
	return board.Confirmed.Calendar.In(l), nil
}

// Feedback is what a member thought of the confirmed place.
type Feedback struct {
	Rating   int  `json:"rating" required:"true" minimum:"1" maximum:"5"`
	Remember bool `json:"remember,omitempty" doc:"As in an answer. Consent given there holds here too."`
}

// Rate takes a member's feedback. It reaches a memory only with their consent.
func (d *Desk) Rate(ctx context.Context, k Key, f Feedback, memoryToken string) (*Receipt, error) {
	ready := func(m *meeting, v visitor) error {
		switch {
		case v.member == nil:
			return errAnswerFirst
		case m.Confirmed == nil:
			return errUnconfirmed
		}
		return memory.CheckRating(f.Rating)
	}
	m, v, err := d.open(ctx, k, Member)
	if err == nil {
		err = ready(m, v)
	}
	if err != nil {
		return nil, err
	}
	receipt, id := &Receipt{}, v.Memory
	if f.Remember {
		if id, _, err = d.consent(ctx, v, memoryToken, receipt); err != nil {
			return nil, err
		}
	}
	var meal memory.Meal
	receipt.Group, err = d.change(ctx, k, Member, func(m *meeting, v *visitor) error {
		if err := ready(m, *v); err != nil {
			return err
		}
		v.Rating, v.Memory, meal = f.Rating, id, m.meal(k.ID, v.member)
		return nil
	})
	if err != nil {
		return nil, err
	}
	receipt.Notes = d.jot(ctx, id, func(kept *memory.Memory) error {
		if kept.Find(k.ID) != nil {
			return kept.Rate(k.ID, f.Rating)
		}
		meal.Rating = f.Rating
		return kept.Record(meal)
	})
	return receipt, nil
}
