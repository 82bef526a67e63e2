package store_test

import (
	"errors"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"github.com/fairtable/fairtable/internal/store"
	"github.com/fairtable/fairtable/internal/store/storetest"
)

func TestAServerSeesAnotherProcessChangeAPlayerAtOnce(t *testing.T) {
	path := filepath.Join(t.TempDir(), "test.db")
	server, command := storetest.OpenAt(t, path), must(store.Open(t.Context(), path, store.Options{}))
	defer command.Close()
	for step, change := range []func() error{
		func() error { return nil },
		func() error { return command.AddPlayer("ann", "Ann", "hash", time.Now()) },
		func() error { return command.RevokePlayer("ann") },
	} {
		if err := change(); err != nil {
			t.Fatal(err)
		}
		_, byName := server.PlayerByName(t.Context(), "ann")
		_, byToken := server.PlayerByToken(t.Context(), "hash")
		if errors.Is(byName, store.ErrNotFound) != (step == 0) || errors.Is(byToken, store.ErrNotFound) != (step != 1) {
			t.Errorf("after step %d: by name %v, by token %v", step, byName, byToken)
		}
	}
}

func TestALongNameIsNotKeptInMemory(t *testing.T) {
	s := storetest.Open(t)
	is(t, errorOf(s.PlayerByName(t.Context(), strings.Repeat("n", 1<<20))), store.ErrNotFound)
	equal(t, s.CachedLookups(), 0)
	is(t, errorOf(s.PlayerByName(t.Context(), "n")), store.ErrNotFound)
	equal(t, s.CachedLookups(), 1)
}
