package llm

import (
	"cmp"
	"encoding/json"
	"net/url"
	"strings"
	"time"

	"github.com/fairtable/fairtable/internal/lazy"
	"github.com/fairtable/fairtable/internal/spell"
	"github.com/fairtable/fairtable/lang"
)

// The APIs.
const (
	OpenAI    = "openai"
	Anthropic = "anthropic"
)

// Settings say which model to call, and how. They hold no key, only the name of
// the variable that does.
type Settings struct {
	Model string `json:"model,omitempty"`
	// API is OpenAI, the default, or Anthropic.
	API string `json:"api,omitempty"`
	// URL is the base URL. If it is empty, the API's usual variables give the
	// URL and the key; with a URL, only KeyEnv's key is sent.
	URL    string `json:"url,omitempty"`
	KeyEnv string `json:"key_env,omitempty"`
	// ExtraBody's fields go into every request, over our own. Null removes one.
	ExtraBody json.RawMessage `json:"extra_body,omitempty"`
	Price     *Price          `json:"price,omitempty"`
	// Timeout is for one attempt; without it, the client finds one that fits
	// the model. Retries is how many attempts follow an outage.
	Timeout Duration `json:"timeout,omitempty"`
	Retries *int     `json:"retries,omitempty"`
}

const (
	defaultRetries = 6
	maxRetries     = 1000
)

// A Duration is a positive time, written as "90s" or "2m".
type Duration time.Duration

// MarshalText writes the time as UnmarshalText reads it.
func (d Duration) MarshalText() ([]byte, error) { return []byte(time.Duration(d).String()), nil }

// UnmarshalText refuses a bare number, which could be in any unit.
func (d *Duration) UnmarshalText(text []byte) error {
	parsed, err := time.ParseDuration(strings.ToLower(strings.TrimSpace(string(text))))
	if err != nil || parsed <= 0 {
		return lang.Errorf("%.40q is not a time such as 90s or 2m", "%.40q 不是 90s 或 2m 这样的时长", text)
	}
	*d = Duration(parsed)
	return nil
}

// An api is one wire format, and where its users keep their URL and key.
type api struct {
	urlEnv, keyEnv, url string
	dialect             dialect
}

var apis = map[string]api{
	OpenAI:    {"OPENAI_BASE_URL", "OPENAI_API_KEY", "https://api.openai.com/v1", openAI{}},
	Anthropic: {"ANTHROPIC_BASE_URL", "ANTHROPIC_API_KEY", "https://api.anthropic.com", anthropic{}},
}

func (s Settings) api() (api, bool) {
	found, known := apis[cmp.Or(strings.ToLower(strings.TrimSpace(s.API)), OpenAI)]
	return found, known
}

var variableName = lazy.Regexp(`^[A-Z_][A-Z0-9_]{0,63}$|^[a-z]+(_[a-z0-9]{1,12})+$`)

// Check finds the faults that need no environment. Its errors start with the
// field, and quote nothing that could be a key.
func (s Settings) Check() error {
	_, known := s.api()
	extra, extraErr := s.extra()
	switch {
	case strings.TrimSpace(s.Model) == "":
		return lang.Errorf("model: is missing", "model：缺少模型名")
	case !known:
		return lang.Errorf("api: %.20q is unknown%s", "api：没有 %.20q 这种接口%s", s.API, spell.Hint(s.API, []string{OpenAI, Anthropic}))
	case s.KeyEnv != "" && !variableName.MatchString(s.KeyEnv):
		return lang.Errorf("key_env: must name an environment variable, such as DEEPSEEK_API_KEY, and not be the key itself",
			"key_env：应为环境变量的名字（例如 DEEPSEEK_API_KEY），而不是密钥本身")
	case extraErr != nil:
		return lang.Errorf("extra_body: must be an object", "extra_body：应为对象")
	case string(extra["stream"]) == "true":
		return lang.Errorf("extra_body: streamed replies are not read; leave out stream", "extra_body：不支持流式回复，请去掉 stream")
	case !s.Price.valid():
		return lang.Errorf("price: must be from 0 to 1000000 for a million tokens", "price：每百万 token 的价格应在 0 到 1000000 之间")
	case s.Retries != nil && (*s.Retries < 0 || *s.Retries > maxRetries):
		return lang.Errorf("retries: must be from 0 to %d", "retries：应在 0 到 %d 之间", maxRetries)
	case s.URL != "":
		_, err := parseURL("url", s.URL)
		return err
	}
	return nil
}

func (s Settings) extra() (fields map[string]json.RawMessage, err error) {
	if len(s.ExtraBody) > 0 {
		err = json.Unmarshal(s.ExtraBody, &fields)
	}
	return fields, err
}

// locate returns the base URL and the key, which may be empty.
func (s Settings) locate(getenv func(string) string) (*url.URL, string, error) {
	usual, _ := s.api()
	source, base, keyEnv := "url", s.URL, s.KeyEnv
	if base == "" {
		source, base, keyEnv = usual.urlEnv, strings.TrimSpace(getenv(usual.urlEnv)), cmp.Or(keyEnv, usual.keyEnv)
	}
	var key string
	if keyEnv != "" {
		key = strings.TrimSpace(getenv(keyEnv))
	}
	switch {
	case key == "" && s.KeyEnv != "":
		return nil, "", lang.Errorf("the environment variable %s, which should hold the key, is not set", "应存放密钥的环境变量 %s 没有设置", keyEnv)
	case key == "" && base == "":
		return nil, "", lang.Errorf("set %s to the model's endpoint, and %s if it needs a key", "请把 %s 设为模型的接口地址；如需密钥，再设置 %s", usual.urlEnv, keyEnv)
	case strings.ContainsFunc(key, func(r rune) bool { return r < ' ' || r > '~' }):
		return nil, "", lang.Errorf("%s holds a character that no key has", "%s 里有密钥中不可能出现的字符", keyEnv)
	}
	parsed, err := parseURL(source, cmp.Or(base, usual.url))
	return parsed, key, err
}

func parseURL(source, text string) (*url.URL, error) {
	parsed, err := url.Parse(strings.TrimSpace(text))
	if err != nil || parsed.Host == "" || parsed.Scheme != "http" && parsed.Scheme != "https" {
		return nil, lang.Errorf("%s: must start with http:// or https://, as in http://127.0.0.1:8080/v1", "%s：应以 http:// 或 https:// 开头，例如 http://127.0.0.1:8080/v1", source)
	}
	return parsed, nil
}
