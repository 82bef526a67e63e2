package live

import (
	"context"
	"strings"
	"time"

	"golang.org/x/text/width"

	"github.com/fairtable/fairtable/internal/fault"
	"github.com/fairtable/fairtable/internal/lazy"
	"github.com/fairtable/fairtable/internal/mcd/client"
	"github.com/fairtable/fairtable/internal/mcd/reply"
	"github.com/fairtable/fairtable/internal/ordering/source"
	"github.com/fairtable/fairtable/order"
)

// A Where is an outlet as a person gives it.
type Where struct {
	Store string `json:"store" required:"true"`
	// Channel is pickup, drive-through or delivery; by default the last if there
	// is an Address, and otherwise the first.
	Channel string `json:"channel,omitempty"`
	BeCode  string `json:"be_code,omitempty"`
	Address string `json:"address,omitempty"` // the id of a saved one, instead of BeCode
	// At is "2026-10-14 12:30", or "12:30" for the next time that it is; empty for now.
	At string `json:"at,omitempty"`
}

// WhereOf names an outlet again.
func WhereOf(o source.Outlet) Where {
	w := Where{Store: o.Store, Channel: string(o.Channel), BeCode: o.BeCode}
	if !o.At.IsZero() {
		w.At = o.At.String()
	}
	return w
}

var beTypes = map[source.Channel]int{source.Pickup: 1, source.Delivery: 2, source.DriveThrough: 5}

func tidy(s string) string { return strings.TrimSpace(width.Narrow.String(s)) }

func channelOf(word, address string) (source.Channel, error) {
	switch strings.NewReplacer("-", "", "_", "", " ", "").Replace(strings.ToLower(tidy(word))) {
	case "":
		if address != "" {
			return source.Delivery, nil
		}
		return source.Pickup, nil
	case "pickup", "dinein", "takeaway", "到店", "自取", "堂食", "外带":
		return source.Pickup, nil
	case "drivethrough", "drivethru", "得来速":
		return source.DriveThrough, nil
	case "delivery", "外送", "外卖", "麦乐送":
		return source.Delivery, nil
	}
	return "", fault.New(fault.Invalid, "bad-channel", "%.40q is not pickup, drive-through or delivery", "%.40q 不是 pickup（到店）、drive-through（得来速）或 delivery（外送）", word)
}

var plainCode = lazy.Regexp(`^[0-9A-Za-z_-]{1,32}$`)

// Locate works out an outlet. It calls only for what was not given: a delivery
// store's be_code, or today's date.
func (s *Shop) Locate(ctx context.Context, w Where) (o source.Outlet, err error) {
	o = source.Outlet{Store: tidy(w.Store), BeCode: tidy(w.BeCode)}
	if !plainCode.MatchString(o.Store) || o.BeCode != "" && !plainCode.MatchString(o.BeCode) {
		return o, fault.New(fault.Invalid, "bad-store", "%.40q is not a store's code, such as 1450056; fairtable menu stores finds it",
			"%.40q 不是 1450056 这样的门店编号；可用 fairtable menu stores 查找", strings.TrimSpace(w.Store+" "+w.BeCode))
	}
	if o.Channel, err = channelOf(w.Channel, w.Address); err != nil {
		return o, err
	}
	switch {
	case o.Channel == source.Pickup && o.BeCode != "", o.Channel != source.Delivery && w.Address != "":
		return o, fault.New(fault.Invalid, "bad-channel", "a be_code goes with drive-through or delivery, and an address with delivery; give that channel too",
			"业务编码只用于得来速或外送，地址只用于外送；请同时指定相应的渠道")
	case o.Channel == source.DriveThrough && o.BeCode == "":
		return o, fault.New(fault.Invalid, "be-code-needed", "a drive-through needs its be_code, which a search for drive-through stores shows", "得来速需要业务编码，查找得来速门店时会列出")
	}
	if o.At, err = s.moment(ctx, tidy(w.At)); err == nil && o.Channel == source.Delivery && o.BeCode == "" {
		o.BeCode, err = s.deliveryCode(ctx, o.Store, w.Address)
	}
	return o, err
}

func (s *Shop) deliveryCode(ctx context.Context, store, address string) (string, error) {
	stores, err := s.deliverers(ctx, address)
	if err != nil {
		return "", err
	}
	for _, r := range stores {
		if r.Code == store && plainCode.MatchString(r.BeCode) {
			return r.BeCode, nil
		}
	}
	return "", fault.New(fault.Conflict, "no-delivery", "store %s does not deliver to that address now; a search for delivery stores shows those that do",
		"门店 %s 现在不配送到这个地址；查找外送门店可看到哪些店能送", store)
}

// moment reads a time of day by the shop's clock, since the user's may be in another zone.
func (s *Shop) moment(ctx context.Context, text string) (order.Moment, error) {
	if text == "" {
		return order.Moment{}, nil
	}
	if clock, err := time.Parse("15:04", text); err == nil {
		now, err := s.now(ctx)
		if err != nil {
			return now, err
		}
		day := now.Time()
		if clock.Format("15:04") <= day.Format("15:04") {
			day = day.AddDate(0, 0, 1)
		}
		text = day.Format(time.DateOnly) + clock.Format(" 15:04")
	}
	at, err := order.ParseMoment(text)
	return at, fault.From(fault.Invalid, "bad-time", err)
}

// Check asks the time, which is the least call that needs the token.
func (s *Shop) Check(ctx context.Context) error {
	_, err := s.now(ctx)
	return err
}

func (s *Shop) now(ctx context.Context) (order.Moment, error) {
	raw, err := s.call(ctx, client.Now, nil)
	if err == nil {
		_, err = expect[reply.Other](client.Now, raw)
	}
	if err != nil {
		return order.Moment{}, err
	}
	if replies, _ := reply.Parse(raw); !replies[0].At.IsZero() {
		return replies[0].At, nil
	}
	return order.Moment{}, errEmpty
}

// at returns the arguments that name an outlet, which are the same for every tool.
func at(o source.Outlet) arguments {
	args := arguments{"storeCode": o.Store, "orderType": 1, "beType": beTypes[o.Channel]}
	if o.Channel == source.Delivery {
		args["orderType"] = 2
	}
	if o.BeCode != "" {
		args["beCode"] = o.BeCode
	}
	if !o.At.IsZero() {
		args["reservationDate"] = o.At.String()
	}
	return args
}
