package webtest_test

import (
	"net/url"
	"os"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"github.com/chromedp/chromedp"
	"github.com/chromedp/chromedp/kb"

	"github.com/fairtable/fairtable/internal/butler/desk"
	"github.com/fairtable/fairtable/internal/butler/openmeteo"
	"github.com/fairtable/fairtable/internal/butler/outsidetest"
	"github.com/fairtable/fairtable/internal/server"
	"github.com/fairtable/fairtable/internal/server/servertest"
)

// setTime fills a date or time field, which takes no pasted text.
func (b *tab) setTime(selector, value string) {
	b.t.Helper()
	b.see(selector)
	eval[bool](b, `const e = $(%s); e.value = %s; e.dispatchEvent(new Event("change", {bubbles: true}))`, selector, value)
}

func visitWithModel(t *testing.T, l look) (*tab, *servertest.Server) {
	t.Helper()
	browser(t)
	s := servertest.Start(t, server.Config{Guests: true, Butler: desk.Config{Advisor: outsidetest.Model(t)}})
	return newTab(t, s.URL, l), s
}

func TestThreeGuestsGoFromALinkToAConfirmedDinner(t *testing.T) {
	t.Parallel()
	host, s := visitWithModel(t, usual)
	day := time.Now().AddDate(0, 0, 3).Format(time.DateOnly)
	host.open("/meet")
	host.fill("[name=title]", "<b>Dinner</b>")
	host.setTime("[name=from]", day+"T18:00")
	host.setTime("[name=until]", "22:00")
	host.inspect("meet-new")
	host.click("form[name=setup] [type=submit]")
	host.see(".qr-code")
	host.inspect("meet-invite")
	link := strings.TrimPrefix(eval[string](host, `$(".invite code").innerText`), s.URL)

	join := func(l look, name string) *tab {
		guest := newTab(t, s.URL, l)
		guest.open(link)
		guest.read("h1", "<b>Dinner</b>")
		if guest.fill("[name=member]", name); strings.Contains(guest.address(), "#") {
			t.Errorf("the invitation stays in the address %s", guest.address())
		}
		return guest
	}
	send := func(guest *tab) {
		guest.click("form[name=answer] [type=submit]")
		guest.see("[name=edit]")
	}
	mei := join(looks[3], "阿梅")
	mei.fill("[name=says]", "人均87以内，最好安静点，花生过敏")
	mei.click("[name=read]")
	mei.read("[data-kind=allergy]", "始终是必须")
	mei.click("[data-kind=allergy] button") // its only button removes it
	mei.wantCount(".need-items li", 2)
	mei.click("[data-kind=atmosphere] [value=must]")
	mei.fill(".from input", "灯湾")
	mei.click(".from .chip")
	mei.inspect("meet-guest")
	send(mei)
	bo := join(looks[2], "Bo")
	bo.click(`.chip[value="spice_min:2"]`)
	bo.setTime("[name=free-from]", "19:00")
	send(bo)
	cat := join(looks[1], "Cat")
	cat.fill("[name=says]", "花生过敏")
	send(cat)

	host.wantCount(".members .list-row", 3)
	host.click("[name=plan]")
	host.wantCount(".plan + .place-option .satisfaction li", 3)
	host.read(".place-option header", "19:00–20:30")
	host.click("[name=advice]")
	host.read(".opinion", "Worth the walk")
	host.inspect("meet-board")
	if eval[bool](host, `$("main").textContent.includes("¥87")`) {
		t.Error("the organiser is shown a private budget")
	}

	refused := eval[string](host, `$(".place-option h2").innerText`)
	bo.click("[name=object]")
	bo.click("dialog [value=other]")
	host.await(`$(".place-option") && $$(".place-option h2").every((e) => e.innerText !== %s)`, refused)
	host.wantCount(".opinion", 0) // they were about another plan
	bo.inspect("meet-board")

	cat.click("[name=edit]")
	cat.click(`.chip[value="queue_max_min:15"]`)
	send(cat)
	host.see("[data-stale=true]")
	host.wantCount("[name=choose]", 0)
	host.click("[name=plan]")
	host.click("[name=choose]")
	host.see(".confirmed")
	bo.read(".confirmed h2", eval[string](host, `$(".confirmed h2").innerText`))
	calendar, err := url.PathUnescape(eval[string](bo, `$(".confirmed a[download]").href`))
	if err != nil || !strings.Contains(calendar, "BEGIN:VALARM") {
		t.Errorf("the calendar file has no reminder: %v, %s", err, calendar)
	}
	mei.click(`.stars [value="4"]`)
	mei.wantCount(".stars .lit", 4)
	mei.inspect("meet-confirmed")

	stranger := newTab(t, s.URL, usual)
	stranger.open(mei.address())
	stranger.read("main", "needs its invitation")
}

