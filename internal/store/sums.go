package store

import (
	"cmp"
	"context"
	"slices"
)

// A Sum is one row of what ratings are computed from. Booking adds to it.
type Sum struct {
	Measure, Player, Other    string
	Samples                   int
	Weight, Total, WW, WT, TT float64
}

func (t *tx) addSums(game string, sums []Sum) error {
	// Rows are locked in one order, so that two endings cannot deadlock.
	for _, s := range slices.SortedStableFunc(slices.Values(sums), func(a, b Sum) int {
		return cmp.Or(cmp.Compare(a.Measure, b.Measure), cmp.Compare(a.Player, b.Player), cmp.Compare(a.Other, b.Other))
	}) {
		err := t.exec(`insert into sums (game, measure, player, other, samples, weight, total, ww, wt, tt) values ($1, $2, $3, $4, $5, $6, $7, $8, $9, $10)
			on conflict (game, measure, player, other) do update set samples = sums.samples + excluded.samples, weight = sums.weight + excluded.weight,
			total = sums.total + excluded.total, ww = sums.ww + excluded.ww, wt = sums.wt + excluded.wt, tt = sums.tt + excluded.tt`,
			game, s.Measure, s.Player, s.Other, s.Samples, s.Weight, s.Total, s.WW, s.WT, s.TT)
		if err != nil {
			return err
		}
	}
	return nil
}

// Sums returns all of a game's sums.
func (s *Store) Sums(ctx context.Context, game string) ([]Sum, error) {
	return list(ctx, s, func(row scanner) (s Sum, err error) {
		err = row.Scan(&s.Measure, &s.Player, &s.Other, &s.Samples, &s.Weight, &s.Total, &s.WW, &s.WT, &s.TT)
		return s, err
	}, `select measure, player, other, samples, weight, total, ww, wt, tt from sums where game = $1 order by measure, player, other`, game)
}

// RatedStandings returns the tally of everybody who has finished a rated match of a game.
func (s *Store) RatedStandings(ctx context.Context, game string) ([]Standing, error) {
	return list(ctx, s, scanStanding, `select player, games, wins, draws, score from standings where game = $1 and rated = 1 order by player`, game)
}
