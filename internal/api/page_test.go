package api_test

import (
	"io"
	"net/http"
	"regexp"
	"strings"
	"testing"

	"github.com/fairtable/fairtable/internal/access"
	"github.com/fairtable/fairtable/internal/api"
	"github.com/fairtable/fairtable/internal/server"
)

var pageNeeds = func() map[string]access.Need {
	needs := map[string]access.Need{"GET /monitor": access.Anyone, "GET /assets/{file}": access.Anyone}
	for _, page := range api.Pages {
		needs["GET "+page] = access.Anyone
	}
	return needs
}()

func TestEveryPageRunsOnlyItsOwnFiles(t *testing.T) {
	a := newArena(t, server.Config{})
	for _, path := range []string{"/", "/monitor/", "/order", "/match/room_1", "/player/a%2Fb"} {
		reply := a.Call("", "GET", path, nil)
		policy := reply.Header.Get("Content-Security-Policy")
		if reply.Status != 200 || !strings.HasPrefix(reply.Header.Get("Content-Type"), "text/html") || strings.Contains(reply.Body, "://") ||
			!strings.Contains(policy, "script-src 'self';") || !strings.Contains(policy, "require-trusted-types-for") || strings.Contains(policy, "unsafe") {
			t.Errorf("%s: %d %v", path, reply.Status, reply.Header)
		}
	}
}

func TestTheFirstPageIsUnder100kB(t *testing.T) {
	a := newArena(t, server.Config{})
	paths := append(regexp.MustCompile(`/assets/[^"]+`).FindAllString(a.Call("", "GET", "/", nil).Body, -1), "/")
	var sent int64
	for _, path := range paths {
		r := a.Request("", "GET", path, nil)
		r.Header.Set("Accept-Encoding", "br, gzip")
		reply, err := http.DefaultTransport.RoundTrip(r)
		if err != nil {
			t.Fatal(err)
		}
		size, err := io.Copy(io.Discard, reply.Body)
		sent += size
		cached := strings.Contains(reply.Header.Get("Cache-Control"), "immutable")
		if _ = reply.Body.Close(); err != nil || reply.StatusCode != 200 || cached == (path == "/") {
			t.Errorf("%s: %v, %d %v", path, err, reply.StatusCode, reply.Header)
		}
	}
	if t.Logf("%d bytes in %v", sent, paths); len(paths) < 3 || sent >= 100_000 {
		t.Fail()
	}
}

func TestAWrongAddressGivesPeopleAPageAndProgramsAnError(t *testing.T) {
	a := newArena(t, server.Config{})
	for path, kind := range map[string]string{
		"/nowhere": "text/html", v1 + "/nowhere": "application/json", "/assets/old.js": "application/json", "/assets/..%2Findex.html": "application/json",
	} {
		r := a.Request("", "GET", path, nil)
		r.Header.Set("Accept", "text/html,*/*")
		if reply := a.Send(r); reply.Status != 404 || !strings.HasPrefix(reply.Header.Get("Content-Type"), kind) {
			t.Errorf("%s: %d %v", path, reply.Status, reply.Header)
		}
	}
	wantRefusal(t, a.Call("", "GET", "/nowhere", nil), 404, "no-such-route")
}
