package gametest

import (
	"cmp"
	"fmt"
	"math"
	"slices"
	"testing"

	"github.com/fairtable/fairtable/game"
)

// Strength is how one bot fared against another.
type Strength struct {
	Matches, Wins int
	// Mean is the bot's score a match, less the mean score of the whole table.
	// Low and High are its 95% interval, by the normal approximation with each
	// deal as one sample; that wants 30 deals or more.
	Mean, Low, High float64
}

// String gives the figures in one line.
func (s Strength) String() string {
	return fmt.Sprintf("won %d of %d; %+.2f a match (95%% interval %+.2f to %+.2f)", s.Wins, s.Matches, s.Mean, s.Low, s.High)
}

// Measure seats one bot against rivals in all other seats. Each deal is played
// once with the bot in each seat, which cancels much of the luck. The figures
// are the same on every run.
func Measure(t testing.TB, g game.Game, c Case, bot, rival string) Strength {
	t.Helper()
	seats := c.seats(g)
	if g.Bots[bot] == nil || g.Bots[rival] == nil {
		t.Fatalf("%s lacks the bot %q or %q", g.ID, bot, rival)
	}
	var total Strength
	deals := make([]float64, max(2, (cmp.Or(c.Matches, 200)+seats-1)/seats))
	for deal := range deals {
		setup, err := c.setup(g, deal)
		if err != nil {
			t.Fatal(err)
		}
		for seat := range game.Seat(seats) {
			result, err := duel(g, setup, seat, bot, rival)
			if err != nil {
				t.Fatalf("%s, deal %d, %s in seat %d: %v", g.ID, deal, bot, seat, err)
			}
			deals[deal] += (float64(result.Scores[seat]) - mean(result.Scores)) / float64(seats)
			total.Matches++
			if slices.Contains(result.Winners, seat) {
				total.Wins++
			}
		}
	}
	total.Mean = mean(deals)
	margin := 1.96 * standardError(deals)
	total.Low, total.High = total.Mean-margin, total.Mean+margin
	return total
}

func duel(g game.Game, setup game.Setup, botSeat game.Seat, bot, rival string) (game.Result, error) {
	s, r := g.Start(setup), setup.Seed.Derive("gametest", int(botSeat)).Rand()
	_, err := finish(s, r, func(s game.State, seat game.Seat) game.Move {
		name := rival
		if seat == botSeat {
			name = bot
		}
		return g.Bots[name](game.TurnOf(s, seat, setup.Options), r)
	})
	if err != nil {
		return game.Result{}, err
	}
	return s.Result(), nil
}

func mean[T int | float64](samples []T) float64 {
	var sum T
	for _, x := range samples {
		sum += x
	}
	return float64(sum) / float64(len(samples))
}

func standardError(samples []float64) float64 {
	centre, squares, n := mean(samples), 0.0, float64(len(samples))
	for _, x := range samples {
		squares += (x - centre) * (x - centre)
	}
	return math.Sqrt(squares / (n - 1) / n)
}
