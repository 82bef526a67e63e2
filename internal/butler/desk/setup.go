package desk

import (
	"cmp"
	"context"
	"crypto/rand"
	"strings"
	"time"

	"github.com/fairtable/fairtable/internal/access"
	"github.com/fairtable/fairtable/internal/butler/constraint"
	"github.com/fairtable/fairtable/internal/butler/group"
	"github.com/fairtable/fairtable/internal/fault"
)

// A Setup is what the organiser decides. Everybody invited sees it.
type Setup struct {
	Title       string                  `json:"title,omitempty"`
	When        string                  `json:"when" required:"true" doc:"The start, such as 2026-10-17T18:30, on the timezone's clock. With until, the earliest start."`
	Until       string                  `json:"until,omitempty" doc:"The latest end."`
	OtherTimes  []group.Window          `json:"other_times,omitempty"`
	Timezone    string                  `json:"timezone,omitempty" doc:"Default Asia/Shanghai."`
	Minutes     int                     `json:"minutes,omitempty" doc:"Of the meal; default 90."`
	People      int                     `json:"people,omitempty" doc:"How many are expected."`
	BudgetTotal float64                 `json:"budget_total,omitempty" doc:"In yuan, for everyone."`
	Must        []constraint.Constraint `json:"must,omitempty"`
	Wish        []constraint.Constraint `json:"wish,omitempty"`
	Places      string                  `json:"places,omitempty" doc:"The id or name of a set of places."`
	Deadline    string                  `json:"deadline,omitempty" doc:"When answers close and the invitation expires. Default: the last proposed start."`
}

// An Opening is a new group. Its tokens are shown only this once.
type Opening struct {
	Token      string     `json:"token" doc:"The organiser's."`
	Invitation Invitation `json:"invitation"`
	Group      *Board     `json:"group"`
}

// NewGroup opens a group. Its link starts with address, or else with Config.Address.
func (d *Desk) NewGroup(ctx context.Context, s Setup, address string) (*Opening, error) {
	id, token, invitation := strings.ToLower(rand.Text()[:16]), access.NewToken(), access.NewToken()
	m := &meeting{Format: meetingFormat, Organiser: access.Hash(token), Invitation: access.Hash(invitation)}
	var err error
	if _, s.Places, err = d.set(ctx, s.Places); err != nil {
		return nil, err
	}
	if err := m.arrange(s, d.Now()); err != nil {
		return nil, err
	}
	if !m.Deadline.After(d.Now()) {
		return nil, fault.New(fault.Invalid, "deadline-passed", "the deadline, %s, has passed already; give a later time or deadline", "截止时间 %s 已经过了；请给出更晚的时间或截止时间", m.Deadline.Format(localLayout))
	}
	if err := d.spend(ctx, newGroups); err != nil {
		return nil, err
	}
	return &Opening{token, m.invite(Key{id, invitation}, cmp.Or(address, d.Address)), m.board(id, 1, visitor{role: Organiser}, d.Now())}, d.meetings().add(id, m)
}

// Rearrange replaces a group's setup. A deadline in the past closes the answers.
func (d *Desk) Rearrange(ctx context.Context, k Key, s Setup) (*Board, error) {
	old, _, err := d.open(ctx, k, Organiser)
	if err != nil {
		return nil, err
	}
	if _, s.Places, err = d.set(ctx, cmp.Or(s.Places, old.Setup.Places)); err != nil {
		return nil, err
	}
	return d.change(ctx, k, Organiser, func(m *meeting, _ *visitor) error {
		if err := m.unsettled(); err != nil {
			return err
		}
		if s.Places != m.Setup.Places {
			for _, p := range m.Members {
				p.Objections = nil // their ids are of the other set
			}
		}
		m.Changes++
		return m.arrange(s, d.Now())
	})
}

// DeleteGroup removes a group and every answer in it.
func (d *Desk) DeleteGroup(ctx context.Context, k Key) error {
	if _, _, err := d.open(ctx, k, Organiser); err != nil {
		return err
	}
	defer d.Store.Changed(groupKey(k.ID))
	return d.meetings().delete(k.ID)
}

func (m *meeting) arrange(s Setup, now time.Time) (err error) {
	if s.Title != "" {
		if s.Title, err = cleanName("title", s.Title, maxTitle); err != nil {
			return err
		}
	}
	if err := checkSize(len(s.Must)+len(s.Wish), len(s.OtherTimes)); err != nil {
		return err
	}
	m.Setup = s
	if err := m.check(); err != nil {
		return err
	}
	last, err := s.lastStart()
	if m.Deadline = last; err == nil && s.Deadline != "" {
		m.Deadline, err = s.time("deadline", s.Deadline)
	}
	if m.Deadline.After(last) {
		last = m.Deadline
	}
	if m.Expires = last.Add(KeptFor); err == nil && (last.After(now.Add(MaxAhead)) || last.Before(now.Add(-day))) {
		return fault.New(fault.Invalid, "bad-time", "the times and the deadline must be within the next %d days, and it is now %s", "时间和截止时间必须在今后 %d 天之内，现在是 %s",
			int(MaxAhead/day), now.In(last.Location()).Format(localLayout))
	}
	return err
}

func checkSize(needs, windows int) error {
	if needs > MaxNeeds || windows > MaxWindows {
		return fault.New(fault.TooLarge, "too-large-to-serve", "give at most %d musts and wishes, and %d times", "最多 %d 个条件、%d 个时间段", MaxNeeds, MaxWindows)
	}
	return nil
}
