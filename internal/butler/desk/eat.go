package desk

import (
	"cmp"
	"context"

	"github.com/fairtable/fairtable/internal/access"
	"github.com/fairtable/fairtable/internal/butler/audit"
	"github.com/fairtable/fairtable/internal/butler/constraint"
	"github.com/fairtable/fairtable/internal/butler/eat"
	"github.com/fairtable/fairtable/internal/butler/group"
	"github.com/fairtable/fairtable/internal/butler/memory"
	"github.com/fairtable/fairtable/internal/butler/place"
	"github.com/fairtable/fairtable/internal/fault"
	"github.com/fairtable/fairtable/lang"
)

// An Asking is what one person needs, and where they are.
type Asking struct {
	Says     string                  `json:"says,omitempty"`
	Must     []constraint.Constraint `json:"must,omitempty"`
	Wish     []constraint.Constraint `json:"wish,omitempty"`
	From     *group.Position         `json:"from,omitempty"`
	Datum    string                  `json:"datum,omitempty" doc:"Of from: wgs84 (the default), gcj02 or bd09."`
	Timezone string                  `json:"timezone,omitempty" doc:"Default Asia/Shanghai."`
	People   int                     `json:"people,omitempty"`
	Places   string                  `json:"places,omitempty" doc:"The id or name of a set of places."`
}

// start checks what must be right before anything is spent. It returns no point, or one.
func (a Asking) start() ([]place.Point, error) {
	datum, err := parseDatum(a.Datum)
	if err = cmp.Or(err, checkSize(len(a.Must)+len(a.Wish), 0)); err != nil || a.From == nil {
		return nil, err
	}
	if given := (place.Point{Lat: a.From.Lat, Lon: a.From.Lon}); !given.Valid() {
		return nil, fault.New(fault.Invalid, "bad-request", "from: %v is not on the globe; are lat and lon swapped?", "from：%v 不在地球上；经纬度是不是写反了？", given)
	}
	return []place.Point{cmp.Or(datum, place.WGS84).Point(a.From.Lat, a.From.Lon)}, nil
}

// An EatRequest asks what to eat.
type EatRequest struct {
	Asking
	Replies []Reply    `json:"replies,omitempty" doc:"To the opening questions, or to one that came back."`
	When    string     `json:"when,omitempty" doc:"Such as 12:30 or 2026-10-17T18:30; by default as the words say, or now."`
	Minutes int        `json:"minutes,omitempty" doc:"Of the meal; default 60."`
	Travel  audit.Mode `json:"travel,omitempty"`
	Not     []string   `json:"not,omitempty" doc:"The ids or names of places that are turned down."`
	Advice  lang.Lang  `json:"advice,omitempty" enum:"en,zh" doc:"Ask the server's model, if it has one, for an opinion in this language."`
}

// A Reply answers a question, in the person's own words.
type Reply struct {
	Topic string `json:"topic" required:"true"`
	Text  string `json:"text" required:"true"`
}

// Picks are up to three places for a meal.
type Picks struct {
	eat.Result
	Extras
}

// Eat picks places. With a memory's token it uses that memory, and adds to it
// the lasting needs that were said. The memory at home is used, but not added to.
func (d *Desk) Eat(ctx context.Context, r EatRequest, memoryToken string) (*Picks, error) {
	from, err := r.start()
	if err = cmp.Or(err, checkLang(r.Advice), checkSize(len(r.Replies), 0)); err != nil {
		return nil, err
	}
	kept, err := d.personal(ctx, memoryToken)
	if err != nil {
		return nil, err
	}
	request := eat.Request{
		Says: r.Says, Must: r.Must, Wish: r.Wish, From: r.From, Datum: r.Datum, Travel: r.Travel,
		When: r.When, Timezone: r.Timezone, Minutes: r.Minutes, People: r.People, Not: r.Not,
	}
	for _, reply := range r.Replies {
		if _, err := work(ctx, d, func() (any, error) { return nil, request.Answer(reply.Topic, reply.Text) }); err != nil {
			return nil, err
		}
	}
	read, err := d.read(ctx, request.Says, request.Context(d.Now()))
	if err != nil {
		return nil, err
	}
	read.Constraints, read.Unread = append([]constraint.Constraint{}, read.Constraints...), append([]string{}, read.Unread...)
	request.Read = &read
	set, err := d.around(ctx, r.Places, false, from...)
	if err != nil {
		return nil, err
	}
	said := memory.Said(request.Must, request.Wish, &read)
	var notes []lang.Text
	result, err := work(ctx, d, func() (*eat.Result, error) {
		notes = kept.ForEat(&request, set)
		return eat.Pick(request, set, d.Now())
	})
	if err != nil {
		return nil, err
	}
	if result.Notes = append(result.Notes, notes...); kept.Active() && memoryToken != "" {
		result.Notes = append(result.Notes, d.learn(ctx, access.Hash(memoryToken), said)...)
	}
	return &Picks{*result, d.extras(ctx, "", result.Picks, set, r.Advice)}, nil
}
