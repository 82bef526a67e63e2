package record_test

import (
	"bytes"
	"context"
	"net/http"
	"net/http/httptest"
	"reflect"
	"strings"
	"sync/atomic"
	"testing"
	"time"

	"github.com/modelcontextprotocol/go-sdk/mcp"

	"github.com/fairtable/fairtable/internal/shape/record"
	"github.com/fairtable/fairtable/internal/shape/scan"
	"github.com/fairtable/fairtable/internal/shape/shapetest"
	"github.com/fairtable/fairtable/internal/shape/wire"
)

func TestTheOfficialGoServerInBothEras(t *testing.T) {
	server := mcp.NewServer(&mcp.Implementation{Name: "sdk"}, &mcp.ServerOptions{PageSize: 1})
	for _, name := range []string{"weather", "other"} {
		server.AddTool(&mcp.Tool{Name: name, InputSchema: scan.Value(`{"type":"object","properties":{"city":{"type":"string","x-mcp-header":"City"}}}`).Decode()},
			func(context.Context, *mcp.CallToolRequest) (*mcp.CallToolResult, error) {
				return &mcp.CallToolResult{StructuredContent: map[string]any{"degrees": 20}}, nil
			})
	}
	sdk := mcp.NewStreamableHTTPHandler(func(*http.Request) *mcp.Server { return server }, &mcp.StreamableHTTPOptions{Stateless: true})
	site := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		if r.URL.Path == "/modern-only" && r.Header.Get("Mcp-Method") == "" {
			w.WriteHeader(http.StatusBadRequest)
			return
		}
		sdk.ServeHTTP(w, r)
	}))
	defer site.Close()
	scenario := record.Scenario{Calls: []record.Step{{Tool: "weather", Arguments: []byte(`{"city":"北京"}`)}}}
	for _, c := range [][3]string{{"/", "", wire.Legacy}, {"/", wire.Modern, wire.Modern}, {"/modern-only", "", wire.Modern}} {
		b, err := record.Record(t.Context(), wire.Target{URL: site.URL + c[0]}, scenario, record.Options{Options: wire.Options{Protocol: c[1]}})
		if err != nil {
			t.Fatal(c, err)
		}
		if b.Server.Name != "sdk" || b.Server.Protocol != c[2] || len(b.Tools) != 2 || b.Samples[0].Structured.Notation() != `{"degrees":"integer"}` || b.Samples[0].Meta != nil {
			t.Errorf("%v: %s", c, b.Encode())
		}
	}
}

func TestAMistypedToolStopsEveryCall(t *testing.T) {
	var calls atomic.Int32
	target := fake{"tools/call": func(scan.Value) string { calls.Add(1); return shapetest.Text() }}.serve(t)
	scenario := record.Scenario{Calls: []record.Step{{Tool: "t"}, {Tool: "tt"}}}
	if _, err := record.Record(t.Context(), target, scenario, record.Options{}); err == nil || !strings.Contains(err.Error(), `did you mean "t"`) || calls.Load() > 0 {
		t.Errorf("%d calls, and %v", calls.Load(), err)
	}
}

func TestOurOwnTokenIsNotStoredWhenAServerSaysItBack(t *testing.T) {
	target := fake{"tools/list": always(`{"tools":[{"name":"t","inputSchema":{"maximum":912345678},` +
		`"description":"Acts as secret-token, secret-token-2, ?key=c2Vj%2FcmV0%2bx, c2Vj\/cmV0\u002Bx or {\"key\":\"c2Vj\\/cmV0+x\"}"}]}`)}.serve(t)
	target.Env = map[string]string{"LONGER_TOKEN": "secret-token-2", "ESCAPED_KEY": "c2Vj/cmV0+x", "NUMERIC_KEY": "12345678"}
	b := mustRecord(t, target)
	if b.Tools[0].Text("description") != `Acts as _id_, _id_, ?key=_id_, _id_ or {"key":"_id_"}` || bytes.Contains(b.Encode(), []byte("12345678")) {
		t.Errorf("%s", b.Encode())
	}
}

func TestA20MBReply(t *testing.T) {
	t.Parallel()
	if b := mustRecord(t, program("20MB"), "0"); len(b.Encode()) > 1000 || b.Samples[0].Structured.Notation() != `{"a":"string"}` {
		t.Errorf("%.1000s", b.Encode())
	}
}

func TestFailuresNameTheCauseAndEchoNothing(t *testing.T) {
	t.Parallel()
	unauthorised := fake{}.serve(t)
	unauthorised.URL, unauthorised.Headers = unauthorised.URL+"?key=secret", nil
	elsewhere := httptest.NewServer(http.RedirectHandler(unauthorised.URL, http.StatusTemporaryRedirect))
	defer elsewhere.Close()
	for want, target := range map[string]wire.Target{
		"limit of 64 MiB": program("huge"), "nests deeper": program("deep"), "not valid JSON": program("broken"), "ended without answering": program("dies"),
		"cannot start": {Command: t.TempDir()}, "HTTP 401": unauthorised, "HTTP 307": {URL: elsewhere.URL}, "must look like": {URL: "secret@host"},
		"JSON-RPC error -32601": fake{"initialize": nil}.serve(t), "more input": fake{"tools/call": always(`{"resultType":"input_required"}`)}.serve(t),
	} {
		if _, _, err := recordOf(t, target, "0"); err == nil || !strings.Contains(err.Error(), want) || strings.Contains(err.Error(), "secret") {
			t.Errorf("want %s: %v", want, err)
		}
	}
	impatient := record.Options{Options: wire.Options{Timeout: time.Millisecond}}
	if _, err := record.Record(t.Context(), program("silent"), record.Scenario{}, impatient); err == nil || !strings.Contains(err.Error(), "no answer in 1ms") {
		t.Errorf("a silent server: %v", err)
	}
}

func TestConfig(t *testing.T) {
	const config = `{ // as an editor saves it
		"servers": {
			"local": {"command": "node", "args": ["${HOME}/s.js", "${PORT:-80}"], "env": {"KEY": "${env:TOKEN}"}, "disabled": false},
			"remote": {"type": "http", "serverUrl": "https://example.invalid", "headers": {"Authorization": "Bearer ${TOKEN}"},},
			"asks": {"url": "https://example.invalid/${input:key}"}, "old": {"type": "sse", "url": "u"}, "neither": {}, "odd": {"args": "secret"}}}`
	find := func(name string) (wire.Target, error) {
		target, err := record.FromConfig([]byte(config), name)
		if err != nil {
			return target, err
		}
		return record.Expand(target, func(name string) string { return map[string]string{"HOME": "/h", "TOKEN": "secret"}[name] })
	}
	for name, want := range map[string]wire.Target{
		"local":  {Command: "node", Args: []string{"/h/s.js", "80"}, Env: map[string]string{"KEY": "secret"}},
		"remote": {URL: "https://example.invalid", Headers: map[string]string{"Authorization": "Bearer secret"}},
	} {
		if got, err := find(name); err != nil || !reflect.DeepEqual(got, want) {
			t.Errorf("%s: %+v, %v", name, got, err)
		}
	}
	for name, want := range map[string]string{"": "--server", "locl": `"local"`, "asks": "input:key", "old": "HTTP+SSE", "neither": "either a command or a url", "odd": "must be strings"} {
		if _, err := find(name); err == nil || !strings.Contains(err.Error(), want) || strings.Contains(err.Error(), "secret") {
			t.Errorf("%q: %v", name, err)
		}
	}
}
