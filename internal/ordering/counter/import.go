package counter

import (
	"cmp"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"time"

	"github.com/fairtable/fairtable/internal/fault"
	"github.com/fairtable/fairtable/internal/lazy"
	"github.com/fairtable/fairtable/internal/mcd/mapping"
	"github.com/fairtable/fairtable/internal/mcd/nutrition"
	"github.com/fairtable/fairtable/internal/mcd/reply"
	"github.com/fairtable/fairtable/internal/ordering/source"
	"github.com/fairtable/fairtable/internal/store"
	"github.com/fairtable/fairtable/internal/textfile"
	"github.com/fairtable/fairtable/lang"
	"github.com/fairtable/fairtable/order"
)

// An ImportRequest is a menu, or the saved replies to make one of.
type ImportRequest struct {
	Menu    Document     `json:"menu,omitempty"`
	Replies []SavedReply `json:"replies,omitempty"`
	// The rest go with Replies.
	Name     string               `json:"name,omitempty"`
	Aliases  string               `json:"aliases,omitempty"` // CSV
	CardFees map[string]order.Fen `json:"card_fees_fen,omitempty"`
}

// A SavedReply is a file of what McDonald's MCP server answered.
type SavedReply struct {
	Name    string   `json:"name,omitempty"` // for notes and errors
	Content Document `json:"content" required:"true"`
}

// Imported is a stored menu, and what its maker should know about it.
type Imported struct {
	MenuInfo
	New      bool             `json:"new"` // false if the counter had it already
	Coverage mapping.Coverage `json:"coverage"`
	Notes    []mapping.Note   `json:"notes"`
}

// Import stores a menu. Replies are not kept, only the menu made of them.
func (c *Counter) Import(ctx context.Context, r ImportRequest) (*Imported, error) {
	document, notes, err := r.document()
	if err != nil {
		return nil, err
	}
	// A menu made of replies is parsed too, so that its hash is that of its file.
	menu, cautions, err := suppliedMenu(document)
	if err != nil {
		return nil, err
	}
	for _, caution := range cautions {
		notes = append(notes, mapping.Note{Code: "origin-unproven", Message: caution})
	}
	imported := &Imported{Coverage: mapping.Measure(menu), Notes: append([]mapping.Note{}, notes...)}
	imported.MenuInfo, imported.New, err = c.keep(ctx, menu)
	return imported, err
}

func (c *Counter) keep(ctx context.Context, menu *order.Menu) (info MenuInfo, isNew bool, err error) {
	document, err := storable(menu)
	if err != nil {
		return info, false, err
	}
	info = MenuInfo{Origin: menu.Origin, Menu: source.MenuOf(menu), ImportedAt: now()}
	if info.ID = idOf(info.Hash); info.ID != DemoID {
		err = c.Store.AddMenu(store.Menu{ID: info.ID, Summary: encode(info), Document: document, CreatedAt: info.ImportedAt})
		if !errors.Is(err, store.ErrExists) {
			return info, err == nil, err
		}
	}
	known, err := c.Menu(ctx, info.ID)
	if err != nil {
		return info, false, err
	}
	return known.MenuInfo, false, nil
}

func (r ImportRequest) document() (Document, []mapping.Note, error) {
	switch {
	case len(r.Menu) == 0 && len(r.Replies) == 0:
		return nil, nil, fault.New(fault.Invalid, "bad-request", "give menu, or replies to make one of", "请给出 menu，或用来生成菜单的 replies")
	case len(r.Menu) == 0:
		result, err := r.build()
		return Document(encode(result.Menu)), result.Notes, err
	case len(r.Replies) > 0:
		return nil, nil, notBoth("menu", "replies")
	case r.Name != "" || r.Aliases != "" || len(r.CardFees) > 0:
		return nil, nil, fault.New(fault.Invalid, "bad-request", "name, aliases and card_fees_fen go with replies, not with menu", "name、aliases 和 card_fees_fen 只能与 replies 同用，不能与 menu 同用")
	}
	return r.Menu, nil, nil
}

func (r ImportRequest) build() (result mapping.Result, err error) {
	options := mapping.Options{Name: r.Name, CardFees: r.CardFees}
	if r.Aliases != "" {
		if options.Aliases, err = nutrition.ParseAliases(textfile.Marked(r.Aliases)); err != nil {
			return result, invalid("aliases", err)
		}
	}
	var inputs []mapping.Input
	for i, saved := range r.Replies {
		name := fmt.Sprintf("%.200s", cmp.Or(saved.Name, fmt.Sprintf("replies[%d]", i)))
		replies, err := reply.Parse(saved.Content)
		if err != nil {
			return result, fault.New(fault.Invalid, "bad-replies", "%s: %v", "%s：%v", name, err)
		}
		for _, one := range replies {
			inputs = append(inputs, mapping.Input{Reply: one, Source: name})
		}
	}
	result, err = mapping.Build(inputs, options)
	if _, refused := errors.AsType[nutrition.AliasError](err); refused {
		return result, invalid("aliases", err)
	}
	// The notes often explain a failure.
	for _, note := range result.Notes[:min(len(result.Notes), 5)] {
		if err != nil {
			err = lang.Errorf("%v (%s %s)", "%v（%s %s）", err, note.Source, note.Message)
		}
	}
	return result, invalid("replies", err)
}

var personalCode = lazy.Regexp(`MCD[0-9A-Z]{12,}`)

// storable gives a menu's JSON. Anybody can read what is stored, so a redeemable
// code that somebody copied into a menu is refused.
func storable(menu *order.Menu) (string, error) {
	document := encode(menu)
	if code := personalCode.FindString(document); code != "" {
		return "", fault.New(fault.Invalid, "personal-code", "menu: holds what looks like a personal coupon code (%.5s…), which anybody here could read and redeem; replace it with a plain id",
			"menu：其中有疑似个人券码的内容（%.5s…），存到服务器上人人都能看到并使用；请换成普通编号", code)
	}
	return document, nil
}

func encode(v any) string {
	data, err := json.Marshal(v)
	if err != nil {
		panic(err) // our own types always encode
	}
	return string(data)
}

// now is as exact as the store is.
func now() time.Time { return time.Now().UTC().Truncate(time.Millisecond) }
