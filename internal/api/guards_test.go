package api_test

import (
	"bufio"
	"context"
	"errors"
	"fmt"
	"io"
	"net"
	"net/http"
	"net/http/httptest"
	"net/netip"
	"net/url"
	"strings"
	"testing"
	"time"

	"github.com/fairtable/fairtable/internal/access"
	"github.com/fairtable/fairtable/internal/api"
	"github.com/fairtable/fairtable/internal/server"
	"github.com/fairtable/fairtable/internal/server/servertest"
)

var publicURL = &url.URL{Scheme: "https", Host: "arena.example.com"}

const listTools = `{"jsonrpc":"2.0","id":1,"method":"tools/list"}`

func TestAForeignOriginOrHostIsRefusedEverywhere(t *testing.T) {
	a := newArena(t, server.Config{Guests: true})
	for pattern := range routes {
		_, path := example(pattern)
		for _, method := range []string{"GET", "POST", "DELETE", "OPTIONS"} {
			r := a.Request(a.Operator, method, path, nil)
			r.Header.Set("Origin", "https://evil.example")
			reply := a.Send(r)
			if wantRefusal(t, reply, 403, "foreign-origin"); reply.Header.Get("Access-Control-Allow-Origin") != "" {
				t.Errorf("%s %s allows another origin", method, path)
			}
			r = a.Request(a.Operator, method, path, nil)
			r.Host = "evil.example"
			wantRefusal(t, a.Send(r), 403, "foreign-host")
		}
	}
}

func TestHostsAndOrigins(t *testing.T) {
	plain := newArena(t, server.Config{})
	proxied := newArena(t, server.Config{Guards: api.Guards{PublicURL: publicURL, Hosts: []string{"Arena.lan"}}})
	for _, c := range []struct {
		a                  *arena
		host, origin, code string
	}{
		{plain, "localhost:8008", "", ""},
		{plain, "LocalHost", "http://localhost", ""},
		{plain, "127.0.0.1:8008", "http://127.0.0.1:8008", ""},
		{plain, "[::1]:8008", "http://[::1]:8008", ""},
		{plain, "127.0.0.1:8008", "http://localhost:8008", ""},
		{plain, "localhost:8008", "http://localhost:3000", "foreign-origin"},
		{plain, "localhost:8008", "null", "foreign-origin"},
		{plain, "localhost:8008", "http://localhost.evil.example:8008", "foreign-origin"},
		{plain, "localhost:8008", "http://localhost:8008@evil.example", "foreign-origin"},
		{plain, "evil.example:8008", "http://evil.example:8008", "foreign-host"},
		{plain, "127.0.0.1.evil.example", "", "foreign-host"},
		{plain, "192.0.2.7:8008", "", "foreign-host"},
		{plain, "arena.example.com", "", "foreign-host"},
		{proxied, "arena.example.com", "", ""},
		{proxied, "arena.example.com:443", "https://arena.example.com", ""},
		{proxied, "127.0.0.1:8008", "https://arena.example.com", ""}, // a proxy that rewrites Host
		{proxied, "arena.lan:8008", "http://arena.lan:8008", ""},
		{proxied, "arena.example.com", "http://arena.example.com", "foreign-origin"},
		{proxied, "arena.example.com", "https://arena.example.com:8443", "foreign-origin"},
		{proxied, "arena.example.com", "http://localhost", "foreign-origin"},
		{proxied, "example.com", "", "foreign-host"},
	} {
		for _, r := range []*http.Request{c.a.Request("", "GET", v1+"/games", nil), c.a.Request("", "POST", "/mcp", listTools)} {
			if r.Host = c.host; c.origin != "" {
				r.Header.Set("Origin", c.origin)
			}
			if reply := c.a.Send(r); refusalOf(reply).Code != c.code || (reply.Status == 200) != (c.code == "") {
				t.Errorf("%s with Host %s and Origin %s: got %d %.200s, want %q", r.URL.Path, c.host, c.origin, reply.Status, reply.Body, c.code)
			}
		}
	}
}

