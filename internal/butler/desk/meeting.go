package desk

import (
	"context"
	"crypto/subtle"
	"slices"
	"time"

	"github.com/fairtable/fairtable/internal/access"
	"github.com/fairtable/fairtable/internal/butler/constraint"
	"github.com/fairtable/fairtable/internal/butler/group"
	"github.com/fairtable/fairtable/internal/butler/reading"
	"github.com/fairtable/fairtable/internal/fault"
)

// Limits on a group.
const (
	MaxMembers    = 50
	MaxNeeds      = 60 // musts and wishes in one answer
	MaxWindows    = 20 // proposed times, or free times in one answer
	MaxObjections = 5  // of one member
	// MaxAhead is how far off a time or a deadline may be.
	MaxAhead = 90 * day
	// KeptFor is how long a group outlives its last time and its deadline.
	KeptFor = 14 * day

	day           = 24 * time.Hour
	meetingFormat = "served-group/1"
)

// A meeting is a group as it is stored. Only a [Board] of it is ever shown.
type meeting struct {
	Format     string    `json:"format"`
	Setup      Setup     `json:"setup"`
	Deadline   time.Time `json:"deadline"`
	Expires    time.Time `json:"expires"`
	Organiser  string    `json:"organiser"` // the hashes of the tokens
	Invitation string    `json:"invitation"`

	Members []*member `json:"members"`
	Joined  int       `json:"joined"` // the last member's id
	// Changes counts all that could alter a plan.
	Changes   int        `json:"changes"`
	Plan      *Plan      `json:"plan,omitempty"`
	Confirmed *confirmed `json:"confirmed,omitempty"`
}

type member struct {
	ID         int                     `json:"id"`
	Token      string                  `json:"token"`            // its hash
	Memory     string                  `json:"memory,omitempty"` // its id, if they agreed to be remembered
	Answer     Answer                  `json:"answer"`
	Read       reading.Reading         `json:"read"`
	Recalled   []constraint.Constraint `json:"recalled,omitempty"`
	Objections []objection             `json:"objections,omitempty"`
	Rating     int                     `json:"rating,omitempty"`
}

// A Key opens a group: its id, and the token of the invitation, a member or the organiser.
type Key struct{ ID, Token string }

// A Role is what a token makes its holder.
type Role string

// The roles. An organiser who answers is a member too.
const (
	Invited   Role = "invited"
	Member    Role = "member"
	Organiser Role = "organiser"
)

// A visitor is a token's holder. Their member is nil until they have answered.
type visitor struct {
	role Role
	*member
}

// A wrong token learns nothing, not even that the group exists.
var errNoGroup = fault.New(fault.NotFound, "no-such-group", "there is no such group, or this token does not open it; it may have expired, or the link been replaced",
	"没有这个约饭，或此令牌打不开它；可能已过期，或链接已被更换")

func (d *Desk) meetings() shelf[meeting] {
	return shelf[meeting]{d.Store.Groups(), meetingFormat, d.Now, func(m *meeting) time.Time { return m.Expires }, errNoGroup}
}

// admit finds out who holds a token, and refuses them if they are below a role.
func (m *meeting) admit(token string, least Role, now time.Time) (v visitor, err error) {
	given := []byte(access.Hash(token))
	is := func(stored string) bool { return subtle.ConstantTimeCompare(given, []byte(stored)) == 1 }
	if at := slices.IndexFunc(m.Members, func(p *member) bool { return is(p.Token) }); at >= 0 {
		v = visitor{Member, m.Members[at]}
	}
	switch {
	case is(m.Organiser):
		v.role = Organiser
	case v.member != nil:
	case !is(m.Invitation):
		return v, errNoGroup
	case !now.Before(m.Deadline):
		return v, fault.New(fault.Forbidden, "invitation-expired", "this invitation has expired; the organiser can extend the deadline", "邀请已过期；发起人可以延长截止时间")
	default:
		v.role = Invited
	}
	switch {
	case least == Organiser && v.role != Organiser:
		return v, fault.New(fault.Forbidden, "organiser-only", "only the organiser may do this", "只有发起人可以这样做")
	case least == Member && v.role == Invited:
		return v, errAnswerFirst
	}
	return v, nil
}

var errAnswerFirst = fault.New(fault.Forbidden, "answer-first", "answer first, and use the token that comes back", "请先提交自己的回答，并使用返回的令牌")

// open reads a group for somebody of at least a role.
func (d *Desk) open(ctx context.Context, k Key, least Role) (*meeting, visitor, error) {
	m, _, err := d.meetings().get(ctx, k.ID)
	if err != nil {
		return nil, visitor{}, err
	}
	v, err := m.admit(k.Token, least, d.Now())
	return m, v, err
}

// change is open, then [shelf.update]. The board is that of the visitor as change leaves them.
func (d *Desk) change(ctx context.Context, k Key, least Role, change func(*meeting, *visitor) error) (*Board, error) {
	var v visitor
	m, revision, err := d.meetings().update(ctx, k.ID, func(m *meeting) (err error) {
		if v, err = m.admit(k.Token, least, d.Now()); err != nil {
			return err
		}
		return change(m, &v)
	})
	if err != nil {
		return nil, err
	}
	d.Store.Changed(groupKey(k.ID))
	return m.board(k.ID, revision, v, d.Now()), nil
}

// groupKey is what is watched of a group.
func groupKey(id string) string { return "group/" + id }

// unsettled refuses to change a group that has been confirmed.
func (m *meeting) unsettled() error {
	if m.Confirmed != nil {
		return fault.New(fault.Conflict, "group-confirmed", "the place has been confirmed; the organiser can reopen the group", "地点已经确定；发起人可以重新开放")
	}
	return nil
}

// group is what the rules decide on, but for what is remembered.
func (m *meeting) group() group.Group {
	s := m.Setup
	g := group.Group{
		Title: s.Title, When: s.When, Until: s.Until, OtherTimes: s.OtherTimes, Timezone: s.Timezone, Minutes: s.Minutes,
		People: s.People, BudgetTotal: s.BudgetTotal, Must: s.Must, Wish: s.Wish,
	}
	for _, p := range m.Members {
		g.Members = append(g.Members, p.forRules())
		for _, o := range p.Objections {
			g.Objections = append(g.Objections, group.Objection{Member: p.Answer.Name, Place: o.PlaceID, Reason: o.Reason, Start: o.Start})
		}
	}
	return g
}

// nobody stands in for members where only a setup is checked.
var nobody = []group.Member{{Name: "nobody"}}

// check refuses what the rules would, so that no stored answer can stop a plan.
func (m *meeting) check() error {
	g := m.group()
	if len(g.Members) == 0 {
		g.Members = nobody
	}
	return invalid(g.Check())
}
