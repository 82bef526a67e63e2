package tournament_test

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"net/http"
	"slices"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"

	"github.com/fairtable/fairtable/game"
	"github.com/fairtable/fairtable/internal/access"
	"github.com/fairtable/fairtable/internal/arena/lobby"
	"github.com/fairtable/fairtable/internal/arena/match"
	"github.com/fairtable/fairtable/internal/arena/tournament"
	"github.com/fairtable/fairtable/internal/fault"
	"github.com/fairtable/fairtable/internal/llm"
	"github.com/fairtable/fairtable/internal/llm/llmtest"
	"github.com/fairtable/fairtable/lang"
)

func everythingIn(r *tournament.Report) string {
	return string(must(json.MarshalIndent([]any{r, r.Finished()}, "", " ")))
}

func TestOnlyTheRequestDecidesTheResult(t *testing.T) {
	for _, r := range []tournament.Request{
		request("texas_holdem", 7, "bot:strong", "bot:random", "bot:random"),
		request("doudizhu", 24, "bot:strong", "bot:random"),
	} {
		t.Run(r.Game, func(t *testing.T) {
			t.Parallel()
			r.StopEarly = r.Game == "doudizhu"
			want := everythingIn(newFixture(t, nil).play(r))

			r.Parallel, r.Players = 2, append(r.Players[1:], " BOT:Strong")
			f := newFixture(t, nil)
			for _, at := range []int{1, 4} {
				if report, err := f.try(r, at); !errors.Is(err, context.Canceled) || report.Stop != "interrupted" {
					t.Fatalf("at game %d: %v, %+v", at, err, report.Info)
				}
			}
			r.Parallel = 8
			if diff := cmp.Diff(want, everythingIn(f.play(r))); diff != "" {
				t.Errorf("interrupted, and played at once in another order:\n%s", diff)
			}
			r.Seed = "8"
			if other := f.play(r); strings.Contains(want, other.Finished()[0].Seed.String()) {
				t.Error("another seed gave the same deal")
			}
		})
	}
}

func seating(r *tournament.Report) (tables []string, deals int) {
	seeds := map[string]bool{}
	for _, g := range r.Finished() {
		var table []byte
		for _, s := range g.Seats {
			table = append(table, s.Player[len("bot:")])
		}
		tables, seeds[g.Seed.String()] = append(tables, string(table)), true
	}
	return tables, len(seeds)
}

func TestDealsArePlayedFromBothSides(t *testing.T) {
	f := newFixture(t, nil)
	independent := request("texas_holdem", 4, "bot:strong", "bot:random")
	independent.Independent = true
	for _, c := range []struct {
		r    tournament.Request
		want string
	}{
		{request("texas_holdem", 5, "bot:strong", "bot:random"), "[rs sr sr rs rs] 3"},
		{request("doudizhu", 6, "bot:strong", "bot:random"), "[rss srr srs rsr ssr rrs] 3"},
		{independent, "[rs sr sr rs] 4"},
	} {
		if got := fmt.Sprint(seating(f.play(c.r))); got != c.want {
			t.Errorf("%s: got tables and deals %s, want %s", c.r.Game, got, c.want)
		}
	}
}

func TestAGauntletHasOnlyTheChallengersGames(t *testing.T) {
	r := request("texas_holdem", 2, "bot:strong", "bot:random", "bot:random", "bot:random")
	r.Gauntlet = true
	report := newFixture(t, nil).play(r)
	if report.Played != 6 || line(report, "bot:strong").Games != 6 || line(report, "bot:random#3").Rating == nil {
		t.Error(everythingIn(report))
	}
}

func TestADealIsSecretUntilAllItsCopiesHaveEnded(t *testing.T) {
	f, r := newFixture(t, nil), request("texas_holdem", 4, "bot:strong", "bot:random")
	half, _ := f.try(r, 3)
	if half.Played != 3 || len(half.Finished()) != 2 || len(f.matches()) != 2 || half.Standings[0].Games != 2 || half.Seed != "" {
		t.Errorf("after three games: %d matches, %s", len(f.matches()), everythingIn(half))
	}
	whole := f.play(r)
	for _, g := range whole.Finished() {
		record := must(lobby.ReadRecord(t.Context(), f.Store, f.Find, g.Match))
		if _, err := match.Verify(must(f.Find(r.Game)), record); err != nil || record.Result.Scores[0] != g.Seats[0].Score {
			t.Errorf("game %d: %v, scores %v", g.Number, err, record.Result.Scores)
		}
	}
	if len(f.matches()) != 4 || whole.Seed != "7" {
		t.Errorf("at the end: %d matches, seed %q", len(f.matches()), whole.Seed)
	}
}

func TestADecidedPairingStops(t *testing.T) {
	r := request("gomoku", 200, "llm:mute", "bot:random")
	r.StopEarly = true
	report := newFixture(t, babble).play(r)
	if report.State != tournament.Finished || report.Played != 16 || report.Pairings[0].Decided != "bot:random" {
		t.Errorf("%+v %+v", report.Info, report.Pairings)
	}
}

