package llm

import (
	"context"
	"encoding/json"
	"errors"
	"io"
	"net/http"
	"path"
	"strings"

	"github.com/fairtable/fairtable/lang"
)

// ErrNoList says that an endpoint answers, but has no list of models to try its key on.
var ErrNoList = lang.Errorf("it answers, but lists no models", "接口有应答，但不提供模型列表")

// Probe tries the endpoint and key in an API's usual variables, by asking for the
// list of models, which costs nothing.
func Probe(ctx context.Context, api string, getenv func(string) string) error {
	c, err := New(Settings{Model: "any", API: api}, getenv, nil)
	if err != nil {
		return err
	}
	list := *c.url
	list.Path = path.Dir(strings.TrimSuffix(list.Path, "/completions"))
	request, err := http.NewRequestWithContext(ctx, http.MethodGet, list.JoinPath("models").String(), nil)
	if err != nil {
		return errors.Unwrap(err) // without the URL
	}
	c.dialect.sign(request.Header, c.key)
	response, err := web.Do(request)
	if err != nil {
		return &failure{ErrOutage, c.unconnected(errors.Unwrap(err)).cause}
	}
	defer response.Body.Close()
	data, _ := io.ReadAll(io.LimitReader(response.Body, maxReply)) // a part says enough
	switch status := response.StatusCode; {
	case status == http.StatusNotFound, status == http.StatusMethodNotAllowed, status/100 == 2 && !json.Valid(data):
		return ErrNoList
	case status/100 != 2:
		return &failure{ErrRefused, c.rejected(response, data).cause}
	}
	return nil
}
