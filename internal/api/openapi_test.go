package api_test

import (
	"encoding/json"
	"regexp"
	"strings"
	"sync"
	"testing"

	"github.com/google/jsonschema-go/jsonschema"

	"github.com/fairtable/fairtable/internal/server"
)

// described is the OpenAPI document, which is the same for every server and dear to read.
var described struct {
	sync.Mutex
	Components struct{ Schemas map[string]json.RawMessage }
	Paths      map[string]map[string]struct {
		Responses map[string]struct {
			Content map[string]struct{ Schema json.RawMessage }
		}
	}
	resolved map[string]*jsonschema.Resolved // by the schema's text
}

var reference = regexp.MustCompile(`"#/\$defs/([^"]+)"`)

// schemaOf returns the schema that the served document gives a route's answer,
// read by a validator that shares nothing with the document's writer.
func (a *arena) schemaOf(method, path string) *jsonschema.Resolved {
	a.t.Helper()
	described.Lock()
	defer described.Unlock()
	decode := func(data []byte, into any) {
		if err := json.Unmarshal(data, into); err != nil {
			a.t.Fatalf("%s %s: %v", method, path, err)
		}
	}
	if described.resolved == nil {
		decode([]byte(strings.ReplaceAll(a.Call("", "GET", v1+"/openapi.json", nil).Body, "#/components/schemas/", "#/$defs/")), &described)
		described.resolved = map[string]*jsonschema.Resolved{}
	}
	var text json.RawMessage
	for _, status := range []string{"200", "201"} {
		for _, content := range described.Paths[path][strings.ToLower(method)].Responses[status].Content {
			text = content.Schema
		}
	}
	if resolved := described.resolved[string(text)]; resolved != nil {
		return resolved
	}
	root := jsonschema.Schema{}
	decode(text, &root)
	root.Defs = map[string]*jsonschema.Schema{}
	for needed := reference.FindAllSubmatch(text, -1); len(needed) > 0; needed = needed[1:] {
		if name := string(needed[0][1]); root.Defs[name] == nil {
			root.Defs[name] = new(jsonschema.Schema)
			decode(described.Components.Schemas[name], root.Defs[name])
			needed = append(needed, reference.FindAllSubmatch(described.Components.Schemas[name], -1)...)
		}
	}
	resolved, err := root.Resolve(nil)
	if err != nil {
		a.t.Fatal(err)
	}
	described.resolved[string(text)] = resolved
	return resolved
}

func TestAnswersFitTheOpenAPIDocument(t *testing.T) {
	t.Parallel()
	a := newArena(t, server.Config{})
	document := a.Call("", "GET", v1+"/openapi.json", nil).Body
	if strings.Contains(document, `["array","null"]`) || strings.Contains(document, "://") {
		t.Error("the document has a list that may be null, or an outside address")
	}
	check := func(pattern, body string) {
		t.Helper()
		method, path, _ := strings.Cut(pattern, " ")
		var answer any
		if err := json.Unmarshal([]byte(body), &answer); err != nil {
			t.Fatal(err)
		}
		if err := a.schemaOf(method, path).Validate(answer); err != nil {
			t.Errorf("%s: %.1000v", pattern, err)
		}
	}
	askAll := func(m table, game string) {
		for pattern := range routes {
			method, path := example(pattern, "{id}", m.id, "{game}", game, "{name}", m.names[0])
			switch {
			case method != "GET" || !strings.HasPrefix(path, v1) || strings.HasSuffix(path, ".json"):
			case path == m.path+"/events":
				check(pattern, a.watch(m.tokens[0], path).line("data: "))
			default:
				if reply := a.Call(m.tokens[0], method, path, nil); reply.Status == 200 {
					check(pattern, reply.Body)
				}
			}
		}
	}
	askAll(table{id: "none", names: [2]string{"nobody"}}, "gomoku")
	check("POST /api/v1/queues/join", a.Call(a.Register("eve"), "POST", v1+"/queues/join", fields{"game": "doudizhu"}).Body)
	for _, game := range []string{"gomoku", "texas_holdem", "ordering"} {
		m := a.seat(fields{"game": game}, game+"1", game+"2")
		askAll(m, game)
		check("POST /api/v1/matches/{id}/resign", a.Call(m.tokens[0], "POST", m.path+"/resign", nil).Body)
		a.Call(m.tokens[1], "POST", m.path+"/resign", nil) // where the match goes on without the first
		askAll(m, game)
	}
}
