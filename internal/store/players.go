package store

import (
	"context"
	"time"
)

// A Player is a registered name.
type Player struct {
	Name      string    `json:"name"`
	Revoked   bool      `json:"revoked"`
	CreatedAt time.Time `json:"created_at"`
}

const selectPlayers = `select name, token_hash is null, created_at from players`

func scanPlayer(row scanner) (p Player, err error) {
	err = row.Scan(&p.Name, &p.Revoked, instant{&p.CreatedAt})
	return p, err
}

// AddPlayer registers a name, or gives a revoked one a new token. It returns
// ErrExists if the folded name has a token.
func (s *Store) AddPlayer(folded, name, tokenHash string, at time.Time) error {
	defer s.players.forget()
	return s.write(func(t *tx) error {
		return t.change(ErrExists, `insert into players (folded_name, name, token_hash, created_at) values ($1, $2, $3, $4)
			on conflict (folded_name) do update set token_hash = excluded.token_hash where players.token_hash is null`,
			folded, name, tokenHash, at.UnixMilli())
	})
}

// RevokePlayer forgets a name's token, and keeps the name.
func (s *Store) RevokePlayer(folded string) error {
	defer s.players.forget()
	return s.write(func(t *tx) error {
		return t.change(ErrNotFound, `update players set token_hash = null where folded_name = $1`, folded)
	})
}

// PlayerByName finds a player by folded name.
func (s *Store) PlayerByName(ctx context.Context, folded string) (Player, error) {
	return s.playerBy(ctx, lookup{"folded_name", folded})
}

// PlayerByToken finds the player whose token has this hash.
func (s *Store) PlayerByToken(ctx context.Context, tokenHash string) (Player, error) {
	return s.playerBy(ctx, lookup{"token_hash", tokenHash})
}

// Players lists players by name.
func (s *Store) Players(ctx context.Context, page Page) ([]Player, error) {
	return list(ctx, s, scanPlayer, selectPlayers+` order by folded_name`+page.clause())
}
