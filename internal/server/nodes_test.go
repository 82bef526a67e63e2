package server_test

import (
	"cmp"
	"database/sql"
	"encoding/json"
	"io"
	"net"
	"strings"
	"testing"
	"time"

	"github.com/fairtable/fairtable/internal/access"
	"github.com/fairtable/fairtable/internal/butler/outsidetest"
	"github.com/fairtable/fairtable/internal/butler/wechat"
	"github.com/fairtable/fairtable/internal/mcd/live/livetest"
	"github.com/fairtable/fairtable/internal/mcd/mcdtest"
	"github.com/fairtable/fairtable/internal/ordering/counter"
	"github.com/fairtable/fairtable/internal/server"
	"github.com/fairtable/fairtable/internal/server/servertest"
	"github.com/fairtable/fairtable/internal/store/storetest"
)

const v1 = "/api/v1"

type fields = map[string]any

// A cluster is two nodes on one database. Its own calls go to each in turn.
type cluster struct {
	*testing.T
	front, a, b *servertest.Server
	config      server.Config
	mcd         *mcdtest.Server
	db          *sql.DB
}

// newCluster loses every signal between the nodes if it is deaf.
func newCluster(t *testing.T, url string, deaf bool) *cluster {
	c := &cluster{T: t, db: must(sql.Open("pgx", url))}
	t.Cleanup(func() { c.db.Close() })
	if deaf {
		c.exec(`create sequence lost; create function pg_notify(text, text) returns bigint language sql as $$ select nextval('lost') $$`)
		url += "&search_path=public,pg_catalog"
	}
	c.config = server.Config{
		DB: url, Guests: true, ShareOperator: true, Ordering: counter.Config{Deadline: time.Minute, Patience: time.Minute},
		WeChat: &wechat.Client{URL: outsidetest.WeChat(t).URL, AppID: outsidetest.WeChatAppID, Secret: outsidetest.WeChatSecret},
	}
	c.config.Ordering.Shop, c.mcd = livetest.Start(t)
	c.a, c.b = servertest.Start(t, c.config), servertest.Start(t, c.config)
	c.front = servertest.Balance(c.a, c.b)
	return c
}

func must[T any](v T, err error) T {
	if err != nil {
		panic(err)
	}
	return v
}

func (c *cluster) exec(statement string, args ...any) {
	must(c.db.ExecContext(c.Context(), statement, args...))
}

func (c *cluster) count(query string, args ...any) (n int) {
	c.Helper()
	if err := c.db.QueryRowContext(c.Context(), query, args...).Scan(&n); err != nil {
		c.Fatal(err)
	}
	return n
}

// A visitor holds the tokens that a call is sent with.
type visitor struct{ bearer, group, memory string }

func (v visitor) call(node *servertest.Server, route string, body any) servertest.Reply {
	method, path, _ := strings.Cut(route, " ")
	r := node.Request(v.bearer, method, v1+path, body)
	r.Header.Set("Group-Token", v.group)
	r.Header.Set("Memory-Token", v.memory)
	return node.Send(r)
}

// ask makes a call that must succeed, on whichever node is next.
func ask[T any](c *cluster, v visitor, route string, body any) (answer T) {
	c.Helper()
	reply := v.call(c.front, route, body)
	if reply.Status >= 300 || json.Unmarshal([]byte(cmp.Or(reply.Body, "null")), &answer) != nil {
		c.Fatalf("%s: %d %.500s", route, reply.Status, reply.Body)
	}
	return answer
}

func (c *cluster) want(reply servertest.Reply, status int, part string) {
	c.Helper()
	if reply.Status != status || !strings.Contains(reply.Body, part) {
		c.Errorf("got %d %.400s, want %d with %q", reply.Status, reply.Body, status, part)
	}
}

func (c *cluster) wantOfBoth(v visitor, route string, body any, status int, part string) {
	c.Helper()
	c.want(v.call(c.a, route, body), status, part)
	c.want(v.call(c.b, route, body), status, part)
}

