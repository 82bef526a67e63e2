package lobby

import (
	"context"
	"strings"
	"time"

	"github.com/fairtable/fairtable/game"
	"github.com/fairtable/fairtable/internal/access"
	"github.com/fairtable/fairtable/internal/fault"
	"github.com/fairtable/fairtable/internal/store"
)

// TournamentPrefix starts the id of every tournament. A player who joins with
// such an id as their room waits for their next game of it.
const TournamentPrefix = "tournament_"

func isTournament(room string) bool {
	return strings.HasPrefix(strings.TrimSpace(room), TournamentPrefix)
}

// Invite lets a player wait for a tournament's games, on any node and across
// restarts, until they are dismissed.
func (a *Arena) Invite(tournament string, g game.Game, who access.Identity) error {
	return a.Store.AddInvitation(tournament, who.Key(), g.ID)
}

// Dismiss tells a player that a tournament has no more games for them.
func (a *Arena) Dismiss(tournament string, who access.Identity) error {
	return a.dismiss(tournament, who.Key())
}

// DismissAll does so for all of a tournament's players.
func (a *Arena) DismissAll(tournament string) error { return a.dismiss(tournament, "") }

func (a *Arena) dismiss(tournament, player string) error {
	tickets, err := a.Store.DropInvitations(tournament, player)
	for _, id := range tickets {
		a.ring(id)
	}
	return err
}

// checkInvited refuses to queue for a tournament that is not expecting the player.
func (a *Arena) checkInvited(ctx context.Context, who access.Identity, t terms) error {
	if t.Kind != Tournament {
		return nil
	}
	switch gameID, err := a.Store.Invitation(ctx, t.queue, who.Key()); {
	case err != nil:
		return err
	case gameID == "":
		return fault.New(fault.Conflict, "no-more-games", "that tournament has no game for you: yours are all played, it is not running, or you are not in it",
			"这场锦标赛没有你的对局：你的对局已全部结束，或锦标赛未在进行，或你没有参赛")
	case gameID != t.Game:
		return fault.New(fault.Invalid, "wrong-game", "that tournament is of %s", "这场锦标赛的游戏是 %s", gameID)
	}
	return nil
}

// Absent reports whether a tournament expects a player who is neither waiting
// for it nor in a match.
func (a *Arena) Absent(ctx context.Context, tournament string, who access.Identity) (bool, error) {
	if gameID, err := a.Store.Invitation(ctx, tournament, who.Key()); err != nil || gameID == "" {
		return false, err
	}
	t, err := a.Store.Ticket(ctx, who.Key())
	return err == nil && !t.Seated() && !waitsFor(t, tournament), err
}

func waitsFor(t store.Ticket, tournament string) bool {
	return t.Queue == tournament && t.Queued(time.Now())
}

// rollCall returns the tickets of a game's outside players, if they are all waiting.
// None is held before that, so two tables cannot block each other.
func (a *Arena) rollCall(ctx context.Context, tournament string, players []access.Identity) (table []store.Ticket, complete bool, err error) {
	for _, who := range players {
		if who.Outside() {
			t, err := a.Store.Ticket(ctx, who.Key())
			if err != nil || !waitsFor(t, tournament) {
				return nil, false, err
			}
			table = append(table, t)
		}
	}
	return table, true, nil
}
