package webtest_test

import (
	"flag"
	"strings"
	"testing"

	"github.com/chromedp/chromedp"
	"github.com/chromedp/chromedp/kb"

	"github.com/fairtable/fairtable/internal/ordering/counter"
	"github.com/fairtable/fairtable/internal/server"
	"github.com/fairtable/fairtable/internal/server/servertest"
	"github.com/fairtable/fairtable/internal/store/storetest"
)

var balanced = flag.Bool("balanced", false, "visit two nodes on PostgreSQL through a round-robin proxy")

// visit starts a server that takes guests, and a visitor to it.
func visit(t *testing.T, l look) (*tab, *servertest.Server) {
	t.Helper()
	browser(t)
	c := server.Config{Guests: true, Ordering: counter.Config{Deadline: patience, DuelTime: patience}}
	if *balanced {
		c.DB, c.ShareOperator = storetest.StartPostgres(t).Database(t), true
	}
	s := servertest.Start(t, c)
	if *balanced {
		s = servertest.Balance(s, servertest.Start(t, c))
	}
	return newTab(t, s.URL, l), s
}

func TestEveryPageOfANewServer(t *testing.T) {
	inTwoLooks(t, func(t *testing.T, l look) {
		b, _ := visit(t, l)
		for name, path := range map[string]string{
			"home": "/", "order": "/order", "duel": "/duel", "arena": "/monitor/", "leaderboard": "/leaderboard", "player": "/player/nobody",
			"tournaments": "/tournament",
		} {
			b.open(path)
			b.see(".empty")
			b.inspect("empty-" + name)
		}
		b.open("/")
		b.click(`a[href="/arena#connect"]`)
		b.await(`$(".connect")?.getBoundingClientRect().top < innerHeight - 100`)
	})
}

func TestWhatIsNotThereSaysSo(t *testing.T) {
	t.Parallel()
	b, _ := visit(t, looks[3])
	b.expectFailedCalls()
	for _, path := range []string{
		"/match/room_0", "/duel/duel_0", "/tournament/tournament_0", "/leaderboard/chess", "/order#v1=%7B%22wishes",
		`/order#v1={"wishes":"x"}`, `/order#v1={"wishes":{"diners":[{"goals":"x"}]}}`,
	} {
		b.open(path)
		b.see("[role=alert]")
		b.inspect("missing-" + strings.Split(strings.Split(path, "/")[1], "#")[0])
	}
	b.open("/no/such/page")
	b.read("h1", "没有这个页面")
}

func TestLanguageAndThemeAreKept(t *testing.T) {
	t.Parallel()
	b, _ := visit(t, usual)
	b.open("/arena")
	b.read("h1", "Arena")
	light := eval[string](b, "getComputedStyle(document.body).backgroundColor")
	b.click("[name=language]")
	b.read("h1", "竞技场")
	b.click("[name=theme]")
	b.must(chromedp.Do(b.ctx, chromedp.Reload()))
	b.read("h1", "竞技场")
	b.await("getComputedStyle(document.body).backgroundColor !== %s", light)
	b.open("/arena?lang=en")
	b.read("h1", "Arena")
}

func TestTheKeyboardAloneStartsAndPlaysAMatch(t *testing.T) {
	t.Parallel()
	b, _ := visit(t, usual)
	tabTo := func(selector string) {
		t.Helper()
		b.see(selector)
		for range 40 {
			if b.press(kb.Tab); eval[bool](b, "document.activeElement.matches(%s)", selector) {
				return
			}
		}
		t.Fatalf("Tab never reaches %s", selector)
	}
	b.open("/")
	tabTo("[name=play][value=gomoku]")
	b.press(kb.Enter)
	b.see(".gomoku [value=c2][aria-disabled=false]")
	tabTo(".gomoku button")
	b.press(strings.Repeat(kb.ArrowUp, 6) + strings.Repeat(kb.ArrowLeft, 5) + kb.Enter)
	b.see(".gomoku .stone[value=c2]")
}

func TestWhereGuestsAreOffATokenSignsIn(t *testing.T) {
	t.Parallel()
	browser(t)
	s := servertest.Start(t, server.Config{})
	b := newTab(t, s.URL, usual)
	b.expectFailedCalls()
	b.open("/arena")
	b.read(".connect pre", "Bearer TOKEN")
	b.click("form[name=play] [type=submit]")
	b.click("[role=alert] button")
	b.fill("input[name=token]", "ft_wrong")
	b.press(kb.Enter)
	b.see("dialog [role=alert]")
	b.inspect("sign-in")
	b.fill("input[name=token]", s.Register("ann"))
	b.press(kb.Enter)
	b.read("[name=visitor]", "ann")

	b.click("form[name=play] [type=submit]")
	b.read(".seats", "You")
	b.click("[name=resign]")
	b.click("dialog [name=confirm]")
	b.see(".result")
	b.open("/leaderboard/gomoku?by=rating")
	b.read("tbody", "ann")
	b.see(".interval")
	b.inspect("ratings")
}
