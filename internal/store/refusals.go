package store

import "context"

// Refuse counts an illegal move, and returns how many the seat has made in that turn.
func (s *Store) Refuse(matchID string, seat, turn int) (times int, err error) {
	err = s.writeOne(func(t *tx) error {
		counts, err := returning[int](t, `insert into refusals (match_id, seat, turn, times) values ($1, $2, $3, 1)
			on conflict (match_id, seat, turn) do update set times = refusals.times + 1 returning times`, matchID, seat, turn)
		if err == nil {
			times = counts[0]
		}
		return err
	})
	return times, err
}

// Refusals counts a match's illegal moves, by seat.
func (s *Store) Refusals(ctx context.Context, matchID string) ([]int, error) {
	return list(ctx, s, scanValue[int], `select (select coalesce(sum(times), 0) from refusals r where r.match_id = s.match_id and r.seat = s.seat)
		from seats s where match_id = $1 order by seat`, matchID)
}
