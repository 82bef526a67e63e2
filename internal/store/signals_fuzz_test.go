package store

import (
	"slices"
	"strings"
	"testing"
)

// Whatever its key, a signal is heard once, with that key or with none, and only by the other nodes.
func FuzzSignal(f *testing.F) {
	for _, key := range []string{"", "m1", "a:b", "a match:b", "a\u00a0b", "\xff", "\x00", strings.Repeat("k", maxKey+1)} {
		f.Add(key)
	}
	f.Fuzz(func(t *testing.T, key string) {
		var heard []string
		c := &cluster{node: "here"}
		c.hearers = []*hearer{{"match", func(key string) { heard = append(heard, key) }}}
		c.unpack("here " + signal("match", key))
		c.unpack("there " + signal("room", key) + " " + signal("match", key))
		if !slices.Equal(heard, []string{key}) && !slices.Equal(heard, []string{""}) {
			t.Errorf("heard %q", heard)
		}
		c.unpack(key) // anybody who can connect can notify
	})
}
