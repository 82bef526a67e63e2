package e2e

import (
	"database/sql"
	"encoding/json"
	"errors"
	"strings"
	"testing"

	"github.com/fairtable/fairtable/game"
	"github.com/fairtable/fairtable/internal/arena/match"
	"github.com/fairtable/fairtable/internal/arena/rating"
)

// A database is the rows that a run has left, read with none of the store's code.
type database struct {
	matches     []storedMatch // oldest first
	standings   map[standing]tally
	sums        map[sum]rating.Sums
	tournaments []storedTournament
	held        []string // players whom a ticket still holds in a match
}

type storedMatch struct {
	id, kind       string
	rated          bool
	header         match.Header
	players        []string // keys, by seat
	moves          []storedMove
	clock          int64        // milliseconds
	created, ended int64        // Unix milliseconds; ended is 0 while it is live
	result         *game.Result // nil while it is live
}

type storedMove struct {
	match.Entry
	number int
	at     int64
}

type storedTournament struct {
	id, state string
	played    int
	games     []string // their matches, by number
}

type standing struct {
	game, player string
	rated        bool
}

type tally struct{ games, wins, draws, score int }

type sum struct {
	game string
	rating.Key
}

// A reader runs a query, and calls fn after scanning each row into the targets.
type reader func(query string, fn func(), targets ...any)

// snapshot reads a database as of one moment, since a run that has failed may still be playing.
func snapshot(t *testing.T, address string) (each reader, done func()) {
	driver, options := "sqlite", &sql.TxOptions{}
	if strings.HasPrefix(address, "postgres://") {
		driver, options.Isolation = "pgx", sql.LevelRepeatableRead
	}
	db, err := sql.Open(driver, address)
	check(t, err)
	tx, err := db.BeginTx(t.Context(), options)
	check(t, err)
	each = func(query string, fn func(), targets ...any) {
		rows, err := tx.Query(query)
		check(t, err)
		defer rows.Close()
		for rows.Next() {
			check(t, rows.Scan(targets...))
			fn()
		}
		check(t, rows.Err())
	}
	return each, func() { check(t, errors.Join(tx.Rollback(), db.Close())) }
}

func readDatabase(t *testing.T, address string) database {
	each, done := snapshot(t, address)
	defer done()
	d := database{matches: readMatches(t, each), tournaments: readTournaments(t, each), standings: map[standing]tally{}, sums: map[sum]rating.Sums{}}
	var who standing
	var n tally
	each(`select game, player, rated, games, wins, draws, score from standings`, func() { d.standings[who] = n },
		&who.game, &who.player, &who.rated, &n.games, &n.wins, &n.draws, &n.score)
	var of sum
	var s rating.Sums
	each(`select game, measure, player, other, samples, weight, total, ww, wt, tt from sums`, func() { d.sums[of] = s },
		&of.game, &of.Measure, &of.Player, &of.Of, &s.Samples, &s.Weight, &s.Total, &s.WW, &s.WT, &s.TT)
	each(`select player from tickets where expires_at is null`, func() { d.held = append(d.held, who.player) }, &who.player)
	return d
}

func readMatches(t *testing.T, each reader) (all []storedMatch) {
	var id, text, result string
	players, moves := map[string][]string{}, map[string][]storedMove{}
	each(`select match_id, player from seats order by seat`, func() { players[id] = append(players[id], text) }, &id, &text)
	var move storedMove
	each(`select match_id, number, seat, move, forced, made_at from moves order by number`, func() { moves[id] = append(moves[id], move) },
		&id, &move.number, &move.Seat, &move.Move, &move.Forced, &move.at)
	var row storedMatch
	each(`select id, kind, rated, header, clock_ms, created_at, coalesce(ended_at, 0), coalesce(result, 'null') from matches order by created_at, ended_at`, func() {
		m := row
		check(t, json.Unmarshal([]byte(text), &m.header))
		check(t, json.Unmarshal([]byte(result), &m.result))
		m.players, m.moves = players[m.id], moves[m.id]
		all = append(all, m)
	}, &row.id, &row.kind, &row.rated, &text, &row.clock, &row.created, &row.ended, &result)
	return all
}

func readTournaments(t *testing.T, each reader) (all []storedTournament) {
	var row storedTournament
	var outcome string
	games := map[string][]string{}
	each(`select tournament_id, outcome from tournament_games order by number`, func() {
		var g struct{ Match string }
		check(t, json.Unmarshal([]byte(outcome), &g))
		games[row.id] = append(games[row.id], g.Match)
	}, &row.id, &outcome)
	each(`select id, state, played from tournaments`, func() {
		row.games = games[row.id]
		all = append(all, row)
	}, &row.id, &row.state, &row.played)
	return all
}