func TestAPickIsRememberedAndForgotten(t *testing.T) {
	t.Parallel()
	b, _ := visitWithModel(t, looks[3])
	b.open("/eat")
	b.inspect("eat-empty")
	b.fill("[name=says]", "想吃面，人均60以内")
	b.fill("[name=when]", "12:30")
	b.press(kb.Enter)
	b.wantCount(".place-option", 3)
	b.read(".source", "虚构")
	b.click("[name=advice]")
	b.wantCount(".opinion", 3)
	b.read(".advice", "不影响任何检查")
	b.click(".audit summary")
	b.inspect("eat")
	eaten := eval[string](b, `$(".place-option h2").innerText`)
	b.click("[name=ate]")
	b.click(`.place-option a[href="/memory"]`)
	b.read(".meals", eaten)
	b.click(`.stars [value="5"]`)
	b.wantCount(".stars .lit", 5)
	b.fill("[name=says]", "花生过敏")
	b.press(kb.Enter)
	b.read(".standing-needs li", "花生")
	b.inspect("memory")

	b.click(`a[href="/eat"]`)
	b.fill("[name=when]", "12:30")
	b.press(kb.Enter)
	b.read("[data-status=ok]", "花生")
	b.await(`$(".place-option h2").innerText !== %s`, eaten)

	b.click(`a[href="/memory"]`)
	b.click("[name=erase]")
	b.click("dialog [name=confirm]")
	b.see("[name=start]")
}

func TestAWeekendIsPlannedAroundTheWeather(t *testing.T) {
	t.Parallel()
	browser(t)
	forecasts := &openmeteo.Client{URL: outsidetest.OpenMeteo(t, outsidetest.Rainy).URL}
	s := servertest.Start(t, server.Config{Guests: true, Butler: desk.Config{Weather: forecasts, Advisor: outsidetest.Model(t)}})
	for _, l := range []look{usual, looks[3]} {
		b := newTab(t, s.URL, l)
		b.open("/weekend")
		b.click(`.chip[value="activity_like:exhibition"]`)
		b.fill("[name=says]", eval[string](b, `$("[name=says]").placeholder`))
		b.setTime("[name=date]", time.Now().AddDate(0, 0, 3).Format(time.DateOnly))
		b.click("form[name=weekend] [type=submit]")
		b.see(".weather li")
		if page := eval[string](b, `$("main").innerText`); strings.Contains(page, b.pick("Not understood", "没读懂")) {
			t.Errorf("the form's own example is not understood:\n%s", page)
		}
		first := eval[string](b, `$(".stops").innerText`)
		b.click(`[name=route] [value="1"]`)
		b.await(`$(".stops").innerText !== %s && $$(".sketch-map circle").length === $$(".stop").length + 1`, first)
		b.click("[name=advice]")
		b.read(".route .opinion", "Worth the walk")
		b.inspect("weekend")
	}
}

