package textfile

import "sync"

// writes counts those in hand, so that the process can end between them.
var writes struct {
	sync.Mutex
	inHand int
	idle   func() // runs with the lock held
}

// Together runs write, whose files belong together, so that [WhenSettled] does
// not come between them. Calls may be nested.
func Together(write func() error) error {
	count(1)
	defer count(-1)
	return write()
}

// WhenSettled calls exit as soon as no file is being written. No write starts
// until it returns.
func WhenSettled(exit func()) {
	writes.Lock()
	writes.idle = exit
	writes.Unlock()
	count(0)
}

func count(change int) {
	writes.Lock()
	defer writes.Unlock()
	if writes.inHand += change; writes.inHand == 0 && writes.idle != nil {
		writes.idle()
		writes.idle = nil
	}
}
