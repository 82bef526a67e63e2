package follow

import (
	"crypto/sha256"
	"fmt"
	"time"

	"github.com/fairtable/fairtable/internal/butler/audit"
	"github.com/fairtable/fairtable/internal/butler/group"
	"github.com/fairtable/fairtable/internal/butler/place"
	"github.com/fairtable/fairtable/internal/butler/weekend"
	"github.com/fairtable/fairtable/lang"
)

func visit(p *place.Place, start, end time.Time, source lang.Text, origin place.Origin) Event {
	id := sha256.Sum256(fmt.Append(nil, p.Name, p.At, start.Unix()))
	return Event{ID: fmt.Sprintf("%x", id[:8]), Place: p, Start: start, End: end, Source: source, Fictional: origin == place.Fictional}
}

// Option is the event of taking an option.
func Option(title string, o *group.Option, set *place.Set) Event {
	e := visit(&o.Place, o.Start, o.End, set.Label(), set.Origin)
	e.Title, e.Notes = title, audit.Unproven(len(o.Confirm))
	return e
}

// Route is an event for each stop of a result's route.
func Route(r *weekend.Result, route int) (events []Event) {
	for _, stop := range r.Routes[route].Stops {
		e := visit(stop.Place, stop.Stay.Start, stop.Stay.End, r.Source, r.Origin)
		e.Notes = audit.Unproven(r.Routes[route].UnprovenMusts())
		events = append(events, e)
	}
	return events
}
