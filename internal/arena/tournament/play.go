package tournament

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/fairtable/fairtable/game"
	"github.com/fairtable/fairtable/internal/arena/lobby"
	"github.com/fairtable/fairtable/internal/arena/match"
	"github.com/fairtable/fairtable/internal/arena/rating"
	"github.com/fairtable/fairtable/internal/store"
	"github.com/fairtable/fairtable/lang"
)

// A sitting is one game in play.
type sitting struct {
	*crew
	errand
	number  int
	earlier []string // the sealed records of its deal's games before it
	sealed  string   // its own, once it has ended

	seats []entrant
	table match.Table
	turns []turn
}

// play plays a game from its last stored turn, and stores it. One that fails is
// not a result, but what it used is still counted.
func (s *sitting) play(ctx context.Context) (err error) {
	defer func() {
		if cause := recover(); cause != nil {
			err = fmt.Errorf("%s panicked: %v", s.game.ID, cause)
		}
		if err != nil {
			err = lang.Errorf("game %d: %v", "第 %d 局：%v", s.number, err)
		}
	}()
	s.seats = s.plan.table(s.number)
	if err := s.prepare(ctx); err != nil {
		return err
	}
	s.table.Players = make([]match.Player, len(s.seats))
	for seat, e := range s.seats {
		if c := s.hired[e.Name]; c.New != nil {
			if s.table.Players[seat] = c.New(); c.Release != nil {
				defer c.Release(s.table.Players[seat])
			}
		}
	}
	if s.plan.outside(s.pairing) {
		return s.host(ctx)
	}
	return s.playHere(ctx)
}

// prepare reads what the store knows of the game. For bots in the run's own
// process it knows nothing that matters before the game is booked.
func (s *sitting) prepare(ctx context.Context) error {
	slow := slices.ContainsFunc(s.seats, entrant.slow)
	if !slow && s.job == 0 {
		return nil
	}
	switch pulse, err := s.look(ctx, s.errand); {
	case err != nil:
		return err
	case pulse.Failure != "":
		return errWindingDown
	case slow:
		return s.recall(ctx)
	}
	return nil
}

func (s *sitting) start(seed game.Seed) (*match.Match, error) {
	return match.New(s.game, seatNames(s.seats), s.plan.Options, seed)
}

// resume deals the game, and repeats the moves that are stored.
func (s *sitting) resume() (*match.Match, error) {
	m, err := s.start(s.plan.seed(s.number))
	if err != nil || len(s.turns) == 0 {
		return m, err
	}
	var log []match.Entry
	for _, t := range s.turns {
		log = append(log, t.Log...)
	}
	return match.Replay(s.game, m.Header(), log)
}

// playHere keeps the match sealed until the last game of its deal has ended.
func (s *sitting) playHere(ctx context.Context) error {
	m, err := s.resume()
	if err != nil {
		return err
	}
	var unstored []match.Entry
	s.table.Moved = func(e match.Entry) (err error) {
		if unstored = append(unstored, e); s.seats[e.Seat].slow() {
			err, unstored = s.keep(ctx, turn{Log: unstored, used: m.TakeUsage(e.Seat)}), nil
		}
		switch {
		case err != nil || m.Over():
		case s.job != 0 && s.closed.Load():
			err = errClosing
		case s.seats[m.State().ToAct()[0]].slow():
			_, err = s.look(ctx, s.errand)
		}
		return err
	}
	if err := s.table.Run(ctx, m); err != nil {
		s.abort(ctx, m)
		return err
	}
	record, numbers := m.Record(), s.plan.numbers(s.deal)
	g := s.plan.gameOf(s.number, matchID(record), record, s.used(""))
	if s.number != numbers[len(numbers)-1] {
		s.sealed = string(record.Encode())
		return s.book(ctx, g, store.Deal{})
	}
	records := make([]match.Record, len(s.earlier))
	for i, sealed := range s.earlier {
		if err := json.Unmarshal([]byte(sealed), &records[i]); err != nil {
			return err
		}
	}
	return s.book(ctx, g, s.plan.publish(numbers, append(records, record)))
}

