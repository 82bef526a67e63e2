package doudizhu

import (
	"slices"
	"strings"
	"testing"

	"github.com/fairtable/fairtable/game"
	"github.com/fairtable/fairtable/lang"
)

func TestMovesAreLoggedInOneSpelling(t *testing.T) {
	const want = `{"action":"play","cards":["10","10","10","B"]}`
	for _, spelt := range []string{`["B","10","10","10"]`, `[10,"t",10,"bj"]`, `"TTTB"`, `"小王 101010"`, `["TTT","B"]`} {
		move := game.Move(`{"action":" Play","amount":"","thought_process":"hm","cards":` + spelt + `}`)
		if got, err := game.Play(rigged(t, "3TTTB/4/5"), 0, move); got != want {
			t.Errorf("%s is logged as %s, %v", spelt, got, err)
		}
	}
	if got, err := game.Play(dealt(t, game.Seed{}, nil), 0, `{"action":"bid","amount":"0"}`); got != passMove {
		t.Errorf("a bid of 0 is logged as %s, %v", got, err)
	}
}

func TestRefusalsGiveTheReasonAndWhatIsLegal(t *testing.T) {
	bidding := typeIn(t, dealt(t, game.Seed{}, nil), "2")
	leading := rigged(t, "39992/4/5")
	following := typeIn(t, rigged(t, "388/4466KKAABR/5"), "88")
	for _, c := range []struct {
		s            *state
		move, en, zh string
	}{
		{bidding, `"bid","amount":2`, "above ann's 2; legal: pass, or bid 3", "ann 已经叫了 2 分"},
		{bidding, `"bid","amount":4`, "1, 2 or 3, not 4", "不能叫 4 分"},
		{bidding, `"bid"`, `needs "amount"`, `要写 "amount"`},
		{bidding, `"play","cards":"3"`, "until the bidding is over", "叫分结束后"},
		{leading, `"bid","amount":3`, "the bidding is over", "叫分已经结束"},
		{leading, `"pass"`, "cannot pass; legal: single 3, 9, 2; pair 99; trio 999; trio with a single 999", "不能不出"},
		{leading, `"fold"`, `not "fold"`, `不能是 "fold"`},
		{leading, `"play"`, `needs "cards"`, `要写 "cards"`},
		{leading, `"play","cards":[]`, `needs "cards"`, `要写 "cards"`},
		{leading, `"play","cards":[["3"]]`, `needs "cards"`, `要写 "cards"`},
		{leading, `"play","cards":"H-3"`, `"H" is not a card`, `"H" 不是牌`},
		{leading, `"play","cards":"33R"`, "short of 3 R: your hand is 3 9 9 9 2", "缺 3 大王"},
		{leading, `"play","cards":"99923"`, "3 9 9 9 2 is not a play: with this many cards the kickers must be pairs", "不成牌型"},
		{following, `"play","cards":66`, "6 6 (pair) does not beat 8 8 (pair): that takes a higher pair", "要出更大的对子"},
		{following, `"play","cards":"A"`, "legal: pass; pair KK, AA; rocket B R", "不出；对子 KK、AA；王炸"},
	} {
		_, err := game.Play(c.s, c.s.turn, game.Move(`{"action":`+c.move+`}`))
		if err == nil {
			t.Fatalf("%s is accepted", c.move)
		}
		if got := lang.Of(err); !strings.Contains(got.EN, c.en) || !strings.Contains(got.ZH, c.zh) {
			t.Errorf("%s:\n%s\n%s\nwant %q and %q", c.move, got.EN, got.ZH, c.en, c.zh)
		}
	}
}

func TestHundredsOfPlaysAreToldBriefly(t *testing.T) {
	legal := rigged(t, "333444555666789TJQKA/2/2").Legal(0)
	if len(legal.Moves) < 300 || len(legal.Summary.EN) > 500 {
		t.Errorf("%d plays in %d bytes: %s", len(legal.Moves), len(legal.Summary.EN), legal.Summary)
	}
	if want := "straight 3 to A (or any 5 or more in a row of those)"; !strings.Contains(legal.Summary.EN, want) {
		t.Errorf("%s\nlacks %q", legal.Summary, want)
	}
}

func TestDefaultPassesOrLeadsTheLowestCard(t *testing.T) {
	s := rigged(t, "4442/5A/6")
	if got := s.Default(0); got != `{"action":"play","cards":["4"]}` {
		t.Errorf("on lead: %s", got)
	}
	if got := typeIn(t, s, "出 4").Default(1); got != passMove {
		t.Errorf("following: %s", got)
	}
}

func FuzzMoves(f *testing.F) {
	for _, seed := range []string{"3", "叫三分", "不出", "play 999 3", `["9",9,"bj"]`, `"10"`, "null"} {
		f.Add(seed)
	}
	f.Fuzz(func(t *testing.T, text string) {
		for _, fresh := range []func() *state{
			func() *state { return dealt(t, game.Seed{}, nil) },
			func() *state { return rigged(t, "3999TJQKA2BR/4/5") },
		} {
			typed, _ := fresh().Parse(0, text)
			for _, move := range []game.Move{typed, game.Move(`{"action":"play","cards":` + text + `}`)} {
				s := fresh()
				legal := s.Legal(0).Moves
				if logged, err := game.Play(s, 0, move); err == nil && logged != game.Resignation && !slices.Contains(legal, logged) {
					t.Errorf("%s is accepted as %s, which is not listed", move, logged)
				}
			}
		}
	})
}
