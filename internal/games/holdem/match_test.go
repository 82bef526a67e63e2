package holdem

import (
	"encoding/json"
	"fmt"
	"slices"
	"strings"
	"testing"

	"github.com/fairtable/fairtable/game"
	"github.com/fairtable/fairtable/internal/games/holdem/engine"
	"github.com/fairtable/fairtable/internal/games/holdem/phh"
)

var names = []string{"ann", "bob", "cat", "dan", "eve", `f'"x`}

func sit(t testing.TB, seats int, seed any, given options) *match {
	t.Helper()
	setup, err := Game.Setup(names[:seats], given, game.SeedOf(fmt.Sprint(seed)))
	if err != nil {
		t.Fatal(err)
	}
	return Game.Start(setup).(*match)
}

// play makes moves in turn.
func play(t testing.TB, m *match, moves ...game.Move) *match {
	t.Helper()
	for _, move := range moves {
		if _, err := game.Play(m, m.ToAct()[0], move); err != nil {
			t.Fatalf("%s: %v", move, err)
		}
	}
	return m
}

func playOut(t testing.TB, m *match, bot game.Bot) *match {
	t.Helper()
	for r := m.seed.Rand(); !m.over(); {
		play(t, m, bot(game.TurnOf(m, m.ToAct()[0], nil), r))
	}
	return m
}

func history(m *match) string {
	var lines []string
	for _, line := range m.History() {
		lines = append(lines, line.EN)
	}
	return strings.Join(lines, "\n")
}

func encode(t *testing.T, v any) string {
	t.Helper()
	data, err := json.Marshal(v)
	if err != nil {
		t.Fatal(err)
	}
	return string(data)
}

// shortStacked plays matches in which seats go bust at every stage, for an ante
// or a blind too.
func shortStacked(t *testing.T, check func(*match)) {
	for seed := range 150 {
		given := options{"hands": "12", "stacks": "carry", "chips": "60", "ante": fmt.Sprint(seed % 3)}
		check(playOut(t, sit(t, 2+seed%5, seed, given), game.RandomBot))
	}
}

func TestButtonMovesAndStacksReset(t *testing.T) {
	m := playOut(t, sit(t, 3, 1, options{"hands": "7"}), game.RandomBot)
	for n, d := range m.deals {
		if want := (m.deals[0].button + game.Seat(n)) % 3; d.button != want || d.small != (want+1)%3 || d.big != (want+2)%3 {
			t.Errorf("hand %d: button %d, blinds %d and %d; want the button at %d", n+1, d.button, d.small, d.big, want)
		}
		if slices.ContainsFunc(d.Setup.Entries, func(e engine.Entry) bool { return e.Stack != 1000 }) {
			t.Errorf("hand %d starts with %v", n+1, d.Setup.Entries)
		}
	}
	if len(m.deals) != 7 || m.Result().Reason != "hands" {
		t.Errorf("%d hands, ended by %q", len(m.deals), m.Result().Reason)
	}
}

func TestTheSeedPlacesTheButton(t *testing.T) {
	var seen [maxSeats]bool
	for seed := range 60 {
		seen[sit(t, maxSeats, seed, nil).current().button] = true
	}
	if slices.Contains(seen[:], false) {
		t.Errorf("seats that had the button: %v", seen)
	}
}

func TestBlindsWhenSeatsGoBust(t *testing.T) {
	var deadSmall, toHeadsUp, early int
	shortStacked(t, func(m *match) {
		for n, d := range m.deals[1:] {
			before, seats := m.deals[n], game.Seat(len(m.names))
			next := (before.big + 1) % seats
			for !slices.Contains(d.seats, next) {
				next = (next + 1) % seats
			}
			if d.big != next || d.big == before.big || d.button != d.seats[len(d.seats)-1] {
				t.Fatalf("hand %d, seats %v: the big blind goes from %d to %d", d.number, d.seats, before.big, d.big)
			}
			if len(d.seats) == 2 != (d.button == d.small) {
				t.Fatalf("hand %d, seats %v: button %d, small blind %d", d.number, d.seats, d.button, d.small)
			}
			for i, seat := range d.seats {
				if got, want := d.Setup.Entries[i].Stack, before.finishing[before.position(seat)]; got != want {
					t.Fatalf("hand %d: seat %d starts with %d, want %d", d.number, seat, got, want)
				}
			}
			deadSmall += count(d.small == noSeat)
			toHeadsUp += count(len(d.seats) == 2 && len(before.seats) > 2)
		}
		early += count(m.Result().Reason == "busted")
	})
	if min(deadSmall, toHeadsUp, early) < 10 {
		t.Errorf("too few cases: %d dead small blinds, %d changes to heads-up, %d early ends", deadSmall, toHeadsUp, early)
	}
}

