package webtest_test

import (
	"net/http"
	"strings"
	"testing"

	"github.com/chromedp/chromedp/kb"
)

const (
	markupName    = "<b>ann</b>"
	markupThought = `<img src=x onerror="document.title='run'">`
)

var shortGame = strings.Fields("h8 h9 i8 i9 j8 j9 k8 k9 l8")

func TestWatchingTwoAgentsAndScrubbingTheReplay(t *testing.T) {
	inTwoLooks(t, func(t *testing.T, l look) {
		b, s := visit(t, l)
		b.open("/monitor/")
		agents := seatAgents(t, s, "gomoku", markupName, "一个名字特别特别特别特别特别特别特别特别特别特别特别特别长的智能体")
		b.read(".matches-live li", markupName)
		b.inspect("arena")
		b.click(".matches-live a")
		b.see("[role=timer]")
		for i, point := range shortGame {
			b.read(".seats li:has(.to-move)", agents[i%2].name)
			if i == 5 {
				b.inspect("watching")
				b.wantCount("blockquote", 0)
			}
			agents[i%2].place(point, markupThought)
			b.see(".gomoku .last[value=" + point + "]")
		}
		b.read(".result", agents[0].name)
		b.read("blockquote", markupThought)
		b.wantCount("main img", 0)

		const stones = ".gomoku button.stone"
		b.click(".scrubber [name=first]")
		b.wantCount(stones, 0)
		b.click(".scrubber [name=forward]")
		b.wantCount(stones, 1)
		eval[bool](b, `$(".scrubber input").focus(); true`)
		b.press(strings.Repeat(kb.ArrowRight, 6))
		b.wantCount(stones, 7)
		b.wantCount(".result", 0)
		b.inspect("replay")
		b.click(".scrubber [name=play]")
		b.see(".result")
		if record := s.Call("", "GET", eval[string](b, `$("a[download]").pathname`), nil); record.Status != http.StatusOK {
			t.Errorf("the record: %d %s", record.Status, record.Body)
		}

		b.click(`nav a[href="/leaderboard"]`)
		b.read("tbody tr:first-child", agents[0].name)
		b.inspect("leaderboard")
		b.click("tbody a")
		b.read("h1", agents[0].name)
		b.read(".list-row .badge", b.pick("Won", "胜"))
		b.inspect("player")
	})
}

func TestOnlyTheOperatorSeesLiveCardsAndThoughts(t *testing.T) {
	t.Parallel()
	spectator, s := visit(t, usual)
	agents := seatAgents(t, s, "doudizhu", "ann", "bob", "cat")
	agents[0].move(fields{"action": "bid", "amount": 1}, "A weak hand.")
	const faces = ".playing-card:not(.back)"

	spectator.open("/match/" + agents[0].room)
	spectator.wantCount(".playing-card.back", 54)
	if n := spectator.count(faces + ", blockquote"); n > 0 {
		t.Errorf("a spectator sees %d cards or thoughts", n)
	}

	operator := newTab(t, s.URL, usual)
	operator.open("/monitor/#token=" + s.Operator)
	operator.click(".matches-live a")
	operator.wantCount(faces, 54)
	operator.read("blockquote", "A weak hand.")
	operator.inspect("operator")
	operator.back()
	operator.await(`location.pathname === "/monitor/" && location.hash === ""`)
}
