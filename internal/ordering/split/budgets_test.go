package split

import (
	"math/rand/v2"
	"strings"
	"testing"

	"github.com/fairtable/fairtable/internal/ordering/demo"
	"github.com/fairtable/fairtable/order"
	"github.com/fairtable/fairtable/order/solve"
)

func TestLimitsHoldWheneverTheyCoverTheTotal(t *testing.T) {
	random := rand.New(rand.NewPCG(3, 4))
	fen := func(below int64) order.Fen { return order.Fen(random.Int64N(below)) }
	for range 2000 {
		n, total, room := 1+random.IntN(5), fen(100), order.Fen(0)
		weights, limits := make([]order.Fen, n), make([]*order.Fen, n)
		for i := range n {
			if weights[i] = fen(4); random.IntN(4) > 0 {
				limits[i] = new(fen(40))
				room += *limits[i]
			} else {
				room += total
			}
		}
		parts, paid := apportionWithin(total, fen(int64(total)+1), weights, limits), order.Fen(0)
		for i, part := range parts {
			if paid += part; part < 0 || limits[i] != nil && part > *limits[i] {
				t.Fatalf("%v has a part out of bounds at %d", parts, i)
			}
		}
		if (parts != nil) != (room >= total) || parts != nil && paid != total {
			t.Fatalf("%v for %v, with room for %v", parts, total, room)
		}
	}
}

func TestTheSplitSaysWhoIsCovered(t *testing.T) {
	task := &order.Task{NoCoupons: true, Diners: []order.Diner{
		{Name: "Tom", Needs: []string{"big-mac"}, PaysMax: new(order.Fen(1000))}, {Name: "Ann", Needs: []string{"big-mac"}},
	}}
	s := splitOf(t, demo.Menu(), task, solve.DefaultWork)
	if s.Shares[0].Pays != 1000 || !strings.Contains(s.Chat.EN, "cover "+(s.Total/2-1000).String()+" for Tom") {
		t.Errorf("with one budget:\n%s", s.Chat)
	}
	task.Diners[1].PaysMax = task.Diners[0].PaysMax
	if s = splitOf(t, demo.Menu(), task, solve.DefaultWork); s.Shares[0].Pays != s.Total/2 || !strings.Contains(s.Chat.EN, "do not cover") {
		t.Errorf("with two that fall short:\n%s", s.Chat)
	}
}
