package doudizhu

import (
	"encoding/json"
	"slices"
	"strings"
	"testing"

	"github.com/fairtable/fairtable/game"
	"github.com/fairtable/fairtable/internal/games/doudizhu/cards"
	"github.com/fairtable/fairtable/lang"
)

var firstIsLandlord = map[string]string{"landlord": "first"}

func dealt(t testing.TB, seed game.Seed, options map[string]string) *state {
	t.Helper()
	setup, err := Game.Setup([]string{"ann", "bob", "cat"}, options, seed)
	if err != nil {
		t.Fatal(err)
	}
	return Game.Start(setup).(*state)
}

// rigged is a match with these hands, in which ann is landlord at a bid of 2.
func rigged(t testing.TB, hands string) *state {
	t.Helper()
	s := dealt(t, game.Seed{}, firstIsLandlord)
	s.bid, s.kitty = 2, cards.Row{cards.Three, cards.Five, cards.Ace}.Set()
	for seat, text := range strings.Split(hands, "/") {
		hand, err := cards.Parse(text)
		if err != nil {
			t.Fatal(err)
		}
		s.players[seat].hand = hand
	}
	s.players[0].played = s.unseen(game.Referee)
	return s
}

// typeIn makes moves as people type them, with commas between.
func typeIn(t testing.TB, s *state, moves string) *state {
	t.Helper()
	for typed := range strings.FieldsFuncSeq(moves, func(r rune) bool { return r == ',' }) {
		move, err := s.Parse(s.turn, typed)
		if err == nil {
			_, err = game.Play(s, s.turn, move)
		}
		if err != nil {
			t.Fatalf("%q: %v", typed, err)
		}
	}
	return s
}

func TestBidding(t *testing.T) {
	for _, c := range []struct {
		bids       string
		landlord   game.Seat
		bid, deals int
	}{
		{"3", 0, 3, 1},
		{"1,2,3", 2, 3, 1},
		{"1,p,p", 0, 1, 1},
		{"不叫,叫两分,0", 1, 2, 1},
		{"p,p,bid 1", 2, 1, 1},
		{"p,p,p, 2,p,p", 1, 2, 2},
		{"p,p,p, p,p,p, p,p,p", 2, 1, 3},
	} {
		s := typeIn(t, dealt(t, game.Seed{}, nil), c.bids)
		if s.landlord != c.landlord || s.turn != c.landlord || s.bid != c.bid || s.deals != c.deals {
			t.Fatalf("%s: landlord %d at %d in deal %d, seat %d to lead", c.bids, s.landlord, s.bid, s.deals, s.turn)
		}
		hand := s.players[s.landlord].hand
		if hand.Len() != cards.MaxHand || !hand.Holds(s.kitty) || s.unseen(game.Referee).Len() != 0 {
			t.Errorf("%s: the landlord holds %v, and the kitty is %v", c.bids, hand, s.kitty)
		}
	}
}

func TestDealDependsOnlyOnTheSeed(t *testing.T) {
	first, fixed := dealt(t, game.SeedOf("1"), nil), dealt(t, game.SeedOf("1"), firstIsLandlord)
	// Stored records replay only while this deal stays the same.
	if got, want := first.players[1].hand.String()+" / "+first.kitty.String(), "3 3 3 4 5 5 6 6 6 7 8 9 9 10 J J K / 4 8 Q"; got != want {
		t.Errorf("dealt %s, want %s", got, want)
	}
	hand := first.players[1].hand
	if fixed.players[1].hand != hand {
		t.Error("the options changed the deal")
	}
	if typeIn(t, first, "p,p,p").players[1].hand == hand || dealt(t, game.SeedOf("2"), nil).players[1].hand == hand {
		t.Error("another deal gave the same hand")
	}
}

