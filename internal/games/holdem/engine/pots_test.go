package engine

import "testing"

const checkedDown = " / c c / c c / c c"

func withAntes(setup Setup, dead bool, antes ...Chips) Setup {
	setup.DeadAntes = dead
	for i, ante := range antes {
		setup.Entries[i].Ante = ante
	}
	return setup
}

func TestSettlement(t *testing.T) {
	const boardPlays = "2c2d 3c3d 4c4d 5c5d 6c6d AsKsQsJsTs"
	for _, c := range []struct {
		name        string
		setup       Setup
		deal, steps string
		want        []Chips
	}{
		{"pokerkit 40: the excess is returned", blinds(10, 20, 1000, 200, 1000), "2s7d AsAd 3s8d Kc9c5h4hJd", "f 100 180 260 c / / /", []Chips{800, 400, 1000}},
		{"pokerth 3: two straights split", blinds(5, 10, 100, 100, 100), "2hJh TcAc Jc9d QsThKc4hAd", "100 c c / / /", []Chips{150, 0, 150}},
		{"pokerth 152: an even split is even", blinds(50, 100, 10100, 10100, 10100), "ThAc AdTd TsAs 4d7s6sJdJh", "10100 c c / / /", []Chips{10100, 10100, 10100}},
		{"pokerl 13, in tenths: the winner gains what the others lose", blinds(10, 20, 12036, 5000, 8982, 8982), descending, "c c 12036 f c c / / /", []Chips{12036 + 17984, 4980, 0, 0}},
		{"Nash Arena: a tie is split", blinds(10, 20, 100, 100), boardPlays, "c c" + checkedDown, []Chips{100, 100}},
		{"Nash Arena: nobody acts after six all-ins", blinds(10, 20, 99, 99, 99, 99, 99, 99), descending, "99 c c c c c / / /", []Chips{594, 0, 0, 0, 0, 0}},
		{"Nash Arena: side pots", blinds(10, 20, 50, 120, 300, 500), descending, "300 c c c / / /", []Chips{200, 210, 360, 200}},
		{"a walk", blinds(10, 20, 100, 100, 100), descending, "f f", []Chips{90, 110, 100}},
		{"an uncalled bet goes back", blinds(10, 20, 100, 100), descending, "c c / 70 f", []Chips{120, 80}},
		{"a folded player's chips stay in each pot", blinds(10, 20, 30, 500, 500), descending, "100 c c / 50 f / /", []Chips{90, 540, 400}},
		{"odd chips go one each from the button", blinds(1, 2, 50, 50, 50, 50), boardPlays, "c c c c / c f c c / c c c / c c c", []Chips{51, 48, 51, 50}},
		{"heads-up, the big blind is left of the button", withAntes(blinds(1, 2, 50, 50), true, 1), boardPlays, "c c" + checkedDown, []Chips{50, 50}},
		{"a short big blind wins only its share", blinds(10, 20, 500, 15, 500), "KsKd AsAd QsQd 2c3c4h7h8h", "c c" + checkedDown, []Chips{490, 45, 480}},
		{"a big blind below the small one leaves nothing to decide", blinds(10, 20, 4, 500), descending, "/ / /", []Chips{8, 496}},
		{"a short ante wins only its share", withAntes(blinds(10, 20, 3, 100, 100), false, 5, 5, 5), descending, "f / / /", []Chips{9, 99, 95}},
		{"a big-blind ante is in the main pot", withAntes(blinds(10, 20, 10, 100, 100), true, 0, 20), descending, "f / / /", []Chips{40, 70, 100}},
	} {
		t.Run(c.name, func(t *testing.T) { sit(t, c.setup, c.deal).play(c.steps).wantStacks(c.want...) })
	}
}

func TestMucking(t *testing.T) {
	t.Run("the best hand loses if it is mucked", func(t *testing.T) {
		tb := sit(t, blinds(10, 20, 100, 100), descending).play("c c" + checkedDown)
		tb.must(tb.Muck(0))
		tb.wantStacks(80, 120)
	})
	t.Run("a hand that was shown stays live", func(t *testing.T) {
		tb := sit(t, blinds(10, 20, 100, 100), descending).play("c c" + checkedDown)
		tb.must(tb.Show(0))
		tb.must(tb.Muck(0))
		tb.wantStacks(120, 80)
	})
	t.Run("the last to muck keeps a side pot", func(t *testing.T) {
		tb := sit(t, blinds(10, 20, 50, 100, 100), descending).play("100 c c / / /")
		tb.must(tb.Muck(1))
		tb.must(tb.Muck(2))
		tb.wantStacks(150, 0, 100)
	})
}
