package cli

import (
	"context"
	"errors"
	"net"
	"net/netip"
	"net/url"
	"strconv"
	"strings"
	"syscall"

	"github.com/spf13/cobra"

	"github.com/fairtable/fairtable/internal/access"
	"github.com/fairtable/fairtable/internal/butler/wechat"
	"github.com/fairtable/fairtable/internal/server"
	"github.com/fairtable/fairtable/internal/store"
	"github.com/fairtable/fairtable/internal/term"
	"github.com/fairtable/fairtable/lang"
)

const (
	operatorVariable = "FAIRTABLE_OPERATOR_TOKEN"
	minOperatorToken = 16 // characters
)

func (a *app) serveCommand() *cobra.Command {
	var f serveFlags
	cmd := &cobra.Command{
		Use:   "serve",
		Short: a.tr("Host the web app, MCP and the HTTP API", "启动服务：网页、MCP 和 HTTP API"),
		Example: "  fairtable serve\n  fairtable serve --addr 0.0.0.0:8008 --db arena.db\n" +
			"  fairtable serve --public-url https://arena.example.com\n" +
			"  fairtable serve --db postgres://fairtable@db.lan/fairtable --linger 10s",
		Args: arguments(0, 0),
		RunE: func(cmd *cobra.Command, _ []string) error {
			if err := a.completeServe(&f); err != nil {
				return err
			}
			listener, err := listen(f.addr)
			if err != nil {
				return err
			}
			defer listener.Close()
			bound := listener.Addr().(*net.TCPAddr).AddrPort()
			if !cmd.Flags().Changed("guests") {
				f.Guests = f.isLocal(bound.Addr())
			}
			return a.serve(cmd.Context(), f, listener, bound)
		},
	}
	a.addServeFlags(cmd, &f)
	return cmd
}

// completeServe fills in what no flag gives.
func (a *app) completeServe(f *serveFlags) (err error) {
	f.Games, f.Lang, f.OperatorToken = a.games, a.lang, strings.TrimSpace(a.Getenv(operatorVariable))
	if f.Ordering.Shop, err = a.optionalShop(); err != nil {
		return err
	}
	unsendable := func(r rune) bool { return r <= ' ' || r > '~' }
	switch {
	case f.OperatorToken != "" && (len(f.OperatorToken) < minOperatorToken || strings.ContainsFunc(f.OperatorToken, unsendable)):
		return lang.Errorf("%s needs at least %d characters, all ASCII and none a space; unset it to get a fresh token",
			"%s 至少要 %d 个字符，且只能是不含空格的 ASCII 字符；不设置它则会自动生成令牌", operatorVariable, minOperatorToken)
	case len(f.Proxies) > 0 && f.PublicURL == nil:
		return lang.Errorf("--proxy needs --public-url too", "--proxy 需要和 --public-url 一起使用")
	}
	f.Log = a.logger(f.logFlags)
	roster, err := a.roster(f.roster)
	if err != nil {
		return err
	}
	f.Roster = *roster
	if f.Butler, err = a.butlerConfig(f.butler); err != nil {
		return err
	}
	if f.WeChat, err = wechat.FromEnv(a.Getenv); err != nil {
		return err
	}
	f.DB, err = a.databasePath(f.DB)
	return err
}

// isLocal reports whether only this machine's own programs can call.
func (f serveFlags) isLocal(bound netip.Addr) bool {
	return bound.IsLoopback() && f.PublicURL == nil && len(f.Hosts) == 0
}

// windowsAddressInUse is WSAEADDRINUSE, which Go does not take for [syscall.EADDRINUSE].
const windowsAddressInUse = syscall.Errno(10048)

// listen takes a port with no host to mean loopback.
func listen(addr string) (net.Listener, error) {
	if port := strings.TrimPrefix(addr, ":"); port != "" && strings.Trim(port, "0123456789") == "" {
		addr = "127.0.0.1:" + port
	}
	if _, port, err := net.SplitHostPort(addr); err != nil || !isPort(port) {
		return nil, lang.Errorf("--addr takes host:port, such as 127.0.0.1:8008, not %.60q", "--addr 应写成 主机:端口，如 127.0.0.1:8008，而不是 %.60q", addr)
	}
	switch listener, err := net.Listen("tcp", addr); {
	case errors.Is(err, syscall.EADDRINUSE), errors.Is(err, windowsAddressInUse):
		return nil, lang.Errorf("%s is in use, perhaps by another fairtable serve; stop that, or give another --addr", "%s 已被占用，可能是另一个 fairtable serve；请停掉它，或用 --addr 换一个地址", addr)
	case err != nil:
		return nil, lang.Errorf("cannot listen on %.60s: %v", "无法监听 %.60s：%v", addr, err)
	default:
		return listener, nil
	}
}

