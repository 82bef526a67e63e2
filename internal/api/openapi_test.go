package api_test

import (
	"encoding/json"
	"strings"
	"testing"

	"github.com/google/jsonschema-go/jsonschema"

	"github.com/fairtable/fairtable/internal/server"
)

// schemaOf returns the schema that the served document gives a route's answer,
// read by a validator that shares nothing with the document's writer.
func schemaOf(t *testing.T, document []byte, method, path string) *jsonschema.Resolved {
	t.Helper()
	var parsed struct {
		Components struct{ Schemas map[string]*jsonschema.Schema }
		Paths      map[string]map[string]struct {
			Responses map[string]struct {
				Content map[string]struct{ Schema *jsonschema.Schema }
			}
		}
	}
	if err := json.Unmarshal([]byte(strings.ReplaceAll(string(document), "#/components/schemas/", "#/$defs/")), &parsed); err != nil {
		t.Fatal(err)
	}
	for _, content := range parsed.Paths[path][strings.ToLower(method)].Responses["200"].Content {
		content.Schema.Defs = parsed.Components.Schemas
		resolved, err := content.Schema.Resolve(nil)
		if err != nil {
			t.Fatal(err)
		}
		return resolved
	}
	t.Fatalf("%s %s has no schema", method, path)
	return nil
}

func TestAnswersFitTheOpenAPIDocument(t *testing.T) {
	t.Parallel()
	a := newArena(t, server.Config{})
	document := fetch[json.RawMessage](a, "", v1+"/openapi.json")
	if strings.Contains(string(document), `["array","null"]`) || strings.Contains(string(document), "://") {
		t.Error("the document has a list that may be null, or an outside address")
	}
	schemas := map[string]*jsonschema.Resolved{}
	check := func(pattern, body string) {
		t.Helper()
		if method, path, _ := strings.Cut(pattern, " "); schemas[pattern] == nil {
			schemas[pattern] = schemaOf(t, document, method, path)
		}
		var answer any
		if err := json.Unmarshal([]byte(body), &answer); err != nil {
			t.Fatal(err)
		}
		if err := schemas[pattern].Validate(answer); err != nil {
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