func TestAnOutageIsNoLossAndNothingIsPlayedTwice(t *testing.T) {
	f := newFixture(t, func(r llmtest.Request) llmtest.Answer {
		if r.Number == 10 || r.Number == 11 { // within the fourth game
			return llmtest.Fail(http.StatusServiceUnavailable)
		}
		return llmtest.Say("hmm")
	})
	r := request("gomoku", 6, "llm:mute", "bot:random")
	paused, err := f.try(r, -1)
	if !errors.Is(err, llm.ErrOutage) || paused.Stop != "outage" || paused.Played != 3 {
		t.Fatalf("%v, %+v", err, paused.Info)
	}
	if must(f.Report(t.Context(), access.Caller{}, paused.ID)).Detail != nil || paused.Detail == nil {
		t.Error("the cause is for the operator alone")
	}
	mute := line(f.play(r), "llm:mute")
	if want := (tournament.Conduct{Moves: 6, Illegal: 18, Defaults: 6}); mute.Conduct != want || mute.IllegalRate != 1 || mute.Losses != 6 {
		t.Errorf("got %+v", mute)
	}
	if asked := len(f.endpoint.Requests()); asked != 18+1+2 || mute.Usage.Calls != 19 || *mute.Usage.Cost != 0.38 {
		t.Errorf("%d requests, usage %+v; the stopped game's one answer counts too", asked, mute.Usage)
	}
}

func TestTheCapCountsWhatEarlierRunsSpent(t *testing.T) {
	f, r := newFixture(t, babble), request("gomoku", 6, "llm:mute", "bot:random")
	r.MaxCost = 0.15
	for range 2 {
		if report, err := f.try(r, -1); !errors.Is(err, llm.ErrSpent) || report.Stop != "cap" || len(f.endpoint.Requests()) != 8 {
			t.Fatalf("%v after %d requests", err, len(f.endpoint.Requests()))
		}
	}
	r.MaxCost = 1
	if report := f.play(r); report.Played != 6 {
		t.Errorf("%+v", report.Info)
	}
}

func TestAStoppedGameGoesOnFromItsLastMove(t *testing.T) {
	whole, r := newFixture(t, caller), request("texas_holdem", 2, "llm:caller", "bot:random")
	want := results(whole.play(r))
	f := newFixture(t, caller)
	for r.MaxCost = 0.03; r.MaxCost < 1; r.MaxCost += 0.04 { // two calls in each run
		report, err := f.try(r, -1)
		if err == nil {
			break
		}
		if !errors.Is(err, llm.ErrSpent) || report.Usage.Calls != len(f.endpoint.Requests()) || len(report.Finished())+len(f.matches()) > 0 {
			t.Fatalf("%v after %d calls: %s", err, len(f.endpoint.Requests()), everythingIn(report))
		}
	}
	if diff := cmp.Diff(want, results(f.play(r))); diff != "" || len(f.endpoint.Requests()) != len(whole.endpoint.Requests()) || r.MaxCost < 0.1 {
		t.Errorf("%d calls, want %d:\n%s", len(f.endpoint.Requests()), len(whole.endpoint.Requests()), diff)
	}
}

func TestALaterRunTakesOver(t *testing.T) {
	f, r := newFixture(t, nil), request("texas_holdem", 6, "bot:strong", "bot:random")
	info := must(f.Enter(t.Context(), r, nil))
	err := f.Run(t.Context(), info.ID, r.Limits, func(played, _ int) {
		if played == 1 {
			f.play(r)
		}
	})
	if report := f.play(r); fault.Of(err).Code != "tournament-taken" || report.Played != 6 || len(f.matches()) != 6 {
		t.Errorf("%v, %+v", err, report.Info)
	}
}

func TestTheLeaderboardAgreesAndCountsNoGameTwice(t *testing.T) {
	f, r := newFixture(t, nil), request("texas_holdem", 20, "bot:strong", "bot:random")
	want := line(f.play(r), "bot:strong")
	again := must(f.Enter(t.Context(), r, func(tournament.Info) bool { return false }))
	if err := f.Run(t.Context(), again.ID, r.Limits, func(int, int) {}); err != nil || again.Played != 0 {
		t.Fatal(err, again)
	}
	arena := must(lobby.Open(t.Context(), lobby.Config{Store: f.Store, Find: f.Find}))
	defer arena.Close()
	got := must(arena.Stats(t.Context(), access.ParseKey("bot:strong"), "")).Ratings[r.Game]
	if got.Games != 20 || got.Elo.Value != *want.Rating || got.Elo.Low != *want.Low || *got.MeanScore != *want.MeanScore || got.Unit != "bb/100" {
		t.Errorf("got %+v %+v, want %+v", got, got.Elo, want)
	}
}

