package mcpserver

import (
	"context"
	"encoding/json"
	"strings"
	"time"

	"github.com/fairtable/fairtable/internal/access"
	"github.com/fairtable/fairtable/internal/ordering/counter"
)

var (
	orderWishes = param{name: "wishes", kind: "object",
		about: `Such as {"people":2,"budget_yuan":60,"goals":["protein"],"exclude":["beef"]}. Goals: balanced, protein, low-sodium, low-cal. ` +
			`Also tags (on each plate), must (foods), likes, kcal_min, kcal_max, protein_min, sodium_max, scene (dine-in, take-away, delivery), max_orders, no_coupons, has_card, no_spare. ` +
			`For individuals, diners: [{"name","goals","exclude","budget_yuan",...}]`}
	orderSentence = param{name: "sentence", kind: "string", about: "The user's own words; notes say what was understood"}
	orderTeam     = param{name: "team", kind: "string", about: "CSV: name,avoid,wants,likes,goal,budget,notes"}
	sameWishes    = param{name: "wishes", kind: "object", about: "As for plan_order"}
	orderTask     = param{name: "task", kind: "object", about: "A task/1 document (money in fen), instead of wishes"}
	orderSeed     = param{name: "seed", kind: "integer", about: "Draws a task if none is given"}
	orderMenuID   = param{name: "menu_id", kind: "string", about: "Default: demo, with mock prices"}
	orderMenu     = param{name: "menu", kind: "object", about: "A menu/1 document, instead of menu_id"}
	orderReport   = param{name: "report", kind: "boolean", about: "Add a report for a person to read"}
)

var orderingTools = []tool{{
	name: "plan_order", toolset: "ordering", need: access.Trusted, effect: reads, handle: (*Server).planOrder,
	about: "Find the cheapest McDonald's China order that suits every diner. Nothing is bought. Tell the user the prices' origin.",
	schema: []param{orderSentence, orderTeam, orderWishes, orderTask, orderSeed, orderMenuID, orderMenu,
		{name: "alternatives", kind: "integer", about: "Add 1-3 really different meals"},
		{name: "trade_off", kind: "string", about: "Add price against protein, kcal, more-kcal or sodium"},
		{name: "split", kind: "boolean", about: "Add who pays what, for a group chat"},
		{name: "steps", kind: "boolean", about: "Add what to tap in the app"},
		{name: "show_menu", kind: "boolean", about: "Return only the menu's codes and prices, and the other menus' ids"}, orderReport, replyLang},
}, {
	name: "judge_plan", toolset: "ordering", need: access.Trusted, effect: reads, handle: (*Server).judgePlan,
	about: "Check, price and score your own plan for some wishes or a task. For the codes, call plan_order with show_menu.",
	schema: []param{{name: "plan", kind: "object", required: true,
		about: `{"orders":[{"coupon":ID,"card":false,"lines":[{"offer":CODE,"qty":1,"picks":[[FOOD,...] for each round]}]}],"plates":[{"diner":"A","foods":[FOOD,...]}]}`},
		{name: "sentence", kind: "string"}, {name: "team", kind: "string"}, sameWishes, orderTask, orderSeed, orderMenuID, orderMenu, orderReport, replyLang},
}, {
	name: "run_duel", toolset: "ordering", need: access.Trusted, effect: adds, handle: (*Server).runDuel,
	about: "Have ordering algorithms compete on one task, under a judge. The duel is stored, and public. If state is RUNNING, call again with duel_id.",
	schema: []param{{name: "sentence", kind: "string"}, {name: "team", kind: "string"}, sameWishes, orderTask, orderSeed, orderMenuID, orderMenu,
		{name: "agents", kind: "string", about: "Some of alpha,beta,exact; default alpha,beta"},
		{name: "config", kind: "string", about: "A duel's config, to run it again"},
		{name: "duel_id", kind: "string", about: "Fetch this duel instead"}, orderReport, replyLang},
}}

// request is [arguments.decode] for a request of the counter's.
func (c *call) request(into any, own ...string) error {
	if names := c.document("agents"); names != "" && !json.Valid([]byte(names)) { // such as alpha,beta
		c.given["agents"], _ = json.Marshal(strings.FieldsFunc(names, func(r rune) bool { return strings.ContainsRune(", ，、", r) }))
	}
	return c.decode(into, []string{"wishes", "seed", "agents", "alternatives", "split", "steps"}, append(own, orderReport.name)...)
}

func (s *Server) planOrder(c *call) (any, error) {
	var p counter.OrderRequest
	showMenu, withReport := c.flag("show_menu", false), c.flag("report", false)
	if err := c.request(&p, "show_menu"); err != nil {
		return nil, err
	}
	if showMenu {
		return s.showMenu(c, p.Problem)
	}
	o, err := s.Counter.Order(c.ctx, p)
	if err != nil {
		return nil, err
	}
	brief := briefOrder(o, c.lang)
	if p.Wishes == nil && len(p.Task) == 0 {
		brief.Task = o.Task // the caller did not write it
	}
	if withReport {
		brief.Report = reportText(o.Report(), c.lang)
	}
	return brief, nil
}

func (s *Server) judgePlan(c *call) (any, error) {
	var r counter.JudgeRequest
	withReport := c.flag("report", false)
	if err := c.request(&r); err != nil {
		return nil, err
	}
	review, err := s.Counter.Judge(c.ctx, r)
	if err != nil {
		return nil, err
	}
	brief := briefReview(review, c.lang)
	if withReport {
		brief.Report = reportText(review.Report(), c.lang)
	}
	return brief, nil
}

func (s *Server) runDuel(c *call) (any, error) {
	var r counter.DuelRequest
	id, withReport := c.text("duel_id"), c.flag("report", false)
	if err := c.request(&r, "duel_id"); err != nil {
		return nil, err
	}
	d, err := s.awaitDuel(c, id, r)
	if err != nil {
		return nil, err
	}
	brief := briefDuel(d, c.lang)
	if withReport && d.Record != nil {
		brief.Report = reportText(d.Report(false), c.lang)
	}
	return brief, nil
}

// awaitDuel starts a duel unless it is given one's id.
func (s *Server) awaitDuel(c *call, id string, r counter.DuelRequest) (*counter.Duel, error) {
	if id != "" {
		return s.Counter.Await(c.ctx, id, s.Counter.Deadline)
	}
	until := time.Now().Add(s.Counter.Deadline)
	ticket, err := s.Counter.StartDuel(c.ctx, c.caller, r)
	if err != nil {
		return nil, err
	}
	d, err := s.Counter.Await(c.ctx, ticket.ID, time.Until(until))
	if c.ctx.Err() != nil {
		// The caller left without learning the id. It fails only if the duel is over.
		_, _ = s.Counter.CancelDuel(context.WithoutCancel(c.ctx), c.caller, ticket.ID, ticket.CancelKey)
	}
	return d, err
}
