package compat_test

import (
	"cmp"
	"encoding/json"
	"net/http/httptest"
	"net/http/httputil"
	"net/url"
	"path/filepath"
	"strconv"
	"strings"
	"testing"

	"github.com/fairtable/fairtable/internal/butler/outsidetest"
	"github.com/fairtable/fairtable/internal/butler/wechat"
	"github.com/fairtable/fairtable/internal/cli"
	"github.com/fairtable/fairtable/internal/llm/llmtest"
	"github.com/fairtable/fairtable/internal/mcd/mcdtest"
	"github.com/fairtable/fairtable/internal/players"
	"github.com/fairtable/fairtable/internal/server"
)

const (
	operator = "the-sample-operator"
	database = "data/fairtable/fairtable.db" // where it is by default
)

// A program is Fairtable, for a user whose data and configuration are under dir.
type program struct {
	t      *testing.T
	dir    string
	env    map[string]string
	stdin  string
	server *server.Server
}

func newProgram(t *testing.T, dir string) *program {
	return &program{t: t, dir: dir, env: map[string]string{
		"HOME": dir, "XDG_DATA_HOME": filepath.Join(dir, "data"), "XDG_CONFIG_HOME": filepath.Join(dir, "config"),
	}}
}

func (p *program) getenv(name string) string { return p.env[name] }

// withFakes adds McDonald's, WeChat, and a scripted model that fills a Gomoku board row by row.
func (p *program) withFakes() *program {
	model := llmtest.Start(p.t, func(r llmtest.Request) llmtest.Answer {
		return llmtest.Say(string(rune('a'+r.Number%15)) + strconv.Itoa(1+r.Number/15%15))
	})
	p.env["OPENAI_BASE_URL"], p.env["WECHAT_URL"] = p.hangingUp(model.URL), p.hangingUp(outsidetest.WeChat(p.t).URL)
	p.env["WECHAT_APPID"], p.env["WECHAT_SECRET"] = outsidetest.WeChatAppID, outsidetest.WeChatSecret
	shop := httptest.NewServer(mcdtest.New(mcdtest.Sample()))
	p.t.Cleanup(shop.Close)
	p.env["MCD_MCP_URL"], p.env["BEARER"] = p.hangingUp(shop.URL), "Bearer "+mcdtest.Token
	return p
}

// hangingUp closes each connection to a fake, since an open one would stop a fake clock.
func (p *program) hangingUp(address string) string {
	target, err := url.Parse(address)
	check(p.t, err)
	front := httptest.NewUnstartedServer(httputil.NewSingleHostReverseProxy(&url.URL{Scheme: target.Scheme, Host: target.Host}))
	front.Config.SetKeepAlivesEnabled(false)
	front.Start()
	p.t.Cleanup(front.Close)
	return front.URL + target.Path
}

// run takes a command line whose words have no spaces.
func (p *program) run(line string) (code int, stdout, stderr string) {
	var out, log strings.Builder
	code = cli.Run(p.t.Context(), strings.Fields(line), cli.Env{Stdin: strings.NewReader(p.stdin), Stdout: &out, Stderr: &log, Getenv: p.getenv})
	return code, out.String(), log.String()
}

// must runs a command that has to succeed, and decodes what it prints.
func (p *program) must(line string) any {
	p.t.Helper()
	code, stdout, stderr := p.run(line)
	if code != 0 {
		p.t.Fatalf("%s: exit %d: %s", line, code, stderr)
	}
	return decode(stdout)
}

// decode gives the first JSON value of a text, or a list of the data of a stream of events.
func decode(text string) (v any) {
	if json.NewDecoder(strings.NewReader(text)).Decode(&v) == nil {
		return v
	}
	var events []any
	for line := range strings.Lines(text) {
		if data, found := strings.CutPrefix(line, "data: "); found {
			events = append(events, decode(data))
		}
	}
	return events
}

// serve opens a database, by default the user's own, until stop.
func (p *program) serve(db string) {
	login, err := wechat.FromEnv(p.getenv)
	check(p.t, err)
	p.server, err = server.Open(p.t.Context(), server.Config{
		DB: cmp.Or(db, filepath.Join(p.dir, database)), Games: builtInGames(p.t), OperatorToken: operator,
		WeChat: login, Roster: players.Roster{Getenv: p.getenv},
	})
	check(p.t, err)
	p.t.Cleanup(p.stop)
}

func (p *program) stop() {
	if s := p.server; s != nil {
		p.server = nil
		check(p.t, s.Close())
	}
}

type headers = map[string]string

func bearer(token any) headers { return headers{"Authorization": "Bearer " + token.(string)} }

// call takes a method, a path under /api/v1 and any body, with a space between them.
func (p *program) call(h headers, request string) (status int, body string) {
	method, rest, _ := strings.Cut(request, " ")
	path, body, _ := strings.Cut(rest, " ")
	return p.request(h, method, "/api/v1"+path, body)
}

func (p *program) request(h headers, method, path, body string) (status int, answer string) {
	r := httptest.NewRequestWithContext(p.t.Context(), method, "http://localhost"+path, strings.NewReader(body))
	for name, value := range h {
		r.Header.Set(name, value)
	}
	w := httptest.NewRecorder()
	p.server.Handler().ServeHTTP(w, r)
	return w.Code, w.Body.String()
}

func (p *program) mustCall(h headers, request string) any {
	p.t.Helper()
	status, body := p.call(h, request)
	if status >= 300 {
		p.t.Fatalf("%s: %d %s", request, status, body)
	}
	return decode(body)
}
