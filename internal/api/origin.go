package api

import (
	"cmp"
	"net"
	"net/http"
	"net/netip"
	"net/url"
	"slices"
	"strings"

	"github.com/fairtable/fairtable/internal/fault"
	"github.com/fairtable/fairtable/internal/netguard"
)

// checkHost stops DNS rebinding, in which a stranger's name points here. That
// takes a name, so over the network any address will do as the Host.
func (g Guards) checkHost(r *http.Request) error {
	name := hostname(&url.URL{Host: r.Host})
	_, notAddress := netip.ParseAddr(name)
	local, _ := r.Context().Value(http.LocalAddrContextKey).(*net.TCPAddr)
	switch {
	case netguard.IsLoopback(name), g.isPublic(name),
		notAddress == nil && local != nil && !local.IP.IsLoopback(),
		slices.ContainsFunc(g.Hosts, func(host string) bool { return strings.EqualFold(host, name) }):
		return nil
	}
	return fault.New(fault.Forbidden, "foreign-host", "this server does not answer to the name %.80q; its operator can allow it with --allow-host or --public-url",
		"本服务不接受主机名 %.80q；管理员可以用 --allow-host 或 --public-url 放行", name)
}

// checkOrigin stops other sites' pages from calling through a visitor's browser.
// A page on another port of this machine is another site.
func (g Guards) checkOrigin(r *http.Request) error {
	origins := r.Header.Values("Origin")
	if len(origins) == 0 {
		return nil
	}
	if origin, err := url.Parse(origins[0]); err == nil && len(origins) == 1 && g.isOwn(origin, &url.URL{Scheme: "http", Host: r.Host}) {
		return nil
	}
	return fault.New(fault.Forbidden, "foreign-origin", "pages of other sites may not call this server", "其他网站的页面不能调用本服务")
}

func (g Guards) isOwn(origin, asked *url.URL) bool {
	name := hostname(origin)
	if g.isPublic(name) && origin.Scheme == g.PublicURL.Scheme && port(origin) == port(g.PublicURL) {
		return true
	}
	// The public name over plain HTTP is not the site that the proxy serves.
	sameName := name == hostname(asked) && !g.isPublic(name) || netguard.IsLoopback(name) && netguard.IsLoopback(hostname(asked))
	return sameName && origin.Scheme == asked.Scheme && port(origin) == port(asked)
}

func (g Guards) isPublic(name string) bool {
	return g.PublicURL != nil && name == hostname(g.PublicURL)
}

func hostname(u *url.URL) string { return strings.ToLower(u.Hostname()) }

func port(u *url.URL) string {
	if u.Scheme == "https" {
		return cmp.Or(u.Port(), "443")
	}
	return cmp.Or(u.Port(), "80")
}

// addressOf is what an anonymous caller's use is counted under. Each proxy adds
// its peer to X-Forwarded-For, so the list is true from the right for as long as
// it names our proxies; the rest is whatever the client wrote.
func (g Guards) addressOf(r *http.Request) string {
	address := parseAddress(r.RemoteAddr)
	for _, hop := range slices.Backward(strings.Split(strings.Join(r.Header.Values("X-Forwarded-For"), ","), ",")) {
		peer := parseAddress(strings.TrimSpace(hop))
		if !g.isProxy(address) || !peer.IsValid() {
			break
		}
		address = peer
	}
	if address.Is6() && !address.IsLoopback() {
		return netip.PrefixFrom(address, 64).Masked().String() // one subscriber has them all
	}
	return address.String()
}

func (g Guards) isProxy(address netip.Addr) bool {
	if len(g.Proxies) == 0 {
		return g.PublicURL != nil && address.IsLoopback()
	}
	return g.PublicURL != nil && slices.ContainsFunc(g.Proxies, func(p netip.Prefix) bool { return p.Contains(address) })
}

// parseAddress reads an address with or without a port. It is zero for anything else.
func parseAddress(text string) netip.Addr {
	address, _ := netip.ParseAddr(text)
	if withPort, err := netip.ParseAddrPort(text); err == nil {
		address = withPort.Addr()
	}
	return address.Unmap().WithZone("")
}
