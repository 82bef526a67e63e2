package desk

import (
	"cmp"
	"context"
	"strconv"
	"time"

	"github.com/fairtable/fairtable/internal/butler/advisor"
	"github.com/fairtable/fairtable/internal/butler/constraint"
	"github.com/fairtable/fairtable/internal/butler/follow"
	"github.com/fairtable/fairtable/internal/butler/group"
	"github.com/fairtable/fairtable/internal/butler/memory"
	"github.com/fairtable/fairtable/internal/butler/place"
	"github.com/fairtable/fairtable/internal/butler/reading"
	"github.com/fairtable/fairtable/internal/butler/weather"
	"github.com/fairtable/fairtable/internal/butler/weekend"
	"github.com/fairtable/fairtable/internal/fault"
	"github.com/fairtable/fairtable/lang"
)

// A WeekendRequest asks for a day out. Among its needs, arrive_from is when to
// set off and leave_by is when to be back.
type WeekendRequest struct {
	Asking
	Date        string `json:"date,omitempty" doc:"YYYY-MM-DD; by default as the words say, or the next Saturday or Sunday."`
	Near        string `json:"near,omitempty" doc:"The name of a place to start at, instead of from."`
	BudgetTotal int    `json:"budget_total,omitempty" doc:"In yuan, for everyone."`
	Mood        string `json:"mood,omitempty" enum:"tired,down,celebrating,hurried,adventurous,relaxed,romantic"`
	Energy      string `json:"energy,omitempty" enum:"low,normal,high"`
	Companions  string `json:"companions,omitempty" enum:"alone,partner,friends,colleagues,family,elders,children"`

	Advice lang.Lang `json:"advice,omitempty" enum:"en,zh" doc:"Ask the server's model, if it has one, for an opinion in this language."`
}

// Outings are up to three routes.
type Outings struct {
	weekend.Result
	Kits   []RouteKit     `json:"kits" doc:"One for each route, in order."`
	Advice advisor.Advice `json:"advice,omitzero"`
}

// A RouteKit is what follows from a route.
type RouteKit struct {
	Calendar lang.Text    `json:"calendar" doc:"The text of an .ics file, with an event for each stop."`
	Maps     []follow.Map `json:"maps" doc:"One for each stop, or none if the places are fictional."`
}

// Weekend plans a day out. Nothing is stored.
func (d *Desk) Weekend(ctx context.Context, r WeekendRequest, memoryToken string) (*Outings, error) {
	from, err := r.start()
	if err = cmp.Or(err, checkLang(r.Advice)); err != nil {
		return nil, err
	}
	request, err := r.request(d.Now(), from)
	if err != nil {
		return nil, invalid(err)
	}
	kept, err := d.personal(ctx, memoryToken)
	if err != nil {
		return nil, err
	}
	read, err := d.read(ctx, r.Says, reading.Context{Meal: reading.Outing, People: r.People, Today: new(request.Now.Weekday())})
	if err != nil {
		return nil, err
	}
	request.Take(read)
	set, err := d.around(ctx, r.Places, true, from...)
	if err != nil {
		return nil, err
	}
	result, err := work(ctx, d, func() (*weekend.Result, error) {
		kept.ForWeekend(&request, set)
		if d.Weather == nil {
			return weekend.Plan(ctx, request, set, nil)
		}
		return weekend.Plan(ctx, request, set, forecaster{d})
	})
	if err != nil {
		return nil, err
	}
	outings := &Outings{*result, []RouteKit{}, d.advise(ctx, result.Brief(r.Advice))}
	for i := range result.Routes {
		outings.Kits = append(outings.Kits, routeKit(follow.Route(result, i), d.Now()))
	}
	return outings, nil
}

func (r WeekendRequest) request(now time.Time, from []place.Point) (weekend.Request, error) {
	request := weekend.Request{
		Date: r.Date, Constraints: memory.Said(r.Must, r.Wish, nil), Total: place.Fen(r.BudgetTotal) * 100,
		Occasion: reading.Occasion{Mood: r.Mood, Energy: r.Energy, Companions: r.Companions, Near: r.Near},
	}
	if r.BudgetTotal < 0 || r.BudgetTotal > 1e6 || len(r.Near) > 4*maxTitle {
		return request, fault.New(fault.Invalid, "bad-request", "budget_total is up to a million yuan, and near is one name", "budget_total 最多一百万元，near 只能是一个地名")
	}
	if len(from) > 0 {
		request.From = &from[0]
	}
	if r.People != 0 {
		party, err := constraint.New(constraint.PartySize, strconv.Itoa(r.People))
		if err != nil {
			return request, err
		}
		request.Constraints = append(request.Constraints, party.As(constraint.Must))
	}
	zone, err := group.Zone(r.Timezone)
	if err == nil {
		request.Now = now.In(zone)
	}
	return request, err
}

func routeKit(stops []follow.Event, now time.Time) RouteKit {
	kit := RouteKit{follow.Calendars(now, stops...), []follow.Map{}}
	for _, stop := range stops {
		if m := stop.Map(); m != nil {
			kit.Maps = append(kit.Maps, *m)
		}
	}
	return kit
}

// A forecaster is the desk's weather, for a search that is inside [work].
type forecaster struct{ *Desk }

// Forecast gives up the search's turn while it waits for the service.
func (f forecaster) Forecast(ctx context.Context, at place.Point, day time.Time) (*weather.Forecast, error) {
	<-f.working
	defer func() { f.working <- struct{}{} }()
	if err := f.spend(ctx, forecasts); err != nil {
		return nil, fault.Of(err)
	}
	return f.Weather.Forecast(ctx, at, day)
}
