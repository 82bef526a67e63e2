package advisor

import (
	"cmp"
	"context"
	"encoding/json"
	"errors"
	"io"
	"net/http"
	"net/url"
	"slices"
	"strings"

	"github.com/fairtable/fairtable/internal/lazy"
	"github.com/fairtable/fairtable/internal/llm"
	"github.com/fairtable/fairtable/internal/netguard"
	"github.com/fairtable/fairtable/lang"
)

// The variables that set OpenClaw up.
const (
	gatewayEnv = "OPENCLAW_GATEWAY_URL"
	tokenEnv   = "OPENCLAW_GATEWAY_TOKEN"
	cliEnv     = "OPENCLAW_CLI_PATH"
	profileEnv = "OPENCLAW_PROFILE"
	agentEnv   = "FAIRTABLE_OPENCLAW_AGENT"
)

// noResponse is what OpenClaw says, as a success, when its agent said nothing.
const noResponse = "No response from OpenClaw."

var plainName = lazy.Regexp(`^[A-Za-z0-9][A-Za-z0-9_-]{0,63}$`)

// OpenClaw returns an advisor on the gateway that the environment names, or
// else on the CLI, or nil if it names neither. Only an agent kept for the
// butler is ever addressed, because the default one has tools.
func OpenClaw(getenv func(string) string) (*Advisor, error) {
	env := func(name string) string { return strings.TrimSpace(getenv(name)) }
	agent := strings.ToLower(cmp.Or(env(agentEnv), "butler"))
	var send sender
	var err error
	switch {
	case env(gatewayEnv) == "" && env(cliEnv) == "":
		return nil, nil
	case !plainName.MatchString(agent), slices.Contains([]string{"main", "default"}, strings.TrimRight(agent, "-")):
		err = lang.Errorf("%s: must name an agent without tools, and not main or default", "%s：应为一个没有工具的智能体，不能是 main 或 default", agentEnv)
	case env(gatewayEnv) != "":
		send, err = gateway(env, agent)
	default:
		send, err = command(env, agent)
	}
	if err != nil {
		return nil, err
	}
	return &Advisor{name: "openclaw/" + agent, send: func(ctx context.Context, instructions, data string) (string, error) {
		answer, err := send(ctx, instructions, data)
		if err == nil && slices.Contains([]string{"", noResponse}, strings.TrimSpace(answer)) {
			err = lang.Errorf("the agent gave no answer", "智能体没有回答")
		}
		return answer, err
	}}, nil
}

func gateway(env func(string) string, agent string) (sender, error) {
	base, err := url.Parse(env(gatewayEnv))
	if err == nil {
		base.Scheme = map[string]string{"ws": "http", "wss": "https", "http": "http", "https": "https"}[base.Scheme]
	}
	if err != nil || base.Scheme == "" || base.Host == "" {
		return nil, lang.Errorf("%s: must be an address such as ws://127.0.0.1:18789", "%s：应为 ws://127.0.0.1:18789 这样的地址", gatewayEnv)
	}
	base.Path = strings.TrimSuffix(strings.TrimRight(base.Path, "/"), "/v1") + "/v1"
	settings := llm.Settings{Model: "openclaw/" + agent, URL: base.String(), Retries: new(1), ExtraBody: json.RawMessage(`{"tool_choice":"none"}`)}
	if env(tokenEnv) != "" {
		settings.KeyEnv = tokenEnv
	}
	client, err := llm.New(settings, env, nil)
	if err != nil {
		return nil, err
	}
	return func(ctx context.Context, instructions, data string) (string, error) {
		if err := findAgent(ctx, base.JoinPath("models").String(), env(tokenEnv), agent); err != nil {
			return "", err
		}
		return chat(client)(ctx, instructions, data)
	}, nil
}

// web follows no redirect, which would carry the token to another place.
var web = &http.Client{CheckRedirect: netguard.NoRedirect}

// findAgent makes sure that the gateway has the agent, lest it hand the text to
// its default one instead.
func findAgent(ctx context.Context, address, token, agent string) error {
	request, err := http.NewRequestWithContext(ctx, http.MethodGet, address, nil)
	if err != nil {
		return errors.Unwrap(err) // without the URL
	}
	if token != "" {
		request.Header.Set("Authorization", "Bearer "+token)
	}
	response, err := web.Do(request)
	if err != nil {
		return lang.Errorf("the gateway cannot be reached: %v", "连不上网关：%v", errors.Unwrap(err))
	}
	defer response.Body.Close()
	type model struct{ ID string }
	var list struct{ Data []model }
	unreadable := json.NewDecoder(io.LimitReader(response.Body, maxOutput)).Decode(&list) != nil
	switch status := response.StatusCode; {
	case status == http.StatusUnauthorized, status == http.StatusForbidden:
		return lang.Errorf("the gateway refused the token; check %s", "网关拒绝了令牌；请检查 %s", tokenEnv)
	case status == http.StatusNotFound, status == http.StatusMethodNotAllowed, status == http.StatusOK && unreadable:
		return lang.Errorf("the gateway's HTTP endpoint is off; set gateway.http.endpoints.chatCompletions.enabled to true",
			"网关的 HTTP 接口没有开启；请把 gateway.http.endpoints.chatCompletions.enabled 设为 true")
	case status != http.StatusOK:
		return lang.Errorf("the gateway answered HTTP %d", "网关返回了 HTTP %d", status)
	case !slices.Contains(list.Data, model{"openclaw/" + agent}):
		return lang.Errorf(`the gateway has no agent %q, so nothing was sent; add one with tools: {deny: ["*"]}`,
			`网关上没有智能体 %q，因此什么都没有发送；请添加一个，并设置 tools: {deny: ["*"]}`, agent)
	}
	return nil
}
