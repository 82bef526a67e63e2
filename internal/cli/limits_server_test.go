package cli_test

import (
	"net/http"
	"net/http/httptest"
	"testing"
	"time"

	"github.com/fairtable/fairtable/internal/server"
	"github.com/fairtable/fairtable/internal/server/servertest"
)

// A servedCase is a limitCase for a server with its default settings.
type servedCase struct {
	row        string
	nth        int
	route      string
	body       func(n int) string
	counted    bool // the limit is on how many such calls are made, not on their size
	unit       int  // of the figure that the refusal gives, if not the row's
	asOperator bool
}

func TestAServersLimitsAreAsDocumented(t *testing.T) {
	t.Parallel()
	const ping = `{"jsonrpc":"2.0","id":#,"method":"ping"}`
	inDays := func(n int) string {
		return `{"timezone":"UTC","when":"` + time.Now().UTC().AddDate(0, 0, n).Add(-2*time.Hour).Format("2006-01-02T15:04") + `"`
	}
	group, always := inDays(3), func(body string) func(int) string { return func(int) string { return body } }
	for _, c := range []servedCase{
		{row: "Request body, imported places included", route: "/api/v1/readings", body: padded(`{"text":"no beef"}`), unit: 1 << 20},
		{row: "An MCP message", nth: 1, route: "/mcp", body: listed("[", ping, ",", "]")},
		{row: "Move; thought; name or room word", nth: 2, route: "/api/v1/queues/join?as=ann", body: repeated(`{"game":"gomoku","room":"`, "房", `"}`)},
		{row: "Members; needs in an answer; times; objections of a member", nth: 1, route: "/api/v1/groups", body: listed(group+`,"wish":[`, `{"kind":"budget_max","value":#00}`, ",", "]}")},
		{row: "A title", route: "/api/v1/groups", body: repeated(group+`,"title":"`, "饭", `"}`)},
		{row: "How far ahead a group can be", route: "/api/v1/groups", body: func(n int) string { return inDays(n) + "}" }},
		{row: "Imported sets", route: "/api/v1/places", body: figured(`{"name":"set","text":"name,lat,lon\n%d,23,113"}`, 1), counted: true, asOperator: true},
		{row: "New groups, and new memories, a day", route: "/api/v1/groups", body: always(group + "}"), counted: true},
		{row: "New groups, and new memories, a day", route: "/api/v1/memory", body: always(""), counted: true},
	} {
		t.Run(c.row, c.try)
	}
}

func (c servedCase) try(t *testing.T) {
	s, limit := servertest.Start(t, server.Config{Guests: true}), documented(t, c.row, c.nth)
	token, first := "", limit
	if c.asOperator {
		token = s.Operator
	}
	if c.counted {
		first = 1
	}
	for n := first; n <= limit; n++ {
		if reply := s.Call(token, http.MethodPost, c.route, c.body(n)); reply.Status >= http.StatusMultipleChoices {
			t.Fatalf("%d, within the limit of %d: %d %.300s", n, limit, reply.Status, reply.Body)
		}
	}
	// Over a socket, a body that is refused by its length could break the connection while it is being sent.
	reply, past := httptest.NewRecorder(), s.Request(token, http.MethodPost, c.route, c.body(limit+1))
	past.RemoteAddr = "127.0.0.1:1"
	if s.Handler().ServeHTTP(reply, past); reply.Code/100 != 4 || !namesFigure(reply.Body.String(), limit*max(c.unit, 1)) {
		t.Errorf("past the limit of %d: %d %.300s", limit, reply.Code, reply.Body)
	}
}
