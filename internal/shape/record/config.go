package record

import (
	"cmp"
	"encoding/json"
	"maps"
	"slices"

	"github.com/fairtable/fairtable/internal/lazy"
	"github.com/fairtable/fairtable/internal/shape/scan"
	"github.com/fairtable/fairtable/internal/shape/wire"
	"github.com/fairtable/fairtable/internal/spell"
	"github.com/fairtable/fairtable/lang"
)

// FromConfig finds a server in an mcp.json. The name may be empty if there is only one.
func FromConfig(text []byte, name string) (t wire.Target, err error) {
	if text, err = withoutComments(text); err != nil {
		return t, err
	}
	servers := map[string]scan.Value{}
	for _, place := range [][]string{{"mcp", "servers"}, {"servers"}, {"mcpServers"}} {
		members, _ := scan.Value(text).Get(place...).Members() // each host has its own place
		maps.Copy(servers, members)
	}
	names := slices.Sorted(maps.Keys(servers))
	if name == "" && len(names) == 1 {
		name = names[0]
	}
	switch {
	case len(names) == 0:
		return t, lang.Errorf(`no server is listed under "mcpServers" or "servers"`, `"mcpServers" 或 "servers" 下没有任何服务`)
	case name == "":
		return t, lang.Errorf("choose a server with --server%s", "请用 --server 选择一个服务%s", spell.Hint("", names))
	case servers[name] == nil:
		return t, lang.Errorf("no server %.60q%s", "没有服务 %.60q%s", name, spell.Hint(name, names))
	case servers[name].Get("type").Text() == "sse":
		return t, lang.Errorf("%.60q uses the retired HTTP+SSE transport; use its Streamable HTTP address", "%.60q 使用已弃用的 HTTP+SSE 传输；请改用它的 Streamable HTTP 地址", name)
	case json.Unmarshal(servers[name], &t) != nil:
		return t, lang.Errorf("%.60q: command, url and the values of args, env and headers must be strings", "%.60q：command、url 以及 args、env、headers 的值都必须是字符串", name)
	}
	t.URL = cmp.Or(t.URL, servers[name].Get("serverUrl").Text(), servers[name].Get("httpUrl").Text(), servers[name].Get("baseUrl").Text())
	return t, nil
}

var variable = lazy.Regexp(`\$\{(?:env:)?([^}:]+(?::[^-}][^}]*)?)(:-[^}]*)?\}`)

// Expand fills in ${NAME}, ${env:NAME} and ${NAME:-default}, and checks that the target is one server.
func Expand(t wire.Target, getenv func(string) string) (wire.Target, error) {
	var unset error
	fill := func(text string) string {
		return variable.ReplaceAllStringFunc(text, func(reference string) string {
			parts := variable.FindStringSubmatch(reference)
			if value := getenv(parts[1]); value != "" {
				return value
			}
			if parts[2] != "" {
				return parts[2][len(":-"):]
			}
			unset = cmp.Or(unset, lang.Errorf("the server's settings need the environment variable %.60s, which is not set", "服务设置需要环境变量 %.60s，但它没有设置", parts[1]))
			return ""
		})
	}
	t.Command, t.Dir, t.URL = fill(t.Command), fill(t.Dir), fill(t.URL)
	t.Args, t.Env, t.Headers = slices.Clone(t.Args), maps.Clone(t.Env), maps.Clone(t.Headers)
	for i, arg := range t.Args {
		t.Args[i] = fill(arg)
	}
	for _, settings := range []map[string]string{t.Env, t.Headers} {
		for _, name := range slices.Sorted(maps.Keys(settings)) {
			settings[name] = fill(settings[name])
		}
	}
	if unset == nil && (t.Command == "") == (t.URL == "") {
		return t, lang.Errorf("a server has either a command or a url", "服务必须且只能有 command 和 url 之一")
	}
	return t, unset
}
