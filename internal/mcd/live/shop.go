// Package live asks McDonald's China about its real stores: where they are, what
// one sells, and what an order would cost. Every error that it returns is fit to
// show, and nothing that it returns holds the token or a coupon's code.
package live

import (
	"cmp"
	"context"
	"encoding/json"
	"errors"
	"strings"
	"time"

	"github.com/fairtable/fairtable/internal/fault"
	"github.com/fairtable/fairtable/internal/mcd/client"
	"github.com/fairtable/fairtable/internal/mcd/reply"
	"github.com/fairtable/fairtable/internal/ordering/source"
	"github.com/fairtable/fairtable/lang"
)

// Terms is where the service states its rules.
const Terms = "https://cdn.mcd.cn/cms/pages/MCPServerRules.html"

// A Shop acts for the owner of one token. It is safe for concurrent use.
type Shop struct{ client *client.Client }

// Open returns a shop, or [client.ErrNoToken]. It sends nothing.
func Open(config client.Config) (*Shop, error) {
	c, err := client.New(config)
	if err != nil {
		return nil, err
	}
	return &Shop{c}, nil
}

// FromEnv is [Open] with the token and address in the environment.
func FromEnv(getenv func(string) string) (*Shop, error) {
	return Open(client.Config{Token: getenv(client.TokenVariable), URL: getenv(client.URLVariable)})
}

// StandIn returns the server's host, or "" if it is McDonald's own.
func (s *Shop) StandIn() string { return s.client.StandIn() }

// Begin describes a fetch that starts now.
func (s *Shop) Begin(o source.Outlet) source.Fetch {
	return source.Fetch{Outlet: o, FetchedAt: time.Now().UTC().Truncate(time.Second), StandIn: s.StandIn()}
}

type arguments = map[string]any

// An exchange is a call and its raw reply, as menu import reads it.
type exchange struct {
	Tool     string          `json:"tool"`
	Request  arguments       `json:"request"`
	Response json.RawMessage `json:"response"`
}

// call returns an exchange's JSON, which may hold coupon codes.
func (s *Shop) call(ctx context.Context, tool string, args arguments) ([]byte, error) {
	message, err := s.client.Call(ctx, tool, args)
	if err != nil {
		return nil, err
	}
	return json.Marshal(exchange{tool, args, message})
}

// ask returns a call's answer, which must be a B.
func ask[B reply.Body](ctx context.Context, s *Shop, tool string, args arguments) (body B, err error) {
	raw, err := s.call(ctx, tool, args)
	if err != nil {
		return body, err
	}
	return expect[B](tool, raw)
}

var errEmpty = fault.New(fault.Unavailable, "mcd-empty-reply", "McDonald's answered with nothing", "麦当劳的响应是空的")

func expect[B reply.Body](tool string, raw []byte) (body B, err error) {
	replies, err := reply.Parse(raw)
	if err != nil {
		return body, unreadable(tool, err)
	}
	if got, wanted := replies[0].Body.(B); wanted {
		return got, nil
	}
	switch got := replies[0].Body.(type) {
	case reply.Failure:
		return body, Refusal{tool, got}
	case reply.Other:
		if got.Empty() {
			return body, errEmpty
		}
	}
	return body, unreadable(tool, lang.Errorf("it is of another kind", "响应的类型不对"))
}

func unreadable(tool string, err error) error {
	if err == nil {
		return nil
	}
	return fault.New(fault.Unavailable, "mcd-bad-reply", "McDonald's reply to %s cannot be read: %v", "无法解析麦当劳对 %s 的响应：%v", tool, err)
}

// list returns the items of an answer that may well have none.
func list[T any](ctx context.Context, s *Shop, tool string, args arguments, read func(reply.Other) ([]T, error)) ([]T, error) {
	other, err := ask[reply.Other](ctx, s, tool, args)
	if isNothing(err) {
		return []T{}, nil
	} else if err != nil {
		return nil, err
	}
	items, err := read(other)
	return items, unreadable(tool, err)
}

func isNothing(err error) bool {
	r, refused := errors.AsType[Refusal](err)
	return errors.Is(err, errEmpty) || refused && r.Code == nothingToList
}

// A Search looks for stores: by place, or for delivery by saved address.
type Search struct {
	City, Keyword string
	Channel       string
	Address       string // needless if only one is saved
}

