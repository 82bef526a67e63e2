package store

import "context"

// A Tally adds up a player's finished matches.
type Tally struct {
	Games int `json:"games"`
	Wins  int `json:"wins"`
	Draws int `json:"draws"`
	Score int `json:"score"`
}

// A Standing is a tally under a key: a player's on a leaderboard, and a game's
// for one player.
type Standing struct {
	Key string
	Tally
}

// Ranking is what a leaderboard is sorted by.
type Ranking int

// The rankings.
const (
	ByWins Ranking = iota
	ByWinRate
	ByScore
)

const sums = `, sum(games), sum(wins), sum(draws), sum(score) from standings`

func scanStanding(row scanner) (s Standing, err error) {
	err = row.Scan(&s.Key, &s.Games, &s.Wins, &s.Draws, &s.Score)
	return s, err
}

// StandingsOf returns a player's tally in each game.
func (s *Store) StandingsOf(ctx context.Context, player string) ([]Standing, error) {
	return list(ctx, s, scanStanding, `select game`+sums+` where player = $1 group by game order by game`, player)
}

// Leaderboard lists a game's players, best first.
func (s *Store) Leaderboard(ctx context.Context, game string, ratedOnly bool, by Ranking, page Page) ([]Standing, error) {
	best := [...]string{ByWins: "sum(wins)", ByWinRate: "cast(sum(wins) as double precision) / sum(games)", ByScore: "sum(score)"}[by]
	return list(ctx, s, scanStanding, `select player`+sums+` where game = $1 and rated >= $2 group by player
		order by `+best+` desc, sum(score) desc, player`+page.clause(), game, bit(ratedOnly))
}
