package cli

import (
	"net/netip"
	"testing"
)

func TestWhatAnAddressMeans(t *testing.T) {
	for bound, want := range map[string]struct {
		url    string
		guests bool
	}{
		"127.0.0.1:8008":          {"http://127.0.0.1:8008", true},
		"[::ffff:127.0.0.1]:8008": {"http://127.0.0.1:8008", true},
		"[::1]:8008":              {"http://[::1]:8008", true},
		"0.0.0.0:8008":            {"http://127.0.0.1:8008", false},
		"[::]:8008":               {"http://127.0.0.1:8008", false},
		"192.0.2.7:8008":          {"http://192.0.2.7:8008", false},
	} {
		at := netip.MustParseAddrPort(bound)
		if url, guests := addressesOf(at, nil).URL, (serveFlags{}).isLocal(at.Addr()); url != want.url || guests != want.guests {
			t.Errorf("%s: reached at %s with guests %v, want %+v", bound, url, guests, want)
		}
	}
}
