package record_test

import (
	"bytes"
	"context"
	"io"
	"net"
	"net/http"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/fairtable/fairtable/internal/shape"
	"github.com/fairtable/fairtable/internal/shape/record"
	"github.com/fairtable/fairtable/internal/shape/scan"
	"github.com/fairtable/fairtable/internal/shape/shapetest"
	"github.com/fairtable/fairtable/internal/shape/wire"
	"github.com/fairtable/fairtable/lang"
)

// newJournal returns a journal, and a way to read its file.
func newJournal(t *testing.T) (*record.Journal, func() *shape.Bundle) {
	path := filepath.Join(t.TempDir(), "seen.json")
	journal, err := record.NewJournal(path, shape.Bundle{}, false)
	if err != nil {
		t.Fatal(err)
	}
	return journal, func() *shape.Bundle {
		data, _ := os.ReadFile(path)
		b, err := shape.Decode(data)
		if err != nil || bytes.Contains(data, []byte("secret")) {
			t.Fatalf("%v: %s", err, data)
		}
		return b
	}
}

var (
	oddResult = `{"content":[],  "structuredContent":{"z":9007199254740993,"a":"\u0073ecret"}}`
	session   = []string{
		request(1, "initialize", "{}"), `{"jsonrpc":"2.0","method":"notifications/initialized"}`, request(2, "tools/list", "{}"), call("t", `{"result":`+oddResult+`}`),
	}
)

func wantLearnt(t *testing.T, b *shape.Bundle) {
	t.Helper()
	if b.Server.Name != "fake" || len(b.Tools) != 1 || len(b.Samples) != 1 || b.Samples[0].Structured.Notation() != `{"a":"string","z":"integer"}` {
		t.Errorf("%s", b.Encode())
	}
}

func throughProxy(t *testing.T, target wire.Target, lines ...string) (said, warnings string, saved func() *shape.Bundle) {
	journal, saved := newJournal(t)
	proxy := &record.Proxy{Target: target, Journal: journal, Warn: func(text lang.Text) { warnings += text.EN }}
	var out bytes.Buffer
	if err := proxy.Stdio(t.Context(), strings.NewReader(strings.Join(lines, "\n")+"\n"), &out, io.Discard); err != nil {
		t.Fatal(err)
	}
	return out.String(), warnings, saved
}

func TestAProxyPassesEveryByteOfAProgram(t *testing.T) {
	var want strings.Builder
	for _, line := range session {
		if response := (fake{}).respond([]byte(line)); response != "" {
			want.WriteString(banner + response + "\n")
		}
	}
	said, _, saved := throughProxy(t, program("banner"), session...)
	if wantLearnt(t, saved()); said != want.String() {
		t.Errorf("got %s\nwant %s", said, &want)
	}
}

func TestAProxyPassesOnWhatItCannotRecord(t *testing.T) {
	said, warnings, saved := throughProxy(t, program("deep"), session...)
	if !strings.Contains(said, `[["secret"]]`) || !strings.Contains(warnings, "not recorded") || len(saved().Samples) > 0 {
		t.Errorf("warnings: %q", warnings)
	}
}

func TestAProxyBridgesToHTTP(t *testing.T) {
	said, _, saved := throughProxy(t, fake{}.serve(t), session...)
	if wantLearnt(t, saved()); strings.Count(said, "\n") != 3 || !strings.Contains(said, `{"z":9007199254740993,"a":"\u0073ecret"}`) {
		t.Error(said)
	}
}

func TestAProxyClaimsNoListThatItSawOnlyPartOf(t *testing.T) {
	_, _, saved := throughProxy(t, paged(map[string]string{"": page(0, 2, `"p2"`)}).serve(t), session...)
	if b := saved(); b.Tools != nil || len(b.Samples) != 1 {
		t.Errorf("%s", b.Encode())
	}
}

func TestAProxySaysThatAListIsTooLong(t *testing.T) {
	long := fake{"tools/list": always(`{"tools":[` + strings.Repeat(`{},`, 20_000) + `{}]}`)}
	if _, warnings, saved := throughProxy(t, long.serve(t), session...); !strings.Contains(warnings, "limit of 20000 entries") || saved().Tools != nil {
		t.Errorf("warnings: %q", warnings)
	}
}

func TestAProxyOnHTTP(t *testing.T) {
	journal, saved := newJournal(t)
	handler, err := (&record.Proxy{Target: fake{}.serve(t), Journal: journal}).Handler()
	listener, listenErr := net.Listen("tcp", "127.0.0.1:0")
	if err != nil || listenErr != nil {
		t.Fatal(err, listenErr)
	}
	ctx, stop := context.WithCancel(t.Context())
	ended := make(chan error)
	go func() { ended <- wire.Listen(ctx, listener, handler) }()
	url := "http://" + listener.Addr().String()
	direct := mustRecord(t, wire.Target{URL: url}, oddResult)
	wantLearnt(t, saved())
	wantWorst(t, direct, saved(), 0)

	// The proxy adds a token, so a web page must not be able to use it.
	for _, spoil := range []func(*http.Request){
		func(r *http.Request) { r.Header.Set("Origin", "https://site.invalid") }, func(r *http.Request) { r.Host = "site.invalid" },
	} {
		r, _ := http.NewRequest(http.MethodPost, url, strings.NewReader(session[1]))
		spoil(r)
		if response, err := http.DefaultClient.Do(r); err != nil || response.Body.Close() != nil || response.StatusCode != http.StatusForbidden {
			t.Error(response, err)
		}
	}
	if stop(); <-ended != nil {
		t.Error("it did not stop cleanly")
	}
}

func TestACaptureAddsUpAndClaimsNoSchema(t *testing.T) {
	journal, saved := newJournal(t)
	server := record.Capture(journal, lang.EN)
	result := shapetest.Structured(`{"a":"secret"}`)
	for _, c := range [][3]string{
		{"record_mcd_observation", `{"name":"now-time-info","result":{"content":"secret"}}`, "true"},
		{"record_mcd_observation", `{"name":"secret 7","result":` + result + `}`, "true"},
		{"record_observation", `{"name":"t","result":` + result + `,"secret":1}`, "true"},
		{"secret", `{}`, "true"},
		{"record_mcd_observation", `{"name":"now-time-info","result":` + result + `}`, "false"},
		{"record_observation", `{"name":"t","arguments":{"q":"secret"},"result":` + result + `}`, "false"},
	} {
		if said := ask(t, server, call(c[0], c[1])); string(scan.Value(said).Get("result", "isError")) != c[2] || strings.Contains(said, "secret") {
			t.Errorf("%v: %s", c, said)
		}
	}
	imported := shapetest.Import(t, `{"tools":[{"name":"t","inputSchema":{"required":["q"]}},{"name":"now-time-info"},{"name":"unused"}],"observations":[`+
		shapetest.Call(`{"q":"x"}`, result)+`,{"name":"now-time-info","response":`+result+`}]}`)
	wantWorst(t, imported, saved(), 0)
	if said := ask(t, replaying(t, saved()), request(1, "tools/list", "{}")); !strings.Contains(said, `{"inputSchema":{"type":"object"},"name":"t"}`) {
		t.Error(said)
	}
}
