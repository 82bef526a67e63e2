package gametest

import (
	"encoding/json"
	"encoding/xml"
	"errors"
	"fmt"
	"maps"
	"regexp"
	"slices"
	"strings"

	"github.com/fairtable/fairtable/game"
	"github.com/fairtable/fairtable/lang"
)

var identifier = regexp.MustCompile(`^[a-z][a-z0-9_]*$`)

func checkDescriptor(g game.Game) error {
	switch {
	case !identifier.MatchString(g.ID):
		return errors.New("the ID must be of a to z, 0 to 9 and _")
	case g.Version < 1:
		return errors.New("the Version counts from 1")
	case g.Seats.Min < 1 || g.Seats.Default < g.Seats.Min || g.Seats.Max < g.Seats.Default:
		return fmt.Errorf("the Seats %+v are out of order", g.Seats)
	case g.Rules == nil || g.Start == nil || g.Bots["random"] == nil:
		return errors.New(`a game needs Rules, Start and a "random" bot`)
	}
	defaults := game.Options{}
	for _, option := range g.Options {
		if _, repeated := defaults[option.Name]; repeated || !identifier.MatchString(option.Name) {
			return fmt.Errorf("option %q needs a name of its own, of a to z, 0 to 9 and _", option.Name)
		}
		if err := translated("option "+option.Name, option.About); err != nil {
			return err
		}
		defaults[option.Name] = option.Default
	}
	if read, err := g.Configure(g.Seats.Default, defaults); err != nil || !maps.Equal(read, defaults) {
		return errors.Join(errors.New("the default options are not valid and canonical"), err)
	}
	options, err := g.Configure(g.Seats.Default, g.TournamentOptions)
	if err != nil {
		return fmt.Errorf("the TournamentOptions are not valid: %w", err)
	}
	if named := g.Unit.Name != ""; named != (g.Unit.Size != nil) || named && !(g.Unit.Size(options) > 0) {
		return errors.New("a Unit needs a Name and a Size above 0")
	}
	return filled("the title", g.Title)
}

func checkRules(g game.Game, setup game.Setup) error {
	if g.Tick != nil && g.Tick(setup.Options) <= 0 {
		return errors.New("a tick must have a length")
	}
	return translated("the rules", g.Rules(len(setup.Players), setup.Options))
}

func filled(what string, t lang.Text) error {
	if t.EN == "" || t.ZH == "" || strings.Contains(t.EN+t.ZH, "%!") {
		return fmt.Errorf("%s must be well formed in both languages, not %q and %q", what, t.EN, t.ZH)
	}
	return nil
}

func translated(what string, t lang.Text) error {
	if t.EN == t.ZH {
		return fmt.Errorf("%s must be in both languages, not only %q", what, t.EN)
	}
	return filled(what, t)
}

// viewers lists the referee, the spectator and every seat.
func (m *trial) viewers() []game.Seat {
	var all []game.Seat
	for viewer := game.Referee; int(viewer) < len(m.setup.Players); viewer++ {
		all = append(all, viewer)
	}
	return all
}

// checkShape checks that what a position gives is well formed.
func (m *trial) checkShape(s game.State) error {
	toAct := s.ToAct()
	if !m.risingSeats(toAct) {
		return fmt.Errorf("ToAct gives %v, which are not seats in rising order", toAct)
	}
	var faults []error
	for _, viewer := range m.viewers() {
		var keys map[string]json.RawMessage
		if json.Unmarshal([]byte(encode(s.View(viewer))), &keys) != nil || keys == nil || keys["history"] != nil {
			return fmt.Errorf(`the view of %s must be a JSON object with no "history"`, who(viewer))
		}
		if strings.Contains(sight(s, viewer), m.setup.Seed.String()) {
			return fmt.Errorf("%s is shown the seed", who(viewer))
		}
		faults = append(faults, filled("the text for "+who(viewer), s.Text(viewer)))
		if draw := m.game.Picture; draw != nil {
			faults = append(faults, checkPicture(draw(s.View(viewer))))
		}
	}
	for _, seat := range toAct {
		faults = append(faults, checkLegal(s.Legal(seat)))
	}
	for _, line := range s.History() {
		faults = append(faults, filled("a line of history", line))
	}
	if len(toAct) == 0 {
		faults = append(faults, m.checkResult(s.Result()))
	}
	return errors.Join(faults...)
}

// checkPicture refuses what a browser would show as a broken image.
func checkPicture(picture string) error {
	var root struct {
		XMLName xml.Name `xml:"http://www.w3.org/2000/svg svg"`
	}
	if err := xml.Unmarshal([]byte(picture), &root); err != nil {
		return fmt.Errorf("the Picture must be an SVG document: %w", err)
	}
	return nil
}

func checkLegal(legal game.Legal) error {
	if len(legal.Moves)+len(legal.Ranges) == 0 && legal.Schema == nil {
		return errors.New("a seat to act has no legal move")
	}
	if slices.ContainsFunc(legal.Ranges, func(r game.Range) bool { return r.Min > r.Max }) {
		return fmt.Errorf("one of the ranges %v is empty", legal.Ranges)
	}
	return filled("the summary of legal moves", legal.Summary)
}

func (m *trial) checkResult(r game.Result) error {
	seats := len(m.setup.Players)
	switch {
	case len(r.Scores) != seats, r.Teams != nil && len(r.Teams) != seats, r.Roles != nil && len(r.Roles) != seats:
		return fmt.Errorf("the result %s needs one entry for each seat", encode(r))
	case !m.risingSeats(r.Winners):
		return fmt.Errorf("the winners %v are not seats in rising order", r.Winners)
	case r.Reason == "":
		return errors.New("the result has no reason")
	}
	return translated("the result's summary", r.Summary)
}

func (m *trial) risingSeats(seats []game.Seat) bool {
	for i, seat := range seats {
		if seat < 0 || int(seat) >= len(m.setup.Players) || i > 0 && seat <= seats[i-1] {
			return false
		}
	}
	return true
}
