package api_test

import (
	"encoding/json"
	"fmt"
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/fairtable/fairtable/internal/server"
)

func wantKeys(t *testing.T, object any, keys string) {
	t.Helper()
	for key := range strings.FieldsSeq(keys) {
		if _, found := object.(fields)[key]; !found {
			t.Errorf("no %s in %.300v", key, object)
		}
	}
}

func TestNashMonitors(t *testing.T) {
	a := newArena(t, server.Config{})
	monitors := fetch[struct{ Monitors []fields }](a, "", "/monitor/games").Monitors
	if len(monitors) != 4 || monitors[0]["monitor_type"] != "GomokuMonitor" || monitors[1]["monitor_type"] != "TexasHoldemMonitor" {
		t.Fatalf("monitors: %v", monitors)
	}
	wantKeys(t, monitors[1]["ui_config"], "game_id display_name layout components card_style chip_colors")
	if text := fmt.Sprint(monitors); strings.Contains(text, "script") || strings.Contains(text, "css") {
		t.Errorf("a ui_config carries code: %s", text)
	}
	for game, keys := range map[string]string{
		"gomoku":       "game_id name board",
		"texas_holdem": "betting_round pot current_bet dealer_position small_blind big_blind community_cards",
		"ordering":     "menu task",
	} {
		m := a.seat(fields{"game": game}, game+"1", game+"2")
		room := fetch[fields](a, "", "/monitor/room/"+m.id+"?show_hands=False")
		wantKeys(t, room, "room_id game_id monitor_type ui_config")
		wantKeys(t, room["state"], "room_id phase players history winner "+keys)
		wantKeys(t, fetch[fields](a, "", "/monitor/room/"+m.id+"/ui"), "room_id game_id ui_config")
	}
}

func TestNashRoomsAndStatistics(t *testing.T) {
	a := newArena(t, server.Config{})
	m := a.gomoku()
	wantRoom := func(phase string) {
		t.Helper()
		rooms := fetch[struct{ Rooms []fields }](a, "", "/monitor/rooms").Rooms
		if len(rooms) != 1 || rooms[0]["room_id"] != m.id || rooms[0]["phase"] != phase || fmt.Sprint(rooms[0]["players"]) != fmt.Sprint(m.names) || rooms[0]["created_at"].(float64) < 1e9 {
			t.Errorf("rooms: %v", rooms)
		}
	}
	wantRoom("in_progress")
	a.post(m.tokens[0], m.path+"/moves", fields{"move": fiveInARow[0], "thought": "<b>corner</b>"})
	a.play(m, 1, 9)
	wantRoom("finished")
	state := fetch[struct {
		State struct {
			Winner  string
			History []string
		}
	}](a, "", "/monitor/room/"+m.id).State
	if at := slices.Index(state.History, "("+m.names[0]+" 思考: <b>corner</b>)"); state.Winner != m.names[0] || at != 1 || len(state.History) != 12 {
		t.Errorf("state: %q", state)
	}
	for path, want := range map[string]string{
		"/player/" + m.names[0]:                         `"total_games":1,"wins":1,"win_rate":100,`,
		"/player/" + m.names[0] + "?game_id=doudizhu":   `"total_games":0,`,
		"/player/nobody":                                `"total_games":0,`,
		"/player/ann/records?game_id=&limit=&offset=":   `"total":1,"limit":50,"offset":0,"records":[{"room_id":"` + m.id,
		"/player/ann/records?limit=5&offset=1":          `"limit":5,"offset":1,"records":[]`,
		"/leaderboard/gomoku?sort_by=net_chips&limit=1": `"sort_by":"net_chips","leaderboard":[{"player_id":"` + m.names[0],
		"/leaderboard/chess":                            `"leaderboard":[]`,
	} {
		if got := string(fetch[json.RawMessage](a, "", "/api/stats"+path)); !strings.Contains(got, want) {
			t.Errorf("%s: got %s, want %s", path, got, want)
		}
	}
}

func TestNashErrorsAndRedirects(t *testing.T) {
	a := newArena(t, server.Config{})
	for call, want := range map[string]string{
		"GET /monitor/room/none":                     `^404 .*"detail":"Room not found"`,
		"GET /monitor/room/none/ui":                  `^404 .*"detail":"Room not found"`,
		"GET /monitor/room/none?show_hands=perhaps":  `^422 .*"detail":\[{"loc":\["query","show_hands"\]`,
		"GET /api/stats/leaderboard/gomoku?limit=x":  `^422 .*"detail":\[{"loc":\["query","limit"\]`,
		"GET /api/stats/player/a/records?offset=1.5": `^422 .*"detail":\[{"loc":\["query","offset"\]`,
		"GET /mcp/sse":        `^404 .*"detail":"Not Found"`,
		"GET /mcp":            `^405 .*"detail":"Method Not Allowed"`,
		"POST /monitor/rooms": `^405 .*"detail":"Method Not Allowed"`,
		"POST /mcp/":          `^307 /mcp `,
		"GET /monitor":        `^307 /monitor/ `,
		"GET /api/v1":         `^307 /api/v1/openapi.json `,
	} {
		method, path, _ := strings.Cut(call, " ")
		reply := a.Call("", method, path, nil)
		if got := fmt.Sprintf("%d %s %s", reply.Status, reply.Header.Get("Location"), reply.Body); !regexp.MustCompile(want).MatchString(got) {
			t.Errorf("%s: got %s, want %s", call, got, want)
		}
	}
}
