package compat_test

import (
	"fmt"
	"os"
	"regexp"
	"slices"
	"strings"
	"testing"
	"testing/synctest"
	"time"

	"github.com/fairtable/fairtable/internal/butler/outsidetest"
	"github.com/fairtable/fairtable/internal/cli"
	"github.com/fairtable/fairtable/internal/mcd/mcdtest"
)

// keyedByData matches the fields whose keys are codes, names or whatever a search found.
var keyedByData = regexp.MustCompile(`\.(names\.\w+|tool_calls|outcomes|nutrition_rows|results|at_most|satisfaction|without|diets|facilities|settings)$`)

// addFields lists the fields of an answer and their types. The items of a list share theirs.
func (l *listing) addFields(path string, v any) {
	switch v := v.(type) {
	case object:
		if _, isText := v["zh"]; isText && len(v) == 2 {
			l.add("%s is in both languages", path)
			return
		}
		for name, field := range v {
			if keyedByData.MatchString(path) {
				name = "*"
			}
			l.addFields(path+"."+name, field)
		}
	case []any:
		for _, item := range v {
			l.addFields(path+"[]", item)
		}
	case string:
		l.add("%s is text", path)
	case float64:
		l.add("%s is a number", path)
	case bool:
		l.add("%s is true or false", path)
	}
}

// A tour uses every answer that has no schema to pin, and lists its fields.
type tour struct {
	*program
	listing
}

func TestTheFieldsOfAnswersArePinned(t *testing.T) {
	dir := t.TempDir()
	check(t, os.CopyFS(dir, os.DirFS("testdata/written")))
	tr := tour{program: newProgram(t, dir).withFakes()}
	tr.env["MCD_MCP_TOKEN"] = mcdtest.Token
	tr.env["OPEN_METEO_URL"] = tr.hangingUp(outsidetest.OpenMeteo(t, outsidetest.Fine).URL)
	cafe := outsidetest.Element{Type: "node", ID: 1, Lat: 23.131, Lon: 113.321, Tags: map[string]string{"amenity": "cafe", "name": "Made-up Cafe"}}
	tr.env["OVERPASS_URL"] = tr.hangingUp(outsidetest.Overpass(t, cafe).URL)

	t.Run("tour", func(t *testing.T) {
		t.Chdir(dir)
		synctest.Test(t, func(t *testing.T) {
			time.Sleep(time.Until(time.Date(2026, 10, 14, 3, 0, 0, 0, time.UTC))) // a Wednesday, before lunch in China
			tr.t = t
			tr.orderCommands()
			tr.arenaCommands()
			tr.shapeCommands()
			tr.butlerCommands()
			tr.otherCommands()
			tr.serve("")
			tr.butlerTools()
			tr.nashRoutes()
		})
	})
	if !t.Failed() {
		checkEveryCommandIsToured(t, tr.sorted())
		pin(t, "answers", tr.listing)
	}
}

// untoured are the commands that run until they are stopped, only print help, or need PostgreSQL.
var untoured = []string{
	"serve", "worker", "mcp", "shape capture", "shape proxy", "shape replay",
	"fairtable", "help", "db", "meet", "memory", "menu", "places", "player", "shape", "skill",
	"db copy",
}

func checkEveryCommandIsToured(t *testing.T, toured listing) {
	for _, line := range cli.Surface(builtInGames(t)) {
		command, _, takesArguments := strings.Cut(line, " takes arguments")
		if takesArguments && !slices.Contains(untoured, strings.TrimPrefix(command, "fairtable ")) && !toured.mentions(command+":") {
			t.Errorf("the tour does not run %s, so its --json is not pinned", command)
		}
	}
}

// command runs one with --json, whatever its verdict.
func (tr *tour) command(name, arguments string) any {
	tr.t.Helper()
	code, stdout, stderr := tr.run(name + " --json " + arguments)
	if code == 1 {
		tr.t.Fatalf("%s %s: %s", name, arguments, stderr)
	}
	tr.addFields("fairtable "+name+": ", decode(stdout))
	return decode(stdout)
}