func TestBigBlindsPerHundredHands(t *testing.T) {
	report, chips := newFixture(t, nil).play(request("texas_holdem", 10, "bot:strong", "bot:random")), 0
	for _, g := range report.Finished() {
		chips += g.Seats[slices.IndexFunc(g.Seats, func(s tournament.Seat) bool { return s.Player == "bot:strong" })].Score
	}
	if got, want := line(report, "bot:strong").MeanScore.Value, float64(chips)/20/30*100; fmt.Sprintf("%.2f", got) != fmt.Sprintf("%.2f", want) {
		t.Errorf("got %v, want %v", got, want)
	}
}

// With the runner-up as the anchor, the leader's interval is that of the gap.
func TestTheVerdictAgreesWithTheLeadersInterval(t *testing.T) {
	f, seen := newFixture(t, nil), map[bool]bool{}
	for _, games := range []int{2, 6, 12} {
		r := request("doudizhu", games, "bot:strong", "bot:random", "bot:random")
		r.Anchor = f.play(r).Standings[1].Player
		report := f.play(r)
		sure, page := *report.Standings[0].Low > 1000, string(must(report.Export(tournament.HTML, lang.EN)))
		if seen[sure] = true; strings.Contains(page, "more than luck") != sure || !strings.Contains(page, "counts twice") {
			t.Errorf("%d games, from %v:\n%s", games, *report.Standings[0].Low, page)
		}
	}
	if len(seen) != 2 {
		t.Error("the cases give only one verdict")
	}
}

func TestBadRequests(t *testing.T) {
	f := newFixture(t, nil)
	must(access.NewGate(f.Store, "", false).Register("ann"))
	for want, change := range map[string]func(*tournament.Request){
		"unknown game":          func(r *tournament.Request) { r.Game = "chess" },
		"2 to 64 players":       func(r *tournament.Request) { r.Players = r.Players[:1] },
		"1 to 100000 games":     func(r *tournament.Request) { r.Games = 0 },
		"at most 100000":        func(r *tournament.Request) { r.Games, r.Players = 50000, append(r.Players, "bot:random") },
		"unknown player":        func(r *tournament.Request) { r.Players[0] = "bot:strnog" },
		"no player is register": func(r *tournament.Request) { r.Players[0] = "agent:bo" },
		"cannot play itself":    func(r *tournament.Request) { r.Players = []string{"agent:ann", "ANN"} },
		"has no option":         func(r *tournament.Request) { r.Options = map[string]string{"hands": "1"} },
		"not one of the player": func(r *tournament.Request) { r.Anchor = "bot:weak" },
		"positive number":       func(r *tournament.Request) { r.MaxCost = -1 },
	} {
		r := request("gomoku", 2, "bot:strong", "bot:random")
		change(&r)
		if _, err := f.Enter(t.Context(), r, nil); !strings.Contains(fault.Of(err).Error(), want) {
			t.Errorf("got %v, want %q", err, want)
		}
	}
	if stored := must(f.List(t.Context(), everything)); len(stored) > 0 {
		t.Errorf("stored %v", stored)
	}
}

func TestNamesStayTextInEveryFile(t *testing.T) {
	report := newFixture(t, nil).play(request("texas_holdem", 4, "bot:strong", "bot:random"))
	report.Standings[0].Player, report.Finished()[0].Seats[0].Player = "=1+1<script>", "=1+1<script>"
	for file, want := range map[tournament.File]string{tournament.HTML: ">=1&#43;1&lt;script&gt;</text>", tournament.CSV: ",'=1+1", tournament.GamesCSV: ",'=1+1"} {
		if got := string(must(report.Export(file, lang.EN))); !strings.Contains(got, want) || file == tournament.HTML && strings.Contains(got, "<script") {
			t.Errorf("%s lacks %q:\n%s", file, want, got)
		}
	}
}

func TestATournamentFinishesUnderTheRulesThatItBeganWith(t *testing.T) {
	r := request("gomoku", 4, "bot:random", "bot:random")
	want := results(newFixture(t, babble).play(r))
	f := newFixture(t, babble)
	begun, _ := f.try(r, 1)
	old, next := must(f.Find("gomoku")), must(f.Find("texas_holdem"))
	next.ID, next.Version = old.ID, old.Version+1
	f.Find = func(string) (game.Game, error) { return next, nil }
	if err := f.Run(t.Context(), begun.ID, r.Limits, nil); err == nil || fault.Of(err).Code != "tournament-changed" {
		t.Fatalf("without its rules: %v", err)
	}
	next.Earlier = []game.Game{old}
	if err := f.Run(t.Context(), begun.ID, r.Limits, nil); err != nil {
		t.Fatal(err)
	}
	if got := results(must(f.Report(t.Context(), operator, begun.ID))); got != want {
		t.Errorf("got %s\nwant %s", got, want)
	}
}
