package solve_test

import (
	"context"
	"fmt"
	"log"

	"github.com/fairtable/fairtable/order"
	"github.com/fairtable/fairtable/order/solve"
)

func ExampleCheapest() {
	menu, err := order.ParseMenu([]byte(`{"format": "menu/1", "origin": "mock",
		"foods": [{"code": "fish", "tags": ["main"]}],
		"offers": [{"code": "one", "name": "Fish burger", "price": 2150, "rounds": [{"pick": 1, "choices": [{"food": "fish"}]}]}],
		"coupons": [{"id": "half", "kind": "price", "offer": "one", "price": 1075}]}`))
	if err != nil {
		log.Fatal(err)
	}
	task := &order.Task{Budget: new(order.Fen(4000)), Diners: []order.Diner{{Name: "A"}, {Name: "B"}}}

	plan, err := solve.Cheapest(context.Background(), menu, task, solve.Options{})
	if err != nil {
		log.Fatal(err)
	}
	if plan.Total == nil {
		log.Fatal("no plan: ", plan.Status)
	}
	fmt.Println(plan.Status, *plan.Total)
	for _, o := range plan.Orders {
		for _, line := range o.Lines {
			offer, _ := menu.Offer(line.Offer)
			fmt.Println(line.Qty, "×", offer.Label())
		}
		fmt.Println("coupon:", o.Coupon)
	}
	// Output:
	// optimal ¥32.25
	// 2 × Fish burger
	// coupon: half
}
