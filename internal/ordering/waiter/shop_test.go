package waiter

import (
	"fmt"
	"math/rand/v2"
	"strings"
	"testing"

	"github.com/fairtable/fairtable/internal/llm"
	"github.com/fairtable/fairtable/internal/ordering/agents"
	"github.com/fairtable/fairtable/internal/ordering/demo"
	"github.com/fairtable/fairtable/order"
	"github.com/fairtable/fairtable/order/judge"
)

func demoDesk() *agents.Desk {
	return agents.NewDesk(demo.Menu(), &order.Task{Diners: []order.Diner{{Name: "A"}}}, 1)
}

func TestThePagesHoldEveryOfferOnce(t *testing.T) {
	s, all := newShop(demoDesk()), ""
	for page := 1; ; page++ {
		text, err := s.listOffers(fmt.Appendf(nil, `{"page":"%d"}`, page))
		if err != nil {
			break
		}
		all += text
	}
	for _, o := range s.Menu.Offers {
		if n := strings.Count(all, `"offer":"`+o.Code+`"`); n != 1 {
			t.Errorf("%s is listed %d times", o.Code, n)
		}
	}
}

func randomOrder(r *rand.Rand, m *order.Menu) order.Order {
	o := order.Order{Card: r.IntN(2) == 0}
	coupon := m.Coupons[r.IntN(len(m.Coupons))]
	if r.IntN(3) > 0 {
		o.Coupon = coupon.ID
	}
	for range 1 + r.IntN(3) {
		offer, found := m.Offer(coupon.Offer)
		if !found || r.IntN(2) == 0 {
			offer = m.Offers[r.IntN(len(m.Offers))]
		}
		line := order.Line{Offer: offer.Code, Qty: []int{0, 1, 1, 1, 1, 1, 2}[r.IntN(7)]}
		for _, round := range offer.Rounds {
			picks := make([]string, round.Pick+r.IntN(20)/19)
			for i := range picks {
				picks[i] = round.Choices[r.IntN(len(round.Choices))].Food
			}
			line.Picks = append(line.Picks, picks)
		}
		o.Lines = append(o.Lines, line)
	}
	return o
}

func TestAQuoteAgreesWithTheJudge(t *testing.T) {
	s, r, quoted := newShop(demoDesk()), rand.New(rand.NewPCG(1, 2)), 0
	j, err := judge.New(s.Menu, s.task)
	if err != nil {
		t.Fatal(err)
	}
	const orders = 1000
	for range orders {
		o := randomOrder(r, s.Menu)
		verdict := j.Check(&order.Plan{Orders: []order.Order{o}, Plates: []order.Plate{{Diner: "A", Foods: o.Lines[0].Picks[0][:1]}}})
		sound := true
		for _, v := range verdict.Violations {
			sound = sound && (v.Severity != judge.Fatal || !strings.HasPrefix(v.Evidence.Path, "orders"))
		}
		got, err := s.quote([]byte(compact(o)))
		if sound != (err == nil) || sound && got != fmt.Sprintf(`{"price":%d}`, *verdict.Total) {
			t.Fatalf("%s: %s, %v; the judge says %s", compact(o), got, err, compact(verdict))
		}
		if sound {
			quoted++
		}
	}
	if quoted < orders/5 || quoted > orders*4/5 {
		t.Errorf("%d of %d were quoted, which hardly tests one side", quoted, orders)
	}
}

func FuzzHear(f *testing.F) {
	f.Add(`{"tool":"quote","arguments":{"order":{"card_id":"x","lines":[{"offer":"big-mac","qty":-1,"picks":[[],["a"]]}]}}}`)
	f.Add(`{"name":"list-foods","parameters":{"page":9223372036854775807}} {"action":"offer-detail","offer":"big-mac"}`)
	f.Add(`{"function":{"name":"submit","arguments":"{\"orders\":[{\"lines\":[]}],\"plates\":[]}"}}`)
	s := newShop(demoDesk())
	f.Fuzz(func(t *testing.T, text string) {
		c := &Conversation{desk: agents.NewDesk(s.Menu, s.task, 1), shop: s, asked: map[string]int{}}
		if plan, _ := c.hear(llm.Reply{Message: llm.Message{Content: text}}, 9); plan == nil && c.request("", 9).Messages[2].Content == "" {
			t.Errorf("%q is neither an answer nor answered", text)
		}
	})
}
