package mcpserver_test

import (
	"encoding/json"
	"fmt"
	"net/http"
	"net/http/httptest"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"

	"github.com/fairtable/fairtable/internal/server"
)

// A batch of one, or a name in Base64, is the SDK's to serve. It must say what the direct path says.
func TestADirectCallIsAnsweredAsTheSDKWould(t *testing.T) {
	a := withGuests(t)
	mover := seat(object{"game_id": "gomoku"}, a.guest(`安<"\>`), a.guest(`波<"\>`))[0]
	post := func(body string, header http.Header) (p payload, direct bool) {
		w, r := httptest.NewRecorder(), httptest.NewRequest("POST", "/mcp", strings.NewReader(body))
		r.Header = header
		a.MCP.Handler().ServeHTTP(w, r)
		return parse(t, w.Body.String()), w.Header().Get("Content-Length") != ""
	}
	const meta = `,"_meta":{"io.modelcontextprotocol/protocolVersion":"2026-07-28","io.modelcontextprotocol/clientCapabilities":{}}`
	stateless := func(name string) http.Header {
		return http.Header{"Mcp-Protocol-Version": {"2026-07-28"}, "Mcp-Method": {"tools/call"}, "Mcp-Name": {name}}
	}
	for _, id := range []string{`7`, `-9007199254740993`, `"a\"<b"`} {
		for _, arguments := range []string{
			fmt.Sprintf(`{"mac_addr":%q}`, mover.name), fmt.Sprintf(`{"mac_addr":%q,"view":"text","lang":"zh"}`, mover.name), `null`, `[1]`, `{"mac_addr":"\ud800"}`,
		} {
			call := func(meta string) string {
				return `{"jsonrpc":"2.0","id":` + id + `,"method":"tools/call","params":{"name":"get_game_state","arguments":` + arguments + meta + `}}`
			}
			old, oldDirect := post(call(""), http.Header{})
			batch, batchDirect := post("["+call("")+"]", http.Header{})
			current, currentDirect := post(call(meta), stateless("get_game_state"))
			wrapped, wrappedDirect := post(call(meta), stateless("=?base64?Z2V0X2dhbWVfc3RhdGU=?="))
			if !oldDirect || !currentDirect || batchDirect || wrappedDirect {
				t.Fatal("a call took the wrong path")
			}
			if diff := cmp.Diff([]any{batch.at("0"), wrapped.value}, []any{old.value, current.value}); diff != "" {
				t.Errorf("%s: %s", call(""), diff)
			}
		}
	}
}

func FuzzDirectCall(f *testing.F) {
	f.Add(`7`, `{"mac_addr":"ann","lang":"zh"}`)
	f.Add(`"a\"<b"`, `{"mac_addr":"\ud800"}`)
	f.Add(`-1`, `[1]`)
	handler := start(f, server.Config{Guests: true, Rate: 1e9}).MCP.Handler()
	post := func(body string) *httptest.ResponseRecorder {
		w := httptest.NewRecorder()
		handler.ServeHTTP(w, httptest.NewRequest("POST", "/mcp", strings.NewReader(body)))
		return w
	}
	f.Fuzz(func(t *testing.T, id, arguments string) {
		if !json.Valid([]byte(id)) || !json.Valid([]byte(arguments)) {
			return
		}
		call := `{"jsonrpc":"2.0","id":` + id + `,"method":"tools/call","params":{"name":"get_game_state","arguments":` + arguments + `}}`
		direct := post(call)
		if direct.Code != http.StatusOK || direct.Header().Get("Content-Length") == "" {
			return
		}
		batch := parse(t, post("["+call+"]").Body.String())
		if diff := cmp.Diff(batch.at("0"), parse(t, direct.Body.String()).value); diff != "" {
			t.Errorf("%s: %s", call, diff)
		}
	})
}
