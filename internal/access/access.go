// Package access says who is calling, what they may do, and how much of it.
package access

import (
	"context"

	"github.com/fairtable/fairtable/internal/fault"
)

// A Role is what a caller's token, or lack of one, makes them.
type Role string

// The roles.
const (
	Anonymous Role = "anonymous"
	Diner     Role = "diner" // signed in with WeChat; outside the butler, as good as anonymous
	Player    Role = "player"
	Operator  Role = "operator"
)

// A Caller is whoever sent a request.
type Caller struct {
	Role Role
	Name string // a Player's registered name
	// Client is what their use is counted under: their token's owner, or their address.
	Client string
	// Unchecked, if set, is why their token could not be looked up. No tool may run for them.
	Unchecked error
}

// A Need is what a route or tool asks of its caller. The zero Need lets nobody
// in, so one that is missing from a table is closed.
type Need int

// The needs.
const (
	Anyone       Need = iota + 1
	Seated            // somebody who can play: a player, or a guest where guests are on
	Trusted           // a player or the operator, or anyone where guests are on
	OperatorOnly      // spending a key, importing data, seeing every card
	Dining            // the butler: whoever is Trusted, or a diner
)

// Allow returns a fault unless the caller meets a need.
func (g *Gate) Allow(c Caller, need Need) error {
	switch {
	case need == Anyone,
		need == Seated && (c.Role == Player || g.guests),
		need == Trusted && (c.Role == Player || c.Role == Operator || g.guests),
		need == Dining && (c.Role != Anonymous || g.guests),
		need == OperatorOnly && c.Role == Operator:
		return nil
	case need == OperatorOnly && c.Role == Anonymous:
		return fault.New(fault.Unauthenticated, "operator-only", "this needs the operator's token, as Authorization: Bearer TOKEN", "需要管理员令牌：Authorization: Bearer 令牌")
	case need == OperatorOnly:
		return fault.New(fault.Forbidden, "operator-only", "only the operator may do this", "只有管理员可以这样做")
	case c.Role == Diner:
		return fault.New(fault.Forbidden, "forbidden", "a WeChat login opens only the butler", "微信登录只能使用管家")
	case c.Role == Anonymous:
		return fault.New(fault.Unauthenticated, "token-needed", "guests are off here; ask the operator for a token (fairtable player add NAME), and send it as Authorization: Bearer TOKEN",
			"这里不接受访客；请向管理员要一个令牌（fairtable player add 名字），并以 Authorization: Bearer 令牌 发送")
	}
	return fault.New(fault.Forbidden, "forbidden", "this token may not do this; playing needs a player's", "此令牌无权这样做；对局需要玩家令牌")
}

type callerKey struct{}

// With returns a context that carries a caller.
func With(ctx context.Context, c Caller) context.Context {
	return context.WithValue(ctx, callerKey{}, c)
}

// From returns the context's caller, who is anonymous if it has none.
func From(ctx context.Context) Caller {
	if c, found := ctx.Value(callerKey{}).(Caller); found {
		return c
	}
	return Caller{Role: Anonymous}
}
