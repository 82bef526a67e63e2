package lobby_test

import (
	"fmt"
	"testing"

	"github.com/fairtable/fairtable/internal/access"
	"github.com/fairtable/fairtable/internal/arena/lobby"
)

func (f *fixture) loseTo(who access.Identity, bot string) {
	must(f.Join(f.Context(), who, against(bot, gomoku), 0))
	must(f.Resign(f.Context(), who, ""))
}

func (f *fixture) ratings() (lines []string) {
	for _, s := range must(f.Leaderboard(f.Context(), "gomoku", false, lobby.ByRating, everything)) {
		if s.Rating.Elo == nil {
			lines = append(lines, s.Name+" unknown")
		} else {
			lines = append(lines, fmt.Sprintf("%s %.0f", s.Name, s.Rating.Elo.Value))
		}
	}
	return lines
}

func TestRatingsFollowRatedResults(t *testing.T) {
	inArena(t, func(f *fixture) {
		f.loseTo(access.Identity{Kind: access.Guest, Name: "eve"}, "random")
		f.equal("after a guest's match", len(f.ratings()), 0)
		f.loseTo(ann, "random")
		f.loseTo(bo, "strong")
		// One loss and an imagined draw are odds of 1 to 3.
		f.equal("ratings", fmt.Sprint(f.ratings()), "[bot:random 1000 ann 809 bot:strong unknown bo unknown]")
		f.loseTo(ann, "strong")
		f.equal("once linked", fmt.Sprint(f.ratings()), "[bot:strong 1054 bot:random 1000 bo 828 ann 774]")
	})
}
