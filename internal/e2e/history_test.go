package e2e

import (
	"encoding/json"
	"sync"
	"time"

	"github.com/fairtable/fairtable/game"
)

// A history is what the clients sent and were told. Each client's entries are in its own order.
type history struct {
	joins     []join
	acks      []ack
	sights    []sight
	events    []event
	comebacks []time.Time       // when the database, or a lone server, was started after an outage
	records   map[string][]byte // by room, as served after the last restart
}

// A join is one attempt, whether or not it arrived.
type join struct {
	player string
	sent   time.Time
	room   string // empty if it was told to wait, or told nothing
}

// A place is a seat's own move, counted from 1.
type place struct {
	room   string
	seat   game.Seat
	number int
}

// An ack is a move that the server said it had stored.
type ack struct {
	place
	move game.Move
}

// A sight is a position as a player was shown it. Its number is of their next move.
type sight struct {
	place
	status   string
	state    json.RawMessage // MCP leaves it out while others are to move
	deadline time.Time
}

// An event is a position as a viewer was shown it.
type event struct {
	viewing int // one viewer's stay in one room, over any number of connections
	room    string
	Number  int
	State   json.RawMessage
	End     *struct{}
}

// A recorder collects a history from clients at work.
type recorder struct {
	mu     sync.Mutex // guards the rest
	told   history
	rooms  map[string]bool
	latest string // the room last heard of
}

func (r *recorder) with(fn func(*history)) {
	r.mu.Lock()
	defer r.mu.Unlock()
	fn(&r.told)
}

func (r *recorder) saw(s sight) {
	r.with(func(h *history) {
		if h.sights = append(h.sights, s); !r.rooms[s.room] {
			r.rooms[s.room], r.latest = true, s.room
		}
	})
}

func (r *recorder) comeBack(start func()) {
	r.with(func(h *history) { h.comebacks = append(h.comebacks, time.Now()) })
	start()
}

func (r *recorder) matches() (n int) {
	r.with(func(*history) { n = len(r.rooms) })
	return n
}

func (r *recorder) moves() (n int) {
	r.with(func(h *history) { n = len(h.acks) })
	return n
}

func (r *recorder) latestRoom() (id string) {
	r.with(func(*history) { id = r.latest })
	return id
}
