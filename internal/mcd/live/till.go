package live

import (
	"cmp"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"slices"
	"strconv"
	"strings"

	"github.com/fairtable/fairtable/internal/fault"
	"github.com/fairtable/fairtable/internal/lazy"
	"github.com/fairtable/fairtable/internal/mcd/client"
	"github.com/fairtable/fairtable/internal/mcd/reply"
	"github.com/fairtable/fairtable/internal/ordering/source"
)

// A Till answers questions about one outlet, and asks the server each only once.
// It holds the owner's coupon codes, so keep it for one job, on one goroutine.
type Till struct {
	shop   *Shop
	outlet source.Outlet
	known  map[string][]byte // exchanges without coupon codes, by request
	codes  map[string]string // the real code for each stand-in
}

// Till opens an outlet's till. It sends nothing.
func (s *Shop) Till(o source.Outlet) *Till {
	return &Till{s, o, map[string][]byte{}, map[string]string{}}
}

// call returns an exchange in which stand-ins have replaced all coupon codes.
func (t *Till) call(ctx context.Context, tool string, args arguments) ([]byte, error) {
	key := fmt.Sprint(tool, args)
	if raw, found := t.known[key]; found {
		return raw, nil
	}
	raw, err := t.shop.call(ctx, tool, args)
	if err != nil {
		return nil, err
	}
	t.known[key] = t.hideCodes(raw)
	return t.known[key], nil
}

// couponCode matches the field in JSON, and in the JSON inside a result's text.
var couponCode = lazy.Regexp(`(?i)("couponCode\\*"\s*:\s*\\*")([^"\\]+)|\bMCD[0-9A-Z]{12,}`)

func (t *Till) hideCodes(raw []byte) []byte {
	standIn := func(code string) string {
		for name, known := range t.codes {
			if known == code {
				return name
			}
		}
		name := fmt.Sprintf("hidden-%03d", len(t.codes)+1)
		t.codes[name] = code
		return name
	}
	text := couponCode.ReplaceAllStringFunc(string(raw), func(found string) string {
		parts := couponCode.FindStringSubmatch(found)
		return parts[1] + standIn(cmp.Or(parts[2], found))
	})
	for name, code := range t.codes {
		if len(code) >= 12 { // anything shorter could be part of a product's code
			text = strings.ReplaceAll(text, code, name)
		}
	}
	return []byte(text)
}

func askTill[B reply.Body](ctx context.Context, t *Till, tool string, args arguments) (body B, err error) {
	raw, err := t.call(ctx, tool, args)
	if err != nil {
		return body, err
	}
	return expect[B](tool, raw)
}

// Menu returns what is on sale.
func (t *Till) Menu(ctx context.Context) (reply.Menu, error) {
	menu, err := askTill[reply.Menu](ctx, t, client.Meals, at(t.outlet))
	if errors.Is(err, errEmpty) {
		err = fault.New(fault.Conflict, "empty-menu", "the menu is empty at %s; check the code, or ask for another time", "菜单是空的（%s）；请核对门店编号，或换一个时间", t.outlet.Label())
	}
	return menu, err
}

// Detail returns a product's rounds.
func (t *Till) Detail(ctx context.Context, code string) (reply.Detail, error) {
	return askTill[reply.Detail](ctx, t, client.Detail, t.detailArguments(code))
}

func (t *Till) detailArguments(code string) arguments {
	args := at(t.outlet)
	args["code"] = code
	return args
}

// Coupons returns the owner's coupons for the outlet, with stand-ins for their codes.
func (t *Till) Coupons(ctx context.Context) (reply.Coupons, error) {
	coupons, err := askTill[reply.Coupons](ctx, t, client.StoreCoupons, at(t.outlet))
	if isNothing(err) {
		return nil, nil
	}
	return coupons, err
}

// An Item is one line to be quoted. A set needs picks for all its rounds.
type Item struct {
	Code     string
	Quantity int
	Picks    []reply.Pick
	Coupon   reply.Coupon // one of this till's, or zero
}

// Quote prices an order, with a card unless that is zero. It creates nothing.
func (t *Till) Quote(ctx context.Context, card reply.CardKey, items ...Item) (reply.Quote, error) {
	return askTill[reply.Quote](ctx, t, client.Price, t.quoteArguments(card, items...))
}

func (t *Till) quoteArguments(card reply.CardKey, items ...Item) arguments {
	var lines []arguments
	for _, item := range items {
		line := arguments{"productCode": item.Code, "quantity": item.Quantity}
		if len(item.Picks) > 0 {
			line["roundList"] = roundList(item.Picks)
		}
		if item.Coupon.ID != "" {
			line["couponId"], line["couponCode"] = item.Coupon.ID, t.codes[string(item.Coupon.Code)]
		}
		lines = append(lines, line)
	}
	args := at(t.outlet)
	args["items"] = lines
	if card.MembershipCode != "" {
		args["withOrder"] = arguments{"membershipCode": card.MembershipCode, "membershipSpecId": card.SpecID}
	} else if card.CardID != "" {
		kind, _ := strconv.Atoi(card.CardType) // declared as an integer
		args["withOrder"] = arguments{"cardId": card.CardID, "cardType": kind}
	}
	return args
}

func roundList(picks []reply.Pick) (rounds []arguments) {
	for _, pick := range picks {
		i := slices.IndexFunc(rounds, func(r arguments) bool { return r["round"] == pick.Round })
		if i < 0 {
			i, rounds = len(rounds), append(rounds, arguments{"round": pick.Round, "comboItemList": []arguments{}})
		}
		rounds[i]["comboItemList"] = append(rounds[i]["comboItemList"].([]arguments), arguments{"code": pick.Code, "quantity": pick.Quantity})
	}
	return rounds
}

// A Saved is one exchange, with stand-ins for coupon codes, as menu import reads it.
type Saved struct {
	Name string          `json:"name"` // fit to be a file's
	Data json.RawMessage `json:"data"`
}
