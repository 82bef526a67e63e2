package counter

import (
	"github.com/fairtable/fairtable/internal/fault"
	"github.com/fairtable/fairtable/internal/ordering/generate"
	"github.com/fairtable/fairtable/lang"
	"github.com/fairtable/fairtable/order"
)

// Limits beyond the formats' own. They bound the stretches of work that cannot
// be interrupted: looking words up, one step of an agent, and rating a plan.
const (
	maxChoices = 20_000 // in a whole menu
	maxPicks   = 100    // in one offer
	maxWords   = 4_000  // in a whole task
	maxRating  = 40_000_000
)

// tooLarge returns nil within the limit.
func tooLarge(what lang.Text, found, limit int) error {
	if found <= limit {
		return nil
	}
	return fault.New(fault.TooLarge, "too-large-to-serve", "%s: %d, where a server takes at most %d; the fairtable command has no such limit",
		"%s：%d，而服务器最多接受 %d；fairtable 命令行没有此限制", what, found, limit)
}

func checkMenuSize(menu *order.Menu) error {
	choices := 0
	for _, offer := range menu.Offers {
		picks := 0
		for _, round := range offer.Rounds {
			picks, choices = picks+round.Pick, choices+len(round.Choices)
		}
		if picks > maxPicks {
			return tooLarge(lang.T("picks in the offer %q", "商品 %q 的可选份数", offer.Code), picks, maxPicks)
		}
	}
	return tooLarge(lang.T("choices in the menu", "菜单里的选项总数"), choices, maxChoices)
}

func checkTaskSize(task *order.Task) error {
	words := 0
	for _, d := range task.Diners {
		words += wordsOf(d)
	}
	return checkWords(words)
}

func checkWishesSize(w generate.Wishes) error {
	words := len(w.Must) + min(w.People, order.MaxDiners)*w.Words()
	for _, d := range w.Diners {
		words += d.Words()
	}
	return checkWords(words)
}

func checkWords(words int) error {
	return tooLarge(lang.T("tags and foods named in the task", "任务里提到的标签和食物总数"), words, maxWords)
}

func wordsOf(d order.Diner) int { return len(d.Needs) + len(d.Likes) + len(d.Avoid) + len(d.AtMost) }

// checkPlanSize refuses a plan that would take too long to rate. The coupon
// score judges the whole plan again for each change that an order could have.
func checkPlanSize(menu *order.Menu, task *order.Task, plan *order.Plan) error {
	hearings := 1
	if len(plan.Orders) <= task.OrderLimit() { // otherwise it is invalid, and no change is tried
		hearings += changes(menu, plan)
	}
	return tooLarge(lang.T("steps needed to score the plan", "为方案评分所需的步数"), hearings*hearingSteps(menu, task, plan), maxRating)
}

// changes bounds how many changes the coupon score tries on a plan.
func changes(menu *order.Menu, plan *order.Plan) int {
	coupons := map[string]int{} // by offer; thresholds have none
	for _, c := range menu.Coupons {
		coupons[c.Offer]++
	}
	n := 0
	for _, o := range plan.Orders {
		n += 2 + len(menu.Terms.Cards) + coupons[""]
		seen := map[string]bool{"": true}
		for _, line := range o.Lines {
			if !seen[line.Offer] {
				n, seen[line.Offer] = n+2*coupons[line.Offer], true
			}
		}
	}
	return n
}

// hearingSteps estimates one check of a plan, in look-ups.
func hearingSteps(menu *order.Menu, task *order.Task, plan *order.Plan) int {
	const overhead = 10 // of a line, a round or a diner
	offers, words := map[string]int{}, 0
	for _, offer := range menu.Offers {
		for _, round := range offer.Rounds {
			offers[offer.Code] += overhead + round.Pick + len(round.Choices)
		}
	}
	steps := len(menu.Foods)
	for _, o := range plan.Orders {
		for _, line := range o.Lines {
			steps += overhead + offers[line.Offer]
		}
	}
	for _, d := range task.Diners {
		steps, words = steps+overhead+wordsOf(d), max(words, wordsOf(d))
	}
	for _, plate := range plan.Plates {
		steps += len(plate.Foods) * (1 + words)
	}
	return steps
}
