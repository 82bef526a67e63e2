package gametest

import (
	"encoding/json"
	"fmt"
	"slices"
	"strings"

	"github.com/fairtable/fairtable/game"
)

// sight is everything that a host may show a viewer, as one text to compare.
func sight(s game.State, viewer game.Seat) string {
	var out strings.Builder
	toAct, text := s.ToAct(), s.Text(viewer)
	fmt.Fprintf(&out, "to act: %v\nview: %s\ntext: %s\n%s\n", toAct, encode(s.View(viewer)), text.EN, text.ZH)
	if slices.Contains(toAct, viewer) {
		legal := s.Legal(viewer)
		fmt.Fprintf(&out, "legal: %s %s %v %v %s\n", legal.Summary.EN, legal.Summary.ZH, legal.Moves, legal.Ranges, encode(legal.Schema))
		fmt.Fprintf(&out, "default: %s\n", s.Default(viewer))
	}
	if len(toAct) == 0 {
		fmt.Fprintf(&out, "result: %s\n", encode(s.Result()))
	}
	for _, line := range s.History() {
		out.WriteString("history: " + line.EN + " " + line.ZH + "\n")
	}
	return out.String()
}

// everything is every viewer's sight.
func (m *trial) everything(s game.State) string {
	var out strings.Builder
	for _, viewer := range m.viewers() {
		out.WriteString(sight(s, viewer))
	}
	return out.String()
}

func encode(v any) string {
	data, err := json.Marshal(v)
	if err != nil {
		panic(err)
	}
	return string(data)
}

func who(viewer game.Seat) string {
	switch viewer {
	case game.Referee:
		return "the referee"
	case game.Spectator:
		return "the spectator"
	}
	return fmt.Sprint("seat ", int(viewer))
}

// same returns an error that quotes a and b where they first differ, if they do.
func same(a, b, fault string) error {
	if a == b {
		return nil
	}
	at := 0
	for at < min(len(a), len(b)) && a[at] == b[at] {
		at++
	}
	const around = 80
	excerpt := func(s string) string { return s[max(at-around, 0):min(at+around, len(s))] }
	return fmt.Errorf("%s:\n\t%q\n\t%q", fault, excerpt(a), excerpt(b))
}
