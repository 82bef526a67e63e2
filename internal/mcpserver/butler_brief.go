package mcpserver

import (
	"context"
	"encoding/json"
	"time"

	"github.com/fairtable/fairtable/internal/access"
	"github.com/fairtable/fairtable/internal/butler/desk"
	"github.com/fairtable/fairtable/internal/butler/explain"
	"github.com/fairtable/fairtable/internal/butler/follow"
	"github.com/fairtable/fairtable/internal/butler/group"
	"github.com/fairtable/fairtable/internal/document"
	"github.com/fairtable/fairtable/internal/lazy"
	"github.com/fairtable/fairtable/lang"
)

func (c *call) asCaller() context.Context { return access.With(c.ctx, c.caller) }

// bothLanguages matches an encoded [lang.Text]. Inside a string its quotes would be escaped.
var bothLanguages = lazy.Regexp(`\{"en":("(?:[^"\\]|\\.)*"),"zh":("(?:[^"\\]|\\.)*")\}`)

// localised is a payload with every text in the caller's language alone.
func (c *call) localised(payload any, err error) (any, error) {
	if err != nil {
		return nil, err
	}
	data, err := encode(payload)
	kept := "$1"
	if c.lang == lang.ZH {
		kept = "$2"
	}
	return json.RawMessage(bothLanguages.ReplaceAll(data, []byte(kept))), err
}

// A choiceBrief is a report to relay, and what acting on it takes.
type choiceBrief struct {
	Status  group.Status `json:"status"`
	Report  string       `json:"report"`
	Options []placeBrief `json:"options"`
}

type placeBrief struct {
	PlaceID    string    `json:"place_id,omitempty"`
	Name       string    `json:"name"`
	Start      time.Time `json:"start"`
	Invitation string    `json:"invitation,omitempty"`
}

func briefChoice(status group.Status, options []group.Option, kits []follow.Kit, report *document.Document, l lang.Lang) choiceBrief {
	b := choiceBrief{status, report.Markdown(l), []placeBrief{}}
	for i, o := range options {
		b.Options = append(b.Options, placeBrief{PlaceID: o.Place.ID, Name: o.Place.Title().In(l), Start: o.Start})
		if kits != nil {
			b.Options[i].Invitation = kits[i].Invitation.In(l)
		}
	}
	return b
}

func briefOutings(o *desk.Outings, l lang.Lang) choiceBrief {
	b := choiceBrief{o.Status, o.Report(o.Advice, false).Markdown(l), []placeBrief{}}
	for _, r := range o.Routes {
		b.Options = append(b.Options, placeBrief{Name: r.Title.In(l), Start: r.When.Start, Invitation: r.Invitation.In(l)})
	}
	return b
}

// A boardBrief is a board whose two long parts are short.
type boardBrief struct {
	*desk.Board
	Plan      *planBrief `json:"plan,omitempty"`
	Confirmed lang.Text  `json:"confirmed,omitzero"` // the invitation
}

type planBrief struct {
	Number int  `json:"number"`
	Stale  bool `json:"stale"`
	choiceBrief
}

func briefBoard(board *desk.Board, l lang.Lang) boardBrief {
	b := boardBrief{Board: board}
	if p := board.Plan; p != nil {
		b.Plan = &planBrief{p.Number, p.Stale, briefChoice(p.Decision.Status, p.Decision.Options, nil, explain.Meet(p.Decision, explain.Extras{}), l)}
	}
	if board.Confirmed != nil {
		b.Confirmed = board.Confirmed.Invitation
	}
	return b
}

func (c *call) board(board *desk.Board, err error) (any, error) {
	if err != nil {
		return nil, err
	}
	return c.localised(briefBoard(board, c.lang), nil)
}

func (c *call) receipt(r *desk.Receipt, err error) (any, error) {
	if err != nil {
		return nil, err
	}
	return c.localised(struct {
		*desk.Receipt
		Group boardBrief `json:"group"`
	}{r, briefBoard(r.Group, c.lang)}, nil)
}
