package doudizhu

import (
	"github.com/fairtable/fairtable/game"
	"github.com/fairtable/fairtable/internal/games/doudizhu/cards"
	"github.com/fairtable/fairtable/lang"
)

// The roles, as views and results name them.
const (
	landlordRole = "landlord"
	peasantRole  = "peasant"
)

func (s *state) Result() game.Result {
	if s.result == nil {
		return game.Result{}
	}
	return *s.result
}

// role is "" during the bidding.
func (s *state) role(seat game.Seat) string {
	switch {
	case s.bidding():
		return ""
	case seat == s.landlord:
		return landlordRole
	}
	return peasantRole
}

// stake is what passes between the landlord and each peasant, before any spring.
func (s *state) stake() int { return s.bid << s.bombs }

// spring reports whether a win for that side, as things stand, is a spring: the
// peasants never played, or the landlord played only the opening lead.
func (s *state) spring(landlordWins bool) bool {
	if landlordWins {
		return s.players[next(s.landlord)].plays+s.players[next(next(s.landlord))].plays == 0
	}
	return s.players[s.landlord].plays <= 1
}

func (s *state) goOut(seat game.Seat) {
	landlordWins := seat == s.landlord
	stake, reason := s.stake(), "went_out"
	sum := []lang.Text{lang.T("bid %d", "底分 %d", s.bid)}
	if s.bombs > 0 {
		sum = append(sum, lang.T("bombs ×%d", "炸弹 ×%d", 1<<s.bombs))
	}
	switch spring := s.spring(landlordWins); {
	case spring && landlordWins:
		stake, reason, sum = 2*stake, "spring", append(sum, lang.T("spring ×2", "春天 ×2"))
	case spring:
		stake, reason, sum = 2*stake, "anti_spring", append(sum, lang.T("anti-spring ×2", "反春 ×2"))
	}
	summary := lang.T("%s goes out: the peasants win %d each from the landlord (%v).",
		"%s 出完了牌：农民获胜，每人赢地主 %d 分（%v）。", s.name(seat), stake, lang.List(sum...))
	if landlordWins {
		summary = lang.T("%s goes out: the landlord wins %d from each peasant (%v).",
			"%s 出完了牌：地主获胜，赢每个农民 %d 分（%v）。", s.name(seat), stake, lang.List(sum...))
	}
	s.finish(s.scores(landlordWins, stake), reason, summary)
}

func (s *state) scores(landlordWins bool, stake int) []int {
	if !landlordWins {
		stake = -stake
	}
	scores := []int{-stake, -stake, -stake}
	scores[s.landlord] = 2 * stake
	return scores
}

// Resign ends the match. Once there is a landlord the stake is the most that it
// could still have become, so that resigning never saves points; a peasant who
// resigns pays the partner's share too.
func (s *state) Resign(seat game.Seat) error {
	scores := []int{maxBid, maxBid, maxBid}
	if !s.bidding() {
		landlordWins := seat != s.landlord
		stake := s.stake() << s.bombsInHand()
		if s.spring(landlordWins) {
			stake *= 2
		}
		scores = s.scores(landlordWins, stake)
	}
	paid := 0
	for other := next(seat); other != seat; other = next(other) {
		scores[other] = max(scores[other], 0)
		paid += scores[other]
	}
	scores[seat] = -paid
	s.finish(scores, "resigned", lang.T("%s resigns and pays %d.", "%s 认输，赔 %d 分。", s.name(seat), paid))
	return nil
}

func (s *state) bombsInHand() int {
	n := 0
	for _, p := range s.players {
		for play := range cards.Plays(p.hand, cards.Play{}) {
			if play.Explosive() {
				n++
			}
		}
	}
	return n
}

func (s *state) finish(scores []int, reason string, summary lang.Text) {
	r := &game.Result{Scores: scores, Reason: reason, Summary: summary}
	for seat := range game.Seat(seats) {
		if scores[seat] > 0 {
			r.Winners = append(r.Winners, seat)
		}
		if !s.bidding() {
			r.Roles = append(r.Roles, s.role(seat))
		}
	}
	if !s.bidding() {
		r.Teams = []int{1, 1, 1}
		r.Teams[s.landlord] = 0
	}
	s.result, s.table = r, cards.Play{}
	s.history = append(s.history, summary)
}
