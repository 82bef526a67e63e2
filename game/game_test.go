package game_test

import (
	"encoding/json"
	"fmt"
	"strings"
	"testing"

	"github.com/fairtable/fairtable/examples/lightcycles/cycles"
	"github.com/fairtable/fairtable/game"
	"github.com/fairtable/fairtable/lang"
)

func ExamplePlay() {
	setup, _ := cycles.Game.Setup([]string{"ann", "bob"}, nil, game.SeedOf("7"))
	s := cycles.Game.Start(setup)
	for _, move := range []game.Move{
		`{"action":"left"}`,
		`["down"]`,
		`{"action":"Down","thought_process":"away from the edge"}`,
		`{"action":"down"}`,
		game.Resignation,
		game.Resignation,
	} {
		if logged, err := game.Play(s, 0, move); err != nil {
			fmt.Println(err)
		} else {
			fmt.Println(logged)
		}
	}
	// Output:
	// you cannot turn back; legal: up (w), right (d), down (s)
	// a move must be one JSON object, such as {"action":"..."}; legal: up (w), right (d), down (s)
	// {"action":"down"}
	// it is not your turn; legal: wait
	// {"action":"resign"}
	// the match is over
}

func TestSetup(t *testing.T) {
	g := game.Game{
		ID: "demo", Seats: game.Seats{Min: 2, Max: 3},
		Options: []game.Option{
			{Name: "pace", Default: "slow", Choices: []string{"slow", "fast"}},
			{Name: "rounds", Default: "3", Min: 1, Max: 9},
			{Name: "motto"},
		},
		Check: func(seats int, o game.Options) error {
			if o.Int("rounds") < seats {
				return lang.Errorf("too few rounds", "轮数太少")
			}
			return nil
		},
	}
	for _, c := range []struct {
		players string
		options map[string]string
		want    string
	}{
		{"a,b", nil, "map[motto: pace:slow rounds:3]"},
		{"a,b", map[string]string{"Pace": " FAST", "rounds": "+07", "motto": "Go"}, "map[motto:Go pace:fast rounds:7]"},
		{"a,b", map[string]string{"pase": "fast"}, `demo has no option "pase"; did you mean "pace"?`},
		{"a,b", map[string]string{"pace": "warp"}, `option pace: "warp" is not a choice; use one of: slow, fast`},
		{"a,b", map[string]string{"pace": "fast", "PACE": "slow"}, "option pace is given twice"},
		{"a,b", map[string]string{"rounds": "10"}, `option rounds: "10" is not a whole number from 1 to 9`},
		{"a,b", map[string]string{"rounds": "1"}, "too few rounds"},
		{"a", nil, "demo takes 2 to 3 players, not 1"},
		{"a,a", nil, `two players are called "a"`},
		{"a,", nil, `the name "" must be one line of 1 to 128 characters`},
		{"a,b\nc", nil, `the name "b\nc" must be one line of 1 to 128 characters`},
	} {
		setup, err := g.Setup(strings.Split(c.players, ","), c.options, game.Seed{})
		got := fmt.Sprint(setup.Options)
		if err != nil {
			got = err.Error()
		}
		if got != c.want {
			t.Errorf("Setup(%q, %v) = %s, want %s", c.players, c.options, got, c.want)
		}
	}
}

func TestDecode(t *testing.T) {
	const notWhole = `"amount" must be a whole number`
	for amount, want := range map[string]string{
		`60`: "60", `60.0`: "60", `"60"`: "60", `6e1`: "60", `-3`: "-3", `null`: "0",
		`21.5`: notWhole, `"NaN"`: notWhole, `"Inf"`: notWhole, `1e10`: notWhole, `""`: notWhole, `true`: notWhole, `[1]`: notWhole,
	} {
		var m struct{ Amount game.Int }
		err := game.Move(`{"amount":` + amount + `}`).Decode(&m)
		got := fmt.Sprint(m.Amount)
		if err != nil {
			got = err.Error()
		}
		if got != want {
			t.Errorf("%s gives %s, want %s", amount, got, want)
		}
	}
}

// Stored records depend on these draws. They may never change.
func TestDrawsArePinned(t *testing.T) {
	seed := game.SeedOf("7").Derive("hand", 1)
	r, deck := seed.Rand(), []int{0, 1, 2, 3, 4, 5, 6, 7, 8, 9}
	game.Shuffle(r, deck)
	got := fmt.Sprint(seed.String()[:16], deck, r.IntN(1_000_000), " ", r.Seed().String()[:16])
	if want := "245b44623ce9b50e[4 7 5 9 6 3 1 8 2 0] 463334 380b4927fba74087"; got != want {
		t.Errorf("got %s, want %s", got, want)
	}
	if game.SeedOf(seed.String()) != seed {
		t.Error("a printed seed does not read back")
	}
}

func TestShuffleIsEven(t *testing.T) {
	const orders, each = 24, 1000
	r, seen := game.Seed{}.Rand(), map[[4]int]float64{}
	for range orders * each {
		deck := [4]int{0, 1, 2, 3}
		game.Shuffle(r, deck[:])
		seen[deck]++
	}
	chiSquared := 0.0
	for _, n := range seen {
		chiSquared += (n - each) * (n - each) / each
	}
	if len(seen) != orders || chiSquared > 49.7 { // the 99.9th percentile
		t.Errorf("%d orders, chi-squared %.1f", len(seen), chiSquared)
	}
}

func FuzzDecode(f *testing.F) {
	f.Add(`{"action":"raise","amount":"60"}`)
	f.Add(`null`)
	f.Fuzz(func(t *testing.T, text string) {
		var m struct{ Amount game.Int }
		err := game.Move(text).Decode(&m)
		var object map[string]json.RawMessage
		if err == nil && (json.Unmarshal([]byte(text), &object) != nil || object == nil) {
			t.Errorf("%q is taken for an object", text)
		}
		if err != nil && lang.Of(err).ZH == err.Error() {
			t.Errorf("%q: the error is not translated: %v", text, err)
		}
	})
}