func TestScores(t *testing.T) {
	for _, c := range []struct {
		hands, moves, reason string
		scores               []int
	}{
		{"3A/45/67", "3,4,p,A", "went_out", []int{4, -2, -2}},
		{"3A/45/67", "3,p,6,A", "went_out", []int{4, -2, -2}},
		{"3A/45/67", "A,p,p,3", "spring", []int{8, -4, -4}},
		{"34A/56/7", "A,p,p,3,p,7", "went_out", []int{-4, 2, 2}},
		{"34A/56/7", "3,5,7", "anti_spring", []int{-8, 4, 4}},
		{"3BR/44445/67", "3,4444,p,BR", "went_out", []int{16, -8, -8}},
		{"3333/45/67", "3333", "spring", []int{16, -8, -8}},
		{"333345/45/67", "333345", "spring", []int{8, -4, -4}},
	} {
		r := typeIn(t, rigged(t, c.hands), c.moves).Result()
		if r.Reason != c.reason || !slices.Equal(r.Scores, c.scores) {
			t.Errorf("%s, %s: %s %v, want %s %v", c.hands, c.moves, r.Reason, r.Scores, c.reason, c.scores)
		}
		winners := []game.Seat{1, 2}
		if c.scores[0] > 0 {
			winners = []game.Seat{0}
		}
		if !slices.Equal(r.Winners, winners) || !slices.Equal(r.Teams, []int{0, 1, 1}) || r.Roles[0] != landlordRole {
			t.Errorf("%s, %s: %+v", c.hands, c.moves, r)
		}
	}
}

func TestResigning(t *testing.T) {
	for _, c := range []struct {
		s      *state
		seat   game.Seat
		scores []int
	}{
		{dealt(t, game.Seed{}, nil), 1, []int{3, -6, 3}},
		{typeIn(t, rigged(t, "34A/56/78"), "3,5,p,A"), 0, []int{-4, 2, 2}},
		{typeIn(t, rigged(t, "34A/56/78"), "3,5,p,A"), 2, []int{4, 0, -4}},
		{rigged(t, "3BR/56/78"), 1, []int{16, -16, 0}},
	} {
		if _, err := game.Play(c.s, c.seat, game.Resignation); err != nil || !slices.Equal(c.s.Result().Scores, c.scores) {
			t.Errorf("seat %d resigns: %v, %v; want %v", c.seat, c.s.Result().Scores, err, c.scores)
		}
	}
}

func TestScoresSumToZeroAndResigningNeverSavesPoints(t *testing.T) {
	for n := range 100 {
		seed := game.Seed{}.Derive("test", n)
		s, r := dealt(t, seed, firstIsLandlord), seed.Rand()
		var resigned [seats][]int
		for s.result == nil {
			quit := *s
			quit.history = nil
			if err := quit.Resign(s.turn); err != nil {
				t.Fatal(err)
			}
			resigned[s.turn] = append(resigned[s.turn], quit.result.Scores[s.turn])
			if _, err := game.Play(s, s.turn, game.RandomBot(game.Turn{Legal: s.Legal(s.turn)}, r)); err != nil {
				t.Fatal(err)
			}
		}
		scores := s.result.Scores
		if scores[0]+scores[1]+scores[2] != 0 {
			t.Fatalf("deal %d: scores %v", n, scores)
		}
		for seat, early := range resigned {
			if len(early) > 0 && slices.Max(early) > scores[seat] {
				t.Fatalf("deal %d: seat %d scored %d, but could have resigned for %d", n, seat, scores[seat], slices.Max(early))
			}
		}
	}
}

// boardgameio/boardgame.io#399 and #1159 sent secrets beside the filtered state.
func TestNothingShownDependsOnHiddenCards(t *testing.T) {
	shown := func(s game.State) string {
		_, refusal := game.Play(s, 0, `{"action":"play","cards":"2222"}`)
		data, err := json.Marshal([]any{s.View(0), s.Text(0), s.Legal(0), s.History(), s.Default(0), lang.Of(refusal)})
		if err != nil {
			t.Fatal(err)
		}
		return string(data)
	}
	for _, moves := range []string{"", "3", "1,p,p"} {
		s := typeIn(t, dealt(t, game.SeedOf("1"), nil), moves)
		other := s.Redeal(0, game.SeedOf("other").Rand()).(*state)
		if other.players[1].hand == s.players[1].hand || s.bidding() && other.kitty == s.kitty {
			t.Fatal("the redeal left hidden cards where they were")
		}
		if got, want := shown(other), shown(s); got != want {
			t.Errorf("after %q:\n%s\n%s", moves, got, want)
		}
	}
}
