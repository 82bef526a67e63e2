package access

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"time"

	"github.com/fairtable/fairtable/internal/fault"
	"github.com/fairtable/fairtable/internal/store"
)

const loginFormat = "login/1"

type login struct {
	Format string `json:"format"`
	Diner  string `json:"diner"`
}

// SignIn gives a diner, whom the caller has identified, a token that works until it expires.
func (g *Gate) SignIn(diner string, expires time.Time) (token string, err error) {
	document, err := json.Marshal(login{loginFormat, diner})
	if err != nil {
		return "", err
	}
	token = NewToken()
	return token, g.store.Logins().Add(store.Entry{ID: Hash(token), Document: string(document), ExpiresAt: expires})
}

// SignOut stops a diner's token.
func (g *Gate) SignOut(token string) error {
	err := g.store.Logins().Delete(Hash(token))
	if errors.Is(err, store.ErrNotFound) {
		return fault.New(fault.NotFound, "no-such-login", "send a login's token, as Authorization: Bearer TOKEN", "请以 Authorization: Bearer 令牌 发送登录得到的令牌")
	}
	return err
}

// diner finds who signed in with a token, or returns [store.ErrNotFound].
func (g *Gate) diner(ctx context.Context, token string) (Caller, error) {
	e, err := g.store.Logins().Get(ctx, Hash(token), time.Now())
	if err != nil {
		return Caller{}, err
	}
	var l login
	if err := json.Unmarshal([]byte(e.Document), &l); err != nil || l.Format != loginFormat {
		return Caller{}, errors.Join(err, fmt.Errorf("access: a stored %q is not %s", l.Format, loginFormat))
	}
	return Caller{Role: Diner, Client: string(Diner) + ":" + l.Diner}, nil
}
