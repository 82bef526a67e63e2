package counter

import (
	"fmt"
	"strings"
	"testing"

	"github.com/fairtable/fairtable/internal/access"
	"github.com/fairtable/fairtable/internal/fault"
	"github.com/fairtable/fairtable/internal/store/storetest"
	"github.com/fairtable/fairtable/order"
)

var stranger = access.Caller{Role: access.Anonymous, Client: "127.0.0.1"}

// endless is a duel that keeps beta busy for far longer than any test runs.
const endless = `{"wishes":{"people":200,"kcal_min":2000,"tags":["burger","side","drink","dessert","chicken","beef"]}}`

// tiny is a problem for tests that are not about the search.
var tiny = `{"task":{"diners":[{"name":"A","kcal_min":100}]},"menu":` + encode(tinyMenu()) + `}`

func tinyMenu() *order.Menu {
	m := wideMenu(3, 1, 1, 1)
	m.Name, m.Foods = "Corner shop", m.Foods[:3]
	return m
}

func open(t testing.TB, config Config) *Counter {
	t.Helper()
	if config.Store == nil {
		config.Store = storetest.Open(t)
	}
	c := must(Open(t.Context(), config))
	t.Cleanup(c.Close)
	return c
}

func must[T any](v T, err error) T {
	if err != nil {
		panic(err)
	}
	return v
}

func request[T any](format string, args ...any) (r T) {
	if err := Decode(fmt.Appendf(nil, format, args...), &r); err != nil {
		panic(err)
	}
	return r
}

func wantFault(t *testing.T, err error, kind fault.Kind, part string) {
	t.Helper()
	if f := fault.Of(err); err == nil || f.Kind != kind || !strings.Contains(f.Code+" "+f.Message.EN, part) {
		t.Errorf("got %v (kind %d), want kind %d with %q", err, f.Kind, kind, part)
	}
}

// wideMenu has offers whose rounds each take some picks from many choices.
func wideMenu(offers, rounds, picks, choices int) *order.Menu {
	m := &order.Menu{Format: order.MenuFormat, Origin: order.Mock}
	for i := range 1000 {
		m.Foods = append(m.Foods, order.Food{Code: fmt.Sprint("f", i), Tags: []string{"main"}, Nutrition: &order.Nutrition{Kcal: new(50 + i*37%400), Protein: new(1 + i*7%20)}})
	}
	for i := range offers {
		offer := order.Offer{Code: fmt.Sprint("o", i), Price: order.Fen(500 + i*131%2000)}
		for r := range rounds {
			round := order.Round{Pick: picks}
			for c := range choices {
				round.Choices = append(round.Choices, order.Choice{Food: fmt.Sprint("f", (i+r*50+c)%1000), Extra: order.Fen(c % 7 * 10)})
			}
			offer.Rounds = append(offer.Rounds, round)
		}
		m.Offers = append(m.Offers, offer)
	}
	return m
}
