package holdem

import (
	"strings"
	"testing"

	"github.com/fairtable/fairtable/game"
)

func TestIllegalMovesGetTheReasonAndWhatIsLegal(t *testing.T) {
	m := sit(t, 2, 1, nil)
	for move, want := range map[game.Move]string{
		// Nash Arena took the first three.
		`{"action":"raise","amount":21}`:    "21 is too little: the least total to bet or raise to is 40",
		`{"action":"raise","amount":60.5}`:  `"amount" must be a whole number`,
		`{"action":"raise","amount":NaN}`:   "one JSON object",
		`{"action":"raise","amount":"NaN"}`: `"amount" must be a whole number`,
		`{"action":"raise","amount":1001}`:  "all in is a total of 1000",
		`{"action":"raise","amount":-40}`:   "too little",
		`{"action":"raise"}`:                `needs an "amount"`,
		`{"action":"check"}`:                "the bet is 20, and you have 10 in",
		`{"action":"rase","amount":60}`:     `did you mean "raise"`,
		`{"amount":60}`:                     `no "action"`,
	} {
		_, err := game.Play(m, m.ToAct()[0], move)
		if err == nil || !strings.Contains(err.Error(), want) || !strings.HasSuffix(err.Error(), "legal: fold, call 10, or raise to 40..1000") {
			t.Errorf("%s gives %v, want %q", move, err, want)
		}
	}
	play(t, m, call)
	if _, err := game.Play(m, m.ToAct()[0], call); err == nil || !strings.Contains(err.Error(), "nothing to call; legal: fold, check, or") {
		t.Errorf("a call of nothing gives %v", err)
	}
}

func TestSpellingsOfAMove(t *testing.T) {
	for _, c := range []struct {
		before      []game.Move
		given, want game.Move
	}{
		{nil, `{"action":"call","amount":0,"thought_process":"cheap"}`, call},
		{nil, `{"action":"FOLD","amount":"none"}`, fold},
		{nil, `{"action":"raise","amount":"60"}`, raiseTo(60)},
		{nil, `{"action":"bet","amount":60.0}`, raiseTo(60)},
		{nil, allIn, raiseTo(1000)},
		{[]game.Move{allIn}, allIn, call},
	} {
		m := play(t, sit(t, 2, 1, nil), c.before...)
		if got, err := game.Play(m, m.ToAct()[0], c.given); got != c.want {
			t.Errorf("%s is logged as %s, %v; want %s", c.given, got, err, c.want)
		}
	}
}

func TestTimeoutChecksOrFolds(t *testing.T) {
	m := sit(t, 2, 1, nil)
	if got := m.Default(m.ToAct()[0]); got != fold {
		t.Errorf("facing a bet: %s", got)
	}
	if got := play(t, m, call).Default(m.ToAct()[0]); got != check {
		t.Errorf("with nothing to call: %s", got)
	}
}

var typedMoves = map[string]game.Move{
	"f": fold, "弃牌": fold, "c": call, " Call ": call, "call 10": call, "跟注": call, "check": check,
	"r 60": raiseTo(60), "raise to 60": raiseTo(60), "60": raiseTo(60), "加注到60": raiseTo(60), "All in": allIn, "全下": allIn,
	"加注　６０": raiseTo(60),
	"":      "", "raise": "", "call 500": "", "r 60.5": "", "r -60": "", "r 6 0": "", "fold 3": "", "r 99999999999": "",
}

func TestParse(t *testing.T) {
	m := sit(t, 2, 1, nil)
	for typed, want := range typedMoves {
		if got, err := m.Parse(m.ToAct()[0], typed); got != want || (err == nil) != (want != "") {
			t.Errorf("%q reads as %s, %v; want %s", typed, got, err, want)
		}
	}
}

func FuzzParse(f *testing.F) {
	for typed := range typedMoves {
		f.Add(typed)
	}
	m := sit(f, 2, 1, nil)
	f.Fuzz(func(t *testing.T, typed string) {
		if move, err := m.Parse(m.ToAct()[0], typed); err == nil && move.Action() == "" {
			t.Errorf("%q reads as %q", typed, move)
		}
	})
}
