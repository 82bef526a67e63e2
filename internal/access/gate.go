package access

import (
	"context"
	"crypto/rand"
	"crypto/sha256"
	"crypto/subtle"
	"encoding/hex"
	"errors"
	"strings"
	"time"

	"github.com/fairtable/fairtable/internal/fault"
	"github.com/fairtable/fairtable/internal/store"
)

// A Gate turns tokens into callers, and names into identities. It asks the
// store every time, so a token that another process revokes stops at once.
type Gate struct {
	store    *store.Store
	guests   bool
	operator string // the hash of the operator's token
}

// NewGate returns a gate. With an empty operatorToken there is no operator.
func NewGate(s *store.Store, operatorToken string, guests bool) *Gate {
	return &Gate{s, guests, Hash(operatorToken)}
}

// Guests reports whether a bare name may play.
func (g *Gate) Guests() bool { return g.guests }

// NewToken returns a secret of 130 random bits. That many need no slow hash.
func NewToken() string { return "ft_" + strings.ToLower(rand.Text()) }

// Hash is all that is stored of a token.
func Hash(token string) string {
	sum := sha256.Sum256([]byte(token))
	return hex.EncodeToString(sum[:])
}

// Authenticate finds the caller who has a token, which may be empty. A wrong
// token is a fault, and never falls back to being anonymous.
func (g *Gate) Authenticate(ctx context.Context, token, address string) (Caller, error) {
	if token == "" {
		return Caller{Role: Anonymous, Client: address}, nil
	}
	if subtle.ConstantTimeCompare([]byte(Hash(token)), []byte(g.operator)) == 1 {
		return theOperator, nil
	}
	for _, find := range []func(context.Context, string) (Caller, error){g.player, g.diner, g.operatorOfNode} {
		if c, err := find(ctx, token); !errors.Is(err, store.ErrNotFound) {
			return c, err
		}
	}
	return Caller{}, fault.New(fault.Unauthenticated, "bad-token", "the token is unknown or revoked", "令牌无效或已被吊销")
}

var theOperator = Caller{Role: Operator, Client: string(Operator)}

func (g *Gate) player(ctx context.Context, token string) (Caller, error) {
	p, err := g.store.PlayerByToken(ctx, Hash(token))
	if err != nil {
		return Caller{}, err
	}
	return Caller{Role: Player, Name: p.Name, Client: Identity{Registered, p.Name}.Key()}, nil
}

// operatorOfNode accepts the token that another node printed, while that node lives.
func (g *Gate) operatorOfNode(ctx context.Context, token string) (Caller, error) {
	switch sure, err := g.store.PrintedByNode(ctx, Hash(token)); {
	case err != nil:
		return Caller{}, err
	case !sure:
		return Caller{}, fault.New(fault.Unavailable, fault.StoreDown, "the node that printed this token has not been heard from since an outage; try again in a few seconds",
			"发出这个令牌的节点在服务中断后还没有回应；请过几秒再试")
	}
	return theOperator, nil
}

// Identify says who a caller plays as, given the name that they sent. A player
// may leave it empty.
func (g *Gate) Identify(ctx context.Context, c Caller, name string) (Identity, error) {
	if err := g.Allow(c, Seated); err != nil {
		return Identity{}, err
	}
	if c.Role == Player {
		if name != "" && fold(name) != fold(c.Name) {
			return Identity{}, fault.New(fault.Forbidden, "wrong-name", "this token plays as %q, and under no other name", "此令牌只能以 %q 的名字对局", c.Name)
		}
		return Identity{Registered, c.Name}, nil
	}
	if err := checkName(name); err != nil {
		return Identity{}, err
	}
	id, err := g.Lookup(ctx, name)
	if err == nil && id.Kind != Guest {
		return Identity{}, fault.New(fault.Unauthenticated, "name-registered", "the name %q is registered, and works only with its token", "名字 %q 已被注册，必须带上它的令牌", name)
	}
	return id, err
}

// Lookup says whose statistics a name stands for. It proves nothing about who asks.
func (g *Gate) Lookup(ctx context.Context, name string) (Identity, error) {
	if id := ParseKey(name); id.Name != "" && !id.Outside() {
		id.Name, _, _ = strings.Cut(id.Name, "#") // a number, as in bot:strong#2, only tells copies apart
		return id, nil
	}
	p, err := g.store.PlayerByName(ctx, fold(name))
	if errors.Is(err, store.ErrNotFound) {
		return Identity{Guest, name}, nil
	}
	return Identity{Registered, p.Name}, err
}

// Opponent is [Gate.Lookup] for somebody to play against. It refuses a name that
// could never come, so that nobody waits for it.
func (g *Gate) Opponent(ctx context.Context, name string) (Identity, error) {
	switch plain := strings.ToLower(strings.TrimSpace(name)); {
	case plain == string(Bot):
		return Identity{Bot, "random"}, nil // the one that every game has
	case !ParseKey(plain).Outside() && strings.Contains(plain, ":"):
		name = plain
	}
	who, err := g.Lookup(ctx, name)
	switch {
	case err != nil || who.Kind != Guest:
		return who, err
	case !g.guests:
		return Identity{}, fault.New(fault.NotFound, "unknown-opponent", "no player is registered as %.64q", "没有名为 %.64q 的注册玩家", name)
	}
	if err := checkName(name); err != nil {
		return Identity{}, fault.New(fault.Invalid, "unknown-opponent", "nobody can have the opponent's name: %v", "不可能有叫这个名字的对手：%v", err)
	}
	return who, nil
}

// Register gives a new or revoked name a token, of which only the hash is kept.
func (g *Gate) Register(name string) (token string, err error) {
	if err := checkName(name); err != nil {
		return "", err
	}
	token = NewToken()
	switch err := g.store.AddPlayer(fold(name), name, Hash(token), time.Now()); {
	case errors.Is(err, store.ErrExists):
		return "", fault.New(fault.Conflict, "name-taken", "%q is registered already; revoke it first to give it a new token", "%q 已被注册；要换令牌请先吊销", name)
	case err != nil:
		return "", err
	}
	return token, nil
}

// Revoke stops a name's token. The name stays taken, and keeps its statistics.
func (g *Gate) Revoke(name string) error {
	err := g.store.RevokePlayer(fold(name))
	if errors.Is(err, store.ErrNotFound) {
		return fault.New(fault.NotFound, "no-such-player", "no player is registered as %.64q", "没有名为 %.64q 的注册玩家", name)
	}
	return err
}

// Players lists the registered names.
func (g *Gate) Players(ctx context.Context, page store.Page) ([]store.Player, error) {
	return g.store.Players(ctx, page)
}
