package webtest_test

import (
	"context"
	"encoding/json"
	"flag"
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"sync"
	"testing"
	"time"

	"github.com/chromedp/cdproto/emulation"
	"github.com/chromedp/cdproto/input"
	"github.com/chromedp/chromedp"
)

var (
	shots     = flag.String("shots", "", "save a screenshot of every page that is inspected in this `directory`")
	everyLook = flag.Bool("every-look", false, "play the main tests through in both languages at both widths")
)

// A look is a visitor's language, screen and theme.
type look struct {
	lang  string
	width int64
	theme string
}

const phone, desktop = 390, 1280

var (
	usual = look{"en", desktop, "light"}
	looks = []look{usual, {"zh", desktop, "dark"}, {"en", phone, "dark"}, {"zh", phone, "light"}}
)

func (l look) String() string { return fmt.Sprintf("%s-%d", l.lang, l.width) }

// inTwoLooks plays a test through with a mouse and by touch, one in each language.
// [tab.inspect] covers the other language of each.
func inTwoLooks(t *testing.T, test func(*testing.T, look)) {
	t.Parallel()
	chosen := looks[1:3]
	if *everyLook {
		chosen = looks
	}
	for _, l := range chosen {
		t.Run(l.String(), func(t *testing.T) { test(t, l) })
	}
}

// A tab is a visitor. Its test fails on any error or warning in the console.
type tab struct {
	look
	t    *testing.T
	ctx  context.Context
	site string

	mu              sync.Mutex // guards failedCallsPass
	failedCallsPass bool
}

func newTab(t *testing.T, site string, l look) *tab {
	t.Helper()
	ctx, closeTab := chromedp.NewContext(browser(t), chromedp.WithNewBrowserContext())
	b := &tab{look: l, t: t, ctx: ctx, site: site}
	b.must(chromedp.Do(ctx))
	messages := chromedp.Console(ctx)
	var listening sync.WaitGroup
	listening.Go(func() {
		for m, err := range messages {
			if err != nil {
				return
			}
			b.hear(m)
		}
	})
	t.Cleanup(func() {
		closeTab()
		listening.Wait()
	})

	if l.width == phone {
		b.must(chromedp.Do(ctx, chromedp.EmulateViewport(phone, 844, chromedp.EmulateTouch)))
	} else {
		b.must(chromedp.Do(ctx, chromedp.EmulateViewport(l.width, 860)))
	}
	b.setMotion("reduce")
	_, err := chromedp.Call(ctx, emulation.SetUserAgentOverride, emulation.SetUserAgentOverrideParams{UserAgent: "test", AcceptLanguage: b.pick("en-GB", "zh-CN")})
	b.must(err)
	return b
}

func (b *tab) setMotion(preference string) {
	_, err := chromedp.Call(b.ctx, emulation.SetEmulatedMedia, emulation.SetEmulatedMediaParams{Features: []*emulation.MediaFeature{
		{Name: "prefers-color-scheme", Value: b.theme}, {Name: "prefers-reduced-motion", Value: preference},
	}})
	b.must(err)
}

func (b *tab) hear(m chromedp.ConsoleMessage) {
	b.mu.Lock()
	defer b.mu.Unlock()
	if m.Type != "debug" && m.Type != "info" && (!b.failedCallsPass || !strings.HasPrefix(m.Text, "Failed to load resource")) {
		b.t.Errorf("the console has %v", m)
	}
}

// expectFailedCalls is for a test of refusals or outages, which the browser itself logs.
func (b *tab) expectFailedCalls() {
	b.mu.Lock()
	defer b.mu.Unlock()
	b.failedCallsPass = true
}

func (b *tab) pick(en, zh string) string {
	if b.lang == "zh" {
		return zh
	}
	return en
}

func (b *tab) must(err error) {
	b.t.Helper()
	if err != nil {
		b.t.Fatal(err)
	}
}

func (b *tab) open(path string) {
	b.t.Helper()
	b.must(chromedp.Do(b.ctx, chromedp.Navigate("about:blank"), chromedp.Navigate(b.site+path)))
}

// eval runs a script in which $ and $$ find elements, and each %s is an argument.
func eval[T any](b *tab, script string, args ...any) T {
	b.t.Helper()
	literals := make([]any, len(args))
	for i, arg := range args {
		literal, err := json.Marshal(arg)
		b.must(err)
		literals[i] = literal
	}
	value, err := chromedp.Run(b.ctx, chromedp.Evaluate[T](
		"{ const $ = (s) => document.querySelector(s), $$ = (s) => [...document.querySelectorAll(s)];"+fmt.Sprintf(script, literals...)+"}", chromedp.EvalAwaitPromise))
	b.must(err)
	return value
}

// await waits for an expression to be true. The page does the polling, which costs far less than a call each time.
func (b *tab) await(expression string, args ...any) {
	b.t.Helper()
	poll := `(async () => {
		for (let pause = 10; pause < 150; await new Promise((done) => setTimeout(done, pause += 10))) if (` + expression + `) return true;
		return false;
	})()`
	for start := time.Now(); !eval[bool](b, poll, args...); {
		if time.Since(start) > patience {
			b.save("failed")
			b.t.Fatalf("never true: %s with %q, on this page:\n%s", expression, args, eval[string](b, "document.body.innerText"))
		}
	}
}

