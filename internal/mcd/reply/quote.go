package reply

import (
	"encoding/json"
	"fmt"

	"github.com/fairtable/fairtable/order"
)

// A Quote answers calculate-price. It can succeed and still drop a line or cut
// a quantity, so it means little without its request.
type Quote struct {
	Lines []QuoteLine
	// Request is empty unless it was saved with the reply, as
	// {"request": ..., "response": ...}.
	Request QuoteRequest
}

// A QuoteLine is one product that was priced.
type QuoteLine struct {
	Code     string
	Quantity int
	Subtotal order.Fen // negative if the reply does not say
}

// A QuoteRequest is what a quote was asked for.
type QuoteRequest struct {
	Items []QuoteItem
	Card  bool // a card was bought with the order
}

// A QuoteItem is one line of a request.
type QuoteItem struct {
	Code, CouponID string
	Quantity       int
	Changed        bool // has picks or options, which may cost extra
}

// CouponPrice returns what one unit of a product cost with a coupon, if the
// quote shows that and nothing else can have moved the figure.
func (q Quote) CouponPrice() (couponID, product string, price order.Fen, ok bool) {
	var item QuoteItem
	asked, coupons := map[string]int{}, 0
	for _, it := range q.Request.Items {
		if asked[it.Code]++; it.CouponID != "" {
			item, coupons = it, coupons+1
		}
	}
	if coupons != 1 || asked[item.Code] != 1 || item.Quantity != 1 || item.Changed || q.Request.Card {
		return "", "", 0, false
	}
	for _, line := range q.Lines {
		if line.Code == item.Code && line.Quantity == 1 && line.Subtotal >= 0 {
			return item.CouponID, item.Code, line.Subtotal, true
		}
	}
	return "", "", 0, false
}

func parseQuote(data json.RawMessage) (Body, error) {
	var wire struct {
		ProductList []struct{ ProductCode, Quantity, Subtotal scalar }
	}
	var f fields
	f.decode("data", data, &wire)
	var quote Quote
	for i, line := range wire.ProductList {
		path := fmt.Sprintf("data.productList[%d]", i)
		quote.Lines = append(quote.Lines, QuoteLine{
			Code:     string(line.ProductCode),
			Quantity: f.integer(path+".quantity", line.Quantity, 0),
			Subtotal: order.Fen(f.integer(path+".subtotal", line.Subtotal, -1)),
		})
	}
	return quote, f.err
}

func parseRequest(value json.RawMessage) (QuoteRequest, error) {
	for _, wrapper := range []string{"params", "arguments"} {
		if inner := objectOf(value)[wrapper]; inner != nil {
			value = inner
		}
	}
	var wire struct {
		WithOrder map[string]any
		Items     []struct {
			ProductCode, CouponID, Quantity scalar
			RoundList                       []any
			Modification                    map[string]any
		}
	}
	var f fields
	f.decode("request", value, &wire)
	request := QuoteRequest{Card: len(wire.WithOrder) > 0}
	for i, item := range wire.Items {
		request.Items = append(request.Items, QuoteItem{
			Code: string(item.ProductCode), CouponID: string(item.CouponID),
			Quantity: f.integer(fmt.Sprintf("request.items[%d].quantity", i), item.Quantity, 0),
			Changed:  len(item.RoundList)+len(item.Modification) > 0,
		})
	}
	return request, f.err
}
