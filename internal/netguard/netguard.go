// Package netguard has the two checks that keep a secret, or a local privilege,
// from leaving the place that it was meant for.
package netguard

import (
	"net/http"
	"net/netip"
)

// IsLoopback reports whether a host, given without a port, is this machine by
// its spelling alone. No name is looked up.
func IsLoopback(host string) bool {
	address, err := netip.ParseAddr(host)
	return host == "localhost" || err == nil && address.IsLoopback()
}

// NoRedirect is the CheckRedirect of an [http.Client] whose requests hold a key.
// The redirect itself is returned as the response.
func NoRedirect(*http.Request, []*http.Request) error { return http.ErrUseLastResponse }
