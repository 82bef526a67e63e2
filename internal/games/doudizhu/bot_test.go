package doudizhu

import (
	"flag"
	"math"
	"testing"

	"github.com/fairtable/fairtable/game"
	"github.com/fairtable/fairtable/game/gametest"
)

var deals = flag.Int("deals", 30, "how many deals measure the strong bot")

// versusRandom plays the first seat as landlord, with the strong bot in one seat
// and random bots in the others.
func versusRandom(t testing.TB, strong game.Seat, deal int) game.Result {
	seed := game.Seed{}.Derive("strength", deal)
	s, r := dealt(t, seed, firstIsLandlord), seed.Rand()
	for s.result == nil {
		bot := game.RandomBot
		if s.turn == strong {
			bot = strongBot
		}
		if _, err := game.Play(s, s.turn, bot(game.TurnOf(s, s.turn, nil), r)); err != nil {
			t.Fatal(err)
		}
	}
	return s.Result()
}

// strength measures the strong bot in one seat.
func strength(t testing.TB, seat game.Seat) gametest.Strength {
	got, n := gametest.Strength{Matches: *deals}, float64(*deals)
	var squares float64
	for deal := range *deals {
		score := float64(versusRandom(t, seat, deal).Scores[seat])
		got.Mean += score / n
		squares += score * score
		if score > 0 {
			got.Wins++
		}
	}
	margin := 1.96 * math.Sqrt((squares-n*got.Mean*got.Mean)/(n-1)/n)
	got.Low, got.High = got.Mean-margin, got.Mean+margin
	return got
}

func TestStrongBeatsRandom(t *testing.T) {
	report := func(name string, got gametest.Strength) {
		t.Logf("%s: %v", name, got)
		if got.Low <= 0 {
			t.Errorf("%s: the interval reaches zero", name)
		}
	}
	for seat, name := range []string{"landlord", "peasant after the landlord", "peasant before the landlord"} {
		report(name, strength(t, game.Seat(seat)))
	}
	report("with bidding", gametest.Measure(t, Game, gametest.Case{Matches: seats * *deals}, "strong", "random"))
}

func BenchmarkMatchOfStrongBots(b *testing.B) {
	for deal := 0; b.Loop(); deal++ {
		seed := game.Seed{}.Derive("benchmark", deal)
		s, r := dealt(b, seed, nil), seed.Rand()
		for s.result == nil {
			if _, err := game.Play(s, s.turn, strongBot(game.TurnOf(s, s.turn, nil), r)); err != nil {
				b.Fatal(err)
			}
		}
	}
}
