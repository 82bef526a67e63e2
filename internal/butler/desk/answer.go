package desk

import (
	"cmp"
	"context"
	"slices"
	"time"

	"github.com/fairtable/fairtable/internal/access"
	"github.com/fairtable/fairtable/internal/butler/audit"
	"github.com/fairtable/fairtable/internal/butler/constraint"
	"github.com/fairtable/fairtable/internal/butler/group"
	"github.com/fairtable/fairtable/internal/butler/memory"
	"github.com/fairtable/fairtable/internal/butler/place"
	"github.com/fairtable/fairtable/internal/fault"
	"github.com/fairtable/fairtable/lang"
)

// An Answer is what one member needs. Nobody else is shown it, the organiser included.
type Answer struct {
	Name      string                  `json:"name" required:"true"`
	Says      string                  `json:"says,omitempty" doc:"Read into needs, beside must and wish. After correcting a reading, send only its unread clauses here."`
	Must      []constraint.Constraint `json:"must,omitempty"`
	Wish      []constraint.Constraint `json:"wish,omitempty"`
	From      *group.Position         `json:"from,omitempty"`
	To        *group.Position         `json:"to,omitempty" doc:"Where they go afterwards."`
	Datum     string                  `json:"datum,omitempty" doc:"Of from and to: wgs84 (the default), gcj02 or bd09."`
	Travel    audit.Mode              `json:"travel,omitempty"`
	TravelMax int                     `json:"travel_max_min,omitempty"`
	SetsOff   string                  `json:"sets_off,omitempty" doc:"HH:MM, the earliest that they can set off."`
	Free      []group.Window          `json:"free,omitempty" doc:"When they can be at the table; always, if empty."`
	Private   group.Privacy           `json:"private,omitempty" doc:"What plans keep to themselves; default budget."`
	Remember  bool                    `json:"remember,omitempty" doc:"Consent to use and add to this person's memory. With no memory token, a new one comes back."`
}

// A Receipt is the board after a change, and any tokens that it made. They are shown only this once.
type Receipt struct {
	Token       string      `json:"token,omitempty" doc:"A new member's own, to use in place of the invitation's."`
	MemoryToken string      `json:"memory_token,omitempty"`
	Notes       []lang.Text `json:"notes,omitempty"`
	Group       *Board      `json:"group"`
}

// Answer adds a member, given the invitation, or replaces the answer of the token's holder.
func (d *Desk) Answer(ctx context.Context, k Key, a Answer, memoryToken string) (*Receipt, error) {
	m, v, err := d.open(ctx, k, Invited)
	if err != nil {
		return nil, err
	}
	if a.Name, err = cleanName("name", a.Name, constraint.MaxName); err != nil {
		return nil, err
	}
	if _, err := parseDatum(a.Datum); err != nil {
		return nil, err
	}
	receipt, p := &Receipt{}, member{Token: access.Hash(k.Token), Answer: a}
	if v.role == Invited {
		receipt.Token = access.NewToken()
		p.Token = access.Hash(receipt.Token)
	}
	// It is tried first on this copy, so that a refusal spends nothing.
	if err := cmp.Or(checkSize(len(a.Must)+len(a.Wish), len(a.Free)), m.seat(new(v), p, d.Now())); err != nil {
		return nil, err
	}
	if p.Read, err = d.read(ctx, a.Says, m.group().Context()); err != nil {
		return nil, err
	}
	said := memory.Said(a.Must, a.Wish, &p.Read)
	if a.Remember {
		var kept *memory.Memory
		if p.Memory, kept, err = d.consent(ctx, v, memoryToken, receipt); err != nil {
			return nil, err
		}
		p.Recalled = kept.Recall(said)
	}
	if receipt.Group, err = d.change(ctx, k, Invited, func(m *meeting, v *visitor) error { return m.seat(v, p, d.Now()) }); err != nil {
		return nil, err
	}
	receipt.Notes = d.learn(ctx, p.Memory, said)
	return receipt, nil
}

// seat puts p in the visitor's place, or in a new one.
func (m *meeting) seat(v *visitor, p member, now time.Time) error {
	taken := slices.ContainsFunc(m.Members, func(other *member) bool {
		return other != v.member && memory.Fold(other.Answer.Name) == memory.Fold(p.Answer.Name)
	})
	switch err := m.unsettled(); {
	case err != nil:
		return err
	case !now.Before(m.Deadline):
		return fault.New(fault.Conflict, "answers-closed", "the deadline has passed; the organiser can extend it", "已过截止时间；发起人可以延长")
	case taken:
		return fault.New(fault.Conflict, "name-taken", "%q has answered already; use another name, or that member's own token", "%q 已经回答过了；请换个名字，或使用该成员自己的令牌", p.Answer.Name)
	case v.member != nil:
		if p.Answer.Private != v.Answer.Private {
			m.Plan = nil // it may show what is now private
		}
		p.ID, p.Objections = v.ID, v.Objections
		m.Members[slices.Index(m.Members, v.member)] = &p
	case len(m.Members) >= MaxMembers:
		return fault.New(fault.Conflict, "group-full", "a group has at most %d members", "一次约饭最多 %d 人", MaxMembers)
	default:
		m.Joined++
		p.ID, m.Members = m.Joined, append(m.Members, &p)
	}
	if v.member = &p; v.role == Invited {
		v.role = Member
	}
	m.Changes++
	return m.check()
}

// Remove takes a member out, with all that they said. A member may remove only themself.
func (d *Desk) Remove(ctx context.Context, k Key, id int) error {
	_, err := d.change(ctx, k, Member, func(m *meeting, v *visitor) error {
		at := slices.IndexFunc(m.Members, func(p *member) bool { return p.ID == id })
		switch {
		case at < 0:
			return fault.New(fault.NotFound, "no-such-member", "the group has no member %d", "没有 %d 号成员", id)
		case v.role != Organiser && v.member != m.Members[at]:
			return fault.New(fault.Forbidden, "organiser-only", "only the organiser may remove somebody else", "只有发起人可以移除其他成员")
		}
		m.Members = slices.Delete(m.Members, at, at+1)
		m.Changes++
		m.Plan = nil // it shows their needs
		return nil
	})
	return err
}

// ReadFor is [Desk.Read] for anybody invited, in the light of the group's time and size.
func (d *Desk) ReadFor(ctx context.Context, k Key, message Message) (*Understanding, error) {
	m, _, err := d.open(ctx, k, Invited)
	if err != nil {
		return nil, err
	}
	return d.understand(ctx, message, m.group().Context())
}

func (p *member) forRules() group.Member {
	a, read := p.Answer, p.Read
	read.Constraints = slices.Concat(p.Recalled, read.Constraints)
	return group.Member{
		Name: a.Name, Says: a.Says, Read: &read, Must: a.Must, Wish: a.Wish, From: a.position(a.From), To: a.position(a.To),
		Travel: a.Travel, TravelMax: a.TravelMax, SetsOff: a.SetsOff, Free: a.Free, Private: a.Private,
	}
}

// position converts to WGS-84, since one member may use WeChat's map and another a browser.
func (a Answer) position(given *group.Position) *group.Position {
	datum, known := place.ParseDatum(a.Datum)
	if given == nil || !known {
		return given
	}
	at := datum.Point(given.Lat, given.Lon)
	return &group.Position{Lat: at.Lat, Lon: at.Lon}
}
