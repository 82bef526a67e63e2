package cli

import (
	"runtime"
	"runtime/debug"
	"sync"
)

// postponeCollection lets the heap reach 32 MB, where Go's default is 4, before
// it is first collected. Most orders end before that, and collecting was a fifth
// of their time. From then on the collector is as it was.
var postponeCollection = sync.OnceFunc(func() {
	was := debug.SetGCPercent(800)
	runtime.AddCleanup(new(*byte), func(percent int) { debug.SetGCPercent(percent) }, was)
})
