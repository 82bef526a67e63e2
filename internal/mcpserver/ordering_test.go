package mcpserver_test

import (
	"context"
	"encoding/json"
	"net/http"
	"strings"
	"testing"
	"time"

	"github.com/modelcontextprotocol/go-sdk/mcp"

	"github.com/fairtable/fairtable/internal/ordering/counter"
	"github.com/fairtable/fairtable/internal/ordering/demo"
	"github.com/fairtable/fairtable/internal/ordering/duel"
	"github.com/fairtable/fairtable/internal/server"
	"github.com/fairtable/fairtable/internal/server/servertest"
	"github.com/fairtable/fairtable/internal/store"
)

// endlessWishes keep beta busy for far longer than any test runs.
const endlessWishes = `"wishes":{"people":200,"kcal_min":2000,"tags":["burger","side","drink","dessert","chicken","beef"]}`

// A diner calls the ordering tools through the SDK's client.
type diner struct {
	t       *testing.T
	session *mcp.ClientSession
}

func newDiner(t *testing.T, c server.Config) diner {
	s := servertest.Start(t, c)
	session, err := mcp.NewClient(&mcp.Implementation{Name: "test"}, nil).Connect(t.Context(), &mcp.StreamableClientTransport{Endpoint: s.URL + "/mcp"}, nil)
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(func() { session.Close() })
	return diner{t, session}
}

// call returns a tool's answer, which must hold every part.
func (d diner) call(tool, arguments string, parts ...string) string {
	d.t.Helper()
	result, err := d.session.CallTool(d.t.Context(), &mcp.CallToolParams{Name: tool, Arguments: json.RawMessage(arguments)})
	if err != nil {
		d.t.Fatal(err)
	}
	text := result.Content[0].(*mcp.TextContent).Text
	for _, part := range parts {
		if !strings.Contains(text, part) || result.IsError != strings.Contains(text, `"is_error":true`) {
			d.t.Errorf("%s %.200s: got %.900s, want %q", tool, arguments, text, part)
		}
	}
	return text
}

func (d diner) duelID(answer string) string {
	var fields struct {
		ID string `json:"duel_id"`
	}
	if err := json.Unmarshal([]byte(answer), &fields); err != nil {
		d.t.Fatal(err)
	}
	return fields.ID
}

func TestAPlannedOrderGoesToTheJudgeAsItIs(t *testing.T) {
	d := newDiner(t, server.Config{Guests: true})
	const wishes = `"wishes":{"people":6,"budget_yuan":200,"goals":["balanced"],"scene":"delivery"}`
	plan := d.call("plan_order", "{"+wishes+"}", `"status":"optimal"`, `"origin":"mock"`, `"coupon_name"`, `"names":["`, `"to_pay":"¥`)
	d.call("judge_plan", "{"+wishes+`,"plan":`+plan+`,"report":true}`, `"valid":true`, `"regret":0`, `"origin":"mock"`, `"report":"`)
	d.call("plan_order", `{"wishes":"{\"budget_yuan\":1}","lang":"zh","report":"true"}`, `"status":"infeasible"`, "total_without_budget", "模拟数据")
	d.call("plan_order", `{"seed":"2","task":null}`, `"diners":[{"name":"A"`)
	if strings.Contains(plan, `"report"`) {
		t.Error("a report came unasked")
	}
}

func TestAModelCanLearnTheMenuAndWriteAPlan(t *testing.T) {
	d, menu := newDiner(t, server.Config{Guests: true}), demo.Menu()
	parts := []string{"big-mac-meal | Big Mac Meal | ", "1x(big-mac) 1x(L1) 1x(L2)", "L1: fries-m ", "L2: cola-m ", `"origin":"mock"`}
	for _, food := range menu.Foods {
		parts = append(parts, `"`+food.Code+" | "+food.NameEN)
	}
	for _, offer := range menu.Offers {
		parts = append(parts, `"`+offer.Code+" | "+offer.NameEN)
	}
	if shown := d.call("plan_order", `{"show_menu":true}`, append(parts, `"c-mac-meal"`)...); len(shown) > 12_000 {
		t.Errorf("the menu takes %d bytes", len(shown))
	}
	const plan = `"plan":{"orders":[{"coupon":"c-mac-meal","lines":[{"offer":"big-mac-meal","qty":1,"picks":[["big-mac"],["fries-m"],["cola-m"]]}]}],
		"plates":[{"diner":"A","foods":["big-mac"]}]}`
	d.call("judge_plan", `{"wishes":{},`+plan+"}", `"valid":true`, `"total":2590`)
	d.call("judge_plan", `{"wishes":{"exclude":["beef"]},`+plan+"}", `"valid":false`, `"code":"avoided-food"`, `"path":"plates[0]"`)
}

