package holdem

import (
	"fmt"
	"strings"

	"github.com/fairtable/fairtable/game"
	"github.com/fairtable/fairtable/internal/games/holdem/cards"
	"github.com/fairtable/fairtable/internal/games/holdem/engine"
	"github.com/fairtable/fairtable/internal/term"
	"github.com/fairtable/fairtable/lang"
)

func (m *match) Text(viewer game.Seat) lang.Text {
	v := m.view(viewer)
	return lang.Text{EN: m.draw(v, viewer, lang.EN), ZH: m.draw(v, viewer, lang.ZH)}
}

func (m *match) draw(v view, viewer game.Seat, l lang.Lang) string {
	var out strings.Builder
	p, d := term.NewPrinter(&out, l), m.current()
	p.Line(m.heading())
	board := faces(d.Board) + strings.Repeat(" __", len(d.runout))
	p.Linef("Board: %s   Pot: %d", "公共牌：%s   底池：%d", strings.TrimSpace(board), v.Pot)
	p.Table("lllrrrl", m.rows(v, viewer))
	if hole := d.hole(viewer, viewer); hole != nil {
		p.Linef("You hold %s: %s.", "你的底牌是 %s：%s。", faces(hole), d.Value(d.position(viewer)).Text())
	}
	switch {
	case m.over():
	case d.seats[d.Actor] == viewer:
		p.Linef("Your turn: %s.", "轮到你：%s。", d.Summary())
	default:
		p.Linef("%s is to act.", "轮到 %s 行动。", *v.CurrentPlayer)
	}
	return strings.TrimRight(out.String(), "\n")
}

func (m *match) heading() lang.Text {
	d := m.current()
	var parts []lang.Text
	if m.hands > 1 {
		parts = append(parts, lang.T("Hand %d of %d", "第 %d 手（共 %d 手）", d.number, m.hands))
	}
	stage := upper(d.Street.Text())
	if m.over() && d.Contested() {
		stage = lang.T("SHOWDOWN", "摊牌")
	}
	parts = append(parts, stage, lang.T("blinds %d/%d", "盲注 %d/%d", m.small, m.big))
	if m.ante > 0 {
		parts = append(parts, lang.T("ante %d", "前注 %d", m.ante))
	}
	return lang.Join(parts, lang.Same(" · "))
}

func (m *match) rows(v view, viewer game.Seat) [][]any {
	rows := [][]any{{
		lang.T("  Player", "  玩家"), lang.T("Position", "位置"), lang.T("Cards", "底牌"),
		lang.T("Chips", "筹码"), lang.T("Bet", "本轮下注"), lang.T("Net", "输赢"), "",
	}}
	d := m.current()
	for i, p := range v.Players {
		seat, name := game.Seat(i), lang.Same(p.ID)
		if seat == viewer {
			name = lang.T("%s (you)", "%s（你）", p.ID)
		}
		mark := "  "
		if !m.over() && d.seats[d.Actor] == seat {
			mark = "> "
		}
		hole := faces(d.hole(seat, viewer))
		if hole == "" && p.Status == active {
			hole = "?? ??"
		}
		rows = append(rows, []any{
			lang.T("%s%s", "%s%s", mark, name), p.position(), hole, p.Chips, p.CurrentBet, signed(p.Net), m.remark(p, seat),
		})
	}
	return rows
}

func (p playerView) position() lang.Text {
	switch {
	case p.IsDealer && p.IsSmallBlind:
		return lang.T("button, SB", "庄位、小盲")
	case p.IsDealer:
		return lang.T("button", "庄位")
	case p.IsSmallBlind:
		return lang.T("SB", "小盲")
	case p.IsBigBlind:
		return lang.T("BB", "大盲")
	}
	return lang.Text{}
}

// remark is how a seat stands, or else what it last did on this street.
func (m *match) remark(p playerView, seat game.Seat) lang.Text {
	d := m.current()
	switch i := d.position(seat); {
	case i == engine.Nobody:
		return lang.T("out", "已出局")
	case p.Resigned:
		return lang.T("resigned", "已认输")
	case p.Status == folded:
		return lang.T("folded", "已弃牌")
	case d.Players[i].Shown:
		return d.Value(i).Text()
	case p.AllIn:
		return lang.T("all in", "全下")
	}
	var last lang.Text
	for _, e := range d.Log {
		if e.Street == d.Street && e.Kind.Decision() && d.seats[e.Player] == seat {
			last = done[e.Kind]
		}
	}
	return last
}

var done = [...]lang.Text{
	engine.Check: {EN: "checked", ZH: "已过牌"},
	engine.Call:  {EN: "called", ZH: "已跟注"},
	engine.Raise: {EN: "raised", ZH: "已加注"},
}

// faces draws cards for people: "10♥ A♠".
func faces(list []cards.Card) string {
	drawn := make([]string, len(list))
	for i, c := range list {
		drawn[i] = cards.RankName(c.Rank()) + [...]string{"♣", "♦", "♥", "♠"}[c.Suit()]
	}
	return strings.Join(drawn, " ")
}

func signed(net engine.Chips) string {
	if net == 0 {
		return "0"
	}
	return fmt.Sprintf("%+d", net)
}

func upper(t lang.Text) lang.Text { return lang.Text{EN: strings.ToUpper(t.EN), ZH: t.ZH} }
