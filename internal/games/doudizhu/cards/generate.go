package cards

import "iter"

// Plays yields each play in hand that beats table, once: by kind, then length,
// then rank, then kickers, lowest first. A pass is not among them.
func Plays(hand Set, table Play) iter.Seq[Play] {
	return func(yield func(Play) bool) {
		g := generator{hand: hand, table: table, yield: yield}
		for kind := Single; kind < Rocket; kind++ {
			if (table.Kind == Pass || kind == table.Kind || kind == Bomb) && !g.bodies(kind) {
				return
			}
		}
		if hand.HasRocket() && table.Kind != Rocket {
			yield(Run(Rocket, SmallJoker, 2))
		}
	}
}

// Lowest returns the first of [Plays], or a pass if there is none.
func Lowest(hand Set, table Play) Play {
	for p := range Plays(hand, table) {
		return p
	}
	return Play{}
}

// A generator's methods return false once the caller has had enough.
type generator struct {
	hand  Set
	table Play
	yield func(Play) bool
}

func (g *generator) bodies(kind Kind) bool {
	pat := &patterns[kind]
	var reach [Ranks + 1]uint8 // the longest body that can start at each rank
	var longest uint8
	for r := int(pat.ceiling()); r >= 0; r-- {
		if g.hand[r] >= pat.width {
			reach[r] = reach[r+1] + 1
			longest = max(longest, reach[r])
		}
	}
	for length := pat.shortest; length <= min(longest, pat.longest); length++ {
		for from := range Ranks {
			if reach[from] < length {
				continue
			}
			if p := Run(kind, from, length); p.Beats(g.table) && !g.kickers(p, Three, pat.kickers*length) {
				return false
			}
		}
	}
	return true
}

// kickers completes p with the missing number of kickers, none below from.
func (g *generator) kickers(p Play, from Rank, missing uint8) bool {
	if missing == 0 {
		return g.yield(p)
	}
	width := patterns[p.Kind].kickerWidth
	for r := from; r < Ranks; r++ {
		for n := min(missing, g.hand[r]/width, p.roomFor(r)); n > 0; n-- {
			next := p
			next.Cards[r] = n * width
			if !g.kickers(next, r+1, missing-n) {
				return false
			}
		}
	}
	return true
}

// roomFor is how many kickers of rank r the unfinished play may still take.
func (p Play) roomFor(r Rank) uint8 {
	switch {
	case p.Cards[r] > 0, r == BigJoker && p.Cards[SmallJoker] > 0:
		return 0
	case patterns[p.Kind].kickerWidth == 2:
		return 1
	case p.adjoins(r):
		return 2
	}
	return 3
}
