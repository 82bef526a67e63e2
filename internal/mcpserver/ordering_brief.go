package mcpserver

import (
	"slices"
	"strings"

	"github.com/fairtable/fairtable/internal/ordering/counter"
	"github.com/fairtable/fairtable/internal/ordering/duel"
	"github.com/fairtable/fairtable/internal/ordering/report"
	"github.com/fairtable/fairtable/internal/ordering/score"
	"github.com/fairtable/fairtable/internal/ordering/source"
	"github.com/fairtable/fairtable/internal/term"
	"github.com/fairtable/fairtable/lang"
	"github.com/fairtable/fairtable/order"
	"github.com/fairtable/fairtable/order/judge"
)

// A provenance goes with every answer that has a price in it.
type provenance struct {
	Origin order.Origin `json:"origin"`
	Prices string       `json:"prices"`
	Notes  []string     `json:"notes,omitempty"`
	Live   *liveBrief   `json:"official_price,omitempty"`
	Report string       `json:"report,omitempty"`
}

func provenanceOf(origin order.Origin, unofficial bool, notes []lang.Text, l lang.Lang) provenance {
	prices := lang.T("%s. Bare numbers are fen; 100 fen is ¥1.", "%s。不带单位的金额以分计，100 分为 ¥1。", source.Badge(origin, unofficial))
	return provenance{Origin: origin, Prices: prices.In(l), Notes: inLanguage(notes, l)}
}

func reportText(d *report.Document, l lang.Lang) string {
	var text strings.Builder
	d.Print(term.NewPrinter(&text, l))
	return text.String()
}

// An orderBrief reads as a plan, so it can go to judge_plan as it is.
type orderBrief struct {
	Status     order.Status `json:"status"`
	Summary    string       `json:"summary"`
	Total      *order.Fen   `json:"total,omitempty"`
	ToPay      string       `json:"to_pay,omitempty"`
	LowerBound *order.Fen   `json:"lower_bound,omitempty"`
	Orders     []tillBrief  `json:"orders"`
	Plates     []plateBrief `json:"plates"`
	Spare      []spareBrief `json:"spare,omitempty"`

	WithoutBudget *order.Fen  `json:"total_without_budget,omitempty"`
	Unfed         []string    `json:"cannot_be_fed,omitempty"`
	Task          *order.Task `json:"task,omitempty"`
	extrasBrief
	provenance
}

type tillBrief struct {
	order.Order
	Lines      []lineBrief `json:"lines"`
	CouponName string      `json:"coupon_name,omitempty"`
	ToPay      string      `json:"to_pay"`
}

type lineBrief struct {
	order.Line
	Name string `json:"name"`
}

type plateBrief struct {
	judge.Meal
	Names []string `json:"names"`
}

type spareBrief struct {
	judge.Portion
	Name string `json:"name"`
}

// nameIn finds the label of something that the judge has seen on the menu.
func nameIn[T interface{ Label() lang.Text }](items []T, is func(T) bool, l lang.Lang) string {
	if i := slices.IndexFunc(items, is); i >= 0 {
		return items[i].Label().In(l)
	}
	return ""
}