func (c *cluster) eventually(what string, holds func() bool) {
	c.Helper()
	for until := time.Now().Add(time.Minute); !holds(); time.Sleep(20 * time.Millisecond) {
		if time.Now().After(until) {
			c.Fatalf("never: %s", what)
		}
	}
}

func TestOnSeveralNodes(t *testing.T) {
	t.Parallel()
	pg := storetest.StartPostgres(t)
	t.Run("with signals", func(t *testing.T) {
		t.Parallel()
		c := newCluster(t, pg.Database(t), false)
		for _, test := range []func(*cluster){duelIsFollowedElsewhere, duelIsCancelledElsewhere, deadNodesDuelEnds, oneFetchAtATime, dinnerGoesRound, importsAreNeverStale, loginsAndAllowances, mcpGoesRound, tokensHoldEverywhere} {
			test(c)
		}
	})
	t.Run("with every signal lost", func(t *testing.T) {
		t.Parallel()
		c := newCluster(t, pg.Database(t), true)
		for _, test := range []func(*cluster){duelIsFollowedElsewhere, duelIsCancelledElsewhere, dinnerGoesRound} {
			test(c)
		}
		if lost := c.count(`select last_value from lost`); lost < 5 {
			t.Errorf("only %d signals were lost", lost)
		}
	})
}

// tokensHoldEverywhere stops the second node.
func tokensHoldEverywhere(c *cluster) {
	ann := visitor{bearer: c.a.Register("ann")}
	c.wantOfBoth(ann, "GET /me", nil, 200, `"ann"`)
	if err := c.b.Gate.Revoke("ann"); err != nil {
		c.Fatal(err)
	}
	c.wantOfBoth(ann, "GET /me", nil, 401, "bad-token")

	c.wantOfBoth(visitor{bearer: c.a.Operator}, "GET /me", nil, 200, `"operator"`)
	c.wantOfBoth(visitor{bearer: c.b.Operator}, "GET /me", nil, 200, `"operator"`)
	if c.count(`select count(*) from nodes where operator_hash = $1`, access.Hash(c.a.Operator)) != 1 || c.count(`select count(*) from nodes where nodes::text like '%ft\_%'`) > 0 {
		c.Error("want a token's hash in the database, and not the token")
	}

	// A node that has just died, then one long dead, and then the same just after an outage.
	killed := visitor{bearer: access.NewToken()}
	c.exec(`insert into nodes (id, operator_hash, seen_at, up_since) select 'killed', $1, max(seen_at), 0 from nodes`, access.Hash(killed.bearer))
	c.want(killed.call(c.a, "GET /me", nil), 200, `"operator"`)
	c.exec(`update nodes set seen_at = 0 where id = 'killed'`)
	c.eventually("a dead node's token ends", func() bool { return killed.call(c.a, "GET /me", nil).Status == 401 })
	c.exec(`update nodes set up_since = (select max(seen_at) from nodes) where id = 'killed'`)
	c.want(killed.call(c.a, "GET /me", nil), 503, "outage")

	c.b.Stop()
	c.want(visitor{bearer: c.b.Operator}.call(c.a, "GET /me", nil), 401, "bad-token")

	c.config.ShareOperator = false
	own := servertest.Start(c.T, c.config)
	c.want(visitor{bearer: own.Operator}.call(own, "GET /me", nil), 200, `"operator"`)
	c.want(visitor{bearer: own.Operator}.call(c.a, "GET /me", nil), 401, "bad-token")
}

