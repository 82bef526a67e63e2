package cycles

import (
	"slices"
	"strings"

	"github.com/fairtable/fairtable/game"
	"github.com/fairtable/fairtable/lang"
)

type view struct {
	Tick    int     `json:"tick"`
	Field   field   `json:"field"`
	Players []rider `json:"players"`
}

func (s *race) View(viewer game.Seat) any { return s.view(viewer) }

func (s *race) view(viewer game.Seat) view {
	v := view{Tick: s.tick, Field: slices.Clone(s.field), Players: slices.Clone(s.riders)}
	for seat := range v.Players {
		if viewer != game.Seat(seat) && viewer != game.Referee {
			v.Players[seat].Sealed = ""
		}
	}
	return v
}

var (
	keys         = map[heading]string{"up": "w", "right": "d", "down": "s", "left": "a"}
	headingNames = map[heading]lang.Text{
		"up": lang.T("up", "上"), "right": lang.T("right", "右"), "down": lang.T("down", "下"), "left": lang.T("left", "左"),
	}
	// arrows are what a terminal sends for the arrow keys.
	arrows = map[heading]string{"up": "\x1b[A", "right": "\x1b[C", "down": "\x1b[B", "left": "\x1b[D"}
)

// Text draws from the view, and so cannot show more than the view does.
func (s *race) Text(viewer game.Seat) lang.Text {
	v := s.view(viewer)
	lines := []lang.Text{lang.T("Tick %d", "第 %d 拍", v.Tick)}
	for _, row := range v.Field {
		lines = append(lines, lang.Same(strings.Join(strings.Split(row, ""), " ")))
	}
	for seat, r := range v.Players {
		line := lang.T("%c %s, heading %s", "%c %s，向%s", 'A'+seat, r.ID, headingNames[r.Heading])
		if r.Out {
			line = lang.T("%c %s, out", "%c %s，已出局", 'A'+seat, r.ID)
		}
		if game.Seat(seat) == viewer {
			line = lang.T("%s (you)", "%s（你）", line)
		}
		lines = append(lines, line)
	}
	return lang.Join(lines, lang.Same("\n"))
}

func (s *race) Parse(_ game.Seat, typed string) (game.Move, error) {
	for _, h := range headings {
		if typed == arrows[h] || slices.Contains([]string{keys[h], headingNames[h].EN, headingNames[h].ZH}, strings.ToLower(typed)) {
			return h.move(), nil
		}
	}
	return "", lang.Errorf("type w, s, a or d", "请输入 w、s、a 或 d")
}
