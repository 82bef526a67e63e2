package order_test

import (
	"fmt"
	"log"

	"github.com/fairtable/fairtable/lang"
	"github.com/fairtable/fairtable/order"
)

// A menu and a task can be built by hand.
func Example() {
	menu := &order.Menu{
		Format: order.MenuFormat,
		Origin: order.Mock,
		Foods:  []order.Food{{Code: "cod", Tags: []string{"main", "fish"}, Nutrition: &order.Nutrition{Kcal: new(480)}}},
		Offers: []order.Offer{{Code: "cod", Price: 2150, Rounds: []order.Round{{Pick: 1, Choices: []order.Choice{{Food: "cod"}}}}}},
	}
	task := &order.Task{
		Budget: new(order.Fen(3000)),
		Diners: []order.Diner{{Name: "Ann", Needs: []string{"main"}, KcalMax: new(-700)}},
	}
	fmt.Println(menu.Validate())
	err := task.Validate(menu)
	fmt.Println(err)
	fmt.Println(lang.Of(err).In(lang.ZH))
	// Output:
	// <nil>
	// diners[0].kcal_max: is -700, but must be from 0 to 1000000
	// diners[0].kcal_max：是 -700，应在 0 到 1000000 之间
}

func ExampleParseTask() {
	menu, err := order.ParseMenu([]byte(`{"format": "menu/1", "origin": "mock",
		"foods": [{"code": "cod", "name": "Cod burger", "tags": ["main", "fish"]}],
		"offers": [{"code": "cod", "price": 2150, "rounds": [{"pick": 1, "choices": [{"food": "cod"}]}]}]}`))
	if err != nil {
		log.Fatal(err)
	}
	task, err := order.ParseTask([]byte(`{"budget": 3000, "diners": [{"name": "Ann", "needs": ["cod burger"], "avoid": ["牛肉"]}]}`), menu)
	if err != nil {
		log.Fatal(err)
	}
	fmt.Println(*task.Budget, task.Diners[0].Needs, task.Diners[0].Avoid)
	// Output: ¥30.00 [cod] [beef]
}
