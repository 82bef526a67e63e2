package server_test

import (
	"bufio"
	"encoding/json"
	"fmt"
	"net/http"
	"reflect"
	"strings"
	"sync"

	"github.com/fairtable/fairtable/internal/mcd/client"
	"github.com/fairtable/fairtable/internal/mcd/mcdtest"
	"github.com/fairtable/fairtable/internal/ordering/counter"
	"github.com/fairtable/fairtable/internal/ordering/duel"
	"github.com/fairtable/fairtable/internal/server/servertest"
	"github.com/fairtable/fairtable/internal/store"
)

const fetchMain = `{"store":"` + mcdtest.MainStore + `"}`

// hold keeps the fake McDonald's from answering a tool until release, and closes reached once it is asked.
func (c *cluster) hold(tool string) (reached <-chan struct{}, release func()) {
	asked, free := make(chan struct{}), make(chan struct{})
	arrive, release := sync.OnceFunc(func() { close(asked) }), sync.OnceFunc(func() { close(free) })
	c.mcd.Intercept(func(call mcdtest.Call) *mcdtest.Failure {
		if call.Tool == tool {
			arrive()
			<-free
		}
		return nil
	})
	c.Cleanup(release)
	return asked, release
}

// heldDuel starts a duel on the first node that, after its steps, waits for its store's prices.
func (c *cluster) heldDuel() (ticket counter.Ticket, release func()) {
	menu := servertest.Must[counter.Imported](c.b, c.a.Operator, "POST", v1+"/live/menus", fetchMain)
	reached, release := c.hold(client.Price)
	ticket = servertest.Must[counter.Ticket](c.a, c.a.Operator, "POST", v1+"/duels", fields{"menu_id": menu.ID, "wishes": fields{"must": []string{"1100"}}})
	<-reached
	return ticket, release
}

type feed struct {
	*cluster
	lines *bufio.Reader
}

func (c *cluster) follow(node *servertest.Server, id string, after int) feed {
	r := node.Request("", "GET", v1+"/duels/"+id+"/events", nil)
	r.Header.Set("Last-Event-ID", fmt.Sprint(after))
	response := must(http.DefaultClient.Do(r)) //nolint:bodyclose // when the test ends
	c.Cleanup(func() { response.Body.Close() })
	return feed{c, bufio.NewReader(response.Body)}
}

func (f feed) upTo(kind counter.EventKind) (events []counter.Event) {
	f.Helper()
	for len(events) == 0 || events[len(events)-1].Kind != kind {
		line, err := f.lines.ReadString('\n')
		if data, isData := strings.CutPrefix(line, "data: "); isData && err == nil {
			events = append(events, counter.Event{})
			err = json.Unmarshal([]byte(data), &events[len(events)-1])
		}
		if err != nil {
			f.Fatalf("after %d events: %v", len(events), err)
		}
	}
	return events
}

func duelIsFollowedElsewhere(c *cluster) {
	ticket, release := c.heldDuel()
	seen := c.follow(c.b, ticket.ID, 0).upTo(counter.Proposed)

	late := servertest.Start(c.T, c.config)
	c.want(visitor{}.call(late, "GET /duels/"+ticket.ID, nil), 200, `"state":"RUNNING"`)
	late.Stop()
	c.wantOfBoth(visitor{}, "GET /duels?limit=1", nil, 200, `"state":"RUNNING"`)

	here, there := c.follow(c.a, ticket.ID, len(seen)), c.follow(c.b, ticket.ID, len(seen))
	release()
	rest := there.upTo(counter.Verdict)
	if !reflect.DeepEqual(here.upTo(counter.Verdict), rest) || !reflect.DeepEqual(c.follow(c.front, ticket.ID, 0).upTo(counter.Verdict), append(seen, rest...)) {
		c.Error("the nodes told different stories")
	}
	verdict := rest[len(rest)-1]
	if verdict.Duel.State != duel.Completed || verdict.ID != len(seen)+len(rest) || c.count(`select count(*) from duel_events`) > 0 {
		c.Errorf("ended as %+v, with id %d", verdict.Duel, verdict.ID)
	}
	c.wantOfBoth(visitor{}, fmt.Sprintf("GET /duels/%s/events?after=%d", ticket.ID, verdict.ID), nil, 204, "")
	c.wantOfBoth(visitor{}, "GET /duels/"+ticket.ID+"/record", nil, 200, verdict.Duel.ExperimentID)
}

func duelIsCancelledElsewhere(c *cluster) {
	const endless = `{"wishes":{"people":200,"kcal_min":2000,"tags":["burger","side","drink","dessert","chicken","beef"]}}`
	ticket := servertest.Must[counter.Ticket](c.a, "", "POST", v1+"/duels", endless)
	route := "POST /duels/" + ticket.ID + "/cancel"
	c.want(visitor{}.call(c.b, route, fields{"cancel_key": "a guess"}), 403, "not-your-duel")
	c.want(visitor{}.call(c.b, route, fields{"cancel_key": ticket.CancelKey}), 200, `"state":"CANCELLED"`)
	c.wantOfBoth(visitor{}, route, fields{"cancel_key": ticket.CancelKey}, 409, "duel-ended")
}

func deadNodesDuelEnds(c *cluster) {
	// A store that is no host is never listed as alive, so it leaves what a killed node does.
	dead := must(store.Open(c.Context(), c.config.DB, store.Options{}))
	defer dead.Close()
	info := `{"id":"orphan","state":"RUNNING"}`
	if err := dead.AddDuel(store.Duel{ID: "orphan", Summary: info, Events: `[{"id":1,"type":"started","duel":` + info + `}]`}); err != nil {
		c.Fatal(err)
	}
	stepped := dead.AddDuelEvents("orphan", 2, []string{`{"id":2,"type":"step"}`}) == nil // unless it has been ended already
	events := c.follow(c.a, "orphan", 0).upTo(counter.Verdict)
	if last := events[len(events)-1]; last.Duel.State != counter.Interrupted || stepped && len(events) != 3 || !reflect.DeepEqual(events, c.follow(c.b, "orphan", 0).upTo(counter.Verdict)) {
		c.Errorf("%+v", events)
	}
	c.wantOfBoth(visitor{}, "GET /duels/orphan/record", nil, 409, "start it again")
}

func oneFetchAtATime(c *cluster) {
	operator := visitor{bearer: c.a.Operator}
	reached, release := c.hold(client.Nutrition)
	fetched := make(chan servertest.Reply, 1)
	go func() { fetched <- operator.call(c.a, "POST /live/menus", fetchMain) }()
	<-reached
	c.wantOfBoth(operator, "GET /live", nil, 200, `"done":2`)
	c.wantOfBoth(operator, "POST /live/menus", fetchMain, 429, "fetch-running")
	release()
	c.want(<-fetched, 200, `"official-snapshot"`)
	if status := operator.call(c.b, "GET /live", nil).Body; strings.Contains(status, "fetching") {
		c.Errorf("after the fetch: %s", status)
	}

	c.exec(`insert into claims select 'mcd-fetch', 'dead', '{}', max(seen_at) from nodes`)
	menu := ask[counter.Imported](c, operator, "POST /live/menus", fetchMain)
	problem := fields{"menu_id": menu.ID, "wishes": fields{"must": []string{"1100"}}}
	problem["plan"] = ask[json.RawMessage](c, operator, "POST /orders", problem)
	c.wantOfBoth(operator, "POST /live/quotes", problem, 200, `"price_status":"VERIFIED"`)
}