func (tr *tour) orderCommands() {
	const lunch = " --menu menu.json --task task.json"
	tr.save("task.json", "task 两个人，一共100，小王不吃牛肉 --menu menu.json --json")
	tr.save("plan.json", "order --json"+lunch)
	tr.command("task", "两个人，一共100，小王不吃牛肉 --menu menu.json")
	tr.command("order", "--split --alternatives 1"+lunch)
	tr.command("order", "--menu menu.json --people 2 --budget 1")
	tr.command("judge", "plan.json"+lunch)
	tr.command("judge", "empty-plan.json"+lunch)
	tr.command("duel", "--seed 1 --out duel.json"+lunch)
	tr.command("verify", "duel.json")
	tr.command("bench", "")
	tr.command("benchmark", "--seed 1 --tiers easy --tasks 1 --agents alpha,llm:scripted --run run.jsonl")
	tr.command("benchmark score", "run.jsonl")
	tr.command("menu show", "--menu menu.json")
	tr.command("menu stores", "上海 模拟")
	tr.command("menu addresses", "")
	tr.command("menu campaigns", "")
	tr.command("menu fetch", "--store 1000001 --out store.json")
	tr.command("menu import", "store.snapshot --out again.json")
	tr.command("order", "--menu store.json --must 1100 --mode live")
}

func (tr *tour) arenaCommands() {
	tr.command("games", "")
	tr.command("games", "texas_holdem")
	tr.command("play", "gomoku --players scripted,bot:random --seed 1 --out gomoku.json")
	tr.command("verify", "gomoku.json")
	tr.command("verify", "hands.phhs")
	id := at(tr.command("tournament", "--game texas_holdem --players bot:random,bot:random --games 2 --option hands=2"), "id")
	tr.command("tournament report", fmt.Sprint(id))
	tr.command("tournament list", "")
	tr.command("player add", "ann")
	tr.command("player list", "")
	tr.command("player revoke", "ann")
}

func (tr *tour) shapeCommands() {
	const shop = "--url ${MCD_MCP_URL} --header Authorization:${BEARER}"
	tr.command("shape record", "scenario.json --out bundle.json "+shop)
	tr.command("shape check", "scenario.json --baseline bundle.json "+shop)
	tr.command("shape import", "reply.json --out full.json")
	tr.command("shape demo", "--out-dir shapes")
	tr.command("shape compare", "shapes/before.json shapes/after.json")
}

func (tr *tour) butlerCommands() {
	tr.command("places import", "office.csv")
	tr.command("places fetch", "--near 23.131,113.321")
	tr.command("places list", "")
	tr.command("places show", "office")
	tr.command("places remove", "osm")
	tr.command("memory add", "不吃香菜，人均一百以内")
	tr.command("memory ate", "老街面馆")
	tr.command("memory rate", "老街面馆 5")
	tr.command("memory consent", "Sam")
	tr.command("memory show", "")
	tr.command("memory export", "")
	tr.command("memory forget", "budget_max:100")
	tr.command("memory pause", "")
	tr.command("memory resume", "")
	tr.command("meet read", "不吃辣，最好安静点")
	tr.command("meet decide", "group.json --confirm 1")
	tr.command("eat", "--at 12:00 --from 23.131,113.321 --confirm 1")
	tr.command("weekend", "--places demo --confirm 1")
	tr.command("memory delete", "--all --yes")
}

func (tr *tour) otherCommands() {
	tr.command("config", "")
	tr.command("doctor", "")
	tr.command("completion", "bash")
	tr.command("skill install", "--dir skills")
	tr.command("skill list", "")
	tr.command("db backup", "copy.db")
	tr.command("db prune", "--older-than 1d --dry-run")
	tr.command("--version", "")
}

// tool calls one as the operator. An action has fields of its own.
func (tr *tour) tool(name string, arguments object) any {
	tr.t.Helper()
	call := object{"jsonrpc": "2.0", "id": 1, "method": "tools/call", "params": object{"name": name, "arguments": arguments}}
	h := bearer(operator)
	h["Content-Type"], h["Accept"] = "application/json", "application/json, text/event-stream"
	_, body := tr.request(h, "POST", "/mcp", encode(call))
	content := listAt(decode(body), "result", "content")
	if len(content) == 0 || at(decode(body), "result", "isError") == true {
		tr.t.Fatalf("%s %s: %s", name, encode(arguments), body)
	}
	if action, has := arguments["action"]; has {
		name = fmt.Sprint(name, " ", action)
	}
	answer := decode(at(content[0], "text").(string))
	tr.addFields("tool "+name+": ", answer)
	return answer
}

