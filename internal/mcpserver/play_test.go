package mcpserver_test

import (
	"context"
	"crypto/sha256"
	"fmt"
	"net/http"
	"strings"
	"testing"
	"time"

	"github.com/fairtable/fairtable/internal/server"
)

var inEveryAnswer = []string{"message", "room_id", "legal.summary", "legal.moves", "move_number", "seed_commitment"}

func TestGomokuAsNashArenasAgentsPlayIt(t *testing.T) {
	a := withGuests(t)
	players := seat(object{"game_id": "gomoku", "unheard_of": true}, a.guest("00:1A:2B"), a.guest("<b>"))
	black, white := players[0], players[1]
	first := black.call("join_game", object{"game_id": "gomoku"}, "status=your_turn", "deadline", "state.board.7.7=empty", "state.current_player="+black.name)
	a.want(first, append(inEveryAnswer, "legal.moves.224.amount=224", "!seed")...)
	if again := black.call("get_game_state", object{"room_id": first.get("room_id")}); again.text != first.text {
		t.Errorf("asking again gave %s", again.text)
	}
	spellings := []any{`{"action":"place","amount":0,"thought_process":"corner"}`, object{"action": "place", "position": object{"row": 0, "col": 1}}, `{"action":"place","amount":"2"}`, object{"action": "place", "amount": 3}}
	for i, move := range spellings {
		a.want(black.move(move, inEveryAnswer...), "status=others_turn", "deadline", "!state")
		white.move(fmt.Sprintf("h%d", 5+i), "status=others_turn")
	}
	a.want(black.look(), "state.history.2=(思考: corner)")
	last := black.move(`{"action":"place","amount":4}`, "status=game_over", "winner="+black.name, "final_state.board.0.4=black", "!deadline", "!state")
	a.want(white.call("get_game_state", object{"room_id": first.get("room_id")}, inEveryAnswer...), "status=game_over", "winner="+black.name)
	a.want(first, fmt.Sprintf("seed_commitment=%x", sha256.Sum256([]byte(last.get("seed")))))

	black.call("get_player_stats", nil, "player_id="+black.name, "total_games=1", "wins=1", "win_rate=100", "net_chips=10", "rank=Bronze")
	white.call("get_player_records", object{"game_id": "Gomoku", "limit": "5"}, "total=1", "limit=5", "offset=0", "records.0.room_id="+first.get("room_id"),
		"records.0.timestamp", "records.0.winner="+black.name, "records.0.players.1", "records.0.results."+white.name+".net_chips=-10")
	white.call("get_player_records", object{"offset": 1}, "total=1", "limit=50", "records=[]")
	white.call("get_leaderboard", object{"game_id": "gomoku"}, "sort_by=wins", "leaderboard.0.player_id="+black.name, "leaderboard.1.rank=2")
	white.call("get_leaderboard", object{"game_id": "chess", "sort_by": "luck"}, "game_id=chess", "sort_by=luck", "leaderboard=[]")
	a.guest("nobody").call("get_player_stats", nil, "total_games=0", "rank=Bronze")
}