// Stores returns the nearest stores first.
func (s *Shop) Stores(ctx context.Context, search Search) ([]reply.Restaurant, error) {
	channel, err := channelOf(search.Channel, search.Address)
	if err != nil {
		return nil, err
	}
	if channel == source.Delivery {
		return s.deliverers(ctx, search.Address)
	}
	city, keyword := strings.TrimSpace(search.City), strings.TrimSpace(search.Keyword)
	if city == "" || keyword == "" {
		return nil, fault.New(fault.Invalid, "place-needed", "give both a city and a keyword, such as 上海 and 人民广场", "请同时给出城市和关键词，如“上海”和“人民广场”")
	}
	return list(ctx, s, client.NearbyStores, arguments{"beType": beTypes[channel], "searchType": 2, "city": city, "keyword": keyword}, reply.Other.Stores)
}

// NeedsAddress reports whether an error is for want of one chosen address.
func NeedsAddress(err error) bool { return fault.Of(err).Code == "address-needed" }

func (s *Shop) deliverers(ctx context.Context, address string) ([]reply.Restaurant, error) {
	if address = strings.TrimSpace(address); address == "" {
		saved, err := s.Addresses(ctx)
		if err != nil {
			return nil, err
		}
		if len(saved) != 1 {
			return nil, fault.New(fault.Invalid, "address-needed", "delivery needs an address that is saved in McDonald's app, and there are %d; give the id of one (fairtable menu addresses lists them)",
				"外送需要一个已保存在麦当劳 App 里的地址，现有 %d 个；请指定其中一个的编号（可用 fairtable menu addresses 查看）", len(saved))
		}
		address = saved[0].ID
	}
	return list(ctx, s, client.DeliveryStores, arguments{"addressId": address, "beType": beTypes[source.Delivery]}, reply.Other.Stores)
}

// Addresses returns those that the token's owner has saved for delivery.
func (s *Shop) Addresses(ctx context.Context) ([]reply.Address, error) {
	return list(ctx, s, client.Addresses, nil, reply.Other.Addresses)
}

// Campaigns returns the national calendar: around a date, or without one for this month.
func (s *Shop) Campaigns(ctx context.Context, date string) ([]reply.Campaign, error) {
	args := arguments{}
	if date != "" {
		day, err := time.Parse("2006-1-2", strings.ReplaceAll(tidy(date), "/", "-"))
		if err != nil {
			return nil, fault.New(fault.Invalid, "bad-date", "%.40q is not a date such as 2026-10-14", "%.40q 不是 2026-10-14 这样的日期", date)
		}
		args["specifiedDate"] = day.Format(time.DateOnly)
	}
	return list(ctx, s, client.Campaigns, args, reply.Other.Campaigns)
}

// The codes of the refusals that are acted on, besides those of package reply.
const (
	nothingToList = "499"
	storeClosed   = "600057"
)

// A Refusal is the server's no, which came with HTTP 200.
type Refusal struct {
	Tool string
	reply.Failure
}

func (r Refusal) Error() string { return r.Unwrap().Error() }

// Unwrap gives the refusal as a fault.
func (r Refusal) Unwrap() error {
	meaning, known := map[string]lang.Text{
		reply.NoSuchProduct: lang.T("the store does not sell this at this time", "门店此时不卖这个商品"),
		reply.NotOnSale:     lang.T("something is sold out, or not on sale at this time of day", "有商品已售罄，或不在供应时段"),
		reply.CouponRefused: lang.T("the coupon does not apply to this, or not at this time", "优惠券不适用于这个商品或这个时间"),
		"60002":             lang.T("the store's code is wrong, or its be_code is another store's", "门店编号有误，或业务编码不属于这家店"),
		"600014":            lang.T("the place or address was not found", "找不到这个地点或地址"),
		"600048":            lang.T("this channel needs the store's be_code", "这个渠道需要门店的业务编码"),
		"600053":            lang.T("that time has passed", "预约时间已过"),
		storeClosed:         lang.T("the store is closed then; ask for a time when it is open", "门店此时不营业，请指定营业时间内的时间"),
	}[r.Code]
	if !known {
		meaning = lang.T("McDonald's refused the call", "麦当劳拒绝了这次调用")
	}
	return fault.New(fault.Conflict, "mcd-refused", "%s (%s, code %s: %s)", "%s（%s，代码 %s：%s）", meaning, r.Tool, cmp.Or(r.Code, "-"), r.Message)
}
