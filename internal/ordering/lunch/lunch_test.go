package lunch_test

import (
	"fmt"
	"testing"

	"github.com/fairtable/fairtable/internal/ordering/lunch"
	"github.com/fairtable/fairtable/order"
	"github.com/fairtable/fairtable/order/solve"
)

func TestAMenuTooLargeToSolveCanStillBeJudged(t *testing.T) {
	m := &order.Menu{Format: order.MenuFormat, Origin: order.Mock, Foods: []order.Food{{Code: "a"}, {Code: "b"}}}
	for i := range 400 {
		choices := []order.Choice{{Food: "a"}, {Food: "b", Extra: order.Fen(i)}}
		m.Offers = append(m.Offers, order.Offer{Code: fmt.Sprint(i), Price: 900, Rounds: []order.Round{{Pick: 1, Choices: choices}}})
	}
	for i := range 20 {
		m.Coupons = append(m.Coupons, order.Coupon{ID: fmt.Sprint(i), Kind: order.ThresholdCoupon, Min: new(order.Fen(5000)), Off: new(order.Fen(i))})
	}
	task := &order.Task{Diners: []order.Diner{{Name: "A"}}}
	if _, err := lunch.Order(t.Context(), m, task, solve.Options{}); err == nil {
		t.Fatal("the menu is not too large")
	}
	plan := &order.Plan{
		Orders: []order.Order{{Lines: []order.Line{{Offer: "7", Qty: 1, Picks: [][]string{{"b"}}}}}},
		Plates: []order.Plate{{Diner: "A", Foods: []string{"b"}}},
	}
	if review, err := lunch.Judge(t.Context(), m, task, plan, solve.Options{}); err != nil || !review.Valid || *review.Total != 907 || review.Optimum != nil {
		t.Errorf("%+v, %v", review, err)
	}
	if _, err := lunch.Judge(t.Context(), m, &order.Task{}, plan, solve.Options{}); err == nil {
		t.Error("a task with no diners is judged")
	}
}
