package mcpserver

import "github.com/fairtable/fairtable/internal/access"

var arenaTools = []tool{
	{name: "list_games", toolset: "arena", need: access.Anyone, effect: reads, about: "List the games.",
		handle: func(s *Server, _ *call) (any, error) { return s.Games.IDs(), nil }},
}
