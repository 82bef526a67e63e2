package holdem

import (
	"github.com/fairtable/fairtable/game"
	"github.com/fairtable/fairtable/lang"
)

func (m *match) Result() game.Result {
	result := game.Result{Winners: m.leaders(), Reason: m.reason()}
	var scores []lang.Text
	for seat, name := range m.names {
		result.Scores = append(result.Scores, int(m.net[seat]))
		scores = append(scores, lang.Same(name+" "+signed(m.net[seat])))
	}
	verdict := lang.T("A draw", "平局")
	switch {
	case len(result.Winners) == 1:
		verdict = lang.T("%s wins", "%s 获胜", m.names[result.Winners[0]])
	case len(result.Winners) > 1:
		verdict = lang.T("%s share the win", "%s 并列获胜", m.nameList(result.Winners))
	}
	if len(m.deals) > 1 {
		verdict = lang.T("%s after %d hands", "%[2]d 手牌之后，%[1]s", verdict, len(m.deals))
	}
	result.Summary = lang.T("%s: %s.", "%s：%s。", verdict, lang.List(scores...))
	return result
}

// leaders are the seats that won most, of those that did not resign. There are
// none if the whole table is level.
func (m *match) leaders() []game.Seat {
	var leaders []game.Seat
	for seat := range game.Seat(len(m.names)) {
		switch {
		case m.resigned[seat]:
		case len(leaders) == 0 || m.net[seat] > m.net[leaders[0]]:
			leaders = []game.Seat{seat}
		case m.net[seat] == m.net[leaders[0]]:
			leaders = append(leaders, seat)
		}
	}
	if len(leaders) == len(m.names) {
		return nil
	}
	return leaders
}

func (m *match) reason() string {
	stayed := 0
	for _, seat := range m.current().seats {
		if !m.resigned[seat] {
			stayed++
		}
	}
	switch {
	case stayed < 2:
		return "resigned"
	case len(m.deals) < m.hands:
		return "busted"
	case m.hands > 1:
		return "hands"
	case m.current().Contested():
		return "showdown"
	}
	return "folds"
}

func (m *match) nameList(seats []game.Seat) lang.Text {
	names := make([]lang.Text, len(seats))
	for i, seat := range seats {
		names[i] = lang.Same(m.names[seat])
	}
	return lang.List(names...)
}
