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
	t := &tuner{}
	was := debug.SetGCPercent(100)
	t.tune()
	return func() {
		t.mu.Lock()
		defer t.mu.Unlock()
		t.undone = true
		debug.SetGCPercent(was)
	}
}

type tuner struct {
	mu     sync.Mutex
	undone bool
}

// tune runs again after each collection.
func (t *tuner) tune() {
	t.mu.Lock()
	defer t.mu.Unlock()
	if t.undone {
		return
	}
	live := []metrics.Sample{{Name: "/gc/heap/live:bytes"}, {Name: "/gc/scan/stack:bytes"}}
	metrics.Read(live)
	const smallest = 4 << 20 // Go treats a smaller heap as this large
	debug.SetGCPercent(max(leastPercent, int(100*leastGarbage/max(smallest, live[0].Value.Uint64()+live[1].Value.Uint64()))))
	runtime.AddCleanup(new(*byte), (*tuner).tune, t)
}
