package compat_test

import (
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"testing"
	"testing/synctest"
	"time"
)

// makeDatabase leaves a backup of a busy server where the user's database belongs.
func (p *program) makeDatabase() []step {
	working := filepath.Join(p.t.TempDir(), "working.db")
	p.env["FAIRTABLE_DB"] = working
	defer delete(p.env, "FAIRTABLE_DB")
	const bots = "tournament --players bot:random,bot:random --games 2 --json --game "
	synctest.Test(p.t, func(t *testing.T) { // whose clock starts in 2000
		early := *p
		early.t = t
		early.must(bots + "texas_holdem --option hands=2")
	})
	p.must("db prune --older-than 1d")
	finished := at(p.must(bots+"doudizhu"), "id")
	tokens := map[string]headers{}
	for _, name := range []string{"ann", "bob", "cy", "dee"} {
		tokens[name] = bearer(at(p.must("player add "+name+" --json"), "token"))
	}
	p.serve(working)
	defer p.stop()
	steps := slices.Concat([]step{
		{Run: fmt.Sprint("tournament report --json ", finished)},
		{Run: fmt.Sprint("tournament report --jsonl games.jsonl ", finished), Writes: "games.jsonl"},
	}, p.serveMatches(tokens), p.serveTournaments(tokens["ann"]), p.serveDinners(), p.serveDuels())
	p.must("db backup " + database)
	return steps
}

func (p *program) serveMatches(tokens map[string]headers) []step {
	const join = `POST /queues/join {"game": "gomoku", "clock_ms": 3600000}`
	// Black comes first.
	start := func() (match string, black, white headers) {
		p.mustCall(tokens["bob"], join)
		match = fmt.Sprint("/matches/", at(p.mustCall(tokens["cy"], join), "match", "id"))
		if at(p.mustCall(tokens["bob"], "GET "+match+"/state"), "status") == "your_turn" {
			return match, tokens["bob"], tokens["cy"]
		}
		return match, tokens["cy"], tokens["bob"]
	}
	ended, black, white := start()
	p.mustCall(black, "POST "+ended+`/moves {"move": "h8", "thought": "中间 first"}`)
	p.mustCall(white, "POST "+ended+"/resign")
	live, black, white := start()
	p.mustCall(black, "POST "+live+`/moves {"move": "h8"}`)
	p.call(white, "POST "+live+`/moves {"move": "h8"}`) // an illegal move, which is counted
	p.mustCall(tokens["dee"], `POST /queues/join {"game": "doudizhu"}`)
	return []step{
		{Call: "GET /players"},
		{Call: "GET /players/bob"},
		{Call: "GET /players/bob/matches"},
		{Call: "GET /leaderboards/gomoku"},
		{Call: "GET /leaderboards/texas_holdem"}, // of pruned matches
		{Call: "GET " + ended + "/record"},
		{Call: "GET " + ended + "/events"},
		{Call: "GET /me", Headers: white},
		{Call: "GET " + live + "/state", Headers: white},
		step{Call: "POST " + live + `/moves {"move": "i9"}`, Headers: white}.keeping("status"),
		step{Call: "POST " + live + "/resign", Headers: black}.keeping("status"),
		step{Call: "GET " + live + "/record"}.keeping("header_hash", "seed", "result"),
		step{Call: `POST /queues/join {"game": "doudizhu"}`, Headers: tokens["dee"]}.keeping("status"),
	}
}

func (p *program) serveTournaments(ann headers) []step {
	start := func(request string) string {
		return at(p.mustCall(bearer(operator), `POST /tournaments {"game": "gomoku", "options": {"opening": "0"}, "seed": "1", `+request+"}"), "id").(string)
	}
	// The cap falls in the second game of a deal, so that a game is sealed and another half played.
	paused := "/tournaments/" + start(`"players": ["llm:scripted", "bot:random"], "games": 4, "parallel": 1, "max_tokens": 1900`)
	p.record(&step{Call: "GET " + paused, Until: "paused"})
	running := start(`"players": ["agent:ann", "bot:random"], "games": 2`)
	return []step{
		{Call: "GET " + paused},
		{Call: "GET " + paused + "/games"},
		step{Call: "POST " + paused + `/resume {"max_tokens": 1000000}`, Headers: bearer(operator)}.keeping("id"),
		step{Call: "GET " + paused, Until: "finished"}.keeping("state", "played", "seed"),
		step{Call: "GET /tournaments/" + running}.keeping("state", "players", "planned"),
		step{Call: fmt.Sprintf(`POST /queues/join?wait_ms=18000 {"game": "gomoku", "room": %q}`, running), Headers: ann}.keeping("status"),
	}
}

