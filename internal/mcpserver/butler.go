package mcpserver

import (
	"github.com/fairtable/fairtable/internal/access"
	"github.com/fairtable/fairtable/internal/butler/desk"
	"github.com/fairtable/fairtable/internal/butler/explain"
	"github.com/fairtable/fairtable/internal/store"
)

var (
	butlerSays   = param{name: "says", kind: "string", about: "The user's own words"}
	butlerFrom   = param{name: "from", kind: "object", about: `{"lat","lon"}`}
	butlerDatum  = param{name: "datum", kind: "string", choices: []string{"wgs84", "gcj02", "bd09"}}
	butlerZone   = param{name: "timezone", kind: "string"}
	butlerPeople = param{name: "people", kind: "integer"}
	butlerPlaces = param{name: "places", kind: "string"}
	butlerMemory = param{name: "memory_token", kind: "string"}
)

var butlerTools = []tool{{
	name: "read_needs", toolset: "butler", need: access.Trusted, effect: reads, outside: true, handle: (*Server).readNeeds,
	about:  "Find the musts and wishes in a message about a meal or an outing.",
	schema: []param{{name: "text", kind: "string", required: true}, butlerPeople, replyLang},
}, {
	name: "pick_meal", toolset: "butler", need: access.Trusted, effect: settles, outside: true, handle: (*Server).pickMeal,
	about: "Pick three audited places to eat. Tell the user the places' source, and what is unknown.",
	schema: []param{butlerSays, butlerFrom, butlerDatum, {name: "when", kind: "string", about: "HH:MM or YYYY-MM-DDTHH:MM"},
		butlerZone, butlerPeople, butlerPlaces, butlerMemory, replyLang},
}, {
	name: "plan_weekend", toolset: "butler", need: access.Trusted, effect: reads, outside: true, handle: (*Server).planWeekend,
	about:  "Plan three audited routes for a day out, for that day's weather.",
	schema: []param{butlerSays, butlerFrom, butlerDatum, {name: "date", kind: "string"}, butlerZone, butlerPeople, butlerPlaces, butlerMemory, replyLang},
}, meetTool, memoryTool, {
	name: "list_places", toolset: "butler", need: access.Anyone, effect: reads, handle: (*Server).listPlaces,
	about:  "List the sets that places can name; or with places, find text in one.",
	schema: []param{butlerPlaces, {name: "text", kind: "string"}, replyLang},
}, {
	name: "import_places", toolset: "butler", need: access.Trusted, effect: settles, handle: (*Server).importPlaces,
	about: "Import places, as the operator.",
	schema: []param{{name: "name", kind: "string", required: true},
		{name: "text", kind: "string", required: true, about: "CSV: name,lat,lon,price,cuisine,opening_hours"}, butlerDatum, replyLang},
}}

// butlerRequest is [arguments.decode] for a request of the desk's.
func butlerRequest[Request any](c *call) (request Request, err error) {
	err = c.decode(&request, []string{"from", "people", "must", "wish", "not", "minutes", "replies", "budget_total"}, butlerMemory.name)
	return request, err
}

func (s *Server) readNeeds(c *call) (any, error) {
	m, err := butlerRequest[desk.Message](c)
	if err != nil {
		return nil, err
	}
	return c.localised(s.Desk.Read(c.asCaller(), m))
}

func (s *Server) pickMeal(c *call) (any, error) {
	r, err := butlerRequest[desk.EatRequest](c)
	if err != nil {
		return nil, err
	}
	picks, err := s.Desk.Eat(c.asCaller(), r, c.document(butlerMemory.name))
	if err != nil {
		return nil, err
	}
	return briefChoice(picks.Status, picks.Picks, picks.Kits, explain.Eat(&picks.Result, explain.Extras{Advice: picks.Advice}), c.lang), nil
}

func (s *Server) planWeekend(c *call) (any, error) {
	r, err := butlerRequest[desk.WeekendRequest](c)
	if err != nil {
		return nil, err
	}
	outings, err := s.Desk.Weekend(c.asCaller(), r, c.document(butlerMemory.name))
	if err != nil {
		return nil, err
	}
	return briefOutings(outings, c.lang), nil
}

func (s *Server) listPlaces(c *call) (any, error) {
	set, text := c.document("places"), c.document("text")
	if set == "" && text == "" {
		sets, err := s.Desk.PlaceSets(c.ctx)
		return c.localised(map[string]any{"sets": sets}, err)
	}
	return c.localised(s.Desk.FindPlaces(c.asCaller(), set, text, store.Page{Limit: 10}))
}

func (s *Server) importPlaces(c *call) (any, error) {
	// On standard input, whoever calls has started the server.
	if err := s.Gate.Allow(c.caller, access.OperatorOnly); err != nil && !s.Desk.Personal {
		return nil, err
	}
	r, err := butlerRequest[desk.PlaceImport](c)
	if err != nil {
		return nil, err
	}
	return c.localised(s.Desk.ImportPlaces(c.asCaller(), r))
}
