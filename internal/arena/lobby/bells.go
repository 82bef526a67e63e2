package lobby

import (
	"slices"
	"sync"
)

// bells wake the calls that wait on a ticket, or on a tournament's queue. A ring
// only says that the store is worth reading again.
type bells struct {
	mu        sync.Mutex
	listeners map[string][]chan struct{}
}

func (b *bells) listen(key string) (bell <-chan struct{}, stop func()) {
	own := make(chan struct{}, 1)
	b.mu.Lock()
	defer b.mu.Unlock()
	b.listeners[key] = append(b.listeners[key], own)
	return own, func() {
		b.mu.Lock()
		defer b.mu.Unlock()
		if b.listeners[key] = slices.DeleteFunc(b.listeners[key], func(c chan struct{}) bool { return c == own }); len(b.listeners[key]) == 0 {
			delete(b.listeners, key)
		}
	}
}

func (b *bells) ring(key string) {
	b.mu.Lock()
	defer b.mu.Unlock()
	poke(b.listeners[key]...)
}

func (b *bells) ringAllBut(spared map[string]bool) {
	b.mu.Lock()
	defer b.mu.Unlock()
	for key, listeners := range b.listeners {
		if !spared[key] {
			poke(listeners...)
		}
	}
}

func poke(listeners ...chan struct{}) {
	for _, c := range listeners {
		select {
		case c <- struct{}{}:
		default:
		}
	}
}

// ring wakes whoever waits on a key, on every node.
func (a *Arena) ring(key string) {
	a.bells.ring(key)
	a.Store.Tell(bellSignal, key)
}
