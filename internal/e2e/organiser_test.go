package e2e

import (
	"encoding/json"
	"fmt"
	"net/http"
	"slices"
	"strings"
	"sync/atomic"
	"testing"
	"time"

	"github.com/fairtable/fairtable/game"
	"github.com/fairtable/fairtable/internal/llm/llmtest"
)

// A scriptedModel calls in hold'em as "caller", and puts stones anywhere as "placer".
type scriptedModel struct {
	env []string // of a process that is to use it
	// While snag is set, the next question gets no answer, and clears it.
	snag atomic.Bool
}

func startModel(t *testing.T) *scriptedModel {
	m := &scriptedModel{}
	endpoint := llmtest.Start(t, func(r llmtest.Request) llmtest.Answer {
		time.Sleep(20 * time.Millisecond)
		switch {
		case m.snag.Swap(false):
			return llmtest.Answer{Hang: true}
		case r.Model == "placer":
			return llmtest.Say(fmt.Sprintf(`{"action":"place","amount":%d}`, r.Number%225))
		case strings.Contains(r.Last(), `"check"`):
			return llmtest.Say(`{"action":"check"}`)
		}
		return llmtest.Say(`{"action":"call"}`)
	})
	m.env = modelEnv(t, endpoint)
	return m
}

// modelEnv has a process use an endpoint, and none of the user's own players.
func modelEnv(t *testing.T, endpoint *llmtest.Server) []string {
	home := t.TempDir()
	return []string{"HOME=" + home, "OPENAI_BASE_URL=" + endpoint.URL, "OPENAI_API_KEY=" + llmtest.Key}
}

const tournamentGames = 6

// holdTournaments keeps two going: one that any process may play, and one with an
// outside agent, whose games only a node can host.
func (c *crowd) holdTournaments(seed game.Seed) {
	entrant := c.newPlayer(seed, "entrant", true, false)
	entrant.entered = true
	c.organise(Args{"game": "texas_holdem", "players": []string{"llm:caller", "bot:random"}, "games": tournamentGames, "parallel": 4, "options": Args{"hands": "2"}}, nil)
	c.organise(Args{"game": "gomoku", "players": []string{"llm:placer", "agent:entrant"}, "games": tournamentGames}, func(id string) error {
		return Agent{Name: entrant.name, Join: Args{"game_id": "gomoku", "room": id}, Moves: 2, Random: entrant.random, Call: entrant.call}.Play()
	})
}

// organise starts a tournament whenever none of its game is running. It goes by
// the list, since a start whose answer was lost may have taken effect.
func (c *crowd) organise(request Args, attend func(id string) error) {
	operator := c.client
	operator.token = operatorToken
	body, _ := json.Marshal(request)
	type info struct{ ID, Game, State string }
	c.repeat(func() error {
		time.Sleep(100 * time.Millisecond)
		return c.retry(func() error {
			var list struct{ Items []info }
			text, err := operator.Get("/api/v1/tournaments?limit=100")
			if err != nil {
				return err
			} else if err := json.Unmarshal(text, &list); err != nil {
				return err
			}
			switch running := slices.IndexFunc(list.Items, func(i info) bool { return i.Game == request["game"] && i.State == "running" }); {
			case running < 0 && c.enough.Load():
				return errEnough
			case running < 0:
				_, err = operator.fetch(http.MethodPost, "/api/v1/tournaments", body)
			case attend != nil:
				if err = attend(list.Items[running].ID); refused(err, "no-more-games") {
					return nil
				}
			}
			return err
		})
	})
}
