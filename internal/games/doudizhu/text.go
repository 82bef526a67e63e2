package doudizhu

import (
	"slices"

	"github.com/fairtable/fairtable/game"
	"github.com/fairtable/fairtable/internal/games/doudizhu/cards"
	"github.com/fairtable/fairtable/lang"
)

func (s *state) Text(viewer game.Seat) lang.Text {
	lines := []lang.Text{s.headline(viewer)}
	for seat := range game.Seat(seats) {
		lines = append(lines, s.seatLine(seat, viewer))
	}
	if s.result != nil {
		return lang.Join(lines, lang.Same("\n"))
	}
	if !s.bidding() {
		if unseen := s.unseen(viewer); unseen.Len() > 0 {
			lines = append(lines, lang.T("Still out: %v", "记牌器：%v", tally(unseen)))
		}
		lines = append(lines, s.tableLine(viewer))
	}
	if viewer >= 0 {
		lines = append(lines, lang.T("Your hand: %v", "你的手牌：%v", fan(s.players[viewer].hand)))
	}
	return lang.Join(lines, lang.Same("\n"))
}

func (s *state) headline(viewer game.Seat) lang.Text {
	parts := []lang.Text{lang.T("Bid %d", "底分 %d", s.bid), lang.T("multiplier ×%d", "倍数 ×%d", 1<<s.bombs)}
	if s.bidding() {
		parts = []lang.Text{lang.T("Bidding to be the landlord", "叫地主")}
		if s.deals > 1 {
			parts = append(parts, lang.T("deal %d of at most %d", "第 %d 次发牌（最多 %d 次）", s.deals, maxDeals))
		}
	}
	if s.showsKitty(viewer) {
		parts = append(parts, lang.T("kitty %v", "底牌 %v", s.kitty.Text()))
	}
	return lang.Join(parts, lang.Same(" · "))
}

func (s *state) seatLine(seat, viewer game.Seat) lang.Text {
	p, marker := s.players[seat], " "
	if s.result == nil && seat == s.turn {
		marker = ">"
	}
	who := lang.Same(p.name)
	if labels := s.labels(seat, viewer); len(labels) > 0 {
		who = lang.T("%s (%v)", "%s（%v）", p.name, lang.Join(labels, lang.T(", ", "，")))
	}
	line := lang.T("%s %v: %v", "%s %v：%v", marker, who, cardCount(p.hand.Len()))
	switch {
	case s.shows(seat, viewer) && p.hand.Len() > 0 && (seat != viewer || s.result != nil):
		return lang.T("%v  %v", "%v  %v", line, fan(p.hand))
	case s.table.Kind != cards.Pass && seat != s.holder && seat != s.turn:
		return lang.T("%v, passed", "%v，不出", line)
	}
	return line
}

// labels says what a seat is, and what it is to the viewer.
func (s *state) labels(seat, viewer game.Seat) []lang.Text {
	var labels []lang.Text
	if seat == viewer {
		labels = append(labels, lang.T("you", "你"))
	}
	switch p := s.players[seat]; {
	case s.bidding() && p.bid > 0:
		labels = append(labels, lang.T("bid %d", "叫 %d 分", p.bid))
	case s.bidding() && p.hasBid:
		labels = append(labels, lang.T("no bid", "不叫"))
	case s.bidding():
	case seat == s.landlord:
		labels = append(labels, lang.T("landlord", "地主"))
	case s.partners(seat, viewer):
		labels = append(labels, lang.T("peasant, your partner", "农民，你的队友"))
	default:
		labels = append(labels, lang.T("peasant", "农民"))
	}
	return labels
}

func (s *state) partners(seat, viewer game.Seat) bool {
	return viewer >= 0 && seat != viewer && seat != s.landlord && viewer != s.landlord
}

func (s *state) tableLine(viewer game.Seat) lang.Text {
	switch {
	case s.table.Kind == cards.Pass && viewer == s.turn:
		return lang.T("Your lead: make any play", "轮到你先出，任何牌型都可以")
	case s.table.Kind == cards.Pass:
		return lang.T("%s has the lead", "轮到 %s 先出", s.name(s.turn))
	case s.partners(s.holder, viewer):
		return lang.T("On the table: %v from your partner %s", "桌面：队友 %[2]s 出的 %[1]v", s.table.Text(), s.name(s.holder))
	}
	return lang.T("On the table: %v from %s", "桌面：%[2]s 出的 %[1]v", s.table.Text(), s.name(s.holder))
}

func cardCount(n int) lang.Text {
	if n == 1 {
		return lang.T("1 card", "1 张")
	}
	return lang.T("%d cards", "%d 张", n)
}

// fan spreads a hand with a gap between ranks, so that pairs and trios stand out.
func fan(hand cards.Set) lang.Text {
	var groups []lang.Text
	for r := range cards.Ranks {
		if hand[r] > 0 {
			groups = append(groups, slices.Repeat(cards.Row{r}, int(hand[r])).Text())
		}
	}
	return lang.Join(groups, lang.Same("  "))
}

// tally counts each rank, as in "3×2 K×4 R×1".
func tally(set cards.Set) lang.Text {
	var counts []lang.Text
	for r := range cards.Ranks {
		if set[r] > 0 {
			counts = append(counts, lang.T("%v×%d", "%v×%d", r.Text(), set[r]))
		}
	}
	return lang.Join(counts, lang.Same(" "))
}
