package store

import (
	"slices"
	"sync"
)

// Bells wake the calls of one process that wait on a key. A ring only says that
// the store is worth reading again. The zero value is ready.
type Bells struct {
	mu        sync.Mutex
	listeners map[string][]chan struct{}
}

// Listen returns a bell, which holds one ring until it is heard.
func (b *Bells) Listen(key string) (bell <-chan struct{}, stop func()) {
	own := make(chan struct{}, 1)
	b.mu.Lock()
	defer b.mu.Unlock()
	if b.listeners == nil {
		b.listeners = map[string][]chan struct{}{}
	}
	b.listeners[key] = append(b.listeners[key], own)
	return own, func() {
		b.mu.Lock()
		defer b.mu.Unlock()
		if b.listeners[key] = slices.DeleteFunc(b.listeners[key], func(c chan struct{}) bool { return c == own }); len(b.listeners[key]) == 0 {
			delete(b.listeners, key)
		}
	}
}

// Ring never waits.
func (b *Bells) Ring(key string) {
	b.mu.Lock()
	defer b.mu.Unlock()
	poke(b.listeners[key])
}

// RingAllBut rings every key that is not spared.
func (b *Bells) RingAllBut(spared map[string]bool) {
	b.mu.Lock()
	defer b.mu.Unlock()
	for key, listeners := range b.listeners {
		if !spared[key] {
			poke(listeners)
		}
	}
}

func poke(listeners []chan struct{}) {
	for _, c := range listeners {
		select {
		case c <- struct{}{}:
		default:
		}
	}
}

const changeSignal = "change"

// Changed wakes whoever watches a key, on every node.
func (s *Store) Changed(key string) {
	s.watchers.Ring(key)
	s.Tell(changeSignal, key)
}

// Watch returns a bell that rings when any node calls [Store.Changed] with a key.
// On a shared database it also rings every [LookEvery], in case a signal was lost.
// Watch before reading, or a change may fall in between.
func (s *Store) Watch(key string) (bell <-chan struct{}, stop func()) {
	s.hearChanges.Do(func() {
		s.Hear(changeSignal, func(key string) {
			if key == "" {
				s.watchers.RingAllBut(nil)
			} else {
				s.watchers.Ring(key)
			}
		})
	})
	return s.watchers.Listen(key)
}
