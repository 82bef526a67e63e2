package phh

import (
	"slices"
	"strings"
	"testing"
)

var walk = sample{actions: dealt + "p3 f; p1 f"}.text()

func TestHandsKeepTheirNamesAndOrder(t *testing.T) {
	text := "title = 'mine'\n[10]\n" + walk + "[10._notes]\nvariant = 1\n[2]\n" + walk + "[_index]\nactions = 1\n['final table']\n" + walk + "_x.y = {z = 1}\n"
	var ids []string
	for _, hand := range parseAll(t, []byte(text)) {
		ids = append(ids, hand.ID)
	}
	if want := []string{"10", "2", "final table"}; !slices.Equal(ids, want) {
		t.Errorf("hands %q, want %q", ids, want)
	}
}

func with(old, changed string) string { return "[7]\n" + strings.Replace(walk, old, changed, 1) }

func TestUnreadableFiles(t *testing.T) {
	for _, c := range []struct{ text, want string }{
		{"", "holds no hand"},
		{"PokerStars Hand #1", "line 1: this is not valid TOML"},
		{with("min_bet = 2", "min_bet = = 2"), "line 5: hand 7: this is not valid TOML"},
		{"[7]\nactions = ['p1 f',\n", "hand 7: this is not valid TOML"},
		{with("[1, 2, 0]", "[1，2，0]"), "line 4: hand 7: this is not valid TOML: '，' cannot stand outside quotes"},
		{"[7]\n" + walk + "[7]\n" + walk, `line 9: there are two hands called "7"`},
		{"[[hands]]\n" + walk, "a table of its own"},
		{"actions = " + strings.Repeat("[", 1<<20), "not valid TOML"},
		{"variant = 'NT'\n[1]\n" + walk, "line 1: hand 1: starting_stacks is missing"},
		{"[1]\n" + walk + "[1.5]\n" + walk, `write ["1.5"]`},
	} {
		if _, err := Parse([]byte(c.text)); err == nil || !strings.Contains(err.Error(), c.want) {
			t.Errorf("%.300s\n\tgives %v, want %q", c.text, err, c.want)
		}
	}
}

func TestMalformedHandSparesTheNext(t *testing.T) {
	for _, c := range []struct{ text, want string }{
		{with("min_bet = 2", ""), "line 1: hand 7: min_bet is missing"},
		{with("min_bet = 2", "min_bet = 0"), "line 5: hand 7: min_bet: it must be a number above 0"},
		{with("min_bet = 2", "min_bet = 2\nMIN_BET = 2"), "line 6: hand 7: min_bet is given twice"},
		{with("[1, 2, 0]", "[1, 2]"), "line 4: hand 7: blinds_or_straddles: there are 2 amounts for 3 players"},
		{with("[1, 2, 0]", "[1, inf, 0]"), "only a stack can be inf"},
		{with("[0, 0, 0]", "[0, -1, 0]"), "an ante cannot be negative"},
		{with("[0, 0, 0]", "0"), "antes: expected a list"},
		{with("100, 100, 100", "100, '100', 100"), "line 6: hand 7: starting_stacks: item 2: expected a number"},
		{with("100, 100, 100", "100, 0, 100"), "every stack must be above 0"},
		{with("100, 100, 100", "100, nan, 100"), "is not an amount"},
		{with("100, 100, 100", "100, 1e30, 100"), "is not an amount of at most"},
		{with("100, 100, 100", "100"), "2 to 23 players, not 1"},
		{with("'p3 f'", "3"), "actions: item 4: expected text"},
		{"[7]\n" + walk + "ante_trimming_status = 'yes'", "expected true or false"},
		{"[7]\n" + walk + "finishing_stack = [1, 2, 3]", `did you mean "finishing_stacks"?`},
	} {
		hands := parseAll(t, []byte(c.text+"\n[8]\n"+walk))
		if got := hands[0].Replay(); got.Err == nil || got.Unchecked || !strings.Contains(got.Err.Error(), c.want) {
			t.Errorf("%s\n\tgives %+v, want %q", c.text, got, c.want)
		}
		if err := hands[1].Replay().Err; err != nil {
			t.Errorf("after %q, the next hand gives %v", c.want, err)
		}
	}
}

func TestOtherVariantsAreUnchecked(t *testing.T) {
	hands := parseAll(t, []byte("[a]\nvariant = 'PO'\nantes = 0\n[b]\nantes = 0\nvariant = 'FT'\n"))
	for i, want := range []string{`line 2: hand a: variant: "PO" is not`, `line 6: hand b: variant: "FT" is not`} {
		if got := hands[i].Replay(); !got.Unchecked || !strings.HasPrefix(got.Err.Error(), want) {
			t.Errorf("got %+v, want %q", got, want)
		}
	}
}

func TestAmounts(t *testing.T) {
	for text, want := range map[string]string{
		"10112.5": "10112.5", "1e3": "1000", "0x10": "16", "+1_000": "1000", "-0.25": "-0.25",
		"0.30000000000000004": "0.3", "0.9999999": "1", "9999999999.99": "9999999999.99", "inf": "inf",
	} {
		if got, err := parseAmount(text); err != nil || got.String() != want {
			t.Errorf("%s reads as %v, %v; want %s", text, got, err, want)
		}
	}
}

// FuzzParse checks that no file panics, no valid hand makes or loses a chip, and
// writing what was read changes nothing.
func FuzzParse(f *testing.F) {
	for _, c := range played {
		f.Add([]byte(c.text()))
	}
	f.Add([]byte("[1]\n" + walk + "[b]\n" + walk))
	f.Fuzz(func(t *testing.T, text []byte) {
		hands, err := Parse(text)
		if err != nil {
			return
		}
		for _, hand := range hands {
			var gained Amount
			for i, stack := range hand.Replay().Stacks {
				if gained += stack - hand.Stacks[i]; stack < 0 {
					t.Fatalf("p%d ends with %v", i+1, stack)
				}
			}
			if gained != 0 {
				t.Fatalf("the table gains %v", gained)
			}
		}
		if hands = slices.DeleteFunc(hands, func(h Hand) bool { return h.fault != nil }); len(hands) == 0 {
			return
		}
		written, err := EncodeAll(hands)
		if err != nil {
			t.Fatal(err)
		}
		for i, again := range parseAll(t, written) {
			if !slices.Equal(again.Actions, hands[i].Actions) || Join(again.Replay().Stacks) != Join(hands[i].Replay().Stacks) {
				t.Fatalf("hand %s is not the same once written:\n%s", again.ID, written)
			}
		}
	})
}
