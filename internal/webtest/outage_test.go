package webtest_test

import (
	"net/http"
	"net/http/httptest"
	"net/http/httputil"
	"net/url"
	"path/filepath"
	"strings"
	"sync/atomic"
	"testing"

	"github.com/fairtable/fairtable/internal/server"
	"github.com/fairtable/fairtable/internal/server/servertest"
)

// A relay stands between a tab and its server, as a reverse proxy would.
type relay struct {
	*httptest.Server
	target  atomic.Pointer[string]
	failing atomic.Pointer[string] // calls whose path ends so get a 502
}

func (b *tab) throughRelay() *relay {
	r := &relay{}
	r.target.Store(new(b.site))
	forward := &httputil.ReverseProxy{
		Rewrite: func(p *httputil.ProxyRequest) {
			target, _ := url.Parse(*r.target.Load())
			p.SetURL(target)
			p.Out.Host = p.In.Host
		},
		ErrorHandler: func(w http.ResponseWriter, _ *http.Request, _ error) { w.WriteHeader(http.StatusBadGateway) },
	}
	r.Server = httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, call *http.Request) {
		if end := r.failing.Load(); end != nil && strings.HasSuffix(call.URL.Path, *end) {
			w.WriteHeader(http.StatusBadGateway)
		} else {
			forward.ServeHTTP(w, call)
		}
	}))
	b.t.Cleanup(func() {
		r.failing.Store(new("")) // or a stream would reconnect, and Close wait for it
		r.CloseClientConnections()
		r.Close()
	})
	b.site = r.URL
	b.expectFailedCalls()
	return r
}

func TestADroppedStreamReconnectsWithNoGap(t *testing.T) {
	t.Parallel()
	b, s := visit(t, usual)
	r := b.throughRelay()
	agents := seatAgents(t, s, "gomoku", "ann", "bob")
	b.open("/match/" + agents[0].room)
	for i, point := range shortGame[:6] {
		if i == 2 {
			b.wantCount(".gomoku button.stone", 2)
			r.failing.Store(new(""))
			r.CloseClientConnections()
			b.read(".notice", "Reconnecting")
		}
		agents[i%2].place(point, "")
	}
	r.failing.Store(nil)
	b.wantCount(".gomoku button.stone", 6)
	b.wantCount(".notice", 0)
	if got := eval[string](b, `$$(".move-log .number").map((e) => e.innerText).join(" ").trim()`); got != "1 2 3 4 5 6" {
		t.Errorf("the log has the moves %q", got)
	}
}

func TestAPageWhoseCodeDoesNotComeSaysSo(t *testing.T) {
	t.Parallel()
	b, _ := visit(t, usual)
	r := b.throughRelay()
	b.open("/leaderboard")
	r.failing.Store(new(".js"))
	b.click(`nav a[href="/eat"]`)
	b.read("[role=alert]", "could not be loaded")
}

func TestAPlayerOutlastsARestartAndFailedCalls(t *testing.T) {
	t.Parallel()
	browser(t)
	config := server.Config{Guests: true, DB: filepath.Join(t.TempDir(), "test.db")}
	s := servertest.Start(t, config)
	b := newTab(t, s.URL, usual)
	r := b.throughRelay()
	r.failing.Store(new("/state"))
	b.sitDown(s, fields{"game": "gomoku", "opponent": "bot:random"})
	b.see("[role=alert]")
	r.failing.Store(new("/moves"))
	b.see(".gomoku [aria-disabled=false]")

	s.Stop()
	b.read(".notice", "Reconnecting")
	s = servertest.Start(t, config)
	r.target.Store(&s.URL)
	now := servertest.Must[struct{ Deadline string }](s, "", "GET", "/api/v1"+strings.Replace(b.address(), "match", "matches", 1), nil)
	b.await(`$("[role=timer]")?.dateTime === %s`, now.Deadline)

	point := ".gomoku [value=" + eval[string](b, `$(".gomoku [aria-disabled=false]").value`) + "]"
	b.click(point)
	b.see("[role=alert]")
	r.failing.Store(nil)
	b.click("[role=alert] button")
	b.see(point + ".stone")
	b.wantCount(".notice", 0)

	b.click(".scrubber [name=first]")
	b.click("[name=resume]")
	b.see(".gomoku [aria-disabled=false]")
}
