package desk_test

import (
	"crypto/sha256"
	"fmt"
	"strings"
	"sync"
	"testing"
	"time"

	"github.com/fairtable/fairtable/internal/butler/desk"
	"github.com/fairtable/fairtable/internal/butler/group"
	"github.com/fairtable/fairtable/lang"
)

func TestAGroupGoesFromInvitationToCalendar(t *testing.T) {
	p, ctx := start(t, desk.Config{}).open(saturday), t.Context()
	p.refused("no-answers", errOf(p.Plan(ctx, p.organiser)))
	p.join(desk.Answer{Name: "Ann", Wish: needs("cuisine_like", "sichuan")})
	first := p.plan()
	bob := p.join(desk.Answer{Name: "Bob"})
	if board := must(p.Board(ctx, bob)); first.Stale || !board.Plan.Stale || first.Decision.Options[0].Place.Name != "Chilli" {
		t.Fatalf("after a second answer: %s", asJSON(board))
	}
	p.refused("plan-stale", errOf(p.Confirm(ctx, p.organiser, best(first))))

	objected := must(p.Object(ctx, bob, desk.Objection{PlaceID: best(first).PlaceID, Reason: group.TooDear}))
	for _, o := range objected.Plan.Decision.Options {
		if *o.Place.Price >= 6000 || objected.Plan.Stale {
			t.Errorf("%s is offered after Chilli was too dear", o.Place.Name)
		}
	}
	p.refused("plan-stale", errOf(p.Confirm(ctx, p.organiser, best(first))))
	p.refused("no-such-option", errOf(p.Confirm(ctx, p.organiser, desk.Choice{Plan: objected.Plan.Number, PlaceID: best(first).PlaceID})))
	p.refused("group-unconfirmed", errOf(p.Calendar(ctx, bob, lang.EN)))
	must(p.Relent(ctx, bob))
	if got, retried := p.settle(), p.settle(); got != "Chilli" || retried != got {
		t.Errorf("confirmed %s, then %s", got, retried)
	}
	if file := must(p.Calendar(ctx, bob, lang.EN)); !strings.Contains(file, "DTSTART:20261017T103000Z") || !strings.Contains(file, "SUMMARY:Dinner: Chilli") {
		t.Error(file)
	}
	p.refused("group-confirmed", errOf(p.Answer(ctx, bob, desk.Answer{Name: "Bob"}, "")))
	p.refused("group-confirmed", errOf(p.Object(ctx, bob, desk.Objection{PlaceID: best(first).PlaceID})))
	if board := must(p.Reopen(ctx, p.organiser)); board.State != desk.Answering || board.Confirmed != nil {
		t.Errorf("reopened: %s", asJSON(board))
	}
}

func TestEachTokenDoesOnlyItsOwnPart(t *testing.T) {
	f, ctx := start(t, desk.Config{}), t.Context()
	p, other := f.open(saturday), f.open(saturday)
	ann, bob := p.join(desk.Answer{Name: "Ann"}), p.join(desk.Answer{Name: "Bob"})
	choice := best(p.plan())
	for name, c := range map[string]struct {
		least desk.Role
		call  func(desk.Key) error
	}{
		"board":     {desk.Invited, func(k desk.Key) error { return errOf(p.Await(ctx, k, 0, time.Second)) }},
		"read":      {desk.Invited, func(k desk.Key) error { return errOf(p.ReadFor(ctx, k, desk.Message{Text: "x"})) }},
		"answer":    {desk.Invited, func(k desk.Key) error { return errOf(p.Answer(ctx, k, desk.Answer{Name: "Eve"}, "")) }},
		"calendar":  {desk.Invited, func(k desk.Key) error { return errOf(p.Calendar(ctx, k, lang.EN)) }},
		"plan":      {desk.Member, func(k desk.Key) error { return errOf(p.Plan(ctx, k)) }},
		"object":    {desk.Member, func(k desk.Key) error { return errOf(p.Object(ctx, k, desk.Objection{PlaceID: choice.PlaceID})) }},
		"relent":    {desk.Member, func(k desk.Key) error { return errOf(p.Relent(ctx, k)) }},
		"rate":      {desk.Member, func(k desk.Key) error { return errOf(p.Rate(ctx, k, desk.Feedback{Rating: 3}, "")) }},
		"remove":    {desk.Organiser, func(k desk.Key) error { return p.Remove(ctx, k, 1) }},
		"rearrange": {desk.Organiser, func(k desk.Key) error { return errOf(p.Rearrange(ctx, k, saturday)) }},
		"reinvite":  {desk.Organiser, func(k desk.Key) error { return errOf(p.Reinvite(ctx, k, "")) }},
		"confirm":   {desk.Organiser, func(k desk.Key) error { return errOf(p.Confirm(ctx, k, choice)) }},
		"reopen":    {desk.Organiser, func(k desk.Key) error { return errOf(p.Reopen(ctx, k)) }},
		"delete":    {desk.Organiser, func(k desk.Key) error { return p.DeleteGroup(ctx, k) }},
	} {
		t.Run(name, func(t *testing.T) {
			f.t = t
			for _, token := range []string{"", other.organiser.Token, fmt.Sprintf("%x", sha256.Sum256([]byte(p.organiser.Token)))} {
				f.refused("no-such-group", c.call(desk.Key{ID: ann.ID, Token: token}))
			}
			if c.least == desk.Member {
				f.refused("answer-first", c.call(p.invitation))
			}
			if c.least == desk.Organiser {
				f.refused("organiser-only", c.call(bob))
			}
		})
	}
	p.refused("name-taken", errOf(p.Answer(ctx, p.invitation, desk.Answer{Name: " ＡＮＮ"}, "")))
	p.refused("name-taken", errOf(p.Answer(ctx, bob, desk.Answer{Name: "Ann"}, "")))

	must(p.Reinvite(ctx, p.organiser, ""))
	p.refused("no-such-group", errOf(p.Board(ctx, p.invitation)))
	if err := p.Remove(ctx, bob, 2); err != nil {
		t.Fatal(err)
	}
	p.refused("no-such-group", errOf(p.Board(ctx, bob)))
	if board := asJSON(must(p.Board(ctx, ann))); strings.Contains(board, "Bob") {
		t.Errorf("Bob has left: %s", board)
	}
}

