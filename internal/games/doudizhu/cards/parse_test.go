package cards

import (
	"strings"
	"testing"
)

func TestParse(t *testing.T) {
	for want, texts := range map[string][]string{
		"10 J Q K A":  {"10JQKA", "tjqka", "A, K, Q, J, 10", "１０ＪＱＫＡ", "♠10 ♥️J ♦Q ♣K ♠A", `["T","J","Q","K","A"]`, "10-J-Q-K-A"},
		"B R":         {"BR", "rb", "BJ RJ", "bjrj", "小王大王", "大王、小王", "王炸", "rocket", "small joker, big_joker"},
		"3 3 3 B":     {"333B", "333BJ", "333带小王", "333+bj"},
		"3 3 3 3 J B": {"3333BJ", "3333 B J", "3333 BJ J"},
		"3 3 3 3 B":   {"3 3 3 3 BJ"},
		"J J J R":     {"RJJJ", "JJJRJ"},
		"":            {"", " , "},
	} {
		for _, text := range texts {
			if got := set(t, text).String(); got != want {
				t.Errorf("Parse(%q) = %q, want %q", text, got, want)
			}
		}
	}
}

func TestParseRefuses(t *testing.T) {
	for text, want := range map[string]string{
		"3 X": `"X" is not a card`, "1 0": `"1" is not a card`, "王": `"王" is not a card`, "\x1b": `"\x1b" is not`,
		strings.Repeat("3", 256): "more than the deck", strings.Repeat(" ", 501): "500 bytes",
	} {
		if _, err := Parse(text); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("Parse(%q): %v, want %q", text, err, want)
		}
	}
}

func TestEveryPlayIsReadBackAsShown(t *testing.T) {
	for _, p := range catalogue() {
		for _, text := range []string{p.Row().Text().ZH, strings.Join(p.Row().Names(), "")} {
			if got := set(t, text); got != p.Cards {
				t.Fatalf("Parse(%q) = %v", text, got)
			}
		}
	}
}

func FuzzParse(f *testing.F) {
	for _, seed := range []string{"333 4", "10JQKA", "bjrj", "3333BJ", "小王，大王", "33333"} {
		f.Add(seed)
	}
	f.Fuzz(func(t *testing.T, text string) {
		s, err := Parse(text)
		if err != nil {
			return
		}
		if again := set(t, s.String()); again != s {
			t.Errorf("%q is %v, which reads back as %v", text, s, again)
		}
		if p, ok := Classify(s); ok && p.Row().Set() != s || !ok && WhyNot(s).ZH == "" {
			t.Errorf("%q is classified as %v", text, p)
		}
	})
}