// recorded is a call that claims to have come over the network, and touches no socket.
func (a *arena) recorded(host, peer, forwarded string) int {
	ctx := context.WithValue(a.t.Context(), http.LocalAddrContextKey, &net.TCPAddr{IP: net.ParseIP("192.0.2.7"), Port: 8008})
	r, w := httptest.NewRequestWithContext(ctx, "GET", "/healthz", nil), httptest.NewRecorder()
	r.Host, r.RemoteAddr = host, peer
	r.Header.Set("X-Forwarded-For", forwarded)
	a.Handler().ServeHTTP(w, r)
	return w.Code
}

func TestOverTheNetworkAnAddressIsAHostButANameIsNot(t *testing.T) {
	a := newArena(t, server.Config{})
	for host, want := range map[string]int{"192.0.2.7:8008": 200, "[2001:db8::7]:8008": 200, "evil.example:8008": 403} {
		if got := a.recorded(host, "192.0.2.9:5000", ""); got != want {
			t.Errorf("Host %s: got %d, want %d", host, got, want)
		}
	}
}

func TestWhoseCallsAreCountedTogether(t *testing.T) {
	const local, proxy, other = "127.0.0.1:1", "192.0.2.1:1", "192.0.2.200:1"
	onLoopback := api.Guards{PublicURL: publicURL}
	named := api.Guards{PublicURL: publicURL, Proxies: []netip.Prefix{netip.MustParsePrefix("192.0.2.0/30")}}
	for name, c := range map[string]struct {
		guards          api.Guards
		peer, forwarded string // %d is different in each call
		together        bool
	}{
		"no proxy is set":        {api.Guards{}, local, "198.51.100.%d", true},
		"a proxy on loopback":    {onLoopback, local, "198.51.100.%d", false},
		"a stranger's header":    {onLoopback, other, "198.51.100.%d", true},
		"a forged first hop":     {onLoopback, local, "198.51.100.%d, 203.0.113.5", true},
		"junk":                   {onLoopback, local, "client-%d", true},
		"one IPv6 network":       {onLoopback, local, "2001:db8::%d", true},
		"two IPv6 networks":      {onLoopback, local, "2001:db8:%d::1", false},
		"a chain of our proxies": {named, proxy, "198.51.100.%d, 192.0.2.2", false},
		"loopback is not it":     {named, local, "198.51.100.%d", true},
	} {
		a, limited := newArena(t, server.Config{Rate: 1, Burst: 2, Guards: c.guards}), false
		for i := range 30 {
			limited = a.recorded("localhost", c.peer, fmt.Sprintf(c.forwarded, i)) == 429 || limited
		}
		if limited != c.together {
			t.Errorf("%s: limited is %v", name, limited)
		}
	}
}

// exhaust calls until the limit is reached.
func (a *arena) exhaust(token, path string) {
	a.t.Helper()
	for range 100 {
		if reply := a.Call(token, "GET", path, nil); reply.Status == 429 {
			if wantRefusal(a.t, reply, 429, "rate-limited"); reply.Header.Get("Retry-After") == "" {
				a.t.Error("a 429 without Retry-After")
			}
			return
		}
	}
	a.t.Errorf("%s is not limited", path)
}

func TestRate(t *testing.T) {
	a := newArena(t, server.Config{Rate: 1, Burst: 3})
	ann, bob := a.Register("ann"), a.Register("bob")
	a.exhaust("", "/no/such/route")
	a.exhaust(ann, v1+"/games")
	fetch[fields](a, bob, v1+"/games")

	a.exhaust("ft_wrong", "/mcp")
	a.eventually("a right guess to tell nothing", func() bool {
		token := a.Register(access.NewToken()) // with a whole allowance of its own
		return a.Call("ft_wrong", "GET", v1+"/me", nil).Status == 429 && a.Call(token, "GET", v1+"/me", nil).Status == 429
	})
}

// raw sends the start of a request, and reads what the server then says.
func (a *arena) raw(start string) (servertest.Reply, error) {
	a.t.Helper()
	conn, err := net.Dial("tcp", strings.TrimPrefix(a.URL, "http://"))
	if err != nil {
		a.t.Fatal(err)
	}
	defer conn.Close()
	_ = conn.SetDeadline(time.Now().Add(20 * time.Second))
	fmt.Fprint(conn, start)
	response, err := http.ReadResponse(bufio.NewReader(conn), nil)
	if err != nil {
		return servertest.Reply{}, err
	}
	body, err := io.ReadAll(response.Body)
	return servertest.Reply{Status: response.StatusCode, Body: string(body)}, err
}

