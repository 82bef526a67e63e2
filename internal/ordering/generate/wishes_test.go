package generate_test

import (
	"encoding/json"
	"fmt"
	"strings"
	"testing"

	"github.com/fairtable/fairtable/internal/ordering/demo"
	"github.com/fairtable/fairtable/internal/ordering/generate"
	"github.com/fairtable/fairtable/order"
)

func TestWishesBecomeLimitsOnEachPlate(t *testing.T) {
	type wishes = generate.Wishes
	type plate = generate.PlateWishes
	goals := func(g ...generate.Goal) []generate.Goal { return g }
	for _, c := range []struct {
		wishes
		want string // in the last diner's JSON
	}{
		{wishes{}, `"needs":["main"],"at_most":{"dessert":1,"drink":1},"no_repeats":true,"kcal_min":400}`},
		{wishes{PlateWishes: plate{Goals: goals(generate.Balanced)}}, `"needs":["main","side","drink"]`},
		{wishes{PlateWishes: plate{Goals: goals(generate.Protein)}}, `"kcal_min":400,"kcal_max":1000,"protein_min":30}`},
		{wishes{PlateWishes: plate{Goals: goals(generate.LowCal)}}, `"kcal_min":250,"kcal_max":450}`},
		{wishes{PlateWishes: plate{Goals: goals(generate.LowCal), KcalMax: new(360)}}, `"kcal_min":200,"kcal_max":360}`},
		{wishes{PlateWishes: plate{Goals: goals(generate.LowSodium, generate.LowCal, generate.Protein)}}, `"kcal_max":450,"protein_min":30,"sodium_max":900}`},
		{wishes{PlateWishes: plate{Goals: goals(generate.Balanced), KcalMin: new(1200)}}, `"kcal_min":1200,"kcal_max":1800,`},
		{wishes{PlateWishes: plate{Goals: goals(generate.Protein), ProteinMin: new(60)}}, `"kcal_max":1500,"protein_min":60}`},
		{wishes{PlateWishes: plate{Goals: goals(generate.Balanced), Exclude: []string{"饮料"}}}, `"needs":["main","side"],"avoid":["drink"]`},
		{wishes{Must: []string{"cone", "巨无霸"}}, `"needs":["main","big-mac"]`},
		{wishes{PlateWishes: plate{Needs: []string{"milk", "latte"}}}, `"drink":2}`},
		{wishes{PlateWishes: plate{Needs: []string{"milk", "coffee"}}}, `"drink":2}`},
		{wishes{PlateWishes: plate{Needs: []string{"milk", "dairy", "drink"}}}, `"drink":1}`},
		{wishes{PlateWishes: plate{KcalMin: new(500), KcalMax: new(700)}}, `"kcal_min":500,"kcal_max":700}`},
		{wishes{Must: []string{"cone", "cone", "cone", "cone"}}, `"needs":["main","cone","cone"],"at_most":{"dessert":2,"drink":1},"kcal_min"`},
	} {
		c.People = 2
		task, err := c.Task(demo.Menu())
		if err != nil {
			t.Fatal(err)
		}
		if got, _ := json.Marshal(task.Diners[1]); !strings.Contains(string(got), c.want) {
			t.Errorf("got %s, want %s in it", got, c.want)
		}
	}
}

func TestEveryNutrientsLimitsReachTheDiner(t *testing.T) {
	for _, n := range order.Nutrients() {
		w := generate.Wishes{People: 1}
		if err := json.Unmarshal(fmt.Appendf(nil, `{"%s_min":7,"%[1]s_max":9}`, n), &w.PlateWishes); err != nil {
			t.Fatal(err)
		}
		task, err := w.Task(demo.Menu())
		if err != nil {
			t.Fatal(err)
		}
		if floor, ceiling := task.Diners[0].Limits(n); floor == nil || ceiling == nil || *floor != 7 || *ceiling != 9 {
			t.Errorf("%s: got %+v", n, task.Diners[0])
		}
	}
}

func TestDrawnTasksAreValidAndVaried(t *testing.T) {
	m, seen := demo.Menu(), map[string]bool{}
	for seed := range uint64(100) {
		task := generate.Draw(m, seed)
		if err := task.Validate(m); err != nil {
			t.Fatal(err)
		}
		text, _ := json.Marshal(task)
		seen[string(text)] = true
	}
	if len(seen) < 90 {
		t.Errorf("only %d different tasks", len(seen))
	}
}