func (b *tab) see(selector string) {
	b.t.Helper()
	b.await("$(%s)?.checkVisibility()", selector)
}

// read waits for one of the elements that match to show some text.
func (b *tab) read(selector, text string) {
	b.t.Helper()
	b.await("$$(%s).some((e) => e.innerText.includes(%s))", selector, text)
}

func (b *tab) count(selector string) int {
	b.t.Helper()
	return eval[int](b, "$$(%s).length", selector)
}

func (b *tab) wantCount(selector string, want int) {
	b.t.Helper()
	b.await("$$(%s).length === %s", selector, want)
}

func (b *tab) back() {
	b.t.Helper()
	eval[bool](b, "history.back(); true")
}

func (b *tab) address() string {
	b.t.Helper()
	return eval[string](b, "location.href.slice(location.origin.length)")
}

// click presses where an element is drawn, by mouse or by finger, once nothing covers it and it has stopped moving.
// A press that misses, because a live page moved meanwhile, is swallowed and made again.
func (b *tab) click(selector string) {
	b.t.Helper()
	for range 5 {
		if b.tryClick(selector) {
			return
		}
	}
	b.t.Fatalf("every press missed %s", selector)
}

func (b *tab) tryClick(selector string) (hit bool) {
	b.t.Helper()
	b.await(`await (async (e) => {
		if (!e || e.disabled || e.ariaBusy === "true") return false;
		e.scrollIntoView({block: "center", inline: "center"});
		const middle = () => { const r = e.getBoundingClientRect(); return [r.x + r.width / 2, r.y + r.height / 2] };
		window.aimedAt = e;
		window.aim = middle();
		await new Promise((done) => requestAnimationFrame(() => requestAnimationFrame(done)));
		return String(aim) === String(middle()) && e.contains(document.elementFromPoint(...aim));
	})($(%s))`, selector)
	at := eval[[2]float64](b, `window.hit = null;
		addEventListener("click", (event) => {
			window.hit = aimedAt.contains(event.target);
			if (!hit) event.preventDefault(), event.stopPropagation();
		}, {capture: true, once: true});
		aim`)
	if b.width == phone {
		b.must(chromedp.Do(b.ctx, chromedp.TapXY(at[0], at[1])))
	} else {
		b.must(chromedp.Do(b.ctx, chromedp.MouseClickXY(at[0], at[1])))
	}
	b.await("window.hit !== null")
	return eval[bool](b, "window.hit !== false") // a press that loads a page leaves nothing
}

func (b *tab) fill(selector, text string) {
	b.t.Helper()
	b.see(selector)
	eval[bool](b, "const e = $(%s); e.focus(); e.select(); true", selector)
	_, err := chromedp.Call(b.ctx, input.InsertText, input.InsertTextParams{Text: text})
	b.must(err)
}

func (b *tab) choose(selector, value string) {
	b.t.Helper()
	b.await("[...$(%s)?.options ?? []].some((o) => o.value === %s)", selector, value)
	eval[bool](b, `const e = $(%s); e.value = %s; e.dispatchEvent(new Event("change", {bubbles: true}))`, selector, value)
}

func (b *tab) press(keys string) {
	b.t.Helper()
	b.must(chromedp.Do(b.ctx, chromedp.KeyEvent(keys)))
}

// inspect holds the page, once it has loaded, to what every page must be, in both languages.
func (b *tab) inspect(name string) {
	b.t.Helper()
	for range 2 {
		b.inspectAsItIs(name)
		b.lang = b.pick("zh", "en")
		eval[bool](b, `$("[name=language]").click(); new Promise((done) => setTimeout(done, 0, true))`)
	}
}

func (b *tab) inspectAsItIs(name string) {
	b.t.Helper()
	b.await(`$("h1") && !$("main > .loading, .card > .loading:only-child, .card > header + .loading")`)
	for _, fault := range eval[[]string](b, `
		const faults = [], edge = document.documentElement.clientWidth, short = (e) => e.outerHTML.slice(0, 120);
		if (document.documentElement.scrollWidth > edge) {
			faults.push("it scrolls sideways: " + $$("body *").filter((e) => e.getBoundingClientRect().right > edge).slice(0, 3).map(short));
		}
		for (const e of $$(".scroll:has(table)")) {
			if (e.scrollWidth > e.clientWidth) faults.push("a table is cut off: " + e.ariaLabel);
		}
		for (const e of $$("button, a, input, select, textarea")) {
			if (!e.textContent.trim() && !e.ariaLabel && !e.labels?.length) faults.push("a control has no name: " + short(e));
		}
		if (document.documentElement.lang !== %s) faults.push("its language is " + document.documentElement.lang);
		faults.push(...document.body.innerText.match(/.*(undefined|NaN|\[object).*/g) ?? []);
		faults`, b.pick("en", "zh-CN")) {
		b.t.Errorf("%s in %s: %s", name, b.lang, fault)
	}
	b.save(name)
}

func (b *tab) save(name string) {
	b.t.Helper()
	if *shots == "" {
		return
	}
	eval[bool](b, "scrollTo(0, 0); true")
	picture, err := chromedp.Run(b.ctx, chromedp.FullScreenshot(100))
	b.must(err)
	b.must(os.MkdirAll(*shots, 0o750))
	b.must(os.WriteFile(filepath.Join(*shots, name+"-"+b.String()+".png"), picture, 0o600))
}
