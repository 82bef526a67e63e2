package api

import (
	"context"
	"net/http"

	"github.com/danielgtaylor/huma/v2"

	"github.com/fairtable/fairtable/internal/access"
	"github.com/fairtable/fairtable/internal/butler/login"
)

// Bearer is the token that a call came with.
type Bearer struct{ token string }

// Resolve implements [huma.Resolver].
func (b *Bearer) Resolve(c huma.Context) []error {
	b.token = bearerToken(c.Header("Authorization"))
	return nil
}

func (a *api) loginRoutes() {
	strictRouteWith(a, op{Route: "POST /logins", Need: access.Anyone, ID: "signIn", Status: http.StatusCreated, Summary: "Sign in with WeChat; an account with no memory takes the one sent"},
		func(ctx context.Context, in personalCall, c login.Credential) (*login.Login, error) {
			return a.Logins.SignIn(ctx, c, in.Memory)
		})
	deleteRoute(a, op{Route: "DELETE /logins/current", Need: access.Anyone, ID: "signOut", Summary: "Stop the login's token that the call came with"},
		func(_ context.Context, in *Bearer) error { return a.Gate.SignOut(in.token) })
}