func TestALargeBodyIsRefusedBeforeItIsAllSent(t *testing.T) {
	a := newArena(t, server.Config{Guests: true, Guards: api.Guards{MaxBody: 1000, Patience: time.Minute}})
	for _, path := range []string{"/mcp", v1 + "/queues/join"} {
		for _, rest := range []string{
			"Content-Length: 1001\r\n\r\n",
			"Content-Length: 5000000000\r\n\r\n{",
			"Transfer-Encoding: chunked\r\n\r\n3e9\r\n" + strings.Repeat(" ", 1001) + "\r\n",
		} {
			reply, _ := a.raw("POST " + path + " HTTP/1.1\r\nHost: localhost\r\n" + rest)
			wantRefusal(t, reply, 413, "body-too-large")
		}
	}
	if reply := a.Call("", "POST", "/mcp", fmt.Sprintf("%1000s", listTools)); reply.Status != 200 {
		t.Errorf("a body at the limit: %d %s", reply.Status, reply.Body)
	}
	if reply, _ := a.raw("GET / HTTP/1.1\r\nHost: localhost\r\nX: " + strings.Repeat("x", 50_000) + "\r\n\r\n"); reply.Status != 431 {
		t.Errorf("large headers: %d", reply.Status)
	}
}

func TestSlowClientsAreDroppedButWaitsAndStreamsAreNot(t *testing.T) {
	t.Parallel()
	a := newArena(t, server.Config{Guards: api.Guards{Patience: 500 * time.Millisecond}})
	m := a.gomoku()
	stream := a.watch("", m.path+"/events")
	waiting := later(a.Request(m.tokens[1], "POST", v1+"/queues/join?wait_ms=18000", fields{"game": "gomoku"}))
	a.awaitMetric("fairtable_waiting_calls 1")

	if reply, err := a.raw("GET /healthz HTTP/1.1\r\nHost: localhost\r\n"); !errors.Is(err, io.ErrUnexpectedEOF) {
		t.Errorf("slow headers: got %v, %v; want the connection closed", reply, err)
	}
	reply, _ := a.raw("POST /mcp HTTP/1.1\r\nHost: localhost\r\nContent-Length: 100\r\n\r\n{")
	wantRefusal(t, reply, 408, "body-too-slow")

	// Both have now outlasted the limit twice over.
	a.play(m, 0, 1)
	stream.upTo(1)
	if reply := <-waiting; !strings.Contains(reply.Body, `"your_turn"`) {
		t.Errorf("the wait ended with %d %s", reply.Status, reply.Body)
	}
}

func TestWaitsAndStreamsHaveQuotas(t *testing.T) {
	a := newArena(t, server.Config{MaxWaits: 1, Guards: api.Guards{MaxStreams: 1}})
	m := a.gomoku()
	wait := m.path + "/state?wait_ms=18000"
	waiting := later(a.Request(m.tokens[1], "GET", wait, nil))
	a.awaitMetric("fairtable_waiting_calls 1")
	wantRefusal(t, a.Call(m.tokens[1], "GET", wait, nil), 429, "too-many-waits")

	first := a.watch("", m.path+"/events")
	wantRefusal(t, a.Call("", "GET", m.path+"/events", nil), 429, "too-many-streams")
	first.Body.Close()
	a.awaitMetric("fairtable_open_streams 0")
	a.play(m, 0, 1)
	a.watch("", m.path+"/events").upTo(1)
	a.watch(m.tokens[0], m.path+"/events").upTo(1)
	if reply := <-waiting; reply.Status != 200 {
		t.Errorf("the first wait: %d %s", reply.Status, reply.Body)
	}
}

func TestAPanicIsLoggedAndTellsTheCallerNothing(t *testing.T) {
	a := newArena(t, server.Config{})
	api.AddRoute(a.Handler(), "GET /panic", access.Anyone, func(http.ResponseWriter, *http.Request) { panic("inner workings") })
	reply := a.Call("", "GET", "/panic", nil)
	if wantRefusal(t, reply, 500, "internal"); strings.Contains(reply.Body, "inner workings") || !strings.Contains(a.log.String(), "inner workings") {
		t.Errorf("the caller got %s, and the log %s", reply.Body, a.log)
	}
	a.awaitMetric(`fairtable_http_requests_total{route="GET /panic",status="500"} 1`)
}
