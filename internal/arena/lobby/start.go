package lobby

import (
	"crypto/rand"
	"crypto/sha256"
	"encoding/hex"
	"encoding/json"
	"errors"
	"fmt"
	"slices"
	"time"

	"github.com/fairtable/fairtable/game"
	"github.com/fairtable/fairtable/internal/access"
	"github.com/fairtable/fairtable/internal/arena/match"
	"github.com/fairtable/fairtable/internal/store"
)

// start draws a seed, which decides the seats too, and opens a room for a table.
func (a *Arena) start(t terms, table []store.Ticket) (err error) {
	defer func() {
		if cause := recover(); cause != nil {
			err = fmt.Errorf("%s panicked at its start: %v", t.Game, cause)
		}
	}()
	g, err := a.Find(t.Game)
	if err != nil {
		return err
	}
	var players []access.Identity
	for _, ticket := range table {
		players = append(players, access.ParseKey(ticket.Player))
	}
	for len(players) < t.Least {
		players = append(players, access.ParseKey(t.Bot))
	}
	var seed game.Seed
	rand.Read(seed[:])
	game.Shuffle(seed.Derive("seats", 0).Rand(), players)
	m, err := match.New(g, seatNames(players), t.Options, seed)
	if err != nil {
		return err
	}
	row := RowOf(m.Header(), players, t.Kind, time.Now())
	row.Rated, row.Clock = a.rated(t, players), t.Clock
	for err = store.ErrExists; errors.Is(err, store.ErrExists); {
		var id [4]byte
		rand.Read(id[:])
		row.ID = "room_" + hex.EncodeToString(id[:])
		_, err = a.seat(row, m, table)
	}
	return err
}

// seat stores a new match with this node as its host, and tells its players.
func (a *Arena) seat(row store.Match, m *match.Match, table []store.Ticket) (*room, error) {
	row.Host = a.Store.Node()
	if err := a.Store.AddMatch(row, table...); err != nil {
		return nil, err
	}
	a.Log.Debug("match started", "match", row.ID, "game", row.Game, "kind", row.Kind, "seats", len(row.Players))
	a.started.Add(1)
	r := a.keep(a.newRoom(row, newTape(m, row.CreatedAt)))
	for _, ticket := range table {
		a.ring(ticket.ID)
	}
	return r, nil
}

// RowOf returns a match as it is stored at its start, but for its id, clock and whether it is rated.
func RowOf(h match.Header, players []access.Identity, kind Kind, start time.Time) store.Match {
	header, _ := json.Marshal(h) // it holds only numbers and strings
	row := store.Match{Game: h.Game, Kind: string(kind), Header: string(header), CreatedAt: start.UTC().Truncate(time.Millisecond)}
	for _, id := range players {
		row.Players = append(row.Players, id.Key())
	}
	return row
}

// seatNames tells namesakes apart by their seats: several of one bot, or a guest
// whose name was registered while they queued.
func seatNames(players []access.Identity) []string {
	names := make([]string, len(players))
	for seat, id := range players {
		names[seat] = id.String()
	}
	for seat, id := range players {
		namesake := func(other access.Identity) bool { return other.String() == id.String() }
		if id.Kind != access.Registered && (slices.ContainsFunc(players[:seat], namesake) || slices.ContainsFunc(players[seat+1:], namesake)) {
			names[seat] = fmt.Sprintf("%s#%d", id, seat)
		}
	}
	return names
}

// rated is true if every player is known, and none chose whom to play against,
// bots aside.
func (a *Arena) rated(t terms, players []access.Identity) bool {
	return (t.Kind == OpenQueue || t.Kind == Bots) && !slices.Contains(a.Unrated, t.Game) &&
		!slices.ContainsFunc(players, func(id access.Identity) bool { return id.Kind == access.Guest })
}

// commitment is the SHA-256 of the seed's 64 hex digits.
func commitment(seed game.Seed) string {
	sum := sha256.Sum256([]byte(seed.String()))
	return hex.EncodeToString(sum[:])
}
