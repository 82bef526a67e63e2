package store

import "context"

// These queries are for a shared database alone. A run's jobs are in the River
// queue that its Runner names, and a River client's id is its node's.

// LiveNodes lists the nodes that are not known to be dead.
func (s *Store) LiveNodes(ctx context.Context) ([]string, error) {
	return list(ctx, s, scanValue[string], liveNodes)
}

// SweepJobs deletes the jobs that nobody will finish, and returns their queues.
// They are those of runs that are over, those of dead nodes, and those that this
// node was given over a connection that broke, and so does not hold. River's
// own rescue goes by a job's age, which cannot tell a dead worker from a long game.
func (s *Store) SweepJobs(kind string, held []int64) (queues []string, err error) {
	const worker = `attempted_by[cardinality(attempted_by)]`
	err = s.writeOne(func(t *tx) error {
		queues, err = returning[string](t, `delete from river_job where id in (
			select id from river_job where kind = $1 and state in ('available', 'running') and (
				queue not in (select runner from tournaments where runner <> '')
				or state = 'running' and (`+worker+` not in (`+liveNodes+`)
					or `+worker+` = $2 and id <> all($3) and attempted_at < now() - interval '5 seconds'))
			for update skip locked) returning queue`, kind, s.Node(), append([]int64{}, held...))
		return err
	})
	return queues, err
}

// HasJob reports whether a job has not been swept.
func (s *Store) HasJob(ctx context.Context, id int64) (bool, error) {
	_, err := one(ctx, s, scanValue[int], `select 1 from river_job where id = $1`, id)
	return err == nil, unless(ErrNotFound, err)
}

// TournamentGamesAmong returns those of a tournament's games that have ended, without what is sealed.
func (s *Store) TournamentGamesAmong(ctx context.Context, id string, numbers []int) ([]TournamentGame, error) {
	return list(ctx, s, scanTournamentGame, `select number, outcome, '' from tournament_games where tournament_id = $1 and number = any($2)`, id, numbers)
}
