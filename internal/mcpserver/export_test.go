package mcpserver

import "github.com/fairtable/fairtable/internal/access"

// Needs is the table's need for each tool.
func Needs(live bool) map[string]access.Need {
	needs := map[string]access.Need{}
	for _, t := range table(live) {
		needs[t.name] = t.need
	}
	return needs
}

// SetChatter replaces the limit on what is not a tool call.
func (s *Server) SetChatter(r *access.Rate) { s.chatter = r }

// Break makes a tool do something else.
func (s *Server) Break(name string, instead func() (any, error)) {
	t := s.tools[name]
	t.handle = func(*Server, *call) (any, error) { return instead() }
	s.tools[name] = t
}
