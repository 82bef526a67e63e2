package server

import (
	"runtime"
	"runtime/debug"
)

// TuneCollector sets the whole process's garbage collector for serving, until undo is called.
func TuneCollector() (undo func()) {
	// Open calls are most of what is live, and Go's default would double them.
	was := debug.SetGCPercent(50)
	// A small heap would then be collected hundreds of times a second. This block is
	// never touched, so it takes no memory, but it leaves room for half its size in garbage.
	ballast := make([]byte, 64<<20)
	return func() {
		runtime.KeepAlive(ballast)
		debug.SetGCPercent(was)
	}
}
