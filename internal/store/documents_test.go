package store_test

import (
	"errors"
	"fmt"
	"testing"
	"time"

	"github.com/fairtable/fairtable/internal/store"
)

func players(t *testing.T, s *store.Store) {
	ctx := t.Context()
	equal(t, race(t, 8, store.ErrExists, func(i int) error { return s.AddPlayer("ann", "Ann", fmt.Sprint("hash", i), at(1)) }), 1)
	check(t, s.RevokePlayer("ann"))
	is(t, s.RevokePlayer("bob"), store.ErrNotFound)
	equal(t, must(s.PlayerByName(ctx, "ann")), store.Player{Name: "Ann", Revoked: true, CreatedAt: at(1)})
	check(t, s.AddPlayer("ann", "ANN", "new", at(2)))
	equal(t, must(s.PlayerByToken(ctx, "new")), store.Player{Name: "Ann", CreatedAt: at(1)})
	is(t, errorOf(s.PlayerByToken(ctx, "")), store.ErrNotFound)
}

func menusAndPlaces(t *testing.T, s *store.Store) {
	ctx := t.Context()
	a, b := store.Menu{ID: "a", Summary: "s", Document: "d", CreatedAt: at(1)}, store.Menu{ID: "b", Summary: "t", CreatedAt: at(2)}
	check(t, s.AddMenu(a), s.PutMenu(b))
	is(t, s.AddMenu(a), store.ErrExists)
	a.Document, a.CreatedAt = "new", at(3)
	check(t, s.PutMenu(a))
	equal(t, must(s.Menu(ctx, "a")), a)
	equal(t, must(s.Menus(ctx, all)), []store.Menu{{ID: "a", Summary: "s", CreatedAt: at(3)}, b})

	check(t, s.PutPlaceSet(store.PlaceSet{ID: "a", Summary: "s", Document: "new", CreatedAt: at(1)}), s.PutPlaceSet(store.PlaceSet(b)), s.PutPlaceSet(store.PlaceSet(a)))
	equal(t, must(s.PlaceSet(ctx, "a")), store.PlaceSet(a))
	equal(t, must(s.PlaceSets(ctx, all)), []store.PlaceSet{{ID: "a", Summary: "s", CreatedAt: at(3)}, store.PlaceSet(b)})
	equal(t, race(t, 4, store.ErrNotFound, func(int) error { return s.DeletePlaceSet("a") }), 1)
	is(t, errorOf(s.PlaceSet(ctx, "a")), store.ErrNotFound)
}

func duels(t *testing.T, s *store.Store) {
	ctx, d := t.Context(), store.Duel{ID: "d", Summary: "s", Events: "[]", Menu: "m", KeyHash: "k", CreatedAt: at(1)}
	check(t, s.AddDuel(d), s.AddDuel(store.Duel{ID: "e", CreatedAt: at(2)}))
	is(t, s.AddDuel(d), store.ErrExists)
	check(t, s.AddDuelEvents("d", 2, []string{"two", "three"}), s.AddDuelEvents("d", 3, []string{"three", "four"}), s.CancelDuel("d"))
	equal(t, must(s.DuelEvents(ctx, "d", 2)), []string{"three", "four"})
	equal(t, must(s.DuelStands(ctx, "d")), store.Duel{ID: "d", Cancelled: true, CreatedAt: at(1)})
	equal(t, must(s.RunningDuels(ctx)), []string{"d", "e"})

	d.Record, d.Cancelled, d.EndedAt = "r", true, at(3)
	equal(t, race(t, 4, store.ErrNotFound, func(int) error { return s.EndDuel(d) }), 1)
	is(t, s.AddDuelEvents("d", 5, []string{"late"}), store.ErrNotFound)
	is(t, s.CancelDuel("d"), store.ErrNotFound)
	equal(t, must(s.Duel(ctx, "d")), d)
	equal(t, must(s.DuelEvents(ctx, "d", 0)), []string{})
	equal(t, must(s.RunningDuels(ctx)), []string{"e"})
	equal(t, joined(must(s.Duels(ctx, all)), func(d store.Duel) string { return d.ID + d.Record }), "e d")
}

func shelves(t *testing.T, s *store.Store) {
	ctx := t.Context()
	for _, shelf := range []store.Shelf{s.Groups(), s.Memories(), s.Logins(), s.MemoryLinks()} {
		e := store.Entry{ID: "a", Revision: 1, Document: "old", ExpiresAt: at(9)}
		equal(t, race(t, 4, store.ErrExists, func(int) error { return shelf.Add(e) }), 1)
		e.Document = "new"
		equal(t, race(t, 4, store.ErrChanged, func(int) error { return shelf.Replace(e) }), 1)
		e.Revision = 2
		check(t, shelf.Sweep(at(8)))
		equal(t, must(shelf.Get(ctx, "a", at(8))), e)
		equal(t, must(shelf.Revision(ctx, "a")), 2)
		is(t, errorOf(shelf.Get(ctx, "a", e.ExpiresAt)), store.ErrNotFound)
		check(t, shelf.Sweep(e.ExpiresAt), shelf.Add(e), shelf.Delete("a"))
		is(t, shelf.Delete("a"), store.ErrNotFound)
	}
}

func allowances(t *testing.T, s *store.Store) {
	now, tomorrow := time.Now(), time.Now().Add(24*time.Hour)
	everybody, ann, bob := store.Allowance{Name: "all", Limit: 3}, store.Allowance{Name: "ann", Limit: 2}, store.Allowance{Name: "bob", Limit: 2}
	equal(t, race(t, 8, store.ErrSpent, func(i int) error {
		return s.Spend(now, [][]store.Allowance{{everybody, ann}, {ann, everybody}}[i%2]...)
	}), 2)
	// Ann's refused calls used none of everybody's.
	equal(t, race(t, 4, store.ErrSpent, func(int) error { return errors.Join(s.SweepAllowances(now), s.Spend(now, everybody, bob)) }), 1)
	check(t, s.Spend(tomorrow, everybody, ann), s.SweepAllowances(tomorrow), s.Spend(now, everybody, ann))
}
