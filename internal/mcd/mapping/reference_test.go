package mapping_test

import (
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/fairtable/fairtable/internal/mcd/mapping"
	"github.com/fairtable/fairtable/internal/mcd/reply"
	"github.com/fairtable/fairtable/internal/reference"
	"github.com/fairtable/fairtable/order"
)

func recorded(t *testing.T, patterns ...string) (texts []string) {
	t.Helper()
	for _, pattern := range patterns {
		paths, _ := filepath.Glob(reference.Path(t, "mcd/data/"+pattern))
		if len(paths) == 0 {
			t.Fatalf("nothing matches %s", pattern)
		}
		for _, path := range paths {
			text, err := os.ReadFile(path)
			if err != nil {
				t.Fatal(err)
			}
			texts = append(texts, string(text))
		}
	}
	return texts
}

func TestRecordedStore(t *testing.T) {
	r := build(t, recorded(t, "query-meals/1450056*", "query-meal-detail/*1450056*", "list-nutrition-foods/*")...)
	equal(t, "offers", mapping.Measure(r.Menu).Offers, mapping.Share{Count: 41, Of: 109})
	equal(t, "notes", r.Notes, nil)
	equal(t, "the baseball cap", leftOut(r, false)["521954"], "not-a-meal")
	asText := build(t, recorded(t, "query-meals/1450056*.txt", "query-meal-detail/*1450056*", "list-nutrition-foods/*.txt")...)
	equal(t, "from the text layouts", encode(t, asText.Menu), encode(t, r.Menu))

	compared := 0
	for _, text := range recorded(t, "calculate-price/1450056*.json") {
		replies, err := reply.Parse([]byte(text))
		if err != nil {
			t.Fatal(err)
		}
		line := replies[0].Body.(reply.Quote).Lines[0]
		if o := offer(r, line.Code); o.Code != "" {
			equal(t, "the official price of "+o.Name, o.Price, line.Subtotal)
			compared++
		}
	}
	equal(t, "quotes compared", compared, 4)

	if _, err := try(mapping.Options{}, recorded(t, "query-meals/*.json")...); err == nil || !strings.Contains(err.Error(), "different menus") {
		t.Errorf("two stores' menus: %v", err)
	}
}

// TestRecordedSets puts details from five stores on one menu, which only a test should do.
func TestRecordedSets(t *testing.T) {
	r := build(t, recorded(t, "query-meals/1450056-lunch.json", "query-meal-detail/*", "list-nutrition-foods/*", "query-store-coupons/*")...)
	equal(t, "set choices", mapping.Measure(r.Menu).SetChoices, mapping.Share{Count: 51, Of: 71})
	equal(t, "picks of the seven-piece set", [3]int{offer(r, "9900004066").Rounds[0].Pick, offer(r, "9900004066").Rounds[1].Pick, offer(r, "9900004066").Rounds[2].Pick}, [3]int{2, 3, 2})
	equal(t, "a negative surcharge", offer(r, "9900013304").Rounds[0].Choices[1], order.Choice{Food: "521316", Extra: -100})
	equal(t, "coupons", couponsOf(r), []string{"FA4E0000000000000000000000000004 507411 ¥9.90", "FA4E0000000000000000000000000005 1440 ¥11.90"})

	// Every match to a row of another name, model-labelled as right.
	renamed := map[string]string{}
	for code, row := range r.Matches {
		if food(r, code).Name != row {
			renamed[code] = row
		}
	}
	equal(t, "matches", len(r.Matches), 56)
	equal(t, "matches under another name", renamed, map[string]string{
		"1700": "麦辣鸡翅-2块", "3755": "纯牛奶（盒装）", "521156": "那么大鸡排",
		"507328": "热奶铁中杯", "507368": "热美式中杯", "507409": "冰奶铁中杯", "507411": "冰美式中杯",
	})
}
