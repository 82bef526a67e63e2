package e2e

import (
	"context"
	"errors"
	"fmt"
	"sync"
	"sync/atomic"
	"testing"
	"time"

	"github.com/fairtable/fairtable/game"
	"github.com/fairtable/fairtable/internal/access"
	"github.com/fairtable/fairtable/internal/store"
)

// A circle is some players who keep asking for the same kind of match.
type circle struct {
	players    int
	registered bool // so that open queues and bots are rated
	habit      habit
	moves      int // after which a player resigns
	join       Args
}

var circles = []circle{
	{5, true, prompt, 10, Args{"game_id": "gomoku"}},
	{2, false, prompt, 10, Args{"game_id": "gomoku", "room": "den"}},
	{2, true, prompt, 10, Args{"game_id": "gomoku", "opponent": "bot:random"}},
	{2, false, tardy, 10, Args{"game_id": "gomoku", "turn_seconds": 1}},
	{1, false, absent, 10, Args{"game_id": "gomoku", "turn_seconds": 1, "opponent": "bot:random"}},
	{5, true, prompt, 20, Args{"game_id": "texas_holdem", "options": Args{"hands": "3"}}},
	{3, false, prompt, 2, Args{"game_id": "texas_holdem", "room": "den", "seats": 3, "options": Args{"hands": "3"}}},
	{1, true, prompt, 20, Args{"game_id": "texas_holdem", "opponent": "bot:random", "seats": 3, "options": Args{"hands": "3"}}},
	{2, true, tardy, 20, Args{"game_id": "texas_holdem", "turn_seconds": 1, "seats": 2, "options": Args{"hands": "2"}}},
	{6, true, prompt, 40, Args{"game_id": "doudizhu"}},
	{3, false, tardy, 40, Args{"game_id": "doudizhu", "room": "den", "turn_seconds": 1}},
	{1, true, prompt, 40, Args{"game_id": "doudizhu", "opponent": "bot:random"}},
}

const viewers = 4

// crowdFlags suit a server to the crowd, whose guests all come from one address.
var crowdFlags = []string{"--gather", "200ms", "--rate", "100000", "--burst", "100000"}

// A crowd is players and viewers, who go on until they are told that it is enough.
type crowd struct {
	recorder
	t        *testing.T
	client   Client
	db       string
	store    *store.Store  // to register players
	think    time.Duration // the longest pause before a move
	happened *happenings

	giveUp   context.CancelCauseFunc
	enough   atomic.Bool
	running  sync.WaitGroup
	viewings atomic.Int64
}

// newCrowd calls through url. Whatever has not finished within limit fails the test.
func newCrowd(t *testing.T, url func() string, db string, happened *happenings, limit time.Duration) *crowd {
	ctx, giveUp := context.WithCancelCause(t.Context())
	c := &crowd{t: t, client: Client{ctx: ctx, url: url}, db: db, think: time.Millisecond, happened: happened, giveUp: giveUp}
	s, err := store.Open(ctx, db, store.Options{})
	check(t, err)
	c.rooms, c.store = map[string]bool{}, s
	late := time.AfterFunc(limit, func() { giveUp(fmt.Errorf("the run took over %v", limit)) })
	t.Cleanup(func() {
		late.Stop()
		c.running.Wait()
		s.Close()
	})
	return c
}

// start sets the players going, half of them over MCP and half over the HTTP API.
func (c *crowd) start(seed game.Seed, circles []circle) {
	for i, circle := range circles {
		for j := range circle.players {
			p := c.newPlayer(seed, fmt.Sprint("agent-", i, "-", j), circle.registered, (i+j)%2 == 1)
			p.habit = circle.habit
			c.repeat(Agent{Name: p.name, Join: circle.join, Moves: circle.moves, Random: p.random, Call: p.call}.Play)
		}
	}
	for range viewers {
		c.repeat(c.view)
	}
}

func (c *crowd) newPlayer(seed game.Seed, name string, registered, overAPI bool) *player {
	client := c.client
	if registered {
		token, err := access.NewGate(c.store, "", false).Register(name)
		check(c.t, err)
		client.token = token
	}
	p := &player{crowd: c, name: name, random: seed.Derive(name, 0).Rand(), edge: client.Call}
	if overAPI {
		p.edge = client.callAPI
	}
	return p
}

func (c *crowd) repeat(fn func() error) {
	c.running.Go(func() {
		for {
			if err := fn(); err != nil {
				if !errors.Is(err, errEnough) {
					c.giveUp(err)
				}
				return
			}
		}
	})
}

// retry repeats a call that got no answer, or one that says to try again.
func (c *crowd) retry(call func() error) error {
	for {
		switch err := call(); {
		case !c.going():
			return context.Cause(c.client.ctx)
		case refused(err, "store-down"):
			c.happened.add(callFailed)
		case refused(err, "left-queue"): // a join that was given up on has arrived late
		case !errors.Is(err, errDown):
			return err
		}
		time.Sleep(100 * time.Millisecond)
	}
}

// view follows the latest match to its end.
func (c *crowd) view() error {
	time.Sleep(100 * time.Millisecond)
	room := c.latestRoom()
	if c.enough.Load() {
		return errEnough
	} else if room == "" {
		return nil
	}
	viewing, last := int(c.viewings.Add(1)), -1
	return c.retry(func() error {
		resumed := last >= 0
		return c.client.watch(room, last, func(e event) {
			if resumed {
				c.happened.add(streamResumed)
			}
			e.viewing, last, resumed = viewing, e.Number, false
			c.with(func(h *history) { h.events = append(h.events, e) })
		})
	})
}

// going is false once the run has been given up.
func (c *crowd) going() bool { return c.client.ctx.Err() == nil }

// until waits for a condition, and reports false if the run is given up first.
func (c *crowd) until(done func() bool) bool {
	for c.going() && !done() {
		time.Sleep(5 * time.Millisecond)
	}
	return c.going()
}

// play waits until so many more moves have been acknowledged.
func (c *crowd) play(moves int) bool {
	goal := c.moves() + moves
	return c.until(func() bool { return c.moves() >= goal })
}

// finish lets the matches in hand end, and starts no others.
func (c *crowd) finish() {
	c.enough.Store(true)
	c.running.Wait()
	if err := context.Cause(c.client.ctx); err != nil {
		c.t.Error(err)
	}
}

// evidence reads the database, and asks the servers for each match's record.
func (c *crowd) evidence() evidence {
	e := evidence{c.told, readDatabase(c.t, c.db)}
	e.records = map[string][]byte{}
	if !c.going() { // what was left hanging is still worth checking
		ctx, stop := context.WithTimeout(c.t.Context(), time.Minute)
		defer stop()
		c.client.ctx = ctx
	}
	for _, m := range e.ended() {
		check(c.t, c.retry(func() (err error) {
			e.records[m.id], err = c.client.Get("/api/v1/matches/" + m.id + "/record")
			return err
		}))
	}
	c.t.Logf("%d matches, %d tournaments, %d acknowledged moves, %d positions shown to players and %d to viewers\n%v",
		len(e.matches), len(e.tournaments), len(e.acks), len(e.sights), len(e.events), c.happened)
	return e
}
