package cards

import (
	"slices"
	"testing"
)

func TestParse(t *testing.T) {
	for text, want := range map[string]string{
		"AsTd2c": "AsTd2c", "aS10h": "AsTh", "????": "????", "A??h": "????", "": "",
		"A": "error", "1s": "error", "Ax": "error", "As Kd": "error", "A♠": "error",
	} {
		list, err := Parse(text)
		got := Join(list...)
		if err != nil {
			got = "error"
		}
		if got != want {
			t.Errorf("Parse(%q) gives %s, want %s", text, got, want)
		}
	}
}

func FuzzParse(f *testing.F) {
	f.Add(Join(Deck()...) + "??10h")
	f.Fuzz(func(t *testing.T, text string) {
		list, err := Parse(text)
		if again, _ := Parse(Join(list...)); err == nil && !slices.Equal(again, list) {
			t.Errorf("%q reads as %v, and that as %v", text, list, again)
		}
	})
}
