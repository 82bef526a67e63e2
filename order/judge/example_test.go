package judge_test

import (
	"fmt"
	"log"

	"github.com/fairtable/fairtable/order"
	"github.com/fairtable/fairtable/order/judge"
)

func ExampleJudge_Check() {
	menu, err := order.ParseMenu([]byte(`{"format": "menu/1", "origin": "mock",
		"foods": [{"code": "cod", "tags": ["main", "fish"]}],
		"offers": [{"code": "one", "price": 2150, "rounds": [{"pick": 1, "choices": [{"food": "cod"}]}]}]}`))
	if err != nil {
		log.Fatal(err)
	}
	j, err := judge.New(menu, &order.Task{Diners: []order.Diner{{Name: "Ann", Avoid: []string{"fish"}}}})
	if err != nil {
		log.Fatal(err)
	}

	verdict := j.Check(&order.Plan{
		Total:  new(order.Fen(2000)),
		Orders: []order.Order{{Lines: []order.Line{{Offer: "one", Qty: 1, Picks: [][]string{{"cod"}}}}}},
		Plates: []order.Plate{{Diner: "Ann", Foods: []string{"cod"}}},
	})
	fmt.Println("valid:", verdict.Valid)
	for _, v := range verdict.Violations {
		fmt.Printf("%s %s at %s: %s\n", v.Severity, v.Code, v.Evidence.Path, v.Message)
	}
	// Output:
	// valid: false
	// warning total-mismatch at total: the plan says ¥20.00, but it costs ¥21.50
	// fatal avoided-food at plates[0]: Ann avoids fish, and the plate has it or may have it
}