func isPort(s string) bool {
	_, err := strconv.ParseUint(s, 10, 16)
	return err == nil
}

func (a *app) serve(ctx context.Context, f serveFlags, listener net.Listener, bound netip.AddrPort) error {
	at := addressesOf(bound, f.PublicURL)
	at.DB, at.Guests = store.Describe(f.DB), f.Guests
	f.Butler.Address = strings.TrimSuffix(at.MCP, "/mcp")
	if f.OperatorToken == "" {
		f.OperatorToken, f.ShareOperator = access.NewToken(), true
		at.OperatorToken, at.OperatorLink = f.OperatorToken, at.Monitor+"#token="+f.OperatorToken
	}
	if host, _, _ := net.SplitHostPort(f.addr); host != "" && net.ParseIP(host) == nil {
		f.Hosts = append(f.Hosts, host)
	}
	if a.Getenv("GOGC") == "" {
		defer server.TuneCollector()()
	}
	s, err := server.Open(ctx, f.Config)
	if err != nil {
		return err
	}
	if err = a.answer(at, at.print); err == nil {
		f.Log.Info("serving", "addr", at.Addr, "guests", f.Guests, "live_matches", s.Arena.Counts().LiveMatches)
		err = s.Serve(ctx, listener)
	}
	return errors.Join(err, s.Close())
}

// addresses say where a server can be reached.
type addresses struct {
	Addr    string `json:"addr"`
	URL     string `json:"url"` // from this machine; the rest are through the proxy, if there is one
	MCP     string `json:"mcp"`
	API     string `json:"api"`
	Monitor string `json:"monitor"`
	DB      string `json:"db"`
	Guests  bool   `json:"guests"`
	// These are set only for a fresh token, which has no other way to be known.
	OperatorToken string `json:"operator_token,omitempty"`
	OperatorLink  string `json:"operator_link,omitempty"`
}

func addressesOf(bound netip.AddrPort, public *url.URL) addresses {
	reached := netip.AddrPortFrom(bound.Addr().Unmap(), bound.Port())
	at := addresses{Addr: reached.String()}
	if reached.Addr().IsUnspecified() {
		reached = netip.AddrPortFrom(netip.MustParseAddr("127.0.0.1"), bound.Port())
	}
	at.URL = "http://" + reached.String()
	base := at.URL
	if public != nil {
		base = public.String()
	}
	at.MCP, at.API, at.Monitor = base+"/mcp", base+"/api/v1", base+"/monitor/"
	return at
}

func (at addresses) print(p *term.Printer) {
	if at.URL == "http://"+at.Addr {
		p.Linef("Fairtable is serving at %s", "Fairtable 已启动：%s", at.URL)
	} else {
		p.Linef("Fairtable is serving at %s and on every other address of this machine", "Fairtable 已启动：%s ，本机的其他地址也可访问", at.URL)
	}
	operator := lang.T("the token in %s", "使用 %s 中的令牌", operatorVariable)
	if at.OperatorLink != "" {
		operator = lang.Same(at.OperatorLink)
	}
	guests := lang.T(`off; give each agent a token with "fairtable player add NAME"`, `关闭；请用 "fairtable player add 名字" 给每个智能体发令牌`)
	if at.Guests {
		guests = lang.T("on; anyone who can call may play under any unregistered name", "开启；能访问本服务的人都可以用任何未注册的名字对局")
	}
	p.Blank()
	p.Table("ll", [][]any{
		{lang.T("Agents (MCP)", "智能体（MCP）"), at.MCP},
		{lang.T("Web app", "网页"), at.URL + "/"},
		{lang.T("Operator", "管理员"), operator},
		{"OpenAPI", at.API + "/openapi.json"},
		{lang.T("Database", "数据库"), at.DB},
		{lang.T("Guests", "访客"), guests},
	})
	p.Blank()
	if at.OperatorLink != "" {
		p.Linef("The operator's link shows every card and thought, so keep it from the players.", "管理员链接能看到所有手牌和思考，请不要给玩家。")
	}
	if store.IsPostgres(at.DB) {
		p.Linef("Ctrl-C stops this node; live matches go on at the database's other nodes, or at the next start.", "按 Ctrl-C 停止本节点；进行中的对局会在同一数据库的其他节点上继续，或在下次启动时继续。")
		return
	}
	p.Linef("Ctrl-C stops the server; live matches go on at its next start.", "按 Ctrl-C 停止服务；进行中的对局会在下次启动时继续。")
}
