package lobby_test

import (
	"encoding/json"
	"fmt"
	"iter"
	"strings"
	"testing"
	"time"

	"github.com/fairtable/fairtable/internal/arena/lobby"
)

func text(v any) string { return string(must(json.Marshal(v))) }

func numbers(events iter.Seq2[lobby.Event, error]) (seen string) {
	for e, err := range events {
		if seen += fmt.Sprint(must(e, err).Number); e.End != nil {
			seen += "."
		}
	}
	return seen
}

func TestWatchingMissesNothingAndHoldsNobodyUp(t *testing.T) {
	inArena(t, func(f *fixture) {
		room, first, second := f.pair(gomoku)
		watch := func(after int) iter.Seq2[lobby.Event, error] {
			return must(f.Watch(f.Context(), lobby.Viewer{}, room, after))
		}
		must(f.send(first, "a1"))
		prompt := background(func() string { return numbers(watch(1)) })
		slow := background(func() (seen string) {
			for e := range watch(-1) {
				seen += fmt.Sprint(e.Number)
				time.Sleep(time.Hour)
			}
			return seen
		})
		start := time.Now()
		must(f.send(second, "a2"))
		must(f.send(first, "a3"))
		must(f.send(second, "resign"))
		f.equal("a prompt viewer", prompt(), "234.")
		f.equal("time taken", time.Since(start), time.Duration(0))
		f.equal("a slow viewer", slow(), "01234")
		f.equal("resumed after the end", numbers(watch(2)), "34.")
		f.equal("resumed at the end", numbers(watch(4)), "")
	})
}

func TestSecretsUntilTheEnd(t *testing.T) {
	inArena(t, func(f *fixture) {
		room, first, second := f.pair(holdem)
		own := must(f.Submit(f.Context(), first, lobby.Submission{Move: "call", Thought: "a bluff"}))
		var view struct {
			Hand []string `json:"your_hand"`
		}
		var header struct{ Seed string }
		_, _ = json.Unmarshal(own.Sight.State, &view), json.Unmarshal([]byte(must(f.Store.Match(f.Context(), room)).Header), &header)
		known := func(v lobby.Viewer) (found string) {
			seen := []any{must(f.Look(f.Context(), v, room))}
			for e := range must(f.Watch(f.Context(), v, room, -1)) {
				if seen = append(seen, e); e.Number == 1 {
					break
				}
			}
			if v.Who == second {
				seen = append(seen, f.state(second, room))
			}
			for i, secret := range []string{`"` + view.Hand[0] + `"`, "a bluff", header.Seed} {
				if strings.Contains(text(seen), secret) {
					found += []string{"cards ", "thought ", "seed"}[i]
				}
			}
			return found
		}
		f.equal("the public", known(lobby.Viewer{}), "")
		f.equal("a stranger", known(lobby.Viewer{Who: cy}), "")
		f.equal("the opponent", known(lobby.Viewer{Who: second}), "")
		f.equal("the player", known(lobby.Viewer{Who: first}), "cards thought ")
		f.equal("the operator", known(lobby.Viewer{God: true}), "cards thought ")
		f.equal("where the thought goes", own.Sight.History[len(own.Sight.History)-1].EN, "(思考: a bluff)")
		must(f.send(second, "fold"))
		f.equal("the public, at the end", known(lobby.Viewer{}), "cards thought seed")
	})
}

func TestASealedMoveIsNotInThePublicEvents(t *testing.T) {
	inArena(t, func(f *fixture) {
		room, _, _ := f.pair(lobby.Request{Game: "ordering", Seats: 2})
		must(f.send(ann, "impossible"))
		for viewer, want := range map[lobby.Viewer]bool{{}: false, {Who: bo}: false, {Who: ann}: true} {
			for e := range must(f.Watch(f.Context(), viewer, room, 0)) {
				f.equal(viewer.Who.Name+" sees it", e.Move != nil || strings.Contains(text(e), "infeasible"), want)
				break
			}
		}
	})
}
