package webtest_test

import (
	"net/url"
	"testing"
	"time"

	"github.com/chromedp/chromedp/kb"

	"github.com/fairtable/fairtable/examples/lightcycles/cycles"
	"github.com/fairtable/fairtable/internal/games"
	"github.com/fairtable/fairtable/internal/server"
	"github.com/fairtable/fairtable/internal/server/servertest"
)

// playOut makes a move whenever the control of the visitor's turn is there, until the match has a result.
func (b *tab) playOut(name, control string, move func()) {
	b.t.Helper()
	for turn := 0; ; turn++ {
		b.await(`$(".result") || $(%s)`, control)
		if b.count(".result") > 0 {
			break
		}
		if turn == 0 || turn == 2 {
			b.inspect(name)
		}
		before := eval[string](b, `$(".match").dataset.move`)
		move()
		b.await(`$(".match").dataset.move !== %s`, before)
	}
	b.see("a[download]")
	b.inspect(name + "-over")
}

// quickClicks is [tab.click] for a long game. Its first presses are real, and the rest are a script's, at a fraction of the cost.
func (b *tab) quickClicks() func(selector string) {
	made := 0
	return func(selector string) {
		b.t.Helper()
		if made++; made <= 4 {
			b.click(selector)
			return
		}
		b.await(`((e) => e && !e.disabled && e.ariaBusy !== "true" && (e.click(), true))($(%s))`, selector)
	}
}

// sitDown starts a match between the visitor, as "visitor", and some guests, and opens it. It returns the match's path in the API.
func (b *tab) sitDown(s *servertest.Server, request fields, guests ...string) string {
	b.t.Helper()
	b.open("/leaderboard")
	b.click("[name=visitor]")
	b.fill("dialog [name=name]", "visitor")
	b.press(kb.Enter)
	b.await(`!$("dialog") && document.activeElement.name === "visitor"`)
	request["clock_ms"] = time.Hour.Milliseconds()
	var id string
	for _, name := range append(guests, "visitor") {
		id = servertest.Must[struct{ Match struct{ ID string } }](s, "", "POST", "/api/v1/queues/join?as="+url.QueryEscape(name), request).Match.ID
	}
	b.open("/match/" + id)
	return "/api/v1/matches/" + id
}

func TestGomokuAgainstABot(t *testing.T) {
	inTwoLooks(t, func(t *testing.T, l look) {
		b, _ := visit(t, l)
		b.open("/")
		b.click("[name=play][value=gomoku]")
		const free = ".gomoku [aria-disabled=false]"
		b.playOut("gomoku", free, func() {
			// Every other point, so that the visitor never makes five.
			point := ".gomoku [value=" + eval[string](b, `$$(%s).find((e) => /^[acegikmo][159]$/.test(e.value)).value`, free) + "]"
			if b.click(point); l.width == phone {
				b.see(point + ".aimed")
				b.click(point)
			}
		})
		b.read(".result", "bot:strong")
		over := b.address()
		b.click("[name=again]")
		b.await(`location.pathname !== %s && $("[name=resign]")`, over)
	})
}

func TestHoldemAgainstBots(t *testing.T) {
	inTwoLooks(t, func(t *testing.T, l look) {
		b, _ := visit(t, l)
		b.open("/arena")
		b.click("[name=game] [value=texas_holdem]")
		b.fill("[name=seats]", b.pick("6", "3"))
		b.click("form[name=play] summary")
		b.fill("[name=hands]", "3")
		b.click("form[name=play] [type=submit]")
		raised, click := false, b.quickClicks()
		const stay = ".move-bar :is([value=check], [value=call])"
		b.playOut("holdem", stay, func() {
			if shown := b.count(".holdem-seat .playing-card:not(.back)"); shown != 2 {
				t.Errorf("the visitor sees %d hole cards", shown)
			}
			if !raised && b.count("form[name=raise]") > 0 {
				raised = true
				b.click("form[name=raise] [type=submit]")
			} else {
				click(stay)
			}
		})
	})
}

