package store_test

import (
	"fmt"
	"strings"
	"sync"
	"testing"

	"github.com/fairtable/fairtable/internal/store"
	"github.com/fairtable/fairtable/internal/store/storetest"
)

// listen counts the signals that a node hears, by key.
func listen(s *store.Store, kind string) (heard func(key string) int) {
	var mu sync.Mutex
	counts := map[string]int{}
	s.Hear(kind, func(key string) {
		mu.Lock()
		defer mu.Unlock()
		counts[key]++
	})
	return func(key string) int {
		mu.Lock()
		defer mu.Unlock()
		return counts[key]
	}
}

func signalling(t *testing.T, pg *server) {
	url := pg.emptied()
	a, b := storetest.OpenAt(t, url), storetest.OpenAt(t, url)
	own, heard, other := listen(a, "k"), listen(b, "k"), listen(b, "other")
	b.Hear("stopped", func(key string) { equal(t, key, "") })()
	arrives := func(key string) {
		eventually(t, key, func() bool {
			a.Tell("k", key)
			return heard(key) > 0
		})
	}
	arrives("first")

	// These fill several payloads, and no odd key among them costs the others.
	const many = 3000
	for i := range many {
		if a.Tell("k", fmt.Sprint(i)); i%1000 == 0 {
			for _, odd := range []string{"\x00", "\xff", "x other:y", strings.Repeat("x", 9000)} {
				a.Tell("k", odd)
			}
		}
	}
	a.Tell("stopped", "key")
	arrives("last")
	for i := range many {
		equal(t, heard(fmt.Sprint(i)), 1)
	}
	equal(t, own("first")+other("first")+other("y"), 0)

	execute(url, `select pg_terminate_backend(pid, 5000) from pg_stat_activity where query like 'listen %'`)
	arrives("reconnected")
	looks := other("")
	eventually(t, "a look with no signal", func() bool { return other("") > looks })

	bell, stop := b.Watch("group")
	defer stop()
	a.Changed("group")
	<-bell
}

func takingOver(t *testing.T, pg *server) {
	ctx, url := t.Context(), pg.emptied()
	a, b := must(store.Open(ctx, url, store.Options{Host: true, OperatorHash: "hash"})), storetest.OpenAt(t, url)
	for i, host := range []string{a.Node(), "silent", "silent", "silent"} {
		m := newMatch(fmt.Sprint("m", i), int64(i), "p")
		m.Host = host
		check(t, a.AddMatch(m))
	}
	check(t, a.AddDuel(store.Duel{ID: "d"}), a.Claim("work", "begun"), a.Claim("work", "half"), b.Unclaim("work"))
	hosted := func() string {
		var ids []string
		for _, m := range must(b.Matches(ctx, store.MatchFilter{}, all)) {
			if m.Host == b.Node() {
				ids = append(ids, m.ID)
			}
		}
		equal(t, len(must(b.Progress(ctx, nil))), len(ids))
		return strings.Join(ids, " ")
	}

	// Just after an outage, a silent node still has time to come back.
	execute(url, `insert into nodes (id, seen_at, up_since) values ('silent', 1, 9e12)`)
	check(t, b.AdoptMatches(9, nil))
	equal(t, hosted(), "")
	eventually(t, "the outage to be long ago", func() bool {
		execute(url, `update nodes set up_since = 1`)
		check(t, b.AdoptMatches(1, []string{"m1"}))
		return hosted() != ""
	})
	equal(t, hosted(), "m2")
	check(t, b.DisownMatch("m2"), b.DisownMatch("m0"))
	equal(t, hosted(), "")

	is(t, b.Claim("work", ""), store.ErrExists)
	equal(t, must(b.ClaimedElsewhere(ctx, "work")), "half")
	equal(t, must(b.RunningDuels(ctx)), []string{})
	check(t, errorOf(b.PrintedByNode(ctx, "hash")), a.Close(), b.AdoptMatches(9, nil), b.Claim("work", ""))
	equal(t, hosted(), "m3 m2 m1 m0")
	equal(t, must(b.RunningDuels(ctx)), []string{"d"})
	is(t, errorOf(b.PrintedByNode(ctx, "hash")), store.ErrNotFound)
	equal(t, b.UpSince().IsZero(), false)
}
