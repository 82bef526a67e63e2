package holdem

import (
	"slices"
	"strings"
	"testing"

	"github.com/fairtable/fairtable/game"
	"github.com/fairtable/fairtable/internal/games/holdem/cards"
)

func TestStateKeepsNashArenasShape(t *testing.T) {
	const want = `{"players":[` +
		`{"id":"ann","chips":990,"status":"active","current_bet":10,"hand":["C-K","S-A"],"is_dealer":true,"is_small_blind":true,"is_big_blind":false,"all_in":false,"net":0},` +
		`{"id":"bob","chips":980,"status":"active","current_bet":20,"hand":[],"is_dealer":false,"is_small_blind":false,"is_big_blind":true,"all_in":false,"net":0}],` +
		`"blinds":{"small":10,"big":20},"dealer_position":0,"pot":30,"community_cards":[],"your_hand":["C-K","S-A"],"current_bet":20,"betting_round":"preflop",` +
		`"current_player":"ann","to_call":10,"min_raise":40,"max_raise":1000,"hand_number":1,"hands":1,"actions":[]}`
	if got := encode(t, sit(t, 2, 1, nil).View(0)); got != want {
		t.Errorf("got  %s\nwant %s", got, want)
	}
}

func TestFinalStateAfterFolds(t *testing.T) {
	m := play(t, sit(t, 2, 1, nil), call, check, raiseTo(50), fold)
	v := m.view(0)
	if winner := v.Players[1]; winner.Chips != 1020 || v.Pot != 90 || v.BettingRound != "flop" || len(winner.Hand) > 0 || v.CurrentPlayer != nil {
		t.Errorf("final state %s", encode(t, v))
	}
	if got := m.Result(); !strings.HasSuffix(history(m), "\nbob wins 90 (others folded)") || got.Reason != "folds" {
		t.Errorf("%+v after\n%s", got, history(m))
	}
}

// TestPlaythrough pins the deal too: if it changes, so must Game.Version.
func TestPlaythrough(t *testing.T) {
	m := play(t, sit(t, 3, 1, options{"hands": "2"}), raiseTo(60), fold, call, check, raiseTo(80))
	const wantText = `Hand 1 of 2 · FLOP · blinds 10/20
Board: 9♣ 3♣ 10♠ __ __   Pot: 210
    Player     Position  Cards  Chips  Bet  Net
    ann        SB                 990    0    0  folded
  > bob (you)  BB        K♦ 6♥    940    0    0  checked
    cat        button    ?? ??    860   80    0  raised
You hold K♦ 6♥: K high.
Your turn: fold, call 80, or raise to 160..940.`
	if got := m.Text(1).EN; got != wantText {
		t.Errorf("text:\n%s\nwant:\n%s", got, wantText)
	}
	const wantHistory = `=== HAND 1 of 2: cat has the button ===
ann posts small blind 10
bob posts big blind 20
cat raises to 60
ann folds
bob calls 40
--- FLOP ---
Board: 9♣ 3♣ 10♠
bob checks
cat raises to 80
bob raises to 940
bob is all in
cat calls 860
cat is all in
bob shows K♦ 6♥
cat shows 5♠ 7♦
--- TURN ---
Board: 9♣ 3♣ 10♠ 3♦
--- RIVER ---
Board: 9♣ 3♣ 10♠ 3♦ 2♣
bob has a pair of 3s, with K 10 9
cat has a pair of 3s, with 10 9 7
--- SHOWDOWN: bob wins 2010 ---
=== HAND 2 of 2: ann has the button ===
bob posts small blind 10
cat posts big blind 20`
	if got := history(play(t, m, allIn, call)); got != wantHistory {
		t.Errorf("history:\n%s\nwant:\n%s", got, wantHistory)
	}
	const wantLast = `{"number":1,"community_cards":["C-9","C-3","S-10","D-3","C-2"],"hands":[[],["D-K","H-6"],["S-5","D-7"]],` +
		`"pots":[{"amount":2010,"winners":[1]}],"net":[-10,1010,-1000]}`
	if got := encode(t, m.view(game.Spectator).LastHand); got != wantLast {
		t.Errorf("last hand %s, want %s", got, wantLast)
	}
}

// boardgame.io sent secrets in its initial state and undo data (its issues 399
// and 1159), and Nash Arena showed no cards at a showdown. Here a card is in a
// viewer's output exactly when it is their own or was shown down.
func TestWhoSeesWhichCards(t *testing.T) {
	for seed := range 25 {
		m := sit(t, 2+seed%5, seed, nil)
		for r := m.seed.Rand(); ; play(t, m, game.RandomBot(game.TurnOf(m, m.ToAct()[0], nil), r)) {
			for viewer := game.Referee; int(viewer) < len(m.names); viewer++ {
				checkSight(t, m, viewer)
			}
			if m.over() {
				break
			}
		}
	}
}

func checkSight(t *testing.T, m *match, viewer game.Seat) {
	d, text := m.current(), m.Text(viewer)
	output := encode(t, m.View(viewer)) + text.EN + text.ZH + history(m)
	visible := slices.Clone(d.Board)
	for i, seat := range d.seats {
		if p := d.Players[i]; viewer == seat || viewer == game.Referee || m.over() && d.Contested() && !p.Folded {
			visible = append(visible, p.Hole[:]...)
		}
	}
	deck := cards.Deck()
	for i, c := range deck {
		want := slices.Contains(visible, c)
		if strings.Contains(output, encode(t, wireCard{c})) != want || strings.Contains(output, faces(deck[i:i+1])) != want {
			t.Fatalf("viewer %d should see %v: %t\n%s", viewer, c, want, output)
		}
	}
}
