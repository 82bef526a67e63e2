package counter

import (
	"bytes"
	"database/sql"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"github.com/fairtable/fairtable/internal/access"
	"github.com/fairtable/fairtable/internal/fault"
	"github.com/fairtable/fairtable/internal/ordering/agents"
	"github.com/fairtable/fairtable/internal/ordering/demo"
	"github.com/fairtable/fairtable/internal/ordering/duel"
	"github.com/fairtable/fairtable/internal/ordering/generate"
	"github.com/fairtable/fairtable/internal/store"
	"github.com/fairtable/fairtable/internal/store/storetest"
	"github.com/fairtable/fairtable/internal/strictjson"
	"github.com/fairtable/fairtable/internal/textfile"
)

func start(t *testing.T, c *Counter, by access.Caller, body string) *Ticket {
	return must(c.StartDuel(t.Context(), by, request[DuelRequest]("%s", body)))
}

func play(t *testing.T, c *Counter, body string) *Duel {
	return must(c.Await(t.Context(), start(t, c, stranger, body).ID, time.Minute))
}

func events(t *testing.T, c *Counter, id string, after int) (all []Event) {
	if feed := must(c.Follow(t.Context(), id, after)); feed != nil {
		for e := range feed {
			all = append(all, e)
		}
	}
	return all
}

func TestEventsAreTheTracesAndResumeAnywhere(t *testing.T) {
	c := open(t, Config{})
	id := start(t, c, stranger, `{"seed":2,"agents":["alpha","beta","exact"]}`).ID
	live := events(t, c, id, 0)
	d := must(c.Duel(t.Context(), id))
	steps := map[string][]agents.Step{}
	for i, e := range live {
		if e.Kind == Stepped {
			steps[e.Agent] = append(steps[e.Agent], *e.Step)
		}
		if got := events(t, c, id, i); e.ID != i+1 || encode(got) != encode(live[i:]) {
			t.Errorf("after %d: %s", i, encode(got))
		}
	}
	for _, e := range d.Record.Entries {
		if encode(steps[e.Agent]) != encode(e.Trace) {
			t.Errorf("%s: streamed %v, recorded %v", e.Agent, steps[e.Agent], e.Trace)
		}
	}
	if last := live[len(live)-1]; live[0].Kind != Started || last.Kind != Verdict || encode(last.Duel) != encode(d.DuelInfo) || events(t, c, id, last.ID) != nil {
		t.Errorf("%s", encode(live))
	}
}

func TestARecordIsTheUnservedOneAndRunsAgain(t *testing.T) {
	c, menu := open(t, Config{}), demo.Menu()
	for _, simulate := range []duel.Simulation{"", duel.SimulateTimeout, duel.SimulateCancel} {
		record := must(duel.Duel{Menu: menu, Task: generate.Draw(menu, 2), Seed: 2, Agents: must(agents.Named("alpha", "beta")), Simulate: simulate}.Run(t.Context()))
		want := must(strictjson.Encode(record))
		for _, body := range []string{
			`{"seed":2,"simulate":"` + string(simulate) + `"}`,
			`{"config":` + string(want) + `}`,
			`{"config":` + encode("$ fairtable duel --rerun '"+encode(record.Config)+"'\n") + `}`,
		} {
			if d := play(t, c, body); !bytes.Equal(d.Stored, want) || d.State != record.State || len(d.Notes) > 0 {
				t.Errorf("%.60s gives %s", body, encode(d.DuelInfo))
			}
		}
	}
}

func TestAConfigFindsItsMenuByHashAlone(t *testing.T) {
	c, menu := open(t, Config{}), tinyMenu()
	inline := play(t, c, tiny)
	if inline.On.Name != menu.Name || inline.MenuID != "" || len(must(c.Menus(t.Context(), store.Page{Limit: 9}))) != 1 {
		t.Errorf("an inline menu was lost, or imported: %+v", inline.DuelInfo)
	}
	config := inline.Record.Config
	config.Menu = filepath.Join(t.TempDir(), "store.json")
	if err := textfile.Write(config.Menu, []byte(encode(menu))); err != nil {
		t.Fatal(err)
	}
	unhashed := config
	unhashed.MenuHash = ""
	for _, config := range []duel.Config{config, unhashed} {
		_, err := c.StartDuel(t.Context(), stranger, request[DuelRequest](`{"config":%s}`, encode(config)))
		wantFault(t, err, fault.NotFound, "opens no files")
	}
	_, err := c.StartDuel(t.Context(), stranger, request[DuelRequest](`{"config":%s,"menu_id":"demo"}`, encode(config)))
	wantFault(t, err, fault.Invalid, "menu_sha256")

	id := must(c.Import(t.Context(), ImportRequest{Menu: Document(encode(menu))})).ID
	if again := play(t, c, `{"config":`+encode(config)+`}`); again.ExperimentID != inline.ExperimentID || again.MenuID != id {
		t.Errorf("%+v", again.DuelInfo)
	}
	config.Seed++
	if edited := play(t, c, `{"config":`+encode(config)+`}`); !strings.Contains(encode(edited.Notes), "it was edited") {
		t.Errorf("%v", edited.Notes)
	}
}

