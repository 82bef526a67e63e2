package advice

import (
	"testing"

	"github.com/fairtable/fairtable/order"
)

// A lower figure here would call a fix impossible, and a higher one would make an invalid task.
func TestTheLargestFiguresAreThoseThatATaskTakes(t *testing.T) {
	for field, set := range map[string]func(task *order.Task, over int){
		"max_pieces": func(task *order.Task, over int) { task.Diners[0].MaxPieces = new(mostPieces + over) },
		"kcal_max":   func(task *order.Task, over int) { task.Diners[0].KcalMax = new(mostAmount + over) },
		"max_items":  func(task *order.Task, over int) { task.MaxItems = new(mostItems + over) },
		"budget":     func(task *order.Task, over int) { task.Budget = new(order.Fen(mostBudget + over)) },
	} {
		for over := range 2 {
			task := &order.Task{Diners: []order.Diner{{Name: "A"}}}
			set(task, over)
			if err := task.Validate(&order.Menu{}); (err == nil) != (over == 0) {
				t.Errorf("%s at %d over the largest: %v", field, over, err)
			}
		}
	}
}
