package store_test

import (
	"fmt"
	"testing"
	"time"

	"github.com/fairtable/fairtable/internal/store"
)

func queued(player, queue string, ms int64) store.Ticket {
	return store.Ticket{Player: player, ID: player + "'s", Queue: queue, Kind: "open", Needs: 2, Terms: queue, JoinedAt: at(ms), ExpiresAt: at(ms + 100)}
}

func holders(tickets []store.Ticket, err error) string {
	return joined(must(tickets, err), func(t store.Ticket) string { return t.Player })
}

func tickets(t *testing.T, s *store.Store) {
	ctx, none := t.Context(), store.Ticket{}
	a, b, c, d := queued("a", "q", 3), queued("b", "q", 2), queued("c", "q", 1), queued("d", "r", 4)
	equal(t, must(s.Ticket(ctx, "a")), none)
	check(t, s.PutTicket(none, a), s.PutTicket(none, b), s.PutTicket(none, c), s.PutTicket(none, d), s.PutTicket(a, a))
	is(t, s.PutTicket(none, a), store.ErrChanged)
	equal(t, must(s.Ticket(ctx, "a")), a)
	equal(t, holders(s.Queue(ctx, "q", at(5), 2)), "c b")
	equal(t, holders(s.Queue(ctx, "q", c.ExpiresAt, 9)), "b a")
	equal(t, must(s.Lines(ctx, "open", at(5))), []store.Line{{Terms: "q", Waiting: 3}, {Terms: "r", Waiting: 1}})
	equal(t, must(s.QueuedTickets(ctx, a.ExpiresAt)), []store.Ticket{{ID: d.ID, Queue: "r", Needs: 2}})

	// A table with one ticket gone seats nobody.
	check(t, s.DropTicket(c))
	m := newMatch("m", 5, "a", "b")
	is(t, s.AddMatch(m, a, c), store.ErrChanged)
	is(t, errorOf(s.Match(ctx, "m")), store.ErrNotFound)
	equal(t, must(s.Ticket(ctx, "a")).Queued(at(5)), true)

	check(t, s.AddMatch(m, b, a))
	is(t, s.DropTicket(a), store.ErrChanged)
	is(t, s.PutTicket(a, a), store.ErrChanged)
	equal(t, must(s.CountQueued(ctx, at(5))), 1)

	check(t, s.AddMove(m, store.Move{Number: 1, At: at(6)}, nil, "b"), s.SweepTickets(d.ExpiresAt))
	freed := must(s.Ticket(ctx, "b"))
	equal(t, []bool{freed.Seated(), freed.MatchID == "m", must(s.Ticket(ctx, "d")) == none}, []bool{false, true, true})
	check(t, s.PutTicket(freed, b), s.SweepTickets(time.Now()))
	equal(t, must(s.Ticket(ctx, "a")).Seated(), true)
}

func seatingRace(t *testing.T, s *store.Store) {
	a, b := queued("a", "q", 1), queued("b", "q", 1)
	equal(t, race(t, 8, store.ErrChanged, func(int) error { return s.PutTicket(store.Ticket{}, a) }), 1)
	check(t, s.PutTicket(store.Ticket{}, b))
	equal(t, race(t, 12, store.ErrChanged, func(i int) error {
		if i%3 == 2 {
			return s.DropTicket(b)
		}
		return s.AddMatch(newMatch(fmt.Sprint("m", i), 2, "a", "b"), [][]store.Ticket{{a, b}, {b, a}}[i%3]...)
	}), 1)
	equal(t, ids(s.Matches(t.Context(), store.MatchFilter{}, all)), must(s.Ticket(t.Context(), "a")).MatchID)
}

func invitationsAndRefusals(t *testing.T, s *store.Store) {
	ctx := t.Context()
	for _, player := range []string{"a", "a", "b"} {
		check(t, s.AddInvitation("t", player, "g"), s.PutTicket(queued(player, "t", 1), queued(player, "t", 1)))
	}
	equal(t, must(s.DropInvitations("t", "a")), []string{"a's"})
	equal(t, must(s.Invitation(ctx, "t", "a"))+"|"+must(s.Invitation(ctx, "t", "b")), "|g")
	equal(t, must(s.DropInvitations("t", "")), []string{"b's"})
	equal(t, must(s.Invitation(ctx, "t", "b")), "")

	addMatch(t, s, "m", 1, "a", "b")
	counts := make([]bool, 8)
	race(t, len(counts), nil, func(int) error {
		counts[must(s.Refuse("m", 1, 1))-1] = true // each racer is told another count
		return nil
	})
	equal(t, fmt.Sprint(counts), "[true true true true true true true true]")
	equal(t, must(s.Refuse("m", 1, 2)), 1)
	equal(t, must(s.Refusals(ctx, "m")), []int{0, 9})
}
