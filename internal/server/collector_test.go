package server

import (
	"runtime"
	"runtime/metrics"
	"testing"
	"time"
)

func TestTheCollectorFollowsTheHeap(t *testing.T) {
	percent := func() uint64 {
		setting := []metrics.Sample{{Name: "/gc/gogc:percent"}}
		metrics.Read(setting)
		return setting[0].Value.Uint64()
	}
	await := func(what string, holds func() bool) {
		t.Helper()
		for until := time.Now().Add(time.Minute); !holds(); runtime.GC() {
			if time.Now().After(until) {
				t.Fatalf("with %s, GOGC stays at %d", what, percent())
			}
		}
	}
	was, undo := percent(), TuneCollector()
	large := make([]byte, 8*leastGarbage) // never written to, so it takes no memory
	await("a large heap", func() bool { return percent() == leastPercent })
	runtime.KeepAlive(large)
	await("a small heap again", func() bool { return percent() > leastPercent })
	undo()
	if runtime.GC(); percent() != was {
		t.Errorf("GOGC was %d, and is left at %d", was, percent())
	}
}
