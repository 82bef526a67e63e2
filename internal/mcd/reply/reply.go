// Package reply reads what McDonald's China's MCP server answers. It finds the
// payload in any of the layouts that a reply is saved in, and tells from the
// content alone which tool answered. The prose around a payload gives orders to
// a language model; it is skipped, never obeyed or shown.
package reply

import (
	"fmt"

	"github.com/fairtable/fairtable/internal/lazy"
	"github.com/fairtable/fairtable/lang"
	"github.com/fairtable/fairtable/order"
)

// ErrNotReply is returned for text that is no reply at all, as opposed to a damaged one.
var ErrNotReply = lang.Errorf("holds no reply from McDonald's MCP server", "其中没有麦当劳 MCP 服务的响应")

// A Reply is one answer of the server.
type Reply struct {
	// At is the server's clock; zero if the envelope was not kept.
	At order.Moment
	// Body is a [Menu], [Detail], [Nutrition], [Coupons], [Wallet], [Quote],
	// [Failure] or [Other].
	Body Body
}

// A Body is the content of a reply.
type Body interface{ body() }

func (Menu) body()      {}
func (Detail) body()    {}
func (Nutrition) body() {}
func (Coupons) body()   {}
func (Wallet) body()    {}
func (Quote) body()     {}
func (Failure) body()   {}
func (Other) body()     {}

// A Failure is a refusal. Most come with HTTP 200 and isError false.
type Failure struct {
	Code    string // empty if the server gave none
	Message string // without coupon codes or tokens
	// Request is the quote that was refused, if that was saved with the reply.
	Request *QuoteRequest
}

// The codes with which the server refuses what is in a request, and not its
// store, time or form.
const (
	NoSuchProduct = "60001"
	NotOnSale     = "60006"
	CouponRefused = "600012"
)

// RefusesGoods reports whether another product or coupon might have been accepted.
func (f Failure) RefusesGoods() bool {
	return f.Code == NoSuchProduct || f.Code == NotOnSale || f.Code == CouponRefused
}

// Other is a reply that says nothing about a store's menu.
type Other struct {
	What lang.Text
	// Data is its JSON or its prose, for [Other.Stores] and the like.
	Data Secret
}

// A Secret is personal, as a redeemable coupon code is. It prints as "[hidden]";
// convert a code to a string only to send it back to the server.
type Secret string

const hidden = "[hidden]"

// Format implements [fmt.Formatter].
func (Secret) Format(f fmt.State, _ rune) { _, _ = f.Write([]byte(hidden)) }

// MarshalText implements [encoding.TextMarshaler].
func (Secret) MarshalText() ([]byte, error) { return []byte(hidden), nil }

var secretPattern = lazy.Regexp(`(?i)MCD[0-9A-Z]{8,}|[0-9A-Z_-]{20,}`)

// scrub hides what could be a coupon code or a token in the server's words.
func scrub(s string) string { return secretPattern.ReplaceAllString(s, hidden) }