func TestOrderingToolsIgnoreNothingMisspelt(t *testing.T) {
	d := newDiner(t, server.Config{Guests: true})
	d.call("plan_order", `{"budget":60}`, `"is_error":true`, "budget: unknown field")
	d.call("plan_order", `{"wishes":{"budget":60}}`, `"is_error":true`, "budget_yuan")
	d.call("judge_plan", `{}`, `"is_error":true`, "plan: is missing")
	d.call("run_duel", `{"agents":"alpha,bta"}`, `"is_error":true`, "did you mean")
}

func TestADuelIsBriefAndCanBeFetchedAgain(t *testing.T) {
	d := newDiner(t, server.Config{Guests: true})
	first := d.call("run_duel", `{"seed":1,"agents":"alpha, exact"}`, `"state":"COMPLETED"`, `"winner":"exact"`, `"kind":"algorithm"`, `"origin":"mock"`)
	if again := d.call("run_duel", `{"duel_id":"`+d.duelID(first)+`"}`); again != first || len(first) > 1500 {
		t.Errorf("got %s, then %s", first, again)
	}
	d.call("run_duel", `{"seed":2,"agents":["beta"],"report":true}`, "fairtable duel --rerun")
}

func TestALongDuelAnswersRunningAndKeepsOthersOut(t *testing.T) {
	d := newDiner(t, server.Config{Guests: true, Ordering: counter.Config{Solvers: 1, Patience: time.Millisecond, Deadline: 2 * time.Second}})
	d.call("run_duel", "{"+endlessWishes+"}", `"state":"RUNNING"`, `"duel_id"`)
	d.call("plan_order", "{}", `"code":"solver-busy"`)
}

func TestACallerWhoLeavesCancelsTheirDuel(t *testing.T) {
	s := servertest.Start(t, server.Config{Guests: true})
	ctx, leave := context.WithCancel(t.Context())
	defer leave()
	r := s.Request("", "POST", "/mcp", `{"jsonrpc":"2.0","id":1,"method":"tools/call","params":{"name":"run_duel","arguments":{`+endlessWishes+"}}}").WithContext(ctx)
	r.Header.Set("Accept", "application/json, text/event-stream")
	go func() {
		if response, err := http.DefaultClient.Do(r); err == nil {
			response.Body.Close()
		}
	}()
	var duels []counter.DuelInfo
	for tries := 0; len(duels) == 0; tries++ {
		var err error
		if duels, err = s.Counter.Duels(ctx, store.Page{Limit: 1}); err != nil || tries == 3000 {
			t.Fatalf("no duel started: %v", err)
		}
		time.Sleep(10 * time.Millisecond)
	}
	leave()
	if d, err := s.Counter.Await(t.Context(), duels[0].ID, time.Minute); err != nil || d.State != duel.Cancelled {
		t.Errorf("%+v, %v", d, err)
	}
}

func TestOrderingToolsNeedATokenWhereGuestsAreOff(t *testing.T) {
	d := newDiner(t, server.Config{})
	for _, tool := range []string{"plan_order", "judge_plan", "run_duel"} {
		d.call(tool, "{}", `"code":"token-needed"`)
	}
}

func TestPlanOrderGivesExtrasAndClashes(t *testing.T) {
	d := newDiner(t, server.Config{Guests: true, Ordering: counter.Config{Deadline: time.Hour}})
	const wishes = `"wishes":{"people":2}`
	plan := d.call("plan_order", `{`+wishes+`,"alternatives":"1","trade_off":"kcal","split":true,"steps":"true","lang":"zh"}`,
		`"alternatives":[{"summary":"¥`, " kcal | ¥", "麦当劳 AA：共 ¥26.80", "再付款")
	d.call("judge_plan", `{`+wishes+`,"plan":`+plan+`}`, `"valid":true`)
	d.call("plan_order", `{"wishes":{"people":2,"budget_yuan":20},"lang":"en"}`, "It works with ¥6.80 more")
}
