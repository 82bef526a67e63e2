package mcpserver_test

import (
	"fmt"
	"net/http"
	"net/http/httptest"
	"slices"
	"strings"
	"testing"

	"github.com/fairtable/fairtable/internal/server"
)

func TestAnyAcceptHeaderGetsJSON(t *testing.T) {
	a := withGuests(t)
	for _, accept := range []string{"", "*/*", "application/json", "text/event-stream", "text/html"} {
		r := a.Request("", "POST", "/mcp", toolCall("list_games", nil))
		if r.Header.Del("Content-Type"); accept != "" {
			r.Header.Set("Accept", accept)
		}
		a.want(a.unwrap(a.Send(r)), "0.game_id", "0.name", "0.min_players", "0.max_players")
	}
}

var wireCases = []struct {
	body   string
	status int
	want   string
}{
	{`{"id":1,"method":"initialize","params":{}}`, 200, `"protocolVersion":"2024-11-05"`},
	{`{"jsonrpc":"2.0","id":1,"method":"initialize"}`, 200, `"protocolVersion":"2024-11-05"`},
	{`{"jsonrpc":"2.0","id":1,"method":"initialize","params":{"protocolVersion":"2025-06-18"}}`, 200, `"protocolVersion":"2025-06-18"`},
	{`{"id":"a","method":"tools/list","params":null}`, 200, `"id":"a","result"`},
	{`{"id":9007199254740993,"method":"ping"}`, 200, `"id":9007199254740993,"result":{}`},
	{`{"id":0,"method":"ping"}`, 200, `"id":0,"result"`},
	{"\uFEFF{\r\n\"method\": \"prompts/list\"\r\n}\r\n", 200, `"id":null,"result"`},
	{`{"id":1,"method":"tools/call","params":{"name":"get_leaderboard","arguments":"{\"game_id\":\"gomoku\"}"}}`, 200, `"isError":false`},
	{`{"id":1,"method":"tools/call","params":{"name":"list_games","arguments":[1]}}`, 200, `bad-argument`},
	{`{"id":1,"method":"tools/call","params":{"name":"fly"}}`, 200, `"code":-32602,"message":"Unknown tool: fly"`},
	{`{"id":1,"method":"tools/call"}`, 200, `"code":-32602`},
	{`{"id":1,"method":"tools/call","params":7}`, 200, `"code":-32602`},
	{`{"id":1,"method":"prompts/get","params":{"name":"play_game","arguments":{"game_id":"chess"}}}`, 200, `"code":-32602`},
	{`{"id":1,"method":"resources/list"}`, 200, `"code":-32601,"message":"Method not found: resources/list"`},
	{`{"jsonrpc":"2.0","method":"notifications/initialized"}`, 202, ``},
	{`[{"jsonrpc":"2.0","id":1,"method":"ping"},{"jsonrpc":"2.0","id":2,"method":"ping"}]`, 200, `"id":2,"result"`},
	{`[{"id":1}]`, 400, `"code":-32600`},
	{"[" + strings.Repeat(`{"jsonrpc":"2.0","id":1,"method":"ping"},`, 40) + "1]", 400, `at most 32 messages`},
	{`[]`, 400, `"code":-32600`},
	{`null`, 400, `"code":-32600`},
	{`{"id":{},"method":"ping"}`, 400, `"id":null,"error":{"code":-32600`},
	{`{"id":1,`, 400, `"code":-32700`},
	{``, 400, `"code":-32700`},
}

func TestEveryRequestGetsOneLineOfJSONRPC(t *testing.T) {
	a := withGuests(t)
	for _, c := range wireCases {
		reply := a.Call("", "POST", "/mcp", c.body)
		if reply.Status != c.status || !strings.Contains(reply.Body, c.want) || strings.Contains(reply.Body, "\n") {
			t.Errorf("%.100s: got %d %.300s, want %d %s", c.body, reply.Status, reply.Body, c.status, c.want)
		}
	}
	for _, method := range []string{"GET", "DELETE"} {
		if reply := a.Call("", method, "/mcp", nil); reply.Status != http.StatusMethodNotAllowed {
			t.Errorf("%s: %+v", method, reply)
		}
	}
}

func FuzzPost(f *testing.F) {
	for _, c := range wireCases {
		f.Add(c.body)
	}
	f.Add(`{"id":1,"method":"tools/call","params":{"name":"submit_action","arguments":{"mac_addr":7,"action_data":{"thought_process":1},"move_number":"2"}}}`)
	handler := start(f, server.Config{Guests: true, Rate: 1e9}).MCP.Handler()
	f.Fuzz(func(t *testing.T, body string) {
		w := httptest.NewRecorder()
		handler.ServeHTTP(w, httptest.NewRequest("POST", "/mcp", strings.NewReader(body)))
		if w.Code >= http.StatusInternalServerError || strings.Contains(w.Body.String(), `\"internal\"`) {
			t.Fatalf("%d %s", w.Code, w.Body)
		}
		if w.Code != http.StatusAccepted {
			parse(t, w.Body.String())
		}
	})
}