func TestOnlyTheHashesOfTokensAreStored(t *testing.T) {
	p := start(t, desk.Config{}).open(saturday)
	ann := p.join(desk.Answer{Name: "Ann", Remember: true})
	stored := must(p.Store.Groups().Get(t.Context(), ann.ID, p.Now())).Document
	for _, token := range []string{p.organiser.Token, p.invitation.Token, ann.Token, p.memories["Ann"]} {
		if strings.Contains(stored, token) || !strings.Contains(stored, fmt.Sprintf("%x", sha256.Sum256([]byte(token)))) {
			t.Errorf("%q in %s", token, stored)
		}
	}
}

func TestNobodyElseSeesABudgetOrAnAnswer(t *testing.T) {
	for _, budget := range []string{"57.25", "11.25"} { // something fits; nothing does
		t.Run(budget, func(t *testing.T) {
			p := start(t, desk.Config{}).open(saturday)
			ann := p.join(desk.Answer{Name: "Ann", Must: needs("budget_max", budget), Says: "zebra", From: &group.Position{Lat: 23.1377, Lon: 113.321}})
			bob := p.join(desk.Answer{Name: "Bob", Wish: needs("cuisine_like", "japanese")})
			p.plan()
			for _, k := range []desk.Key{ann, bob, p.organiser, p.invitation} {
				board := asJSON(must(p.Board(t.Context(), k)))
				for _, secret := range []string{budget, "zebra", "23.1377"} {
					if strings.Contains(board, secret) != (k == ann) {
						t.Errorf("%s in %s", secret, board)
					}
				}
				if strings.Contains(board, `"decision"`) == (k == p.invitation) {
					t.Errorf("the plan is for members: %s", board)
				}
			}
		})
	}
}

func TestTheDeadlineEndsAnswersAndTheInvitation(t *testing.T) {
	s := saturday
	s.Deadline = "2026-10-16T13:00"
	p, ctx := start(t, desk.Config{}).open(s), t.Context()
	ann := p.join(desk.Answer{Name: "Ann"})
	p.pass(time.Hour)
	p.refused("deadline-passed", errOf(p.NewGroup(ctx, s, "")))
	p.refused("invitation-expired", errOf(p.Board(ctx, p.invitation)))
	p.refused("answers-closed", errOf(p.Answer(ctx, ann, desk.Answer{Name: "Ann"}, "")))
	if board := must(p.Plan(ctx, ann)); board.State != desk.Closed || board.Plan.Stale {
		t.Errorf("after the deadline: %s", asJSON(board))
	}
	if !must(p.Rearrange(ctx, p.organiser, saturday)).Plan.Stale {
		t.Error("a new setup must make the plan stale")
	}
	p.join(desk.Answer{Name: "Bob"})
	p.pass(desk.KeptFor + 48*time.Hour)
	p.refused("no-such-group", errOf(p.Board(ctx, p.organiser)))
}