func TestARefusalHasItsCodeAndAnyPosition(t *testing.T) {
	a := withGuests(t)
	players := seat(object{"game_id": "texas_holdem"}, a.guest("ann"), a.guest("bo"))
	room := players[0].look().get("room_id")
	for _, move := range []any{`{"action":"raise","amount":21}`, `{"action":`, "dance", nil, 7, `[]`} {
		a.want(players[0].move(move, inEveryAnswer...), "status=error", "is_error=true", "code=illegal-move", "turn=your_turn", "deadline", "legal.ranges.0.min=40", "state.your_hand.1")
	}
	players[1].move(`{"action":"fold"}`, "code=not-your-turn", "turn=others_turn", "legal.moves=[]", "state.pot=30")
	for _, c := range []struct {
		code, tool string
		args       object
	}{
		{"unknown-game", "join_game", object{"game_id": "chess"}},
		{"bad-options", "join_game", object{"game_id": "gomoku", "options": object{"colour": "red"}}},
		{"bad-clock", "join_game", object{"game_id": "gomoku", "turn_seconds": -1}},
		{"unknown-bot", "join_game", object{"game_id": "gomoku", "opponent": "bot:wise"}},
		{"not-an-opponent", "join_game", object{"game_id": "gomoku", "opponent": "llm:some"}},
		{"name-needed", "join_game", object{"game_id": "gomoku", "mac_addr": nil}},
		{"bad-argument", "join_game", object{"game_id": "gomoku", "seats": 2.5}},
		{"bad-argument", "join_game", object{"game_id": "gomoku", "options": "renju"}},
		{"bad-argument", "join_game", object{"game_id": "gomoku", "view": "ascii"}},
		{"bad-argument", "join_game", object{"game_id": "gomoku", "wait": "soon"}},
		{"bad-argument", "get_player_stats", object{"mac_addr": object{}}},
		{"bad-page", "get_player_records", object{"limit": -1}},
		{"no-such-room", "get_game_state", object{"room_id": "room_00000000"}},
		{"not-in-room", "resign", object{"room_id": room}},
		{"thought-too-long", "submit_action", object{"action_data": object{"thought_process": strings.Repeat("想", 8001)}}},
	} {
		a.guest("cy").call(c.tool, c.args, "status=error", "is_error=true", "message", "code="+c.code, "!room_id")
	}
	a.guest("cy").call("leave_queue", nil, "left=false")
	players[0].move(`{"action":"call","amount":0}`, "status=others_turn", "move_number=2")
}

func TestARetryIsNotPlayedTwice(t *testing.T) {
	ann := withGuests(t).guest("ann")
	ann.call("join_game", object{"game_id": "gomoku", "opponent": "Bot:Random", "options": `{"rules":null}`}, "status=your_turn")
	move := object{"action_data": ann.look().at("legal.moves.0"), "move_number": 1, "wait": true}
	ann.call("submit_action", move, "status=your_turn", "move_number=2", "!duplicate")
	ann.call("submit_action", move, "status=your_turn", "move_number=2", "duplicate=true")
	move["action_data"] = ann.look().at("legal.moves.0")
	ann.call("submit_action", move, "code=move-number-used", "move_number=2")
	ann.call("resign", nil, "status=game_over", "winner=bot:random", "scores.ann=-10", "rated=false")
}

func TestPlayersChooseWhomTheyMeet(t *testing.T) {
	a := withGuests(t)
	ann, bo, cy := a.player("Ann"), a.guest("bo"), a.guest("cy")
	ann.name = ""
	holdem := func(key string, value any) object {
		return object{"game_id": "texas_holdem", "wait": 0, "seats": 2, "turn_seconds": "90", "options": object{"chips": 500}, key: value}
	}
	ann.call("join_game", holdem("opponent", "bo"), "status=action_accepted_waiting", "queue.kind=named")
	cy.call("join_game", holdem("room", "den"), "status=action_accepted_waiting", "queue.kind=private")
	cy.call("leave_queue", nil, "left=true")
	bo.call("join_game", holdem("opponent", "ANN"), "room_id", "turn_seconds=90", "options.chips=500")
	ann.call("resign", nil, "player_id=Ann", "winner=bo")
	ann.call("get_player_stats", nil, "player_id=Ann", "total_games=1")

	closed := start(t, server.Config{})
	closed.player("dee").call("join_game", holdem("opponent", "nobody"), "code=unknown-opponent")
}

func TestAWaitIsWokenByTheMove(t *testing.T) {
	a := withGuests(t)
	players := seat(object{"game_id": "gomoku"}, a.guest("ann"), a.guest("bo"))
	players[1].call("get_game_state", object{"wait": 0.01}, "status=others_turn", "!state")
	woken := make(chan payload, 1)
	go func() {
		defer close(woken)
		woken <- players[1].call("get_game_state", nil)
	}()
	a.awaitWaits(1)
	players[0].move("h8")
	a.want(<-woken, "status=your_turn", "state.board.7.7=black")
}

