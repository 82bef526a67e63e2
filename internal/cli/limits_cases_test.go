package cli_test

import (
	"fmt"
	"strings"
	"time"
)

// A limitCase takes its figure from a row of docs/limits.md, and runs the program at that figure and past it.
type limitCase struct {
	row     string
	nth     int                // which of the row's figures
	command string             // N stands for the amount
	file    func(n int) string // the text of the file "in", of standard input, and of any outside service's reply
	exit    int                // at the limit
	cost    limitCost
}

// A limitCost says which of a case's two runs need -costly.
type limitCost int

const (
	cheap limitCost = iota
	costlyAtLimit
	bothCostly
)

func repeated(before, part, after string) func(int) string {
	return func(n int) string { return before + strings.Repeat(part, n) + after }
}

// listed puts n items between before and after, with each one's number in place of #.
func listed(before, item, between, after string) func(int) string {
	return func(n int) string {
		items := make([]string, n)
		for i := range items {
			items[i] = strings.ReplaceAll(item, "#", fmt.Sprint(i+1))
		}
		return before + strings.Join(items, between) + after
	}
}

// less is for a file that has some of what is counted already.
func less(already int, file func(int) string) func(int) string {
	return func(n int) string { return file(n - already) }
}

// padded fills text out to n MiB.
func padded(text string) func(int) string {
	return func(n int) string { return text + strings.Repeat(" ", n<<20-len(text)) }
}

func figured(format string, unit int) func(int) string {
	return func(n int) string { return fmt.Sprintf(format, n*unit) }
}

const (
	importPlaces = "places import in --out out.json"
	importShape  = "shape import in --out out.json"
	compareShape = "shape compare in in"
	readTask     = "task --task in"
	showMenu     = "menu show --menu in"
	judgePlan    = "judge --people 1 in"
	decide       = "meet decide in --places demo"
	twoBots      = " --players bot:random,bot:random"
	modelAndBot  = "play gomoku --players llm:mock,bot:random"
	askModel     = modelAndBot + " --retries 0 --tries 1"
	askAmap      = "eat --places amap --from 23,113 --at 12:00"
	oneTask      = "benchmark --tiers easy --tasks 1 --agents beta"

	menuHead   = `{"format":"menu/1","name":"m","origin":"mock",`
	menuTerms  = menuHead + `"terms":{"order_fee":0,"card_fee":0},`
	oneFood    = `"foods":[{"code":"f","name":"f","tags":["main"]}],`
	aRound     = `{"pick":1,"choices":[{"food":"f"}]}`
	oneOffer   = `"offers":[{"code":"o","name":"o","price":100,"rounds":[` + aRound + `]}]`
	openOffer  = menuTerms + oneFood + `"offers":[{"code":"o","name":"o",`
	openGroup  = `{"when":"2026-10-17T18:30","members":[`
	openDuel   = `{"format":"duel/1","rules":"ordering-rules/1","config":{"format":"duel-config/1","task":{"diners":[{"name":"A"}]},"agents":[]},`
	openBundle = `{"format":"shape/1","source":"import",`
	chatReply  = `{"choices":[{"message":{"content":"h8"}}]`
	aCafe      = `{"type":"node","id":#,"lat":23,"lon":113,"tags":{"amenity":"cafe","name":"#"}}`
	oneCafe    = `{"elements":[{"type":"node","id":1,"lat":23,"lon":113,"tags":{"amenity":"cafe","name":"A"}}`
	amapReply  = `{"status":"1","pois":[{"id":"1","name":"A","typecode":"050100","location":"113.005,22.997"}]`
	aHand      = "variant='NT'\nantes=[0,0]\nblinds_or_straddles=[1,2]\nmin_bet=2\nstarting_stacks=[9,9]\nactions=['d dh p1 AcKc','d dh p2 2d3d','p2 f']\n"
)

func sentence(n int) string { return "no beef" + strings.Repeat(".", n-7) }

func chatting(int) string { return chatReply + "}" }

func nestedPlan(n int) string {
	return `{"orders":[],"plates":[],"mine":` + strings.Repeat("[", n-1) + strings.Repeat("]", n-1) + "}"
}

func wideTable(cells int) string {
	const columns = 1000
	rest := strings.Repeat(",a", columns-3) + "\n"
	return listed("name,lat,lon"+rest, "#,23,113"+rest, "", "")((cells+columns-1)/columns - 1)
}