func TestAPlanNeverOffersATimeThatHasPassed(t *testing.T) {
	p := start(t, desk.Config{}).open(desk.Setup{When: "2026-10-16T13:00", Until: "16:00", OtherTimes: []group.Window{{From: saturday.When}}})
	p.join(desk.Answer{Name: "Ann"})
	plan := p.plan()
	for _, want := range []string{"2026-10-16T14:15", saturday.When} {
		p.pass(2 * time.Hour)
		p.refused("plan-stale", errOf(p.Confirm(t.Context(), p.organiser, best(plan))))
		next := p.plan()
		if got := next.Decision.Options[0].Start.Format("2006-01-02T15:04"); got != want || next.Number == plan.Number {
			t.Errorf("plan %d starts at %s, want %s", next.Number, got, want)
		}
		plan = next
	}
}

func TestTwoDesksLoseNoAnswer(t *testing.T) {
	p, ctx := start(t, desk.Config{}).open(saturday), t.Context()
	second := p
	second.Desk = desk.Open(p.Config)
	defer second.Close()
	var all sync.WaitGroup
	all.Go(func() {
		if board := must(second.Await(ctx, p.organiser, 1, desk.MaxWait)); board.Revision == 1 {
			t.Error("the wait missed every answer")
		}
	})
	for i := range desk.MaxMembers {
		all.Go(func() { []party{p, second}[i%2].join(desk.Answer{Name: fmt.Sprint("guest ", i)}) })
	}
	all.Wait()
	if n := len(p.plan().Decision.Members); n != desk.MaxMembers {
		t.Errorf("%d members", n)
	}
	p.refused("group-full", errOf(p.Answer(ctx, p.invitation, desk.Answer{Name: "late"}, "")))
}

func TestBadInputIsRefusedAndChangesNothing(t *testing.T) {
	p, ctx := start(t, desk.Config{}).open(saturday), t.Context()
	for _, c := range []struct {
		code string
		a    desk.Answer
	}{
		{"bad-name", desk.Answer{Name: "a\nb"}},
		{"bad-name", desk.Answer{Name: "\u200b"}},
		{"invalid-group", desk.Answer{Name: "a", From: &group.Position{Lat: 113, Lon: 23}}},
		{"invalid-group", desk.Answer{Name: "a", Free: []group.Window{{From: "soon"}}}},
		{"bad-request", desk.Answer{Name: "a", Datum: "mars"}},
		{"text-too-long", desk.Answer{Name: "a", Says: strings.Repeat("辣", 2001)}},
		{"too-large-to-serve", desk.Answer{Name: "a", Free: make([]group.Window, desk.MaxWindows+1)}},
	} {
		p.refused(c.code, errOf(p.Answer(ctx, p.invitation, c.a, "")))
	}
	p.refused("no-such-memory", errOf(p.Answer(ctx, p.invitation, desk.Answer{Name: "a", Remember: true}, "ft_wrong")))
	for _, when := range []string{"2026-10-01T18:30", "2027-10-17T18:30", ""} {
		p.refused("bad-time", errOf(p.Rearrange(ctx, p.organiser, desk.Setup{When: when})))
	}
	p.refused("no-such-places", errOf(p.Rearrange(ctx, p.organiser, desk.Setup{When: saturday.When, Places: "moon"})))
	if board := must(p.Board(ctx, p.organiser)); board.Revision != 1 {
		t.Errorf("changed: %s", asJSON(board))
	}
}

func TestAPlanDoesNotSayWhoObjectedOrWhy(t *testing.T) {
	p := start(t, desk.Config{}).open(desk.Setup{When: saturday.When, Until: "22:00"})
	ann, bob := p.join(desk.Answer{Name: "Ann"}), p.join(desk.Answer{Name: "Bob", From: &group.Position{Lat: 23.14, Lon: 113.321}})
	for _, reason := range []group.Reason{group.CannotEat, group.TooDear, group.TooFar, group.WrongTime, group.OtherCuisine} {
		must(p.Relent(t.Context(), bob))
		must(p.Object(t.Context(), bob, desk.Objection{PlaceID: best(p.plan()).PlaceID, Reason: reason}))
		d := must(p.Board(t.Context(), ann)).Plan.Decision
		if shown := asJSON(d); len(d.Members[1].Musts)+len(d.Members[1].Wishes) > 0 || strings.Contains(shown, "Bob: not") || strings.Contains(shown, "trip of at most") {
			t.Errorf("%s: %v", reason, d.Members[1])
		}
	}
}
