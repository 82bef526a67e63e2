package store

import (
	"context"
	"database/sql"
	"slices"
	"strings"
	"sync"
	"time"
	"unicode"

	"github.com/fairtable/fairtable/internal/pause"
)

const (
	// LookEvery is the longest that a lost signal delays anybody.
	LookEvery = 2 * time.Second

	channel    = "fairtable"
	maxPayload = 7900 // PostgreSQL's limit is 8000 bytes
	maxKey     = 200
	maxOutbox  = 100_000
)

// signals are hints between nodes that something is worth reading again. They go
// after the commit and in batches, since a NOTIFY inside a transaction would have
// all commits queue for one lock.
type signals struct {
	mu      sync.Mutex // guards hearers and outbox
	hearers []*hearer
	outbox  []string

	pending   chan struct{}
	listening sync.Once
}

type hearer struct {
	kind string
	hear func(key string)
}

// Tell signals the other nodes that what is stored under a key has changed. It
// never waits, and the signal may be lost. A kind is a word. A key that is long or
// holds a space is heard as no key.
func (s *Store) Tell(kind, key string) {
	if !s.Shared() {
		return
	}
	c := s.cluster
	c.mu.Lock()
	if len(c.outbox) < maxOutbox {
		c.outbox = append(c.outbox, signal(kind, key))
	}
	c.mu.Unlock()
	select {
	case c.pending <- struct{}{}:
	default:
	}
}

func signal(kind, key string) string {
	if len(key) > maxKey || unstorable(key) || strings.ContainsFunc(key, unicode.IsSpace) {
		key = "" // it would cost the whole payload, or be heard as other signals
	}
	return kind + ":" + key
}

// Hear calls fn with the key of each signal of a kind from another node. It also
// calls it with no key every [LookEvery] and after a lost connection, which means
// that anything may have changed. fn must not block, and may be called once more
// after stop. On SQLite it is never called.
func (s *Store) Hear(kind string, fn func(key string)) (stop func()) {
	if !s.Shared() {
		return func() {}
	}
	c, h := s.cluster, &hearer{kind, fn}
	c.mu.Lock()
	defer c.mu.Unlock()
	c.hearers = append(slices.Clip(c.hearers), h)
	c.listening.Do(func() {
		c.running.Go(c.listen)
		c.every(LookEvery, func() { c.deliver("", "") })
	})
	return func() {
		c.mu.Lock()
		defer c.mu.Unlock()
		c.hearers = slices.DeleteFunc(slices.Clone(c.hearers), func(other *hearer) bool { return other == h })
	}
}

// deliver calls the hearers of a kind, or with no kind all of them.
func (c *cluster) deliver(kind, key string) {
	c.mu.Lock()
	hearers := c.hearers
	c.mu.Unlock()
	for _, h := range hearers {
		if kind == "" || h.kind == kind {
			h.hear(key)
		}
	}
}

func (c *cluster) send() {
	for {
		select {
		case <-c.pending:
			ctx, cancel := context.WithTimeout(context.Background(), LookEvery)
			c.flush(ctx)
			cancel()
		case <-c.alive.Done():
			return
		}
	}
}

// flush sends the outbox as payloads of this node's name and then the signals.
func (c *cluster) flush(ctx context.Context) {
	c.mu.Lock()
	outbox := c.outbox
	c.outbox = nil
	c.mu.Unlock()
	for len(outbox) > 0 {
		payload := []byte(c.node)
		for first := true; len(outbox) > 0 && (first || len(payload)+len(outbox[0]) < maxPayload); first = false {
			payload, outbox = append(append(payload, ' '), outbox[0]...), outbox[1:]
		}
		// A signal may be repeated, and so goes as a read.
		if c.read(ctx, func(*sql.Rows) error { return nil }, `select pg_notify($1, $2)`, []any{channel, string(payload)}) != nil {
			return
		}
	}
}

// listen connects again whenever its connection is lost, until the node leaves.
func (c *cluster) listen() {
	const reconnectAfter = 200 * time.Millisecond
	c.receive()
	for pause.For(c.alive, reconnectAfter) {
		c.receive()
	}
}

// receive delivers signals for as long as one connection lasts.
func (c *cluster) receive() {
	conn, err := c.connect(c.alive)
	if err != nil {
		return
	}
	defer conn.Close(c.alive)
	// Listening again changes nothing, and finds out a connection that died in silence.
	listen := func() bool {
		ctx, cancel := context.WithTimeout(c.alive, patience)
		defer cancel()
		_, err := conn.Exec(ctx, `listen `+channel)
		return err == nil
	}
	for fresh := true; listen(); fresh = false {
		if fresh {
			c.deliver("", "")
		}
		ctx, cancel := context.WithTimeout(c.alive, patience)
		for {
			notice, err := conn.WaitForNotification(ctx)
			if err != nil {
				break
			}
			c.unpack(notice.Payload)
		}
		cancel()
	}
}

func (c *cluster) unpack(payload string) {
	sender, rest, _ := strings.Cut(payload, " ")
	if sender == c.node {
		return
	}
	for word := range strings.FieldsSeq(rest) {
		kind, key, _ := strings.Cut(word, ":")
		c.deliver(kind, key)
	}
}