func mcpGoesRound(c *cluster) {
	for _, version := range []string{"2025-06-18", "2026-07-28"} {
		rpc := func(method, name string, params fields) string {
			r := c.front.Request("", "POST", "/mcp", fields{"jsonrpc": "2.0", "id": 1, "method": method, "params": params})
			r.Header.Set("Mcp-Protocol-Version", version)
			r.Header.Set("Mcp-Method", method)
			r.Header.Set("Mcp-Name", name)
			reply := c.front.Send(r)
			if reply.Status != 200 || reply.Header.Get("Mcp-Session-Id") != "" {
				c.Fatalf("%s in %s: %+v", method, version, reply)
			}
			return reply.Body
		}
		meta := fields{"io.modelcontextprotocol/protocolVersion": version, "io.modelcontextprotocol/clientCapabilities": fields{}}
		if version < "2026" {
			rpc("initialize", "", fields{"protocolVersion": version, "capabilities": fields{}, "clientInfo": fields{"name": "test", "version": "1"}})
			meta = fields{}
		}
		tool := func(name string, arguments fields) (answer fields) {
			var envelope struct {
				Result struct {
					Content []struct{ Text string }
					IsError bool
				}
			}
			body := rpc("tools/call", name, fields{"name": name, "arguments": arguments, "_meta": meta})
			if r := &envelope.Result; json.Unmarshal([]byte(body), &envelope) != nil || r.IsError || len(r.Content) == 0 || json.Unmarshal([]byte(r.Content[0].Text), &answer) != nil {
				c.Fatalf("%s in %s: %.500s", name, version, body)
			}
			return answer
		}
		played := tool("run_duel", fields{"wishes": fields{"people": 1}})
		if again := tool("run_duel", fields{"duel_id": played["duel_id"]}); again["state"] != "COMPLETED" || again["duel_id"] != played["duel_id"] {
			c.Errorf("played %v, and then read %v", played, again)
		}
		opened := tool("meet", fields{"action": "open", "input": fields{"when": soon()}})
		tool("meet", fields{"action": "answer", "group_id": opened["group"].(fields)["id"], "token": opened["token"], "input": fields{"name": "Ann"}})
	}
}

func TestHealthFailsWhileTheDatabaseIsDown(t *testing.T) {
	t.Parallel()
	pg := storetest.StartPostgres(t)
	c := newCluster(t, pg.Database(t), false)
	ticket, release := c.heldDuel()
	pg.Crash()
	for _, node := range []*servertest.Server{c.a, c.b} {
		c.want(node.Call("", "GET", "/healthz", nil), 503, "store-down")
	}
	release()
	pg.Start()
	for _, node := range []*servertest.Server{c.a, c.b} {
		c.eventually("health returns", func() bool { return node.Call("", "GET", "/healthz", nil).Status == 200 })
	}
	// The duel's end may be a failure, since it stores its menu, but it has one, and its node was not taken for dead.
	events := c.follow(c.b, ticket.ID, 0).upTo(counter.Verdict)
	if state := events[len(events)-1].Duel.State; state == counter.Interrupted || state == counter.Running {
		t.Errorf("a duel that ran through the outage is %s", state)
	}
}

func TestHealthSuitsALoadBalancer(t *testing.T) {
	t.Parallel()
	c := &cluster{T: t, a: servertest.Start(t, server.Config{Linger: 2 * time.Second, Rate: 1, Burst: 40})}
	c.eventually("the rate is spent", func() bool { return c.a.Call("", "GET", v1+"/games", nil).Status == 429 })
	conn := must((&net.Dialer{}).DialContext(t.Context(), "tcp", strings.TrimPrefix(c.a.URL, "http://")))
	defer conn.Close()
	must(io.WriteString(conn, "GET /healthz HTTP/1.0\r\n\r\n"))
	if reply := string(must(io.ReadAll(conn))); !strings.Contains(reply, " 200 OK") {
		t.Errorf("a bare check from a busy address: %s", reply)
	}
	go c.a.Stop()
	c.eventually("health fails", func() bool { return c.a.Call("", "GET", "/healthz", nil).Status == 503 })
	c.want(visitor{bearer: c.a.Operator}.call(c.a, "GET /me", nil), 200, "operator")
}
