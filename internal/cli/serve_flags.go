package cli

import (
	"log/slog"
	"net/netip"
	"net/url"
	"strconv"
	"strings"
	"time"

	"github.com/spf13/cobra"
	"github.com/spf13/pflag"

	"github.com/fairtable/fairtable/internal/api"
	"github.com/fairtable/fairtable/internal/arena/lobby"
	"github.com/fairtable/fairtable/internal/butler/desk"
	"github.com/fairtable/fairtable/internal/mcpserver"
	"github.com/fairtable/fairtable/internal/server"
	"github.com/fairtable/fairtable/lang"
)

// serveFlags are a server's Config, and what only the command needs.
type serveFlags struct {
	server.Config
	addr string
	logFlags
	roster rosterFlags
	butler butlerFlags
}

func (a *app) addServeFlags(cmd *cobra.Command, f *serveFlags) {
	flags := cmd.Flags()
	flags.SortFlags = false
	add := func(name string, value pflag.Value, usage lang.Text) { flags.Var(value, name, usage.In(a.lang)) }
	limit := func(name string, to *int, usual int, usage lang.Text) {
		add(name, valueFlag(to, "n", parseLimit), lang.T("%s (default %d)", "%s（默认 %d）", usage, usual))
	}
	flags.StringVar(&f.addr, "addr", "127.0.0.1:8008", a.tr("listen on `host:port`; a port alone is on loopback, and port 0 picks a free one", "监听 `host:port`；只写端口则仅限本机，端口为 0 时自动选一个空闲端口"))
	a.databaseFlag(cmd, &f.DB)
	add("retain", valueFlag(&f.Retain, "age", parseAge),
		lang.T("delete matches, duels, tournaments and unused menus after this long, such as 90d (default: keep everything)", "对局、对决、锦标赛和闲置菜单保留多久，如 90d（默认永久保留）"))
	flags.BoolVar(&f.Guests, "guests", false, a.tr("let a bare name play (default: only on loopback with no proxy)", "允许只凭名字对局（默认仅在本机回环地址且没有代理时开启）"))
	add("clock", spanFlag(&f.Clock, lobby.MinClock, lobby.MaxClock), lang.T("time for each move (default %gs)", "每步时限（默认 %gs）", lobby.DefaultClock.Seconds()))
	add("gather", spanFlag(&f.Gather, time.Millisecond, time.Hour),
		lang.T("how long a table that could start waits for more players (default %v)", "人数已够开局时再等其他玩家多久（默认 %v）", lobby.DefaultGather))
	add("toolsets", listFlag(&f.Toolsets, "names", func(s string) (string, error) { return strings.ToLower(s), nil }),
		lang.T("the MCP tools to offer: %s (default all)", "提供哪些 MCP 工具：%s（默认全部）", strings.Join(mcpserver.Toolsets, ", ")))
	add("public-url", valueFlag(&f.PublicURL, "url", parsePublicURL), lang.T("where a reverse proxy serves this server", "反向代理对外提供本服务的网址"))
	add("proxy", listFlag(&f.Proxies, "addresses", parseNetwork), lang.T("the addresses or networks that the proxy calls from (default loopback)", "反向代理的来源地址或网段（默认本机回环地址）"))
	add("linger", spanFlag(&f.Linger, 0, time.Hour),
		lang.T("how long to go on serving after a stop signal, while /healthz turns a load balancer away", "收到停止信号后继续服务多久，其间 /healthz 会让负载均衡器不再转来请求"))
	add("allow-host", listFlag(&f.Hosts, "names", parseHostname), lang.T("other names that this machine is reached by", "访问本机时还会用到的主机名"))
	limit("rate", &f.Rate, server.DefaultRate, lang.T("calls a second, for each client", "每个客户端每秒的调用次数"))
	add("burst", valueFlag(&f.Burst, "n", parseLimit), lang.T("calls at once, for each client (default 4 times the rate)", "每个客户端的突发调用次数（默认是 --rate 的 4 倍）"))
	limit("max-body", &f.MaxBody, api.DefaultMaxBody, lang.T("bytes in a request's body", "请求体的字节数上限"))
	limit("max-waits", &f.MaxWaits, lobby.DefaultMaxWaits, lang.T("waiting calls at once, for each player", "每个玩家同时等待的调用数"))
	limit("max-streams", &f.MaxStreams, api.DefaultMaxStreams, lang.T("open event streams, for each client", "每个客户端同时打开的事件流数"))
	limit("max-matches", &f.MaxMatches, lobby.DefaultMaxMatches, lang.T("live matches", "同时进行的对局数"))
	add("solvers", valueFlag(&f.Ordering.Solvers, "n", parseLimit), lang.T("orders, judgings and duels at once (default: the cores less one, at least 2)", "同时进行的点餐、评判和对决数（默认：核数减一，至少 2）"))
	a.addRosterFlags(cmd, &f.roster)
	a.addButlerFlags(flags, &f.butler)
	limit("butler-calls", &f.butler.modelCalls, desk.DefaultModelCalls, lang.T("the butler's model calls a day, for all callers but the operator", "管理员以外的所有人每天可让管家调用模型的次数"))
	limit("amap-searches", &f.butler.amapSearches, desk.DefaultAmapSearches, lang.T("Amap searches a day, likewise", "同上，每天的高德搜索次数"))
	a.addLogFlags(flags, &f.logFlags, lang.T("debug logs every request", "debug 会记录每个请求"))
}

func parseLimit(s string) (int, error) {
	n, err := strconv.Atoi(s)
	if err != nil || n < 1 || n > 1e9 {
		return 0, lang.Errorf("%.40q is not a whole number from 1 to a billion", "%.40q 不是 1 到十亿之间的整数", s)
	}
	return n, nil
}

// parsePublicURL does not repeat a bad URL, which may hold a password.
func parsePublicURL(s string) (*url.URL, error) {
	u, err := url.Parse(strings.TrimSuffix(s, "/"))
	if err != nil || u.Scheme != "http" && u.Scheme != "https" || u.Hostname() == "" || *u != (url.URL{Scheme: u.Scheme, Host: u.Host}) {
		return nil, lang.Errorf("give a scheme and a host with no path, such as https://arena.example.com", "请只给出协议和主机名，不带路径，如 https://arena.example.com")
	}
	return u, nil
}

func parseNetwork(s string) (netip.Prefix, error) {
	if address, err := netip.ParseAddr(s); err == nil {
		return address.Unmap().Prefix(address.Unmap().BitLen())
	}
	network, err := netip.ParsePrefix(s)
	if err != nil {
		return network, lang.Errorf("%.60q is not an address or a network, such as 10.0.0.5 or 10.0.0.0/8", "%.60q 不是 IP 地址或网段，如 10.0.0.5 或 10.0.0.0/8", s)
	}
	return network, nil
}

// parseHostname drops a port, which the check of Host ignores.
func parseHostname(s string) (string, error) {
	if s == "" || strings.ContainsAny(s, "/*@ ") {
		return "", lang.Errorf("give a host's name alone, such as arena.lan", "请只给出主机名，如 arena.lan")
	}
	if _, err := netip.ParseAddr(s); err == nil {
		return s, nil
	}
	return (&url.URL{Host: s}).Hostname(), nil
}

func parseLevel(s string) (level slog.Level, _ error) {
	if level.UnmarshalText([]byte(s)) != nil {
		return 0, lang.Errorf("use debug, info, warn or error", "只能是 debug、info、warn 或 error")
	}
	return level, nil
}