func count(happened bool) int {
	if happened {
		return 1
	}
	return 0
}

func TestCardsDependOnlyOnSeedAndHand(t *testing.T) {
	calm := playOut(t, sit(t, 6, "same", options{"hands": "9"}), caller)
	wild := playOut(t, sit(t, 5, "same", options{"hands": "9", "stacks": "carry"}), game.RandomBot)
	if last := wild.current(); len(last.seats) == 5 {
		t.Fatal("nobody went bust")
	}
	for n, d := range wild.deals {
		for _, seat := range d.seats {
			if got, want := d.hole(seat, seat), calm.deals[n].hole(seat, seat); !slices.Equal(got, want) {
				t.Errorf("hand %d: seat %d holds %v at one table and %v at the other", n+1, seat, got, want)
			}
		}
		if !slices.Equal(d.Board, calm.deals[n].Board[:len(d.Board)]) {
			t.Errorf("hand %d: boards %v and %v", n+1, d.Board, calm.deals[n].Board)
		}
	}
}

// Nash Arena booked +100 and 0 whatever the pot. Scores here are the chips that
// the exported hands move, replayed from their text.
func TestScoresAreWhatTheExportSettles(t *testing.T) {
	shortStacked(t, func(m *match) {
		hands, err := Hands(m)
		if err != nil {
			t.Fatal(err)
		}
		text, err := phh.EncodeAll(hands)
		if err != nil {
			t.Fatal(err)
		}
		read, err := phh.Parse(text)
		if err != nil {
			t.Fatal(err)
		}
		net, sum := make([]int, len(m.names)), 0
		for n, hand := range read {
			outcome := hand.Replay()
			if outcome.Err != nil || outcome.Custom.EN != "" {
				t.Fatalf("%v %v in\n%s", outcome.Err, outcome.Custom, text)
			}
			for i, stack := range outcome.Stacks {
				won := int((stack - hand.Stacks[i]) / phh.Chip)
				net[hands[n].Seats[i]-1] += won
				sum += won
			}
		}
		if got := m.Result().Scores; !slices.Equal(got, net) || sum != 0 {
			t.Fatalf("scores %v; the export gives %v", got, net)
		}
	})
}

func TestResigning(t *testing.T) {
	resign := func(m *match, seat game.Seat) *match {
		if _, err := game.Play(m, seat, game.Resignation); err != nil {
			t.Fatal(err)
		}
		return m
	}
	t.Run("pays the blinds of the hands left", func(t *testing.T) {
		got := resign(sit(t, 2, 1, options{"hands": "10"}), 0).Result()
		if !slices.Equal(got.Scores, []int{-150, 150}) || !slices.Equal(got.Winners, []game.Seat{1}) || got.Reason != "resigned" {
			t.Errorf("%+v", got)
		}
	})
	t.Run("gives up an all-in", func(t *testing.T) {
		for seed := range 10 {
			m := sit(t, 2, seed, nil)
			first := m.ToAct()[0]
			if got := resign(play(t, m, allIn), first).Result(); got.Scores[first] != -1000 || len(m.view(1 - first).Players[first].Hand) > 0 {
				t.Errorf("%+v after\n%s", got, history(m))
			}
		}
	})
	t.Run("never wins, even from ahead", func(t *testing.T) {
		m := sit(t, 2, 1, options{"hands": "2"})
		first := m.ToAct()[0]
		got := resign(play(t, m, raiseTo(300), allIn, fold), 1-first).Result()
		if got.Scores[1-first] != 290 || !slices.Equal(got.Winners, []game.Seat{first}) {
			t.Errorf("%+v", got)
		}
	})
	t.Run("leaves the others to play on", func(t *testing.T) {
		m := sit(t, 3, 1, nil)
		d := m.current()
		if play(t, resign(m, d.small), call); !slices.Equal(m.ToAct(), []game.Seat{d.big}) || m.Resign(d.small) == nil {
			t.Errorf("%v to act after\n%s", m.ToAct(), history(m))
		}
	})
}

func TestOptionsThatDoNotGoTogether(t *testing.T) {
	for want, given := range map[string]options{
		"small_blind (30) cannot exceed big_blind (20)": {"small_blind": "30"},
		"chips (25) must exceed":                        {"chips": "25", "ante": "5"},
	} {
		if _, err := Game.Configure(2, given); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%v gives %v, want %q", given, err, want)
		}
	}
}