// The arena's and ordering's tools are pinned by Shape, in internal/mcpserver. A scenario cannot pass tokens on, as these need.
func (tr *tour) butlerTools() {
	from := object{"lat": 23.131, "lon": 113.321}
	places := at(tr.tool("import_places", object{"name": "near", "text": "name,lat,lon,price,opening_hours\nMade-up Diner,23.131,113.321,30,24/7\nMade-up Grill,23.132,113.321,40,24/7"}), "id")
	tr.tool("list_places", object{})
	tr.tool("list_places", object{"places": places, "text": "Diner"})
	tr.tool("read_needs", object{"text": "不吃辣，最好安静点"})
	tr.tool("pick_meal", object{"places": places, "from": from, "when": "12:00"})
	tr.tool("plan_weekend", object{"places": "demo"})

	memory := at(tr.tool("meal_memory", object{"action": "start"}), "token")
	tr.tool("meal_memory", object{"action": "change", "memory_token": memory, "input": object{"says": "不吃香菜", "ate": "Made-up Diner", "rating": 4}})
	for _, action := range []string{"see", "export", "delete"} {
		tr.tool("meal_memory", object{"action": action, "memory_token": memory})
	}

	dinner := object{"title": "聚餐", "when": "2026-10-17T18:30", "places": places}
	tr.tool("meet", object{"action": "decide", "input": object{"places": places, "group": object{"when": dinner["when"], "members": []any{object{"name": "A", "from": from}}}}})
	opened := tr.tool("meet", object{"action": "open", "input": dinner})
	meet := func(action string, token any, input object) any {
		return tr.tool("meet", object{"action": action, "group_id": at(opened, "group", "id"), "token": token, "input": input})
	}
	organiser := at(opened, "token")
	member := at(meet("answer", at(opened, "invitation", "token"), object{"name": "A", "says": "人均八十以内", "from": from}), "token")
	meet("rearrange", organiser, dinner)
	first := at(listAt(meet("plan", organiser, nil), "plan", "options")[0], "place_id")
	meet("object", member, object{"place_id": first, "reason": "too_dear"})
	meet("relent", member, nil)
	meet("confirm", organiser, object{"plan": at(meet("plan", organiser, nil), "plan", "number"), "place_id": first})
	meet("see", member, nil)
	meet("calendar", member, nil)
	for _, action := range []string{"reopen", "reinvite", "delete"} {
		meet(action, organiser, nil)
	}
}

func (tr *tour) nashRoutes() {
	seated := bearer(at(tr.must("player add bob --json"), "token"))
	const join = `POST /queues/join?wait_ms=18000 {"game": "gomoku", "opponent": "bot:random"}`
	joined := tr.mustCall(seated, join)
	room := fmt.Sprint(at(joined, "match", "id"))
	// Seats are drawn by chance, so the room is read once both sides have moved.
	tr.mustCall(seated, "POST /matches/"+room+"/moves "+encode(object{"move": listAt(joined, "legal", "moves")[0]}))
	tr.mustCall(seated, "GET /matches/"+room+"/state?wait_ms=18000")
	get := func(route string) {
		status, body := tr.request(nil, "GET", strings.NewReplacer("{id}", room, "{name}", "bob", "{game}", "gomoku").Replace(route), "")
		if status != 200 {
			tr.t.Fatalf("%s: %d %s", route, status, body)
		}
		tr.addFields("GET "+route+": ", decode(body))
	}
	for _, route := range []string{"/monitor/games", "/monitor/rooms", "/monitor/room/{id}", "/monitor/room/{id}/ui"} {
		get(route)
	}
	tr.mustCall(seated, "POST /matches/"+room+"/resign")
	for _, route := range []string{"/api/stats/player/{name}", "/api/stats/player/{name}/records", "/api/stats/leaderboard/{game}"} {
		get(route)
	}
}

func TestTheAnswerPinTellsABreakFromAnAddition(t *testing.T) {
	tryPlants(t, `{"total": 4180, "meals": [{"diner": "A", "note": {"en": "hot", "zh": "烫"}}]}`, func(text string) (l listing) {
		l.addFields("order: ", decode(text))
		return l
	}, []plant{
		{"total", "sum", true},
		{"4180", `"41.80"`, true},
		{`"diner": "A", `, "", true},
		{`{"en": "hot", "zh": "烫"}`, `"hot"`, true},
		{`"diner"`, `"kcal": 500, "diner"`, false},
	})
}
