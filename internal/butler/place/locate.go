package place

import (
	"slices"
	"strings"

	"github.com/fairtable/fairtable/lang"
)

// A Landmark is a point that goes by a name.
type Landmark struct {
	Name lang.Text
	At   Point
}

// Locate finds where somebody means by a name. It is nil if no place goes by
// that name, or if those that do are scattered.
func (s *Set) Locate(name string) (found *Landmark, scattered bool) {
	name = strings.TrimSpace(name)
	exact, partly := s.named(name)
	switch {
	case len(partly.Places) == 0:
		return nil, false
	case len(exact.Places) > 0 && exact.Compact():
		return &Landmark{exact.Places[0].Title(), exact.Centre()}, false
	case len(partly.Places) == 1:
		return &Landmark{partly.Places[0].Title(), partly.Centre()}, false
	case partly.Compact(): // shops carry their street or station in their names, which locates it well enough
		return &Landmark{lang.T("near %s", "%s附近", name), partly.Centre()}, false
	}
	return nil, true
}

// named finds the places that have a name, and those whose name or address includes it.
func (s *Set) named(name string) (exact, partly Set) {
	name = strings.ToLower(name)
	for _, p := range s.Places {
		names := []string{strings.ToLower(p.Name), strings.ToLower(p.NameEN), strings.ToLower(p.Address)}
		if slices.Contains(names, name) {
			exact.Places = append(exact.Places, p)
		}
		if slices.ContainsFunc(names, func(s string) bool { return strings.Contains(s, name) }) {
			partly.Places = append(partly.Places, p)
		}
	}
	return exact, partly
}

// Compact reports whether the set is one neighbourhood, with nine places in ten near its centre.
func (s *Set) Compact() bool {
	const near = 3000 // metres
	centre, far := s.Centre(), 0
	for i := range s.Places {
		if s.Places[i].At.Metres(centre) > near {
			far++
		}
	}
	return far*10 <= len(s.Places)
}

// Chain is a name without its branch, which is in brackets.
func Chain(name string) string {
	if i := strings.IndexAny(name, "(（"); i > 0 {
		name = name[:i]
	}
	return strings.TrimSpace(name)
}
