package lp

// A backup is the state before a trial. A trial changes few rows of the
// inverse, so each is copied only when it is first written to.
type backup struct {
	saving  bool
	saved   state
	entries [][]float64 // by row: its entries as they were, if kept says so
	kept    []bool
}

// Try returns what [Problem.Solve] would cost with narrower bounds on one
// variable, and leaves the problem as it was.
func (p *Problem) Try(variable int, lower, upper float64, steps int, ceiling float64) float64 {
	p.muster()
	oldLower, oldUpper := p.Bounds(variable)
	p.SetBounds(variable, max(lower, oldLower), min(upper, oldUpper))
	p.saving = true
	p.saved.copyFrom(&p.state)
	for len(p.entries) < len(p.inverse) {
		p.entries, p.kept = append(p.entries, nil), append(p.kept, false)
	}

	cost, _ := p.Solve(steps, ceiling)

	p.saving, p.state, p.saved, p.ray = false, p.saved, p.state, p.ray[:0]
	for row, kept := range p.kept {
		if kept {
			p.inverse[row], p.entries[row], p.kept[row] = p.entries[row], p.inverse[row], false
		}
	}
	p.SetBounds(variable, oldLower, oldUpper)
	p.Work += int64(len(p.value) + len(p.basis))
	return cost
}

// writable returns a row's entries in the inverse, which are about to change.
func (p *Problem) writable(row int) []float64 {
	if p.saving && !p.kept[row] {
		p.entries[row], p.kept[row] = append(p.entries[row][:0], p.inverse[row]...), true
		p.Work += int64(len(p.inverse) / 4)
	}
	return p.inverse[row]
}

func (s *state) copyFrom(from *state) {
	s.value, s.reduced = append(s.value[:0], from.value...), append(s.reduced[:0], from.reduced...)
	s.place, s.basis = append(s.place[:0], from.place...), append(s.basis[:0], from.basis...)
	s.weight, s.pivots = append(s.weight[:0], from.weight...), from.pivots
}
