package e2e

import (
	"fmt"
	"maps"
	"slices"
	"strings"
	"sync"
	"sync/atomic"

	"github.com/fairtable/fairtable/game"
)

// A happening is a fault, or a sign that one was felt.
type happening string

const (
	nodeKilled      happening = "node killed"
	nodeCutOff      happening = "node cut off until its matches were adopted"
	workerKilled    happening = "worker killed in a game"
	databaseCrashed happening = "database crashed"

	requestLost happening = "call lost before the node"
	answerLost  happening = "answer lost after the node"
	callCut     happening = "wait or stream cut"

	queryLost  happening = "query lost before the database"
	commitLost happening = "answer lost after a commit"
	signalLost happening = "notification lost"

	callFailed    happening = "node answered that it had failed"
	moveRepeated  happening = "retry met its stored move"
	moveTooLate   happening = "move lost to the clock"
	streamResumed happening = "stream resumed"
)

// happenings are counted as they take effect, not as they are planned.
type happenings struct {
	mu     sync.Mutex
	counts map[happening]int
}

func (h *happenings) add(what happening) {
	h.mu.Lock()
	defer h.mu.Unlock()
	if h.counts == nil {
		h.counts = map[happening]int{}
	}
	h.counts[what]++
}

// missing lists those of some kinds that have not happened.
func (h *happenings) missing(kinds ...happening) (left []happening) {
	h.mu.Lock()
	defer h.mu.Unlock()
	for _, what := range kinds {
		if h.counts[what] == 0 {
			left = append(left, what)
		}
	}
	return left
}

func (h *happenings) String() string {
	h.mu.Lock()
	defer h.mu.Unlock()
	var lines []string
	for _, what := range slices.Sorted(maps.Keys(h.counts)) {
		lines = append(lines, fmt.Sprintf("%6d %s", h.counts[what], what))
	}
	return strings.Join(lines, "\n")
}

// Luck decides which messages a proxy loses. It loses none until it is turned bad.
type luck struct {
	bad    atomic.Bool
	mu     sync.Mutex
	random *game.Rand
}

func (l *luck) below(n int) int {
	l.mu.Lock()
	defer l.mu.Unlock()
	return l.random.IntN(n)
}

func (l *luck) strikes(oneIn int) bool { return l.bad.Load() && l.below(oneIn) == 0 }
