package compat_test

import (
	"fmt"
	"strings"
	"testing"

	"github.com/fairtable/fairtable/internal/access"
	"github.com/fairtable/fairtable/internal/api"
	"github.com/fairtable/fairtable/internal/server"
	"github.com/fairtable/fairtable/internal/server/servertest"
)

// callers are who meets each need, beside the operator. A route may only come to admit more.
var callers = map[access.Need][]string{
	access.Anyone:       {"anyone", "diners", "players"},
	access.Dining:       {"diners", "players"},
	access.Trusted:      {"players"},
	access.Seated:       {"players"},
	access.OperatorOnly: {"the operator"},
}

func TestTheRoutesArePinned(t *testing.T) {
	t.Parallel()
	s := servertest.Start(t, server.Config{})
	l := listRoutes(servertest.Must[object](s, "", "GET", "/api/v1/openapi.json", nil))
	for pattern, need := range api.Needs(s.Handler()) {
		if callers[need] == nil {
			t.Errorf("%s has a need that this test does not know", pattern)
		}
		for _, caller := range callers[need] {
			l.add("%s admits %s", pattern, caller)
		}
	}
	pin(t, "routes", l)
}

func listRoutes(document object) listing {
	s := schemas{named: objectAt(document, "components", "schemas"), listed: map[string]bool{}}
	for path := range objectAt(document, "paths") {
		for method, operation := range objectAt(document, "paths", path) {
			s.addOperation(strings.ToUpper(method)+" "+path, operation)
		}
	}
	return s.listing
}

func (s *schemas) addOperation(route string, operation any) {
	s.add("%s is called %s", route, at(operation, "operationId"))
	for _, p := range listAt(operation, "parameters") {
		name := fmt.Sprintf("%s %s", at(p, "in"), at(p, "name"))
		if s.addSchema(route+" "+name, at(p, "schema"), accepted); at(p, "required") == true {
			s.add("%s requires %s", route, name)
		}
	}
	if at(operation, "requestBody", "required") == true {
		s.add("%s requires a body", route)
	}
	for media, content := range objectAt(operation, "requestBody", "content") {
		s.addSchema(route+" body "+media, at(content, "schema"), accepted)
	}
	for status, response := range objectAt(operation, "responses") {
		answer := route + " answer " + status
		if at(response, "content") == nil {
			s.add("%s", answer)
		}
		for media, content := range objectAt(response, "content") {
			s.addSchema(answer+" "+media, at(content, "schema"), sent)
		}
		for name := range objectAt(response, "headers") {
			s.add("%s has the header %s", answer, name)
		}
	}
}

func TestTheRoutePinTellsABreakFromAnAddition(t *testing.T) {
	const document = `{"paths": {"/duels": {"post": {"operationId": "startDuel",
		"parameters": [{"in": "query", "name": "limit", "schema": {"type": "integer", "minimum": 1, "maximum": 100, "default": 50}}],
		"requestBody": {"content": {"application/json": {"schema": {"$ref": "#/Wishes"}}}},
		"responses": {"200": {"content": {"application/json": {"schema": {"type": "array", "items": {"$ref": "#/Duel"}}}}}}}}},
	"components": {"schemas": {
		"Wishes": {"type": "object", "required": ["people"], "properties": {"people": {"type": "integer"}, "goal": {"type": "string", "enum": ["cheap", "light"]}}},
		"Duel": {"type": "object", "required": ["id"], "properties": {"id": {"type": "string"}, "total": {"type": "number"}}}}}}`
	tryPlants(t, document, func(text string) listing {
		return listRoutes(objectAt(decode(text)))
	}, []plant{
		{`"post"`, `"put"`, true},
		{`"200"`, `"201"`, true},
		{`"limit"`, `"size"`, true},
		{`"limit"`, `"limit", "required": true`, true},
		{`100`, `60`, true},
		{`"minimum": 1`, `"minimum": 2`, true},
		{`50`, `20`, true},
		{`["people"]`, `["people", "goal"]`, true},
		{`, "light"`, ``, true},
		{`{"type": "integer"}`, `{"type": "integer", "enum": [1, 2]}`, true},
		{`"total"`, `"price"`, true},
		{`["id"]`, `[]`, true},
		{`"number"`, `["number", "null"]`, true},
		{`100`, `1000`, false},
		{`"minimum": 1`, `"minimum": 0`, false},
		{`["people"]`, `[]`, false},
		{`"light"`, `"light", "filling"`, false},
		{`"goal"`, `"seed": {"type": "integer", "minimum": 0}, "goal"`, false},
		{`"total"`, `"winner": {"type": "string"}, "total"`, false},
	})
}
