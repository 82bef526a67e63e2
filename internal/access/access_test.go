package access_test

import (
	"cmp"
	"strings"
	"testing"

	"github.com/fairtable/fairtable/internal/access"
	"github.com/fairtable/fairtable/internal/fault"
	"github.com/fairtable/fairtable/internal/store/storetest"
)

func code(err error) string {
	if err == nil {
		return ""
	}
	return fault.Of(err).Code
}

func TestNeeds(t *testing.T) {
	// Anonymous, diner, player and operator with guests off; then with them on.
	for need, want := range map[access.Need]string{
		0: "--------", access.Anyone: "++++++++", access.Seated: "--+-++++", access.Trusted: "--++++++", access.Dining: "-+++++++", access.OperatorOnly: "---+---+",
	} {
		var got []byte
		for _, guests := range []bool{false, true} {
			for _, role := range []access.Role{access.Anonymous, access.Diner, access.Player, access.Operator} {
				got = append(got, map[bool]byte{true: '+', false: '-'}[access.NewGate(nil, "", guests).Allow(access.Caller{Role: role}, need) == nil])
			}
		}
		if string(got) != want {
			t.Errorf("need %d: %s, want %s", need, got, want)
		}
	}
}

func TestARegisteredNameWorksOnlyWithItsToken(t *testing.T) {
	gate, ctx := access.NewGate(storetest.Open(t), "op", true), t.Context()
	playAs := func(token, name string) string {
		caller, err := gate.Authenticate(ctx, token, "127.0.0.1")
		var id access.Identity
		if err == nil {
			id, err = gate.Identify(ctx, caller, name)
		}
		if err != nil {
			return code(err)
		}
		return id.Key()
	}
	expect := func(cases ...[3]string) {
		t.Helper()
		for _, c := range cases {
			if got := playAs(c[0], c[1]); got != c[2] {
				t.Errorf("%q with token %q: %s, want %s", c[1], c[0], got, c[2])
			}
		}
	}
	expect([3]string{"", "Ann", "guest:Ann"}, [3]string{"", "00:1A:2B", "guest:00:1A:2B"}, [3]string{"guess", "Ann", "bad-token"},
		[3]string{"", " ", "name-needed"}, [3]string{"", "a\nb", "bad-name"}, [3]string{"", "ＢＯＴ:strong", "reserved-name"},
		[3]string{"", strings.Repeat("长", 65), "name-too-long"})

	token, err := gate.Register("Ann")
	if _, again := gate.Register("ann"); err != nil || code(again) != "name-taken" {
		t.Fatal(err, again)
	}
	expect([3]string{token, "", "player:Ann"}, [3]string{token, "ANN", "player:Ann"}, [3]string{token, "Bo", "wrong-name"},
		[3]string{"", "Ann", "name-registered"}, [3]string{"", "a\u200bnn ", "name-registered"}, [3]string{"op", "Ann", "name-registered"})

	if err := gate.Revoke("ANN"); err != nil || code(gate.Revoke("Bo")) != "no-such-player" {
		t.Fatal(err)
	}
	expect([3]string{token, "Ann", "bad-token"}, [3]string{"", "Ann", "name-registered"})
	fresh, _ := gate.Register("Ann")
	expect([3]string{token, "Ann", "bad-token"}, [3]string{fresh, "", "player:Ann"})
}

func TestAnOpponentIsSomebodyWhoCouldCome(t *testing.T) {
	s := storetest.Open(t)
	open, closed := access.NewGate(s, "", true), access.NewGate(s, "", false)
	if _, err := open.Register("Ann"); err != nil {
		t.Fatal(err)
	}
	const nobody = "unknown-opponent"
	for name, want := range map[string][2]string{
		"ANN": {"player:Ann", "player:Ann"}, "Bo": {"guest:Bo", nobody}, "llm": {"guest:llm", nobody},
		"Bot:Strong": {"bot:strong", "bot:strong"}, "bot": {"bot:random", "bot:random"},
		"bot:": {nobody, nobody}, "a\nb": {nobody, nobody}, strings.Repeat("长", 65): {nobody, nobody},
	} {
		for i, gate := range []*access.Gate{open, closed} {
			if who, err := gate.Opponent(t.Context(), name); cmp.Or(code(err), who.Key()) != want[i] {
				t.Errorf("%q with guests %v: %v, %v; want %s", name, gate.Guests(), who, err, want[i])
			}
		}
	}
}

func TestNoTokenIsNeverTheOperators(t *testing.T) {
	if c, err := access.NewGate(nil, "", true).Authenticate(t.Context(), "", "here"); c.Role != access.Anonymous || err != nil {
		t.Errorf("%+v, %v", c, err)
	}
}

func TestRate(t *testing.T) {
	rate := access.NewRate(1e-9, 2)
	if got := code(rate.Take("a")) + code(rate.Take("a")) + "|" + code(rate.Take("a")) + "|" + code(rate.Take("b")); got != "|rate-limited|" {
		t.Error(got)
	}
	for i := range 5000 {
		_ = rate.Take(string(rune(1000 + i)))
	}
	if rate.Take("a") == nil {
		t.Error("a crowd of others wipes a client's count")
	}
}

func TestQuota(t *testing.T) {
	quota := &access.Quota{Each: 1, All: 2}
	hold := func(client string) string {
		_, err := quota.Hold(client)
		return code(err) + "|"
	}
	release, _ := quota.Hold("a")
	got := hold("a") + hold("b") + hold("c")
	release()
	if got += hold("a"); got != "too-many-waits||server-full||" || quota.Open() != 2 {
		t.Error(got)
	}
}