func toolNames(list payload) (names []string) {
	for i := range list.count("tools") {
		names = append(names, list.get(fmt.Sprint("tools.", i, ".name")))
	}
	return names
}

func descriptionLength(value any) (n int) {
	switch value := value.(type) {
	case []any:
		for _, item := range value {
			n += descriptionLength(item)
		}
	case object:
		text, _ := value["description"].(string)
		n = len(text)
		for _, item := range value {
			n += descriptionLength(item)
		}
	}
	return n
}

func TestTheToolListIsShortAndStartsWithNashArenas(t *testing.T) {
	a := start(t, server.Config{Guests: true, Toolsets: []string{"arena", "stats", "ordering"}}) // the butler's have a limit of their own
	list := parse(t, a.Call("", "GET", "/mcp/tools", nil).Body)
	nash := []string{"list_games", "join_game", "get_game_state", "submit_action", "get_player_stats", "get_player_records", "get_leaderboard"}
	if names := toolNames(list); !slices.Equal(names[:7], nash) || len(names) > 15 {
		t.Errorf("the tools are %v", names)
	}
	n := descriptionLength(list.value)
	if t.Logf("%d characters of descriptions, %d bytes in all", n, len(list.text)); n > 4000 {
		t.Error("a host that allows 8,000 for all its servers would have little left")
	}
	a.want(list, "tools.3.inputSchema.required=[room_id mac_addr action_data]", "tools.2.annotations.readOnlyHint=true",
		"tools.3.annotations.destructiveHint=false", "tools.9.name=resign", "tools.9.annotations.destructiveHint=true")
	const request = `{"id":1,"method":"tools/list"}`
	a.want(a.rpc("", request), "result.tools="+list.get("tools"))
	a.want(a.rpc(a.Register("ann"), request), "result.tools.3.inputSchema.required=[room_id action_data]", "result.cacheScope=private")
}

func TestToolsetsChoose(t *testing.T) {
	a := start(t, server.Config{Guests: true, Toolsets: []string{"stats"}})
	if names := toolNames(parse(t, a.Call("", "GET", "/mcp/tools", nil).Body)); len(names) != 3 || names[0] != "get_player_stats" {
		t.Errorf("the tools are %v", names)
	}
	a.want(a.rpc("", toolCall("list_games", nil)), "error.code=-32602")
	a.want(parse(t, a.Call("", "GET", "/mcp/prompts", nil).Body), "prompts=[]")
}

func TestThePromptIsAlsoATool(t *testing.T) {
	a := withGuests(t)
	a.want(parse(t, a.Call("", "GET", "/mcp/prompts", nil).Body), "prompts.0.name=play_game", "prompts.0.arguments.0.required=true")
	for _, id := range a.MCP.Games.IDs() {
		prompt := a.rpc("", object{"id": 1, "method": "prompts/get", "params": object{"name": "play_game", "arguments": object{"game_id": id}}})
		tool := a.guest("").call("play_game", object{"game_id": id})
		a.want(prompt, "result.description="+tool.get("description"), "result.messages.0.role=user", "result.messages.0.content.text="+tool.get("prompt"))
	}
	rules := a.guest("").call("play_game", object{"game_id": "texas_holdem", "options": object{"chips": 777}, "lang": "zh"}).get("prompt")
	if !strings.Contains(rules, "777") || !strings.Contains(rules, "## 规则") || strings.Contains(rules, "%!") {
		t.Error(rules)
	}
}

func TestTheArgumentThenTheHeaderThenTheServerChoosesTheLanguage(t *testing.T) {
	a := start(t, server.Config{Guests: true, Lang: "zh"})
	for _, c := range []struct {
		argument, header string
		chinese          bool
	}{{"", "", true}, {"", "*", true}, {"", "fr", true}, {"", "fr, zh;q=0.1, en-GB;q=0.5", false}, {"zh-CN", "en", true}, {"EN", "", false}} {
		r := a.Request("", "POST", "/mcp", toolCall("get_game_state", object{"mac_addr": "ann", "lang": c.argument}))
		r.Header.Set("Accept-Language", c.header)
		if message := a.unwrap(a.Send(r)).get("message"); strings.Contains(message, "房间不存在") != c.chinese {
			t.Errorf("%+v: %s", c, message)
		}
	}
}
