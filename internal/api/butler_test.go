package api_test

import (
	"encoding/json"
	"fmt"
	"strings"
	"testing"
	"time"

	"github.com/fairtable/fairtable/internal/access"
	"github.com/fairtable/fairtable/internal/butler/desk"
	"github.com/fairtable/fairtable/internal/server"
	"github.com/fairtable/fairtable/internal/server/servertest"
)

// butlerNeeds leaves a group's and a memory's routes to their own tokens.
var butlerNeeds = map[string]access.Need{
	"GET /api/v1/needs":           access.Anyone,
	"POST /api/v1/readings":       access.Dining,
	"POST /api/v1/decisions":      access.Dining,
	"GET /api/v1/picks/questions": access.Anyone,
	"POST /api/v1/picks":          access.Dining,
	"POST /api/v1/outings":        access.Dining,

	"GET /api/v1/places":         access.Anyone,
	"GET /api/v1/places/{id}":    access.Anyone,
	"POST /api/v1/places":        access.OperatorOnly,
	"DELETE /api/v1/places/{id}": access.OperatorOnly,

	"POST /api/v1/groups":                         access.Dining,
	"GET /api/v1/groups/{id}":                     access.Anyone,
	"PUT /api/v1/groups/{id}":                     access.Anyone,
	"DELETE /api/v1/groups/{id}":                  access.Anyone,
	"POST /api/v1/groups/{id}/invitation":         access.Anyone,
	"POST /api/v1/groups/{id}/readings":           access.Anyone,
	"POST /api/v1/groups/{id}/answers":            access.Anyone,
	"DELETE /api/v1/groups/{id}/members/{member}": access.Anyone,
	"POST /api/v1/groups/{id}/plan":               access.Anyone,
	"POST /api/v1/groups/{id}/advice":             access.Anyone,
	"POST /api/v1/groups/{id}/objections":         access.Anyone,
	"DELETE /api/v1/groups/{id}/objections":       access.Anyone,
	"POST /api/v1/groups/{id}/confirmation":       access.Anyone,
	"DELETE /api/v1/groups/{id}/confirmation":     access.Anyone,
	"GET /api/v1/groups/{id}/calendar":            access.Anyone,
	"POST /api/v1/groups/{id}/feedback":           access.Anyone,

	"POST /api/v1/memory":         access.Dining,
	"GET /api/v1/memory":          access.Anyone,
	"DELETE /api/v1/memory":       access.Anyone,
	"POST /api/v1/memory/changes": access.Anyone,
	"GET /api/v1/memory/export":   access.Anyone,
}

// A diner calls with whichever tokens they hold.
type diner struct {
	*arena
	bearer, id, group, memory string
}

// newDiner is the operator of a server without guests, on a Friday morning.
func newDiner(t *testing.T) diner {
	t.Parallel()
	a := newArena(t, server.Config{Butler: desk.Config{Now: func() time.Time { return time.Date(2026, 10, 16, 3, 0, 0, 0, time.UTC) }}})
	return diner{arena: a, bearer: a.Operator}
}

func (d diner) call(route string, body any) servertest.Reply {
	d.t.Helper()
	method, path := example(route, "{id}", d.id, "{member}", "1")
	r := d.Request(d.bearer, method, v1+path, body)
	for name, token := range map[string]string{"Group-Token": d.group, "Memory-Token": d.memory} {
		if token != "" {
			r.Header.Set(name, token)
		}
	}
	return d.Send(r)
}

// served makes a call that must succeed, and holds its answer to the OpenAPI document.
func served[T any](d diner, route string, body any) (answer T) {
	d.t.Helper()
	reply := d.call(route, body)
	var plain any
	if reply.Status > 201 || json.Unmarshal([]byte(reply.Body), &answer) != nil || json.Unmarshal([]byte(reply.Body), &plain) != nil {
		d.t.Fatalf("%s: %d %.500s", route, reply.Status, reply.Body)
	}
	method, path, _ := strings.Cut(strings.Split(route, "?")[0], " ")
	if err := d.schemaOf(method, v1+path).Validate(plain); err != nil {
		d.t.Errorf("%s: %.1000v", route, err)
	}
	return answer
}