func TestDouDizhuAgainstBots(t *testing.T) {
	inTwoLooks(t, func(t *testing.T, l look) {
		b, _ := visit(t, l)
		b.open("/arena")
		b.click("[name=game] [value=doudizhu]")
		b.choose("[name=opponent]", "bot:random")
		b.click("form[name=play] [type=submit]")
		click := b.quickClicks()
		b.playOut("doudizhu", ".move-bar button:enabled", func() {
			if b.count("[value=hint]") == 0 {
				click(".move-bar button:last-child")
				return
			}
			click("[value=hint]")
			click("[value=play]")
		})
	})
}

func TestTheOrderingGameAgainstABot(t *testing.T) {
	inTwoLooks(t, func(t *testing.T, l look) {
		b, _ := visit(t, l)
		b.open("/")
		b.click("[name=play][value=ordering]")
		b.click("[name=add][value=meal]")
		b.choose("[name=coupon]", "c2")
		b.playOut("ordering", "form[name=cart]", func() { b.click("form[name=cart] [type=submit]") })
		b.read(".cart .receipts", b.pick("Meal", "三件套"))
		b.wantCount(".cart header .number", 2)
		b.await(`$$(".seats .number").every((e, seat) => $$(".cart header .number")[seat].innerText.startsWith(e.innerText + " "))`)
		b.read(".ordering .origin", b.pick("Mock data", "模拟数据"))
	})
}

func TestAHalfMadeCartOutlastsAnotherAnswer(t *testing.T) {
	t.Parallel()
	b, s := visit(t, usual)
	match := b.sitDown(s, fields{"game": "ordering", "seats": 2}, "bob")
	b.click("[name=add][value=meal]")
	servertest.Must[any](s, "", "POST", match+"/moves?as=bob", fields{"move": "impossible"})
	b.see(`.match[data-move="1"] .cart-item`)

	b.click(".scrubber [name=back]")
	b.click("form[name=cart] [type=submit]")
	b.wantCount("form[name=cart]", 0)
	b.click(".scrubber [name=last]")
	b.see(".result")
}

func TestPlayingWhileSeatedSaysWhyNot(t *testing.T) {
	t.Parallel()
	b, _ := visit(t, usual)
	b.open("/")
	b.click("[name=play][value=gomoku]")
	b.see(".gomoku")
	b.back()
	b.click("[name=play][value=doudizhu]")
	b.read("[role=alert]", "already have a seat")
	b.inspect("seated-elsewhere")
	b.click("[role=alert] a")
	b.see(".gomoku")
}

func TestResigningFromATableThatPlaysOn(t *testing.T) {
	t.Parallel()
	b, s := visit(t, usual)
	match := b.sitDown(s, fields{"game": "texas_holdem", "seats": 3, "options": fields{"hands": "5"}}, "bob", "..")
	b.click("[name=resign]")
	b.click("dialog [name=confirm]")
	b.read(".notice", "You have resigned")
	b.wantCount("[name=resign]", 0)
	b.wantCount(".seats a[href]", 2)
	servertest.Must[any](s, "", "POST", match+"/resign?as=..", nil)
	b.read(".result", "bob")
}

func TestAGameWithNoRendererIsPlayable(t *testing.T) {
	t.Parallel()
	browser(t)
	all, err := games.With(cycles.Game)
	if err != nil {
		t.Fatal(err)
	}
	b := newTab(t, servertest.Start(t, server.Config{Guests: true, Games: all}).URL, looks[2])
	b.open("/")
	b.click("[name=play][value=cycles]")
	b.click("[name=rules]")
	b.see("dialog .rules")
	b.click("dialog button")
	b.await(`$(".generic-table img")?.naturalWidth > 0`)
	const move = "form[name=move] .row button:enabled"
	b.playOut("generic", move, func() { b.click(move) })
}

func TestTwoPeopleMeetThroughTheQueue(t *testing.T) {
	t.Parallel()
	first, s := visit(t, usual)
	first.open("/arena")
	first.choose("[name=opponent]", "anyone")
	first.click("form[name=play] [type=submit]")
	first.see(".queues li")
	first.click("[name=leave]")
	first.wantCount(".queues li", 0)
	first.click("form[name=play] [type=submit]")
	first.see(".queues li")
	first.inspect("queue")

	second := newTab(t, s.URL, looks[3])
	second.open("/arena")
	second.click(".queues li button")
	second.see(".gomoku")
	first.see(".gomoku")
	if first.address() != second.address() {
		t.Errorf("one is at %s, and the other at %s", first.address(), second.address())
	}
}
