package counter

import (
	"context"
	"errors"

	"github.com/fairtable/fairtable/internal/access"
	"github.com/fairtable/fairtable/internal/fault"
	"github.com/fairtable/fairtable/internal/mcd/client"
	"github.com/fairtable/fairtable/internal/mcd/live"
	"github.com/fairtable/fairtable/internal/mcd/mapping"
	"github.com/fairtable/fairtable/internal/mcd/reply"
	"github.com/fairtable/fairtable/internal/ordering/source"
	"github.com/fairtable/fairtable/internal/store"
	"github.com/fairtable/fairtable/lang"
	"github.com/fairtable/fairtable/order"
)

var (
	errNotOwner = fault.New(fault.Forbidden, "operator-only", "McDonald's is called only for the operator, whose token it is", "麦当劳令牌属于管理员本人，只为管理员调用")
	errNoShop   = fault.New(fault.Unavailable, "no-mcd-token", "this server was started without %s, so it cannot call McDonald's", "本服务器启动时没有设置 %s，无法调用麦当劳", client.TokenVariable)
)

// shop is the only way to the token, which is its owner's alone.
func (c *Counter) shop(by access.Caller) (*live.Shop, error) {
	switch {
	case by.Role != access.Operator && !c.Personal:
		return nil, errNotOwner
	case c.Shop == nil:
		return nil, errNoShop
	}
	return c.Shop, nil
}

// Listed is a list from McDonald's.
type Listed[T any] struct {
	Items []T         `json:"items"`
	Notes []lang.Text `json:"notes"`
}

func listed[T any](ctx context.Context, c *Counter, ask func(*live.Shop) ([]T, error)) (*Listed[T], error) {
	shop, err := c.shop(access.From(ctx))
	if err != nil {
		return nil, err
	}
	items, err := ask(shop)
	return &Listed[T]{items, source.StandInNotes(shop.StandIn())}, err
}

// Stores finds real stores.
func (c *Counter) Stores(ctx context.Context, search live.Search) (*Listed[reply.Restaurant], error) {
	return listed(ctx, c, func(s *live.Shop) ([]reply.Restaurant, error) { return s.Stores(ctx, search) })
}

// Addresses lists the operator's saved delivery addresses. They are not stored.
func (c *Counter) Addresses(ctx context.Context) (*Listed[reply.Address], error) {
	return listed(ctx, c, func(s *live.Shop) ([]reply.Address, error) { return s.Addresses(ctx) })
}

// Campaigns lists the campaigns around a date, or without one this month's.
func (c *Counter) Campaigns(ctx context.Context, date string) (*Listed[reply.Campaign], error) {
	return listed(ctx, c, func(s *live.Shop) ([]reply.Campaign, error) { return s.Campaigns(ctx, date) })
}

// LiveStatus says whether McDonald's can be called. Asking calls nothing.
type LiveStatus struct {
	Available bool   `json:"available"`
	StandIn   string `json:"stand_in,omitempty"`
	Terms     string `json:"terms_url"`
	// Fetching is set while a menu is being fetched.
	Fetching *FetchProgress `json:"fetching,omitempty"`
}

// FetchProgress counts a fetch's calls. The total grows as the menu is read.
type FetchProgress struct {
	source.Outlet
	Done  int `json:"done"`
	Total int `json:"total"`
}

// LiveStatus is for the operator.
func (c *Counter) LiveStatus(ctx context.Context) (status LiveStatus, err error) {
	status = LiveStatus{Available: c.Shop != nil, Terms: live.Terms}
	if status.Available {
		status.StandIn = c.Shop.StandIn()
	}
	status.Fetching, err = c.fetcher.progress(ctx)
	return status, err
}

// A FetchRequest names the menu to fetch.
type FetchRequest struct {
	live.Where
	Name     string               `json:"name,omitempty"`
	CardFees map[string]order.Fen `json:"card_fees_fen,omitempty"`
}

// Fetch stores a real store's menu, which anybody here can then read. Its replies
// are not kept. If it is cut short, the same request to the same node goes on from there.
func (c *Counter) Fetch(ctx context.Context, r FetchRequest) (*Imported, error) {
	shop, err := c.shop(access.From(ctx))
	if err != nil {
		return nil, err
	}
	ctx, cancel := context.WithCancelCause(ctx)
	defer cancel(nil)
	defer context.AfterFunc(c.life, func() { cancel(errClosing) })()
	outlet, err := shop.Locate(ctx, r.Where)
	if err != nil {
		return nil, err
	}
	fetched, fetch, err := c.fetcher.run(ctx, shop, outlet, mapping.Options{Name: r.Name, CardFees: r.CardFees})
	if err != nil {
		return nil, err
	}
	if err := checkMenuSize(fetched.Menu); err != nil {
		return nil, err
	}
	imported := &Imported{Coverage: mapping.Measure(fetched.Menu), Notes: append([]mapping.Note{}, fetched.Notes...)}
	for _, note := range source.StandInNotes(fetch.StandIn) {
		imported.Notes = append(imported.Notes, mapping.Note{Code: "stand-in", Message: note})
	}
	imported.MenuInfo, imported.New, err = c.keepFetched(ctx, fetched.Menu, fetch)
	return imported, err
}

// keepFetched stores a menu as a snapshot. One that the counter has is thereby fresh again.
func (c *Counter) keepFetched(ctx context.Context, menu *order.Menu, fetch source.Fetch) (info MenuInfo, isNew bool, err error) {
	snapshot := *menu
	snapshot.Origin = order.OfficialSnapshot
	document, err := storable(&snapshot)
	if err != nil {
		return info, false, err
	}
	info = MenuInfo{Origin: snapshot.Origin, Menu: source.MenuOf(menu), ImportedAt: now(), Fetched: &fetch}
	info.ID = idOf(info.Hash)
	_, err = c.Store.Menu(ctx, info.ID)
	if isNew = errors.Is(err, store.ErrNotFound); err != nil && !isNew {
		return info, false, err
	}
	return info, isNew, c.Store.PutMenu(store.Menu{ID: info.ID, Summary: encode(info), Document: document, CreatedAt: info.ImportedAt})
}
