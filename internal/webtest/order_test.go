package webtest_test

import (
	"os"
	"path/filepath"
	"testing"
	"time"

	"github.com/chromedp/chromedp"
	"github.com/chromedp/chromedp/kb"
	"golang.org/x/text/encoding/simplifiedchinese"

	"github.com/fairtable/fairtable/internal/mcd/client"
	"github.com/fairtable/fairtable/internal/mcd/live"
	"github.com/fairtable/fairtable/internal/mcd/mcdtest"
	"github.com/fairtable/fairtable/internal/ordering/counter"
	"github.com/fairtable/fairtable/internal/server"
	"github.com/fairtable/fairtable/internal/server/servertest"
	"github.com/fairtable/fairtable/order"
)

func TestAnOrderForThree(t *testing.T) {
	inTwoLooks(t, func(t *testing.T, l look) {
		b, s := atSmallMenu(t, l, "/order")
		const second, third = ".diner-form:nth-of-type(2) ", ".diner-form:nth-of-type(3) "
		b.fill(".diner-form [name=name]", "<i>小王</i>")
		b.click(".diner-form [name=exclude] [value=beef]")
		b.choose(second+"[name=goal]", "protein")
		b.click("[name=add-diner]")
		b.click(third + "summary")
		b.choose(third+"[name=tags] select", "big-mac")
		b.fill(third+"[name=kcal_max]", "800")
		b.fill(third+"[name=own_budget]", "9.5")
		b.fill("[name=budget_yuan]", "100.05")
		b.click("form[name=order] [type=submit]")

		want := servertest.Must[struct{ Total order.Fen }](s, "", "POST", "/api/v1/orders", `{"menu_id": "`+smallMenu(s)+`", "wishes": {"budget_yuan": 100.05, "diners": [
			{"exclude": ["beef"]}, {"goals": ["protein"]}, {"tags": ["big-mac"], "kcal_max": 800}]}}`)
		b.read(".total", want.Total.String())
		b.read(".answer .badge", b.pick("Proven", "已证明"))
		b.read(".answer .origin", b.pick("Mock data", "模拟数据"))
		b.read(".plate h3", "<i>小王</i>")
		b.read(".plate:nth-child(3)", b.pick("Big Mac", "巨无霸"))
		b.see(".official-price[data-status=NOT_VERIFIED]")
		b.wantCount(".split tbody tr", 3)
		b.read(".split tbody tr:last-child", "¥9.50")
		b.click(".answer summary")
		b.inspect("order")

		friend := newTab(t, s.URL, l)
		friend.open(b.address())
		friend.read(".total", want.Total.String())
		friend.await(`$("[name=budget_yuan]")?.value === "100.05"`)
	})
}

func TestAnImpossibleOrderOffersAFix(t *testing.T) {
	t.Parallel()
	b, _ := atSmallMenu(t, usual, "/order")
	b.fill("[name=budget_yuan]", "5")
	b.click("form[name=order] [type=submit]")
	b.see(".answer[data-status=infeasible]")
	b.inspect("order-impossible")
	b.click(".fixes button")
	b.see(".answer[data-status=optimal]")
	b.inspect("order-eased")
}

func TestTheFormAndTheAnswerFollowTheAddress(t *testing.T) {
	t.Parallel()
	b, _ := atSmallMenu(t, usual, "/order")
	for _, order := range [][2]string{{"80", "optimal"}, {"5", "infeasible"}} {
		b.fill("[name=budget_yuan]", order[0])
		b.click("form[name=order] [type=submit]")
		b.see(".answer[data-status=" + order[1] + "]")
	}
	b.back()
	b.await(`$("[data-status=optimal]") && $("[name=budget_yuan]")?.value === "80"`)
	b.click(`nav a[href="/order"]`)
	b.await(`!$(".answer") && $("[name=budget_yuan]")?.value === ""`)
}

func TestAnOrderFromTheHomePage(t *testing.T) {
	t.Parallel()
	b, _ := visit(t, usual)
	b.open("/")
	b.click(`.door a[href^="/order#"]`)
	b.see(".answer[data-status=optimal]")
}

// Each way takes several searches, so the order is for one.
func TestOtherWaysToOrder(t *testing.T) {
	t.Parallel()
	b, s := visit(t, looks[2])
	b.open(`/order#v1={"menu_id":"` + smallMenu(s) + `","wishes":{"people":1,"budget_yuan":30}}`)
	b.click(".other-ways [value=protein]")
	b.see(".trade-off")
	b.read(".option summary", " g · ¥")
	b.inspect("order-trade-off")
	b.click(".other-ways [value=alternatives]")
	b.wantCount(".trade-off", 0)
	b.click(".option summary")
	b.see(".option .receipts")
	b.inspect("order-alternatives")
}

func TestASentenceAndATeamsFileFillTheForm(t *testing.T) {
	t.Parallel()
	b, _ := atSmallMenu(t, looks[1], "/order?lang=zh") // an answer must not drop the query, which would load the page again
	b.fill("[name=sentence]", "三个人，一共120，都要高蛋白，小王不吃牛肉，我要巨无霸")
	b.press(kb.Enter)
	b.read(".notice.good", "小王")
	b.read(".plates", "巨无霸")
	b.wantCount(".plate", 3)
	b.inspect("order-sentence")

	b.fill("[name=sentence]", "两个人，我花生过敏，顺便带把伞")
	b.press(kb.Enter)
	b.read(".say-it .notice.warn", "过敏")
	b.read(".say-it .notice.bad", "伞")

	table, err := simplifiedchinese.GBK.NewEncoder().String("姓名,忌口\n阿梅,牛肉\n老李,\n")
	b.must(err)
	file := filepath.Join(t.TempDir(), "team.csv")
	b.must(os.WriteFile(file, []byte(table), 0o600))
	b.must(chromedp.Do(b.ctx, chromedp.SetUploadFiles(chromedp.CSS("[type=file]"), []string{file}, chromedp.NodeReady)))
	b.read(".plate h3", "阿梅")
	b.see(`[aria-label="阿梅"] [value=beef][aria-pressed=true]`)
}

func TestTheOperatorOrdersFromAStore(t *testing.T) {
	t.Parallel()
	browser(t)
	shop, err := live.Open(client.Config{Token: mcdtest.Token, URL: mcdtest.Start(t).URL, Interval: time.Microsecond})
	if err != nil {
		t.Fatal(err)
	}
	s := servertest.Start(t, server.Config{Guests: true, Ordering: counter.Config{Shop: shop, Deadline: patience}})
	b := newTab(t, s.URL, usual)
	b.open("/order")
	b.click("[name=store]")
	b.read("dialog", "MCD_MCP_TOKEN")

	b.open("/order#token=" + s.Operator)
	b.click("[name=store]")
	b.fill("[name=city]", "上海")
	b.fill("[name=keyword]", "大学城")
	b.press(kb.Enter)
	b.click(".campaigns summary")
	b.see(".campaigns strong")
	b.see(".stores button")
	b.inspect("stores")
	b.click(".stores button")
	b.click("[name=done]")
	b.click("form[name=order] [type=submit]")
	b.see(".official-price[data-status=NOT_VERIFIED]")
	b.read(".answer .origin", "Unofficial")
	b.click("[name=quote]")
	b.see(".official-price[data-status=VERIFIED]")
	b.inspect("order-quoted")
	b.click(`nav a[href="/order"]`)
	b.wantCount(".answer", 0)
	b.back()
	b.see(".official-price[data-status=NOT_VERIFIED]")
}
