// Package match keeps a match as a header and an append-only log of moves. Live
// play, resuming and verifying all go through the same [Match].
package match

import (
	"bytes"
	"encoding/json"
	"slices"
	"time"

	"github.com/fairtable/fairtable/game"
	"github.com/fairtable/fairtable/lang"
)

// A Match is a game in play and its log. It is not safe for concurrent use.
type Match struct {
	game    game.Game
	header  Header
	state   game.State
	log     []Entry
	chain   link  // over the header and the sealed entries
	sealed  int   // entries of the log that have their hash
	made    []int // moves so far, by seat
	history []lang.Text
	held    []lang.Text // lines about forced moves that are still sealed
	told    int         // lines of the game's own history that are in history
	usage   []Usage     // of the seats that have any, in seat order
	twin    *Match      // see masked
}

// New starts a match. Options left out take their defaults.
func New(g game.Game, players []string, options map[string]string, seed game.Seed) (*Match, error) {
	setup, err := g.Setup(players, options, seed)
	if err != nil {
		return nil, err
	}
	header := Header{Format: format, Game: g.ID, Rules: g.Version, Options: setup.Options, Seed: seed, Players: setup.Players}
	m := &Match{game: g, header: header, state: g.Start(setup), chain: link("").next(header), made: make([]int, len(players))}
	m.catchUp()
	return m, nil
}

// Game returns the game that is played.
func (m *Match) Game() game.Game { return m.game }

// Header returns what the match started from, the secret seed included.
func (m *Match) Header() Header { return m.header }

// State returns the game's state, to read. Moves go through the Match.
func (m *Match) State() game.State { return m.state }

// Tick is the time for a move in a game of timed ticks, and otherwise 0.
func (m *Match) Tick() time.Duration {
	if m.game.Tick == nil {
		return 0
	}
	return m.game.Tick(m.header.Options)
}

// Over reports whether the match has ended.
func (m *Match) Over() bool { return len(m.state.ToAct()) == 0 }

// History is the game's history, with a line for each move made for a seat. The
// caller does not change it.
func (m *Match) History() []lang.Text { return m.history }

// View returns a viewer's state as agents get it: the game's view, with the
// history added in English.
func (m *Match) View(viewer game.Seat) (json.RawMessage, error) {
	lines := make([]string, len(m.history))
	for i, line := range m.history {
		lines[i] = line.EN
	}
	return m.ViewWith(viewer, lines)
}

// ViewWith is [Match.View] with a history of the host's own.
func (m *Match) ViewWith(viewer game.Seat, lines []string) (json.RawMessage, error) {
	view, err := json.Marshal(m.state.View(viewer))
	if err != nil {
		return nil, err
	}
	open := bytes.TrimSuffix(view, []byte("}"))
	if len(open) > 1 {
		open = append(open, ',')
	}
	return slices.Concat(open, []byte(`"history":`), compact(lines), []byte("}")), nil
}

// Play makes a seat's move or resignation, and returns what it added to the log, but for its hash.
// After an error, which is fit to show to that seat, nothing has changed.
func (m *Match) Play(seat game.Seat, move game.Move) (Entry, error) {
	return m.append(Entry{Seat: seat, Move: move})
}

// Force makes the game's default move for a seat to act.
func (m *Match) Force(seat game.Seat, why Forced) (Entry, error) {
	if _, known := forcedTexts[why]; !known {
		return Entry{}, lang.Errorf("%.40q is no reason to force a move", "%.40q 不是代走的理由", why)
	}
	if !slices.Contains(m.state.ToAct(), seat) {
		return Entry{}, lang.Errorf("that seat is not to act", "现在不该这个座位行动")
	}
	return m.append(Entry{Seat: seat, Move: m.state.Default(seat), Forced: why})
}

func (m *Match) append(e Entry) (Entry, error) {
	if !m.header.has(e.Seat) {
		return Entry{}, lang.Errorf("there is no seat %d", "没有 %d 号座位", e.Seat)
	}
	lastToAct := slices.Equal(m.state.ToAct(), []game.Seat{e.Seat})
	var err error
	if e.Move, err = game.Play(m.state, e.Seat, e.Move); err != nil {
		return Entry{}, err
	}
	m.log = append(m.log, e)
	m.made[e.Seat]++
	if why, forced := forcedTexts[e.Forced]; forced {
		m.held = append(m.held, lang.T("%s %s", "%s %s", m.header.Players[e.Seat], why))
	}
	// To say that a move was forced is to say what it was, so that waits for
	// the seats that move at the same time.
	if lastToAct || m.Over() {
		m.history, m.held = append(m.history, m.held...), nil
	}
	m.catchUp()
	return e, nil
}

func (m *Match) catchUp() {
	lines := m.state.History()
	m.history, m.told = append(m.history, lines[m.told:]...), len(lines)
}

// Result is nil until the match has ended.
func (m *Match) Result() *game.Result {
	if !m.Over() {
		return nil
	}
	result := m.state.Result()
	result.Winners = append([]game.Seat{}, result.Winners...) // a draw has a list too
	return &result
}

// Record returns the match so far, sealed.
func (m *Match) Record() Record {
	// Only a record needs the hashes, so neither a live move nor a replay pays for them.
	for ; m.sealed < len(m.log); m.sealed++ {
		m.chain = m.chain.next(m.log[m.sealed])
		m.log[m.sealed].Hash = m.chain.short()
	}
	r := Record{Header: m.header, HeaderHash: link("").next(m.header).short(), Moves: slices.Clone(m.log)}
	r.Result = m.Result()
	r.Hash = string(m.chain.next(r.Result))
	r.Usage = slices.Clone(m.usage)
	r.UsageHash = r.sealUsage()
	return r
}