func TestGuestsWithNoAccountGoFromLinkToDinner(t *testing.T) {
	host := newDiner(t)
	opened := served[desk.Opening](host, "POST /groups", fields{"title": "聚餐", "when": "2026-10-17T18:00", "until": "21:30", "people": 3})
	host.bearer, host.id, host.group = "", opened.Group.ID, opened.Token
	if want := host.URL + "/meet/" + host.id + "#invite=" + opened.Invitation.Token; opened.Invitation.Link != want || !strings.HasSuffix(opened.Invitation.Text.ZH, want) {
		t.Errorf("invitation: %+v", opened.Invitation)
	}
	guest := host
	for i, need := range []string{`"must":[{"kind":"budget_max","value":88}]`, `"wish":[{"kind":"cuisine_like","value":"川菜"}]`, `"says":"不吃辣","remember":true`} {
		guest.group = opened.Invitation.Token
		served[desk.Understanding](guest, "POST /groups/{id}/readings", fields{"text": "不吃香菜"})
		receipt := served[desk.Receipt](guest, "POST /groups/{id}/answers", fmt.Sprintf(`{"name":"guest %d","from":{"lat":23.131,"lon":113.321},%s}`, i, need))
		guest.group, guest.memory = receipt.Token, receipt.MemoryToken
	}
	first := served[desk.Board](host, "POST /groups/{id}/plan", nil).Plan.Decision.Options[0].Place.ID
	plan := served[desk.Board](guest, "POST /groups/{id}/objections", fields{"place_id": first, "reason": "cannot_eat"}).Plan
	choice := desk.Choice{Plan: plan.Number, PlaceID: plan.Decision.Options[0].Place.ID}
	wantRefusal(t, guest.call("POST /groups/{id}/confirmation", choice), 403, "organiser-only")
	served[desk.Board](host, "POST /groups/{id}/confirmation", choice)
	settled := served[desk.Board](guest, "GET /groups/{id}?after=1&wait_ms=18000", nil).Confirmed
	if settled.Place.ID == first || !strings.Contains(settled.Invitation.EN, "fictional") {
		t.Errorf("confirmed: %+v", settled)
	}
	if file := guest.call("GET /groups/{id}/calendar?lang=zh", nil); file.Body != settled.Calendar.ZH || !strings.HasPrefix(file.Header.Get("Content-Type"), "text/calendar") {
		t.Errorf("calendar: %+v", file)
	}
	served[desk.Receipt](guest, "POST /groups/{id}/feedback", fields{"rating": 5})
	if meals := served[desk.Recollection](guest, "GET /memory", nil).Meals; len(meals) != 1 || meals[0].Rating != 5 {
		t.Errorf("meals: %+v", meals)
	}
	for _, route := range []string{"DELETE /groups/{id}/members/{member}", "DELETE /groups/{id}"} {
		if reply := host.call(route, nil); reply.Status != 204 {
			t.Errorf("%s: %+v", route, reply)
		}
	}
	wantRefusal(t, guest.call("GET /groups/{id}", nil), 404, "no-such-group")
	if seen := host.log.String() + host.Call("", "GET", "/metrics", nil).Body; strings.Contains(seen, "ft_") || strings.Contains(seen, host.id) {
		t.Error("a token or a group's id is in the log or the metrics")
	}
}

func TestEatingOutAloneWithAMemory(t *testing.T) {
	d := newDiner(t)
	d.memory = served[desk.Recollection](d, "POST /memory", nil).Token
	ask := fields{"when": "12:00", "replies": []fields{{"topic": "avoid_ingredient", "text": "香菜"}}}
	first := served[desk.Picks](d, "POST /picks", ask)
	if len(first.Picks) != 3 || len(first.Kits) != 3 {
		t.Fatalf("picks: %+v", first)
	}
	eaten := first.Picks[0].Place.Name
	served[desk.Recollection](d, "POST /memory/changes", fields{"ate": eaten, "rating": 5})
	second := served[desk.Picks](d, "POST /picks", fields{"when": "12:00"})
	if len(second.Understood.Musts) != 1 || strings.Contains(fmt.Sprint(second.Kits), eaten) {
		t.Errorf("after eating at %s: %+v", eaten, second)
	}
	outings := served[desk.Outings](d, "POST /outings", fields{"near": eaten, "people": 2})
	if len(outings.Routes) == 0 || !outings.Weather.Conservative || strings.Count(outings.Kits[0].Calendar.EN, "BEGIN:VEVENT") != len(outings.Routes[0].Stops) {
		t.Errorf("outings: %+v", outings)
	}
	served[fields](d, "GET /memory/export", nil)
	d.call("DELETE /memory", nil)
	wantRefusal(t, d.call("POST /picks", ask), 404, "no-such-memory")
}

func TestImportedPlacesBecomeTheDefault(t *testing.T) {
	d := newDiner(t)
	d.id = served[desk.PlaceSet](d, "POST /places", fields{"name": "Office", "text": "name,lat,lon,price,cuisine,opening_hours\nChilli,23.1,113.3,60,sichuan,24/7\nSteam,23.1,113.3,90,,"}).ID
	if found := served[desk.Found](d, "GET /places/{id}?q=CHIL", nil); len(found.Places) != 1 || found.More {
		t.Errorf("found: %+v", found)
	}
	const group = `{"group":{"when":"2026-10-17T18:30","members":[{"name":"A","must":[{"kind":"budget_max","value":%d}]}]}}`
	if got := served[desk.Decided](d, "POST /decisions", fmt.Sprintf(group, 70)); len(got.Kits) != 1 || !strings.Contains(got.Kits[0].Invitation.EN, "uri.amap.com") {
		t.Errorf("decided: %+v", got)
	}
	if got := served[desk.Decided](d, "POST /decisions", fmt.Sprintf(group, 10)); got.Clash == nil {
		t.Errorf("decided: %+v", got)
	}
	wantRefusal(t, d.call("POST /picks", fields{"musts": []int{}}), 400, "bad-request")
	wantRefusal(t, d.call("POST /places", fields{"name": "x", "text": "<html>"}), 400, "bad-request")
	d.call("DELETE /places/{id}", nil)
	if sets := served[listOf[desk.PlaceSet]](d, "GET /places", nil).Items; len(sets) != 1 || !sets[0].Default {
		t.Errorf("sets: %+v", sets)
	}
}
