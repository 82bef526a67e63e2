package live

import (
	"bytes"
	"cmp"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"net/url"
	"reflect"
	"slices"
	"strings"

	"github.com/fairtable/fairtable/internal/fault"
	"github.com/fairtable/fairtable/internal/mcd/client"
	"github.com/fairtable/fairtable/internal/mcd/mapping"
	"github.com/fairtable/fairtable/internal/mcd/reply"
	"github.com/fairtable/fairtable/internal/ordering/source"
	"github.com/fairtable/fairtable/lang"
	"github.com/fairtable/fairtable/order"
)

const (
	// maxCalls is several times what the largest menu seen would take.
	maxCalls = 600
	// After maxFailuresInARow, the server may be down, and not just some products broken.
	maxFailuresInARow = 3
	// surelyPacked is a price above that of a sauce, for which a quote may show no packing fee.
	surelyPacked order.Fen = 1500

	menuName = "menu.json"
)

// FetchOptions may all be zero.
type FetchOptions struct {
	mapping.Options
	// Earlier is what an interrupted fetch of the same outlet had. It is used if
	// the menu is still the same.
	Earlier []Saved
	// OnReply hears of all that a later fetch would need as its Earlier. Its error
	// ends the fetch.
	OnReply    func(Saved) error
	OnProgress func(done, total int)
}

// Fetched is a menu, and the replies that it was made of.
type Fetched struct {
	mapping.Result
	Replies []Saved
	Reused  int // of the replies, from an earlier fetch
}

// Fetch makes an outlet's menu. It learns each coupon's price, each card's fee and
// the cost of delivery by a quote. A detail or a quote that fails loses only what
// it was about, and leaves a note.
func (s *Shop) Fetch(ctx context.Context, o source.Outlet, options FetchOptions) (*Fetched, error) {
	if options.OnReply == nil {
		options.OnReply = func(Saved) error { return nil }
	}
	if options.OnProgress == nil {
		options.OnProgress = func(int, int) {}
	}
	f := &fetch{Till: s.Till(o), options: options, details: map[string]reply.Detail{}, answered: map[string]arguments{}}
	if err := f.run(ctx); err != nil {
		return nil, err
	}
	var inputs []mapping.Input
	for _, saved := range f.got.Replies {
		replies, _ := reply.Parse(saved.Data) // one that is unreadable has its note
		for _, r := range replies {
			if failure, failed := r.Body.(reply.Failure); failed && (failure.Request == nil || !failure.RefusesGoods()) {
				continue // so has this
			}
			if _, other := r.Body.(reply.Other); !other {
				inputs = append(inputs, mapping.Input{Reply: r, Source: saved.Name})
			}
		}
	}
	options.Origin, options.At = order.OfficialSnapshot, o.At
	result, err := mapping.Build(inputs, options.Options)
	if err != nil {
		return nil, fault.From(fault.Invalid, "bad-replies", err)
	}
	result.Menu.Unofficial = s.StandIn() != ""
	if options.Name == "" {
		name := lang.T("McDonald's (%s)", "麦当劳（%s）", o.Label())
		result.Menu.Name, result.Menu.NameEN = name.ZH, name.EN
	}
	// Once it has been parsed, it has the hash that its file will have.
	text, _ := json.Marshal(result.Menu)
	if result.Menu, err = order.ParseMenu(text); err != nil {
		return nil, fault.From(fault.Invalid, "bad-replies", err)
	}
	result.Notes = slices.Concat(f.got.Notes, slices.DeleteFunc(result.Notes, func(n mapping.Note) bool { return n.Code == "unused-detail" }))
	f.got.Result = result
	return &f.got, nil
}

type fetch struct {
	*Till
	got         Fetched
	options     FetchOptions
	details     map[string]reply.Detail
	done, total int
	failures    int                  // in a row
	answered    map[string]arguments // the last that each tool gave a body for
}

// A step is one call.
type step struct {
	name, tool string
	args       arguments
	about      lang.Text // what is lost if it fails
}

func (f *fetch) run(ctx context.Context) error {
	f.total = 3 // the menu, the coupons and the nutrition table
	menu, err := f.menu(ctx)
	if err != nil {
		return err
	}
	coupons, _, err := take[reply.Coupons](ctx, f, step{"coupons.json", client.StoreCoupons, at(f.outlet), lang.T("your coupons", "你的优惠券")})
	if err != nil {
		return err
	}
	if _, _, err := take[reply.Nutrition](ctx, f, step{"nutrition.json", client.Nutrition, nil, lang.T("the nutrition table", "营养表")}); err != nil {
		return err
	}
	quotes := len(f.quoteSteps(menu, coupons))
	f.total += quotes
	if err := f.describe(ctx, menu, coupons); err != nil {
		return err
	}
	steps := f.quoteSteps(menu, coupons)
	f.total += len(steps) - quotes
	for _, s := range steps {
		if _, _, err := take[reply.Quote](ctx, f, s); err != nil {
			return err
		}
	}
	return nil
}

// menu is always asked for, since it says whether earlier replies still hold.
func (f *fetch) menu(ctx context.Context) (reply.Menu, error) {
	menu, err := f.Menu(ctx)
	if err != nil {
		return menu, err
	}
	if before, _ := expect[reply.Menu](client.Meals, f.earlier(menuName)); !reflect.DeepEqual(before, menu) {
		f.options.Earlier = nil
	}
	for _, saved := range f.options.Earlier {
		if err := f.options.OnReply(saved); err != nil {
			return menu, err
		}
	}
	raw, _ := f.call(ctx, client.Meals, at(f.outlet)) // the till knows it by now
	return menu, f.keep(menuName, raw)
}