// matchID is the same for the same moves on the same deal, so that a tournament
// that is played again adds nothing to a leaderboard.
func matchID(r match.Record) string { return "room_" + r.Hash[:20] }

// publish returns a deal's games as the arena keeps its own.
func (p *plan) publish(numbers []int, records []match.Record) (d store.Deal) {
	var sample []rating.Match
	for i, r := range records {
		f := store.Finished{Number: numbers[i], Ending: *lobby.EndingOf(*r.Result)}
		f.Match = lobby.RowOf(r.Header, identities(p.table(f.Number)), lobby.Tournament, now())
		f.Match.ID, f.Match.Rated, f.Match.EndedAt = matchID(r), !p.Casual, f.Match.CreatedAt
		for n, e := range r.Moves {
			f.Moves = append(f.Moves, store.Move{Number: n + 1, Seat: int(e.Seat), Move: string(e.Move), Forced: string(e.Forced), At: f.Match.EndedAt})
		}
		d.Matches, sample = append(d.Matches, f), append(sample, rating.Match{Players: f.Match.Players, Result: *r.Result, Unit: p.UnitSize})
	}
	if !p.Casual {
		d.Sums = lobby.SumsOf(sample...)
	}
	return d
}

// host has the arena play a game with an outside agent. A game that was called
// off is played again on a new deal, since the agent has seen the old one.
func (s *sitting) host(ctx context.Context) error {
	for try := 0; ; try++ {
		id := fmt.Sprintf("%s%d_%d", roomPrefix(s.row.ID), s.number, try)
		hosted, err := s.hostAs(ctx, id, s.plan.seed(s.number).Derive("try", try))
		if errors.Is(err, lobby.ErrAbandoned) {
			continue
		} else if err != nil {
			return err
		}
		used := s.used(id)
		for seat, refused := range hosted.Refused {
			used[seat].Illegal += refused
		}
		return s.book(ctx, s.plan.gameOf(s.number, id, hosted.Record, used), store.Deal{})
	}
}

func (s *sitting) hostAs(ctx context.Context, id string, seed game.Seed) (lobby.Hosted, error) {
	ask := func(ctx context.Context, m *match.Match, seat game.Seat) (match.Entry, error) {
		return s.ask(ctx, id, m, seat)
	}
	return fetch(ctx, s.Director, func() (lobby.Hosted, error) {
		m, err := s.start(seed)
		if err != nil {
			return lobby.Hosted{}, err
		}
		return s.Arena.Host(ctx, lobby.Fixture{Tournament: s.row.ID, ID: id, Match: m, Players: identities(s.seats), Clock: s.plan.Clock, Ask: ask})
	})
}

// roomPrefix starts the id of each match that the arena hosts for a tournament.
func roomPrefix(id string) string {
	return "room_" + strings.TrimPrefix(id, lobby.TournamentPrefix) + "_"
}

// tournamentOf is the reverse of roomPrefix.
func tournamentOf(room string) string {
	id, _, _ := strings.Cut(strings.TrimPrefix(room, "room_"), "_")
	return lobby.TournamentPrefix + id
}

func (s *sitting) ask(ctx context.Context, hosted string, m *match.Match, seat game.Seat) (match.Entry, error) {
	if _, err := s.look(ctx, s.errand); err != nil {
		return match.Entry{}, err
	}
	entry, err := s.table.Ask(ctx, m, seat)
	if err != nil {
		s.abort(ctx, m)
		return entry, err
	}
	return entry, s.keep(ctx, turn{Match: hosted, used: m.TakeUsage(seat)})
}

func (s *sitting) book(ctx context.Context, g Game, deal store.Deal) error {
	row := store.TournamentGame{Number: g.Number, Outcome: encode(g), Sealed: s.sealed}
	err := s.persist(ctx, func() error { return s.Store.AddTournamentGame(s.row, row, deal, now()) })
	if errors.Is(err, store.ErrExists) {
		return errOvertaken
	} else if err == nil {
		s.ended(g)
	}
	return err
}
