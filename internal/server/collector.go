package server

import (
	"runtime"
	"runtime/debug"
	"runtime/metrics"
	"sync"
)

// The garbage that may gather between collections. Go's default is as much as is
// live, which would collect a small heap hundreds of times a second, and double a
// large one, most of which is open calls.
const (
	leastGarbage = 32 << 20 // bytes
	leastPercent = 15       // of what is live
)

// TuneCollector sets the whole process's garbage collector for serving, until undo is called.
func TuneCollector() (undo func()) {
	t := &tuner{percent: gcPercent(liveBytes())}
	was := debug.SetGCPercent(t.percent)
	t.afterNextCollection()
	return func() {
		t.mu.Lock()
		defer t.mu.Unlock()
		t.undone = true
		debug.SetGCPercent(was)
	}
}

// gcPercent is the GOGC that leaves room for that garbage.
func gcPercent(live uint64) int {
	const smallest = 4 << 20 // Go treats a smaller heap as this large
	return max(leastPercent, int(100*leastGarbage/max(smallest, live)))
}

// liveBytes is what the last collection found in the heap and on the stacks, of which GOGC is a share.
func liveBytes() uint64 {
	live := []metrics.Sample{{Name: "/gc/heap/live:bytes"}, {Name: "/gc/scan/stack:bytes"}}
	metrics.Read(live)
	return live[0].Value.Uint64() + live[1].Value.Uint64()
}

// A tuner follows the size of the heap, from one collection to the next.
type tuner struct {
	mu      sync.Mutex
	percent int
	undone  bool
}

// afterNextCollection ties tune to an object that nothing refers to. That holds a
// pointer, since Go packs tiny objects without one together, and may never free it.
func (t *tuner) afterNextCollection() { runtime.AddCleanup(new(*byte), (*tuner).tune, t) }

func (t *tuner) tune() {
	t.mu.Lock()
	defer t.mu.Unlock()
	if t.undone {
		return
	}
	if percent := gcPercent(liveBytes()); percent != t.percent { // setting it stops the world
		t.percent = percent
		debug.SetGCPercent(percent)
	}
	t.afterNextCollection()
}
