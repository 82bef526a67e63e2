package webtest_test

import (
	"bytes"
	"encoding/base64"
	"encoding/json"
	"fmt"
	"image/png"
	"strings"
	"testing"

	"github.com/chromedp/chromedp/kb"

	"github.com/fairtable/fairtable/internal/server/servertest"
)

func TestADuelIsScoredSharedAndReplayed(t *testing.T) {
	inTwoLooks(t, func(t *testing.T, l look) {
		b, s := visit(t, l)
		if l.width == desktop {
			b.open("/")
			b.click("[name=duel]")
		} else {
			id := smallMenu(s)
			b.open("/duel")
			b.choose("[name=menu]", id)
			b.click("[name=remove-diner]")
			b.click("form[name=duel] [type=submit]")
		}
		b.see(".scoreboard")
		record := servertest.Must[struct {
			Entries []struct {
				Score float64
				Trace []any
			}
		}](s, "", "GET", "/api/v1/duels/"+strings.TrimPrefix(b.address(), "/duel/")+"/record", nil)
		steps := 0
		for _, entry := range record.Entries {
			b.read(".standing", fmt.Sprintf("%.2f", entry.Score))
			steps += len(entry.Trace) + 1 // and its proposal
		}
		b.wantCount(".timeline li", steps)
		b.wantCount(".radar [data-side]", 2)
		b.wantCount(".formula", 5)
		b.wantCount(".official-price[data-status=NOT_VERIFIED]", 2)
		b.read(".plate", b.pick("Protein", "蛋白质"))
		b.inspect("duel")

		b.click("[name=share]")
		b.see(".share-card")
		b.inspect("share-card")
		data, err := base64.StdEncoding.DecodeString(strings.TrimPrefix(eval[string](b, `$("dialog a[download]").href`), "data:image/png;base64,"))
		b.must(err)
		card, err := png.Decode(bytes.NewReader(data))
		b.must(err)
		if card.Bounds().Dx() != 1200 || card.At(930, 410) == card.At(1, 1) {
			t.Errorf("the share card is %v, or has no radar", card.Bounds())
		}
		b.press(kb.Escape)

		b.click("[name=replay]")
		b.await(`!$(".scoreboard") && $$(".timeline li").length < %s`, steps)
		b.see(".scoreboard")
	})
}

func TestADuelFromTheFormRunsAgainFromItsRecord(t *testing.T) {
	t.Parallel()
	b, s := atSmallMenu(t, usual, "/duel")
	b.fill("[name=budget_yuan]", "25")
	b.click("[name=agents] [value=exact]")
	b.click("form[name=duel] [type=submit]")
	b.wantCount(".standing", 3)
	b.inspect("duel-of-three")
	first := b.address()
	record := s.Call("", "GET", "/api/v1/duels/"+strings.TrimPrefix(first, "/duel/")+"/record", nil).Body
	var named struct {
		ID string `json:"experiment_id"`
	}
	b.must(json.Unmarshal([]byte(record), &named))

	b.open("/duel")
	b.see(`a[href="` + first + `"]`)
	b.click("[name=way] [value=config]")
	b.fill("textarea", strings.ReplaceAll(record, "\n", "")) // typed line breaks are slow
	b.click("form[name=config] [type=submit]")
	b.read("code", named.ID)
	if b.address() == first {
		t.Error("the pasted record started no duel")
	}
}

func TestALongDuelIsCancelled(t *testing.T) {
	t.Parallel()
	b, _ := visit(t, usual)
	var diners []fields
	for i := range 200 {
		diners = append(diners, fields{"name": fmt.Sprint("diner ", i), "kcal_min": 700 + i, "kcal_max": 760 + i, "protein_min": 20 + i%25})
	}
	config, err := json.Marshal(fields{"format": "duel-config/1", "seed": 1, "agents": []string{"alpha", "beta"}, "task": fields{"diners": diners}})
	b.must(err)
	b.open("/duel")
	b.click("[name=way] [value=config]")
	b.fill("textarea", string(config))
	b.click("form[name=config] [type=submit]")
	b.click("[name=cancel]")
	b.see("[data-state=CANCELLED]")
	b.inspect("duel-cancelled")
}
