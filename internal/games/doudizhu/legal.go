package doudizhu

import (
	"slices"

	"github.com/fairtable/fairtable/game"
	"github.com/fairtable/fairtable/internal/games/doudizhu/cards"
	"github.com/fairtable/fairtable/lang"
)

func (s *state) Legal(seat game.Seat) game.Legal {
	switch {
	case s.result != nil || seat != s.turn:
		return game.Legal{}
	case s.bidding():
		return s.legalBids()
	}
	plays := slices.Collect(cards.Plays(s.players[seat].hand, s.table))
	legal := game.Legal{Summary: summarise(plays, s.table)}
	if s.mayPass() {
		legal.Moves = append(legal.Moves, passMove)
	}
	for _, p := range plays {
		legal.Moves = append(legal.Moves, playMove(p))
	}
	return legal
}

var bidsAbove = [maxBid]lang.Text{{EN: "1, 2 or 3", ZH: "1、2、3"}, {EN: "2 or 3", ZH: "2、3"}, {EN: "3", ZH: "3"}}

func (s *state) legalBids() game.Legal {
	moves := []game.Move{passMove}
	for amount := s.bid + 1; amount <= maxBid; amount++ {
		moves = append(moves, bidMove(amount))
	}
	return game.Legal{Summary: lang.T("pass, or bid %v", "不叫，或叫 %v 分", bidsAbove[s.bid]), Moves: moves}
}

// summarise tells hundreds of plays in a line: it names each kind with its
// bodies, and leaves the choice of kickers unsaid.
func summarise(plays []cards.Play, table cards.Play) lang.Text {
	var parts []lang.Text
	if table.Kind != cards.Pass {
		if len(plays) == 0 {
			return lang.T("pass (nothing in your hand beats it)", "不出（要不起）")
		}
		parts = append(parts, cards.Pass.Text())
	}
	for len(plays) > 0 {
		n := 1
		for n < len(plays) && plays[n].Kind == plays[0].Kind {
			n++
		}
		parts = append(parts, summariseKind(plays[:n]))
		plays = plays[n:]
	}
	return lang.Join(parts, lang.T("; ", "；"))
}

// summariseKind takes plays of one kind, the shortest first.
func summariseKind(plays []cards.Play) lang.Text {
	kind := plays[0].Kind
	if kind == cards.Rocket {
		return lang.T("rocket B R", "王炸")
	}
	var bodies []lang.Text
	for _, p := range plays {
		within := func(q cards.Play) bool { return q.Length > p.Length && q.Rank <= p.Rank && p.Top() <= q.Top() }
		if p.Length == 1 || !slices.ContainsFunc(plays, within) {
			bodies = append(bodies, bodyText(p))
		}
	}
	text := lang.T("%v %v", "%v %v", kind.Text(), lang.List(slices.Compact(bodies)...))
	if shortest := plays[0].Length; shortest < plays[len(plays)-1].Length {
		text = lang.T("%v (or any %d or more in a row of those)", "%v（或其中至少 %d 连的一段）", text, shortest)
	}
	return text
}

// bodyText is, for instance, "K", "999" or "33 to 66".
func bodyText(p cards.Play) lang.Text {
	group := func(r cards.Rank) lang.Text {
		sep := lang.Text{}
		if r == cards.Ten {
			sep = lang.Same(" ")
		}
		return lang.Join(slices.Repeat([]lang.Text{r.Text()}, int(p.Kind.Width())), sep)
	}
	if p.Length == 1 {
		return group(p.Rank)
	}
	return lang.T("%v to %v", "%v 到 %v", group(p.Rank), group(p.Top()))
}