func briefOrder(o *counter.Order, l lang.Lang) *orderBrief {
	b := &orderBrief{
		Status: o.Status, Total: o.Total, LowerBound: o.LowerBound, Orders: []tillBrief{}, Plates: []plateBrief{},
		Summary: o.Summary.In(l), extrasBrief: briefExtras(o.Answer, l),
		WithoutBudget: o.WithoutBudget, Unfed: o.Unfed, provenance: provenanceOf(o.Origin, o.Menu.Unofficial, o.Notes, l),
	}
	if b.Live = briefLive(o.Live, l); o.Total != nil {
		b.ToPay = o.Total.String()
	}
	for i, one := range o.Orders {
		till := tillBrief{Order: one, ToPay: o.Bills[i].Total.String(), CouponName: nameIn(o.On.Coupons, func(c order.Coupon) bool { return c.ID == one.Coupon }, l)}
		for _, line := range one.Lines {
			till.Lines = append(till.Lines, lineBrief{line, nameIn(o.On.Offers, func(offer order.Offer) bool { return offer.Code == line.Offer }, l)})
		}
		b.Orders = append(b.Orders, till)
	}
	food := func(code string) string {
		return nameIn(o.On.Foods, func(f order.Food) bool { return f.Code == code }, l)
	}
	for _, meal := range o.Meals {
		plate := plateBrief{Meal: meal}
		for _, code := range meal.Foods {
			plate.Names = append(plate.Names, food(code))
		}
		b.Plates = append(b.Plates, plate)
	}
	for _, portion := range o.Spare {
		b.Spare = append(b.Spare, spareBrief{portion, food(portion.Food)})
	}
	return b
}

type ratingBrief struct {
	Eligible   bool                    `json:"eligible"`
	Score      score.Points            `json:"score"`
	Total      *order.Fen              `json:"total"`
	Regret     *order.Fen              `json:"regret"`
	Scores     map[string]score.Points `json:"scores,omitempty"`
	Violations []violationBrief        `json:"violations"`
	Unlisted   int                     `json:"more_violations,omitempty"`
}

type violationBrief struct {
	Code     judge.Code     `json:"code"`
	Severity judge.Severity `json:"severity"`
	Path     string         `json:"path"`
	Message  string         `json:"message"`
}

func briefRating(card *score.Card, l lang.Lang) ratingBrief {
	const listed = 20
	b := ratingBrief{card.Eligible, card.Score, card.Total, card.Regret, map[string]score.Points{}, []violationBrief{}, max(len(card.Violations)-listed, 0)}
	for _, part := range card.Parts {
		b.Scores[part.ID] = part.Points
	}
	for _, v := range card.Violations[:len(card.Violations)-b.Unlisted] {
		b.Violations = append(b.Violations, violationBrief{v.Code, v.Severity, v.Evidence.Path, v.Message.In(l)})
	}
	return b
}

type reviewBrief struct {
	Valid bool `json:"valid"`
	ratingBrief
	score.Baseline
	provenance
}

func briefReview(r *counter.Review, l lang.Lang) *reviewBrief {
	return &reviewBrief{r.Valid, briefRating(r.Card, l), r.Baseline, provenanceOf(r.Origin, r.Menu.Unofficial, r.Notes, l)}
}

type duelBrief struct {
	ID           string     `json:"duel_id"`
	State        duel.State `json:"state"`
	Outcome      string     `json:"outcome,omitempty"`
	ExperimentID string     `json:"experiment_id,omitempty"`
	Winner       *string    `json:"winner"`
	Diners       int        `json:"diners"`
	*score.Baseline
	Entries []entryBrief `json:"entries,omitempty"`
	provenance
}

type entryBrief struct {
	Agent    string `json:"agent"`
	Kind     string `json:"kind"`
	Fallback bool   `json:"fallback,omitempty"`
	ratingBrief
	ToolCalls int `json:"tool_calls"`
}

func briefDuel(d *counter.Duel, l lang.Lang) *duelBrief {
	b := &duelBrief{ID: d.ID, State: d.State, Outcome: d.Outcome.In(l), ExperimentID: d.ExperimentID, Winner: d.Winner, Diners: d.Diners}
	notes := d.Notes
	if d.State == duel.Completed {
		b.Baseline, notes = &d.Record.Baseline, slices.Concat(notes, d.Record.Notes)
		for _, e := range d.Record.Entries {
			b.Entries = append(b.Entries, entryBrief{e.Agent, e.Kind, e.Fallback, briefRating(e.Card, l), e.Calls()})
		}
	}
	if b.provenance = provenanceOf(d.Origin, d.Menu.Unofficial, notes, l); d.Record != nil {
		b.Live = briefLive(d.Record.Live, l)
	}
	return b
}
