package ordering

import (
	"encoding/json"
	"flag"
	"fmt"
	"testing"

	"github.com/fairtable/fairtable/game"
	"github.com/fairtable/fairtable/game/gametest"
	"github.com/fairtable/fairtable/internal/ordering/score"
)

var deals = flag.Int("deals", 30, "how many deals measure the bots and the views")

// Most tests play one task for one diner, with a budget of ¥33. Its optimum is
// the meal on coupon c2: ¥29.10, less ¥1 each for pork-egg and zero-cola.
const (
	lunchOrders = `"orders":[{"coupon":"c2","card":false,"lines":[{"offer":"meal","qty":1,"picks":[["pork-egg"],["fries-s"],["zero-cola"]]}]}]`
	lunchPlates = `"plates":[{"diner":"A","foods":["pork-egg","fries-s","zero-cola"]}]`
	lunchPlan   = lunchOrders + "," + lunchPlates
	lunchMove   = `{"action":"plan",` + lunchPlan + `}`
	lunchTyped  = "meal(pork-egg fries-s zero-cola) c2; A: pork-egg fries-s zero-cola"
)

func lunch(t testing.TB, seats int) *state { return dealt(t, "3", seats, "1") }

func dealt(t testing.TB, seed any, seats int, diners string) *state {
	t.Helper()
	names := []string{"Ann", "Bo", "Cy", "Di", "Ed", "Flo"}[:seats]
	setup, err := Game.Setup(names, map[string]string{"diners": diners}, game.SeedOf(fmt.Sprint(seed)))
	if err != nil {
		t.Fatal(err)
	}
	return Game.Start(setup).(*state)
}

// play makes a move in JSON or in the short form.
func play(t testing.TB, s *state, seat game.Seat, written string) game.Move {
	t.Helper()
	move, err := game.Move(written), error(nil)
	if written[0] != '{' {
		move, err = s.Parse(seat, written)
	}
	if err == nil {
		move, err = game.Play(s, seat, move)
	}
	if err != nil {
		t.Fatalf("%s: %v", written, err)
	}
	return move
}

func encode(t testing.TB, v any) string {
	t.Helper()
	data, err := json.Marshal(v)
	if err != nil {
		t.Fatal(err)
	}
	return string(data)
}

func TestContract(t *testing.T) {
	gametest.Run(t, Game, gametest.Case{Matches: 1}, gametest.Case{Seats: 3, Options: map[string]string{"diners": "1"}, Matches: 1})
}

func TestVersionFollowsTheScorer(t *testing.T) {
	if want := map[int]string{1: "ordering-rules/1"}[Game.Version]; score.Rules != want {
		t.Errorf("version %d of the game scores by %q, not %q: raise it", Game.Version, want, score.Rules)
	}
}

func TestStrongBeatsRandom(t *testing.T) {
	got := gametest.Measure(t, Game, gametest.Case{Matches: 2 * *deals}, "strong", "random")
	if t.Log(got); got.Low <= 0 || got.Wins != got.Matches {
		t.Errorf("strong against random: %v", got)
	}
}

// Only balance, worth 5 points, is left to chance.
func TestStrongEarnsEveryOtherPoint(t *testing.T) {
	var strong, random float64
	for deal := range *deals {
		s, r := dealt(t, deal, 2, "any"), game.SeedOf("bots").Derive("deal", deal).Rand()
		for seat, bot := range []game.Bot{strongBot, randomBot} {
			move := bot(game.TurnOf(s, game.Seat(seat), nil), r)
			if made := play(t, s, game.Seat(seat), string(move)); made != move {
				t.Errorf("deal %d: %s is logged as %s", deal, move, made)
			}
		}
		card := s.players[0].card
		for _, part := range card.Parts {
			if !card.Eligible || part.ID != "nutrition" && part.Points.Float() != float64(part.Max) {
				t.Errorf("deal %d: %s: %v of %d: %v", deal, part.ID, part.Points, part.Max, card.Violations)
			}
		}
		strong, random = strong+card.Score.Float(), random+s.players[1].card.Score.Float()
	}
	t.Logf("mean points: strong %.2f, random %.2f", strong/float64(*deals), random/float64(*deals))
}