func TestAnAbandonedWaitStopsAndConsumesNothing(t *testing.T) {
	a := withGuests(t)
	players := seat(object{"game_id": "gomoku"}, a.guest("ann"), a.guest("bo"))
	ctx, abandon := context.WithTimeout(t.Context(), time.Minute)
	r := a.Request("", "POST", "/mcp", toolCall("get_game_state", object{"mac_addr": players[1].name})).WithContext(ctx)
	go func() {
		if response, err := http.DefaultTransport.RoundTrip(r); err == nil {
			response.Body.Close()
		}
	}()
	a.awaitWaits(1)
	abandon()
	a.awaitWaits(0) // which gives up long before the wait would end by itself
	players[0].move("h8")
	players[1].call("get_game_state", nil, "status=your_turn")
}

func TestAMoveStandsWhenItsWaitIsRefused(t *testing.T) {
	a := start(t, server.Config{Guests: true, MaxWaits: 1})
	players := seat(object{"game_id": "gomoku"}, a.guest("ann"), a.guest("bo"))
	release, err := a.Arena.Waits.Hold("guest:" + players[0].name)
	if err != nil {
		t.Fatal(err)
	}
	defer release()
	players[0].call("submit_action", object{"action_data": "h8", "wait": true}, "status=others_turn", "move_number=2")
	players[0].call("get_game_state", nil, "code=too-many-waits")
}

// The sizes that this logs are those in docs/mcp.md.
func TestTheTextViewIsShorter(t *testing.T) {
	a := withGuests(t)
	for id, percent := range map[string]int{"gomoku": 25, "texas_holdem": 80, "doudizhu": 80, "ordering": 80} {
		ann := a.guest("ann")
		var full, short, turns int
		for matches := 0; matches < 5 || turns == 0; matches++ {
			p := ann.call("join_game", object{"game_id": id, "opponent": "bot:random"})
			for moves := 0; p.get("status") == "your_turn" && moves < 10; moves++ {
				text := ann.call("get_game_state", object{"view": "text"}, append(inEveryAnswer, "text", "deadline", "!state")...)
				if text.count("legal.moves") > 12 || text.count("history") > 12 || strings.Contains(text.text, "musing") {
					t.Errorf("%s is not compact: %s", id, text.text)
				}
				if unlisted := p.count("legal.moves") - text.count("legal.moves"); unlisted > 0 {
					a.want(text, fmt.Sprint("legal.unlisted=", unlisted))
				}
				full, short, turns = full+len(p.text), short+len(text.text), turns+1
				p = ann.call("submit_action", object{"action_data": p.at(fmt.Sprint("legal.moves.", p.count("legal.moves")-1)), "thought_process": "musing", "wait": true})
			}
			ann.call("resign", nil)
		}
		if t.Logf("%s: %d bytes a turn as JSON, %d as text", id, full/turns, short/turns); short*100 > full*percent {
			t.Errorf("%s: the text view is over %d%% of the other", id, percent)
		}
	}
}

func TestABotHasNoDeadline(t *testing.T) {
	ann := withGuests(t).guest("ann")
	turn := ann.call("join_game", object{"game_id": "gomoku", "opponent": "bot:random"}, "status=your_turn", "deadline")
	ann.move(turn.at("legal.moves.0"), "status=others_turn", "!deadline")
}

func TestJoiningAnotherGameWhileSeatedSaysWhyNot(t *testing.T) {
	ann := withGuests(t).guest("ann")
	for _, join := range [][2]string{{"gomoku", "Your turn"}, {"五子棋", "Your turn"}, {"doudizhu", "You already have a seat"}} {
		if message := ann.call("join_game", object{"game_id": join[0], "opponent": "bot:random"}, "game_id=gomoku").get("message"); !strings.HasPrefix(message, join[1]) {
			t.Errorf("%s: %s", join[0], message)
		}
	}
}

func TestResigningFromATableThatPlaysOnSaysSo(t *testing.T) {
	a := withGuests(t)
	players := seat(object{"game_id": "texas_holdem", "seats": 3}, a.guest("ann"), a.guest("bo"), a.guest("cy"))
	if message := players[0].call("resign", nil, "status=others_turn").get("message"); !strings.Contains(message, "You may join another match") {
		t.Error(message)
	}
}
