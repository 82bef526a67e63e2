package draft

import (
	"cmp"
	"fmt"
	"slices"
	"strings"
	"unicode/utf8"

	"github.com/fairtable/fairtable/internal/ordering/score"
	"github.com/fairtable/fairtable/internal/spell"
	"github.com/fairtable/fairtable/internal/term"
	"github.com/fairtable/fairtable/lang"
	"github.com/fairtable/fairtable/order"
)

// maxCode bounds a code that is made up.
const maxCode = 48

// A tidier spells a draft the one way that the log keeps, and notes the first
// fault of form.
type tidier struct {
	Glossary
	err error
}

func (d draft) tidy(menu *order.Menu, task *order.Task) (*Answer, error) {
	t := &tidier{Glossary: GlossaryOf(menu, task)}
	plan := &order.Plan{Total: d.Total, LowerBound: d.LowerBound, Orders: []order.Order{}, Plates: []order.Plate{}}
	if d.Status != "" {
		plan.Status = keyword(t, "status", d.Status, order.Optimal, order.Feasible, order.Infeasible, order.Unknown)
	}
	if plan.Status == order.Infeasible && len(d.Orders) == 0 {
		return &Answer{Plan: order.NoPlan(order.Infeasible)}, nil
	}
	t.require("orders", d.Orders != nil)
	t.require("plates", d.Plates != nil)
	for i, o := range d.Orders {
		plan.Orders = append(plan.Orders, t.order(fmt.Sprintf("orders[%d]", i), o))
	}
	for i, p := range d.Plates {
		path := fmt.Sprintf("plates[%d]", i)
		plan.Plates = append(plan.Plates, order.Plate{Diner: t.code(path+".diner", p.Diner, t.Diners), Foods: t.foodCodes(path+".foods", p.Foods)})
	}
	a := &Answer{Plan: plan}
	for i, c := range d.Claims {
		a.Claims = append(a.Claims, t.claim(fmt.Sprintf("claims[%d]", i), c))
	}
	return a, t.err
}

func (t *tidier) order(path string, d draftOrder) order.Order {
	o := order.Order{Coupon: t.code(path+".coupon", d.Coupon, t.Coupons), Card: d.Card, Lines: []order.Line{}}
	if d.CardID != "" && len(t.Menu.Terms.Cards) > 0 {
		o.Card, o.CardID = true, t.code(path+".card_id", d.CardID, nil)
	}
	for i, l := range d.Lines {
		path := fmt.Sprintf("%s.lines[%d]", path, i)
		line := order.Line{Offer: t.code(path+".offer", l.Offer, t.Offers), Qty: *cmp.Or(l.Qty, new(1)), Picks: [][]string{}}
		for round, picks := range l.Picks {
			line.Picks = append(line.Picks, t.foodCodes(fmt.Sprintf("%s.picks[%d]", path, round), picks))
		}
		if offer, sold := t.Menu.Offer(line.Offer); sold {
			line.Picks = completePicks(offer, line.Picks)
		}
		o.Lines = append(o.Lines, line)
	}
	return o
}

// claim keeps only the fields that its kind uses. A claim that does not say what
// it is about is refused here, where the scorer would count it as a lie.
func (t *tidier) claim(path string, c score.Claim) score.Claim {
	kept := score.Claim{Value: c.Value, Kind: keyword(t, path+".kind", c.Kind,
		score.OrderCosts, score.PlateHolds, score.TotalIs, score.OfferIsPrice, score.NoneCheaper, score.NothingFits)}
	subject := func(known Entries) string {
		t.require(path+".subject", strings.TrimSpace(c.Subject) != "")
		return t.code(path+".subject", c.Subject, known)
	}
	switch kept.Kind {
	case score.OrderCosts:
		kept.Order = c.Order
	case score.PlateHolds:
		t.require(path+".nutrient", c.Nutrient != "")
		kept.Subject, kept.Nutrient = subject(t.Diners), keyword(t, path+".nutrient", c.Nutrient, order.Nutrients()...)
	case score.OfferIsPrice:
		kept.Subject = subject(t.Offers)
	}
	return kept
}

// code turns a name into its code. One that is made up stays, for the judge.
func (t *tidier) code(path, written string, known Entries) string {
	written = strings.TrimSpace(written)
	if code := known.Find(written); code != "" {
		return code
	}
	if utf8.RuneCountInString(written) > maxCode || term.Clean(written) != written {
		t.fail(path, lang.T("must be a code of at most %d printable characters", "应为编码，最多 %d 个可打印字符", maxCode))
	}
	return written
}

func (t *tidier) foodCodes(path string, written []string) []string {
	codes := make([]string, len(written))
	for i, food := range written {
		codes[i] = t.code(fmt.Sprintf("%s[%d]", path, i), food, t.Foods)
	}
	return codes
}

func keyword[S ~string](t *tidier, path string, written S, known ...S) S {
	word := S(strings.ToLower(strings.TrimSpace(string(written))))
	if !slices.Contains(known, word) {
		var words []string
		for _, k := range known {
			words = append(words, string(k))
		}
		t.fail(path, lang.T("unknown value %.40q%s", "未知的值 %.40q%s", written, spell.Hint(string(word), words)))
	}
	return word
}

func (t *tidier) require(path string, given bool) {
	if !given {
		t.fail(path, lang.T("is missing", "缺少此字段"))
	}
}

func (t *tidier) fail(path string, problem lang.Text) {
	t.err = cmp.Or(t.err, lang.Errorf("%s: %s", "%s：%s", path, problem))
}