func TestOnlyItsStarterOrTheOperatorCancelsADuel(t *testing.T) {
	c := open(t, Config{Patience: time.Minute})
	ann, bob := access.Caller{Role: access.Player, Name: "ann"}, access.Caller{Role: access.Player, Name: "bob"}
	for _, test := range []struct {
		starter, canceller access.Caller
		withKey            bool
	}{{ann, ann, false}, {stranger, stranger, true}, {ann, access.Caller{Role: access.Operator}, false}} {
		ticket := start(t, c, test.starter, endless)
		for _, other := range []access.Caller{bob, stranger} {
			_, err := c.CancelDuel(t.Context(), other, ticket.ID, "")
			wantFault(t, err, fault.Forbidden, "not-your-duel")
		}
		if !test.withKey {
			ticket.CancelKey = ""
		}
		if d := must(c.CancelDuel(t.Context(), test.canceller, ticket.ID, ticket.CancelKey)); d.State != duel.Cancelled || d.Record.Entries[0].Plan != nil {
			t.Errorf("%+v", d.DuelInfo)
		}
		_, err := c.CancelDuel(t.Context(), test.canceller, ticket.ID, ticket.CancelKey)
		wantFault(t, err, fault.Conflict, "duel-ended")
	}
}

func TestASlowMachineFailsADuelRatherThanChangeIt(t *testing.T) {
	c := open(t, Config{DuelTime: 50 * time.Millisecond})
	d := play(t, c, endless)
	_, err := c.Result(t.Context(), d.ID)
	if wantFault(t, err, fault.Conflict, "could not finish"); d.State != Failed || d.Record != nil {
		t.Errorf("%+v", d)
	}
}

func TestNoDuelStaysRunning(t *testing.T) {
	first := open(t, Config{})
	stopped := start(t, first, stranger, endless)
	row := must(first.Store.Duel(t.Context(), stopped.ID))
	first.Close()
	// A crash leaves the row as it was while the duel ran.
	row.ID = "crashed"
	if err := first.Store.AddDuel(row); err != nil {
		t.Fatal(err)
	}
	if d := must(first.Duel(t.Context(), stopped.ID)); d.State != Interrupted {
		t.Errorf("after a shutdown: %+v", d)
	}
	second := open(t, Config{Store: first.Store})
	if rest := events(t, second, row.ID, 500); len(rest) != 1 || rest[0].Duel.State != Interrupted || must(second.Duel(t.Context(), row.ID)).State != Interrupted {
		t.Errorf("after a crash: %s", encode(rest))
	}
}

func TestADuelEndsOnce(t *testing.T) {
	c := open(t, Config{})
	ticket := start(t, c, stranger, endless)
	if err := c.interrupt(t.Context(), ticket.ID); err != nil { // as a node would that took this one for dead
		t.Fatal(err)
	}
	before := encode(events(t, c, ticket.ID, 0))
	c.Close() // so its own end comes second
	if after := encode(events(t, c, ticket.ID, 0)); after != before || strings.Count(after, `"verdict"`) != 1 {
		t.Errorf("the events were %.300s, and then %.300s", before, after)
	}
}

func TestAResultIsAnnouncedOnlyOnceItIsStored(t *testing.T) {
	path := filepath.Join(t.TempDir(), "test.db")
	c, db := open(t, Config{Store: storetest.OpenAt(t, path)}), must(sql.Open("sqlite", path+"?_pragma=busy_timeout(10000)"))
	defer db.Close()
	must(db.ExecContext(t.Context(), `create trigger refuse before update of ended_at on duels begin select raise(abort, 'no room'); end`))
	id := start(t, c, stranger, tiny).ID
	d, err := c.Duel(t.Context(), id)
	for err == nil && d.State == Running {
		d, err = c.Await(t.Context(), id, 20*time.Millisecond)
	}
	wantFault(t, err, fault.Unavailable, "duel-not-stored")
	must(db.ExecContext(t.Context(), `drop trigger refuse`))
	if d := must(c.Await(t.Context(), id, time.Minute)); d.State != duel.Completed {
		t.Errorf("%+v", d.DuelInfo)
	}
}
