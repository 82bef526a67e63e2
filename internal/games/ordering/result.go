package ordering

import (
	"slices"

	"github.com/fairtable/fairtable/game"
	"github.com/fairtable/fairtable/internal/ordering/score"
	"github.com/fairtable/fairtable/lang"
)

// Result scores in hundredths of a point. A seat that resigned never wins, and
// loses even to an answer that scores 0.
func (s *state) Result() game.Result {
	r := game.Result{Scores: make([]int, len(s.players)), Winners: []game.Seat{}, Reason: "scored"}
	for seat, p := range s.players {
		if p.card != nil {
			r.Scores[seat] = int(p.card.Score)
		}
	}
	best := slices.Max(r.Scores)
	var names []lang.Text
	for seat, p := range s.players {
		if p.card != nil && r.Scores[seat] == best {
			r.Winners, names = append(r.Winners, game.Seat(seat)), append(names, lang.Same(p.name))
		}
	}
	who, points := lang.List(names...), score.Points(best)
	switch {
	case len(names) == 0:
		r.Reason, r.Summary = "resigned", lang.T("A draw: everybody resigned or forfeited.", "所有人都认输或被判负，平局。")
	case len(names) == len(s.players):
		r.Winners, r.Reason, r.Summary = []game.Seat{}, "draw", lang.T("A draw at %v points.", "同为 %v 分，平局。", points)
	case best == 0:
		r.Reason, r.Summary = "resigned", lang.T("Nobody scores; the win goes to %s, who did not resign or forfeit.", "无人得分；其他人认输或被判负，%s 获胜。", who)
	case len(names) == 1:
		r.Summary = lang.T("%s wins with %v points.", "%s 以 %v 分获胜。", who, points)
	default:
		r.Summary = lang.T("%s share the win with %v points.", "%s 同得 %v 分，并列获胜。", who, points)
	}
	return r
}
