package desk

import (
	"cmp"
	"context"

	"github.com/fairtable/fairtable/internal/access"
	"github.com/fairtable/fairtable/internal/butler/audit"
	"github.com/fairtable/fairtable/lang"
)

// An Invitation lets anybody who has it answer, until the deadline.
type Invitation struct {
	Token string    `json:"token"`
	Link  string    `json:"link,omitempty" doc:"The guest's page, with the token after the #. A server that browsers cannot reach gives none."`
	Text  lang.Text `json:"text" doc:"Ready to paste into a chat."`
}

// Reinvite makes a new invitation, and stops the old one. Members keep their own tokens.
func (d *Desk) Reinvite(ctx context.Context, k Key, address string) (invitation Invitation, err error) {
	token := access.NewToken()
	_, err = d.change(ctx, k, Organiser, func(m *meeting, _ *visitor) error {
		m.Invitation, invitation = access.Hash(token), m.invite(Key{k.ID, token}, cmp.Or(address, d.Address))
		return nil
	})
	return invitation, err
}

func (m *meeting) invite(k Key, address string) Invitation {
	i, way := Invitation{Token: k.Token}, lang.T("group %s, token %s", "约饭编号 %s，令牌 %s", k.ID, k.Token)
	if address != "" {
		i.Link = address + "/meet/" + k.ID + "#invite=" + k.Token
		way = lang.Same(i.Link)
	}
	i.Text = lang.T("%s: %s\nSay what you need by %s. It takes a minute, and no account; your budget stays private.\n%s",
		"%s：%s\n请在 %s 前填一下你的要求，一分钟就好，不用注册，预算不会公开。\n%s", m.title(), m.Setup.times(), audit.DateTime(m.Deadline), way)
	return i
}

func (m *meeting) title() lang.Text {
	return cmp.Or(lang.Same(m.Setup.Title), lang.T("A meal together", "一起吃饭"))
}
