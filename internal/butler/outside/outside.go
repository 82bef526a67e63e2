// Package outside is what the butler's clients of web services share. No error
// from it holds an address, since services take their keys there.
package outside

import (
	"context"
	"errors"
	"net/http"
	"net/url"
	"strings"
	"time"

	"github.com/fairtable/fairtable/internal/fault"
	"github.com/fairtable/fairtable/internal/netguard"
	"github.com/fairtable/fairtable/internal/textfile"
	"github.com/fairtable/fairtable/lang"
)

// Overpass refuses a library's stock agent.
const userAgent = "Fairtable/1 (+https://github.com/fairtable/fairtable)"

// A Call is one request.
type Call struct {
	Service string // its name, for errors
	URL     string
	Query   url.Values
	Form    url.Values // makes it a POST
	Timeout time.Duration
	MaxSize int // of the reply, in bytes
}

// A redirect would hand the key on, in the Referer.
var client = &http.Client{CheckRedirect: netguard.NoRedirect}

// Do returns the reply, whatever its status.
func (c Call) Do(ctx context.Context) (status int, body []byte, err error) {
	bounded, cancel := context.WithTimeout(ctx, c.Timeout)
	defer cancel()
	method := http.MethodGet
	if c.Form != nil {
		method = http.MethodPost
	}
	req, err := http.NewRequestWithContext(bounded, method, c.URL, strings.NewReader(c.Form.Encode()))
	if err != nil || req.URL.Host == "" || req.URL.Scheme != "http" && req.URL.Scheme != "https" {
		return 0, nil, Failed(c.Service, lang.T("its address must start with http:// or https://", "地址须以 http:// 或 https:// 开头"))
	}
	if c.Query != nil {
		req.URL.RawQuery = c.Query.Encode()
	}
	req.Header.Set("User-Agent", userAgent)
	if c.Form != nil {
		req.Header.Set("Content-Type", "application/x-www-form-urlencoded")
	}
	reply, err := client.Do(req)
	if err == nil {
		defer reply.Body.Close()
		body, err = textfile.ReadBytes(reply.Body, c.MaxSize)
	}
	switch {
	case ctx.Err() != nil:
		return 0, nil, ctx.Err()
	case errors.Is(err, context.DeadlineExceeded):
		return 0, nil, Failed(c.Service, lang.T("no answer within %v", "%v 内没有响应", c.Timeout))
	case errors.Is(err, textfile.TooLarge(c.MaxSize)):
		return 0, nil, Failed(c.Service, lang.T("its answer is over %d MiB", "响应超过 %d MiB", c.MaxSize>>20))
	case err != nil:
		return 0, nil, Failed(c.Service, lang.T("it cannot be reached, or the connection broke", "无法连接，或连接中断"))
	}
	return reply.StatusCode, body, nil
}

// Failed is the error for a service that gave nothing of use.
func Failed(service string, why lang.Text) error {
	return fault.New(fault.Unavailable, "outside-service", "%s: %s", "%s：%s", service, why)
}

// Unexpected says that a reply is not what the service documents.
func Unexpected(status int) lang.Text {
	return lang.T("its answer (HTTP %d) is not what was asked for", "响应（HTTP %d）不是所请求的内容", status)
}

// Redact takes secrets out of a service's own words.
func Redact(text string, secrets ...string) string {
	for _, secret := range secrets {
		if secret != "" {
			text = strings.NewReplacer(secret, "[key]", url.QueryEscape(secret), "[key]").Replace(text)
		}
	}
	return text
}
