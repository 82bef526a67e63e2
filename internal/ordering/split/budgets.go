package split

import (
	"slices"

	"github.com/fairtable/fairtable/lang"
	"github.com/fairtable/fairtable/order"
)

// keepToBudgets lowers the shares that pass their diners' own budgets, and says so.
func (s *Split) keepToBudgets(task *order.Task, weights []order.Fen) {
	budgets := map[string]*order.Fen{}
	for _, d := range task.Diners {
		budgets[d.Name] = d.PaysMax
	}
	limits, over := make([]*order.Fen, len(s.Shares)), false
	for i, share := range s.Shares {
		limits[i] = budgets[share.Diner]
		over = over || limits[i] != nil && share.Pays > *limits[i]
	}
	if !over {
		return
	}
	parts := apportionWithin(s.Total, s.Fees, weights, limits)
	if parts == nil {
		s.Method = lang.T("%s The diners' own budgets do not cover the total, so they are left aside.", "%s各人的预算加起来不够总价，因此没有按预算封顶。", s.Method)
		return
	}
	var helped []lang.Text
	for i, share := range s.Shares {
		if limits[i] != nil && share.Pays > *limits[i] {
			helped = append(helped, lang.T("%v for %s", "%[2]s %[1]v", share.Pays-parts[i], share.Diner))
		}
		s.Shares[i].Pays = parts[i]
	}
	s.Method = lang.T("%s Nobody pays more than their own budget, so the others cover %s.", "%s每个人都不超出自己的预算，超出的部分由其他人分担：%s。", s.Method, lang.List(helped...))
}

// apportionWithin is apportion where a part may have a limit. Whoever would pass
// theirs pays it, and the rest is apportioned again. It returns nil if the
// limits do not cover the total.
func apportionWithin(total, even order.Fen, weights []order.Fen, limits []*order.Fen) []order.Fen {
	parts, free := make([]order.Fen, len(weights)), make([]int, len(weights))
	for i := range free {
		free[i] = i
	}
	for len(free) > 0 {
		theirs := make([]order.Fen, len(free))
		for k, i := range free {
			theirs[k] = weights[i]
		}
		if slices.Max(theirs) == 0 {
			theirs = slices.Repeat([]order.Fen{1}, len(free))
		}
		var still []int
		for k, part := range apportion(total, min(total, even*order.Fen(len(free))/order.Fen(len(parts))), theirs) {
			if i := free[k]; limits[i] != nil && part > *limits[i] {
				parts[i], total = *limits[i], total-*limits[i]
			} else {
				parts[i], still = part, append(still, i)
			}
		}
		if len(still) == len(free) {
			return parts
		}
		free = still
	}
	return nil
}