func TestTheOperatorImportsPlaces(t *testing.T) {
	t.Parallel()
	b, s := visit(t, usual)
	file := filepath.Join(t.TempDir(), "office.csv")
	b.must(os.WriteFile(file, []byte("name,lat,lon,price,cuisine,opening_hours\nCorner Noodles,23.13,113.32,25,noodles,24/7\nNo Sign,23.14,113.32,,,\n"), 0o600))
	b.open("/places#token=" + s.Operator)
	b.see("[type=file]")
	b.read(".place-list li .hint", "home cooking") // the district's own categories are in Chinese
	b.must(chromedp.Do(b.ctx, chromedp.SetUploadFiles(chromedp.CSS("[type=file]"), []string{file})))
	b.click("form[name=import] [type=submit]")
	b.read(".place-list h2", "office")
	b.read(".place-list li", "price unknown")
	b.inspect("places")
	b.click(`a[href="/eat"]`)
	b.click("form[name=eat] [type=submit]")
	b.read(".place-option h2", "Corner Noodles")
	b.see(".place-option [data-verdict=unknown]")
	b.wantCount("[name=advice]", 0) // this server has no model
}

// withGuestsOff opens a group for two evenings, as docs/web.md advises for friends' phones, and returns its link.
func withGuestsOff(t *testing.T) (host *tab, link string) {
	browser(t)
	s := servertest.Start(t, server.Config{})
	host = newTab(t, s.URL, looks[3])
	host.open("/meet#token=" + s.Operator)
	host.click("[name=add-time]")
	host.click("form[name=setup] [type=submit]")
	host.see(".qr-code")
	return host, strings.TrimPrefix(eval[string](host, `$(".invite code").innerText`), s.URL)
}

func TestAGuestCanAnswerAgainAfterTheTimesChange(t *testing.T) {
	t.Parallel()
	host, link := withGuestsOff(t)
	guest := newTab(t, host.site, looks[3])
	guest.open(link)
	guest.fill("[name=member]", "阿梅")
	guest.click("[name=free] [type=checkbox]")
	guest.fill(".from input", "灯湾")
	guest.await(`!$("form[name=answer]").checkValidity()`)
	guest.inspect("meet-times")
	guest.click(".from .chip")
	guest.click("form[name=answer] [type=submit]")
	guest.see("[name=edit]")

	host.click(".members summary")
	host.click("[name=rearrange]")
	host.inspect("meet-rearrange")
	host.click("dialog .time-window:nth-of-type(2) button")
	host.click("dialog [type=submit]")
	host.click("[name=plan]")
	host.see(".plan .notice")
	host.wantCount(".place-option", 0)
	host.inspect("meet-nothing-fits")

	guest.await(`!$("main").innerText.includes(" 或 ")`)
	guest.click("[name=edit]")
	guest.click("form[name=answer] [type=submit]")
	host.click("[name=plan]")
	host.click("[name=choose]")
	guest.click(".confirmed [name=remember]")
	guest.click(`.stars [value="5"]`)
	guest.wantCount(".stars .lit", 5)
	guest.inspect("meet-rated")
	guest.open("/memory")
	guest.wantCount(".meals .stars .lit", 5)
}

func TestALinkNeitherShutsOutNorUnseatsItsVisitor(t *testing.T) {
	t.Parallel()
	host, link := withGuestsOff(t)
	guest := newTab(t, host.site, looks[2])
	guest.expectFailedCalls()
	guest.open(link)
	guest.fill("[name=member]", "Bo")
	eval[bool](guest, `localStorage.setItem(Object.keys(localStorage).find((k) => k.endsWith("groups")).replace("groups", "memory"), "lost"); true`)
	guest.open(link)
	guest.fill("[name=member]", "Bo")
	guest.click("[name=remember]")
	guest.click("form[name=answer] [type=submit]")
	guest.read("form[name=answer]", "no longer on this server")
	guest.click("form[name=answer] [type=submit]")

	host.click(".members .list-row button")
	host.click("dialog [name=confirm]")
	host.wantCount(".members .list-row", 0)
	guest.open(link)
	guest.see("[name=member]")
	host.click("[name=renew]")
	guest.read("main", "link been replaced")
	guest.inspect("meet-replaced")

	host.open(strings.Replace(link, "#invite=", "#key=", 1))
	host.inspect("meet-other-key")
	host.click("[name=stay]")
	host.see(".qr-code")
}