func proposed(hours int) string {
	until := time.Date(2026, 10, 17, 18+hours, 30, 0, 0, time.UTC).Format("2006-01-02T15:04")
	return openGroup + `{"name":"A"}],"until":"` + until + `"}`
}

var limitCases = []limitCase{
	{row: "A file, unless listed here", command: readTask, file: padded(`{"diners":[{"name":"A"}]}`)},
	{row: "A list or a map in a JSON file that you write", command: judgePlan, file: listed(`{"orders":[],"plates":[{"diner":"A","foods":[`, `"f"`, ",", "]}]}"), exit: 2},
	{row: "Nesting of JSON or TOML", command: judgePlan, file: nestedPlan, exit: 2},
	{row: "Rows in a table", command: "task --team in", file: less(2, repeated("name\nAnn\n", "sum\n", ""))},
	{row: "Columns in a CSV file", command: "task --team in", file: less(1, repeated("name", ",", "\nAnn\n"))},
	{row: "Cells in a table", command: importPlaces, file: wideTable, cost: costlyAtLimit},
	{row: "A cell", command: importPlaces, file: repeated("name,lat,lon,other\nA,23,113,", "字", "\n")},

	{row: "A sentence", command: "task -n 1 --json -", file: sentence},
	{row: "A cell that is read in a team file", command: "task --team in", file: less(4, repeated("name,avoid\nAnn,beef", ".", "\n"))},
	{row: "Diners", command: "task --people N"},
	{row: "Diners", command: "task --team in", file: listed("name\n", "p#\n", "", "")},
	{row: "Orders; pieces on a plate; a diner's likes", command: "order --max-orders N"},
	{row: "Orders; pieces on a plate; a diner's likes", nth: 1, command: "order --task in", file: figured(`{"diners":[{"name":"A","max_pieces":%d}]}`, 1)},
	{row: "Orders; pieces on a plate; a diner's likes", nth: 2, command: readTask, file: listed(`{"diners":[{"name":"A","likes":[`, `"beef"`, ",", "]}]}")},
	{row: "Foods; offers", command: showMenu, file: less(1, listed(menuTerms+oneOffer+`,"foods":[{"code":"f","name":"f","tags":[]},`, `{"code":"#","name":"#","tags":[]}`, ",", "]}"))},
	{row: "Foods; offers", command: showMenu, file: listed(menuTerms+oneFood+`"offers":[`, `{"code":"#","name":"#","price":1,"rounds":[`+aRound+`]}`, ",", "]}")},
	{row: "Coupons", command: showMenu, file: listed(menuTerms+oneFood+oneOffer+`,"coupons":[`, `{"id":"#","kind":"price","offer":"o","price":1}`, ",", "]}")},
	{row: "Coupons", nth: 1, command: showMenu, file: listed(menuTerms+oneFood+oneOffer+`,"coupons":[`, `{"id":"#","kind":"threshold","min":#00,"off":#}`, ",", "]}")},
	{row: "Coupons", nth: 2, command: showMenu, file: listed(menuHead+oneFood+oneOffer+`,"terms":{"order_fee":0,"card_fee":0,"cards":[`, `{"id":"#","name":"#","fee":1}`, ",", "]}}")},
	{row: "Rounds in an offer; picks in a round", command: showMenu, file: listed(openOffer+`"price":1,"rounds":[`, aRound, ",", "]}]}")},
	{row: "Rounds in an offer; picks in a round", nth: 1, command: showMenu, file: figured(openOffer+`"price":1,"rounds":[{"pick":%d,"choices":[{"food":"f"}]}]}]}`, 1)},
	{row: "Tags of a food", command: showMenu, file: listed(menuTerms+oneOffer+`,"foods":[{"code":"f","name":"f","tags":[`, `"tag-#"`, ",", "]}]}")},
	{row: "A price; a budget", command: showMenu, file: figured(openOffer+`"price":%d,"rounds":[`+aRound+`]}]}`, 100)},
	{row: "A price; a budget", nth: 1, command: readTask, file: figured(`{"budget":%d,"diners":[{"name":"A"}]}`, 100)},
	{row: "A name or code", command: readTask, file: repeated(`{"diners":[{"name":"`, "名", `"}]}`)},
	{row: "Alternatives", command: "order --people 1 --alternatives N"},

	{row: "A match record; a record of hands (`.phhs`)", command: "verify in", file: padded("{}"), exit: 2, cost: bothCostly},
	{row: "JSON values in a duel's record", command: "verify in", file: less(10, listed(openDuel+`"more":[`, "0", ",", "]}")), exit: 2, cost: costlyAtLimit},
	{row: "Hands in a `.phhs` file", command: "verify in", file: listed("", "[#]\n"+aHand, "", ""), cost: bothCostly},
	{row: "Commas, or dots, in a `.phhs` file", command: "verify in", file: less(strings.Count(aHand, ","), repeated(aHand+"_mine=[", "0,", "]")), cost: costlyAtLimit},
	{row: "Hands in a hold'em match", command: "play texas_holdem --json --option hands=N" + twoBots, cost: costlyAtLimit},
	{row: "A starting stack", command: "play texas_holdem --option chips=N" + twoBots},
	{row: "Games in a tournament", command: "tournament --game gomoku --players bot:random,bot:strong --stop-early --games N", cost: costlyAtLimit},
	{row: "Games, or a benchmark's attempts, at once", command: oneTask + " --parallel N"},
	{row: "Tasks in a tier", command: "benchmark --tiers easy --agents beta --tasks N", cost: costlyAtLimit},
	{row: "Trials of a task; agents in a benchmark", command: oneTask + " --trials N"},
	{row: "A model's replies for one task", command: "duel --people 1 --replies N"},
	{row: "A model's answers for one move", command: modelAndBot + " --tries N", file: chatting},
	{row: "Retries of a call to a model", command: modelAndBot + " --retries N", file: chatting},
	{row: "A model's reply", command: askModel, file: padded(chatReply + "}")},
	{row: "A model's reply", nth: 1, command: askModel, file: less(5, listed(chatReply+`,"more":[`, "0", ",", "]}"))},

	{row: "A message or a file", command: compareShape, file: padded(openBundle + `"tools":[]}`), cost: bothCostly},
	{row: "Entries in a list, or samples in a bundle", command: importShape, file: listed(`{"observations":[],"tools":[`, `{"name":"t#"}`, ",", "]}"), cost: costlyAtLimit},
	{row: "Entries in a list, or samples in a bundle", command: compareShape, file: listed(openBundle+`"samples":[`, `{"tool":"t#","arguments":{}}`, ",", "]}"), cost: costlyAtLimit},
	{row: "Named fields of an object", command: compareShape, file: listed(openBundle+`"samples":[{"tool":"t","arguments":{},"structured":{`, `"f#":"integer"`, ",", "}}]}")},
	{row: "JSON values in a bundle", command: compareShape, file: less(6, listed(openBundle+`"tools":[{"name":"t","more":[`, "0", ",", "]}]}")), cost: bothCostly},

	{row: "A message", command: "meet read -", file: sentence},
	{row: "A name of a person or a food", command: decide, file: repeated(openGroup+`{"name":"`, "名", `"}]}`)},
	{row: "A group file", command: decide, file: listed(openGroup, `{"name":"#"}`, ",", "]}")},
	{row: "A group file", nth: 2, command: decide, file: listed(openGroup+`{"name":"A","wish":[`, `{"kind":"budget_max","value":#00}`, ",", "]}]}")},
	{row: "A group file", nth: 4, command: decide, file: proposed},
	{row: "Standing needs in a memory", command: "memory show --memory in", file: listed(`{"format":"memory/1","needs":[`, `{"kind":"allergy","value":"peanut"}`, ",", "]}")},
	{row: "A JSON file of places, or a reply from Overpass", command: "places fetch --near 23,113 --out out.json", file: padded(oneCafe + "]}"), cost: bothCostly},
	{row: "Places in a set", command: importPlaces, file: listed(`{"elements":[`, aCafe, ",", "]}"), cost: bothCostly},
	{row: "Elements in a reply from Overpass", command: importPlaces, file: less(1, repeated(oneCafe, ",{}", "]}")), cost: costlyAtLimit},
	{row: "A place's name", command: importPlaces, file: repeated("name,lat,lon\n", "面", ",23,113\n")},
	{row: "A reply from Amap", command: askAmap, file: padded(amapReply + "}")},
	{row: "A reply from Amap", nth: 1, command: askAmap, file: less(8, listed(amapReply+`,"more":[`, "0", ",", "]}"))},
}