func (f *fetch) earlier(name string) []byte {
	for _, saved := range slices.Backward(f.options.Earlier) {
		if saved.Name == name {
			return saved.Data
		}
	}
	return nil
}

func (f *fetch) keep(name string, raw []byte) error {
	f.done++
	if f.options.OnProgress(f.done, f.total); raw == nil {
		return nil
	}
	if f.got.Replies = append(f.got.Replies, Saved{name, raw}); bytes.Equal(raw, f.earlier(name)) {
		return nil
	}
	return f.options.OnReply(Saved{name, raw})
}

// take makes a step's call. If it fails, and the fetch can go on, found is false.
func take[B reply.Body](ctx context.Context, f *fetch, s step) (body B, found bool, err error) {
	if f.total > maxCalls {
		return body, false, fault.New(fault.TooLarge, "too-many-calls", "this menu would take more than %d calls", "获取这份菜单需要超过 %d 次调用", maxCalls)
	}
	// Coupons come and go, and their codes are never kept.
	if raw := f.earlier(s.name); raw != nil && s.tool != client.StoreCoupons {
		if body, err = expect[B](s.tool, raw); err == nil {
			f.got.Reused++
			f.answered[s.tool] = s.args
			return body, true, f.keep(s.name, raw)
		}
	}
	raw, err := f.call(ctx, s.tool, s.args)
	if err == nil {
		f.failures = 0
		if body, err = expect[B](s.tool, raw); err == nil {
			f.answered[s.tool] = s.args
		}
	} else if !client.Isolated(err) || s.tool == client.StoreCoupons || f.isDown(ctx, s.tool) {
		return body, false, err // without its coupons, a menu would look whole and not be
	}
	refusal, refused := errors.AsType[Refusal](err)
	if refused && refusal.Code == storeClosed {
		return body, false, err
	}
	if normal := s.tool == client.StoreCoupons && isNothing(err); err != nil && !normal {
		f.got.Notes = append(f.got.Notes, mapping.Note{Code: "call-failed", Message: lang.T("going on without %s: %v", "未能获取%s，已跳过：%v", s.about, err)})
	}
	return body, err == nil, f.keep(s.name, raw)
}

// isDown counts a failure. After several, it repeats a call that worked, or else a
// few broken sets side by side would stop every fetch at the same place.
func (f *fetch) isDown(ctx context.Context, tool string) bool {
	if f.failures++; f.failures < maxFailuresInARow {
		return false
	}
	args, worked := f.answered[tool]
	if !worked {
		return true
	}
	_, err := f.shop.call(ctx, tool, args)
	f.failures = 0
	return err != nil
}

// describe asks for the sets first: they name most singles exactly, and a single's
// own detail adds nothing but that.
func (f *fetch) describe(ctx context.Context, menu reply.Menu, coupons reply.Coupons) error {
	var products []reply.Item
	for _, meal := range menu.Meals {
		products = append(products, reply.Item{Code: meal.Code, Name: meal.Name})
	}
	offMenu := map[string]bool{}
	for _, c := range coupons {
		for _, p := range c.Products {
			if !slices.ContainsFunc(products, func(known reply.Item) bool { return known.Code == p.Code }) {
				products, offMenu[p.Code] = append(products, p), true
			}
		}
	}
	slices.SortStableFunc(products, func(x, y reply.Item) int { return cmp.Compare(len(y.Code), len(x.Code)) })
	f.total += len(products)
	named := map[string]bool{}
	for _, p := range products {
		if named[p.Code] && !offMenu[p.Code] && !mapping.IsSetCode(p.Code) {
			f.total--
			continue
		}
		about := lang.T("the detail of %s (%s)", "%s（%s）的详情", p.Name, p.Code)
		d, found, err := take[reply.Detail](ctx, f, step{fileName("detail", p.Code), client.Detail, f.detailArguments(p.Code), about})
		if err != nil {
			return err
		} else if found {
			f.details[p.Code] = d
		}
		for _, round := range d.Rounds {
			for _, choice := range round.Choices {
				named[choice.Code] = true
			}
		}
	}
	return nil
}

// quoteSteps lists the quotes that the details so far allow.
func (f *fetch) quoteSteps(menu reply.Menu, coupons reply.Coupons) (steps []step) {
	add := func(name string, about lang.Text, card reply.CardKey, item Item) {
		d, described := f.details[item.Code]
		if (described || !mapping.IsSetCode(item.Code)) && !slices.ContainsFunc(steps, func(s step) bool { return s.name == name }) {
			item.Quantity, item.Picks = 1, d.Defaults()
			steps = append(steps, step{name, client.Price, f.quoteArguments(card, item), about})
		}
	}
	for _, c := range coupons {
		for _, p := range c.Products {
			add(fileName("quote-coupon", c.ID, p.Code), lang.T("a price for the coupon %s", "优惠券“%s”的报价", c.Title), reply.CardKey{}, Item{Code: p.Code, Coupon: c})
		}
	}
	for _, meal := range menu.Meals {
		if meal.Card.Key != (reply.CardKey{}) {
			add(fileName("quote-card", meal.Card.ID), lang.T("the fee of the %s", "%s的卡费", meal.Card.Name), meal.Card.Key, Item{Code: meal.Code})
		}
		if f.outlet.Channel == source.Delivery && meal.Price != nil && *meal.Price >= surelyPacked {
			add("quote-delivery.json", lang.T("the cost of delivery", "配送费"), reply.CardKey{}, Item{Code: meal.Code})
		}
	}
	return steps
}

// fileName keeps the server's words from naming any other file.
func fileName(parts ...string) string {
	return fmt.Sprintf("%.200s.json", url.QueryEscape(strings.Join(parts, "-")))
}
