package counter

import (
	"context"
	"encoding/json"
	"errors"
	"sync"
	"time"

	"github.com/fairtable/fairtable/internal/fault"
	"github.com/fairtable/fairtable/internal/ordering/demo"
	"github.com/fairtable/fairtable/internal/ordering/source"
	"github.com/fairtable/fairtable/internal/store"
	"github.com/fairtable/fairtable/order"
)

// DemoID names the built-in mock menu. Any other id is the start of a menu's hash.
const DemoID = "demo"

const idLength = 16

// MenuInfo is a menu as a list shows it.
type MenuInfo struct {
	ID     string       `json:"id"`
	Origin order.Origin `json:"origin"`
	source.Menu
	ImportedAt time.Time `json:"imported_at,omitzero"`
	// Fetched is set for a real store's menu that this server fetched.
	Fetched *source.Fetch `json:"fetched,omitempty"`
}

// A Menu is a menu that the counter has.
type Menu struct {
	MenuInfo
	Document *order.Menu `json:"menu"`
}

var demoInfo = sync.OnceValue(func() MenuInfo {
	menu := demo.Menu()
	return MenuInfo{ID: DemoID, Origin: menu.Origin, Menu: source.MenuOf(menu)}
})

// Menus lists the demo menu, and then the imported ones, the latest first.
func (c *Counter) Menus(ctx context.Context, page store.Page) ([]MenuInfo, error) {
	menus := []MenuInfo{}
	if page.Offset > 0 {
		page.Offset--
	} else if page.Limit > 0 {
		menus, page.Limit = append(menus, demoInfo()), page.Limit-1
	}
	rows, err := c.Store.Menus(ctx, page)
	for _, row := range rows {
		var info MenuInfo
		if err := json.Unmarshal([]byte(row.Summary), &info); err != nil {
			return nil, err
		}
		menus = append(menus, info)
	}
	return menus, err
}

// Menu returns one menu.
func (c *Counter) Menu(ctx context.Context, id string) (*Menu, error) {
	if id == DemoID {
		return &Menu{demoInfo(), demo.Menu()}, nil
	}
	row, err := c.Store.Menu(ctx, id)
	if errors.Is(err, store.ErrNotFound) {
		return nil, fault.New(fault.NotFound, "no-such-menu", "there is no menu %.40q; the built-in one is %q", "没有编号为 %.40q 的菜单；内置菜单是 %q", id, DemoID)
	} else if err != nil {
		return nil, err
	}
	var m Menu
	if m.Document, err = order.ParseMenu([]byte(row.Document)); err != nil {
		return nil, err
	}
	return &m, json.Unmarshal([]byte(row.Summary), &m.MenuInfo)
}

func (c *Counter) menu(ctx context.Context, id string) (*order.Menu, error) {
	m, err := c.Menu(ctx, id)
	if err != nil {
		return nil, err
	}
	return m.Document, nil
}

// idOf gives the id that a menu with this hash has, if the counter has it.
func idOf(hash string) string {
	if hash == demoInfo().Hash {
		return DemoID
	}
	return hash[:min(len(hash), idLength)]
}