func (p *program) serveDinners() []step {
	file, err := os.ReadFile("office.csv")
	check(p.t, err)
	places := at(p.mustCall(bearer(operator), "POST /places "+encode(object{"name": "office", "text": string(file)})), "id").(string)
	memory := headers{"Memory-Token": at(p.mustCall(bearer(operator), "POST /memory"), "token").(string)}
	p.mustCall(memory, `POST /memory/changes {"says": "花生过敏"}`)
	diner := bearer(at(p.mustCall(memory, `POST /logins {"code": "sam.1"}`), "token"))

	opened := p.mustCall(diner, fmt.Sprintf(`POST /groups {"title": "聚餐", "when": "%sT18:30", "timezone": "Asia/Shanghai"}`, time.Now().AddDate(0, 0, 3).Format(time.DateOnly)))
	group := fmt.Sprint("/groups/", at(opened, "group", "id"))
	holding := func(token any) headers { return headers{"Group-Token": token.(string)} }
	organiser, invited := holding(at(opened, "token")), holding(at(opened, "invitation", "token"))
	answer := func(name, says string) string {
		return fmt.Sprintf(`POST %s/answers {"name": %q, "says": %q, "from": {"lat": 23.131, "lon": 113.321}}`, group, name, says)
	}
	member := holding(at(p.mustCall(invited, answer("Ann", "人均八十以内")), "token"))
	p.mustCall(invited, answer("小王", "想吃面"))
	plan := at(p.mustCall(organiser, "POST "+group+"/plan"), "plan")
	choice := encode(object{"plan": at(plan, "number"), "place_id": at(listAt(plan, "decision", "options")[0], "place", "id")})
	steps := []step{
		{Call: "GET /places/" + places},
		{Call: "GET /me", Headers: diner},
		step{Call: `POST /logins {"code": "sam.2"}`}.keeping("memory_token"),
		{Call: "GET /memory/export", Headers: memory},
		{Call: "GET " + group, Headers: member},
		step{Call: "POST " + group + "/confirmation " + choice, Headers: organiser}.keeping("state"),
		step{Call: "DELETE " + group + "/confirmation", Headers: organiser}.keeping("state"),
		step{Call: answer("Bo", "不吃辣"), Headers: invited}.keeping(),
		step{Call: "POST " + group + "/plan", Headers: member}.keeping("state"),
	}
	for i := range steps[1:] {
		steps[i+1].Dated = true
	}
	return steps
}

// serveDuels comes last, since it leaves a duel running for the backup to catch.
func (p *program) serveDuels() []step {
	as := bearer(operator)
	file, err := os.ReadFile("menu.json")
	check(p.t, err)
	menu := at(p.mustCall(as, `POST /menus {"menu": `+string(file)+"}"), "id").(string)
	ended := fmt.Sprint("/duels/", at(p.mustCall(as, fmt.Sprintf(`POST /duels {"menu_id": %q, "wishes": {"people": 1}, "agents": ["alpha"]}`, menu)), "id"))
	p.record(&step{Call: "GET " + ended, Until: "COMPLETED"})
	running := at(p.mustCall(as, `POST /duels {"wishes": {"people": 1}, "simulate": "timeout"}`), "id").(string)
	for range 1000 {
		if events, _ := p.server.Store.DuelEvents(p.t.Context(), running, 1); len(events) > 0 {
			break
		}
		time.Sleep(time.Millisecond)
	}
	return []step{
		{Call: "GET /menus/" + menu},
		{Call: "GET " + ended},
		{Call: "GET " + ended + "/events"},
		step{Call: "GET /duels/" + running, Until: "INTERRUPTED"}.keeping("state", "started_at", "menu"),
	}
}
