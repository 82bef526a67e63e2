package ordertest

import (
	"bytes"
	"encoding/json"
	"testing"

	"github.com/fairtable/fairtable/internal/reference"
	"github.com/fairtable/fairtable/order"
)

// A Case is a task with the answer that an outside solver proved.
type Case struct {
	Name   string
	Menu   *order.Menu
	Task   *order.Task
	Status order.Status
	Total  order.Fen
}

// Cases reads the reference cases, or skips the test if there are none. Those
// of one store share its menu.
func Cases(t testing.TB) []Case {
	t.Helper()
	var cases []Case
	menus := map[string]*order.Menu{}
	for line := range bytes.Lines(bytes.TrimSpace(reference.Read(t, "ordering/cases/answers.jsonl"))) {
		var answer struct {
			Menu, Task string
			Status     order.Status
			Total      order.Fen
		}
		if err := json.Unmarshal(line, &answer); err != nil {
			t.Fatal(err)
		}
		menu := menus[answer.Menu]
		if menu == nil {
			var err error
			if menu, err = order.ParseMenu(reference.Read(t, "ordering/cases/"+answer.Menu)); err != nil {
				t.Fatal(err)
			}
			menus[answer.Menu] = menu
		}
		task, err := order.ParseTask(reference.Read(t, "ordering/cases/"+answer.Task), menu)
		if err != nil {
			t.Fatal(err)
		}
		cases = append(cases, Case{answer.Task, menu, task, answer.Status, answer.Total})
	}
	return cases
}
