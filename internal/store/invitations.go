package store

import "context"

// AddInvitation lets a player wait for a tournament's games. Adding it again changes nothing.
func (s *Store) AddInvitation(tournament, player, game string) error {
	return s.writeOne(func(t *tx) error {
		return t.exec(`insert into invitations (tournament, player, game) values ($1, $2, $3) on conflict do nothing`, tournament, player, game)
	})
}

// Invitation returns the game of a tournament that expects a player, or "" if it does not.
func (s *Store) Invitation(ctx context.Context, tournament, player string) (game string, err error) {
	game, err = one(ctx, s, scanValue[string], `select game from invitations where tournament = $1 and player = $2`, tournament, player)
	return game, unless(ErrNotFound, err)
}

// DropInvitations withdraws a player's invitation, or with no player everybody's,
// and takes them out of the tournament's queue. It returns the ids of their tickets.
func (s *Store) DropInvitations(tournament, player string) (tickets []string, err error) {
	err = s.write(func(t *tx) error {
		err := t.exec(`delete from invitations where tournament = $1 and $2 in ('', player)`, tournament, player)
		if err == nil {
			tickets, err = returning[string](t, `delete from tickets where queue = $1 and $2 in ('', player) returning id`, tournament, player)
		}
		return err
	})
	return tickets, err
}
