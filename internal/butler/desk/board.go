package desk

import (
	"context"
	"slices"
	"strings"
	"time"

	"github.com/fairtable/fairtable/internal/access"
	"github.com/fairtable/fairtable/internal/butler/audit"
	"github.com/fairtable/fairtable/internal/butler/follow"
	"github.com/fairtable/fairtable/internal/butler/place"
	"github.com/fairtable/fairtable/lang"
)

// A State is where a group is in its life.
type State string

// The states.
const (
	Answering State = "open"
	Closed    State = "closed" // past the deadline; members can still plan and object
	Confirmed State = "confirmed"
)

// A Board is a group as one token's holder may see it.
type Board struct {
	ID       string    `json:"id"`
	Revision int       `json:"revision" doc:"Higher after every change."`
	Role     Role      `json:"role"`
	State    State     `json:"state"`
	Title    lang.Text `json:"title"`
	Times    lang.Text `json:"times" doc:"Those that are proposed."`
	Status   lang.Text `json:"status" doc:"How things stand, in a sentence."`
	Setup    Setup     `json:"setup"`
	Deadline time.Time `json:"deadline"`
	Expires  time.Time `json:"expires" doc:"When the group and its answers are deleted."`

	Members []Attendee `json:"members" doc:"Who has answered."`
	You     *You       `json:"you,omitempty"`
	// These are for members and the organiser.
	Plan      *Plan       `json:"plan,omitempty"`
	Objected  []lang.Text `json:"objected" doc:"The places that somebody has objected to."`
	Confirmed *Settled    `json:"confirmed,omitempty"`
}

// An Attendee is all that a board says of another member, outside its plan.
type Attendee struct {
	ID        int    `json:"id"`
	Name      string `json:"name"`
	Organiser bool   `json:"organiser"`
}

// You is a member's own part of a board.
type You struct {
	ID         int            `json:"id"`
	Answer     Answer         `json:"answer"`
	Understood *Understanding `json:"understood" doc:"Of says."`
	Recalled   []Need         `json:"recalled" doc:"Standing needs from memory that were added."`
	Objections []Objection    `json:"objections"`
	Rating     int            `json:"rating,omitempty"`
}

// Settled is the confirmed meal.
type Settled struct {
	Place  place.Place `json:"place"`
	Start  time.Time   `json:"start"`
	End    time.Time   `json:"end"`
	Source lang.Text   `json:"source"`
	follow.Kit
	Ratings int `json:"ratings" doc:"How many members have given one."`
}

func (m *meeting) board(id string, revision int, v visitor, now time.Time) *Board {
	b := &Board{
		ID: id, Revision: revision, Role: v.role, State: Answering, Title: m.title(), Times: m.Setup.times(), Setup: m.Setup,
		Deadline: m.Deadline, Expires: m.Expires, Members: []Attendee{}, Objected: []lang.Text{},
	}
	if !now.Before(m.Deadline) {
		b.State = Closed
	}
	if c := m.Confirmed; c != nil {
		b.State, b.Confirmed = Confirmed, &Settled{Place: c.Place, Start: c.Start, End: c.End, Source: c.Source, Kit: *m.event(id).Kit(c.At)}
	}
	for _, p := range m.Members {
		b.Members = append(b.Members, Attendee{p.ID, p.Answer.Name, p.Token == m.Organiser})
		if b.Confirmed != nil && p.Rating > 0 {
			b.Confirmed.Ratings++
		}
	}
	if v.role != Invited {
		m.addPlan(b, now)
	}
	if p := v.member; p != nil {
		b.You = &You{p.ID, p.Answer, understanding(p.Read), worded(p.Recalled), []Objection{}, p.Rating}
		for _, o := range p.Objections {
			b.You.Objections = append(b.You.Objections, o.Objection)
		}
	}
	b.Status = b.status()
	return b
}

// addPlan lists objections by place alone: "too dear" beside a name would tell of a budget.
func (m *meeting) addPlan(b *Board, now time.Time) {
	if m.Plan != nil {
		b.Plan = new(*m.Plan)
		b.Plan.Stale = m.stale(now)
	}
	for _, p := range m.Members {
		for _, o := range p.Objections {
			b.Objected = append(b.Objected, o.Place)
		}
	}
	slices.SortFunc(b.Objected, func(x, y lang.Text) int { return strings.Compare(x.EN, y.EN) })
	b.Objected = slices.Compact(b.Objected)
}

func (b *Board) status() lang.Text {
	if c := b.Confirmed; c != nil {
		return lang.T("Confirmed: %s, %s.", "已确定：%s，%s。", c.Place.Title(), audit.DateTime(c.Start))
	}
	parts := []lang.Text{lang.T("Answers so far: %d.", "已有 %d 人回答。", len(b.Members))}
	if expected := b.Setup.People; expected > len(b.Members) {
		parts[0] = lang.T("Answers so far: %d of %d.", "已有 %d 人回答，共 %d 人。", len(b.Members), expected)
	} else if expected > 0 {
		parts[0] = lang.T("Everybody has answered.", "大家都回答了。")
	}
	if b.State == Closed {
		parts = append(parts, lang.T("Answers are closed.", "已截止。"))
	} else {
		parts = append(parts, lang.T("The deadline is %s.", "%s 截止。", audit.DateTime(b.Deadline)))
	}
	if b.Plan != nil && b.Plan.Stale {
		parts = append(parts, lang.T("Something has changed since the plan was made.", "方案生成之后又有了变化。"))
	}
	return lang.Join(parts, lang.Text{EN: " "})
}

// Board shows a group.
func (d *Desk) Board(ctx context.Context, k Key) (*Board, error) {
	m, revision, err := d.meetings().get(ctx, k.ID)
	if err != nil {
		return nil, err
	}
	v, err := m.admit(k.Token, Invited, d.Now())
	if err != nil {
		return nil, err
	}
	return m.board(k.ID, revision, v, d.Now()), nil
}

// MaxWait is the longest that [Desk.Await] waits.
const MaxWait = 18 * time.Second

// Await is Board once the revision is past after, or the wait is over. The change may
// come through another node.
func (d *Desk) Await(ctx context.Context, k Key, after int, wait time.Duration) (*Board, error) {
	changed, stop := d.Store.Watch(groupKey(k.ID))
	defer stop()
	board, err := d.Board(ctx, k)
	if err != nil || wait <= 0 || board.Revision > after {
		return board, err
	}
	release, err := d.waits.Hold(access.From(ctx).Client)
	if err != nil {
		return nil, err
	}
	defer release()
	over := time.After(min(wait, MaxWait))
	for {
		select {
		case <-ctx.Done():
			return nil, ctx.Err()
		case <-changed:
			if revision, err := d.Store.Groups().Revision(ctx, k.ID); err == nil && revision <= after {
				continue
			}
		case <-over:
		case <-d.life.Done():
		}
		return d.Board(ctx, k)
	}
}
