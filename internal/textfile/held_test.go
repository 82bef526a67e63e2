package textfile

import (
	"errors"
	"io/fs"
	"testing"
	"testing/synctest"
)

func TestAHeldFileIsWaitedForButNotForEver(t *testing.T) {
	busy := errors.New("busy")
	for _, c := range []struct {
		refusals   int
		then, want error
		tries      int
	}{{0, nil, nil, 1}, {3, nil, nil, 4}, {1, fs.ErrNotExist, fs.ErrNotExist, 2}, {1000, nil, errHeld, 10}} {
		synctest.Test(t, func(t *testing.T) {
			tries := 0
			err := outwait(func(err error) bool { return errors.Is(err, busy) }, func() error {
				if tries++; tries <= c.refusals {
					return busy
				}
				return c.then
			})
			if !errors.Is(err, c.want) || tries != c.tries {
				t.Errorf("refused %d times: %v after %d tries, want %v after %d", c.refusals, err, tries, c.want, c.tries)
			}
		})
	}
}
