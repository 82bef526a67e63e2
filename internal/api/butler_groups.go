package api

import (
	"context"
	"net/http"

	"github.com/danielgtaylor/huma/v2"

	"github.com/fairtable/fairtable/internal/access"
	"github.com/fairtable/fairtable/internal/butler/advisor"
	"github.com/fairtable/fairtable/internal/butler/desk"
	"github.com/fairtable/fairtable/lang"
)

// InGroup names a group, and proves a part in it. The token has a header of its
// own, since a caller may be a player or the operator as well.
type InGroup struct {
	ID    string `path:"id"`
	Token string `header:"Group-Token" required:"true" doc:"The invitation's, a member's or the organiser's."`
}

func (in InGroup) key() desk.Key { return desk.Key{ID: in.ID, Token: in.Token} }

type groupCall struct {
	InGroup
	RawJSON
}

type memberCall struct {
	InGroup
	Remembering
	RawJSON
}

// Reached is the host by which a caller came, which the guards have checked.
type Reached struct{ host string }

// Resolve implements [huma.Resolver].
func (r *Reached) Resolve(c huma.Context) []error {
	r.host = c.Host()
	return nil
}

// address is where the caller's friends can reach this server, as far as it knows.
func (a *api) address(r Reached) string {
	if a.PublicURL != nil {
		return a.PublicURL.String()
	}
	return "http://" + r.host
}

func (a *api) groupRoutes() {
	// The group's token is checked by the desk, so a guest needs no other.
	on := func(route, id, summary string) op {
		return op{Route: route, Need: access.Anyone, ID: id, Summary: summary}
	}
	strictRouteWith(a, op{Route: "POST /groups", Need: access.Dining, ID: "openGroup", Status: http.StatusCreated, Summary: "Open a group, and get its invitation"},
		func(ctx context.Context, in struct {
			Reached
			RawJSON
		}, s desk.Setup) (*desk.Opening, error) {
			return a.Desk.NewGroup(ctx, s, a.address(in.Reached))
		})
	route(a, on("GET /groups/{id}", "getGroup", "See a group, at once or when it next changes"), func(ctx context.Context, in *struct {
		InGroup
		After  int `query:"after" minimum:"0" doc:"The revision that the caller has."`
		WaitMS int `query:"wait_ms" minimum:"0" maximum:"18000" doc:"How long to wait for a later one."`
	}) (*desk.Board, error) {
		return a.Desk.Await(ctx, in.key(), in.After, milliseconds(in.WaitMS))
	})
	strictRouteWith(a, on("PUT /groups/{id}", "rearrangeGroup", "Replace the setup, as the organiser"),
		func(ctx context.Context, in groupCall, s desk.Setup) (*desk.Board, error) {
			return a.Desk.Rearrange(ctx, in.key(), s)
		})
	deleteRoute(a, on("DELETE /groups/{id}", "deleteGroup", "Delete the group and its answers, as the organiser"),
		func(ctx context.Context, in *InGroup) error { return a.Desk.DeleteGroup(ctx, in.key()) })
	route(a, on("POST /groups/{id}/invitation", "replaceInvitation", "Stop the invitation and make another, as the organiser"), func(ctx context.Context, in *struct {
		InGroup
		Reached
	}) (desk.Invitation, error) {
		return a.Desk.Reinvite(ctx, in.key(), a.address(in.Reached))
	})

	strictRouteWith(a, on("POST /groups/{id}/readings", "readGuestNeeds", "Find the musts and wishes in a guest's message; nothing is stored"),
		func(ctx context.Context, in groupCall, m desk.Message) (*desk.Understanding, error) {
			return a.Desk.ReadFor(ctx, in.key(), m)
		})
	strictRouteWith(a, on("POST /groups/{id}/answers", "answerGroup", "Join with the invitation, or replace one's own answer"),
		func(ctx context.Context, in memberCall, answer desk.Answer) (*desk.Receipt, error) {
			return a.Desk.Answer(ctx, in.key(), answer, in.Memory)
		})
	deleteRoute(a, on("DELETE /groups/{id}/members/{member}", "removeMember", "Leave, or remove anybody as the organiser"), func(ctx context.Context, in *struct {
		InGroup
		Member int `path:"member"`
	}) error {
		return a.Desk.Remove(ctx, in.key(), in.Member)
	})

	keyed := func(o op, serve func(context.Context, desk.Key) (*desk.Board, error)) {
		route(a, o, func(ctx context.Context, in *InGroup) (*desk.Board, error) { return serve(ctx, in.key()) })
	}
	keyed(on("POST /groups/{id}/plan", "planGroup", "Decide on the answers so far"), a.Desk.Plan)
	route(a, on("POST /groups/{id}/advice", "adviseGroup", "Ask the server's model for its opinion of the plan"), func(ctx context.Context, in *groupInLanguage) (advisor.Advice, error) {
		return a.Desk.Advise(ctx, in.key(), in.Lang)
	})
	strictRouteWith(a, on("POST /groups/{id}/objections", "objectToOption", "Object to an option, and plan again"),
		func(ctx context.Context, in groupCall, o desk.Objection) (*desk.Board, error) {
			return a.Desk.Object(ctx, in.key(), o)
		})
	keyed(on("DELETE /groups/{id}/objections", "withdrawObjections", "Withdraw one's objections, and plan again"), a.Desk.Relent)
	strictRouteWith(a, on("POST /groups/{id}/confirmation", "confirmGroup", "Choose an option of the latest plan, as the organiser"),
		func(ctx context.Context, in groupCall, c desk.Choice) (*desk.Board, error) {
			return a.Desk.Confirm(ctx, in.key(), c)
		})
	keyed(on("DELETE /groups/{id}/confirmation", "reopenGroup", "Take the confirmation back, as the organiser"), a.Desk.Reopen)

	fileRoute[string](a, on("GET /groups/{id}/calendar", "getGroupCalendar", "Download the confirmed meal, with a reminder"),
		"text/calendar", "An .ics file.", a.groupCalendar)
	strictRouteWith(a, on("POST /groups/{id}/feedback", "rateGroupMeal", "Rate the confirmed place"),
		func(ctx context.Context, in memberCall, f desk.Feedback) (*desk.Receipt, error) {
			return a.Desk.Rate(ctx, in.key(), f, in.Memory)
		})
}

type groupInLanguage struct {
	InGroup
	Lang lang.Lang `query:"lang" enum:"en,zh" default:"en"`
}

func (a *api) groupCalendar(ctx context.Context, in *groupInLanguage) (*download, error) {
	text, err := a.Desk.Calendar(ctx, in.key(), in.Lang)
	return attachment("text/calendar; charset=utf-8", "meal.ics", []byte(text)), err
}
