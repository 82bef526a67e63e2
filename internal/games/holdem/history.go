package holdem

import (
	"github.com/fairtable/fairtable/game"
	"github.com/fairtable/fairtable/internal/games/holdem/engine"
	"github.com/fairtable/fairtable/lang"
)

// Agents written for Nash Arena may match the English lines, so those that it
// has keep its wording, and anything more goes on a line of its own.

func (m *match) History() []lang.Text { return m.history }

func (m *match) tell(en, zh string, args ...any) {
	m.history = append(m.history, lang.T(en, zh, args...))
}

func (m *match) tellStart() {
	if d := m.current(); m.hands > 1 {
		m.tell("=== HAND %d of %d: %s has the button ===", "=== 第 %d 手（共 %d 手）：%s 坐庄 ===", d.number, m.hands, m.names[d.button])
	}
}

// tellEvents adds what has happened in the hand since it was last called.
func (m *match) tellEvents() {
	d := m.current()
	for _, e := range d.Log[d.told:] {
		if e.Kind == engine.Deal {
			m.tell("--- %s ---", "--- %s ---", upper(e.Street.Text()))
			m.tell("Board: %s", "公共牌：%s", faces(d.Board[:e.Street.BoardSize()]))
		} else {
			m.tellPlayer(d, e)
		}
	}
	d.told = len(d.Log)
}

func (m *match) tellPlayer(d *deal, e engine.Event) {
	seat := d.seats[e.Player]
	switch name := m.names[seat]; {
	case e.Kind == engine.PostAnte:
		m.tell("%s posts ante %d", "%s 交前注 %d", name, e.Amount)
	case e.Kind == engine.PostBlind && seat == d.small:
		m.tell("%s posts small blind %d", "%s 下小盲注 %d", name, e.Amount)
	case e.Kind == engine.PostBlind:
		m.tell("%s posts big blind %d", "%s 下大盲注 %d", name, e.Amount)
	case e.Kind == engine.Fold:
		m.tell("%s folds", "%s 弃牌", name)
	case e.Kind == engine.Check:
		m.tell("%s checks", "%s 过牌", name)
	case e.Kind == engine.Call:
		m.tell("%s calls %d", "%s 跟注 %d", name, e.Amount)
	case e.Kind == engine.Raise:
		m.tell("%s raises to %d", "%s 加注到 %d", name, e.Amount)
	case e.Kind == engine.Return && !d.wonByFolds(e.Player):
		m.tell("%s takes back %d that nobody called", "%s 收回无人跟注的 %d", name, e.Amount)
	case e.Kind == engine.Show:
		m.tell("%s shows %s", "%s 亮牌 %s", name, faces(d.Players[e.Player].Hole[:]))
	case e.Kind == engine.Muck:
		m.tell("%s mucks", "%s 盖牌", name)
	}
	if e.AllIn && e.Amount > 0 {
		m.tell("%s is all in", "%s 全下", m.names[seat])
	}
}

func (m *match) tellEnd() {
	d := m.current()
	if !d.Contested() {
		m.tell("%s wins %d (others folded)", "%s 赢得 %d（其他人都已弃牌）", m.names[d.seats[d.pots[0].Winners[0]]], d.potSize())
	} else {
		m.tellShowdown(d)
	}
	for _, seat := range d.seats {
		if m.stack(seat) == 0 && m.hands > 1 {
			m.tell("%s is out of chips", "%s 筹码输光，出局", m.names[seat])
		}
	}
}

func (m *match) tellShowdown(d *deal) {
	for i, seat := range d.seats {
		if d.Players[i].Shown && d.Street == engine.River {
			m.tell("%s has %s", "%s 的牌型：%s", m.names[seat], d.Value(i).Detail())
		}
	}
	for n, pot := range d.pots {
		switch {
		case len(d.pots) == 1:
		case n == 0:
			m.tell("Main pot: %d", "主池：%d", pot.Amount)
		default:
			m.tell("Side pot %d: %d", "边池 %d：%d", n, pot.Amount)
		}
		for k, i := range pot.Winners {
			m.tell("--- SHOWDOWN: %s wins %d ---", "--- 摊牌：%s 赢得 %d ---", m.names[d.seats[i]], pot.Share(k, 1))
		}
	}
}

// seatsOf turns positions into seats.
func (d *deal) seatsOf(positions []int) []game.Seat {
	seats := make([]game.Seat, len(positions))
	for n, i := range positions {
		seats[n] = d.seats[i]
	}
	return seats
}
